/// Seeded characters with ragged trees, whose every bone is animated while they travel and turn.
#ifndef YURE_TESTS_RUNTIME_SCENES_RANDOM_RIG_H
#define YURE_TESTS_RUNTIME_SCENES_RANDOM_RIG_H

#include "scene.h"

/// What a rig has beyond branches, exclusions, tips, gravity, forces, wind and world damping.
enum {
    WITH_CURVES = 1 << 0,
    WITH_LIMITS = 1 << 1, ///< Cones and planes.
    WITH_SPACES = 1 << 2,
    WITH_COLLIDERS = 1 << 3,
    WITH_LINKS = 1 << 4,
    WITH_SUBDIVISIONS = 1 << 5,
    WITH_BRIDGES = 1 << 6,
    WITH_ALL = (1 << 7) - 1,
};

/// The bones below this index are the body's, which no chain simulates.
enum { RANDOM_BODY_BONES = 4 };

/// In metres, unstarted, with teleport detection off.
scene *random_scene(int seed, unsigned features);

/// A shape of any kind, about 10 cm across and near the origin.
yure_shape random_shape(dice *d);

#endif
