// A linked skirt on kicking legs, under swept contact.
#include "runtime/scenes/characters.h"
#include "runtime/scenes/depth.h"

static const double allowed_depth = 0.005;

typedef struct outcome {
    double depth, stretch;
    double hem; ///< Its distance at the end from that of a skirt that was never kicked.
} outcome;

static outcome play_out(scene *s, double fps)
{
    outcome result = {0};
    scene_frame(s, 0);
    while (s->time < 3.5) {
        scene_frame(s, 1 / fps);
        result.depth = worse(result.depth, scene_depth(s));
        result.stretch = worse(result.stretch, scene_stretch(s));
    }
    scene *still = skirt_scene(1);
    scene_play(still, 60, 3.5);
    for (int strand = 0; strand < SKIRT_STRANDS; strand++) {
        int hem = skirt_bone(strand, SKIRT_ROWS - 1);
        result.hem =
            worse(result.hem, v_distance(scene_position(s, hem), scene_position(still, hem)));
    }
    return result;
}

static void expect_clean(outcome result, const char *what, int which, double fps)
{
    cr_expect(result.depth <= allowed_depth && result.stretch < 0.1 && result.hem <= 0.02,
              "%s %d at %g fps: %.1f mm deep, %.3f%% stretched, the hem %.1f mm out", what, which,
              fps, 1000 * result.depth, result.stretch, 1000 * result.hem);
}

Test(kick, the_skirt_stays_outside_and_its_hem_returns)
{
    const double rates[] = {30, 45, 50, 59.94, 60, 72, 90, 120, 144};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        scene *s = skirt_scene(1);
        s->motion = kick;
        expect_clean(play_out(s, rates[i]), "kick", 0, rates[i]);
    }
}

Test(kick, point_contact_lets_the_leg_through)
{
    scene *s = skirt_scene(1);
    s->def.contact = YURE_CONTACT_POINT;
    s->motion = kick;
    cr_expect_gt(play_out(s, 60).depth, 0.04);
}

Test(kick, holds_on_the_legacy_path_and_without_looking_ahead)
{
    AT_EACH_RATE (fps)
        for (int legacy = 0; legacy < 2; legacy++) {
            scene *s = skirt_scene(1);
            s->motion = kick;
            s->settings.fixed_substepping = !legacy;
            s->settings.presentation = YURE_PRESENTATION_HOLD;
            double depth = play_out(s, fps).depth;
            // Hold shows a step that is behind the legs, unless frames and steps line up.
            if (legacy || fps <= 60)
                cr_expect_leq(depth, allowed_depth, "legacy %d, %d fps: %g m", legacy, fps, depth);
        }
}
