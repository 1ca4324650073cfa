#include "authoring/motion/key_times.h"
#include "authoring/motion/pose_recording.h"
#include "foreign_scene.h"
#include "formats/model/playback.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct folded_keys {
    model_channel channels[PATH_COUNT * MAX_FOLDED]; ///< Their nodes index a folded_nodes.
    uint32_t count;
    double ticks_per_second;
    asset_pool pool;
} folded_keys;

static void add_keys(folded_keys *all, int32_t node, model_path path, const struct aiNodeAnim *keys)
{
    const unsigned counts[PATH_COUNT] = {keys->mNumPositionKeys, keys->mNumRotationKeys,
                                         keys->mNumScalingKeys};
    uint32_t width = path_width(path);
    double *times = pool_alloc(&all->pool, counts[path], sizeof *times);
    float *values = pool_alloc(&all->pool, counts[path], width * sizeof *values);
    for (size_t i = 0; i < counts[path]; ++i) {
        if (path == PATH_ROTATION) {
            struct aiQuaternion q = keys->mRotationKeys[i].mValue;
            dquat_to_floats((dquat){q.x, q.y, q.z, q.w}, values + i * width);
            times[i] = keys->mRotationKeys[i].mTime;
        } else {
            struct aiVectorKey key =
                (path == PATH_SCALE ? keys->mScalingKeys : keys->mPositionKeys)[i];
            dvec3_to_floats((dvec3){key.mValue.x, key.mValue.y, key.mValue.z}, values + i * width);
            times[i] = key.mTime;
        }
        times[i] = fmax(times[i] / all->ticks_per_second, i ? times[i - 1] : -INFINITY);
    }
    if (counts[path] > 0)
        all->channels[all->count++] =
            (model_channel){node, path, KEYS_LINEAR, counts[path], times, values};
}

static void write_tracks(gltf_builder *builder, json_t *animation, int32_t node,
                         const pose_recording *recording, const local_transform *rest)
{
    for (uint32_t i = 0; i < recording->track_count; ++i) {
        const recorded_track *track = &recording->tracks[i];
        model_channel channel = {
            node,         track->path, KEYS_LINEAR, recording->frame_count, recording->times,
            track->values};
        if (track_is_at_rest(track, rest))
            continue;
        if (!track->values) {
            float *value = pool_alloc(&builder->pool, 4, sizeof *value);
            local_read_path(&track->first, track->path, value);
            channel.values = value;
            channel.key_count = 1;
        }
        builder_add_channel(builder, animation, &channel);
    }
}

/// Keys on a node itself are its whole transform, although Assimp still puts its helpers above it.
static void clear_own_helpers(folded_nodes *folded)
{
    const char *name = folded->nodes[0]->source->mName.data;
    size_t length = strlen(name);
    for (int32_t i = 1; i < folded->count; ++i) {
        const char *helper = folded->nodes[i]->source->mName.data;
        if (strncmp(helper, name, length) == 0 &&
            strncmp(helper + length, FBX_HELPER_MARK, strlen(FBX_HELPER_MARK)) == 0)
            folded->locals[i] = LOCAL_IDENTITY;
    }
}

static bool add_node_keys(foreign_scene *scene, json_t *animation, const foreign_node *node,
                          double ticks_per_second)
{
    folded_nodes folded = foreign_gather_helpers(scene, node);
    local_transform rest = foreign_fold(&folded);
    if (node->keys)
        clear_own_helpers(&folded);
    folded_keys keys = {.ticks_per_second = ticks_per_second};
    for (int32_t i = 0; i < folded.count; ++i)
        for (model_path path = 0; folded.nodes[i]->keys && path < PATH_COUNT; ++path)
            add_keys(&keys, i, path, folded.nodes[i]->keys);
    pose_recording recording = {.arena = &scene->keys};
    if (keys.count > 0)
        recording.times =
            key_times_merge(keys.channels, keys.count, &scene->keys, &recording.frame_count);
    for (model_path path = 0; recording.times && path < PATH_COUNT; ++path)
        pose_recording_add_track(&recording, 0, path);
    for (uint32_t frame = 0; recording.times && frame < recording.frame_count; ++frame) {
        for (uint32_t i = 0; i < keys.count; ++i)
            channel_sample(&keys.channels[i], recording.times[frame],
                           &folded.locals[keys.channels[i].node]);
        local_transform local = foreign_fold(&folded);
        pose_recording_store(&recording, frame, &local); // One node's frames always fit.
    }
    write_tracks(&scene->builder, animation, node->index, &recording, &rest);
    pool_release(&keys.pool);
    return keys.count == 0 || recording.times;
}

bool foreign_add_animation(foreign_scene *scene, const struct aiAnimation *source)
{
    const double assumed_ticks_per_second = 25;
    for (uint32_t i = 0; i < scene->node_count; ++i)
        scene->nodes[i].keys = NULL;
    for (unsigned i = 0; i < source->mNumChannels; ++i) {
        int32_t node = foreign_find_node(scene, &source->mChannels[i]->mNodeName);
        if (node != YURE_NONE)
            scene->nodes[node].keys = source->mChannels[i];
    }
    json_t *animation = json_pack("{so}", "name", json_from_text(source->mName.data));
    double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : assumed_ticks_per_second;
    for (uint32_t i = 0; i < scene->node_count; ++i)
        if (scene->nodes[i].index != YURE_NONE &&
            !add_node_keys(scene, animation, &scene->nodes[i], rate))
            return false;
    if (json_object_get(animation, "channels"))
        json_list_add(scene->builder.root, "animations", animation);
    if (source->mNumMorphMeshChannels > 0)
        foreign_note_loss(
            scene,
            "the blend shape keys of \"%.80s\" are left out. Export it as glTF to keep them.",
            source->mName.data);
    return true;
}
