#include "gauge.h"

scene *gauge_scene(void)
{
    scene *s = scene_new(1);
    scene_add_strand(s, "gauge", YURE_NONE, VEC(0, 0, 0), VEC(0, -1, 0), 3);
    yure_tuning *tuning = &scene_add_chain(s, 0)->tuning;
    tuning->damping = tuning->world_damping_location = tuning->world_damping_rotation = 1;
    tuning->stiffness = tuning->wind_response = 0;
    tuning->stretch = 4;
    tuning->squash = 1;
    return s;
}

vec gauge_step(scene *s, int particle)
{
    double rate = s->def.target_framerate;
    scene_play(s, rate, 0);
    vec before = scene_particle(s, particle);
    scene_frame(s, 1 / rate);
    return v_times(v_sub(scene_particle(s, particle), before), rate);
}

yure_force_def force_of(int32_t kind, vec vector)
{
    yure_force_def force;
    yure_force_def_init(&force, sizeof force);
    force.kind = kind;
    v_store(vector, force.vector);
    return force;
}

uint32_t expected_noise_hash(int32_t seed, int32_t index, int32_t channel)
{
    const int32_t words[] = {seed, index, channel};
    uint32_t hash = 0x811C9DC5U;
    for (int i = 0; i < 3; i++)
        hash = (hash ^ (uint32_t)words[i]) * 0x01000193U;
    hash = (hash ^ hash >> 16) * 0x7FEB352DU;
    hash = (hash ^ hash >> 15) * 0x846CA68BU;
    return hash ^ hash >> 16;
}

static double lattice(int32_t seed, int32_t index, int32_t channel)
{
    return ldexp((196314165U * expected_noise_hash(seed, index, channel) + 907633515U) >> 9, -22) -
           1;
}

static double noise(int32_t seed, double at, int32_t channel)
{
    int32_t index = (int32_t)floor(at);
    double from = lattice(seed, index, channel);
    return from + (lattice(seed, index + 1, channel) - from) * eased(at, index, index + 1);
}

static double wave(double time, double period, double degrees)
{
    return sin(2 * M_PI * (time / period + degrees / 360));
}

static vec wind_direction(const yure_force_def *force, double time)
{
    vec ahead = v_length(v_load(force->vector)) > 0 ? v_unit(v_load(force->vector)) : VEC(1, 0, 0);
    vec up = fabs(ahead.z) > fmax(fabs(ahead.x), fabs(ahead.y)) ? VEC(1, 0, 0) : VEC(0, 0, 1);
    vec first = v_unit(v_sub(up, v_times(ahead, v_dot(up, ahead))));
    double a = noise(force->seed, time / force->wind.direction_period, 1);
    double b = noise(force->seed, time / force->wind.direction_period, 2);
    vec towards = v_add(v_times(first, a), v_times(v_cross(first, ahead), b));
    return q_rotate(q_about(v_cross(ahead, towards), fmin(1, hypot(a, b)) * force->noise_angle),
                    ahead);
}

vec expected_wind(const yure_force_def *force, double time, double length_rate)
{
    const yure_wind *w = &force->wind;
    double swell = 0.5 + 0.5 * wave(time, w->cycle_period, w->cycle_phase);
    double ripple =
        wave(time, w->ripple_period, w->ripple_phase - length_rate * w->ripple_tip_delay);
    double waves =
        w->constant + w->sway * wave(time, w->sway_period, w->sway_phase) + w->ripple * ripple;
    double total = waves * (w->cycle_min + (w->cycle_max - w->cycle_min) * swell) +
                   w->random * noise(force->seed, time / w->random_period, 0);
    return v_times(wind_direction(force, time), total);
}
