/// Scenes of the strand model, in metres.
#ifndef YURE_TESTS_RUNTIME_STRAND_STRANDS_H
#define YURE_TESTS_RUNTIME_STRAND_STRANDS_H

#include "runtime/scenes/trials.h"

/// Bone 0 is at the origin, and carries the strand's root.
enum { HIPS, ROOT };

#define HANGING VEC(0, -0.44, -0.17)

/// Equal bones from the root to `end`, with default settings and no gravity.
scene *strand_scene(int bones, vec end);
/// The same under gravity, with a built-in preset unless that is NULL.
scene *heavy_strand(int bones, vec end, const char *preset);
/// A ring of ten strands of 40 cm with the preset "skirt", under gravity and without links.
scene *strand_skirt(void);

int last_bone(const scene *s);
vec end_of(const scene *s);
/// Degrees between the bone that ends at this one and straight down in the world.
double off_plumb(const scene *s, int bone);

/// Moves the hips as a walk does, by 3 cm and 5 degrees.
void walk(scene *s);
/// Moves the hips 10 cm along X in the first tenth of a second.
void sidestep(scene *s);

/// The farthest apart that the two scenes' last bones get in the world, at 60 fps.
double play_for_end_gap(scene *a, scene *b, double seconds);
/// The most degrees by which any bone turns in a frame at 60 fps.
double play_for_turn(scene *s, double seconds);

#endif
