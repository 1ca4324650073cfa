// Colliders on a bone that is scaled unevenly.
#include "runtime/scenes/depth.h"
#include "runtime/scenes/trials.h"

static void squash_the_body(scene *s)
{
    v_store(v_lerp(VEC(1, 1, 1), *(const vec *)s->user, eased(s->time, 0.5, 0.75)),
            s->local[HAIR_BODY].scale);
}

// A thin, limp strand that lies over a shape on the head.
static scene *draped_over(yure_shape shape, int32_t model, int32_t contact, const vec *scale)
{
    scene *s = hair_scene(1);
    v_store(VEC(0.04, 0.125, 0.01), s->bones[HAIR_ROOT].rest.translation);
    for (int bone = HAIR_ROOT + 1; bone <= HAIR_TIP; bone++)
        v_store(VEC(0.04, -0.012, 0), s->bones[bone].rest.translation);
    for (int bone = HAIR_ROOT; bone <= HAIR_TIP; bone++)
        s->local[bone] = s->bones[bone].rest;
    s->chains[0].model = model;
    s->chains[0].tuning.radius = 0.008F;
    s->chains[0].tuning.stiffness = 0;
    if (model == YURE_MODEL_VRM) // There gravity is a speed.
        s->chains[0].tuning.gravity[1] = -0.2F;
    s->def.contact = contact;
    s->motion = squash_the_body;
    s->user = (void *)scale;
    scene_add_collider(s, HAIR_HEAD, shape);
    return s;
}

// The least clearance of the strand's joints from the shape as the head's scale has made it.
static double clearance(const scene *s)
{
    const yure_shape *shape = &s->colliders[0].shape;
    xform head = scene_animated(s, HAIR_HEAD);
    double least = INFINITY;
    for (int bone = HAIR_ROOT + 1; bone <= HAIR_TIP; bone++) {
        vec point = scene_position(s, bone);
        double here = shape_distance(shape, x_inverse_point(head, point));
        vec slope = VEC(0, 0, 0);
        for (int axis = 0; axis < 3; axis++) {
            vec way = VEC(axis == 0, axis == 1, axis == 2);
            vec near = x_inverse_point(head, v_add(point, v_times(way, 1e-6)));
            slope = v_add(slope, v_times(way, (shape_distance(shape, near) - here) / 1e-6));
        }
        least = fmin(least, here / v_length(slope));
    }
    return least;
}

Test(squash, a_strand_lies_on_the_squashed_or_stretched_shape)
{
    static const vec scales[] = {{1.3, 0.6, 1.3}, {0.8, 1.5, 0.8}, {1.4, 0.7, 1}};
    const yure_shape shapes[] = {
        sphere_shape(VEC(0, 0, 0), 0.1),
        capsule_shape(VEC(0, -0.1, 0), VEC(0, 0, 0), 0.1),
        capsule_shape(VEC(0, 0, -0.2), VEC(0, 0, 0.2), 0.1),
        box_shape(VEC(0, 0, 0), q_about(VEC(0, 0, 1), 90), VEC(0.1, 0.3, 0.2)),
        plane_shape(VEC(0, 0.11, 0), VEC(0.2, 1, 0)),
    };
    FOR_EACH_MODEL (model)
        for (int i = 0; i < 2 * 5 * 3; i++) {
            const vec *scale = &scales[i / 10];
            // As in KawaiiPhysics, a point that gets into a box or behind a plane stays there.
            if (i % 10 == 6 || (i % 10 == 8 && model == YURE_MODEL_KAWAII))
                continue;
            scene *s = draped_over(shapes[i / 2 % 5], model, i % 2, scale);
            scene_play(s, 60, 2.5);
            // Whole bones rest on a bulge between their joints, and points sink a little.
            double radii = clearance(s) / (0.008 * (fmin(scale->x, scale->y) + scale->z) / 2);
            cr_expect(radii > 0.5 && radii < 1.5, "model %d, case %d: %g radii", model, i, radii);
        }
}

Test(squash, that_was_saved_in_the_rest_pose_is_none)
{
    static const vec flat = {1.3, 0.6, 1.3};
    scene *s =
        draped_over(sphere_shape(VEC(0, 0, 0), 0.05), YURE_MODEL_KAWAII, YURE_CONTACT_POINT, &flat);
    v_store(flat, s->bones[HAIR_BODY].rest.scale);
    scene_play(s, 60, 1);
    yure_world_collider placed;
    yure_node_get_colliders(s->node, &placed, 1, sizeof placed);
    EXPECT_NEAR(placed.shape.radius, 0.05, 1e-6);
}

Test(squash, other_nodes_get_the_sphere_that_fits_inside)
{
    static const vec flat = {1.3, 0.6, 1.3};
    scene *s =
        draped_over(sphere_shape(VEC(0, 0, 0), 0.1), YURE_MODEL_KAWAII, YURE_CONTACT_POINT, &flat);
    scene_play(s, 60, 1);
    yure_world_collider placed;
    yure_node_get_colliders(s->node, &placed, 1, sizeof placed);
    cr_expect_eq(placed.shape.kind, YURE_SHAPE_SPHERE);
    EXPECT_NEAR(placed.shape.radius, 0.06, 1e-6);
}

Test(squash, wakes_a_strand_that_sleeps_on_the_shape)
{
    static const vec none = {1, 1, 1};
    scene *s =
        draped_over(sphere_shape(VEC(0, 0, 0), 0.1), YURE_MODEL_KAWAII, YURE_CONTACT_SWEPT, &none);
    int ball = scene_add_bone(s, "ball", HAIR_HEAD, VEC(0, 0, 0));
    s->colliders[0].bone = ball;
    s->def.sleep.enabled = true;
    scene_play(s, 60, 4);
    cr_assert_gt(scene_counters(s).resting_particles, 0);
    vec before = scene_position(s, HAIR_TIP);
    s->local[ball].scale[0] = 0.6F;
    scene_play(s, 60, 1);
    EXPECT_ABOVE(v_distance(before, scene_position(s, HAIR_TIP)), 0.02);
}
