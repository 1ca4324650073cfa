/// Films a comparison's runs for the page. Each reel holds one run's frames.
#ifndef YURE_CLI_REPORT_REELS_H
#define YURE_CLI_REPORT_REELS_H

#include "figure.h"

/// Adds "start", "end", "reference" and "reels" to the page's data.
bool reels_film(json_t *data, comparison *results, const figure *body);

#endif
