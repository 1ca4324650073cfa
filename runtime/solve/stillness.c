// A character whose inputs do not change, and whose chains have come to rest, takes no steps.
// Unlike sleep this needs no setting, since it cannot be seen: any change at all ends it.
#include "solve/stages.h"

// Metres a second: a little more than rounding keeps a chain of a person's size moving.
static const float RESTING_SPEED = 1e-4F;

bool yure_frame_is_still(const yure_evaluation *in, const yure_node *node, const yure_rigid *travel)
{
    const yure_rig *rig = in->rig;
    const yure_node_state *state = node->state;
    const yure_pose_rows *pose = &in->scratch.pose;
    if (!yure_is_zero(travel->offset) || rig->rules.sleeps ||
        in->kernels->points_differ(rig, node->frame_pose, pose->positions))
        return false;
    bool is_still = yure_is_zero(yure_vec3(travel->turn.x, travel->turn.y, travel->turn.z)) &&
                    !state->disturbed && !state->lengths_are_off && state->warm_up_steps == 0 &&
                    state->lod == in->frame->lod && !in->frame->sweep_world &&
                    !in->frame->custom_force;
    for (int i = 0; i < 4; ++i) // On a reference it may turn in gravity and have no travel.
        is_still &= in->where.component.rotation[i] == state->where.component.rotation[i] &&
                    in->where.scale[i % 3] == state->where.scale[i % 3];
    return is_still && !yure_solids_differ(in, node->frame_solids, in->scratch.solids) &&
           !(state->has_rotations &&
             in->kernels->rotations_differ(rig, node->rotations, pose->rotations));
}

static bool particles_rest(const yure_evaluation *in, const yure_node *node)
{
    const yure_rig *rig = in->rig;
    const float most = RESTING_SPEED * rig->rules.units_per_meter * in->size *
                       (float)node->state->clock.step_length;
    in->kernels->measure_gaps(rig, node->points[0], node->points[1], in->scratch.measures);
    for (uint32_t r = rig->tree_rows; r-- > 0;)
        FOR_EACH_BIT (lane, rig->live[r])
            if (!(in->scratch.measures[r].of[lane] <= most * most))
                return false;
    return true;
}

void yure_watch_rest(const yure_evaluation *in, yure_node *node, const yure_resting *resting,
                     const yure_step *step)
{
    const bool rests = !resting->has_active || particles_rest(in, node);
    node->state->rest_time = rests ? node->state->rest_time + step->length : 0;
    node->resting_counters = node->counters;
    node->resting_counters.contacts = step->contacts;
}

void yure_count_resting_step(yure_node *node, yure_step *step)
{
    const yure_counters frames = node->counters;
    step->contacts = node->resting_counters.contacts;
    node->counters = node->resting_counters;
    node->counters.contacts = frames.contacts;
    node->counters.teleported = frames.teleported;
    node->counters.simd = frames.simd;
}
