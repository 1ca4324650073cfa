// Samples each force at a step's time, and adds up all that pushes particles in that step.
#include "solve/stages.h"

#include "base/noise.h"
#include "base/series.h"

// Of the seeded noise. The first three are KawaiiPhysics's.
enum { STRENGTH_CHANNEL, TILT_CHANNEL, SCALE_CHANNEL = 3, TURN_CHANNEL };

static const yure_span *spans_of(const yure_evaluation *in, const yure_force_slot *slot)
{
    return slot->is_live ? slot->spans : in->rig->spans;
}

static uint32_t seed_of(const yure_node *node, const yure_force_slot *slot)
{
    return slot->force.seed + node->state->seed * 0x9E3779B9U;
}

// Whether this step is the one in which the force's age passes a multiple of its interval.
static bool pulses(const yure_node *node, const yure_step *step, const yure_force_slot *slot)
{
    const double age = step->info.time - slot->envelope.start + yure_snap_of(node);
    const double interval = slot->force.interval;
    return floor(age / interval) > floor(fmax(age - step->length, 0) / interval);
}

static vec3s read_curves(const yure_evaluation *in, const yure_node *node,
                         const yure_force_slot *slot, double time)
{
    const yure_span *spans = spans_of(in, slot);
    const yure_span_range *curves = slot->force.curves;
    double at = yure_force_clock(slot, time);
    float period = 0;
    for (int axis = 0; axis < 3; ++axis)
        if (curves[axis].count > 0)
            period = glm_max(period, spans[curves[axis].first + curves[axis].count - 1].start);
    if (period > 0 && at > period)
        at -= period * floor((at - yure_snap_of(node)) / period);
    return yure_vec3(yure_read_spans(spans, curves[0], (float)at, 0),
                     yure_read_spans(spans, curves[1], (float)at, 0),
                     yure_read_spans(spans, curves[2], (float)at, 0));
}

static vec3s sample_curves(const yure_evaluation *in, const yure_node *node, const yure_step *step,
                           const yure_force_slot *slot)
{
    const yure_force *force = &slot->force;
    const int32_t count = force->sampling == YURE_SAMPLING_SINGLE ? 1 : force->sample_count;
    vec3s result = read_curves(in, node, slot, step->info.time);
    for (int32_t i = 1; i < count; ++i) {
        const vec3s sample =
            read_curves(in, node, slot, step->info.time - (double)step->length * i / count);
        if (force->sampling == YURE_SAMPLING_AVERAGE)
            result = yure_lerp(result, sample, 1 / (float)(i + 1));
        else
            result = force->sampling == YURE_SAMPLING_MAX ? glms_vec3_maxv(result, sample)
                                                          : glms_vec3_minv(result, sample);
    }
    return result;
}

static vec3s wind_direction(const yure_node *node, const yure_step *step,
                            const yure_force_slot *slot)
{
    const vec3s ahead = yure_unit_or(slot->force.vector, yure_vec3(1, 0, 0));
    if (slot->force.noise_angle == 0)
        return ahead;
    const double phase = yure_wave_phase(slot, YURE_WAVE_DIRECTION, step->info.time);
    const float a = yure_noise(seed_of(node, slot), phase, TILT_CHANNEL);
    const float b = yure_noise(seed_of(node, slot), phase, TILT_CHANNEL + 1);
    const bool along_z = fabsf(ahead.z) > fabsf(ahead.x) && fabsf(ahead.z) > fabsf(ahead.y);
    const vec3s up = along_z ? yure_vec3(1, 0, 0) : yure_vec3(0, 0, 1);
    const vec3s first = yure_unit_or(yure_add_scaled(up, ahead, -glms_vec3_dot(up, ahead)), up);
    const vec3s aside =
        yure_add_scaled(glms_vec3_scale(first, a), glms_vec3_cross(first, ahead), b);
    const double tilt = glm_min(sqrtf(a * a + b * b), 1) * slot->force.noise_angle / 360;
    return yure_add_scaled(glms_vec3_scale(ahead, (float)yure_cosine(tilt)),
                           yure_unit_or(aside, first), (float)yure_sine(tilt));
}

static float wave_at(const yure_step *step, const yure_force_slot *slot, yure_wave wave,
                     float degrees)
{
    return (float)yure_sine(yure_wave_phase(slot, wave, step->info.time) + degrees / 360.0);
}

static void sample_procedural_wind(const yure_node *node, const yure_step *step,
                                   const yure_force_slot *slot, yure_force_step *out)
{
    const yure_wind *wind = &slot->force.wind;
    const double time = step->info.time;
    const float swell = 0.5F + 0.5F * wave_at(step, slot, YURE_WAVE_CYCLE, wind->cycle_phase);
    const float cycle = glm_lerp(wind->cycle_min, wind->cycle_max, swell);
    const float noise = yure_noise(seed_of(node, slot),
                                   yure_wave_phase(slot, YURE_WAVE_RANDOM, time), STRENGTH_CHANNEL);
    const double ripple_phase =
        yure_wave_phase(slot, YURE_WAVE_RIPPLE, time) + wind->ripple_phase / 360.0;
    out->vector = wind_direction(node, step, slot);
    out->steady =
        (wind->constant + wind->sway * wave_at(step, slot, YURE_WAVE_SWAY, wind->sway_phase)) *
            cycle +
        wind->random * noise;
    out->ripple = wind->ripple * cycle;
    out->ripple_phase = (float)(ripple_phase - floor(ripple_phase));
    out->ripple_delay = wind->ripple_tip_delay / 360;
}

// Fills in a velocity. Returns false when the force does nothing in this step.
static bool sample_force(const yure_evaluation *in, const yure_node *node, const yure_step *step,
                         const yure_force_slot *slot, yure_force_step *out)
{
    const yure_force *force = &slot->force;
    const float draw =
        yure_noise_draw(seed_of(node, slot), yure_draw_position(node, step), SCALE_CHANNEL);
    out->steady = glm_lerp(force->scale_min, force->scale_max, 0.5F + 0.5F * draw);
    out->vector = force->vector;
    switch (force->kind) {
    case YURE_FORCE_BASIC:
        return force->interval == 0 || pulses(node, step, slot);
    case YURE_FORCE_GRAVITY:
        out->steady *= step->length;
        return true;
    case YURE_FORCE_CURVE:
        out->vector = sample_curves(in, node, step, slot);
        return true;
    case YURE_FORCE_WIND:
        out->air = step->air;
        out->air_turn = yure_noise_turn(seed_of(node, slot), yure_draw_position(node, step),
                                        TURN_CHANNEL, force->noise_angle);
        return step->air != NULL;
    case YURE_FORCE_PROCEDURAL_WIND:
        sample_procedural_wind(node, step, slot, out);
        return true;
    default:
        return force->kind == YURE_FORCE_IMPULSE;
    }
}

static float weight_at(const yure_node *node, const yure_force_slot *slot, double time)
{
    return slot->handle && slot->force.enabled
               ? yure_envelope_at(&slot->envelope, time, yure_snap_of(node))
               : 0;
}

static void add_blast(const yure_evaluation *in, const yure_step *step, const yure_blast *blast)
{
    const yure_rig *rig = in->rig;
    const vec3s center = yure_from_world(in, step->to.placement, blast->center);
    const float way = blast->speed * rig->rules.factors.world * step->length;
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r)
        FOR_EACH_BIT (lane, rig->rows[r].moves ? step->active[r] : 0U) {
            const vec3s away =
                glms_vec3_mul(glms_vec3_sub(yure_get_vec3(&step->now[r], lane), center),
                              yure_vec3_from(in->where.scale));
            const float distance = glms_vec3_norm(away);
            if (!(distance < blast->radius))
                continue;
            const vec3s push = glms_vec3_scale(yure_unit_or(away, glms_vec3_zero()),
                                               way * (1 - distance / blast->radius));
            yure_add_vec3(&step->pushes[r], lane, glms_vec3_mul(push, in->force_scale));
        }
}

// The frame's wind with the gusts in it, in the world. NULL where the air is still.
static const yure_vec3_row *air_with_gusts(const yure_evaluation *in, const yure_node *node,
                                           const yure_step *step)
{
    const yure_vec3_row *wind = step->to.air;
    vec3s gusts = glms_vec3_zero();
    for (uint32_t i = 0; i < node->force_slots && node->state->force_count > 0; ++i)
        if (node->forces[i].force.kind == YURE_FORCE_GUST)
            gusts = yure_add_scaled(gusts, node->forces[i].force.vector,
                                    weight_at(node, &node->forces[i], step->info.time));
    if (yure_is_zero(gusts))
        return wind;
    for (int32_t slot = 0; slot < yure_slot(in->rig->tree_rows, 0); ++slot)
        yure_set_vec3(in->scratch.air, slot,
                      wind ? glms_vec3_add(yure_get_vec3(wind, slot), gusts) : gusts);
    return in->scratch.air;
}

static void add_force(const yure_evaluation *in, const yure_node *node, const yure_step *step,
                      uint32_t index)
{
    const yure_force_slot *slot = &node->forces[index];
    const float weight = weight_at(node, slot, step->info.time) * step->length;
    yure_force_step sample = {0};
    if (weight != 0 && slot->force.kind == YURE_FORCE_BLAST)
        add_blast(in, step, &slot->blast);
    if (weight == 0 || !sample_force(in, node, step, slot, &sample))
        return;
    const yure_span_range length_curve = slot->force.curves[YURE_LENGTH_CURVE];
    sample.lanes = (slot->is_live ? node->force_lanes : in->rig->force_lanes) +
                   (size_t)index * in->rig->state_rows;
    sample.length_curve = spans_of(in, slot) + length_curve.first;
    sample.span_count = length_curve.count;
    sample.vector = yure_force_vector(in, step, sample.vector, slot->force.space);
    sample.in_bone_space = slot->force.space == YURE_SPACE_BONE;
    // A lasting force is a speed that is added in every step, and a kick one that is added once.
    const bool lasts = slot->force.kind != YURE_FORCE_GRAVITY &&
                       slot->force.kind != YURE_FORCE_IMPULSE &&
                       (slot->force.kind != YURE_FORCE_BASIC || slot->force.interval == 0);
    sample.in_strands = lasts ? step->length * YURE_TUNED_RATE : 1;
    sample.steady *= weight;
    sample.ripple *= weight;
    in->kernels->add_force(step, &sample);
}

void yure_add_forces(const yure_evaluation *in, const yure_node *node, yure_step *step)
{
    const uint32_t force_count = node->state->force_count;
    step->pushes = NULL;
    if (!(step->needs & (YURE_NEEDS_OWN_INERTIA | YURE_NEEDS_COMPENSATION)) && !step->to.air &&
        force_count == 0 && !in->frame->custom_force)
        return;
    step->pushes =
        (yure_vec3_row *)memset(in->scratch.pushes, 0, in->rig->tree_rows * sizeof *step->pushes);
    step->air = NULL;
    const yure_vec3_row *air = air_with_gusts(in, node, step);
    if (air) {
        yure_affine from_air = step->from_world;
        for (int axis = 0; axis < 3; ++axis)
            from_air.columns[axis] =
                glms_vec3_scale(from_air.columns[axis], in->rig->rules.factors.world);
        in->kernels->map_vectors(in->rig, &from_air, air, in->scratch.air);
        step->air = in->scratch.air;
        in->kernels->add_wind(step, step->air);
    }
    if (step->needs & YURE_NEEDS_OWN_INERTIA)
        yure_add_inertia(in, node, step);
    if (step->needs & YURE_NEEDS_COMPENSATION)
        in->kernels->compensate_gravity(step);
    if (in->frame->custom_force)
        yure_add_custom_force(in, step);
    for (uint32_t i = 0; i < node->force_slots && force_count > 0; ++i)
        add_force(in, node, step, i);
}

static bool is_steady(const yure_node *node, const yure_step *step, const yure_force_slot *slot)
{
    const yure_force *force = &slot->force;
    const yure_wind *wind = &force->wind;
    switch (force->kind) {
    case YURE_FORCE_BASIC:
    case YURE_FORCE_GRAVITY:
        return force->scale_min == force->scale_max &&
               (force->interval == 0 || !pulses(node, step, slot));
    case YURE_FORCE_WIND:
        return !step->to.air || (force->scale_min == force->scale_max && force->noise_angle == 0);
    case YURE_FORCE_PROCEDURAL_WIND:
        return wind->sway == 0 && wind->ripple == 0 && wind->random == 0 &&
               wind->cycle_min == wind->cycle_max && force->noise_angle == 0;
    default:
        return false;
    }
}

bool yure_effects_vary(const yure_evaluation *in, const yure_node *node, const yure_step *step)
{
    const double before = node->state->clock.time;
    const double time = step->info.time;
    const double snap = yure_snap_of(node);
    bool varies = in->frame->custom_force != NULL || node->state->pin_count > 0;
    for (uint32_t i = 0; i < node->force_slots && node->state->force_count > 0; ++i) {
        const float weight = weight_at(node, &node->forces[i], time);
        varies |= weight != weight_at(node, &node->forces[i], before) ||
                  (weight > 0 && !is_steady(node, step, &node->forces[i]));
    }
    for (uint32_t i = 0; i < YURE_MAX_OVERRIDES && node->state->override_count > 0; ++i) {
        const yure_envelope *envelope = &node->overrides[i].envelope;
        varies |= node->overrides[i].handle && yure_envelope_at(envelope, time, snap) !=
                                                   yure_envelope_at(envelope, before, snap);
    }
    for (uint32_t i = 0; i < in->rig->chain_count && step->to.air; ++i) {
        const yure_tuning *tuning = &step->tunings[i];
        varies |= tuning->wind_response != 0 &&
                  (tuning->wind_flutter > 0 || tuning->wind_noise_angle > 0);
    }
    return varies;
}
