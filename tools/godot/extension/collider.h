/// YureCollider3D. Under a modifier it is part of that rig, and rides on a bone. Anywhere else it
/// belongs to the level, and every chain near it meets it.
#ifndef YURE_GODOT_COLLIDER_H
#define YURE_GODOT_COLLIDER_H

#include "godot/extension/engine/fields.h"
#include "godot/extension/engine/transform.h"

struct collider {
    GDExtensionObjectPtr object;
    yure_collider_def def; ///< But for its name and bone.
    gd_variant bone, group;
    matrix offset;
    int32_t index; ///< In its modifier's rig, as last built, or YURE_NONE.

    // Among the level's.
    GDExtensionObjectPtr world;
    collider *previous, *next;
};

typedef struct collider_list {
    collider **all; ///< To be freed.
    uint32_t count;
} collider_list;

void collider_register_class(void);

collider_list colliders_under(GDExtensionObjectPtr parent);

/// The first of the level's, in any world. The list changes on the main thread only.
const collider *level_colliders(void);

/// Whether its shape has this setting.
bool collider_uses(const collider *self, const yure_field *field);

/// Moved by its offset, for a rig.
yure_collider_def collider_def(const collider *self);

yure_world_collider collider_in_world(const collider *self);

/// A Node3D's World3D.
GDExtensionObjectPtr world_of(GDExtensionObjectPtr node);

#endif
