// Each chain's and each particle's settings for one step.
#include "solve/stages.h"

#include "base/noise.h"
#include "base/series.h"

static void apply_overrides(const yure_evaluation *in, const yure_node *node, const yure_step *step)
{
    yure_chain_settings *settings = in->scratch.settings;
    for (uint32_t i = 0; i < YURE_MAX_OVERRIDES; ++i) {
        const yure_override_slot *slot = &node->overrides[i];
        const float weight =
            slot->handle ? yure_envelope_at(&slot->envelope, step->info.time, yure_snap_of(node))
                         : 0;
        for (int32_t chain = 0; chain < (int32_t)in->rig->chain_count && weight > 0; ++chain) {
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

static void ease_limits(const yure_evaluation *in, yure_node *node, const yure_step *step)
{
    const float closed = 360 * step->length; // degrees
    bool easing = false;
    for (uint32_t chain = 0; chain < in->rig->chain_count; ++chain) {
        yure_chain_state *stored = &node->chains[chain];
        const float excess = glm_max(stored->cone_excess - closed, 0);
        in->scratch.settings[chain].of[YURE_SETTING_LIMIT_ANGLE] += excess;
        if (step->info.trial)
            continue;
        stored->cone_excess = excess;
        stored->hinge_slack = glm_max(stored->hinge_slack - closed, 0);
        easing |= excess > 0 || stored->hinge_slack > 0;
    }
    if (!step->info.trial) {
        node->state->easing = easing;
        node->state->disturbed = true;
    }
}

// A legacy step of any length pulls as far as the fixed steps that would fit in it.
static void stretch_stiffness(const yure_evaluation *in, const yure_node *node,
                              const yure_step *step)
{
    const double steps = step->length / node->state->clock.step_length;
    float last_pull = 0;
    float stretched = 0;
    for (uint32_t r = 0; r < in->rig->tree_rows && fabs(steps - 1) > 1e-6; ++r) {
        float *pulls = in->scratch.tuned[r].pull.of;
        FOR_EACH_BIT (lane, in->rig->rows[r].role == YURE_ROLE_SWAYING ? in->rig->live[r] : 0U) {
            if (pulls[lane] != last_pull)
                stretched = (float)(1 - yure_power(1.0 - pulls[lane], steps));
            last_pull = pulls[lane];
            pulls[lane] = stretched;
        }
    }
}

void yure_tune_step(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    const yure_node_state *state = node->state;
    const bool varies = state->override_count > 0 || state->easing || step->is_legacy;
    if (step->has_tuned_rows && !varies)
        return;
    step->has_tuned_rows = !varies;
    step->tuned = in->rig->tuned;
    const bool gives_way = (step->needs & (YURE_NEEDS_CONE | YURE_NEEDS_JIGGLE)) &&
                           in->rig->tie_count + state->pin_count > 0;
    if (!varies && !gives_way && !state->retuned && !state->has_own_curves && in->thickness == 1)
        return;

    for (uint32_t chain = 0; chain < in->rig->chain_count; ++chain) {
        yure_read_settings(&step->tunings[chain], in->scratch.settings[chain].of);
        in->scratch.settings[chain].of[YURE_SETTING_RADIUS] *= in->thickness;
    }
    if (state->easing)
        ease_limits(in, node, step);
    if (state->override_count > 0)
        apply_overrides(in, node, step);
    in->kernels->tune(in->rig, in->scratch.settings,
                      state->has_own_curves ? node->factors : in->rig->factors, in->scratch.tuned);
    if (step->is_legacy)
        stretch_stiffness(in, node, step);
    if (gives_way)
        yure_give_way_to_pins(node, in->scratch.tuned);
    step->tuned = in->scratch.tuned;
}

static void find_from_world(const yure_evaluation *in, yure_step *step)
{
    const yure_quat rotation =
        yure_quat_mul(yure_world_rotation(&in->where), step->to.placement.turn);
    const yure_affine turn = yure_displacement((yure_rigid){.turn = yure_quat_inverse(rotation)});
    const vec3s x = turn.columns[0];
    const vec3s y = turn.columns[1];
    const vec3s z = turn.columns[2];
    step->from_world.columns[0] = glms_vec3_mul(yure_vec3(x.x + 1, x.y, x.z), in->force_scale);
    step->from_world.columns[1] = glms_vec3_mul(yure_vec3(y.x, y.y + 1, y.z), in->force_scale);
    step->from_world.columns[2] = glms_vec3_mul(yure_vec3(z.x, z.y, z.z + 1), in->force_scale);
    step->from_world.offset = glms_vec3_zero();
    for (int axis = 0; axis < 3 && in->rig->has_joint_gravity; ++axis)
        step->to_component.columns[axis] =
            glms_vec3_scale(step->from_world.columns[axis], step->length);
}

// Seconds for which a speed that is added in every step moves a chain in this one. A strand takes
// it as an acceleration, so that the step's length does not change the look.
static float speed_time(const yure_step *step, uint32_t chain)
{
    const bool is_strand = step->rig->chains[chain].model == YURE_MODEL_STRAND;
    return is_strand ? step->length * step->length * YURE_TUNED_RATE : step->length;
}

static void prepare_wind(const yure_node *node, const yure_step *step, uint32_t chain,
                         yure_chain_step *out)
{
    enum { FLUTTER_CHANNEL = 16, TURN_CHANNEL };
    const yure_tuning *tuning = &step->tunings[chain];
    const uint32_t seed = node->state->seed + chain * 0x9E3779B9U;
    const double draw = yure_draw_position(node, step);
    const float flutter = tuning->wind_flutter * yure_noise_draw(seed, draw, FLUTTER_CHANNEL);
    out->wind_gain = tuning->wind_response * (1 + flutter) * speed_time(step, chain);
    yure_quat_to(yure_noise_turn(seed, draw, TURN_CHANNEL, tuning->wind_noise_angle),
                 out->wind_turn);
}

// `fall` turns gravity into the distance that it adds in this step.
static void prepare_compensation(const yure_evaluation *in, const yure_step *step,
                                 const yure_tuning *tuning, float fall, yure_chain_step *out)
{
    const vec3s gravity = glms_vec3_scale(yure_vec3_from(tuning->gravity), fall);
    const vec3s upright = tuning->gravity_space == YURE_SPACE_WORLD
                              ? glms_vec3_mul(yure_unrotate(in->rig->rules.upright, gravity),
                                              glms_vec3_abs(in->force_scale))
                              : yure_force_vector(in, step, gravity, YURE_SPACE_COMPONENT);
    yure_vec3_to(glms_vec3_scale(upright, tuning->gravity_compensation), out->modelled);
    const float standard = 9.8F * in->rig->rules.units_per_meter * in->size * fall;
    out->fall =
        tuning->gravity_compensation * (yure_is_zero(gravity) ? standard : glms_vec3_norm(upright));
}

void yure_prepare_chains(const yure_evaluation *in, const yure_node *node, yure_step *step)
{
    const yure_rig *rig = in->rig;
    const float length = step->length;
    find_from_world(in, step);
    for (uint32_t chain = 0; chain < rig->chain_count; ++chain) {
        const yure_tuning *tuning = &step->tunings[chain];
        yure_chain_step *out = &in->scratch.chains[chain];
        // VRM's gravity is a velocity, and the legacy form adds half of what the other does.
        const float fall_time = tuning->legacy_gravity ? length / 2 : length;
        const float fall = rig->chains[chain].model == YURE_MODEL_VRM ? length : length * fall_time;
        const vec3s gravity = glms_vec3_scale(yure_vec3_from(tuning->gravity), fall);
        const vec3s constant = yure_vec3_from(tuning->constant_force);
        vec3s push = yure_force_vector(in, step, gravity, tuning->gravity_space);
        if (rig->has_strands)
            yure_vec3_to(yure_unit_or(push, glms_vec3_zero()), out->down);
        if (!yure_is_zero(constant))
            push = yure_add_scaled(
                push, yure_force_vector(in, step, constant, tuning->constant_force_space),
                speed_time(step, chain));
        yure_vec3_to(push, out->push);
        for (int axis = 0; axis < 3 && (step->needs & YURE_NEEDS_PLANE); ++axis)
            out->plane_normal[axis] = tuning->planar == YURE_AXIS_X + axis ? 1 : 0;
        if (step->needs & YURE_NEEDS_COMPENSATION)
            prepare_compensation(in, step, tuning, fall, out);
        if (step->to.air || node->state->force_count > 0) // Any force may be a gust.
            prepare_wind(node, step, chain, out);
    }
}
