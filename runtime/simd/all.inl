// Compiles every kernel over the including back end's operations, into the table named KERNELS.
// The order matters: each file uses those above it.
// clang-format off
#include "simd/vectors.inl"
#include "simd/packs.inl"
#include "frame/sample.inl"
#include "frame/gather.inl"
#include "solve/tune.inl"
#include "solve/forces.inl"
#include "solve/move.inl"
#include "solve/links.inl"
#include "collide/probe.inl"
#include "collide/cull.inl"
#include "collide/survey.inl"
#include "collide/collide.inl"
#include "solve/swing.inl"
#include "solve/range.inl"
#include "solve/roll.inl"
#include "solve/limit.inl"
#include "solve/strand.inl"
#include "solve/strand_solve.inl"
#include "collide/swept_turns.inl"
#include "collide/swept_bones.inl"
#include "collide/drape.inl"
#include "collide/swept_panels.inl"
#include "collide/swept.inl"
#include "collide/shapes.inl"
#include "solve/rest.inl"
#include "frame/show.inl"
#include "frame/scatter.inl"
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
    .rotations_differ = rotations_differ,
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
    .coast_strands = coast_strands,
    .solve_strands = solve_strands,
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
    .keep_rolls = keep_rolls,
    .limit = limit,
    .measure_give = measure_give,
    .follow = follow,
    .sweep_dust = sweep_dust,
    .measure_gaps = measure_gaps,
    .measure_bends = measure_bends,
    .blend_states = blend_states,
    .find_swings = find_swings,
    .fade = fade,
    .scatter = scatter,
    .scatter_local = scatter_local,
};
