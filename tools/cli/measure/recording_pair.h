/// --csv: measures one recording against another.
#ifndef YURE_CLI_MEASURE_RECORDING_PAIR_H
#define YURE_CLI_MEASURE_RECORDING_PAIR_H

#include "comparison.h"
#include "csv_recording.h"

enum { REFERENCE_FILE, OTHER_FILE };

typedef struct recording_pair {
    csv_recording files[2];
    uint32_t *bone_of[2]; ///< In each file, for each point of the layout.
    double tip_scale;     ///< The recordings' units in one of a tip's offset.
} recording_pair;

/// Fills in the comparison, which has a scene if the user gave a rig. Release the pair whether or
/// not this succeeds.
bool recording_pair_measure(recording_pair *pair, comparison *results, const char *const paths[2],
                            number_option length);

/// Where a frame of one file shows each point of the layout.
void recording_pair_place(const comparison *results, int file, size_t frame, dvec3 *positions);

void recording_pair_release(recording_pair *pair);

// Its first stage: each makes the comparison's layout, of bones that both files have.

/// The rig's chains.
bool recording_pair_find_chains(comparison *results);

/// Every bone, in strands: runs of bones that keep their distance throughout the reference.
bool recording_pair_find_strands(comparison *results);

#endif
