#include "oracle.h"

static void read_inputs(const scene *s, oracle_inputs *in)
{
    for (int bone = 0; bone < (int)s->def.bone_count; bone++)
        in->bones[bone] = scene_animated(s, bone);
    in->component = x_load_placement(&s->frame.component);
    in->wind = v_load(s->frame.wind);
}

static void step_at(oracle *o, const oracle_inputs *frame, double fraction, double length)
{
    oracle_inputs in;
    for (uint32_t bone = 0; bone < o->scene->def.bone_count; bone++)
        in.bones[bone] = x_blend(o->last_frame.bones[bone], frame->bones[bone], fraction);
    in.component = x_blend(o->last_frame.component, frame->component, fraction);
    in.wind = v_lerp(o->last_frame.wind, frame->wind, fraction);
    oracle_step(o, &in, length);
    o->last_step = in;
    o->last_length = length;
}

static void start(oracle *o, const oracle_inputs *frame)
{
    o->last_frame = o->last_step = *frame;
    oracle_place_pose(o, frame);
    for (oracle_particle *p = o->particles; p < o->particles + o->particle_count; p++)
        p->x = p->before = p->pose;
}

static void take_fixed_steps(oracle *o, const oracle_inputs *frame, double delta_time)
{
    double h = 1.0 / o->scene->def.target_framerate;
    int steps = (int)floor((o->carried + delta_time) / h + 1e-4);
    for (int j = 1; j <= steps; j++)
        step_at(o, frame, fmin((j * h - o->carried) / delta_time, 1), h);
    o->carried += delta_time - steps * h;
    if (steps > 0 && o->carried < 1e-4 * h)
        o->carried = 0;
}

void oracle_follow(oracle *o)
{
    const scene *s = o->scene;
    oracle_inputs frame = {0};
    read_inputs(s, &frame);
    if (o->frames++ == 0)
        start(o, &frame);
    if (s->frame.delta_time == 0)
        return;
    if (s->settings.fixed_substepping) {
        take_fixed_steps(o, &frame, s->frame.delta_time);
    } else {
        step_at(o, &frame, 1, o->carried + s->frame.delta_time);
        o->carried = 0;
    }
    o->last_frame = frame;
}

vec oracle_position(const oracle *o, int particle)
{
    const oracle_particle *p = &o->particles[particle];
    return oracle_to_component(&o->last_step, p->chain, p->x);
}

void oracle_set_position(oracle *o, int particle, vec position)
{
    oracle_particle *p = &o->particles[particle];
    p->x = oracle_from_component(&o->last_step, p->chain, position);
}
