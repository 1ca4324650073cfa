/// A clip as plain arrays of keys, laid out as in glTF, and its value at any time.
#ifndef YURE_AUTHORING_MOTION_CLIP_H
#define YURE_AUTHORING_MOTION_CLIP_H

#include "authoring/transform.h"
#include "config/arena.h"

enum {
    /// Numbers in a file's keyframes once decoded, and likewise in a retargeted or baked clip.
    ASSET_MAX_KEY_NUMBERS = 64000000,
    ASSET_MAX_FRAMES = 1000000, ///< Of a retargeted or baked clip.
};

typedef enum model_path { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_COUNT } model_path;

typedef enum model_interpolation { KEYS_LINEAR, KEYS_STEP, KEYS_CUBIC } model_interpolation;

typedef struct model_channel {
    int32_t node;
    model_path path;
    model_interpolation interpolation;
    uint32_t key_count;  ///< At least 1.
    const double *times; ///< Seconds, never descending.
    /// 3 floats a key, or 4 for a rotation. A cubic key has three such: in, value, out.
    const float *values;
} model_channel;

typedef struct model_clip {
    const char *name; ///< Unique and never empty, like a node's.
    model_channel *channels;
    uint32_t channel_count;
    double start; ///< The first key's time. A loop returns here.
    double end;   ///< The last key's time, which is the clip's length.
    /// Its index among the animations of the model's glTF document, or YURE_NONE.
    int32_t source;
} model_clip;

/// The floats in one value: 4 for a rotation, otherwise 3.
uint32_t path_width(model_path path);

uint32_t channel_values_per_key(const model_channel *channel);

/// Adds a channel whose keys stay where they are. False when memory has run out.
bool clip_adopt_channel(model_clip *clip, yure_arena *arena, const model_channel *channel);

/// The same with a copy of the keys.
bool clip_copy_channel(model_clip *clip, yure_arena *arena, const model_channel *channel);

/// Files store times as floats, so frame 7 of 60 is near its key but not on it. This is how near.
double time_slack(double time);

/// Sets the keyed parts of a pose. A key within `slack` of the time counts as reached.
void clip_sample(const model_clip *clip, double time, double slack, local_transform *pose);

/// Sets the channel's part of `local` to its value at a time. Outside the keys the end holds.
void channel_sample(const model_channel *channel, double time, local_transform *local);

// The steps of sampling, for channels that move no node, such as morph weights.

typedef struct key_span {
    uint32_t key;
    double share;  ///< Of the way to the next key. 0 on a key, and wherever one holds.
    double length; ///< Seconds to the next key.
} key_span;

key_span channel_find_span(const model_channel *channel, double time, double slack);

/// One of the `width` numbers in the channel's value.
double channel_component(const model_channel *channel, key_span span, size_t width, size_t index);

#endif
