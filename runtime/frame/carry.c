// Takes the chains along with a pose that has jumped, or over time that is lost. They keep their
// swing and their speed, turned with their roots.
#include "frame/frame.h"

// Keeps a value's offset from where it was, turned.
static vec3s carried(vec3s value, vec3s was, vec3s is, yure_quat turn)
{
    return glms_vec3_add(is, yure_rotate(turn, glms_vec3_sub(value, was)));
}

static yure_quat turn_between(yure_quat was, yure_quat is)
{
    return yure_quat_unit(yure_quat_mul(is, yure_quat_inverse(was)));
}

static void carry_particles(const yure_evaluation *in, yure_node *node, const yure_vec3_row *pose,
                            const yure_quat_row *rotations)
{
    const yure_rig *rig = in->rig;
    yure_vec3_row *const arrays[] = {node->points[0], node->points[1], node->step_pose};
    for (uint32_t r = 0; r < rig->tree_rows; ++r)
        FOR_EACH_BIT (lane, rig->live[r]) {
            const int32_t slot = yure_slot(r, lane);
            const int32_t root = rig->extras[r].roots[lane];
            const yure_quat turn =
                turn_between(yure_get_quat(node->rotations, root), yure_get_quat(rotations, root));
            for (int i = 0; i < (node->state->step_is_frame ? 2 : 3); ++i)
                yure_set_vec3(arrays[i], slot,
                              carried(yure_get_vec3(arrays[i], slot),
                                      yure_get_vec3(node->frame_pose, slot),
                                      yure_get_vec3(pose, slot), turn));
            if (node->spring_carry)
                yure_set_vec3(node->spring_carry, slot,
                              yure_rotate(turn, yure_get_vec3(node->spring_carry, slot)));
        }
    yure_place_bridges(in, node->points[0]);
    yure_place_bridges(in, node->points[1]);
}

static void carry_solids(const yure_evaluation *in, yure_node *node, const yure_solid_row *solids)
{
    for (int32_t slot = 0; slot < yure_slot(in->solid_rows, 0); ++slot) {
        const yure_solid was = yure_get_solid(node->frame_solids, slot);
        const yure_solid at_step = yure_get_solid(node->step_solids, slot);
        yure_solid solid = yure_get_solid(solids, slot);
        const yure_quat turn = turn_between(was.rotation, solid.rotation);
        solid.origin = carried(at_step.origin, was.origin, solid.origin, turn);
        solid.axis = yure_form_is(solid.form, YURE_EDGED)
                         ? solid.axis
                         : carried(at_step.axis, was.axis, solid.axis, turn);
        solid.rotation = yure_quat_mul(turn, at_step.rotation);
        yure_set_solid(node->step_solids, slot, &solid);
    }
}

static uint32_t rotation_rows(const yure_node *node)
{
    return node->state->has_rotations ? node->rig->tree_rows : node->rig->root_rows;
}

void yure_set_last_frame(const yure_evaluation *in, yure_node *node, const yure_moment *to)
{
    yure_copy_points(node->frame_pose, to->pose, in->rig->tree_rows);
    memcpy(node->rotations, to->rotations, rotation_rows(node) * sizeof *node->rotations);
    yure_copy_solids(in, node->frame_solids, to->solids);
}

void yure_carry_chains(const yure_evaluation *in, yure_node *node, const yure_moment *to)
{
    carry_particles(in, node, to->pose, to->rotations);
    if (!node->state->step_is_frame)
        carry_solids(in, node, to->solids);
    yure_set_last_frame(in, node, to);
    node->state->lengths_are_off = true;
    yure_unsettle(node);
}

static yure_moment moment_in_scratch(const yure_scratch *scratch)
{
    return (yure_moment){.pose = scratch->step_poses[0],
                         .rotations = scratch->step_rotations,
                         .solids = scratch->step_solids[0]};
}

yure_moment yure_pose_between(const yure_evaluation *in, const yure_node *node, float fraction)
{
    const yure_scratch *scratch = &in->scratch;
    in->kernels->blend_points(in->rig, node->frame_pose, scratch->pose.positions, fraction,
                              scratch->step_poses[0]);
    in->kernels->blend_rotations(in->rig, rotation_rows(node), node->rotations,
                                 scratch->pose.rotations, fraction, scratch->step_rotations);
    in->kernels->blend_solids(in->solid_rows, node->frame_solids, scratch->solids, fraction,
                              scratch->step_solids[0]);
    return moment_in_scratch(scratch);
}

// An anchor's motion, as a turn about where it is now and a move, both in the component.
typedef struct retreat {
    vec3s from, to;
    yure_quat turn;
} retreat;

static retreat retreat_of(const yure_evaluation *in, int32_t anchor)
{
    const yure_rigid now = yure_anchor_in(in->rig, in->scratch.pose.positions,
                                          in->scratch.pose.rotations, (uint32_t)anchor);
    const yure_rigid before = yure_rigid_mul(now, in->scratch.anchor_motions[anchor]);
    return (retreat){now.offset, before.offset, turn_between(now.turn, before.turn)};
}

static int32_t nearest_anchor(const yure_evaluation *in, vec3s point)
{
    int32_t nearest = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < in->rig->anchor_count; ++i) {
        const float squared = glms_vec3_distance2(
            point, yure_get_vec3(in->scratch.pose.positions, in->rig->anchors[i]));
        nearest = squared < least ? (int32_t)i : nearest;
        least = glm_min(squared, least);
    }
    return nearest;
}

yure_moment yure_pose_before(const yure_evaluation *in)
{
    const yure_rig *rig = in->rig;
    const yure_scratch *scratch = &in->scratch;
    for (uint32_t r = 0; r < rig->tree_rows; ++r)
        FOR_EACH_BIT (lane, rig->live[r]) {
            const retreat way = retreat_of(in, rig->anchor_of_root[rig->extras[r].roots[lane]]);
            const vec3s point = yure_get_vec3(&scratch->pose.positions[r], lane);
            const yure_quat rotation = yure_get_quat(&scratch->pose.rotations[r], lane);
            yure_set_vec3(&scratch->step_poses[0][r], lane,
                          carried(point, way.from, way.to, way.turn));
            yure_set_quat(&scratch->step_rotations[r], lane, yure_quat_mul(way.turn, rotation));
        }
    yure_copy_solids(in, scratch->step_solids[0], scratch->solids);
    for (uint32_t r = 0; r < rig->mount_rows; ++r)
        FOR_EACH_BIT (lane, ~rig->mounts[r].unmounted & YURE_ALL_LANES) {
            yure_solid solid = yure_get_solid(&scratch->solids[r], lane);
            const retreat way = retreat_of(in, nearest_anchor(in, solid.origin));
            yure_transform turn = YURE_IDENTITY;
            yure_vec3_to(way.to, turn.translation);
            yure_quat_to(way.turn, turn.rotation);
            solid.origin = glms_vec3_sub(solid.origin, way.from);
            solid = yure_transform_solid(solid, &turn, 1);
            yure_set_solid(&scratch->step_solids[0][r], lane, &solid);
        }
    return moment_in_scratch(scratch);
}
