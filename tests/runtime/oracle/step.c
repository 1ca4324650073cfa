#include "oracle.h"

static const oracle_particle *end_of(const oracle *o)
{
    return o->particles + o->particle_count;
}

static bool is_placed(const oracle_particle *p)
{
    return p->kind == YURE_PARTICLE_BRIDGE ||
           (p->kind == YURE_PARTICLE_SUBDIVISION && p->chain->subdivision_collision_only);
}

static vec between_ends(const oracle *o, const oracle_particle *p)
{
    return v_lerp(o->particles[p->ends[0]].x, o->particles[p->ends[1]].x, p->between);
}

static vec chain_vector(const oracle_inputs *in, const yure_chain_def *chain, vec v, int32_t space)
{
    if (space == YURE_SPACE_WORLD)
        v = q_rotate(q_inverse(in->component.rotation), v);
    return v_sub(oracle_from_component(in, chain, v),
                 oracle_from_component(in, chain, VEC(0, 0, 0)));
}

static vec inertia(const oracle *o, const oracle_inputs *in, const oracle_particle *p)
{
    if (p->chain->tuning.space == YURE_SPACE_WORLD)
        return VEC(0, 0, 0);
    const xform *last = &o->last_step.component;
    vec move = v_mul(v_load(p->chain->tuning.move_scale),
                     x_inverse_point(in->component, last->translation));
    quat turn = q_mul(q_inverse(in->component.rotation), last->rotation);
    vec turned = oracle_from_component(
        in, p->chain, q_rotate(turn, oracle_to_component(&o->last_step, p->chain, p->x)));
    move = chain_vector(in, p->chain, move, YURE_SPACE_COMPONENT);
    return v_add(
        v_times(move, 1 - p->settings[YURE_SETTING_WORLD_DAMPING_LOCATION]),
        v_times(v_sub(turned, p->x), 1 - p->settings[YURE_SETTING_WORLD_DAMPING_ROTATION]));
}

static void move_freely(const oracle *o, const oracle_inputs *in, oracle_particle *p, double h)
{
    const yure_tuning *t = &p->chain->tuning;
    vec gravity = chain_vector(in, p->chain, v_load(t->gravity), t->gravity_space);
    vec force = chain_vector(in, p->chain, v_load(t->constant_force), t->constant_force_space);
    vec wind = chain_vector(in, p->chain, in->wind, YURE_SPACE_WORLD);
    vec velocity =
        v_times(v_sub(p->x, p->before), (1 - p->settings[YURE_SETTING_DAMPING]) / o->last_length);
    velocity = v_add(velocity, v_add(force, v_times(wind, t->wind_response)));
    velocity = v_add(velocity, v_times(gravity, t->legacy_gravity ? h / 2 : h));
    vec moved = v_add(v_add(p->x, v_times(velocity, h)), inertia(o, in, p));

    const oracle_particle *parent = &o->particles[p->parent];
    double steps = o->scene->def.target_framerate * h;
    double pull = 1 - pow(1 - p->settings[YURE_SETTING_STIFFNESS], steps);
    p->before = p->x;
    p->x = v_lerp(moved, v_add(parent->x, v_sub(p->pose, parent->pose)), pull);
}

static void solve_links(oracle *o, int sweeps, double h)
{
    for (int i = 0; i < o->link_count; i++)
        o->links[i].lambda = 0;
    for (int i = 0; i < sweeps * o->link_count; i++) {
        oracle_link *link = &o->links[i % o->link_count];
        vec *a = &o->particles[link->ends[0]].x, *b = &o->particles[link->ends[1]].x;
        double alpha = link->compliance / (h * h);
        double delta = (v_distance(*a, *b) - link->length - alpha * link->lambda) / (2 + alpha);
        vec shift = v_times(v_unit(v_sub(*b, *a)), delta);
        *a = v_add(*a, shift);
        *b = v_sub(*b, shift);
        link->lambda += delta;
    }
}

static bool meets(const yure_chain_def *chain, int collider)
{
    for (uint32_t i = 0; i < chain->collider_count; i++)
        if (chain->colliders[i] == collider)
            return true;
    return chain->all_colliders;
}

static void collide(oracle *o, const oracle_inputs *in, oracle_particle *p)
{
    for (int i = 0; i < (int)o->scene->def.collider_count; i++) {
        const yure_collider_def *collider = &o->scene->colliders[i];
        xform bone = {{0, 0, 0}, NO_TURN, {1, 1, 1}};
        if (collider->bone != YURE_NONE)
            bone = in->bones[collider->bone];
        vec x = x_inverse_point(bone, oracle_to_component(in, p->chain, p->x));
        vec before = x_inverse_point(bone, oracle_to_component(in, p->chain, p->before));
        vec pushed = oracle_push_out(&collider->shape, x, before, p->settings[YURE_SETTING_RADIUS]);
        if (meets(p->chain, i) && v_distance(pushed, x) > 0) {
            p->x = oracle_from_component(in, p->chain, x_point(bone, pushed));
            o->pushes++;
        }
    }
}

static void feed_back(oracle *o, const vec *placed)
{
    vec offers[ORACLE_PARTICLES] = {{0, 0, 0}};
    double weights[ORACLE_PARTICLES] = {0};
    for (oracle_particle *p = o->particles; p < end_of(o); p++) {
        vec push = v_sub(p->x, placed[p - o->particles]);
        for (int end = 0; end < 2 && p->kind == YURE_PARTICLE_BRIDGE && v_length(push) > 1e-6;
             end++) {
            double weight = end ? p->between : 1 - p->between;
            offers[p->ends[end]] = v_add(offers[p->ends[end]], v_times(push, weight));
            weights[p->ends[end]] += weight;
        }
    }
    for (int i = 0; i < o->particle_count; i++)
        o->particles[i].x =
            v_add(o->particles[i].x,
                  v_times(offers[i], o->scene->def.bridge_feedback / fmax(1, weights[i])));
}

static void limit(oracle_particle *p, const oracle_particle *parent)
{
    vec bone = v_sub(p->x, parent->x), animated = v_sub(p->pose, parent->pose);
    double cone = p->settings[YURE_SETTING_LIMIT_ANGLE], swing = v_angle(animated, bone);
    if (cone > 0 && swing > cone)
        bone = q_rotate(q_about(v_cross(animated, bone), cone - swing), bone);
    int32_t planar = p->chain->tuning.planar;
    vec normal = q_rotate(parent->turn,
                          VEC(planar == YURE_AXIS_X, planar == YURE_AXIS_Y, planar == YURE_AXIS_Z));
    bone = v_sub(bone, v_times(normal, v_dot(bone, normal)));
    p->x = v_add(parent->x, v_times(v_unit(bone), v_length(animated)));
}

static void jump_to(oracle_particle *p, vec place)
{
    p->before = p->x;
    p->x = place;
}

static void move_all(oracle *o, const oracle_inputs *in, double length, vec *placed)
{
    for (oracle_particle *p = o->particles; p < end_of(o); p++) {
        if (p->kind == YURE_PARTICLE_ROOT)
            jump_to(p, p->pose);
        else if (!is_placed(p))
            move_freely(o, in, p, length);
    }
    for (oracle_particle *p = o->particles; p < end_of(o); p++) {
        if (is_placed(p))
            jump_to(p, between_ends(o, p));
        placed[p - o->particles] = p->x;
    }
}

void oracle_step(oracle *o, const oracle_inputs *in, double length)
{
    vec placed[ORACLE_PARTICLES] = {{0, 0, 0}};
    oracle_place_pose(o, in);
    move_all(o, in, length, placed);
    solve_links(o, o->scene->def.link_iterations_before, length);
    for (oracle_particle *p = o->particles; p < end_of(o); p++) {
        if (p->kind != YURE_PARTICLE_ROOT)
            collide(o, in, p);
    }
    feed_back(o, placed);
    solve_links(o, o->scene->def.link_iterations_after, length);
    for (oracle_particle *p = o->particles; p < end_of(o); p++) {
        if (p->parent != YURE_NONE)
            limit(p, &o->particles[p->parent]);
    }
}
