/// A Skeleton3D as Yure sees it: its bones, its parent-local pose, and its place in the world.
#ifndef YURE_GODOT_SKELETON_H
#define YURE_GODOT_SKELETON_H

#include "godot.h"

#include <yure/yure.h>

typedef struct skeleton {
    GDExtensionObjectPtr object;
    int64_t version; ///< Godot's count of added and renamed bones, when these were read.
    uint32_t bone_count;
    yure_bone_def *bones;
    bool *disabled;         ///< Godot shows a disabled bone at rest, whatever its pose.
    yure_transform *pose;   ///< As animated.
    yure_transform *swayed; ///< As Yure leaves it.
} skeleton;

void skeleton_find_methods(void);

skeleton skeleton_read(GDExtensionObjectPtr object);
void skeleton_release(skeleton *self);
bool skeleton_has_changed(const skeleton *self);

/// YURE_NONE if there is no such bone.
int32_t skeleton_find_bone(const skeleton *self, const char *name);

/// The name most like this one, or NULL if none comes near.
const char *skeleton_nearest_name(const skeleton *self, const char *name);

void skeleton_get_pose(skeleton *self, const yure_rig_info *rig);
void skeleton_set_pose(const skeleton *self, const yure_rig_info *rig);
yure_placement skeleton_placement(GDExtensionObjectPtr object);

#endif
