// Chains that start inside colliders, under swept contact.
#include "runtime/scenes/depth.h"
#include "runtime/scenes/trials.h"

static const double allowed_depth = 0.005;

static void play_three_steps(scene *s, int fps)
{
    scene_frame(s, 0);
    while (scene_counters(s).total_steps < 3)
        scene_frame(s, 1.0 / fps);
}

Test(buried, hair_gets_out_within_three_steps_and_is_not_flung)
{
    const yure_shape shapes[] = {
        box_shape(VEC(0.02, 1.3, -0.1), NO_TURN, VEC(0.1, 0.2, 0.12)),
        box_shape(VEC(0, 1.3, -0.1), NO_TURN, VEC(0.1, 0.15, 0.1)),
        box_shape(VEC(0, 1.2, 0), q_about(VEC(1, 2, 3), 40), VEC(0.2, 0.2, 0.2)),
        box_shape(VEC(0, 1, 0), NO_TURN, VEC(1, 0.45, 1)),
        plane_shape(VEC(0, 1.4, 0), VEC(0, 1, 0)),
        plane_shape(VEC(0, 1.5, 0), VEC(0.3, 1, 0)),
        sphere_shape(VEC(0, 1.3, -0.1), 0.15),
        capsule_shape(VEC(0, 1.4, -0.1), VEC(0, 1, -0.1), 0.08),
    };
    AT_EACH_RATE (fps)
        for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
            scene *s = swept_hair();
            scene_add_collider(s, YURE_NONE, shapes[i]);
            play_three_steps(s, fps);
            double depth = scene_depth(s), stretch = scene_stretch(s);
            double speed = fps * scene_play_for_travel(s, fps, 1);
            // At this damping a free fall tops out at 1.63 m/s.
            cr_expect(depth == 0 && stretch < 0.1 && speed < 1.63,
                      "shape %zu, %d fps: %.1f mm deep, %.2f%% stretched, then %.2f m/s", i, fps,
                      1000 * depth, stretch, speed);
        }
}

Test(buried, hair_that_skewers_a_box_of_any_thickness_gets_out)
{
    dice d = {4};
    for (int i = 0; i < SWEEP(300); i++) {
        scene *s = swept_hair();
        yure_shape box = shape_in_the_way(&d, 2);
        box.half_extents[i % 3] = (float)roll(&d, 0.002, 0.04);
        s->chains[0].tuning.radius = i % 2 ? 0.02F : 0.005F;
        scene_add_collider(s, YURE_NONE, box);
        play_three_steps(s, 60);
        cr_expect_eq(scene_depth(s), 0, "box %d: %.1f mm deep", i, 1000 * scene_depth(s));
    }
}

static void raise_leg(scene *s, int leg, double heading, double angle)
{
    vec axis = q_rotate(q_about(VEC(0, -1, 0), heading), VEC(0, 0, 1));
    q_store(q_about(axis, angle), s->local[leg].rotation);
}

// The deepest in any frame of the first second.
static double depth_after_start(scene *s, int fps)
{
    double depth = 0;
    for (scene_frame(s, 0); s->time < 1; scene_frame(s, 1.0 / fps))
        depth = worse(depth, scene_depth(s));
    return depth;
}

Test(buried, a_skirt_starts_on_top_of_a_raised_leg)
{
    dice d = {5};
    AT_EACH_RATE (fps)
        for (int i = 0; i < SWEEP(60); i++) {
            scene *s = skirt_scene(1);
            raise_leg(s, SKIRT_LEFT_LEG + i % 2, roll(&d, 0, 360), roll(&d, 50, 90));
            double depth = depth_after_start(s, fps);
            cr_expect_leq(depth, allowed_depth, "pose %d, %d fps: %.1f mm deep", i, fps,
                          1000 * depth);
        }
}

static scene *seated_skirt(double angle)
{
    scene *s = skirt_scene(1);
    raise_leg(s, SKIRT_LEFT_LEG, 90, angle);
    raise_leg(s, SKIRT_RIGHT_LEG, 90, angle);
    return s;
}

Test(buried, and_of_both_when_seated)
{
    AT_EACH_RATE (fps)
        for (int angle = 50; angle <= 90; angle += 5) {
            double depth = depth_after_start(seated_skirt(angle), fps);
            cr_expect_leq(depth, allowed_depth, "%d degrees, %d fps: %.1f mm deep", angle, fps,
                          1000 * depth);
        }
}

Test(buried, back_ends_agree_on_a_seated_start)
{
    scene *first = NULL;
    ON_EACH_BACKEND (simd) {
        scene *s = seated_skirt(80);
        s->settings.simd = simd;
        scene_play(s, 144, 0.5);
        first = first ? first : s;
        cr_expect_eq(s->hash, first->hash, "%s", yure_simd_name(simd));
    }
}
