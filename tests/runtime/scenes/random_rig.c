#include "random_rig.h"

#include "support/paths.h"

#include <stdlib.h>

typedef struct maker {
    scene *s;
    dice *d;
    unsigned features;
    int32_t space; ///< Of every chain when links may join them.
} maker;

static double wave(dice *d, double time)
{
    double speed = roll(d, 2, 9);
    return sin(speed * time + roll(d, 0, 6));
}

static void wander(scene *s)
{
    dice d = *(const dice *)s->user;
    for (int bone = 0; bone < (int)s->def.bone_count; bone++) {
        xform pose = x_load(&s->bones[bone].rest);
        vec axis = roll_vec(&d, 1);
        double reach = bone < RANDOM_BODY_BONES ? 20 : 5;
        pose.rotation = q_mul(pose.rotation, q_about(axis, reach * wave(&d, s->time)));
        pose.translation = v_times(pose.translation, 1 + 0.05 * wave(&d, s->time));
        x_store(pose, &s->local[bone]);
    }
    xform world = x_load_placement(&s->frame.component);
    vec heading = roll_vec(&d, 0.3);
    vec axis = roll_vec(&d, 1);
    world.translation = v_add(v_times(heading, wave(&d, s->time)), VEC(s->time, 0, 2));
    world.rotation = q_about(axis, 50 + 30 * wave(&d, s->time));
    x_store_placement(world, &s->frame.component);
}

static int add_bone(const maker *m, int parent, double length)
{
    vec direction = v_unit(v_add(roll_vec(m->d, 0.6), VEC(0, -1, 0)));
    int bone = scene_add_bone(m->s, NULL, parent, v_times(direction, length));
    q_store(roll_turn(m->d, 40), m->s->bones[bone].rest.rotation);
    return bone;
}

// Returns the root. Each bone goes on from the last, or now and then from an earlier one.
static int add_tree(const maker *m)
{
    int anchor = roll_index(m->d, RANDOM_BODY_BONES);
    int root = add_bone(m, anchor, 0.15);
    int count = 1 + roll_index(m->d, 7);
    for (int i = 0; i < count; i++) {
        int parent = roll_index(m->d, 4) ? root + i : root + roll_index(m->d, i + 1);
        add_bone(m, parent, roll(m->d, 0.04, 0.12));
    }
    return root;
}

static yure_curve random_curve(dice *d)
{
    yure_key keys[4];
    uint32_t count = 1 + (uint32_t)roll_index(d, 4);
    for (uint32_t i = 0; i < count; i++) {
        keys[i].at = (float)(0.3 * i + roll(d, -0.1, 0.15));
        keys[i].value = (float)roll(d, 0.6, 1.6);
        keys[i].interpolation = roll_index(d, 3);
        keys[i].arrive = (float)roll(d, -2, 2);
        keys[i].leave = (float)roll(d, -2, 2);
    }
    return (yure_curve){scene_keep(keys, count * sizeof *keys), count};
}

static void tune(const maker *m, yure_tuning *tuning)
{
    dice *d = m->d;
    tuning->damping = (float)roll(d, 0.15, 0.7);
    tuning->stiffness = (float)roll(d, 0.05, 0.4);
    tuning->world_damping_location = (float)roll(d, 0.2, 1);
    tuning->world_damping_rotation = (float)roll(d, 0.2, 1);
    tuning->radius = (float)roll(d, 0.005, 0.03);
    v_store(roll_vec(d, 10), tuning->gravity);
    tuning->gravity_space = roll_index(d, 2);
    tuning->legacy_gravity = roll_index(d, 2);
    v_store(roll_vec(d, 0.1), tuning->constant_force);
    tuning->constant_force_space = roll_index(d, 2);
    tuning->wind_response = (float)roll(d, 0, 0.1);
    if (m->features & WITH_LIMITS) {
        tuning->limit_angle = roll_index(d, 4) ? (float)roll(d, 5, 40) : 0;
        tuning->planar = roll_index(d, 2) ? YURE_AXIS_NONE : YURE_AXIS_X + 2 * roll_index(d, 2);
    }
    if (m->features & WITH_SPACES)
        tuning->space = m->features & WITH_LINKS ? m->space : roll_index(d, 3);
    for (int axis = 0; axis < 3 && tuning->space != YURE_SPACE_WORLD; axis++)
        tuning->move_scale[axis] = (float)roll(d, 0.5, 1.5);
}

static void add_chain(const maker *m)
{
    dice *d = m->d;
    int root = add_tree(m);
    int spare = add_bone(m, root + 1, 0.05);
    add_bone(m, spare, 0.05);
    yure_chain_def *chain = scene_add_chain(m->s, root);
    chain->excluded = INDICES(spare);
    chain->excluded_count = (uint32_t)roll_index(d, 2);
    for (int more = roll_index(d, 4); more > 0; more--)
        scene_add_root(m->s, (int)m->s->def.chain_count - 1, add_tree(m));
    tune(m, &chain->tuning);
    chain->base_bone = m->features & WITH_LINKS ? 1 : roll_index(d, RANDOM_BODY_BONES);
    chain->tip_length = roll_index(d, 2) ? (float)roll(d, 0.03, 0.08) : 0;
    if (roll_index(d, 2))
        v_store(v_add(roll_vec(d, 1), VEC(0, -2, 0)), chain->tip_axis);
    for (int setting = 0; setting < YURE_SETTING_COUNT && m->features & WITH_CURVES; setting++)
        chain->curves[setting] = random_curve(d);
    if (m->features & WITH_SUBDIVISIONS) {
        chain->subdivisions = roll_index(d, 3);
        chain->subdivision_collision_only = roll_index(d, 2);
    }
}

yure_shape random_shape(dice *d)
{
    vec center = roll_vec(d, 0.15);
    vec arm = roll_vec(d, 0.15);
    double radius = roll(d, 0.03, 0.09);
    yure_shape shape = capsule_shape(v_sub(center, arm), v_add(center, arm), radius);
    switch (roll_index(d, 6)) {
    case 0:
        return sphere_shape(center, radius);
    case 1:
        shape = sphere_shape(center, 0.4 + radius);
        shape.inside = true;
        return shape;
    case 2:
        return box_shape(center, roll_turn(d, 180), VEC(radius, 0.04, 0.1));
    case 3:
        return plane_shape(v_add(center, VEC(0, -0.2, 0)), v_add(arm, VEC(0, 0.3, 0)));
    case 4:
        shape.tapered = true;
        shape.radius_to = (float)roll(d, 0, 0.1);
        return shape;
    default:
        return shape;
    }
}

static void add_colliders(const maker *m)
{
    int count = 3 + roll_index(m->d, 8);
    for (int i = 0; i < count; i++) {
        int bone = roll_index(m->d, RANDOM_BODY_BONES + 1) - 1;
        scene_add_collider(m->s, bone, random_shape(m->d));
    }
    yure_chain_def *choosy = &m->s->chains[0];
    choosy->all_colliders = roll_index(m->d, 2);
    choosy->colliders = INDICES(count - 1, 1);
    choosy->collider_count = 2;
}

static bool is_simulated(const scene *s, int bone)
{
    for (; bone != YURE_NONE; bone = s->bones[bone].parent)
        for (uint32_t i = 0; i < s->def.chain_count; i++)
            if (s->chains[i].excluded_count > 0 && s->chains[i].excluded[0] == bone)
                return false;
    return true;
}

static void add_links(const maker *m)
{
    scene *s = m->s;
    int count = (int)s->def.bone_count - RANDOM_BODY_BONES;
    for (int tries = 3 + roll_index(m->d, 20); tries > 0; tries--) {
        int first = RANDOM_BODY_BONES + roll_index(m->d, count);
        int second = RANDOM_BODY_BONES + roll_index(m->d, count);
        if (first == second || !is_simulated(s, first) || !is_simulated(s, second))
            continue;
        yure_link_def *link = scene_add_link(s, first, second);
        link->compliance = yure_material_compliance(roll_index(m->d, YURE_MATERIAL_FAT + 1));
        link->length = roll_index(m->d, 8) ? 0 : (float)roll(m->d, 0.15, 0.3);
        link->bridges = m->features & WITH_BRIDGES ? roll_index(m->d, 4) : 0;
    }
    s->def.link_iterations_before = roll_index(m->d, 4);
    s->def.link_iterations_after = roll_index(m->d, 4);
    s->def.link_tips = roll_index(m->d, 2);
    s->def.bridge_feedback = (float)roll(m->d, 0.2, 1.5);
}

scene *random_scene(int seed, unsigned features)
{
    dice *d = test_keep(malloc(sizeof *d));
    d->state = (uint64_t)seed;
    maker m = {scene_new(1), d, features, seed % 3};
    for (int bone = 0; bone < RANDOM_BODY_BONES; bone++)
        add_bone(&m, bone ? roll_index(d, bone) : YURE_NONE, 0.08);
    for (int chains = 1 + roll_index(d, 4); chains > 0; chains--)
        add_chain(&m);
    if (features & WITH_COLLIDERS)
        add_colliders(&m);
    if (features & WITH_LINKS)
        add_links(&m);
    v_store(roll_vec(d, 1), m.s->frame.wind);
    m.s->def.teleport_angle = 0;
    m.s->def.teleport_distance = 0;
    m.s->motion = wander;
    m.s->user = d;
    return m.s;
}
