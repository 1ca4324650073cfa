/// The skinned meshes in the frames in which they cut deepest, for the page to draw.
#ifndef YURE_CLI_REPORT_STILL_H
#define YURE_CLI_REPORT_STILL_H

#include "cli/measure/comparison.h"

/// Sets the data's "stills": one for each of the most frequent cuts in the row that cuts deepest.
bool still_take(json_t *data, const comparison *results);

#endif
