/// How readers, writers and converters report: one error, and any number of warnings.
#ifndef YURE_AUTHORING_LOG_H
#define YURE_AUTHORING_LOG_H

#include "config/problem.h"

/// Zero is a valid log, which drops warnings. Messages hold no control characters.
typedef struct asset_log {
    yure_warn_fn *warn;
    void *warn_user;
    yure_error error; ///< Set by a function that returns false or NULL.
} asset_log;

/// Sets the error to "FILE: text", or the text alone if `file` is NULL.
void asset_set_error(asset_log *log, const char *file, const char *format, ...)
    YURE_CONFIG_PRINTF(3, 4);

static inline bool asset_failure(void)
{
    return false;
}

/// Sets the error, and is false. A macro, so that static analysis sees that too.
#define asset_fail(...) (asset_set_error(__VA_ARGS__), asset_failure())

#define asset_out_of_memory(log) (yure_out_of_memory(&(log)->error), asset_failure())

void asset_warn(asset_log *log, const char *file, const char *format, ...) YURE_CONFIG_PRINTF(3, 4);

#endif
