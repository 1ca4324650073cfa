#include "motion.h"

#include "authoring/retarget.h"
#include "config/text.h"
#include "formats/io/asset_limits.h"
#include "formats/io/file.h"
#include "key_times.h"
#include "pose_recording.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Both skeletons in one frame.
typedef struct pose_pair {
    local_transform *source_pose, *target_pose;
    world_transform *source_world, *target_world;
} pose_pair;

static dvec3 hips_position(const retarget_map *map, const world_transform *source, dquat rotation)
{
    const hips_binding *hips = &map->hips;
    dvec3 at =
        dvec3_lerp(source[hips->sources[0]].position, source[hips->sources[1]].position, 0.5);
    dvec3 away = dvec3_scale(dvec3_sub(at, hips->source_origin), map->size_ratio);
    return dvec3_sub(dvec3_add(hips->target_origin, dquat_rotate(map->facing, away)),
                     dquat_rotate(rotation, hips->pivot));
}

static double ratio(double now, double rest)
{
    return rest != 0 ? now / rest : 1;
}

/// The topmost bound node takes all of its source's travel, and one below it only its own.
static void follow_offset_and_scale(const retarget_map *map, const pose_pair *pair, int32_t node,
                                    const world_transform *parent, bool topmost)
{
    int32_t source = map->bindings[node].source;
    const model_node *from = &map->source->nodes[source];
    dvec3 unmoved = map->source_rest[source].position;
    if (!topmost && from->parent != YURE_NONE)
        unmoved = world_point(&pair->source_world[from->parent], from->rest.translation);
    dvec3 move =
        dvec3_scale(dvec3_sub(pair->source_world[source].position, unmoved), map->size_ratio);
    local_transform *local = &pair->target_pose[node];
    if (dvec3_length(move) > 1e-9 * map->target->size)
        local->translation =
            world_point_to_local(parent, dvec3_add(world_point(parent, local->translation),
                                                   dquat_rotate(map->facing, move)));
    dvec3 scale = pair->source_pose[source].scale;
    local->scale.x *= ratio(scale.x, from->rest.scale.x);
    local->scale.y *= ratio(scale.y, from->rest.scale.y);
    local->scale.z *= ratio(scale.z, from->rest.scale.z);
}

static void pose_target(const retarget_map *map, double time, const pose_pair *pair)
{
    const asset_model *target = map->target;
    playback_sample(&map->playback, time, pair->source_pose);
    model_compose(map->source, pair->source_pose, NULL, pair->source_world);
    model_rest_pose(target, pair->target_pose);
    int32_t top = YURE_NONE;
    for (uint32_t rank = 0; rank < target->node_count; ++rank) {
        int32_t node = target->order[rank];
        int32_t above = target->nodes[node].parent;
        world_transform parent = above == YURE_NONE ? WORLD_IDENTITY : pair->target_world[above];
        const bone_binding *binding = &map->bindings[node];
        local_transform *local = &pair->target_pose[node];
        if (binding->source != YURE_NONE) {
            top = model_descends(target, node, top) ? top : node;
            dquat turned = dquat_mul(pair->source_world[binding->source].rotation, binding->offset);
            dquat rotation = dquat_mul(map->facing, turned);
            local->rotation =
                dquat_mirror(dquat_mul(dquat_inverse(parent.rotation), rotation), parent.scale);
            if (node == map->hips.node)
                local->translation =
                    world_point_to_local(&parent, hips_position(map, pair->source_world, rotation));
            else if (binding->by_name)
                follow_offset_and_scale(map, pair, node, &parent, node == top);
        }
        pair->target_world[node] = world_compose(&parent, local);
    }
}

static bool record_poses(const retarget_map *map, pose_recording *recording)
{
    for (int32_t node = 0; node < (int32_t)map->target->node_count; ++node) {
        const bone_binding *binding = &map->bindings[node];
        for (model_path path = 0; binding->source != YURE_NONE && path < PATH_COUNT; ++path)
            if (path == PATH_ROTATION || binding->by_name ||
                (path == PATH_TRANSLATION && node == map->hips.node))
                pose_recording_add_track(recording, node, path);
    }
    asset_pool pool = {0};
    pose_pair pair = {
        pool_alloc(&pool, map->source->node_count, sizeof(local_transform)),
        pool_alloc(&pool, map->target->node_count, sizeof(local_transform)),
        pool_alloc(&pool, map->source->node_count, sizeof(world_transform)),
        pool_alloc(&pool, map->target->node_count, sizeof(world_transform)),
    };
    double nodes = (double)map->source->node_count + map->target->node_count;
    bool fits = nodes * recording->frame_count <= ASSET_MAX_KEY_NUMBERS;
    for (uint32_t frame = 0; fits && frame < recording->frame_count; ++frame) {
        pose_target(map, recording->times[frame], &pair);
        fits = pose_recording_store(recording, frame, pair.target_pose);
    }
    pool_release(&pool);
    return fits;
}

static int32_t resample_clip(asset_model *model, const retarget_map *map, const char *name,
                             asset_log *log)
{
    const model_clip *clip = &map->source->clips[map->playback.clip];
    pose_recording recording = {0};
    recording.times = key_times_merge(clip->channels, clip->channel_count, &recording.frame_count);
    if (recording.times && record_poses(map, &recording))
        return pose_recording_finish(&recording, model, name);
    pose_recording_release(&recording);
    asset_fail(log, map->source->path,
               "\"%.80s\" is too long to retarget: the limits are %d frames and %d numbers. Cut it "
               "into parts.",
               clip->name, ASSET_MAX_FRAMES, ASSET_MAX_KEY_NUMBERS);
    return YURE_NONE;
}

/// `targets` gives each source node's.
static int32_t copy_clip(asset_model *model, const model_clip *from, const int32_t *targets,
                         const char *name)
{
    int32_t clip = model_add_clip(model, name);
    for (uint32_t i = 0; i < from->channel_count; ++i) {
        model_channel channel = from->channels[i];
        channel.node = targets[channel.node];
        if (channel.node != YURE_NONE)
            model_add_channel(model, clip, &channel);
    }
    model->clips[clip].start = from->start;
    model->clips[clip].end = from->end;
    return clip;
}

static int32_t *find_targets(const retarget_map *map)
{
    int32_t *targets = asset_alloc(map->source->node_count, sizeof *targets);
    for (uint32_t i = 0; i < map->source->node_count; ++i)
        targets[i] = YURE_NONE;
    for (uint32_t i = 0; i < map->target->node_count; ++i)
        if (map->bindings[i].source != YURE_NONE)
            targets[map->bindings[i].source] = (int32_t)i;
    return targets;
}

/// Lists the animated bones that have no target. False if that is all of them.
static bool report_unmatched(const retarget_map *map, const int32_t *targets, asset_log *log)
{
    enum { LONGEST_SHOWN = 80, LIST_BYTES = 1500 };
    const asset_model *source = map->source;
    const model_clip *clip = &source->clips[map->playback.clip];
    bool *seen = asset_alloc(source->node_count, sizeof *seen);
    char list[LIST_BYTES + 2 * LONGEST_SHOWN] = "";
    int length = 0;
    uint32_t animated = 0;
    uint32_t unmatched = 0;
    for (uint32_t i = 0; i < clip->channel_count; ++i) {
        int32_t node = clip->channels[i].node;
        if (seen[node])
            continue;
        seen[node] = true;
        ++animated;
        unmatched += targets[node] == YURE_NONE;
        if (targets[node] == YURE_NONE && length < LIST_BYTES)
            length += snprintf(list + length, sizeof list - (size_t)length, "%s%.*s",
                               length ? ", " : "", LONGEST_SHOWN, source->nodes[node].name);
    }
    free(seen);
    if (animated == 0)
        return asset_fail(log, source->path,
                          "\"%.80s\" moves no bone. Choose another clip with --animation.",
                          clip->name);
    if (unmatched == animated)
        return asset_fail(log, source->path,
                          "none of its bones (%.100s) matches one of %.80s by name or humanoid "
                          "role. Use a motion made for this skeleton, or rename its bones.",
                          list, path_base_name(map->target->path));
    if (unmatched > 0)
        asset_warn(log, source->path, "%u of %u animated bones found no match: %s%s", unmatched,
                   animated, list, length < LIST_BYTES ? "" : "...");
    return true;
}

/// A file's only clip often has a name that says nothing, such as "Take 001". The file's says more.
static void name_clip(const asset_model *source, int32_t clip, char name[YURE_MAX_NAME_LENGTH])
{
    const char *file = path_base_name(source->path);
    const char *dot = strrchr(file, '.');
    if (source->clip_count == 1 && dot && dot > file)
        (void)snprintf(name, YURE_MAX_NAME_LENGTH, "%.*s", (int)(dot - file), file);
    else
        (void)snprintf(name, YURE_MAX_NAME_LENGTH, "%s", source->clips[clip].name);
}

int32_t motion_retarget(asset_model *model, const asset_model *source, int32_t clip, asset_log *log)
{
    char name[YURE_MAX_NAME_LENGTH];
    name_clip(source, clip, name);
    retarget_map map;
    retarget_map_init(&map, model, source, clip);
    int32_t *targets = find_targets(&map);
    int32_t added = YURE_NONE;
    if (report_unmatched(&map, targets, log))
        added = map.identical ? copy_clip(model, &source->clips[clip], targets, name)
                              : resample_clip(model, &map, name, log);
    free(targets);
    retarget_map_release(&map);
    return added;
}

static int32_t choose_clip(const asset_model *source, const char *animation, asset_log *log)
{
    if (source->clip_count == 0) {
        asset_fail(log, source->path, "has no animation. Give --motion a file that has one.");
        return YURE_NONE;
    }
    int32_t clip = animation ? model_find_clip(source, animation) : 0;
    if (clip != YURE_NONE)
        return clip;
    yure_nearest nearest = {.wanted = animation};
    for (uint32_t i = 0; i < source->clip_count; ++i)
        yure_nearest_offer(&nearest, source->clips[i].name);
    asset_fail(log, source->path,
               "has no clip \"%s\". Did you mean \"%s\"? `yure inspect` lists them.",
               yure_show(animation).text, yure_show(nearest.best).text);
    return YURE_NONE;
}

int32_t motion_load(asset_model *model, const char *path, const char *animation, asset_log *log)
{
    asset_model *source = model_load(path, log);
    int32_t clip = source ? choose_clip(source, animation, log) : YURE_NONE;
    if (clip != YURE_NONE)
        clip = motion_retarget(model, source, clip, log);
    model_destroy(source);
    return clip;
}
