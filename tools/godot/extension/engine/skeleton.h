/// A Skeleton3D as Yure sees it: its bones, and their parent-local pose.
#ifndef YURE_GODOT_SKELETON_H
#define YURE_GODOT_SKELETON_H

#include "transform.h"

typedef struct skeleton {
    GDExtensionObjectPtr object;
    int64_t version; ///< Godot's count of added and renamed bones, when these were read.
    uint32_t bone_count;
    yure_bone_def *bones;
    bool *disabled;         ///< Godot shows a disabled bone at rest, whatever its pose.
    yure_transform *pose;   ///< As animated.
    yure_transform *swayed; ///< As Yure leaves it.

    int32_t component; ///< A bone that the rig names for it, or YURE_NONE.
    /// The component in the skeleton's space, unscaled: that bone in the last pose, or the model.
    yure_transform carrier;
    bool is_carried; ///< It is not the skeleton itself, and poses are relative to it.
} skeleton;

void skeleton_find_methods(void);

skeleton skeleton_read(GDExtensionObjectPtr object);
void skeleton_release(skeleton *self);
bool skeleton_has_changed(const skeleton *self);

/// YURE_NONE if there is no such bone.
int32_t skeleton_find_bone(const skeleton *self, const char *name);

/// The name most like this one, or NULL if none comes near.
const char *skeleton_nearest_name(const skeleton *self, const char *name);

/// From the skeleton's space to that of the model that it was imported with, or of the node `top`
/// on the way there, which may be NULL. It keeps the skeleton's units: the runtime converts those.
yure_transform skeleton_in_model(const skeleton *self, const char *top);

/// Fits a definition to its component, and to how the model stands.
/// `bones` is a copy of its own.
void skeleton_mount(skeleton *self, yure_rig_def *def, yure_bone_def *bones);

/// The component's.
yure_placement skeleton_placement(const skeleton *self);

void skeleton_get_pose(skeleton *self, const yure_rig_info *rig, int32_t lod);
void skeleton_set_pose(const skeleton *self, const yure_rig_info *rig);

/// A bone as it is posed now, in the skeleton's space.
yure_transform skeleton_bone_place(const skeleton *self, int32_t bone);

#endif
