#include "log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_PATH_BYTES = 200, WARNING_BYTES = 2048 };

/// Names come from files, and must not reach a terminal as escape sequences.
static void mask_controls(char *text)
{
    for (unsigned char *at = (unsigned char *)text; *at; ++at) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            at[0] = at[1] = '?';
        else if (*at < ' ' || *at == 0x7F)
            *at = '?';
    }
}

static void compose(char *out, size_t size, const char *file, const char *format, va_list values)
{
    int used = 0;
    if (file) {
        // A long path gives way, so that the cause always fits.
        size_t length = strlen(file);
        size_t skipped = length > SHOWN_PATH_BYTES ? length - SHOWN_PATH_BYTES : 0;
        used = snprintf(out, size, "%s%s: ", skipped ? "..." : "", file + skipped);
    }
    (void)vsnprintf(out + used, size - (size_t)used, format, values);
    mask_controls(out);
}

void asset_set_error(asset_log *log, const char *file, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    log->error.code = YURE_ERROR_FORMAT;
    compose(log->error.message, sizeof log->error.message, file, format, values);
    va_end(values);
}

void asset_warn(asset_log *log, const char *file, const char *format, ...)
{
    if (!log->warn)
        return;
    char message[WARNING_BYTES];
    va_list values;
    va_start(values, format);
    compose(message, sizeof message, file, format, values);
    va_end(values);
    log->warn(log->warn_user, message);
}
