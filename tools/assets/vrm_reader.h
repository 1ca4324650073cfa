/// What the readers of VRM 0.x and 1.0 springs share.
#ifndef YURE_ASSETS_VRM_READER_H
#define YURE_ASSETS_VRM_READER_H

#include "gltf.h"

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

bool vrm_read_colliders(vrm_reader *reader);

/// Gives a chain the colliders of its spring's groups, to be met in that order.
void vrm_assign_colliders(vrm_reader *reader, const json_t *spring, yure_chain_def *chain);

#endif
