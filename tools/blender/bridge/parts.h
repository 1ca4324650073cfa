/// What the bridge's files share.
#ifndef YURE_BLENDER_PARTS_H
#define YURE_BLENDER_PARTS_H

#include "authoring/transform.h"
#include "bridge.h"
#include "config/arena.h"

#include <yure/config.h>
#include <yure/yure.h>

/// The pose bone whose channels move a bone of the skeleton: itself, or a control that it follows.
typedef struct bridge_handle {
    int32_t pose_bone;
    const char *rotation_mode;
    bool connected, inherits_rotation, local_location;
} bridge_handle;

struct bridge_skeleton {
    yure_arena arena;
    uint32_t count;
    yure_bone_def *bones;
    int32_t *pose_bones;
    bridge_handle *handles;
};

struct bridge_moment {
    yure_transform world;
    float wind[3];
    float influence;
    yure_transform bones[]; ///< In the armature's space.
};

struct bridge_sway {
    yure_arena arena;
    const bridge_skeleton *skeleton;
    yure_rig *rig;
    yure_node *node;
    yure_settings settings;
    yure_frame frame;
    int32_t component;   ///< The bone that the rig names for it, or YURE_NONE.
    yure_transform rest; ///< The component's, in the armature's space.
    float alpha;
    double longest_frame; ///< Seconds that max substeps cover.
    int32_t *swaying;
    uint32_t swaying_count;
    int32_t stuck;
    yure_transform *pose, *swayed; ///< In the component's space.
    bridge_moment *between;
};

/// Says the error, and is false.
bool bridge_fail(bridge_say *say, const yure_error *error);

/// `of` in the space of `parent`.
yure_transform bridge_relative(const yure_transform *parent, const yure_transform *of);

yure_transform bridge_compose(const yure_transform *parent, const yure_transform *local);

yure_transform bridge_between(const yure_transform *from, const yure_transform *to, double share);

/// The model's space in the armature's: turned so that Y is the axis that points most nearly up,
/// since a Mixamo armature lies on its back.
yure_transform bridge_upright(const yure_transform *world);

/// Reads the swings from `pose` and `swayed`.
void bridge_find_swings(bridge_sway *sway, bridge_swing *swings);

#endif
