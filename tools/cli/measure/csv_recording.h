/// A recording in the format of `simulate`, as a game wrote it or a spreadsheet saved it again.
#ifndef YURE_CLI_MEASURE_CSV_RECORDING_H
#define YURE_CLI_MEASURE_CSV_RECORDING_H

#include "authoring/transform.h"
#include "formats/io/memory.h"
#include "measures.h"

#include <jansson.h>

enum { MAX_RECORDING_BYTES = 256 << 20, MAX_RECORDING_ROWS = 2000000 };

/// One bone in one frame.
typedef struct recorded_row {
    moment at;
    dvec3 position;
    float rotation[4];
    uint32_t steps;
    uint32_t bone;
    uint32_t line;
} recorded_row;

typedef struct csv_recording {
    const char *path;
    const char **bones; ///< In the order of their first rows.
    uint32_t bone_count;
    json_t *bone_indices; ///< By name.
    bool has_rotations;
    /// Once read, frame by frame, each with all the bones in order.
    recorded_row *rows;
    size_t row_count, frame_count;
    asset_pool pool;
} csv_recording;

/// Columns and rows may come in any order. Release it whether or not this succeeds.
bool csv_recording_read(csv_recording *file, const char *path);

/// The first half of csv_recording_read: the rows as the file lists them.
bool csv_recording_parse(csv_recording *file);

/// YURE_NONE if it has no such bone.
int32_t csv_recording_find_bone(const csv_recording *file, const char *name);

/// A frame's rows, by bone.
const recorded_row *csv_recording_frame(const csv_recording *file, size_t frame);

void csv_recording_release(csv_recording *file);

#endif
