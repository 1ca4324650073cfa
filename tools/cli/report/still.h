/// The skinned meshes in the frame in which they cut deepest, for the page to draw.
#ifndef YURE_CLI_REPORT_STILL_H
#define YURE_CLI_REPORT_STILL_H

#include "cli/measure/comparison.h"

/// Sets the data's "still", which is null if they never cut.
bool still_take(json_t *data, const comparison *results);

#endif
