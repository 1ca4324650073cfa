#include "runtime/scenes/characters.h"

static const double h = 1.0 / 60;

static scene *started_hair(void)
{
    scene *s = hair_scene(1);
    scene_frame(s, 0);
    return s;
}

// Times are in steps.
static void expect_frame(scene *s, double length, uint32_t steps, double carried, double lost)
{
    scene_frame(s, length * h);
    yure_counters counters = scene_counters(s);
    cr_expect_eq(counters.steps, steps, "frame %d: %u steps", s->frames, counters.steps);
    cr_expect_float_eq(counters.carried_time / h, carried, 1e-9, "frame %d", s->frames);
    cr_expect_float_eq(counters.discarded_time / h, lost, 1e-9, "frame %d", s->frames);
    cr_expect_eq(counters.hit_substep_cap, lost > 0, "frame %d", s->frames);
}

Test(clock, the_first_frame_of_no_time_takes_no_step_and_shows_the_pose)
{
    scene *s = started_hair();
    cr_expect_eq(scene_counters(s).total_steps, 0);
    cr_expect_arr_eq(s->shown, s->given, s->def.bone_count * sizeof *s->shown);
}

Test(clock, carries_what_is_left_of_a_step)
{
    scene *s = started_hair();
    expect_frame(s, 0.4, 0, 0.4, 0);
    expect_frame(s, 0.4, 0, 0.8, 0);
    expect_frame(s, 0, 0, 0.8, 0);
    expect_frame(s, 0.4, 1, 0.2, 0);
    expect_frame(s, 2.9, 3, 0.1, 0);
    cr_expect_float_eq(scene_counters(s).time, 4 * h, 1e-12);
}

Test(clock, discards_only_the_frames_own_excess)
{
    scene *s = started_hair();
    expect_frame(s, 0.7, 0, 0.7, 0);
    expect_frame(s, 3.9, 4, 0.6, 0);
    expect_frame(s, 6.5, 4, 0.6, 2.5);
    s->settings.max_substeps = 16;
    expect_frame(s, 20, 16, 0.6, 4);
    s->settings.max_substeps = 1;
    expect_frame(s, 2, 1, 0.6, 1);
    cr_expect_float_eq(scene_counters(s).total_discarded_time, 7.5 * h, 1e-12);
}

Test(clock, one_substep_loses_no_time_above_the_target_rate)
{
    const double rates[] = {61, 75, 90, 144};
    for (int i = 0; i < 4; i++) {
        scene *s = hair_scene(1);
        s->settings.max_substeps = 1;
        scene_play(s, rates[i], 4);
        cr_expect_eq(scene_counters(s).total_steps, 240, "%g fps", rates[i]);
        cr_expect_eq(scene_counters(s).total_discarded_time, 0);
    }
}

Test(clock, snaps_to_a_whole_step_within_a_ten_thousandth)
{
    scene *s = started_hair();
    expect_frame(s, 1 - 5e-5, 1, 0, 0);
    expect_frame(s, 1 + 5e-5, 1, 0, 0);
    expect_frame(s, 4 + 5e-5, 4, 0, 0);
    expect_frame(s, 5e-5, 0, 5e-5, 0); // Without a step, even this little is kept.
    expect_frame(s, 1 + 2e-4, 1, 2.5e-4, 0);
    expect_frame(s, 1 - 5e-4, 0, 1 - 2.5e-4, 0);
}

Test(clock, float_frame_times_take_whole_steps_for_ever)
{
    for (uint32_t steps = 1; steps <= 4; steps++) {
        scene *s = started_hair();
        int odd_frames = 0;
        for (int frame = 0; frame < 10000; frame++) {
            scene_frame(s, (float)steps / 60.0F);
            yure_counters counters = scene_counters(s);
            odd_frames +=
                counters.steps != steps || counters.looked_ahead || counters.hit_substep_cap;
        }
        cr_expect_eq(odd_frames, 0);
    }
}

Test(clock, the_target_framerate_is_the_rigs_unless_the_node_has_its_own)
{
    scene *s = hair_scene(1);
    s->def.target_framerate = 90;
    scene_play(s, 30, 1);
    cr_expect_eq(scene_counters(s).total_steps, 90);
    cr_assert_eq(yure_node_set_target_framerate(s->node, 120, NULL), YURE_OK);
    scene_play(s, 30, 1);
    cr_expect_eq(scene_counters(s).total_steps, 90 + 120);
}

Test(clock, the_legacy_path_takes_one_step_of_any_length_and_uses_up_carried_time)
{
    scene *s = started_hair();
    expect_frame(s, 1.5, 1, 0.5, 0);
    s->settings.fixed_substepping = false;
    expect_frame(s, 0.25, 1, 0, 0);
    cr_expect_float_eq(scene_counters(s).time, 1.75 * h, 1e-12);
    expect_frame(s, 9, 1, 0, 0);
    expect_frame(s, 0, 0, 0, 0);
    s->settings.fixed_substepping = true;
    expect_frame(s, 0.5, 0, 0.5, 0);
}

Test(clock, both_clocks_agree_when_frames_last_one_step)
{
    scene *fixed = hair_scene(1), *legacy = hair_scene(1);
    fixed->motion = legacy->motion = shake;
    legacy->settings.fixed_substepping = false;
    scene_play(fixed, 60, 1.3);
    scene_play(legacy, 60, 1.3);
    cr_expect_gt(scene_swing(fixed, HAIR_TIP), 1);
    cr_expect_lt(scene_distance(fixed, legacy), 1e-6);
}

Test(clock, no_settings_are_the_default_settings)
{
    scene *with = hair_scene(1), *without = hair_scene(1);
    cr_expect(with->settings.fixed_substepping && with->settings.max_substeps == 4);
    with->motion = without->motion = shake;
    without->frame.settings = NULL;
    scene_play(with, 13, 1);
    scene_play(without, 13, 1);
    scene_play(with, 144, 1);
    scene_play(without, 144, 1);
    cr_expect_eq(with->hash, without->hash);
}

static void glide(scene *s)
{
    s->frame.component.position[0] = 2 * s->time;
    s->local[HAIR_BODY].translation[2] = (float)s->time;
}

// Every frame rate samples an even motion alike, so nothing but rounding may differ.
Test(clock, under_even_motion_the_steps_do_not_depend_on_the_frame_rate)
{
    const double rates[] = {15, 24, 30, 45, 72, 144, 240};
    scene *reference = hair_scene(1);
    reference->motion = glide;
    scene_play(reference, 60, 1.0 / 3);
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        scene *s = hair_scene(1);
        s->motion = glide;
        scene_play(s, rates[i], 1.0 / 3);
        cr_expect_lt(scene_distance(s, reference), 1e-5, "%g fps", rates[i]);
    }
    cr_expect_gt(scene_swing(reference, HAIR_TIP), 10);
}

static void drift_sideways(scene *s)
{
    s->local[HAIR_BODY].translation[0] = (float)s->time;
}

// The discarded time is the frame's start, so the steps see only the last four steps of travel.
Test(clock, chains_are_carried_over_discarded_time)
{
    scene *hitched = started_hair(), *steady = started_hair();
    hitched->motion = steady->motion = drift_sideways;
    scene_frame(hitched, 34 * h);
    scene_frame(steady, 4 * h);
    vec expected = v_add(scene_position(steady, HAIR_TIP), VEC(30 * h, 0, 0));
    cr_expect_lt(v_distance(scene_position(hitched, HAIR_TIP), expected), 1e-5);
    cr_expect_gt(scene_swing(steady, HAIR_ROOT + 1), 5);
}
