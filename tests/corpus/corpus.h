/// A seeded corpus of skirts, capes and long hair on one figure, which captures and made-up motion
/// drive. The tests run a sample of it, and `tools/test.sh corpus` the whole.
#ifndef YURE_TESTS_CORPUS_CORPUS_H
#define YURE_TESTS_CORPUS_CORPUS_H

#include "runtime/scenes/scene.h"

/// The figure faces +Z, with its left at +X.
typedef struct stance {
    vec hips;
    quat turn;
    quat chest, head; ///< Each against the hips.
    vec legs[2][2];   ///< The way that each thigh and shin points, against the hips; left first.
    vec wind;
} stance;

stance standing(void);

// motions.c

typedef struct motion motion;
struct motion {
    stance (*at)(const motion *, double time);
    double length; ///< Seconds, after which it stands still, or only breathes.
    double heading, angle, knee, lean, duration;
    int leg;
    const stance *frames; ///< A capture's.
    int frame_count;
};

/// Stands, eases into the file of ../shared/assets/motion, and eases back.
motion capture(const char *name);
motion high_kick(int seed);
motion gale(int seed);
motion cartwheel(int seed);
motion seated_start(int seed);
/// Sitting or lying, and breathing for good.
motion knees_up(int seed);

// outfits.c

typedef enum outfit_kind { SKIRT, CAPE, LONG_HAIR } outfit_kind;

typedef struct outfit {
    outfit_kind kind;
    int seed; ///< An even one gives a skirt to the knee, and an odd one to the ankle.
    const motion *motion;
    int strands, rows;
    double length;
} outfit;

/// Fills in the rest of the outfit, which must outlive the scene.
scene *dress(outfit *worn);
int outfit_bone(const outfit *worn, int strand, int row);

// measures.c

typedef struct outcome {
    double deep;          ///< Percent of the motion's frames in which a collider is over 5 mm in.
    double folded;        ///< And in which a strand turns back by over 120 degrees.
    double away;          ///< Metres from home: 1.5 s after the motion for a skirt, or else 4 s.
    double tremble;       ///< Metres in a frame, in the last second of that.
    double drift, judder; ///< Of the hem at 144 fps: RMS percent of the length, and a ratio.
} outcome;

enum { DEPTH = 1, HOME = 2, DRIFT = 4 };

/// Plays at 60 fps, and measures the tremble and whatever else is `wanted`.
outcome wear(outfit_kind kind, int seed, const motion *played, unsigned wanted);

#endif
