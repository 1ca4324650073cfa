/// Writes all that repeats the table of settings: the schema, the TypeScript types and the manual's
/// tables.
#ifndef YURE_REFERENCE_H
#define YURE_REFERENCE_H

#include "config/rig/rig_format.h"

#include <stdio.h>

/// Writes the part of a file that lies between a line with "generated: PART" and one with "end of
/// generated". False if there is no such part.
typedef bool reference_part_fn(FILE *out, const char *part);

reference_part_fn write_schema, write_typescript, write_manual_table;

typedef enum language { MANUAL, SCHEMA, TYPESCRIPT } language;

/// What a key's value may be.
void write_form(FILE *out, language to, const rig_key *key);

/// The default as JSON, with lengths in metres; "" if the key has none that is a plain value.
typedef struct default_text {
    char text[96];
} default_text;
default_text default_of(const rig_record *record, const rig_key *key);

/// Whether that default must be scaled by units_per_meter.
bool has_metric_default(const rig_key *key);

/// A unit's name, with `length` for that of lengths: "units" or "m".
void write_unit(FILE *out, int32_t unit, const char *length);

/// "sync target" and "max_substeps" as SyncTarget and MaxSubsteps.
void write_capitalised(FILE *out, const char *words);

/// "sync target" as sync_target.
void write_joined(FILE *out, const char *words);

/// Every record of a rig file, the tuning included. NULL past the last.
const rig_record *record_at(size_t index);

bool has_tuning(const rig_record *record);

#endif
