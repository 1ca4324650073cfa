// Wildcard patterns over bone names, as yure_link_kind describes them.
#ifndef YURE_COMPILE_PATTERN_H
#define YURE_COMPILE_PATTERN_H

#include <stdbool.h>

bool yure_matches(const char *pattern, const char *name);

#endif
