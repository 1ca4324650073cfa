// A character sways alike at any size, in any units, and mirrored.
#include "runtime/scenes/trials.h"

static const vec ALIKE = {1, 1, 1};

static void shake_at_scale(scene *s)
{
    shake(s);
    s->frame.component.position[0] *= s->frame.component.scale[0];
}

// A breeze and a shoulder, so that wind and contact are scaled too. Swept contact makes these hard
// knocks amplify rounding, so where that differs it is scaled by powers of two, which round alike.
static scene *dressed_hair(float units, int32_t contact)
{
    scene *s = hair_scene(units);
    s->motion = shake_at_scale;
    s->def.contact = contact;
    s->frame.wind[2] = -0.5F * units;
    scene_add_collider(s, HAIR_BODY,
                       sphere_shape(v_times(VEC(0.2, 0.3, -0.1), units), 0.12 * units));
    return s;
}

Test(size, a_scaled_component_sways_alike)
{
    const double scales[] = {0.05, 10};
    AT_EACH_RATE (fps)
        for (int i = 0; i < 4; i++) {
            scene *plain = dressed_hair(1, i / 2), *scaled = dressed_hair(1, i / 2);
            v_store(v_times(ALIKE, scales[i % 2]), scaled->frame.component.scale);
            EXPECT_BELOW(play_for_angle(plain, scaled, ALIKE, fps, 4), 0.5);
        }
}

static void shake_at_skeleton_scale(scene *s)
{
    shake(s);
    s->frame.component.position[0] *= s->local[HAIR_BODY].scale[0];
}

Test(size, a_scaled_skeleton_sways_alike)
{
    const double scales[] = {0.05, 10, 1 / 16.0, 8};
    AT_EACH_RATE (fps)
        for (int i = 0; i < 4; i++) {
            scene *plain = dressed_hair(1, i / 2), *scaled = dressed_hair(1, i / 2);
            scaled->motion = shake_at_skeleton_scale;
            v_store(v_times(ALIKE, scales[i]), scaled->local[HAIR_BODY].scale);
            scaled->local[HAIR_BODY].translation[1] = (float)scales[i];
            EXPECT_BELOW(play_for_angle(plain, scaled, ALIKE, fps, 4), 0.5);
        }
}

static void shake_and_turn(scene *s)
{
    shake_at_scale(s);
    scene_yaw(s, 40 * sin(4 * s->time) * s->frame.component.scale[0]);
}

// The same pose inside a mirrored component is the mirror image in the world.
Test(size, a_mirrored_character_sways_as_its_mirror_image)
{
    AT_EACH_RATE (fps)
        for (int space = YURE_SPACE_COMPONENT; space <= YURE_SPACE_WORLD; space++) {
            scene *plain = dressed_hair(1, YURE_CONTACT_POINT);
            scene *mirrored = dressed_hair(1, YURE_CONTACT_POINT);
            plain->motion = mirrored->motion = shake_and_turn;
            plain->chains[0].tuning.space = mirrored->chains[0].tuning.space = space;
            mirrored->frame.component.scale[0] = -1;
            EXPECT_BELOW(play_for_angle(plain, mirrored, ALIKE, fps, 4), 0.5);
        }
}

Test(size, world_forces_keep_their_direction_on_a_mirrored_character)
{
    scene *s = hair_scene(1);
    s->frame.component.scale[0] = -1;
    s->frame.wind[0] = 1;
    scene_play(s, 60, 2);
    EXPECT_ABOVE(scene_world_position(s, HAIR_TIP).x, 0.05);
}

Test(size, metres_and_centimetres_give_the_same_angles)
{
    const int32_t point = YURE_CONTACT_POINT, swept = YURE_CONTACT_SWEPT;
    AT_EACH_RATE (fps) {
        EXPECT_BELOW(
            play_for_angle(dressed_hair(1, point), dressed_hair(100, point), ALIKE, fps, 4), 0.1);
        EXPECT_BELOW(
            play_for_angle(dressed_hair(1, swept), dressed_hair(128, swept), ALIKE, fps, 4), 0.001);
    }
}

static scene *sagging_hair(void)
{
    scene *s = hair_scene(1);
    s->chains[0].tuning.gravity[0] = 9.8F;
    scene_add_collider(s, HAIR_BODY, plane_shape(VEC(0.15, 0, 0), VEC(-1, 0, 0)));
    return s;
}

Test(size, without_scale_forces_gravity_stays_in_world_units)
{
    scene *doubled = sagging_hair(), *lighter = sagging_hair();
    doubled->def.scale_forces = false;
    v_store(VEC(2, 2, 2), doubled->frame.component.scale);
    v_store(VEC(4.9, -4.9, 0), lighter->chains[0].tuning.gravity);
    EXPECT_BELOW(play_for_angle(doubled, lighter, ALIKE, 60, 2), 0.01);
}

static void shrink_component(scene *s)
{
    v_store(v_times(ALIKE, 1 - 0.95 * clamped(s->time - 4, 0, 1)), s->frame.component.scale);
}

static void shrink_skeleton(scene *s)
{
    v_store(v_times(ALIKE, 1 - 0.95 * clamped(s->time - 4, 0, 1)), s->local[HAIR_BODY].scale);
}

Test(size, shrinking_while_standing_keeps_the_angles)
{
    AT_EACH_RATE (fps)
        for (int i = 0; i < 4; i++) {
            scene *still = sagging_hair(), *shrinking = sagging_hair();
            shrinking->frame.pose_space = fps == 60;
            shrinking->motion = i % 2 ? shrink_skeleton : shrink_component;
            still->chains[0].tuning.space = shrinking->chains[0].tuning.space = i / 2;
            EXPECT_BELOW(play_for_angle(still, shrinking, ALIKE, fps, 6), 1);
        }
}

static bool is_sound(const scene *s)
{
    bool sound = true;
    for (uint32_t bone = 0; bone < s->def.bone_count; bone++) {
        const float *q = s->shown[bone].rotation;
        sound &= isfinite(v_length(v_load(s->shown[bone].translation))) &&
                 fabs(hypot(v_length(v_load(q)), q[3]) - 1) < 1e-4;
    }
    return sound;
}

Test(size, a_character_recovers_from_scale_zero)
{
    AT_EACH_RATE (fps)
        for (int of_skeleton = 0; of_skeleton < 2; of_skeleton++) {
            scene *plain = shaken_hair(), *s = shaken_hair();
            float *scale = of_skeleton ? s->local[HAIR_BODY].scale : s->frame.component.scale;
            bool sound = true;
            double usual = play_for_swing(plain, fps, 0.5);
            scene_play(s, fps, 0.5);
            v_store(VEC(0, 0, 0), scale);
            for (int frame = 0; frame < 30; frame++) {
                scene_frame(s, 1.0 / fps);
                scene_frame(plain, 1.0 / fps);
                sound &= is_sound(s);
            }
            cr_expect(sound);
            v_store(ALIKE, scale);
            usual = worse(usual, play_for_swing(plain, fps, 1.5));
            EXPECT_BELOW(play_for_swing(s, fps, 1.5) / usual, 1.5);
            play_for_distance(plain, s, fps, 1);
            EXPECT_BELOW(play_for_angle(plain, s, ALIKE, fps, 1), 0.5);
        }
}

Test(size, a_bone_of_no_length_leaves_the_others_swaying)
{
    const double lengths[] = {1.7e-7, 0};
    AT_EACH_RATE (fps)
        for (int i = 0; i < 10; i++) {
            scene *s = shaken_hair();
            int tiny = HAIR_ROOT + 1 + i / 2;
            s->bones[tiny].rest.translation[1] = (float)-lengths[i % 2];
            s->local[tiny] = s->bones[tiny].rest;
            bool sound = true;
            double swing = 0;
            for (int frame = 0; frame < 2 * fps; frame++) {
                scene_frame(s, 1.0 / fps);
                sound &= is_sound(s);
                swing = worse(swing, scene_swing(s, tiny == HAIR_TIP ? tiny - 1 : HAIR_TIP));
            }
            cr_expect(sound, "bone %d at %d fps", tiny, fps);
            EXPECT_ABOVE(swing, 5);
        }
}
