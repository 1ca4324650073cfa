/// Poses, one after another, that become a clip's keys.
#ifndef YURE_AUTHORING_MOTION_POSE_RECORDING_H
#define YURE_AUTHORING_MOTION_POSE_RECORDING_H

#include "clip.h"

typedef struct recorded_track {
    int32_t node;
    model_path path;
    local_transform first; ///< The node's transform in frame 0.
    float *values;         ///< NULL for as long as every frame equals the first.
} recorded_track;

typedef struct pose_recording {
    yure_arena *arena; ///< Holds all of it, and says when memory has run out.
    double *times;     ///< The caller fills these.
    uint32_t frame_count;
    recorded_track *tracks;
    uint32_t track_count;
    size_t numbers; ///< In all `values`.
} pose_recording;

void pose_recording_init(pose_recording *recording, yure_arena *arena, uint32_t frame_count);

void pose_recording_add_track(pose_recording *recording, int32_t node, model_path path);

/// Frames come in order. False once the keys would pass ASSET_MAX_KEY_NUMBERS, or memory has
/// run out.
bool pose_recording_store(pose_recording *recording, uint32_t frame, const local_transform *pose);

/// Sets the recorded parts of a pose to those of a stored frame.
void pose_recording_fetch(const pose_recording *recording, uint32_t frame, local_transform *pose);

/// Whether every frame so far has left the node as it is at rest.
bool track_is_at_rest(const recorded_track *track, const local_transform *rest);

/// Adds the keys to a clip. A track that never changed gets a key at each end. False when memory
/// has run out.
bool pose_recording_finish(const pose_recording *recording, model_clip *clip);

/// One part of a transform, as a key's floats.
void local_read_path(const local_transform *local, model_path path, float *out);

#endif
