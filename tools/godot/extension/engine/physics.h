/// What the level's physics space has to say: its bodies, and the wind of its areas.
#ifndef YURE_GODOT_PHYSICS_H
#define YURE_GODOT_PHYSICS_H

#include "skeleton.h"

/// The objects with which one modifier asks. All zeros until it first does.
typedef struct physics {
    const skeleton *body;
    gd_variant space; ///< This frame's PhysicsDirectSpaceState3D.
    gd_variant sphere, shape_query, ray_query, point_query;
    float radius; ///< The sphere's.
} physics;

/// The part of the world that a character's chains can reach.
typedef struct bounds {
    float center[3];
    float radius;
} bounds;

typedef enum bodies { NO_BODIES, STILL_BODIES, MOVING_BODIES } bodies;

/// Starts a frame. False if the space cannot be asked just now.
bool physics_open(physics *self, const skeleton *body);
void physics_release(physics *self);

/// Prepares for physics_sweep, which will pass over the character's own bodies.
bodies physics_find_bodies(physics *self, const bounds *within, int64_t mask);

/// Its `user` is a physics.
yure_sweep_fn physics_sweep;

/// Adds the wind of each Area3D that holds the point.
void physics_add_wind(physics *self, const float point[3], int64_t mask, float wind[3]);

#endif
