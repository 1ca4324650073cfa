/// What `yure inspect` finds in a scene, and its two ways of printing that.
#ifndef YURE_CLI_INSPECT_INSPECT_H
#define YURE_CLI_INSPECT_INSPECT_H

#include "authoring/study/suggest.h"
#include "cli/play/scene.h"

typedef struct inspected_chain {
    yure_chain_info info;
    int32_t *roots;
    uint32_t root_count;
    uint32_t bone_count; ///< Roots included.
    uint32_t collider_count;
    double length; ///< To its farthest tip, in the component's units.
} inspected_chain;

typedef struct inspection {
    const loaded_scene *scene;
    const char **roles;  ///< For each node, or NULL.
    int32_t *chain_of;   ///< For each node, or YURE_NONE.
    int32_t *travelling; ///< For each clip: the node that carries its root motion, or YURE_NONE.
    inspected_chain *chains; ///< As many as the rig has.
    chain_suggestion *suggestions;
    uint32_t suggestion_count;
} inspection;

const char *inspect_shape_name(const yure_shape *shape);

/// The name of a rig's bone, which may be none, or stand for the scene.
const char *inspect_bone_name(const inspection *found, int32_t bone);

void inspect_print_text(const inspection *found);

void inspect_print_json(const inspection *found);

#endif
