/// A progress bar on standard error, which appears only on a terminal and only for long work.
#ifndef YURE_CLI_BAKE_BAKE_PROGRESS_H
#define YURE_CLI_BAKE_BAKE_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct progress_bar {
    size_t done, total;
    double next_draw; ///< On the monotonic clock, in seconds.
    bool enabled, drawn;
} progress_bar;

progress_bar progress_begin(size_t total);

void progress_advance(progress_bar *bar);

/// Wipes the line, so that a message can take it. The next advance may draw it again.
void progress_clear(progress_bar *bar);

#endif
