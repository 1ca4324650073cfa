// The warning for chains that never come to rest, against what they really do.
#include "runtime/scenes/trials.h"

#include <stdlib.h>

static scene *rope(int bones, float damping, float stiffness, float gravity)
{
    scene *s = scene_new(1);
    scene_add_strand(s, "rope", YURE_NONE, VEC(0.1, 1.6, 0.1), VEC(0.021, -0.075, 0.013),
                     bones + 1);
    yure_tuning *tuning = &scene_add_chain(s, 0)->tuning;
    tuning->damping = damping;
    tuning->stiffness = stiffness;
    tuning->gravity[1] = -gravity;
    return s;
}

// The tip's farthest move in a step, a minute after a shake.
static double lasting_flutter(scene *s)
{
    s->motion = shake;
    s->settings.max_substeps = 15;
    scene_play(s, 4, 60);
    return play_for_speed(s, (int)s->def.bone_count - 1, 60, 1) / 60;
}

static double number_after(const char *text, const char *words)
{
    const char *place = strstr(text, words);
    cr_assert_not_null(place, "no \"%s\" in: %s", words, text);
    return strtod(place + strlen(words), NULL);
}

Test(flutter, sixty_bones_at_the_defaults_flutter_and_are_warned_of)
{
    scene *s = rope(60, 0.1F, 0.05F, 0);
    EXPECT_ABOVE(lasting_flutter(s), 0.01);
    cr_expect(s->warning_count == 1 && strstr(s->warning, "\"rope_0\"") &&
                  strstr(s->warning, "60 bones"),
              "%s", s->warning);
}

Test(flutter, a_chain_rests_if_there_is_no_warning_or_its_advice_is_taken)
{
    const int lengths[] = {16, 30, 60, 150};
    const float dampings[] = {0.05F, 0.1F, 0.2F}, stiffnesses[] = {0.01F, 0.05F, 0.3F};
    int warned = 0;
    for (int i = 0; i < 36; i++) {
        int bones = lengths[i % 4];
        float damping = dampings[i / 4 % 3], stiffness = stiffnesses[i / 12];
        float gravity = i % 3 ? 9.8F : 0;
        scene *s = rope(bones, damping, stiffness, gravity), *shorter = NULL;
        scene_start(s);
        if (s->warning_count > 0) {
            warned++;
            shorter = rope((int)number_after(s->warning, "at most "), damping, stiffness, gravity);
            s = rope(bones, (float)number_after(s->warning, "damping to "), stiffness, gravity);
            EXPECT_BELOW(lasting_flutter(shorter), 1e-4);
            cr_expect_eq(shorter->warning_count, 0);
        }
        EXPECT_BELOW(lasting_flutter(s), 1e-4);
        cr_expect_eq(s->warning_count, 0);
    }
    cr_expect(warned > 10 && warned < 30, "%d", warned);
}

Test(flutter, curves_count_and_each_chain_is_warned_of_once)
{
    scene *s = rope(40, 0.3F, 0.05F, 0);
    scene_add_root(s, 0,
                   scene_add_strand(s, "other", YURE_NONE, VEC(1, 0, 0), VEC(0, -0.08, 0), 41));
    scene_start(s);
    cr_expect_eq(s->warning_count, 0);
    s->chains[0].curves[YURE_SETTING_DAMPING] = CURVE({.at = 0, .value = 0.3F});
    scene_start(s);
    cr_expect_eq(s->warning_count, 1);
    s->chains[0].curves[YURE_SETTING_DAMPING] = CURVE({.at = 0, .value = 0});
    scene_start(s);
    cr_expect(strstr(s->warning, "curve"), "%s", s->warning);
}

static void stroll(scene *s)
{
    const double phase = 2 * M_PI * *(double *)s->user * s->time;
    s->local[0].translation[0] = (float)(0.1 + 0.002 * sin(phase) * eased(s->time, 0, 1));
}

// The tip's widest sway over the root's, at a few paces.
static double walk_gain(int bones, int32_t model, float damping, float stiffness, bool *warned)
{
    double most = 0;
    for (int i = 0; i < 4; i++) {
        scene *s = rope(bones, damping, stiffness, 0);
        s->chains[0].model = model;
        s->motion = stroll;
        s->user = &(double){1 + 0.5 * i};
        for (int frame = 0; frame < 120; frame++) {
            scene_play(s, 20, 0.05);
            most = worse(
                most, v_distance(scene_position(s, bones), scene_animated(s, bones).translation));
        }
        *warned = s->warning_count > 0;
    }
    return most / 0.002;
}

Test(flutter, a_one_way_chain_is_warned_of_if_it_amplifies_a_walk)
{
    const struct {
        int32_t model;
        float damping, stiffness;
    } kinds[] = {
        {YURE_MODEL_KAWAII, 0.1F, 0.05F}, {YURE_MODEL_VRM, 0.2F, 0.5F}, {YURE_MODEL_VRM, 0.4F, 1}};
    for (int i = 0; i < 3; i++) {
        int warnings = 0;
        for (int bones = 3; bones <= 24; bones *= 2) {
            bool warned = false;
            const double gain =
                walk_gain(bones, kinds[i].model, kinds[i].damping, kinds[i].stiffness, &warned);
            cr_expect(warned ? gain > 20 : gain < 40, "%d bones of kind %d: %g", bones, i, gain);
            warnings += warned;
        }
        cr_expect(warnings > 0 && warnings < 4);
    }
}
