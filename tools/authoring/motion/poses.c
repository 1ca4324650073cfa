#include "poses.h"

enum { POSES_PER_CLIP = 24, MOST_POSES = 480, MOST_POSED_NODES = 1000000 };

const yure_transform *sample_poses(const skeleton_tree *skeleton, const model_clip *clips,
                                   uint32_t clip_count, yure_arena *arena, uint32_t *pose_count)
{
    size_t nodes = skeleton->node_count, count = (size_t)clip_count * POSES_PER_CLIP;
    count = count < MOST_POSES ? count : MOST_POSES;
    count = count * nodes < MOST_POSED_NODES ? count : MOST_POSED_NODES / nodes;
    yure_transform *poses = yure_arena_array(arena, count * nodes, sizeof *poses);
    local_transform *pose = yure_arena_array(arena, nodes, sizeof *pose);
    if (!poses || !pose)
        return NULL;
    for (size_t i = 0; i < count; ++i) {
        double place = ((double)i + 0.5) / (double)count * clip_count;
        const model_clip *clip = &clips[(size_t)place];
        double share = place - (double)(size_t)place;
        skeleton_rest_pose(skeleton, pose);
        clip_sample(clip, clip->start + (clip->end - clip->start) * share, 0, pose);
        for (size_t node = 0; node < nodes; ++node)
            poses[i * nodes + node] = local_to_floats(&pose[node]);
    }
    *pose_count = (uint32_t)count;
    return poses;
}
