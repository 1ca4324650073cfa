// What is shown between steps: drift, judder and stretch against frames of exactly one step.
#include "runtime/scenes/depth.h"
#include "runtime/scenes/features.h"
#include "runtime/scenes/trials.h"

enum { SECONDS = 3, REFERENCE_FRAMES = 60 * SECONDS + 8 };

typedef struct measures {
    double drift, stretch; ///< Percent.
    double judder;
} measures;

// Eases in, since no two frame rates would sample a sudden start alike.
static void stroll(scene *s)
{
    double phase = 2 * M_PI * s->time, gain = eased(s->time, 0, 0.5);
    s->frame.component.position[2] = gain * s->time;
    s->local[HAIR_BODY].translation[0] = (float)(0.05 * gain * sin(phase));
    q_store(q_about(VEC(0, 1, 0), 25 * gain * sin(phase)), s->local[HAIR_HEAD].rotation);
}

static scene *strolling_hair(void)
{
    scene *s = hair_scene(1);
    s->motion = stroll;
    scene_frame(s, 0);
    return s;
}

static double squared_acceleration(const vec path[3], const double lengths[2])
{
    vec change = v_sub(v_times(v_sub(path[2], path[1]), 1 / lengths[1]),
                       v_times(v_sub(path[1], path[0]), 1 / lengths[0]));
    return v_dot(change, change) / pow(lengths[0] + lengths[1], 2);
}

static void remember(vec path[3], vec point)
{
    path[0] = path[1];
    path[1] = path[2];
    path[2] = point;
}

// An `fps` of 0 is uneven frames, from 30 to 240 fps.
static measures measure(scene *s, double fps)
{
    vec reference[REFERENCE_FRAMES], shown[3] = {0}, ideal[3] = {0};
    scene *steady = strolling_hair();
    for (int i = 0; i < REFERENCE_FRAMES; i++, scene_frame(steady, 1.0 / 60))
        reference[i] = scene_world_position(steady, HAIR_TIP);

    measures result = {0};
    double lengths[2] = {0}, shown_sum = 0, ideal_sum = 0;
    for (dice d = {1}; s->time < SECONDS;) {
        lengths[0] = lengths[1];
        lengths[1] = fps > 0 ? 1 / fps : roll(&d, 1.0 / 240, 1.0 / 30);
        scene_frame(s, lengths[1]);
        int before = (int)(s->time * 60);
        remember(ideal, v_lerp(reference[before], reference[before + 1], s->time * 60 - before));
        remember(shown, scene_world_position(s, HAIR_TIP));
        result.drift = worse(result.drift, 100 * v_distance(shown[2], ideal[2]) / 0.4);
        result.stretch = worse(result.stretch, scene_stretch(s));
        shown_sum += s->time > 0.5 ? squared_acceleration(shown, lengths) : 0;
        ideal_sum += s->time > 0.5 ? squared_acceleration(ideal, lengths) : 0;
    }
    result.judder = sqrt(shown_sum / ideal_sum);
    return result;
}

Test(presentation, smooth_follows_the_same_path_at_any_rate)
{
    const double rates[] = {30, 45, 50, 59.94, 72, 90, 120, 144, 240, 0};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        measures m = measure(strolling_hair(), rates[i]);
        cr_expect(m.drift <= 1.5 && m.judder <= 1.3 && m.stretch < 0.1,
                  "%g fps: drift %g%%, judder %g, stretch %g%%", rates[i], m.drift, m.judder,
                  m.stretch);
    }
}

Test(presentation, hold_judders_and_the_legacy_path_drifts)
{
    scene *hold = strolling_hair(), *legacy = strolling_hair();
    hold->settings.presentation = YURE_PRESENTATION_HOLD;
    legacy->settings.fixed_substepping = false;
    cr_expect_gt(measure(hold, 144).judder, 2);
    cr_expect_gt(measure(legacy, 30).drift, 5);
}

Test(presentation, hold_shows_the_last_step_and_smooth_moves_in_every_frame)
{
    scene *hold = strolling_hair(), *smooth = strolling_hair();
    hold->settings.presentation = YURE_PRESENTATION_HOLD;
    scene_play(hold, 60, 1);
    scene_play(smooth, 60, 1);
    vec held = scene_position(hold, HAIR_TIP);
    for (int frame = 0; frame < 3; frame++) {
        vec before = scene_position(smooth, HAIR_TIP);
        scene_frame(hold, 1.0 / 240);
        scene_frame(smooth, 1.0 / 240);
        cr_expect(!scene_counters(hold).looked_ahead && scene_counters(smooth).looked_ahead);
        cr_expect_lt(v_distance(scene_position(hold, HAIR_TIP), held), 1e-6);
        cr_expect_gt(v_distance(scene_position(smooth, HAIR_TIP), before), 1e-4);
    }
}

Test(presentation, committed_steps_never_depend_on_looking_ahead)
{
    for (int feature = 0; feature_name(feature); feature++) {
        scene *smooth = feature_scene(feature, 3), *hold = feature_scene(feature, 3);
        hold->settings.presentation = YURE_PRESENTATION_HOLD;
        play_eventfully(smooth);
        play_eventfully(hold);
        double distance = 0;
        for (int i = 0; i < (int)scene_rig_info(hold).particle_count; i++)
            distance =
                worse(distance, v_distance(scene_particle(smooth, i), scene_particle(hold, i)));
        cr_expect_eq(distance, 0, "%s: %g m", feature_name(feature), distance);
    }
}

Test(presentation, bones_keep_their_length_when_the_pose_moves_in_next_to_no_time)
{
    scene *s = skirt_scene(1);
    s->def.contact = YURE_CONTACT_POINT;
    scene_add_link(s, skirt_bone(0, 0), skirt_bone(1, 3)); // Now roots are blended like the rest.
    const int root = skirt_bone(4, 0), below = skirt_bone(4, 1);
    scene_play(s, 60, 0.5);
    double length = v_distance(scene_position(s, root), scene_position(s, below));
    s->local[SKIRT_HIPS].translation[1] += 0.01F;
    scene_frame(s, 1e-9);
    EXPECT_NEAR(v_distance(scene_position(s, root), scene_position(s, below)), length, 1e-5);
}
