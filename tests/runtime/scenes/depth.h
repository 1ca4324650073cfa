/// How far the shown pose is inside colliders.
#ifndef YURE_TESTS_RUNTIME_SCENES_DEPTH_H
#define YURE_TESTS_RUNTIME_SCENES_DEPTH_H

#include "scene.h"

/// From the shape's surface; negative on its solid side.
double shape_distance(const yure_shape *shape, vec point);

/// The deepest that the centre line of a swaying bone or of a link is in one of the rig's
/// colliders; 0 if all are clear. Bones must be unscaled, and links pairs.
double scene_depth(const scene *s);

/// The largest difference between a shown bone's length and its animated one, in percent.
double scene_stretch(const scene *s);

/// Plays on, and returns the farthest that any bone moves in one frame.
double scene_play_for_travel(scene *s, double fps, double seconds);

#endif
