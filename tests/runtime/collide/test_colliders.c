// Colliders in play: on bones, from outside, and shared between nodes.
#include "runtime/scenes/random_rig.h"
#include "runtime/scenes/trials.h"

enum { PADDLE = HAIR_TIP + 1 };

// Hair beside a ball on a bone of its own.
static scene *hair_and_paddle(int32_t contact)
{
    scene *s = hair_scene(1);
    s->def.contact = contact;
    scene_add_bone(s, "paddle", YURE_NONE, VEC(-0.2, 1.36, -0.1));
    scene_add_collider(s, PADDLE, sphere_shape(VEC(0, 0, 0), 0.1));
    return s;
}

static void push_paddle(scene *s)
{
    s->local[PADDLE].translation[0] = (float)(-0.2 + 0.6 * s->time);
}

Test(colliders, move_through_a_frames_steps)
{
    for (int32_t contact = YURE_CONTACT_POINT; contact <= YURE_CONTACT_SWEPT; contact++) {
        scene *slow = hair_and_paddle(contact), *fast = hair_and_paddle(contact);
        slow->motion = fast->motion = push_paddle;
        scene_play(slow, 15, 1.0 / 3);
        scene_play(fast, 60, 1.0 / 3);
        cr_expect_gt(scene_swing(fast, HAIR_ROOT + 2), 10);
        cr_expect_lt(scene_distance(slow, fast), 1e-4, "contact %d", contact);
    }
}

Test(colliders, follow_their_bones_scale_from_the_rest_pose)
{
    const yure_shape shapes[][2] = {
        {sphere_shape(VEC(0.04, 0, 0), 0.08), sphere_shape(VEC(0.08, 0, 0), 0.16)},
        {capsule_shape(VEC(0, 0, 0), VEC(0.05, 0.01, 0), 0.06),
         capsule_shape(VEC(0, 0, 0), VEC(0.1, 0.02, 0), 0.12)},
        {box_shape(VEC(0.02, 0, 0), NO_TURN, VEC(0.075, 0.05, 0.1)),
         box_shape(VEC(0.04, 0, 0), NO_TURN, VEC(0.15, 0.1, 0.2))},
        {plane_shape(VEC(0.095, 0, 0), VEC(1, 0, 0)), plane_shape(VEC(0.19, 0, 0), VEC(1, 0, 0))}};
    for (int i = 0; i < 8; i++) {
        scene *grown = hair_and_paddle(i % 2), *large = hair_and_paddle(i % 2);
        grown->colliders[0].shape = shapes[i / 2][0];
        large->colliders[0].shape = shapes[i / 2][1];
        v_store(VEC(2, 2, 2), grown->local[PADDLE].scale);
        scene_play(grown, 60, 0.2);
        scene_play(large, 60, 0.2);
        cr_expect_gt(scene_position(large, HAIR_ROOT + 3).x, 0.005, "case %d", i);
        cr_expect_lt(scene_distance(grown, large), 1e-5, "case %d", i);
    }
}

Test(colliders, radii_are_in_component_units_under_a_bone_that_rests_scaled)
{
    scene *s = hair_and_paddle(YURE_CONTACT_POINT), *plain = hair_and_paddle(YURE_CONTACT_POINT);
    v_store(VEC(0.01, 0.01, 0.01), s->bones[PADDLE].rest.scale);
    s->local[PADDLE] = s->bones[PADDLE].rest;
    s->colliders[0].shape.center[0] = 15;
    plain->colliders[0].shape.center[0] = 0.15F;
    scene_play(s, 60, 0.2);
    scene_play(plain, 60, 0.2);
    cr_expect_gt(scene_swing(plain, HAIR_ROOT + 2), 10);
    cr_expect_lt(scene_distance(s, plain), 1e-5);
}

static const xform far_away = {{20000, 3, -500}, {0, 0.6, 0, 0.8}, {2, 2, 2}};

// A bare strand that meets another node's colliders moves as that node's own strand does.
Test(colliders, are_shared_between_nodes_through_the_world)
{
    dice d = {5};
    int touched = 0;
    for (int i = 0; i < 24; i++) {
        scene *owner = hair_and_paddle(i % 2), *guest = hair_and_paddle(i % 2);
        owner->colliders[0].shape = random_shape(&d);
        guest->def.collider_count = 0;
        owner->motion = guest->motion = push_paddle;
        x_store_placement(far_away, &owner->frame.component);
        owner->frame.component.scale[0] *= i % 3 ? 1.0F : -1.0F;
        guest->frame.component = owner->frame.component;
        yure_world_collider shared[2];
        guest->frame.colliders = shared;
        double distance = 0;
        while (owner->frames < 9) {
            double delta_time = owner->frames ? 1.0 / 30 : 0;
            scene_frame(owner, delta_time);
            guest->frame.collider_count =
                yure_node_get_colliders(owner->node, shared, 2, sizeof *shared);
            scene_frame(guest, delta_time);
            distance = worse(distance, scene_distance(owner, guest));
        }
        cr_expect_lt(distance, 0.001, "case %d: %g m", i, distance);
        touched += scene_counters(guest).contacts > 0;
    }
    cr_expect_geq(touched, 6);
}

Test(colliders, are_read_back_in_world_units)
{
    scene *s = skirt_scene(1);
    x_store_placement(far_away, &s->frame.component);
    s->motion = kick;
    scene_start(s);
    yure_world_collider out[2] = {0};
    cr_expect_eq(yure_node_get_colliders(s->node, out, 2, sizeof *out), 0);
    scene_play(s, 144, 0.6);
    cr_expect_eq(yure_node_get_colliders(s->node, out, 1, sizeof *out), 2);
    cr_expect_eq(out[1].size, 0);
    vec knee = x_point(far_away, x_point(scene_animated(s, SKIRT_LEFT_LEG), VEC(0, -0.44, 0)));
    vec origin = VEC(out[0].origin[0], out[0].origin[1], out[0].origin[2]);
    cr_expect_lt(v_distance(v_add(origin, v_load(out[0].shape.to)), knee), 1e-5);
    cr_expect_float_eq(out[0].shape.radius, 0.12, 1e-6);
}

// An avatar from a character maker has up to about 30.
Test(colliders, of_an_ordinary_character_fit_a_node_of_default_capacity)
{
    scene *body = hair_scene(1), *cape = hair_scene(1);
    for (int i = 0; i < 32; i++)
        scene_add_collider(body, HAIR_BODY, sphere_shape(VEC(0.01, 0.3, -0.1 + 0.1 * i), 0.05));
    scene_play(body, 60, 0);
    yure_world_collider shared[32];
    cape->frame.colliders = shared;
    cape->frame.collider_count = yure_node_get_colliders(body->node, shared, 32, sizeof *shared);
    scene_play(cape, 60, 0.1);
    cr_expect(scene_counters(cape).colliders == 32 && widest_swing(cape) > 5);
}

// A ball from outside is on one side of the strand in one frame, and on the other in the next.
static double swing_after_jump(uint32_t second_id)
{
    scene *s = hair_scene(1);
    s->def.contact = YURE_CONTACT_SWEPT;
    yure_world_collider ball;
    yure_world_collider_init(&ball, sizeof ball);
    ball.shape = sphere_shape(VEC(0, 1.3, -0.1), 0.05);
    ball.id = 1;
    ball.origin[0] = -0.2;
    s->frame.colliders = &ball;
    s->frame.collider_count = 1;
    scene_play(s, 30, 0.1);
    ball.id = second_id;
    ball.origin[0] = 0.2;
    scene_frame(s, 1.0 / 30);
    return scene_swing(s, HAIR_ROOT + 3);
}

Test(colliders, from_outside_travel_while_their_id_stays_and_otherwise_appear)
{
    cr_expect_gt(swing_after_jump(1), 10);
    cr_expect_lt(swing_after_jump(2), 0.001);
}

// Under point contact the oracle, which culls nothing, shows the converse.
Test(colliders, that_nothing_touches_change_no_bit)
{
    for (int32_t contact = YURE_CONTACT_POINT; contact <= YURE_CONTACT_SWEPT; contact++) {
        scene *plain = skirt_scene(1), *crowded = skirt_scene(1);
        plain->def.contact = crowded->def.contact = contact;
        plain->motion = crowded->motion = kick;
        for (int i = 0; i < 20; i++) {
            vec place = q_rotate(q_about(VEC(0, 1, 0), 18 * i), VEC(0.9 + 0.1 * i, 0, 0));
            scene_add_collider(crowded, SKIRT_HIPS, sphere_shape(place, 0.1));
        }
        for (int i = 0; i < 20; i++) // These are near enough to be culled pack by pack.
            scene_add_collider(crowded, SKIRT_HIPS, sphere_shape(VEC(0, 0.3 + 0.002 * i, 0), 0.01));
        scene_play(plain, 90, 2);
        scene_play(crowded, 90, 2);
        cr_expect_eq(scene_distance(plain, crowded), 0, "contact %d", contact);
    }
}

// Strands are culled in groups, so the far ones change what is culled for the near one.
Test(colliders, a_strand_moves_alike_whatever_other_strands_the_rig_has)
{
    for (int32_t contact = YURE_CONTACT_POINT; contact <= YURE_CONTACT_SWEPT; contact++) {
        scene *alone = hair_and_paddle(contact), *crowded = hair_and_paddle(contact);
        alone->motion = crowded->motion = push_paddle;
        dice d = {2};
        for (int i = 0; i < 20; i++)
            scene_add_root(crowded, 0,
                           scene_add_strand(crowded, "far", HAIR_HEAD,
                                            roll_vec(&d, i % 2 ? 2 : 0.2), VEC(0, -0.1, 0),
                                            2 + i % 6));
        scene_play(alone, 90, 1);
        scene_play(crowded, 90, 1);
        cr_expect_eq(scene_distance(alone, crowded), 0, "contact %d", contact);
    }
}
