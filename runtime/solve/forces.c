// Samples each force at a step's time, and adds up all that pushes particles in that step.
#include "solve/work.h"

#include "base/noise.h"
#include "base/series.h"

// Of the seeded noise. The first three are KawaiiPhysics's.
enum { STRENGTH_CHANNEL, TILT_CHANNEL, SCALE_CHANNEL = 3, TURN_CHANNEL };

static const yure_span *spans_of(const yure_work *work, const yure_force_slot *slot)
{
    return slot->is_live ? slot->spans : work->rig->spans;
}

static uint32_t seed_of(const yure_work *work, const yure_force_slot *slot)
{
    return slot->force.seed + work->node->state->seed * 0x9E3779B9U;
}

// Whether this step is the one in which the force's age passes a multiple of its interval.
static bool pulses(const yure_work *work, const yure_force_slot *slot)
{
    const double age = work->info.time - slot->envelope.start + yure_snap_of(work);
    const double interval = slot->force.interval;
    return floor(age / interval) > floor(fmax(age - work->step.length, 0) / interval);
}

static vec3s read_curves(const yure_work *work, const yure_force_slot *slot, double time)
{
    const yure_span *spans = spans_of(work, slot);
    const yure_span_range *curves = slot->force.curves;
    double at = yure_force_clock(slot, time);
    float period = 0;
    for (int axis = 0; axis < 3; ++axis)
        if (curves[axis].count > 0)
            period = glm_max(period, spans[curves[axis].first + curves[axis].count - 1].start);
    if (period > 0 && at > period)
        at -= period * floor((at - yure_snap_of(work)) / period);
    return yure_vec3(yure_read_spans(spans, curves[0], (float)at, 0),
                     yure_read_spans(spans, curves[1], (float)at, 0),
                     yure_read_spans(spans, curves[2], (float)at, 0));
}

static vec3s sample_curves(const yure_work *work, const yure_force_slot *slot)
{
    const yure_force *force = &slot->force;
    const int32_t count = force->sampling == YURE_SAMPLING_SINGLE ? 1 : force->sample_count;
    vec3s result = read_curves(work, slot, work->info.time);
    for (int32_t i = 1; i < count; ++i) {
        const vec3s sample =
            read_curves(work, slot, work->info.time - (double)work->step.length * i / count);
        if (force->sampling == YURE_SAMPLING_AVERAGE)
            result = yure_lerp(result, sample, 1 / (float)(i + 1));
        else
            result = force->sampling == YURE_SAMPLING_MAX ? glms_vec3_maxv(result, sample)
                                                          : glms_vec3_minv(result, sample);
    }
    return result;
}

static vec3s wind_direction(const yure_work *work, const yure_force_slot *slot)
{
    const vec3s ahead = yure_unit_or(slot->force.vector, yure_vec3(1, 0, 0));
    if (slot->force.noise_angle == 0)
        return ahead;
    const double phase = yure_wave_phase(slot, YURE_WAVE_DIRECTION, work->info.time);
    const float a = yure_noise(seed_of(work, slot), phase, TILT_CHANNEL);
    const float b = yure_noise(seed_of(work, slot), phase, TILT_CHANNEL + 1);
    const bool along_z = fabsf(ahead.z) > fabsf(ahead.x) && fabsf(ahead.z) > fabsf(ahead.y);
    const vec3s up = along_z ? yure_vec3(1, 0, 0) : yure_vec3(0, 0, 1);
    const vec3s first = yure_unit_or(yure_add_scaled(up, ahead, -glms_vec3_dot(up, ahead)), up);
    const vec3s aside =
        yure_add_scaled(glms_vec3_scale(first, a), glms_vec3_cross(first, ahead), b);
    const double tilt = glm_min(sqrtf(a * a + b * b), 1) * slot->force.noise_angle / 360;
    return yure_add_scaled(glms_vec3_scale(ahead, (float)yure_cosine(tilt)),
                           yure_unit_or(aside, first), (float)yure_sine(tilt));
}

static float wave_at(const yure_work *work, const yure_force_slot *slot, yure_wave wave,
                     float degrees)
{
    return (float)yure_sine(yure_wave_phase(slot, wave, work->info.time) + degrees / 360.0);
}

static void sample_procedural_wind(const yure_work *work, const yure_force_slot *slot,
                                   yure_force_step *out)
{
    const yure_wind *wind = &slot->force.wind;
    const double time = work->info.time;
    const float swell = 0.5F + 0.5F * wave_at(work, slot, YURE_WAVE_CYCLE, wind->cycle_phase);
    const float cycle = glm_lerp(wind->cycle_min, wind->cycle_max, swell);
    const float noise = yure_noise(seed_of(work, slot),
                                   yure_wave_phase(slot, YURE_WAVE_RANDOM, time), STRENGTH_CHANNEL);
    const double ripple_phase =
        yure_wave_phase(slot, YURE_WAVE_RIPPLE, time) + wind->ripple_phase / 360.0;
    out->vector = wind_direction(work, slot);
    out->steady =
        (wind->constant + wind->sway * wave_at(work, slot, YURE_WAVE_SWAY, wind->sway_phase)) *
            cycle +
        wind->random * noise;
    out->ripple = wind->ripple * cycle;
    out->ripple_phase = (float)(ripple_phase - floor(ripple_phase));
    out->ripple_delay = wind->ripple_tip_delay / 360;
}

// Fills in a velocity. Returns false when the force does nothing in this step.
static bool sample_force(const yure_work *work, const yure_force_slot *slot, yure_force_step *out)
{
    const yure_force *force = &slot->force;
    const float draw =
        yure_noise_draw(seed_of(work, slot), yure_draw_position(work), SCALE_CHANNEL);
    out->steady = glm_lerp(force->scale_min, force->scale_max, 0.5F + 0.5F * draw);
    out->vector = force->vector;
    switch (force->kind) {
    case YURE_FORCE_BASIC:
        return force->interval == 0 || pulses(work, slot);
    case YURE_FORCE_GRAVITY:
        out->steady *= work->step.length;
        return true;
    case YURE_FORCE_CURVE:
        out->vector = sample_curves(work, slot);
        return true;
    case YURE_FORCE_WIND:
        out->air = work->air;
        out->air_turn = yure_noise_turn(seed_of(work, slot), yure_draw_position(work), TURN_CHANNEL,
                                        force->noise_angle);
        return work->air != NULL;
    case YURE_FORCE_PROCEDURAL_WIND:
        sample_procedural_wind(work, slot, out);
        return true;
    default:
        return true;
    }
}

static float weight_at(const yure_work *work, const yure_force_slot *slot, double time)
{
    return slot->handle && slot->force.enabled
               ? yure_envelope_at(&slot->envelope, time, yure_snap_of(work))
               : 0;
}

static void add_force(const yure_work *work, uint32_t index)
{
    const yure_force_slot *slot = &work->node->forces[index];
    const float weight = weight_at(work, slot, work->info.time) * work->step.length;
    yure_force_step sample = {0};
    if (weight == 0 || !sample_force(work, slot, &sample))
        return;
    const yure_span_range length_curve = slot->force.curves[YURE_LENGTH_CURVE];
    sample.lanes = (slot->is_live ? work->node->force_lanes : work->rig->force_lanes) +
                   (size_t)index * work->rig->state_rows;
    sample.length_curve = spans_of(work, slot) + length_curve.first;
    sample.span_count = length_curve.count;
    sample.vector = yure_force_vector(work, sample.vector, slot->force.space);
    sample.in_bone_space = slot->force.space == YURE_SPACE_BONE;
    sample.steady *= weight;
    sample.ripple *= weight;
    work->kernels->add_force(&work->step, &sample);
}

void yure_add_forces(yure_work *work)
{
    yure_step *step = &work->step;
    const uint32_t force_count = work->node->state->force_count;
    step->pushes = NULL;
    if (!(step->needs & (YURE_NEEDS_OWN_INERTIA | YURE_NEEDS_COMPENSATION)) && !work->moment.air &&
        force_count == 0 && !work->frame->custom_force)
        return;
    step->pushes = memset(work->scratch.pushes, 0, work->rig->tree_rows * sizeof *step->pushes);
    work->air = NULL;
    if (work->moment.air) {
        work->kernels->map_vectors(work->rig, &work->from_world, work->moment.air,
                                   work->scratch.air);
        work->air = work->scratch.air;
        work->kernels->add_wind(step, work->air);
    }
    if (step->needs & YURE_NEEDS_OWN_INERTIA)
        yure_add_inertia(work);
    if (step->needs & YURE_NEEDS_COMPENSATION)
        work->kernels->compensate_gravity(step);
    if (work->frame->custom_force)
        yure_add_custom_force(work);
    for (uint32_t i = 0; i < work->node->force_slots && force_count > 0; ++i)
        add_force(work, i);
}

static bool is_steady(const yure_work *work, const yure_force_slot *slot)
{
    const yure_force *force = &slot->force;
    const yure_wind *wind = &force->wind;
    switch (force->kind) {
    case YURE_FORCE_BASIC:
    case YURE_FORCE_GRAVITY:
        return force->scale_min == force->scale_max &&
               (force->interval == 0 || !pulses(work, slot));
    case YURE_FORCE_WIND:
        return !work->moment.air ||
               (force->scale_min == force->scale_max && force->noise_angle == 0);
    case YURE_FORCE_PROCEDURAL_WIND:
        return wind->sway == 0 && wind->ripple == 0 && wind->random == 0 &&
               wind->cycle_min == wind->cycle_max && force->noise_angle == 0;
    default:
        return false;
    }
}

bool yure_effects_vary(const yure_work *work)
{
    const yure_node *node = work->node;
    const double before = node->state->clock.time;
    const double time = work->info.time;
    const double snap = yure_snap_of(work);
    bool varies = work->frame->custom_force != NULL;
    for (uint32_t i = 0; i < node->force_slots && node->state->force_count > 0; ++i) {
        const float weight = weight_at(work, &node->forces[i], time);
        varies |= weight != weight_at(work, &node->forces[i], before) ||
                  (weight > 0 && !is_steady(work, &node->forces[i]));
    }
    for (uint32_t i = 0; i < YURE_MAX_OVERRIDES && node->state->override_count > 0; ++i) {
        const yure_envelope *envelope = &node->overrides[i].envelope;
        varies |= node->overrides[i].handle && yure_envelope_at(envelope, time, snap) !=
                                                   yure_envelope_at(envelope, before, snap);
    }
    for (uint32_t i = 0; i < work->rig->chain_count && work->moment.air; ++i) {
        const yure_tuning *tuning = &work->step.tunings[i];
        varies |= tuning->wind_response != 0 &&
                  (tuning->wind_flutter > 0 || tuning->wind_noise_angle > 0);
    }
    return varies;
}
