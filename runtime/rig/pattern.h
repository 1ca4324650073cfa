// Wildcard patterns over bone names, as yure_link_kind describes them.
#ifndef YURE_RIG_PATTERN_H
#define YURE_RIG_PATTERN_H

#include <stdbool.h>

bool yure_matches(const char *pattern, const char *name);

#endif
