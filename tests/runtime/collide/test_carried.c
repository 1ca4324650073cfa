// Colliders on bones that sway.
#include "runtime/scenes/random_rig.h"
#include "runtime/scenes/trials.h"

enum { OTHER_ROOT = HAIR_TIP + 1, OTHER_TIP = OTHER_ROOT + 5 };
static const double BALL = 0.06;

// A loose strand with a ball near its tip, beside a stiff one. The stiff one is the first chain.
static scene *ball_beside_strand(int32_t model, int32_t contact)
{
    scene *s = hair_scene(1);
    scene_add_strand(s, "other", HAIR_HEAD,
                     v_add(v_load(s->bones[HAIR_ROOT].rest.translation), VEC(0.1, 0, 0)),
                     VEC(0, -0.08, 0), 6);
    scene_add_chain(s, OTHER_ROOT)->tuning = s->chains[0].tuning;
    s->chains[0].tuning.stiffness = model == YURE_MODEL_VRM ? 2 : 0.3F;
    for (int i = 0; i < 2; i++) {
        s->chains[i].model = model;
        s->chains[i].tuning.gravity[1] = model == YURE_MODEL_VRM ? -0.2F : -9.8F;
    }
    s->chains[1].all_colliders = model != YURE_MODEL_KAWAII;
    s->def.contact = contact;
    scene_add_collider(s, OTHER_TIP - 1, sphere_shape(VEC(0, -0.02, 0), BALL));
    s->motion = shake;
    return s;
}

static vec shown_ball(const scene *s)
{
    return x_point(scene_shown(s, s->colliders[0].bone), v_load(s->colliders[0].shape.center));
}

static double play_for_nearest(scene *s, double fps, double seconds)
{
    double nearest = INFINITY;
    for (int frame = 0; frame < fps * seconds; frame++) {
        scene_play(s, fps, 1 / fps);
        for (int bone = HAIR_ROOT + 1; bone <= HAIR_TIP; bone++)
            nearest = fmin(nearest, v_distance(scene_position(s, bone), shown_ball(s)));
    }
    return nearest;
}

Test(carried, a_chain_stays_out_of_a_ball_as_it_is_shown)
{
    FOR_EACH_MODEL (model)
        AT_EACH_RATE (fps) {
            scene *s = ball_beside_strand(model, YURE_CONTACT_SWEPT);
            scene *blind = ball_beside_strand(model, YURE_CONTACT_SWEPT);
            blind->chains[0].all_colliders = false;
            EXPECT_ABOVE(play_for_nearest(s, fps, 2), BALL + 0.01);
            EXPECT_BELOW(play_for_nearest(blind, fps, 2), BALL);
        }
}

Test(carried, does_not_move_the_strand_that_carries_it)
{
    FOR_EACH_MODEL (model) {
        scene *s = ball_beside_strand(model, model % 2),
              *bare = ball_beside_strand(model, model % 2);
        bare->def.collider_count = 0;
        scene_play(s, 144, 1);
        scene_play(bare, 144, 1);
        EXPECT_BELOW(v_distance(scene_position(s, OTHER_TIP), scene_position(bare, OTHER_TIP)),
                     1e-5);
        cr_expect(yure_rig_particle_meets(s->rig, 1, 0));
        cr_expect_not(yure_rig_particle_meets(s->rig, scene_rig_info(s).particle_count - 1, 0));
    }
}

Test(carried, is_read_back_as_shown_on_a_bone_a_follower_and_a_bobbing_bone)
{
    for (int kind = 0; kind < 3; kind++) {
        scene *s = ball_beside_strand(YURE_MODEL_STRAND, YURE_CONTACT_SWEPT);
        if (kind == 1) {
            s->chains[1].excluded = INDICES(OTHER_TIP - 1);
            s->chains[1].excluded_count = 1;
        } else if (kind == 2) {
            s->colliders[0].bone = scene_add_bone(s, "belly", HAIR_BODY, VEC(0, 0, 0.3));
            yure_tuning *belly = &scene_add_chain(s, s->colliders[0].bone)->tuning;
            s->chains[2].model = YURE_MODEL_STRAND;
            belly->stretch = belly->squash = 0.3F;
        }
        MUST(scene_try_start(s));
        MUST(yure_node_set_alpha(s->node, 0.8F, NULL));
        scene_play(s, 144, 0.3);
        yure_world_collider ball;
        yure_node_get_colliders(s->node, &ball, 1, sizeof ball);
        vec animated = x_point(scene_animated(s, s->colliders[0].bone), VEC(0, -0.02, 0));
        EXPECT_BELOW(v_distance(v_load(ball.shape.center), shown_ball(s)), 1e-5);
        EXPECT_ABOVE(v_distance(animated, shown_ball(s)), 0.002);
    }
}

Test(carried, wakes_a_chain_that_sleeps_in_its_way)
{
    scene *s = ball_beside_strand(YURE_MODEL_STRAND, YURE_CONTACT_SWEPT);
    s->motion = NULL;
    s->def.sleep.enabled = true;
    scene_play(s, 60, 3);
    cr_assert_eq(scene_counters(s).resting_particles, scene_counters(s).particles);
    const double *origin = s->frame.component.position;
    vec tip = scene_position(s, OTHER_TIP);
    MUST(yure_node_pin(
        s->node, scene_rig_info(s).particle_count - 2, YURE_SPACE_WORLD,
        (double[]){origin[0] + tip.x - 0.08, origin[1] + tip.y + 0.01, origin[2] + tip.z}, NULL));
    EXPECT_ABOVE(play_for_nearest(s, 60, 1), BALL + 0.01);
}

Test(carried, two_strands_with_a_ball_each_come_to_rest_apart)
{
    scene *s = ball_beside_strand(YURE_MODEL_STRAND, YURE_CONTACT_SWEPT);
    scene_add_collider(s, HAIR_TIP - 1, sphere_shape(VEC(0, -0.02, 0), BALL));
    s->def.sleep.enabled = true;
    EXPECT_ABOVE(play_for_nearest(s, 60, 8), BALL);
    cr_expect_eq(scene_counters(s).resting_particles, scene_counters(s).particles);
}

static scene *layered_at_random(int seed, int32_t simd)
{
    scene *s = random_scene(seed, WITH_ALL);
    s->settings.simd = simd;
    s->def.contact = seed % 2;
    s->def.sleep.enabled = seed % 3 == 0;
    for (uint32_t i = 0; i < s->def.collider_count; i += 2)
        s->colliders[i].bone = (int32_t)((7 * (i + (uint32_t)seed)) % s->def.bone_count);
    for (uint32_t i = 0; i < s->def.chain_count; i++) {
        s->chains[i].model = (i + (uint32_t)seed / 2) % 2 ? YURE_MODEL_STRAND : YURE_MODEL_KAWAII;
        s->chains[i].over = INDICES((int32_t)i - 1, 0);
        s->chains[i].over_count = i < 2 ? i : 2;
    }
    return s;
}

Test(carried, any_layers_give_the_same_bits_on_every_back_end)
{
    for (int seed = 0; seed < 16; seed++) {
        scene *plain = layered_at_random(seed, YURE_SIMD_SCALAR);
        scene_play(plain, 50, 0.5);
        ON_EACH_BACKEND (simd) {
            scene *s = layered_at_random(seed, simd);
            scene_play(s, 50, 0.5);
            cr_expect_eq(s->hash, plain->hash, "seed %d on %s", seed, yure_simd_name(simd));
        }
    }
}
