// Settings that shape a chain beyond the cone: gravity compensation, hinges and jiggle.
#include "runtime/scenes/trials.h"

enum { TAIL_ROOT = 1, TAIL_TIP = 4 };

// Three bones of 10 cm that stand out level, along X.
static scene *tail_scene(void)
{
    scene *s = scene_new(1);
    scene_add_bone(s, "hips", YURE_NONE, VEC(0, 1, 0));
    scene_add_strand(s, "tail", 0, VEC(0.1, 0, 0), VEC(0.1, 0, 0), 4);
    scene_add_chain(s, TAIL_ROOT)->tuning.gravity[1] = -9.8F;
    return s;
}

static scene *compensated_tail(float share)
{
    scene *s = tail_scene();
    s->chains[0].tuning.gravity_compensation = share;
    return s;
}

Test(compensation, leaves_the_modelled_pose_at_rest_whichever_way_it_faces)
{
    EXPECT_ABOVE(play_for_swing(tail_scene(), 60, 2), 20);
    AT_EACH_RATE (fps)
        for (int i = 0; i < 4; i++) {
            scene *s = compensated_tail(1);
            scene_yaw(s, 70 * i);
            q_store(q_about(VEC(0, 1, 0), 50 * i), s->local[0].rotation);
            v_store(i == 3 ? VEC(-3, 3, 3) : VEC(1, 1, 1), s->frame.component.scale);
            s->chains[0].tuning.legacy_gravity = i == 2;
            EXPECT_BELOW(play_for_swing(s, fps, 2), 0.01);
        }
}

Test(compensation, a_share_leaves_the_rest_of_gravity)
{
    scene *lighter = tail_scene();
    lighter->chains[0].tuning.gravity[1] = -9.8F * 0.25F;
    EXPECT_BELOW(play_for_distance(compensated_tail(0.75F), lighter, 60, 2), 1e-5);
}

Test(compensation, a_chain_sags_once_the_character_leans)
{
    for (int of_pose = 0; of_pose < 2; of_pose++) {
        scene *s = compensated_tail(1);
        q_store(q_about(VEC(1, 0, 0), 180),
                of_pose ? s->local[0].rotation : s->frame.component.rotation);
        scene_play(s, 60, 3);
        EXPECT_BELOW(scene_world_position(s, TAIL_TIP).y - scene_world_position(s, TAIL_ROOT).y,
                     -0.15);
    }
}

Test(compensation, upright_is_as_the_rig_says)
{
    scene *s = compensated_tail(1);
    q_store(q_about(VEC(1, 0, 0), 90), s->def.upright_rotation);
    q_store(q_about(VEC(1, 0, 0), 90), s->frame.component.rotation);
    EXPECT_BELOW(play_for_swing(s, 60, 2), 0.01);
}

static void tumble(scene *s)
{
    s->frame.component.position[1] = 0.3 * sin(9 * s->time);
    s->frame.component.position[2] = 0.3 * sin(7 * s->time);
    q_store(q_about(VEC(0, 1, 0), 30 * sin(2 * s->time)), s->local[0].rotation);
}

Test(hinge, bones_turn_about_the_axis_and_within_the_range)
{
    AT_EACH_RATE (fps) {
        scene *s = tail_scene();
        yure_tuning *tuning = &s->chains[0].tuning;
        s->motion = tumble;
        tuning->hinge_axis[2] = 2;
        tuning->hinge_min = -10;
        tuning->hinge_max = 25;
        double lowest = 0, highest = 0, aside = 0;
        for (int frame = 0; frame < 3 * fps; frame++) {
            scene_frame(s, 1.0 / fps);
            for (int bone = TAIL_ROOT + 1; bone <= TAIL_TIP; bone++) {
                vec along = q_rotate(q_inverse(scene_animated(s, 0).rotation),
                                     v_sub(scene_position(s, bone), scene_position(s, bone - 1)));
                lowest = fmin(lowest, atan2(along.y, along.x) * 180 / M_PI);
                highest = fmax(highest, atan2(along.y, along.x) * 180 / M_PI);
                aside = worse(aside, fabs(90 - v_angle(along, VEC(0, 0, 1))));
            }
        }
        EXPECT_NEAR(lowest, -10, 0.2);
        EXPECT_NEAR(highest, 25, 0.2);
        EXPECT_BELOW(aside, 0.5);
    }
}

static void bounce(scene *s)
{
    scene_place(s, s->time < 2 ? 0.3 * sin(4 * M_PI * s->time) : 0);
}

static scene *jiggling_tail(void)
{
    scene *s = tail_scene();
    s->motion = bounce;
    s->chains[0].tuning.gravity[1] = 0;
    s->chains[0].tuning.stretch = 0.3F;
    s->chains[0].tuning.squash = 0.2F;
    return s;
}

Test(jiggle, bones_stretch_and_squash_within_the_range_and_return)
{
    AT_EACH_RATE (fps) {
        scene *s = jiggling_tail();
        double shortest = 1, longest = 0, length = 0;
        for (int frame = 0; frame < 6 * fps; frame++) {
            scene_frame(s, 1.0 / fps);
            length = v_distance(scene_position(s, TAIL_ROOT), scene_position(s, TAIL_ROOT + 1));
            shortest = fmin(shortest, length);
            longest = worse(longest, length);
        }
        EXPECT_NEAR(shortest, 0.08, 1e-5);
        EXPECT_NEAR(longest, 0.13, 1e-5);
        EXPECT_NEAR(length, 0.1, 1e-4);
    }
}

Test(jiggle, a_childless_bone_shows_it_in_its_scale)
{
    for (int pose_space = 0; pose_space < 2; pose_space++) {
        scene *s = jiggling_tail();
        s->frame.pose_space = pose_space;
        s->roots[0][0] = TAIL_TIP;
        double least = 1, most = 1, volume_error = 0;
        for (int frame = 0; frame < 120; frame++) {
            scene_frame(s, 1 / 60.0);
            vec scale = scene_shown(s, TAIL_TIP).scale;
            least = fmin(least, scale.x);
            most = worse(most, scale.x);
            volume_error = worse(volume_error, fabs(scale.x * scale.y * scale.z - 1));
        }
        EXPECT_NEAR(least, 0.8, 1e-4);
        EXPECT_NEAR(most, 1.3, 1e-4);
        EXPECT_BELOW(volume_error, 1e-4);
    }
}
