// Compiles every kernel over the including back end's operations, into the table named KERNELS.
// The order matters: each file uses those above it.
// clang-format off
#include "kernels/vectors.inl"
#include "kernels/packs.inl"
#include "kernels/sample.inl"
#include "kernels/gather.inl"
#include "kernels/tune.inl"
#include "kernels/forces.inl"
#include "kernels/move.inl"
#include "kernels/links.inl"
#include "kernels/probe.inl"
#include "kernels/cull.inl"
#include "kernels/survey.inl"
#include "kernels/collide.inl"
#include "kernels/swing.inl"
#include "kernels/limit.inl"
#include "kernels/swept_turns.inl"
#include "kernels/swept_bones.inl"
#include "kernels/swept_links.inl"
#include "kernels/unthread.inl"
#include "kernels/swept.inl"
#include "kernels/rest.inl"
#include "kernels/calm.inl"
#include "kernels/show.inl"
#include "kernels/scatter.inl"
// clang-format on

const yure_kernels KERNELS = {
    .gather = gather,
    .gather_local = gather_local,
    .place_solids = place_solids,
    .blend_points = blend_points,
    .blend_rotations = blend_rotations,
    .blend_solids = blend_solids,
    .map_vectors = map_vectors,
    .points_differ = points_differ,
    .pose_between = pose_between,
    .sync = shift_targets,
    .tune = tune,
    .add_inertia = add_inertia,
    .carry_points = carry_points,
    .add_wind = add_wind,
    .add_force = add_force,
    .compensate_gravity = compensate_gravity,
    .move = move,
    .pin_roots = pin_roots,
    .place_between = place_between,
    .sweep_links = sweep_links,
    .kick_springs = kick_springs,
    .add_scaled = add_scaled_rows,
    .enclose = enclose,
    .overlaps = overlaps,
    .survey = survey,
    .survey_crossings = survey_crossings,
    .collide = collide,
    .clear = clear,
    .hand_down = hand_down,
    .limit = limit,
    .measure_give = measure_give,
    .follow = follow,
    .sweep_dust = sweep_dust,
    .measure_gaps = measure_gaps,
    .measure_bends = measure_bends,
    .brake = brake,
    .blend_states = blend_states,
    .find_swings = find_swings,
    .fade = fade,
    .scatter = scatter,
    .scatter_local = scatter_local,
};
