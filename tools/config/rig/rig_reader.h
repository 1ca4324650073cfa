/// Turns a JSON tree into a rig definition, by the tables of rig_format.h.
#ifndef YURE_CONFIG_RIG_READER_H
#define YURE_CONFIG_RIG_READER_H

#include "config/json.h"
#include "config/problem.h"
#include "rig_format.h"

typedef struct rig_reader {
    const yure_source *source;
    int32_t version; ///< The file's.
    yure_arena *arena;
    yure_rig_def *def;
    yure_bone_def *bones; ///< The definition's own copy of the skeleton.
    uint32_t bone_count;
    rig_names names;
    yure_error error;
} rig_reader;

/// Fills in `reader->def`. This and all below return false with `reader->error` set.
bool yure_read_rig(rig_reader *reader, const yure_json *root);

/// Reads an object's keys into the struct at `item`.
bool yure_read_record(rig_reader *reader, const rig_record *record, const yure_json *object,
                      void *item);

/// Reads one key's value into the struct at `item`.
typedef bool rig_read_fn(rig_reader *reader, const rig_key *key, const yure_json *value,
                         void *item);

// rig_read_values.c

/// Reports "FILE:LINE: PATH: message".
bool yure_read_fail(rig_reader *reader, const yure_json *at, yure_result code, const char *format,
                    ...) YURE_CONFIG_PRINTF(4, 5);

/// Reports that `value` is not what is `expected` there.
bool yure_read_mismatch(rig_reader *reader, const yure_json *value, const char *expected);

/// Checks that `value` is a list within the key's limit, and makes an array with `size` bytes for
/// each of its items. NULL on failure.
void *yure_read_array(rig_reader *reader, const rig_key *key, const yure_json *value, size_t size);

/// Stores an array and its count in the key's members.
void yure_read_store_array(const rig_key *key, void *item, const void *array, uint32_t count);

rig_read_fn yure_read_float, yure_read_floats, yure_read_integer, yure_read_bool, yure_read_choice,
    yure_read_choice_per_axis, yure_read_name, yure_read_compliance, yure_read_curve,
    yure_read_tip_radius, yure_read_tuning_preset, yure_read_wind_preset;

// rig_read_references.c

rig_read_fn yure_read_bone, yure_read_bones, yure_read_bone_pairs, yure_read_chain,
    yure_read_colliders, yure_read_link_bones, yure_read_link_patterns, yure_read_link_ring;

/// A component that is a bone gets the skeleton's spelling. Any other is the host's to find.
void yure_read_respell_component(rig_reader *reader);

/// Reads each chain's "over", once all have their names. `chains` may be NULL.
bool yure_read_over(rig_reader *reader, const yure_json *chains);

static inline void *rig_member(void *item, size_t offset)
{
    return (char *)item + offset;
}

#endif
