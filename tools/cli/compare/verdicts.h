/// Tells a chain that is chaotic, or rides on a fast clip, from one that a clock lets down.
///
/// The chaos floor is the distance between two runs at the target rate whose steps are half a step
/// apart. Both are perfect, so no clock can promise less drift than that.
#ifndef YURE_CLI_COMPARE_VERDICTS_H
#define YURE_CLI_COMPARE_VERDICTS_H

#include "cli/measure/comparison.h"

/// Without --tolerance, the most drift that counts as consistent, in percent.
#define DEFAULT_TOLERANCE 5

/// Fills in the chains' summaries, and the advice for each cause. For a sensitive chain it tries
/// firmer tunings.
bool verdicts_reach(comparison *results, double tolerance);

/// Such as "a", "a and b" or "a, b, c, d, e and 7 more".
const char *list_names(const char *const *names, size_t count, asset_pool *pool);

/// Why a chain judders in a row. NULL if nothing is known to cause it.
const char *judder_advice(comparison *results, const comparison_row *row, uint32_t chain);

#endif
