// Tells a jump from fast motion, for things that jump together. It knows no bones.
//
// A frame's motion is the last frame's place as seen from this one's. It is a jump if the motion so
// far does not explain it. What is felt instead is the motion so far, going on as it was.
//
// One frame cannot tell a jump from a very sudden start. A jump is soon over, even where a clip's
// keys spread it over several frames. What goes on for longer was a start, and is felt from then
// on.
#ifndef YURE_CLOCK_WATCH_H
#define YURE_CLOCK_WATCH_H

#include "base/geometry.h"

#include <stdbool.h>

// A motion as two vectors, which add and scale: its move, and its turn in about radians.
typedef struct yure_stride {
    vec3s move, turn;
} yure_stride;

// What is remembered of one thing.
typedef struct yure_pace {
    yure_stride felt; // in a second
    yure_stride odd;  // in a second, in the last frame that nothing explained
    float longest;    // of the moves felt lately, squared: a body on a slow tick moves in hops
} yure_pace;

// And of them all.
typedef struct yure_watch {
    float doubt;     // seconds since a jump began; 0 when none goes on
    float quiet;     // seconds since the last frame of it
    uint8_t is_set;  // whether any motion has been seen
    uint8_t counted; // whether the jump was found, rather than told
    uint8_t unused[2];
} yure_watch;

// What may be new in a frame's motion.
typedef struct yure_allowance {
    float meter;       // in the motion's units
    float start_speed; // metres a second from a standstill; 0 lets any move pass
    bool watches_turns;
    bool loops; // whether a sudden move against the travel is a looping root, rather than a dodge
} yure_allowance;

typedef struct yure_verdict {
    float share; // of the frame's own motion in what is felt
    int jumps;   // what it adds to a count of jumps: -1 where one has turned out to be a start
} yure_verdict;

// Judges a frame of more than 0 seconds, and replaces each motion by what is to be felt. `is_told`
// makes it a jump.
yure_verdict yure_judge_frame(yure_watch *watch, yure_pace *paces, yure_rigid *motions,
                              uint32_t count, const yure_allowance *allowance, float seconds,
                              bool is_told);

// The felt motion, going on for this long.
yure_rigid yure_motion_at(const yure_pace *pace, float seconds);

#endif
