/// Turns a model's pose into what a node takes: a component in the world, and bones relative to it.
///
/// Poses stay parent-local, so that nothing under the component is ever divided by its scale. The
/// other nodes are placed relative to it in double, so that far scenes lose nothing to floats.
#ifndef YURE_CLI_PLAY_COMPONENT_H
#define YURE_CLI_PLAY_COMPONENT_H

#include "formats/model/model.h"

typedef struct component_space {
    const asset_model *model;
    int32_t node; ///< YURE_NONE for the scene.
    /// The node's units in one of the component's: 1, or its rest scale for a rig in scene units.
    double unit;
    world_transform rest; ///< Of the component.
    bool carries_chains;  ///< Whether every chain lies under the node.
    /// Bone i is node i. One more may follow, which stands for the scene. They end with the model.
    yure_bone_def *bones;
    uint32_t bone_count;
} component_space;

/// With `scene_units`, the component's units are the scene's at rest, whatever the node's scale.
void component_space_init(component_space *space, asset_model *model, int32_t node,
                          bool scene_units);

/// Fits the skeleton to a definition's chains, and points the definition at it.
bool component_space_adopt(component_space *space, yure_rig_def *def);

/// One frame of a model, composed.
typedef struct posed_model {
    const local_transform *local;
    const world_transform *world;
    world_transform scene;
} posed_model;

/// Writes the listed bones of `pose`, and returns the component. `last_scale` carries the last
/// scale that was not flat from frame to frame: start it from the rest's.
world_transform component_space_pose(const component_space *space, const posed_model *posed,
                                     const int32_t *bones, uint32_t bone_count, dvec3 *last_scale,
                                     yure_transform *pose);

#endif
