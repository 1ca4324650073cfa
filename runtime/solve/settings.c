// Each chain's and each particle's settings for one step.
#include "solve/work.h"

#include "base/noise.h"
#include "base/series.h"

static void apply_overrides(const yure_work *work)
{
    yure_chain_settings *settings = work->scratch.settings;
    for (uint32_t i = 0; i < YURE_MAX_OVERRIDES; ++i) {
        const yure_override_slot *slot = &work->node->overrides[i];
        const float weight =
            slot->handle ? yure_envelope_at(&slot->envelope, work->info.time, yure_snap_of(work))
                         : 0;
        for (int32_t chain = 0; chain < (int32_t)work->rig->chain_count && weight > 0; ++chain) {
            if (slot->chain != YURE_NONE && slot->chain != chain)
                continue;
            float *cone = &settings[chain].of[YURE_SETTING_LIMIT_ANGLE];
            const bool has_cone = *cone > 0;
            for (int setting = 0; setting < YURE_SETTING_COUNT; ++setting)
                settings[chain].of[setting] *= glm_lerp(1, slot->factors[setting], weight);
            *cone = has_cone ? glm_max(*cone, 1e-4F) : 0; // 0 would free the bone, not lock it.
        }
    }
}

static void ease_limits(const yure_work *work)
{
    const float closed = 360 * work->step.length; // degrees
    bool easing = false;
    for (uint32_t chain = 0; chain < work->rig->chain_count; ++chain) {
        yure_chain_state *stored = &work->node->chains[chain];
        const float excess = glm_max(stored->cone_excess - closed, 0);
        work->scratch.settings[chain].of[YURE_SETTING_LIMIT_ANGLE] += excess;
        if (work->info.trial)
            continue;
        stored->cone_excess = excess;
        stored->hinge_slack = glm_max(stored->hinge_slack - closed, 0);
        easing |= excess > 0 || stored->hinge_slack > 0;
    }
    if (!work->info.trial) {
        work->node->state->easing = easing;
        work->node->state->disturbed = true;
    }
}

// A legacy step of any length pulls as far as the fixed steps that would fit in it.
static void stretch_stiffness(const yure_work *work)
{
    const double steps = work->step.length / work->node->state->clock.step_length;
    float last_pull = 0;
    float stretched = 0;
    for (uint32_t r = 0; r < work->rig->tree_rows && fabs(steps - 1) > 1e-6; ++r) {
        float *pulls = work->scratch.tuned[r].pull.of;
        FOR_EACH_BIT (lane,
                      work->rig->rows[r].role == YURE_ROLE_SWAYING ? work->rig->live[r] : 0U) {
            if (pulls[lane] != last_pull)
                stretched = (float)(1 - yure_power(1.0 - pulls[lane], steps));
            last_pull = pulls[lane];
            pulls[lane] = stretched;
        }
    }
}

void yure_tune_step(yure_work *work)
{
    const yure_node *node = work->node;
    const yure_node_state *state = node->state;
    const bool varies = state->override_count > 0 || state->easing || work->is_legacy;
    if (work->has_tuned_rows && !varies)
        return;
    work->has_tuned_rows = !varies;
    work->step.tuned = work->rig->tuned;
    if (!varies && !state->retuned && !state->has_own_curves && work->step.size == 1)
        return;

    for (uint32_t chain = 0; chain < work->rig->chain_count; ++chain) {
        yure_read_settings(&work->step.tunings[chain], work->scratch.settings[chain].of);
        work->scratch.settings[chain].of[YURE_SETTING_RADIUS] *= work->step.size;
    }
    if (state->easing)
        ease_limits(work);
    if (state->override_count > 0)
        apply_overrides(work);
    work->kernels->tune(work->rig, work->scratch.settings,
                        state->has_own_curves ? node->factors : work->rig->factors,
                        work->scratch.tuned);
    if (work->is_legacy)
        stretch_stiffness(work);
    work->step.tuned = work->scratch.tuned;
}

static void find_from_world(yure_work *work)
{
    const yure_quat rotation =
        yure_quat_mul(yure_world_rotation(&work->where), work->moment.placement.turn);
    work->from_world = yure_displacement((yure_rigid){.turn = yure_quat_inverse(rotation)});
    YURE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        vec3s *column = &work->from_world.columns[axis];
        column->raw[axis] += 1;
        *column = glms_vec3_mul(*column, work->force_scale);
    }
    for (int axis = 0; axis < 3 && work->rig->has_joint_gravity; ++axis)
        work->step.to_component.columns[axis] =
            glms_vec3_scale(work->from_world.columns[axis], work->step.length);
}

static void prepare_wind(const yure_work *work, uint32_t chain, yure_chain_step *out)
{
    enum { FLUTTER_CHANNEL = 16, TURN_CHANNEL };
    const yure_tuning *tuning = &work->step.tunings[chain];
    const uint32_t seed = work->node->state->seed + chain * 0x9E3779B9U;
    const double draw = yure_draw_position(work);
    const float flutter = tuning->wind_flutter * yure_noise_draw(seed, draw, FLUTTER_CHANNEL);
    out->wind_gain = tuning->wind_response * (1 + flutter) * work->step.length;
    yure_quat_to(yure_noise_turn(seed, draw, TURN_CHANNEL, tuning->wind_noise_angle),
                 out->wind_turn);
}

void yure_prepare_chains(yure_work *work)
{
    const yure_rig *rig = work->rig;
    const float length = work->step.length;
    find_from_world(work);
    for (uint32_t chain = 0; chain < rig->chain_count; ++chain) {
        const yure_tuning *tuning = &work->step.tunings[chain];
        yure_chain_step *out = &work->scratch.chains[chain];
        // VRM's gravity is a velocity, and the legacy form adds half of what the other does.
        const float fall_time = tuning->legacy_gravity ? length / 2 : length;
        const float fall = rig->chains[chain].model == YURE_MODEL_VRM ? length : length * fall_time;
        const vec3s gravity = glms_vec3_scale(yure_vec3_from(tuning->gravity), fall);
        const vec3s constant = yure_vec3_from(tuning->constant_force);
        vec3s push = yure_force_vector(work, gravity, tuning->gravity_space);
        if (!yure_is_zero(constant))
            push = yure_add_scaled(
                push, yure_force_vector(work, constant, tuning->constant_force_space), length);
        yure_vec3_to(push, out->push);
        for (int axis = 0; axis < 3 && (work->step.needs & YURE_NEEDS_PLANE); ++axis)
            out->plane_normal[axis] = tuning->planar == YURE_AXIS_X + axis ? 1 : 0;
        if (work->step.needs & YURE_NEEDS_COMPENSATION) {
            const vec3s upright = tuning->gravity_space == YURE_SPACE_WORLD
                                      ? glms_vec3_mul(yure_unrotate(rig->rules.upright, gravity),
                                                      glms_vec3_abs(work->force_scale))
                                      : yure_force_vector(work, gravity, YURE_SPACE_COMPONENT);
            yure_vec3_to(glms_vec3_scale(upright, tuning->gravity_compensation), out->modelled);
        }
        if (work->moment.air)
            prepare_wind(work, chain, out);
    }
}
