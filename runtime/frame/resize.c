// A skeleton that grows or shrinks takes its chains along, as a scaled component does. Otherwise
// they would feel the change as a fall or a throw.
#include "frame/frame.h"

static bool is_close(float a, float b, float share)
{
    return fabsf(a - b) <= share * glm_max(fabsf(a), fabsf(b));
}

// An uneven scale is a squash, which chains should feel.
static bool is_even(const float scale[3])
{
    return is_close(fabsf(scale[0]), fabsf(scale[1]), 1e-3F) &&
           is_close(fabsf(scale[0]), fabsf(scale[2]), 1e-3F);
}

// The nearest bone above the chains whose own scale is not its rest scale, or YURE_NONE.
static int32_t find_scaled_bone(const yure_rig *rig, const yure_transform *pose)
{
    int32_t bone = rig->size_bone;
    for (; bone != YURE_NONE; bone = rig->bones[bone].parent) {
        const int32_t parent = rig->bones[bone].parent;
        const float inherited = parent == YURE_NONE ? 1 : yure_magnitude(pose[parent].scale);
        if (!is_close(yure_magnitude(pose[bone].scale),
                      inherited * yure_magnitude(rig->bones[bone].rest.scale), 1e-5F))
            break;
    }
    return bone;
}

static void scale_points(const yure_rig *rig, yure_vec3_row *points, uint32_t rows, vec3s pivot,
                         float ratio)
{
    for (uint32_t r = 0; r < rows; ++r)
        FOR_EACH_BIT (lane, rig->live[r])
            yure_set_vec3(&points[r], lane,
                          yure_lerp(pivot, yure_get_vec3(&points[r], lane), ratio));
}

static void scale_solids(const yure_rig *rig, yure_solid_row *solids, vec3s pivot, float ratio)
{
    for (uint32_t r = 0; r < rig->mount_rows; ++r)
        FOR_EACH_BIT (lane, ~rig->mounts[r].unmounted & YURE_ALL_LANES) {
            yure_solid solid = yure_get_solid(&solids[r], lane);
            solid.origin = yure_lerp(pivot, solid.origin, ratio);
            solid.axis =
                glms_vec3_scale(solid.axis, yure_form_is(solid.form, YURE_HALF_SPACE) ? 1 : ratio);
            solid.radius *= ratio;
            solid.radius_to *= ratio;
            yure_set_solid(&solids[r], lane, &solid);
        }
}

static void scale_history(yure_node *node, vec3s pivot, float ratio)
{
    const yure_rig *rig = node->rig;
    scale_points(rig, node->points[0], rig->state_rows, pivot, ratio);
    scale_points(rig, node->points[1], rig->state_rows, pivot, ratio);
    scale_points(rig, node->frame_pose, rig->tree_rows, pivot, ratio);
    scale_solids(rig, node->frame_solids, pivot, ratio);
    if (!node->state->step_is_frame) {
        scale_points(rig, node->step_pose, rig->tree_rows, pivot, ratio);
        scale_solids(rig, node->step_solids, pivot, ratio);
    }
    if (node->spring_carry)
        scale_points(rig, node->spring_carry, rig->state_rows, glms_vec3_zero(), ratio);
}

void yure_follow_size(const yure_evaluation *in, yure_node *node)
{
    const float most_growth = 1000; // Beyond it, rounding is all that is left of the motion.
    yure_node_state *state = node->state;
    const yure_transform *pose =
        in->frame->pose_space == YURE_POSE_LOCAL ? in->scratch.support : yure_whole_pose(in);
    const int32_t scaled = find_scaled_bone(in->rig, pose);
    const float size = in->size;
    if (scaled != YURE_NONE)
        state->size_pivot = yure_vec3_from(pose[scaled].translation);
    if (is_close(size, state->size, 1e-5F))
        return;
    if (size > state->size * most_growth)
        state->started = state->adopted = state->has_last_frame = false;
    else if (state->started && !state->adopted && is_even(pose[in->rig->size_bone].scale))
        scale_history(node, state->size_pivot, size / state->size);
    state->size = size;
}
