// A plane on no bone that faces up is the ground.
#include "runtime/scenes/trials.h"

static const double FLOOR = 1.3; // which the hair's last bone lies on

static scene *hair_on_the_floor(scene_motion *motion)
{
    scene *s = swept_hair();
    v_store(VEC(0.01, -0.08, 0), s->bones[HAIR_ROOT + 1].rest.translation);
    s->local[HAIR_ROOT + 1] = s->bones[HAIR_ROOT + 1].rest;
    scene_add_collider(s, YURE_NONE, plane_shape(VEC(0, FLOOR, 0), VEC(0, 1, 0)));
    s->motion = motion;
    return s;
}

// Where the plane is in the world, under the component.
static double ground_height(const scene *s)
{
    yure_world_collider plane;
    yure_node_get_colliders(s->node, &plane, 1, sizeof plane);
    vec normal = v_load(plane.shape.normal);
    EXPECT_NEAR(normal.y / v_length(normal), 1, 1e-4);
    return plane.origin[1] + v_dot(v_load(plane.shape.center), normal) / normal.y;
}

// A running somersault of a second, from 0.5 s on.
static void leap(scene *s)
{
    double t = fmax(0, fmin(s->time - 0.5, 1));
    s->frame.component.position[0] = 3 * s->time;
    s->frame.component.position[1] = 4.9 * t * (1 - t);
    if (s->user)
        q_store(q_about(VEC(1, 0, 0), 360 * eased(t, 0.2, 0.8)), s->frame.component.rotation);
}

Test(ground, stays_put_in_a_jump)
{
    AT_EACH_RATE (fps)
        for (int turns = 0; turns < 2; turns++) {
            scene *s = hair_on_the_floor(leap);
            s->user = turns ? s : NULL;
            double lowest = INFINITY;
            for (int frame = 0; frame < 2 * fps; frame++) {
                scene_play(s, fps, 1.0 / fps);
                EXPECT_NEAR(ground_height(s), FLOOR, 1e-3);
                lowest = fmin(lowest, scene_position(s, HAIR_TIP).y);
            }
            EXPECT_BELOW(lowest, FLOOR - 0.03);
        }
}

static void climb(scene *s)
{
    s->frame.component.position[1] = *(const double *)s->user * eased(s->time, 0.2, 0.7);
}

Test(ground, comes_up_to_a_ledge_and_goes_down_into_a_cellar)
{
    for (int way = -1; way <= 1; way += 2) {
        double height = 2 * way;
        scene *s = hair_on_the_floor(climb);
        s->user = &height;
        for (int frame = 0; frame < 180; frame++) {
            scene_play(s, 60, 1 / 60.0);
            EXPECT_BELOW(ground_height(s), FLOOR + s->frame.component.position[1] + 1e-5);
        }
        EXPECT_NEAR(ground_height(s), FLOOR + height, 1e-3);
    }
}

Test(ground, is_where_the_host_says)
{
    double crouch = -0.1;
    const yure_placement origin = {.rotation = {0, 0, 0, 1}};
    scene *s = hair_on_the_floor(climb);
    s->user = &crouch;
    s->frame.ground = &origin;
    s->frame.component.position[0] = 20000;
    scene_play(s, 144, 2);
    EXPECT_NEAR(ground_height(s), FLOOR, 1e-4);
    EXPECT_ABOVE(scene_world_position(s, HAIR_TIP).y, FLOOR + 0.015);
}

Test(ground, is_no_wall_nor_a_plane_on_a_bone)
{
    scene *s = hair_on_the_floor(leap);
    s->colliders[0] = *scene_add_collider(s, HAIR_BODY, plane_shape(VEC(0, -2, 0), VEC(0, 1, 0)));
    s->colliders[1].bone = YURE_NONE;
    s->colliders[1].shape = plane_shape(VEC(-1, 0, 0), VEC(1, 0.3, 0));
    yure_world_collider before[2], aloft[2];
    scene_play(s, 60, 0);
    yure_node_get_colliders(s->node, before, 2, sizeof *before);
    scene_play(s, 60, 1);
    yure_node_get_colliders(s->node, aloft, 2, sizeof *aloft);
    for (int i = 0; i < 2; i++)
        EXPECT_BELOW(v_distance(v_load(before[i].shape.center), v_load(aloft[i].shape.center)),
                     1e-6);
}
