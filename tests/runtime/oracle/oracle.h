/// A second solver: one particle at a time, in double, written from the formulas alone.
/// It knows KawaiiPhysics's step with point contact, under Yure's clock or the legacy one.
#ifndef YURE_TESTS_RUNTIME_ORACLE_ORACLE_H
#define YURE_TESTS_RUNTIME_ORACLE_ORACLE_H

#include "runtime/scenes/scene.h"

enum { ORACLE_PARTICLES = 1024, ORACLE_LINKS = 512 };

typedef struct oracle_particle {
    yure_particle_kind kind;
    const yure_chain_def *chain;
    int parent;
    int bone;       ///< Its own, or the one above.
    vec offset;     ///< A tip's, in its bone's space.
    int ends[2];    ///< The particles between which a subdivision or a bridge lies,
    double between; ///< and how far along.
    double reach;   ///< From the root, along the rest pose.
    double rate;    ///< The reach over its tree's greatest.
    vec rest;
    double settings[YURE_SETTING_COUNT];
    vec x, before, pose; ///< In the chain's space, as is `turn`.
    quat turn;
} oracle_particle;

typedef struct oracle_link {
    int ends[2];
    double length, compliance, lambda;
    int bridges;
} oracle_link;

/// What the host gives, at one moment.
typedef struct oracle_inputs {
    xform bones[SCENE_BONES];
    xform component;
    vec wind;
} oracle_inputs;

typedef struct oracle {
    const scene *scene;
    oracle_particle particles[ORACLE_PARTICLES];
    int particle_count;
    oracle_link links[ORACLE_LINKS];
    int link_count;
    oracle_inputs last_frame, last_step;
    double carried, last_length;
    int frames;
    int pushes; ///< By colliders, so far.
} oracle;

/// Reads the scene's definitions. Links must be pairs, and roots must not nest.
oracle *oracle_new(const scene *s);

/// Takes the frame that the scene has just taken. No time may be discarded in it.
void oracle_follow(oracle *o);

/// A particle in the component's space of the last step.
vec oracle_position(const oracle *o, int particle);
void oracle_set_position(oracle *o, int particle, vec position);

// For the oracle's own files.

/// From a chain's space into the component's, and back.
vec oracle_to_component(const oracle_inputs *in, const yure_chain_def *chain, vec point);
vec oracle_from_component(const oracle_inputs *in, const yure_chain_def *chain, vec point);
void oracle_place_pose(oracle *o, const oracle_inputs *in);
void oracle_step(oracle *o, const oracle_inputs *in, double length);
/// Where a sphere that came from `before` to `x` is pushed. All is in the shape's space.
vec oracle_push_out(const yure_shape *shape, vec x, vec before, double radius);

#endif
