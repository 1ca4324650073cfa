// Lends the C# tests the scenes of tests/cross that only define a rig, and their way of hashing.
// The tests build each rig and node, and evaluate each frame.
#include "cross/play.c" // NOLINT(bugprone-suspicious-include): for its static functions.

static play now;

/// NULL past the last.
const char *scene_begin(int index, int *frames, yure_rig_def *def)
{
    const scene *const lists[] = {rig_scenes, strand_scenes};
    for (size_t i = 0; i < COUNT_OF(lists); ++i)
        for (const scene *s = lists[i]; s->name; ++s)
            if (!s->direct && index-- == 0) {
                begin(&now, s, YURE_SIMD_AUTO);
                *frames = frames_of(s);
                *def = now.character.def;
                return s->name;
            }
    return NULL;
}

void scene_see_rig(yure_rig *rig, yure_node *node)
{
    now.rig = rig;
    now.node = node;
    hash_rig(&now);
}

double scene_fill_frame(yure_placement *component, yure_transform *pose)
{
    fill_frame(&now);
    *component = now.frame.component;
    memcpy(pose, now.pose, sizeof now.pose);
    return now.frame.delta_time;
}

uint64_t scene_see_frame(const yure_transform *pose)
{
    memcpy(now.pose, pose, sizeof now.pose);
    hash_frame(&now);
    ++now.index;
    return now.hash;
}
