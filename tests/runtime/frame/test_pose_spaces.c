// A pose gives the same sway in the component's space as relative to parents.
#include "runtime/scenes/characters.h"
#include "runtime/scenes/random_rig.h"

typedef enum scaling { UNSCALED, SCALED, MIRRORED } scaling;

static scene *scaled_scene(int seed, scaling kind, int32_t pose_space, bool in_place)
{
    scene *s = random_scene(seed, WITH_CURVES | WITH_SPACES | WITH_SUBDIVISIONS);
    dice d = {(uint64_t)seed};
    for (uint32_t bone = 0; bone < s->def.bone_count && kind != UNSCALED; bone++) {
        double size = roll(&d, 0.8, 1.25);
        v_store(VEC(size, size, size), s->bones[bone].rest.scale);
        if (kind == MIRRORED && roll_index(&d, 3) == 0)
            s->bones[bone].rest.scale[roll_index(&d, 3)] *= -1;
    }
    s->frame.pose_space = pose_space;
    s->in_place = in_place;
    scene_play(s, 100, 0.43);
    return s;
}

static void expect_agreement(scaling kind)
{
    for (int seed = 0; seed < 16; seed++) {
        scene *component = scaled_scene(seed, kind, YURE_POSE_COMPONENT, false);
        scene *local = scaled_scene(seed, kind, YURE_POSE_LOCAL, false);
        double angle = 0, scale = 0, distance = scene_distance(component, local);
        for (int bone = 0; bone < (int)local->def.bone_count; bone++) {
            xform a = scene_shown(component, bone), b = scene_shown(local, bone);
            angle = worse(angle, q_angle(a.rotation, b.rotation));
            scale = worse(scale, v_distance(a.scale, scene_animated(local, bone).scale));
            scale = worse(scale, v_distance(b.scale, a.scale));
        }
        cr_expect(distance < 2e-5 && angle < 0.02 && scale < 1e-5,
                  "seed %d: %g m, %g degrees, %g in scale", seed, distance, angle, scale);
        cr_expect_eq(scaled_scene(seed, kind, YURE_POSE_COMPONENT, true)->hash, component->hash);
        cr_expect_eq(scaled_scene(seed, kind, YURE_POSE_LOCAL, true)->hash, local->hash);
    }
}

Test(pose_spaces, agree_in_place_or_not)
{
    expect_agreement(UNSCALED);
}

Test(pose_spaces, agree_with_scaled_bones)
{
    expect_agreement(SCALED);
}

Test(pose_spaces, agree_with_mirrored_bones)
{
    expect_agreement(MIRRORED);
}

Test(pose_spaces, may_change_from_frame_to_frame)
{
    scene *steady = hair_scene(1), *changing = hair_scene(1);
    steady->motion = changing->motion = shake;
    for (int frame = 0; frame < 60; frame++) {
        changing->frame.pose_space = frame % 2;
        scene_frame(steady, 0.01);
        scene_frame(changing, 0.01);
    }
    cr_expect_lt(scene_distance(steady, changing), 1e-5);
}

Test(pose_spaces, children_may_be_listed_before_their_parents)
{
    for (int32_t space = YURE_POSE_COMPONENT; space <= YURE_POSE_LOCAL; space++) {
        scene *s = hair_scene(1), *reversed = hair_scene(1);
        s->motion = shake;
        s->frame.pose_space = space;
        for (int bone = 0; bone <= HAIR_TIP; bone++) {
            reversed->bones[HAIR_TIP - bone] = s->bones[bone];
            reversed->bones[HAIR_TIP - bone].parent = bone ? HAIR_TIP - bone + 1 : YURE_NONE;
        }
        reversed->roots[0][0] = HAIR_TIP - HAIR_ROOT;
        scene_start(reversed);
        while (s->frames < 30) {
            scene_frame(s, 0.01);
            yure_frame frame = s->frame;
            for (int bone = 0; bone <= HAIR_TIP; bone++)
                reversed->shown[HAIR_TIP - bone] = s->given[bone];
            frame.pose = frame.out_pose = reversed->shown;
            cr_assert_eq(yure_node_evaluate(reversed->node, &frame, NULL), YURE_OK);
        }
        for (int bone = 0; bone <= HAIR_TIP; bone++)
            cr_expect_arr_eq(&reversed->shown[HAIR_TIP - bone], &s->shown[bone], sizeof *s->shown);
    }
}
