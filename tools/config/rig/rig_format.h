/// The rig file's keys, which the reader, the writer and tools/reference all follow. Plain values
/// come from the runtime's table of settings; rig_format.c adds names, lists, curves and groups.
#ifndef YURE_CONFIG_RIG_FORMAT_H
#define YURE_CONFIG_RIG_FORMAT_H

#include "config/name_index.h"

#include <yure/rig.h>
#include <yure/sizes.h>

typedef enum rig_key_type {
    // Plain values.
    RIG_KEY_FLOAT,
    RIG_KEY_VECTOR,
    RIG_KEY_QUATERNION,
    RIG_KEY_INTEGER,
    RIG_KEY_BOOL,
    RIG_KEY_FLAG, ///< A boolean that is stored as an int32_t.
    RIG_KEY_CHOICE,
    RIG_KEY_CHOICE_PER_AXIS,
    RIG_KEY_NAME,
    RIG_KEY_COMPLIANCE, ///< A float, or a material.
    RIG_KEY_CURVE,
    // References, by name or index.
    RIG_KEY_BONE,
    RIG_KEY_BONES,
    RIG_KEY_BONE_PAIRS,
    RIG_KEY_CHAIN,
    RIG_KEY_CHAINS, ///< Read last, since they may come later in the file.
    RIG_KEY_COLLIDERS,
    // Structure.
    RIG_KEY_GROUP,  ///< An object whose keys fill more of the same struct.
    RIG_KEY_SWITCH, ///< A group whose presence sets the bool at `offset`.
    RIG_KEY_LIST,
    RIG_KEY_TUNING, ///< Stands for all the keys of the yure_tuning at `offset`.
    // Keys that set more than their own member.
    RIG_KEY_TIP_RADIUS,
    RIG_KEY_LINK_BONES,
    RIG_KEY_LINK_PATTERNS,
    RIG_KEY_LINK_RING,
    RIG_KEY_TUNING_PRESET,
    RIG_KEY_WIND_PRESET,
    RIG_KEY_PRESETS,
    RIG_KEY_BONE_LODS,
    RIG_KEY_VERSION,
    RIG_KEY_IGNORED,
    RIG_KEY_TYPE_COUNT,
} rig_key_type;

typedef struct rig_key {
    const char *name;
    rig_key_type type;
    uint32_t limit;                  ///< The most items in a list.
    size_t offset;                   ///< Of the member, or of an array's pointer.
    size_t count_offset;             ///< Of an array's count.
    const char *const *choices;      ///< Names, then NULL.
    const struct rig_record *record; ///< Of a group, or of a list's items.
    uint32_t kinds;                  ///< A bit for each shape or link kind that has it. 0: all.
    bool required;
    bool read_first; ///< Because a key above it refers to it.
    bool of_tuning;  ///< Whether a RIG_KEY_TUNING stood for it.
    const char *help;
    const yure_field *field; ///< With its range, unit and default, if it is a setting.
    const char *after;       ///< The field that it follows. NULL: the key above it. "": them all.
} rig_key;

/// A JSON object, and the struct that it fills.
typedef struct rig_record {
    const char *noun;
    const rig_key *keys; ///< Those that are no field, or say more than the field of their name.
    uint32_t key_count;
    int32_t fields;    ///< A yure_field_owner, or 0.
    const char *group; ///< Takes the fields whose names start with this. NULL: those in no group.
    size_t size;
    size_t least; ///< The smallest size that a host may have.
    void (*init)(void *item, float units_per_meter);
    size_t kind_offset; ///< Of the member that `kinds` refers to.
} rig_record;

/// An item of the key "bones".
typedef struct rig_bone_lod {
    uint32_t size;
    int32_t bone, max_lod;
} rig_bone_lod;

/// Room for any list's item.
typedef union rig_item {
    yure_chain_def chain;
    yure_joint_def joint;
    yure_collider_def collider;
    yure_link_def link;
    yure_sync_def sync;
    yure_sync_target target;
    yure_force_def force;
    yure_preset_def preset;
    rig_bone_lod lod;
} rig_item;

extern const rig_record yure_rig_record;
extern const rig_record yure_curve_key_record;

/// Walks all of a record's keys, in the order of reading and writing. Start from `{.record = r}`.
typedef struct rig_walk {
    const rig_record *record;
    rig_key key;
    uint32_t next_key, next_field, next_tuning_field;
} rig_walk;

/// Sets `walk->key`. False past the last.
bool yure_rig_next_key(rig_walk *walk);

/// The names of a record's shapes or link kinds, then NULL.
const char *const *yure_rig_kind_names(const rig_record *record);

/// Whether an item's shape or link kind has this key.
bool yure_rig_key_applies(const rig_record *record, const rig_key *key, const void *item);

/// Copies an element of a host's array over `item`, which holds defaults, whatever size the host
/// was compiled with.
void yure_rig_copy_element(void *item, size_t item_size, const void *array, uint32_t index);

/// The names by which a file refers to things.
typedef struct rig_names {
    yure_name_index bones, colliders, chains;
} rig_names;

/// Each indexes what `def` has so far, and returns false when memory has run out.
bool yure_rig_index_bones(rig_names *names, const yure_rig_def *def, yure_arena *arena);
bool yure_rig_index_colliders(rig_names *names, const yure_rig_def *def, yure_arena *arena);
bool yure_rig_index_chains(rig_names *names, const yure_rig_def *def, yure_arena *arena);

#endif
