/// The spring formula of VRM 1.0, joint by joint in world space and in double.
#ifndef YURE_TESTS_RUNTIME_ORACLE_SPRINGS_H
#define YURE_TESTS_RUNTIME_ORACLE_SPRINGS_H

#include "runtime/scenes/scene.h"

typedef struct spring_joint {
    bool sways;
    int tail; ///< A descendant; or YURE_NONE, for the point `tip` in the bone's space.
    vec tip;
    int center; ///< The bone in whose space the tail is remembered, or YURE_NONE.
    double drag, stiffness, radius;
    vec gravity;
    vec now, before;
} spring_joint;

typedef struct springs {
    spring_joint joints[SCENE_BONES]; ///< By bone.
    xform world[SCENE_BONES];         ///< The result.
    int hits;                         ///< On colliders, so far.
    double widest_swing;              ///< Of any joint so far, in degrees.
} springs;

/// Takes the scene's last frame as one update. A frame of no time starts at rest.
void springs_follow(springs *all, const scene *s);

#endif
