/// Plays a model's clip: a pose for any time.
#ifndef YURE_FORMATS_MODEL_PLAYBACK_H
#define YURE_FORMATS_MODEL_PLAYBACK_H

#include "model.h"

/// What a loop adds to a travelling node on each lap, in its parent's space: a turn about `axis`
/// through the origin, then a move.
typedef struct root_motion {
    int32_t node;
    dvec3 axis;
    double turn; ///< Radians.
    dvec3 move;
} root_motion;

typedef struct clip_playback {
    const asset_model *model;
    int32_t clip; ///< YURE_NONE plays the rest pose.
    bool loop;    ///< Otherwise the last pose holds.
    dvec3 travel; ///< The scene's own velocity, in its units a second.
    /// The highest nodes that end the clip away from where they began it, looping or not.
    root_motion *roots;
    uint32_t root_count;
} clip_playback;

void playback_init(clip_playback *playback, const asset_model *model, int32_t clip, bool loop,
                   dvec3 travel);

void playback_release(clip_playback *playback);

/// The clip's length in seconds. 0 without one.
double playback_length(const clip_playback *playback);

/// Writes every node's parent-local transform. A time within float precision of a key gives that
/// key exactly. A loop carries root motion on.
void playback_sample(const clip_playback *playback, double time, local_transform *pose);

/// Where travel has taken the scene: the `scene` of model_compose, and so the default component.
world_transform playback_scene(const clip_playback *playback, double time);

/// Sets the channel's part of `local` to its value at a time. Outside the keys the end holds.
void channel_sample(const model_channel *channel, double time, local_transform *local);

// The steps of sampling, for channels that move no node, such as morph weights.

/// A time of play, brought back into the clip.
typedef struct clip_moment {
    double time;
    double slack; ///< A key this near counts as reached.
    double laps;  ///< Loops completed.
} clip_moment;

clip_moment playback_moment(const clip_playback *playback, double time);

typedef struct key_span {
    uint32_t key;
    double share;  ///< Of the way to the next key. 0 on a key, and wherever one holds.
    double length; ///< Seconds to the next key.
} key_span;

key_span channel_find_span(const model_channel *channel, double time, double slack);

/// One of the `width` numbers in the channel's value.
double channel_component(const model_channel *channel, key_span span, size_t width, size_t index);

#endif
