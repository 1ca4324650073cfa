#include "scene.h"

#include "support/paths.h"

#include <stdlib.h>
#include <string.h>

yure_result scene_try_start(scene *s)
{
    yure_result result = yure_rig_create(&s->def, &s->rig, &s->error);
    if (result == YURE_OK)
        result = yure_node_create(s->rig, &s->node_def, &s->node, &s->error);
    if (result == YURE_OK) {
        s->frame.scratch_size = yure_node_scratch_size(s->node);
        s->frame.scratch = test_keep(malloc(s->frame.scratch_size));
    }
    return result;
}

void scene_start(scene *s)
{
    if (scene_try_start(s) != YURE_OK)
        cr_assert_fail("%s", s->error.message);
}

static xform composed(const scene *s, const yure_transform *local, int bone)
{
    int path[SCENE_BONES], depth = 0;
    for (int above = s->bones[bone].parent; above != YURE_NONE; above = s->bones[above].parent) {
        path[depth++] = bone;
        bone = above;
    }
    xform result = x_load(&local[bone]);
    while (depth > 0)
        result = x_compose(result, x_load(&local[path[--depth]]));
    return result;
}

static void give_component_pose(scene *s)
{
    xform placed[SCENE_BONES];
    for (uint32_t bone = 0; bone < s->def.bone_count; bone++) {
        int parent = s->bones[bone].parent;
        xform local = x_load(&s->local[bone]);
        placed[bone] = parent == YURE_NONE ? local : x_compose(placed[parent], local);
        x_store(placed[bone], &s->given[bone]);
    }
}

void scene_prepare(scene *s, double delta_time)
{
    if (!s->node)
        scene_start(s);
    if (s->motion)
        s->motion(s);
    size_t pose_size = s->def.bone_count * sizeof(yure_transform);
    if (s->frame.pose_space == YURE_POSE_LOCAL)
        memcpy(s->given, s->local, pose_size);
    else
        give_component_pose(s);
    memcpy(s->shown, s->given, pose_size);
    memset(s->frame.scratch, 0xff, s->frame.scratch_size); // Nothing may last in it.
    s->frame.delta_time = delta_time;
    s->frame.pose = s->in_place ? s->shown : s->given;
    s->frame.out_pose = s->shown;
    s->frame.bone_count = s->def.bone_count;
}

// FNV-1a, a word at a time.
static void add_to_hash(scene *s)
{
    const unsigned char *bytes = (const unsigned char *)s->shown;
    uint64_t hash = s->hash;
    for (size_t i = 0; i < s->def.bone_count * sizeof(yure_transform); i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, bytes + i, sizeof word);
        hash = (hash ^ word) * 0x100000001b3U;
    }
    s->hash = hash;
}

yure_result scene_try_frame(scene *s, double delta_time)
{
    double before = s->time;
    s->time += delta_time;
    scene_prepare(s, delta_time);
    yure_result result = yure_node_evaluate(s->node, &s->frame, &s->error);
    if (result == YURE_OK) {
        s->frames++;
        add_to_hash(s);
    } else {
        s->time = before;
    }
    return result;
}

// Criterion reports every assertion to its runner, which is slow: assert only on failure.
void scene_frame(scene *s, double delta_time)
{
    if (scene_try_frame(s, delta_time) != YURE_OK)
        cr_assert_fail("frame %d: %s", s->frames, s->error.message);
}

void scene_play(scene *s, double fps, double seconds)
{
    if (s->frames == 0)
        scene_frame(s, 0);
    for (long left = lround(fps * seconds); left > 0; left--)
        scene_frame(s, 1 / fps);
}

xform scene_shown(const scene *s, int bone)
{
    bool is_local = s->frame.pose_space == YURE_POSE_LOCAL;
    return is_local ? composed(s, s->shown, bone) : x_load(&s->shown[bone]);
}

xform scene_animated(const scene *s, int bone)
{
    return composed(s, s->local, bone);
}

vec scene_position(const scene *s, int bone)
{
    return scene_shown(s, bone).translation;
}

vec scene_world_position(const scene *s, int bone)
{
    return x_point(x_load_placement(&s->frame.component), scene_position(s, bone));
}

double scene_swing(const scene *s, int bone)
{
    int parent = s->bones[bone].parent;
    return v_angle(
        v_sub(scene_position(s, bone), scene_position(s, parent)),
        v_sub(scene_animated(s, bone).translation, scene_animated(s, parent).translation));
}

double scene_distance(const scene *a, const scene *b)
{
    double farthest = 0;
    for (int bone = 0; bone < (int)a->def.bone_count; bone++)
        farthest = worse(farthest, v_distance(scene_position(a, bone), scene_position(b, bone)));
    return farthest;
}

vec scene_particle(const scene *s, int particle)
{
    float position[3];
    if (!yure_node_get_particle(s->node, (uint32_t)particle, position))
        cr_assert_fail("there is no particle %d", particle);
    return v_load(position);
}

yure_counters scene_counters(const scene *s)
{
    yure_counters counters;
    yure_node_get_counters(s->node, &counters, sizeof counters);
    return counters;
}

yure_rig_info scene_rig_info(const scene *s)
{
    yure_rig_info info;
    yure_rig_get_info(s->rig, &info, sizeof info);
    return info;
}
