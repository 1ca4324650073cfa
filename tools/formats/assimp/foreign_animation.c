#include "authoring/motion/key_times.h"
#include "authoring/motion/pose_recording.h"
#include "foreign_scene.h"

#include <math.h>

/// Whose own transform a channel gives.
enum { OF_NODE, OF_PARENT };

typedef struct node_keys {
    model_channel channels[PATH_COUNT + 1];
    uint32_t count;
    const assimp_library *library;
    double ticks_per_second;
    asset_pool pool;
} node_keys;

static void add_keys(node_keys *all, int32_t node, model_path path, const struct aiNodeAnim *keys)
{
    const unsigned counts[PATH_COUNT] = {keys->mNumPositionKeys, keys->mNumRotationKeys,
                                         keys->mNumScalingKeys};
    uint32_t width = path_width(path);
    double *times = pool_alloc(&all->pool, counts[path], sizeof *times);
    float *values = pool_alloc(&all->pool, counts[path], width * sizeof *values);
    for (size_t i = 0; i < counts[path]; ++i) {
        if (path == PATH_ROTATION) {
            const struct aiQuatKey *key = assimp_rotation_key(all->library, keys, i);
            struct aiQuaternion q = key->mValue;
            dquat_to_floats((dquat){q.x, q.y, q.z, q.w}, values + i * width);
            times[i] = key->mTime;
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

static void write_tracks(gltf_builder *builder, json_t *animation, const foreign_node *node,
                         const pose_recording *recording, const local_transform rest[PLACED_COUNT])
{
    for (uint32_t i = 0; i < recording->track_count; ++i) {
        const recorded_track *track = &recording->tracks[i];
        int32_t index = track->node == PLACED_NODE ? node->index : node->compensator;
        model_channel channel = {
            index,        track->path, KEYS_LINEAR, recording->frame_count, recording->times,
            track->values};
        if (track_is_at_rest(track, &rest[track->node]))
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

/// Assimp takes keys from matrices, which do not tell which axes a scale mirrored. The rest does.
static void mirror_as_at_rest(local_transform *own, dvec3 rest_scale)
{
    dvec3 kept = {own->scale.x * rest_scale.x >= 0, own->scale.y * rest_scale.y >= 0,
                  own->scale.z * rest_scale.z >= 0};
    if (kept.x + kept.y + kept.z != 1)
        return;
    own->rotation = dquat_mul(own->rotation, (dquat){kept.x, kept.y, kept.z, 0});
    own->scale = (dvec3){copysign(own->scale.x, rest_scale.x), copysign(own->scale.y, rest_scale.y),
                         copysign(own->scale.z, rest_scale.z)};
}

static void record(const foreign_scene *scene, const foreign_node *node, const node_keys *keys,
                   pose_recording *recording)
{
    const foreign_node *parent = &scene->nodes[node->parent];
    for (int32_t part = PLACED_NODE; part < PLACED_COUNT; ++part)
        for (model_path path = 0; path < PATH_COUNT; ++path)
            pose_recording_add_track(recording, part, path);
    for (uint32_t frame = 0; frame < recording->frame_count; ++frame) {
        local_transform own[] = {[OF_NODE] = node->own, [OF_PARENT] = parent->own};
        for (uint32_t i = 0; i < keys->count; ++i)
            channel_sample(&keys->channels[i], recording->times[frame],
                           &own[keys->channels[i].node]);
        mirror_as_at_rest(&own[OF_NODE], node->own.scale);
        mirror_as_at_rest(&own[OF_PARENT], parent->own.scale);
        local_transform placed[PLACED_COUNT];
        foreign_place(scene, node, &own[OF_NODE], own[OF_PARENT].scale, placed);
        pose_recording_store(recording, frame, placed); // One node's frames always fit.
    }
}

static bool add_node_keys(foreign_scene *scene, json_t *animation, const foreign_node *node,
                          double ticks_per_second)
{
    const foreign_node *parent = &scene->nodes[node->parent];
    node_keys keys = {.library = scene->library, .ticks_per_second = ticks_per_second};
    for (model_path path = 0; node->keys && path < PATH_COUNT; ++path)
        add_keys(&keys, OF_NODE, path, node->keys);
    if (node->pivots.compensates && parent->keys)
        add_keys(&keys, OF_PARENT, PATH_SCALE, parent->keys);
    if (keys.count == 0)
        return true;
    pose_recording recording = {.arena = &scene->keys};
    recording.times =
        key_times_merge(keys.channels, keys.count, &scene->keys, &recording.frame_count);
    if (recording.times) {
        local_transform rest[PLACED_COUNT];
        foreign_place(scene, node, &node->own, parent->own.scale, rest);
        record(scene, node, &keys, &recording);
        write_tracks(&scene->builder, animation, node, &recording, rest);
    }
    pool_release(&keys.pool);
    return recording.times != NULL;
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
    for (uint32_t i = 1; i < scene->node_count; ++i)
        if (!add_node_keys(scene, animation, &scene->nodes[i], rate))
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
