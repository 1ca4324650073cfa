// Off-centre limits, against the angles that VRMC_springBone_limit defines.
#include "runtime/scenes/characters.h"
#include "runtime/scenes/trials.h"

static yure_limit limit_of(int32_t shape, float angle, float yaw, quat turn)
{
    yure_limit limit = {.shape = shape, .angle = angle, .yaw = yaw};
    q_store(turn, limit.rotation);
    return limit;
}

// A point in the axes of a bone's limit. The bone's child is the next bone.
static vec in_limit(const scene *s, const yure_limit *limit, int bone, vec point)
{
    vec along = v_unit(v_load(s->bones[bone + 1].rest.translation));
    quat onto_bone = along.y == -1 ? (quat){1, 0, 0, 0} : q_arc(VEC(0, 1, 0), along);
    quat unswung =
        q_mul(scene_shown(s, s->bones[bone].parent).rotation, q_load(s->local[bone].rotation));
    quat axes = q_mul(q_mul(unswung, onto_bone), q_load(limit->rotation));
    return v_unit(q_rotate(q_inverse(axes), v_sub(point, scene_position(s, bone))));
}

// Degrees beyond the limit; negative within it.
static double excess(const yure_limit *limit, vec direction)
{
    if (limit->shape == YURE_LIMIT_CONE)
        return v_angle(direction, VEC(0, 1, 0)) - limit->angle;
    double pitch = atan2(direction.z, direction.y) * 180 / M_PI;
    return fmax(fabs(pitch) - limit->angle, fabs(asin(direction.x)) * 180 / M_PI - limit->yaw);
}

static double bone_excess(const scene *s, const yure_limit *limit, int bone)
{
    return excess(limit, in_limit(s, limit, bone, scene_position(s, bone + 1)));
}

// One limp bone, which gravity pulls to its limit.
static scene *pendulum(int32_t model, vec along, vec gravity, yure_limit limit)
{
    scene *s = scene_new(1);
    scene_add_bone(s, "head", YURE_NONE, VEC(0, 0, 0));
    yure_chain_def *chain =
        scene_add_chain(s, scene_add_strand(s, "fringe", 0, VEC(0, 0, 0), along, 2));
    chain->model = model;
    chain->limit = limit;
    chain->tuning.stiffness = 0;
    v_store(gravity, chain->tuning.gravity);
    return s;
}

static void expect_rest(vec along, vec gravity, yure_limit limit, vec expected)
{
    FOR_EACH_MODEL (model) {
        scene *s = pendulum(model, along, gravity, limit);
        scene_play(s, 60, 3);
        double off = v_angle(scene_position(s, 2), expected);
        cr_expect_lt(off, 0.1, "model %d, shape %d: %g degrees", model, limit.shape, off);
    }
}

Test(ranges, a_bone_comes_to_rest_on_the_edge)
{
    const vec up = VEC(0, 0.1, 0), down = VEC(0, -0.1, 0);
    const quat forward = q_about(VEC(1, 0, 0), 20); // Takes +Y towards +Z.
    const double ten = M_PI / 18;
    expect_rest(up, VEC(0, 0, 5), limit_of(YURE_LIMIT_CONE, 30, 0, forward),
                VEC(0, cos(5 * ten), sin(5 * ten)));
    expect_rest(up, VEC(0, 0, -5), limit_of(YURE_LIMIT_CONE, 30, 0, forward),
                VEC(0, cos(ten), -sin(ten)));
    // For a bone along -Y, the limit's +Z is the bone's -Z.
    expect_rest(down, VEC(0, 0, 5), limit_of(YURE_LIMIT_CONE, 30, 0, forward),
                VEC(0, -cos(ten), sin(ten)));
    expect_rest(up, VEC(5, 0, -5), limit_of(YURE_LIMIT_HINGE, 30, 0, forward),
                VEC(0, cos(ten), -sin(ten)));
    expect_rest(up, VEC(5, 0, 5), limit_of(YURE_LIMIT_SPHERICAL, 40, 20, NO_TURN),
                VEC(tan(2 * ten), cos(4 * ten), sin(4 * ten)));
    // For a bone along +X, the limit's X is the bone's -Y.
    expect_rest(VEC(0.1, 0, 0), VEC(0, -5, 0), limit_of(YURE_LIMIT_SPHERICAL, 40, 20, NO_TURN),
                VEC(cos(2 * ten), -sin(2 * ten), 0));
}

Test(ranges, a_bone_opposite_its_limit_goes_to_plus_z)
{
    for (int32_t shape = YURE_LIMIT_CONE; shape <= YURE_LIMIT_SPHERICAL; shape++) {
        scene *s = pendulum(YURE_MODEL_VRM, VEC(0, 0.1, 0), VEC(0, 0, 0),
                            limit_of(shape, 90, 0, (quat){0, 0, 1, 0}));
        scene_play(s, 60, 1 / 60.0);
        EXPECT_BELOW(v_angle(scene_position(s, 2), VEC(0, 0, 1)), 0.01);
    }
}

static scene *limited_hair(int32_t model, int32_t shape)
{
    scene *s = hair_scene(1);
    s->motion = shake;
    s->chains[0].model = model;
    s->chains[0].tuning.gravity[2] = 3;
    s->chains[0].limit =
        limit_of(shape, 12, shape == YURE_LIMIT_SPHERICAL ? 5 : 0, q_about(VEC(1, 0.5, 0), 8));
    return s;
}

Test(ranges, hold_each_bone_against_the_one_above_in_every_model)
{
    FOR_EACH_MODEL (model)
        for (int32_t shape = YURE_LIMIT_CONE; shape <= YURE_LIMIT_SPHERICAL; shape++) {
            scene *s = limited_hair(model, shape);
            double worst = -180;
            scene_play(s, 60, 0);
            for (int frame = 0; frame < 90; frame++) {
                q_store(q_about(VEC(0, 1, 0), frame), s->local[HAIR_HEAD].rotation);
                scene_frame(s, 1 / 60.0);
                for (int bone = HAIR_ROOT; bone < HAIR_TIP; bone++)
                    worst = fmax(worst, bone_excess(s, &s->chains[0].limit, bone));
            }
            cr_expect_float_eq(worst, 0, 0.5, "model %d, shape %d: %g", model, shape, worst);
        }
}

Test(ranges, are_mirrored_with_the_skeleton)
{
    for (int at_rest = 0; at_rest < 2; at_rest++) {
        scene *plain = limited_hair(YURE_MODEL_KAWAII, YURE_LIMIT_HINGE);
        scene *mirrored = limited_hair(YURE_MODEL_KAWAII, YURE_LIMIT_HINGE);
        plain->motion = mirrored->motion = NULL;
        mirrored->local[HAIR_BODY].scale[0] = -1;
        mirrored->bones[HAIR_BODY].rest.scale[0] = at_rest ? -1 : 1;
        scene_play(plain, 60, 1);
        scene_play(mirrored, 60, 1);
        vec tip = scene_position(plain, HAIR_TIP);
        cr_expect_gt(fabs(tip.x), 0.001);
        EXPECT_BELOW(v_distance(VEC(-tip.x, tip.y, tip.z), scene_position(mirrored, HAIR_TIP)),
                     1e-4);
    }
}

Test(ranges, a_joints_own_replaces_its_chains_and_outlasts_a_collider)
{
    scene *s = limited_hair(YURE_MODEL_VRM, YURE_LIMIT_CONE);
    yure_joint_def joints[3];
    for (int i = 0; i < 3; i++) {
        yure_joint_def_init(&joints[i], sizeof joints[i]);
        joints[i].bone = HAIR_ROOT + i;
    }
    joints[0].limit = limit_of(YURE_LIMIT_CONE, 30, 0, NO_TURN);
    s->def.contact = YURE_CONTACT_POINT;
    s->motion = NULL;
    s->chains[0].root_count = 0;
    s->chains[0].joints = joints;
    s->chains[0].joint_count = 3;
    scene_add_collider(s, YURE_NONE, sphere_shape(VEC(0, 1.52, -0.11), 0.06));
    scene_play(s, 60, 1);
    cr_expect_gt(scene_counters(s).contacts, 0);
    cr_expect_float_eq(bone_excess(s, &joints[0].limit, HAIR_ROOT), 0, 0.01);
    EXPECT_BELOW(bone_excess(s, &s->chains[0].limit, HAIR_ROOT + 1), 0.01);
}

static double farthest_from_edge;
static int edge_lines;

static void measure_line(void *user, int32_t kind, const float from[3], const float to[3])
{
    const scene *s = user;
    (void)from;
    if (kind != YURE_LINE_LIMIT)
        return;
    const yure_limit *limit = &s->chains[0].limit;
    farthest_from_edge =
        worse(farthest_from_edge, fabs(excess(limit, in_limit(s, limit, 1, v_load(to)))));
    edge_lines++;
}

Test(ranges, are_drawn_along_their_edges)
{
    for (int32_t shape = YURE_LIMIT_CONE; shape <= YURE_LIMIT_SPHERICAL; shape++) {
        scene *s = pendulum(
            YURE_MODEL_KAWAII, VEC(0.1, 0.1, 0), VEC(0, -5, 0),
            limit_of(shape, 40, shape == YURE_LIMIT_SPHERICAL ? 15 : 0, q_about(VEC(1, 2, 3), 25)));
        scene_play(s, 60, 0.5);
        edge_lines = 0;
        s->frame.user = s;
        s->frame.draw_line = measure_line;
        scene_frame(s, 1 / 60.0);
        cr_expect_gt(edge_lines, 12);
        EXPECT_BELOW(farthest_from_edge, 0.01);
    }
}

Test(ranges, an_angle_that_would_do_nothing_is_refused)
{
    scene *s = pendulum(YURE_MODEL_KAWAII, VEC(0, 1, 0), VEC(0, 0, 0),
                        limit_of(YURE_LIMIT_NONE, 30, 0, NO_TURN));
    EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_ARGUMENT, "no shape");
    s->chains[0].limit = limit_of(YURE_LIMIT_HINGE, 30, 5, NO_TURN);
    EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_ARGUMENT, "spherical");
    s->chains[0].limit = limit_of(YURE_LIMIT_SPHERICAL, 30, 91, NO_TURN);
    EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_RANGE, "limit.yaw");
}

// A program that was compiled before limits has other bytes where they now are.
Test(ranges, a_struct_from_before_limits_has_none)
{
    scene *old = limited_hair(YURE_MODEL_KAWAII, YURE_LIMIT_HINGE),
          *plain = limited_hair(YURE_MODEL_KAWAII, YURE_LIMIT_NONE);
    old->chains[0].size = offsetof(yure_chain_def, limit);
    plain->chains[0].limit.angle = 0;
    scene_play(old, 60, 0.5);
    scene_play(plain, 60, 0.5);
    cr_expect_eq(old->hash, plain->hash);
}
