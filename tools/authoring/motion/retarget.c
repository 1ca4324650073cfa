#include "retarget.h"

#include "added_pose.h"
#include "authoring/humanoid.h"
#include "authoring/study/person.h"
#include "key_times.h"
#include "pose_recording.h"
#include "retarget_map.h"

#include <stdio.h>

typedef struct target_pose {
    local_transform *local;
    world_transform *world;
} target_pose;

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
static void follow_offset_and_scale(const retarget_map *map, const target_pose *posed, int32_t node,
                                    const world_transform *parent, bool topmost)
{
    int32_t source = map->bindings[node].source;
    const skeleton_node *from = &map->source->nodes[source];
    dvec3 unmoved = map->source->rest_world[source].position;
    if (!topmost && from->parent != YURE_NONE)
        unmoved = world_point(&map->source_world[from->parent], from->rest.translation);
    dvec3 move =
        dvec3_scale(dvec3_sub(map->source_world[source].position, unmoved), map->size_ratio);
    local_transform *local = &posed->local[node];
    if (dvec3_length(move) > 1e-9 * map->target->size)
        local->translation =
            world_point_to_local(parent, dvec3_add(world_point(parent, local->translation),
                                                   dquat_rotate(map->facing, move)));
    dvec3 scale = map->source_pose[source].scale;
    local->scale.x *= ratio(scale.x, from->rest.scale.x);
    local->scale.y *= ratio(scale.y, from->rest.scale.y);
    local->scale.z *= ratio(scale.z, from->rest.scale.z);
}

static void pose_target(const retarget_map *map, double time, const target_pose *posed)
{
    const skeleton_tree *target = map->target;
    retarget_pose_source(map, time);
    skeleton_rest_pose(target, posed->local);
    int32_t top = YURE_NONE;
    for (uint32_t rank = 0; rank < target->node_count; ++rank) {
        int32_t node = target->order[rank];
        int32_t above = target->nodes[node].parent;
        world_transform parent = above == YURE_NONE ? WORLD_IDENTITY : posed->world[above];
        const bone_binding *binding = &map->bindings[node];
        local_transform *local = &posed->local[node];
        if (binding->source != YURE_NONE) {
            top = skeleton_descends(target, node, top) ? top : node;
            dquat turned = dquat_mul(map->source_world[binding->source].rotation, binding->offset);
            dquat rotation = dquat_mul(map->facing, turned);
            local->rotation =
                dquat_mirror(dquat_mul(dquat_inverse(parent.rotation), rotation), parent.scale);
            if (node == map->hips.node)
                local->translation =
                    world_point_to_local(&parent, hips_position(map, map->source_world, rotation));
            else if (binding->by_name)
                follow_offset_and_scale(map, posed, node, &parent, node == top);
        }
        posed->world[node] = world_compose(&parent, local);
    }
}

static bool record_poses(const retarget_map *map, const target_pose *posed,
                         pose_recording *recording)
{
    for (int32_t node = 0; node < (int32_t)map->target->node_count; ++node) {
        const bone_binding *binding = &map->bindings[node];
        for (model_path path = 0; binding->source != YURE_NONE && path < PATH_COUNT; ++path)
            if (path == PATH_ROTATION || binding->by_name ||
                (path == PATH_TRANSLATION && node == map->hips.node))
                pose_recording_add_track(recording, node, path);
    }
    double nodes = (double)map->source->node_count + map->target->node_count;
    bool fits = nodes * recording->frame_count <= ASSET_MAX_KEY_NUMBERS;
    for (uint32_t frame = 0; fits && frame < recording->frame_count; ++frame) {
        pose_target(map, recording->times[frame], posed);
        fits = pose_recording_store(recording, frame, posed->local);
    }
    return fits;
}

static bool resample_clip(const retarget_map *map, const target_pose *posed, yure_arena *arena,
                          model_clip *fitted, asset_log *log)
{
    const model_clip *clip = map->clip;
    pose_recording recording = {.arena = arena};
    recording.times =
        key_times_merge(clip->channels, clip->channel_count, arena, &recording.frame_count);
    if (recording.times && record_poses(map, posed, &recording))
        return pose_recording_finish(&recording, fitted);
    return asset_fail(log, map->source->path,
                      "\"%.80s\" is too long to retarget: the limits are %d frames and %d numbers. "
                      "Cut it into parts.",
                      clip->name, ASSET_MAX_FRAMES, ASSET_MAX_KEY_NUMBERS);
}

/// What becomes of a node of the source.
typedef struct source_use {
    int32_t target;
    bool is_counted;
} source_use;

static bool copy_clip(const model_clip *from, const source_use *uses, yure_arena *arena,
                      model_clip *fitted)
{
    for (uint32_t i = 0; i < from->channel_count; ++i) {
        model_channel channel = from->channels[i];
        channel.node = uses[channel.node].target;
        if (channel.node != YURE_NONE)
            clip_copy_channel(fitted, arena, &channel);
    }
    fitted->start = from->start;
    fitted->end = from->end;
    return !arena->failed;
}

static void find_targets(const retarget_map *map, source_use *uses)
{
    for (uint32_t i = 0; i < map->source->node_count; ++i)
        uses[i].target = YURE_NONE;
    for (uint32_t i = 0; i < map->target->node_count; ++i)
        if (map->bindings[i].source != YURE_NONE)
            uses[map->bindings[i].source].target = (int32_t)i;
}

/// Lists the animated bones that have no target. False if that is all of them.
static bool report_unmatched(const retarget_map *map, source_use *uses, asset_log *log)
{
    enum { LONGEST_SHOWN = 80, LIST_BYTES = 1500 };
    const skeleton_tree *source = map->source;
    const model_clip *clip = map->clip;
    char list[LIST_BYTES + 2 * LONGEST_SHOWN] = "";
    int length = 0;
    uint32_t animated = 0;
    uint32_t unmatched = 0;
    for (uint32_t i = 0; i < clip->channel_count; ++i) {
        int32_t node = clip->channels[i].node;
        if (uses[node].is_counted)
            continue;
        uses[node].is_counted = true;
        ++animated;
        unmatched += uses[node].target == YURE_NONE;
        if (uses[node].target == YURE_NONE && length < LIST_BYTES)
            length += snprintf(list + length, sizeof list - (size_t)length, "%s%.*s",
                               length ? ", " : "", LONGEST_SHOWN, source->nodes[node].name);
    }
    if (animated == 0)
        return asset_fail(log, source->path, "\"%.80s\" moves no bone. Choose another clip.",
                          clip->name);
    if (unmatched == animated)
        return asset_fail(
            log, source->path,
            "none of its bones (%.100s) matches one of the model's by name or humanoid "
            "role. Use a motion made for this skeleton, or rename its bones.",
            list);
    if (unmatched > 0)
        asset_warn(log, source->path, "%u of %u animated bones found no match: %s%s", unmatched,
                   animated, list, length < LIST_BYTES ? "" : "...");
    return true;
}

bool retarget_clip(const skeleton_tree *target, const skeleton_tree *source, const model_clip *clip,
                   yure_arena *arena, model_clip *fitted, asset_log *log)
{
    yure_arena scratch = {.allocator = arena->allocator};
    source_use *uses = yure_arena_array(&scratch, source->node_count, sizeof *uses);
    target_pose posed = {yure_arena_array(&scratch, target->node_count, sizeof *posed.local),
                         yure_arena_array(&scratch, target->node_count, sizeof *posed.world)};
    model_clip trimmed = *clip;
    trimmed.channels =
        yure_arena_copy(&scratch, clip->channels, clip->channel_count, sizeof *clip->channels);
    if (trimmed.channels && !source->is_capture) { // A capture was trimmed as it was read.
        skip_added_pose(&trimmed, source, log);
        clip = &trimmed;
    }
    if (skeleton_is_humanoid(source))
        target = as_person(target, &scratch);
    else if (skeleton_is_humanoid(target))
        source = as_person(source, &scratch);
    retarget_map map;
    bool done = false;
    if (retarget_map_init(&map, target, source, clip, &scratch)) {
        find_targets(&map, uses);
        done = report_unmatched(&map, uses, log) &&
               (map.identical ? copy_clip(clip, uses, arena, fitted)
                              : resample_clip(&map, &posed, arena, fitted, log));
    }
    if (scratch.failed || arena->failed)
        done = asset_out_of_memory(log);
    yure_arena_release(&scratch);
    return done;
}
