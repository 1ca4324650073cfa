// Bones that hang against their animated direction do not spin about themselves.
#include "runtime/scenes/trials.h"

static const vec ALONG = {0, -1, 0}; // each bone of Hair, in its own space

// Turns over in a second, trembles and twirls on its head, and is upright again from 6 s on.
static void handstand(scene *s)
{
    const double over = eased(s->time, 0.5, 1.5) - eased(s->time, 5, 6);
    q_store(
        q_mul(q_about(VEC(0, 1, 0), 50 * eased(s->time, 3, 5)), q_about(VEC(1, 0, 0), 180 * over)),
        s->local[HAIR_BODY].rotation);
    s->local[HAIR_BODY].translation[0] = (float)(0.01 * over * sin(9 * s->time));
    s->local[HAIR_BODY].translation[2] = (float)(0.01 * over * cos(7 * s->time));
}

enum { MODELS = 3 };

static scene *limp_hair(int model)
{
    scene *s = hair_scene(1);
    yure_tuning *tuning = &s->chains[0].tuning;
    s->bones[HAIR_HEAD].rest.translation[1] = s->local[HAIR_HEAD].translation[1] = 0;
    s->chains[0].model = model;
    tuning->stiffness = model == YURE_MODEL_VRM ? 0.05F : 0.001F;
    tuning->damping = model == YURE_MODEL_VRM ? 0.4F : 0.2F;
    tuning->gravity[1] = model == YURE_MODEL_VRM ? -0.5F : -9.8F;
    s->motion = handstand;
    return s;
}

/// Degrees by which `b` is rolled about the bone, once `a` is swung onto it by the shortest way.
static double roll_between(quat a, quat b)
{
    const quat turn = q_mul(q_inverse(a), b);
    return 2 * atan2(fabs(v_dot(VEC(turn.x, turn.y, turn.z), ALONG)), fabs(turn.w)) * 180 / M_PI;
}

static quat rotation_of(const scene *s, int bone)
{
    return scene_shown(s, bone).rotation;
}

Test(roll, stays_slow_and_even_in_a_handstand_and_returns_after_it)
{
    AT_EACH_RATE (fps)
        for (int model = 0; model < MODELS; model++) {
            scene *s = limp_hair(model);
            quat last[HAIR_TIP + 1];
            double roll = 0, twist = 0, swing = 0;
            scene_frame(s, 0);
            while (s->time < 10) {
                for (int bone = HAIR_ROOT; bone <= HAIR_TIP; bone++)
                    last[bone] = rotation_of(s, bone);
                scene_frame(s, 1.0 / fps);
                for (int bone = HAIR_ROOT; bone <= HAIR_TIP; bone++)
                    roll = worse(roll, roll_between(last[bone], rotation_of(s, bone)));
                for (int bone = HAIR_ROOT; bone < HAIR_TIP; bone++)
                    twist =
                        worse(twist, roll_between(rotation_of(s, bone), rotation_of(s, bone + 1)));
                swing = worse(swing, widest_swing(s));
            }
            EXPECT_ABOVE(swing, 175);
            EXPECT_BELOW(roll, 15);
            EXPECT_BELOW(twist, 45);
            for (int bone = HAIR_ROOT; bone <= HAIR_TIP; bone++)
                EXPECT_BELOW(roll_between(scene_animated(s, bone).rotation, rotation_of(s, bone)),
                             0.1);
        }
}

Test(roll, does_not_depend_on_the_frame_rate)
{
    const int rates[] = {30, 150, 240};
    for (int i = 0; i < 3 * MODELS; i++) {
        scene *s = limp_hair(i / 3), *reference = limp_hair(i / 3);
        double apart = 0;
        for (int tenth = 0; tenth < 80; tenth++) {
            scene_play(s, rates[i % 3], 0.1);
            scene_play(reference, 60, 0.1);
            for (int bone = HAIR_ROOT; bone <= HAIR_TIP; bone++)
                apart =
                    worse(apart, roll_between(rotation_of(s, bone), rotation_of(reference, bone)));
        }
        EXPECT_BELOW(apart, 2);
    }
}

Test(roll, has_the_same_bits_on_every_back_end_and_outlasts_a_rebuild)
{
    for (int model = 0; model < MODELS; model++) {
        scene *plain = limp_hair(model), *rebuilt = limp_hair(model);
        scene_play(plain, 50, 4);
        ON_EACH_BACKEND (simd) {
            scene *s = limp_hair(model);
            s->settings.simd = simd;
            scene_play(s, 50, 4);
            cr_expect_eq(s->hash, plain->hash);
        }
        scene_start(rebuilt);
        MUST(yure_node_take_motion(rebuilt->node, plain->node, NULL));
        rebuilt->time = plain->time;
        scene_frame(rebuilt, 0.02);
        scene_frame(plain, 0.02);
        EXPECT_BELOW(roll_between(rotation_of(plain, HAIR_ROOT), rotation_of(rebuilt, HAIR_ROOT)),
                     0.5);
    }
}
