#include "pose_recording.h"

#include <math.h>
#include <string.h>

/// Relative. Floats that differ by less differ only in their rounding.
static const double LEAST_CHANGE = 3e-7;

void pose_recording_init(pose_recording *recording, yure_arena *arena, uint32_t frame_count)
{
    *recording = (pose_recording){.arena = arena,
                                  .times = yure_arena_array(arena, frame_count, sizeof(double)),
                                  .frame_count = frame_count};
}

void pose_recording_add_track(pose_recording *recording, int32_t node, model_path path)
{
    recorded_track *tracks = yure_arena_grow(recording->arena, recording->tracks,
                                             recording->track_count, sizeof *tracks);
    if (!tracks)
        return;
    tracks[recording->track_count++] = (recorded_track){.node = node, .path = path};
    recording->tracks = tracks;
}

void local_read_path(const local_transform *local, model_path path, float *out)
{
    if (path == PATH_ROTATION)
        dquat_to_floats(dquat_unit(local->rotation), out);
    else
        dvec3_to_floats(path == PATH_TRANSLATION ? local->translation : local->scale, out);
}

static bool has_changed(const recorded_track *track, const local_transform *now)
{
    const local_transform *first = &track->first;
    if (track->path == PATH_ROTATION)
        return dquat_angle(first->rotation, now->rotation) > LEAST_CHANGE;
    if (track->path == PATH_SCALE)
        return dvec3_distance(first->scale, now->scale) > LEAST_CHANGE * dvec3_length(now->scale);
    // Far from the origin, a small share of the distance would still be seen.
    return dvec3_distance(first->translation, now->translation) >
           LEAST_CHANGE * fmin(dvec3_length(now->translation), 100);
}

static bool begin_keys(pose_recording *recording, recorded_track *track, uint32_t frame)
{
    size_t width = path_width(track->path);
    recording->numbers += width * recording->frame_count;
    if (recording->numbers > ASSET_MAX_KEY_NUMBERS)
        return false;
    track->values =
        yure_arena_array(recording->arena, recording->frame_count, width * sizeof(float));
    if (!track->values)
        return false;
    for (size_t earlier = 0; earlier < frame; ++earlier)
        local_read_path(&track->first, track->path, track->values + earlier * width);
    return true;
}

/// Some players blend quaternions as they are, so neighbours must be on the same side.
static void keep_sign(float *key)
{
    const float *before = key - 4;
    if (key[0] * before[0] + key[1] * before[1] + key[2] * before[2] + key[3] * before[3] < 0)
        for (int i = 0; i < 4; ++i)
            key[i] = -key[i];
}

bool pose_recording_store(pose_recording *recording, uint32_t frame, const local_transform *pose)
{
    for (uint32_t i = 0; i < recording->track_count; ++i) {
        recorded_track *track = &recording->tracks[i];
        const local_transform *now = &pose[track->node];
        if (frame == 0)
            track->first = *now;
        else if (!track->values && has_changed(track, now) && !begin_keys(recording, track, frame))
            return false;
        if (!track->values)
            continue;
        float *key = track->values + (size_t)frame * path_width(track->path);
        local_read_path(now, track->path, key);
        if (track->path == PATH_ROTATION && frame > 0)
            keep_sign(key);
    }
    return true;
}

void pose_recording_fetch(const pose_recording *recording, uint32_t frame, local_transform *pose)
{
    for (uint32_t i = 0; i < recording->track_count; ++i) {
        const recorded_track *track = &recording->tracks[i];
        float key[4];
        size_t width = path_width(track->path);
        if (track->values)
            memcpy(key, track->values + frame * width, width * sizeof *key);
        else
            local_read_path(&track->first, track->path, key);
        if (track->path == PATH_ROTATION)
            pose[track->node].rotation = dquat_from_floats(key);
        else if (track->path == PATH_TRANSLATION)
            pose[track->node].translation = dvec3_from_floats(key);
        else
            pose[track->node].scale = dvec3_from_floats(key);
    }
}

bool track_is_at_rest(const recorded_track *track, const local_transform *rest)
{
    return !track->values && !has_changed(track, rest);
}

bool pose_recording_finish(const pose_recording *recording, model_clip *clip)
{
    const double ends[] = {recording->times[0], recording->times[recording->frame_count - 1]};
    for (uint32_t i = 0; i < recording->track_count; ++i) {
        const recorded_track *track = &recording->tracks[i];
        model_channel channel = {track->node,      track->path,
                                 KEYS_LINEAR,      recording->frame_count,
                                 recording->times, track->values};
        if (track->values) {
            clip_adopt_channel(clip, recording->arena, &channel);
            continue;
        }
        float held[8];
        local_read_path(&track->first, track->path, held);
        local_read_path(&track->first, track->path, held + path_width(track->path));
        channel.key_count = recording->frame_count > 1 ? 2 : 1;
        channel.times = ends;
        channel.values = held;
        clip_copy_channel(clip, recording->arena, &channel);
    }
    return !recording->arena->failed;
}
