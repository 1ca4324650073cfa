/// Chooses what the page can play. A take is a span of time, in the reference and some of the runs.
#ifndef YURE_CLI_REPORT_TAKES_H
#define YURE_CLI_REPORT_TAKES_H

#include "figure.h"

typedef struct take {
    double start, end;
    double picture_rate; ///< Faster runs are thinned out, but for the frames that fail.
    bool *shows_row;
    bool shows_baseline;
} take;

typedef struct watched_failure {
    const gate_check *check;
    size_t index; ///< Among the failures, as --json lists them.
    int32_t take; ///< YURE_NONE once the page is full.
} watched_failure;

typedef struct take_list {
    take *takes; ///< The first has up to four rates side by side, and each other one failing run.
    size_t count;
    watched_failure *failures; ///< All of them, the farthest over its limit first.
} take_list;

/// The lists end with the comparison.
take_list takes_choose(comparison *results, const figure *body);

#endif
