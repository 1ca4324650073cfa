/// Films a comparison's runs for the page. Each reel holds one run's frames in one take.
#ifndef YURE_CLI_REPORT_REELS_H
#define YURE_CLI_REPORT_REELS_H

#include "figure.h"

/// Adds "takes" and "watched" to the page's data, as data.js describes them.
bool reels_film(json_t *data, comparison *results, const figure *body);

#endif
