/// What the readers of VRM 0.x and 1.0 springs share.
#ifndef YURE_FORMATS_VRM_VRM_READER_H
#define YURE_FORMATS_VRM_VRM_READER_H

#include "formats/gltf/gltf.h"

typedef struct collider_group {
    int32_t *members; ///< Indices in the reader's `colliders`.
    uint32_t count;
} collider_group;

typedef struct vrm_reader {
    asset_model *model;
    asset_log *log;
    bool is_0x;
    const json_t *section; ///< VRMC_springBone, or secondaryAnimation.
    char place[96];        ///< The entry being read, for messages.

    yure_chain_def *chains;
    uint32_t chain_count;
    yure_collider_def *colliders; ///< Room for YURE_MAX_COLLIDERS.
    uint32_t collider_count;
    collider_group *groups; ///< As the file numbers them.
    uint32_t group_count;
    bool *claimed; ///< For each node: whether a spring lists it as a root, or turns it.
    bool warned_of_limits;
    json_t *chain_names, *collider_names;
} vrm_reader;

void vrm_set_place(vrm_reader *reader, const char *list, size_t index);

/// The node that a value names. If there is none, warns that this `what` is skipped.
int32_t vrm_node(vrm_reader *reader, const json_t *value, const char *what);

/// A member that cannot be negative or above `most`. One that is gets a warning, and the nearest.
float vrm_amount(vrm_reader *reader, const json_t *object, const char *key, double fallback,
                 double most);

/// A point or direction in the file's own axes, whichever version wrote it.
dvec3 vrm_vector(const vrm_reader *reader, const json_t *object, const char *key, dvec3 fallback);

/// `wanted`, with a number after it if `names` holds it already.
const char *vrm_unique_name(vrm_reader *reader, json_t *names, const char *wanted);

/// A joint's or a group's values as written, rather than as factors.
yure_joint_def vrm_read_values(vrm_reader *reader, const json_t *entry);

/// A chain with the spring's centre and colliders, and neither bones nor values yet.
yure_chain_def vrm_begin_chain(vrm_reader *reader, const json_t *spring);

/// Without a name, it takes its first bone's.
void vrm_add_chain(vrm_reader *reader, yure_chain_def chain, const yure_joint_def *values,
                   const char *name, int32_t first_bone);

/// False, with a warning, if the node has been claimed already.
bool vrm_claim(vrm_reader *reader, int32_t node);

void vrm_read_groups_0x(vrm_reader *reader, const json_t *groups);
void vrm_read_springs_1x(vrm_reader *reader, const json_t *springs);

bool vrm_read_colliders(vrm_reader *reader);

/// Gives a chain the colliders of its spring's groups, to be met in that order.
void vrm_assign_colliders(vrm_reader *reader, const json_t *spring, yure_chain_def *chain);

#endif
