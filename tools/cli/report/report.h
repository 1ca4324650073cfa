/// --html: one self-contained page that plays a comparison's runs side by side.
#ifndef YURE_CLI_REPORT_REPORT_H
#define YURE_CLI_REPORT_REPORT_H

#include "cli/measure/comparison.h"

#include <stdio.h>

/// Plays the runs that the page shows once more, and writes it.
bool report_write(FILE *stream, comparison *results);

#endif
