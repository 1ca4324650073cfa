// Sync bones. Without gravity the strand settles on the leaned pose, which is worked out here.
#include "runtime/scenes/characters.h"

enum { KNEE = HAIR_TIP + 1 };

typedef struct synced {
    scene *scene;
    yure_sync_def sync;
    yure_sync_target target;
} synced;

// The knee has left its rest position by (0.04, 0, -0.03).
static void set_up(synced *it, int target)
{
    scene *s = it->scene = hair_scene(1);
    scene_add_bone(s, "knee", YURE_NONE, VEC(0, 1.2, 0));
    v_store(VEC(0.04, 1.2, -0.03), s->local[KNEE].translation);
    s->chains[0].tuning.gravity[1] = 0;
    s->chains[0].tuning.damping = s->chains[0].tuning.stiffness = 0.5F;
    yure_sync_def_init(&it->sync, sizeof it->sync);
    yure_sync_target_init(&it->target, sizeof it->target);
    it->target.bone = target;
    it->sync.bone = KNEE;
    it->sync.targets = &it->target;
    it->sync.target_count = 1;
    s->def.syncs = &it->sync;
    s->def.sync_count = 1;
}

// `weights` are those of the five bones under the root.
static void expect_lean(scene *s, vec shift, const double weights[5])
{
    vec parent = scene_animated(s, HAIR_ROOT).translation;
    for (int i = 0; i < 5; i++) {
        vec posed = scene_animated(s, HAIR_ROOT + 1 + i).translation;
        vec aim = v_sub(v_add(posed, v_times(shift, weights[i])), parent);
        parent = v_add(parent, v_times(v_unit(aim), 0.08));
        double error = v_distance(scene_position(s, HAIR_ROOT + 1 + i), parent);
        cr_expect_lt(error, 2e-5, "bone %d: %g m", i + 1, error);
    }
}

Test(sync, leans_a_target_and_its_children_and_leaves_the_root)
{
    synced it;
    set_up(&it, HAIR_ROOT);
    scene_play(it.scene, 60, 2);
    expect_lean(it.scene, VEC(0.04, 0, -0.03), (double[]){1, 1, 1, 1, 1});
    vec aimed = x_point(scene_shown(it.scene, HAIR_ROOT), VEC(0, -0.08, 0));
    cr_expect_lt(v_distance(aimed, scene_position(it.scene, HAIR_ROOT + 1)), 1e-5);
}

Test(sync, can_lean_one_bone_alone_and_its_child_keeps_its_length)
{
    synced it;
    set_up(&it, HAIR_TIP - 1);
    it.target.include_children = false;
    scene_play(it.scene, 60, 2);
    expect_lean(it.scene, VEC(0.04, 0, -0.03), (double[]){0, 0, 0, 1, 0});
}

Test(sync, scales_and_filters_the_travel)
{
    const int32_t directions[] = {YURE_SYNC_BOTH, YURE_SYNC_POSITIVE, YURE_SYNC_NEGATIVE,
                                  YURE_SYNC_NEITHER};
    const vec kept[] = {{1, 0, 1}, {1, 0, 0}, {0, 0, 1}, {0, 0, 0}};
    for (int i = 0; i < 4; i++) {
        synced it;
        set_up(&it, HAIR_ROOT);
        it.sync.scale[0] = 0.5F;
        it.sync.directions[0] = it.sync.directions[2] = directions[i];
        it.sync.distance_curve = CURVE({.at = 0, .value = 1}, {.at = 0.1F, .value = 3});
        scene_play(it.scene, 60, 2);
        expect_lean(it.scene, v_mul(VEC(0.04, 0, -0.06), kept[i]), (double[]){1, 1, 1, 1, 1});
    }
}

Test(sync, weighs_bones_by_their_length_from_the_target)
{
    synced it;
    set_up(&it, HAIR_ROOT + 1);
    it.target.length_curve = CURVE({.at = 0, .value = 0}, {.at = 1, .value = 2});
    scene_play(it.scene, 60, 2);
    expect_lean(it.scene, VEC(0.04, 0, -0.03), (double[]){0, 0.5, 1, 1.5, 2});
}

Test(sync, fades_with_distance_from_the_source)
{
    synced it;
    set_up(&it, HAIR_ROOT);
    it.sync.attenuation = 0.8F;
    it.sync.inner_radius = 0.12F;
    it.sync.outer_radius = 0.3F;
    scene_play(it.scene, 60, 2);
    double weights[5];
    for (int i = 0; i < 5; i++) {
        double distance =
            v_distance(scene_position(it.scene, HAIR_ROOT + 1 + i), scene_position(it.scene, KNEE));
        weights[i] = 1 - 0.8 * clamped((distance - 0.12) / 0.18, 0, 1);
    }
    expect_lean(it.scene, VEC(0.04, 0, -0.03), weights);
}

Test(sync, does_not_stretch_subdivided_bones)
{
    synced it;
    set_up(&it, HAIR_ROOT);
    it.scene->chains[0].subdivisions = 2;
    scene_play(it.scene, 60, 3);
    expect_lean(it.scene, VEC(0.04, 0, -0.03), (double[]){1, 1, 1, 1, 1});
}

static void swing_knee(scene *s)
{
    s->local[KNEE].translation[0] = (float)(0.3 * s->time);
}

Test(sync, moves_through_a_frames_steps)
{
    synced slow, fast;
    set_up(&slow, HAIR_ROOT);
    set_up(&fast, HAIR_ROOT);
    slow.scene->motion = fast.scene->motion = swing_knee;
    scene_play(slow.scene, 15, 1.0 / 3);
    scene_play(fast.scene, 60, 1.0 / 3);
    cr_expect_gt(scene_position(fast.scene, HAIR_TIP).x, 0.05);
    cr_expect_lt(scene_distance(slow.scene, fast.scene), 1e-5);
}
