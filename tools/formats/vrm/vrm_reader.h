/// What the readers of VRM 0.x and 1.0 springs share.
#ifndef YURE_FORMATS_VRM_VRM_READER_H
#define YURE_FORMATS_VRM_VRM_READER_H

#include "authoring/rigs/vrm_rig.h"
#include "formats/gltf/gltf.h"

typedef struct collider_group {
    int32_t *members; ///< Indices in the list of colliders.
    uint32_t count;
} collider_group;

typedef struct vrm_reader {
    asset_model *model;
    asset_log *log;
    bool is_0x;
    const json_t *section; ///< VRMC_springBone, or secondaryAnimation.
    char place[96];        ///< The entry being read, for messages.

    vrm_springs found;      ///< Its arrays end with the model.
    collider_group *groups; ///< As the file numbers them.
    uint32_t group_count;
    bool *claimed; ///< For each node: whether a spring lists it as a root, or turns it.
} vrm_reader;

void vrm_set_place(vrm_reader *reader, const char *list, size_t index);

/// The node that a value names. If there is none, warns that this `what` is skipped.
int32_t vrm_node(vrm_reader *reader, const json_t *value, const char *what);

/// A member that cannot be negative or above `most`. One that is gets a warning, and the nearest.
float vrm_amount(vrm_reader *reader, const json_t *object, const char *key, double fallback,
                 double most);

/// A point or direction in the file's own axes, whichever version wrote it.
dvec3 vrm_vector(const vrm_reader *reader, const json_t *object, const char *key, dvec3 fallback);

/// A joint's or a group's values as written, rather than as factors.
yure_joint_def vrm_read_values(vrm_reader *reader, const json_t *entry);

/// Lists a spring with its centre and colliders, and returns its index.
uint32_t vrm_add_spring(vrm_reader *reader, const json_t *entry, const char *name);

void vrm_add_joint(vrm_reader *reader, vrm_joint joint);

/// False, with a warning, if the node has been claimed already.
bool vrm_claim(vrm_reader *reader, int32_t node);

void vrm_read_groups_0x(vrm_reader *reader, const json_t *groups);
void vrm_read_springs_1x(vrm_reader *reader, const json_t *springs);

bool vrm_read_colliders(vrm_reader *reader);

/// Gives a spring the colliders of its groups.
void vrm_assign_colliders(vrm_reader *reader, const json_t *entry, vrm_spring *spring);

#endif
