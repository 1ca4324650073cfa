/// A skeleton as a human figure.
#ifndef YURE_AUTHORING_HUMANOID_H
#define YURE_AUTHORING_HUMANOID_H

#include "skeleton.h"

/// Whether it stands on two legs, with hips, a head, and all three parts of each arm and leg.
bool skeleton_is_humanoid(const skeleton_tree *skeleton);

/// The turn from +Y up and +Z forward to how a humanoid stands at rest in the scene.
dquat humanoid_facing(const skeleton_tree *skeleton);

/// The scene axis along which a humanoid stands, or else +Y.
dvec3 humanoid_up(const skeleton_tree *skeleton);

/// Fills `roles` from names and structure, or leaves all YURE_NONE. A head, hands and feet that
/// are set already count where no name finds them. False when memory has run out.
bool humanoid_guess_roles(skeleton_tree *skeleton, yure_allocator allocator);

#endif
