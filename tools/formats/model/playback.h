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

/// A time of play, brought back into the clip.
typedef struct clip_moment {
    double time;
    double slack; ///< A key this near counts as reached.
    double laps;  ///< Loops completed.
} clip_moment;

clip_moment playback_moment(const clip_playback *playback, double time);

#endif
