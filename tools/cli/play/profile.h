/// --stats and --trace: what the solver did, and how long it took.
#ifndef YURE_CLI_PLAY_PROFILE_H
#define YURE_CLI_PLAY_PROFILE_H

#include "cli/console/options.h"

#include <yure/node.h>

typedef struct profile_options {
    bool stats;
    const char *trace;
} profile_options;

extern const option PROFILE_OPTIONS[];

/// NULL is a profile that was not asked for, and costs nothing.
typedef struct run_profile run_profile;

/// Sets `*profile`, to NULL if the options ask for none.
bool profile_start(const profile_options *options, run_profile **profile);

/// Labels the frames that follow, which get a track of their own in the trace.
void profile_name_run(run_profile *profile, const char *name);

/// yure_node_evaluate, timed. A profile takes the frame's `user` and zone callbacks.
yure_result profile_evaluate(run_profile *profile, yure_node *node, yure_frame *frame,
                             yure_error *error);

/// Prints the table on standard error, and puts the trace in place.
bool profile_finish(run_profile *profile);

void profile_destroy(run_profile *profile);

#endif
