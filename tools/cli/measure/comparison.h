/// The results of `yure compare`. Measuring fills them in, and each kind of output reads them.
#ifndef YURE_CLI_MEASURE_COMPARISON_H
#define YURE_CLI_MEASURE_COMPARISON_H

#include "authoring/cuts/cuts.h"
#include "cli/play/run_notes.h"
#include "cli/play/timeline.h"
#include "layout.h"
#include "measures.h"
#include "track.h"

#include <jansson.h>

typedef enum clock_mode { MODE_FIXED, MODE_HOLD, MODE_LEGACY, MODE_RECORDED } clock_mode;

/// The modes in which each rate is played. They come first in clock_mode.
enum { PLAYED_MODES = 3 };

/// Where a chain's mesh cuts the body's.
typedef struct cut_place {
    uint32_t chain;
    double share; ///< Percent of the frames.
    peak depth;   ///< Millimetres. Its bone is the body's.
} cut_place;

/// One run: a rate in a mode, or the other recording.
typedef struct comparison_row {
    clock_mode mode;
    bool gated; ///< Whether it has the project's own settings.
    frame_rate rate;
    const char *rate_name;
    const char *replay; ///< The command that plays it again.
    size_t frames;
    uint64_t steps;
    run_notes notes;
    chain_measures *chains;
    chain_measures *unswayed; ///< Of the clip alone. NULL unless the row is played and gates.
    cut_place *cuts;          ///< The most frequent first.
    size_t cut_count;
} comparison_row;

typedef enum chain_verdict {
    VERDICT_CONSISTENT,
    VERDICT_SENSITIVE,    ///< Its tuning amplifies any difference, whatever the clock.
    VERDICT_UNDERSAMPLED, ///< It drifts, but so does the clip alone.
    VERDICT_INCONSISTENT, ///< It drifts, and neither chaos nor the clip explains that.
    VERDICT_COUNT,
} chain_verdict;

/// A tuning that was tried on a sensitive chain.
typedef struct calmer_tuning {
    bool found;
    double damping, stiffness;
    peak chaos_floor;
} calmer_tuning;

typedef struct chain_summary {
    peak chaos_floor; ///< Percent of its length. Not measured for recordings.
    chain_verdict verdict;
    calmer_tuning calmer;
    const char *advice; ///< NULL when there is none.
} chain_summary;

/// What to do about all the chains that one cause lets down.
typedef struct shared_advice {
    chain_verdict verdict;
    const char *subject; ///< Such as "a, b and c are sensitive".
    const char *text;
} shared_advice;

/// How far one chain of a baseline is from today's motion.
typedef struct baseline_distance {
    const char *chain;
    peak distance;
} baseline_distance;

/// The chain ends that a baseline stores, at its own samples.
typedef struct baseline_paths {
    track stored, today;
    size_t *chain_of;  ///< For each end, its index among the baseline_distances.
    double *distances; ///< For each sample and end, in percent.
} baseline_paths;

/// The limit in force for each gate. NaN is none.
typedef struct gate_limits {
    double of[MEASURE_COUNT], discarded, baseline;
} gate_limits;

/// One limit, held against one chain in one run.
typedef struct gate_check {
    const char *gate; ///< Such as "drift".
    const char *chain;
    const comparison_row *row; ///< NULL for a baseline.
    peak found;
    double limit;
    bool failed;
    bool excused;        ///< Over the limit, but let through by --allow-sensitive.
    const char *finding; ///< The value, the limit and the place.
    const char *advice;  ///< NULL if there is none, or it is within the limit.
    const char *message; ///< Both.
    const char *replay;
} gate_check;

typedef struct compared_meshes {
    skin_mesh skin;
    cut_gauge *gauge; ///< NULL if there are no meshes.
} compared_meshes;

typedef struct comparison {
    const loaded_scene *scene; ///< NULL for recordings without a rig.
    const char *model_file;
    struct recording_pair *recordings; ///< NULL unless they are compared.
    const char *title;
    const char *method; ///< A sentence on what the rows were held against.
    double start, end;  ///< The times that were measured.
    int32_t simd;

    sway_layout layout;
    compared_meshes meshes;
    track reference;
    frame_rate reference_rate;
    /// Rate by rate, each in all PLAYED_MODES; or the one row of a recording.
    comparison_row *rows;
    size_t row_count;
    chain_summary *chains;
    shared_advice advice[VERDICT_COUNT];
    size_t advice_count;

    frame_rate baseline_rate; ///< At which the baseline was checked.
    baseline_distance *baseline;
    size_t baseline_count;
    baseline_paths baseline_ends;

    double tolerance; ///< The most drift that the verdicts call consistent.
    gate_limits limits;
    gate_check *checks;
    size_t check_count, failure_count;
    asset_pool pool;
} comparison;

/// "fixed", "hold", "legacy" or "recorded".
const char *mode_name(clock_mode mode);

/// "consistent", "sensitive", "undersampled" or "inconsistent".
const char *verdict_name(chain_verdict verdict);

/// The mode of the rows that gate.
clock_mode comparison_own_mode(const comparison *results);

/// The worst of a row's chains, or with a chain other than YURE_NONE, that one's.
peak row_worst(const comparison *results, const comparison_row *row, int32_t chain, measure kind);

/// The same over all rows of a mode.
peak mode_worst(const comparison *results, clock_mode mode, int32_t chain, measure kind);

/// A chain's worst with no sway at all, over the rows that gate. Not measured for recordings.
peak unswayed_worst(const comparison *results, uint32_t chain, measure kind);

/// The gated row whose rate is nearest, and steady if any is.
size_t nearest_gated_row(const comparison *results, double fps);

/// The row in which the meshes cut deepest. NULL if they never do.
const comparison_row *deepest_cut_row(const comparison *results);

/// Such as "at 30 fps", "on captured frames" or "in game.csv".
const char *row_place(const comparison_row *row, asset_pool *pool);

/// What --json prints. docs/regression-tests.md describes it.
json_t *comparison_to_json(const comparison *results);

void comparison_release(comparison *results);

#endif
