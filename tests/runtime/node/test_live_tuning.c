#include "runtime/scenes/trials.h"

Test(live_tuning, an_unchanged_value_changes_nothing)
{
    AT_EACH_RATE (fps) {
        scene *s = shaken_hair(), *plain = shaken_hair();
        s->def.sleep.enabled = plain->def.sleep.enabled = true;
        for (int frame = 0; frame < 7 * fps; frame++) {
            play_for_distance(s, plain, fps, 1.0 / fps);
            scene_retune(s, 0, s->chains[0].tuning);
            MUST(yure_node_apply_preset(s->node, NULL, NULL));
            MUST(yure_node_set_alpha(s->node, 1, NULL));
            MUST(yure_node_set_target_framerate(s->node, 60, NULL));
        }
        cr_expect(s->hash == plain->hash && scene_counters(s).resting_particles == 6);
    }
}

Test(live_tuning, values_set_anew_in_every_frame_keep_the_motion)
{
    AT_EACH_RATE (fps) {
        scene *s = shaken_hair(), *plain = shaken_hair();
        double distance = 0;
        for (int frame = 0; frame < 2 * fps; frame++) {
            distance = worse(distance, play_for_distance(s, plain, fps, 1.0 / fps));
            yure_tuning tuning = s->chains[0].tuning;
            tuning.gravity[1] *= frame % 2 ? 1.001F : 0.999F;
            tuning.stiffness *= frame % 2 ? 1.001F : 0.999F;
            scene_retune(s, 0, tuning);
        }
        EXPECT_ABOVE(distance, 1e-8);
        EXPECT_BELOW(distance, 0.001);
    }
}

// Every setting matters in this scene, or in it once `field` is changed.
static scene *sensitive_hair(void)
{
    scene *s = shaken_hair();
    s->def.contact = YURE_CONTACT_SWEPT;
    s->chains[0].base_bone = HAIR_HEAD;
    s->frame.wind[2] = 0.5F;
    scene_add_collider(s, HAIR_BODY, sphere_shape(VEC(0.2, 0.3, -0.1), 0.12));
    return s;
}

static void change_field(yure_tuning *tuning, const yure_field *field)
{
    char *member = (char *)tuning + field->offset;
    if (field->type == YURE_FIELD_BOOL || field->type == YURE_FIELD_CHOICE) {
        int32_t choice;
        memcpy(&choice, member, sizeof choice);
        memcpy(member, &(int32_t){(choice + 1) % ((int32_t)field->max + 1)}, sizeof choice);
        return;
    }
    float value = field->max == 180 ? 20 : field->is_length ? 0.05F : 0.3F;
    memcpy(member, &value, sizeof value);
}

Test(live_tuning, each_setting_acts_as_if_the_rig_had_been_built_with_it)
{
    for (uint32_t i = 0; yure_tuning_field(i); i++) {
        scene *built = sensitive_hair(), *live = sensitive_hair();
        change_field(&built->chains[0].tuning, yure_tuning_field(i));
        scene_start(live);
        scene_retune(live, 0, built->chains[0].tuning);
        cr_expect_eq(play_for_distance(built, live, 144, 1), 0, "%s", yure_tuning_field(i)->name);
    }
}

Test(live_tuning, no_setting_makes_the_picture_jump)
{
    AT_EACH_RATE (fps)
        for (uint32_t i = 0; yure_tuning_field(i); i++) {
            const yure_field *field = yure_tuning_field(i);
            if (field->offset == offsetof(yure_tuning, alpha)) // It is the blend itself.
                continue;
            scene *s = sensitive_hair();
            double usual = play_for_speed(s, HAIR_TIP, fps, 1.2);
            yure_tuning tuning = scene_tuning(s, 0);
            change_field(&tuning, field);
            scene_retune(s, 0, tuning);
            double speed = play_for_speed(s, HAIR_TIP, fps, 1 / 30.0);
            cr_expect_lt(speed, fmax(2 * usual, 3), "%s at %d fps: %g m/s against %g", field->name,
                         fps, speed, usual);
        }
}

Test(live_tuning, a_narrower_cone_closes_at_360_degrees_a_second)
{
    scene *s = hair_scene(1);
    v_store(VEC(200, 0, 0), s->chains[0].tuning.gravity);
    s->chains[0].tuning.limit_angle = 70;
    scene_play(s, 60, 1);
    yure_tuning tuning = scene_tuning(s, 0);
    tuning.limit_angle = 10;
    scene_retune(s, 0, tuning);
    scene_play(s, 60, 0.1);
    EXPECT_NEAR(widest_swing(s), 34, 0.1);
    scene_play(s, 60, 0.1);
    EXPECT_NEAR(widest_swing(s), 10, 0.1);
}

Test(live_tuning, vrm_bones_aim_at_their_children_while_a_plane_closes_in)
{
    AT_EACH_RATE (fps) {
        scene *s = shaken_hair();
        s->chains[0].model = YURE_MODEL_VRM;
        // A second child rides on its parent's swing, and has swaying bones of its own.
        scene_add_strand(s, "branch", HAIR_ROOT + 1, VEC(0, -0.04, 0.04), VEC(0, -0.08, 0), 3);
        scene_play(s, fps, 0.5);
        yure_tuning tuning = scene_tuning(s, 0);
        tuning.planar = YURE_AXIS_X;
        scene_retune(s, 0, tuning);
        double miss = 0;
        for (int frame = 0; frame < fps / 4; frame++) {
            scene_frame(s, 1.0 / fps);
            for (int bone = HAIR_ROOT + 1; bone < (int)s->def.bone_count; bone++) {
                xform child =
                    x_compose(scene_shown(s, s->bones[bone].parent), x_load(&s->local[bone]));
                miss = worse(miss, v_distance(child.translation, scene_position(s, bone)));
            }
        }
        EXPECT_BELOW(miss, 1e-5);
    }
}

Test(live_tuning, jiggle_that_is_taken_away_in_a_pause_gives_the_length_back)
{
    AT_EACH_RATE (fps) {
        scene *s = hair_scene(1);
        s->chains[0].tuning.stretch = 0.3F;
        scene_play(s, fps, 0.5);
        EXPECT_ABOVE(v_distance(scene_position(s, HAIR_ROOT), scene_position(s, HAIR_TIP)),
                     HAIR_LENGTH + 0.01);
        yure_tuning tuning = scene_tuning(s, 0);
        tuning.stretch = 0;
        scene_retune(s, 0, tuning);
        scene_frame(s, 0);
        EXPECT_NEAR(v_distance(scene_position(s, HAIR_ROOT), scene_position(s, HAIR_TIP)),
                    HAIR_LENGTH, 1e-5);
    }
}

Test(live_tuning, a_bad_tuning_is_refused_by_name_and_changes_nothing)
{
    scene *s = shaken_hair(), *plain = shaken_hair();
    play_for_distance(s, plain, 60, 0.3);
    for (uint32_t i = 0; yure_tuning_field(i); i++) {
        yure_tuning tuning = scene_tuning(s, 0);
        memcpy((char *)&tuning + yure_tuning_field(i)->offset, &(float){NAN}, sizeof(float));
        EXPECT_REFUSED(yure_node_set_tuning(s->node, 0, &tuning, &s->error), s->error,
                       YURE_ERROR_RANGE, yure_tuning_field(i)->name);
    }
    EXPECT_REFUSED(yure_node_set_tuning(s->node, 1, &s->chains[0].tuning, &s->error), s->error,
                   YURE_ERROR_RANGE, "chain");
    cr_expect_eq(play_for_distance(s, plain, 60, 0.3), 0);
}

Test(live_tuning, a_curve_acts_as_if_the_rig_had_been_built_with_it)
{
    yure_curve curve = CURVE({.at = 0, .value = 0.3F}, {.at = 1, .value = 1.2F});
    for (int setting = 0; setting < YURE_SETTING_COUNT; setting++) {
        scene *built = sensitive_hair(), *live = sensitive_hair();
        built->chains[0].tuning.limit_angle = live->chains[0].tuning.limit_angle = 40;
        built->chains[0].curves[setting] = curve;
        live->node_def.tunable_curves = true;
        scene_start(live);
        MUST(yure_node_set_curve(live->node, 0, setting, curve, NULL));
        cr_expect_eq(play_for_distance(built, live, 144, 1), 0, "setting %d", setting);
        EXPECT_REFUSED(yure_node_set_curve(built->node, 0, setting, curve, &built->error),
                       built->error, YURE_ERROR_LIMIT, "tunable_curves");
    }
}

Test(live_tuning, a_preset_applies_to_its_chains_and_null_undoes_it)
{
    scene *s = shaken_hair(), *wet = shaken_hair();
    yure_preset_def preset;
    yure_preset_def_init(&preset, sizeof preset, 1);
    preset.name = "wet";
    preset.tuning.damping = 0.5F;
    s->def.presets = &preset;
    s->def.preset_count = 1;
    wet->chains[0].tuning = preset.tuning;
    scene_start(s);
    MUST(yure_node_apply_preset(s->node, "wet", NULL));
    EXPECT_REFUSED(yure_node_apply_preset(s->node, "dry", &s->error), s->error,
                   YURE_ERROR_NOT_FOUND, "dry");
    cr_expect_eq(play_for_distance(s, wet, 60, 1), 0);
    MUST(yure_node_apply_preset(s->node, NULL, NULL));
    cr_expect_eq(scene_tuning(s, 0).damping, 0.1F);
}

Test(live_tuning, each_built_in_preset_sways_and_settles)
{
    uint32_t count = 0;
    for (; yure_tuning_preset_name(count / 2); count++) {
        scene *s = shaken_hair();
        s->chains[0].model = count % 2 ? YURE_MODEL_STRAND : YURE_MODEL_KAWAII;
        MUST(yure_tuning_apply_model_preset(&s->chains[0].tuning, s->chains[0].model,
                                            yure_tuning_preset_name(count / 2), NULL));
        EXPECT_ABOVE(play_for_swing(s, 60, count % 2 ? 11 : 8), 1);
        EXPECT_BELOW(play_for_swing(s, 60, 1), 0.01);
    }
    cr_expect_eq(count, 12);
    yure_tuning tuning;
    yure_error error;
    EXPECT_REFUSED(yure_tuning_apply_preset(&tuning, "fur", &error), error, YURE_ERROR_NOT_FOUND,
                   "hair");
}

Test(live_tuning, chains_are_found_by_name_and_the_clock_is_read_back)
{
    scene *s = hair_scene(1);
    scene_add_chain(s, scene_add_strand(s, "tail", HAIR_BODY, VEC(0, 0, 0), VEC(0, 0, 0.1), 3));
    s->chains[0].name = "hair";
    s->def.alpha = 0.5F;
    scene_start(s);
    cr_expect_eq(yure_rig_find_chain(s->rig, "hair"), 0);
    cr_expect_eq(yure_rig_find_chain(s->rig, "tail_0"), 1);
    cr_expect_eq(yure_rig_find_chain(s->rig, "tail"), YURE_NONE);
    cr_expect_eq(yure_rig_find_chain(s->rig, NULL), YURE_NONE);
    MUST(yure_node_set_time_scale(s->node, 0.25F, NULL));
    cr_expect_eq(yure_node_get_alpha(s->node), 0.5F);
    cr_expect_eq(yure_node_get_time_scale(s->node), 0.25F);
}
