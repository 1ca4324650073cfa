/// When frames happen: at a steady rate, jittered, with hitches, or as captured from a game.
#ifndef YURE_CLI_PLAY_TIMELINE_H
#define YURE_CLI_PLAY_TIMELINE_H

#include "cli/console/options.h"
#include "formats/io/memory.h"
#include "frame_times.h"

#include <stdint.h>

#define MIN_FPS 0.01
#define MAX_FPS 100000
#define MAX_SECONDS 1e6

typedef struct timeline_options {
    number_option fps;
    number_option seconds;
    number_option jitter;
    number_option hitch;
    number_option hitch_every;
    const char *frame_times;
} timeline_options;

extern const option TIMELINE_OPTIONS[];

typedef struct frame_rate {
    double fps;
    double jitter;             ///< The most that a frame differs from 1 / fps, in percent.
    double hitch, hitch_every; ///< Seconds. A hitch of 0 is none.
    int32_t seed;
    const frame_times *captured; ///< Instead of all the above.
    double seconds;              ///< How long to play. Captured times may end sooner.
} frame_rate;

/// Refuses an option that would have no effect.
bool timeline_options_check(const timeline_options *options);

/// The rate that the options describe, but for --frame-times. `clip_length` is the default length.
frame_rate frame_rate_from_options(const timeline_options *options, double clip_length,
                                   number_option seed);

/// Reads the file of --frame-times into `times`, and makes `rate` play it.
bool frame_rate_capture(frame_rate *rate, const timeline_options *options, frame_times *times);

/// Refuses a rate that would take more than MAX_FRAMES.
bool frame_rate_check(const frame_rate *rate);

/// Such as "60", "60 uneven" or "captured".
const char *frame_rate_name(const frame_rate *rate, asset_pool *pool);

/// The options that play this rate again, but for --seed.
timeline_options frame_rate_options(const frame_rate *rate);

/// Starts as `{.rate = rate}`, which is frame 0.
typedef struct timeline {
    const frame_rate *rate;
    size_t frame;
    double time; ///< The sum of the frames' lengths.
    double delta_time;
    double last_hitch;
} timeline;

/// Moves to the next frame. False at the end.
bool timeline_next(timeline *line);

#endif
