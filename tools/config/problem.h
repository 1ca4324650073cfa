/// Messages about a file, in the form "FILE:LINE: what is wrong, and the mend".
#ifndef YURE_CONFIG_PROBLEM_H
#define YURE_CONFIG_PROBLEM_H

#include <yure/config.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define YURE_CONFIG_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define YURE_CONFIG_PRINTF(text, first)
#endif

/// `file` may be NULL, and `line` 0.
typedef struct yure_place {
    const char *file;
    size_t line;
} yure_place;

/// Fills in `error`, which may be NULL, and returns `code`.
yure_result yure_problem(yure_error *error, yure_result code, yure_place place, const char *format,
                         ...) YURE_CONFIG_PRINTF(4, 5);

yure_result yure_out_of_memory(yure_error *error);

/// What a public init function does, for a struct that starts with its `size`.
void yure_init_sized(void *item, size_t size, const void *defaults);

yure_source yure_source_of(const char *name, const void *bytes, size_t byte_count);

/// Copies the host's source over the defaults. Refuses one that was not initialised, or is past
/// YURE_MAX_CONFIG_BYTES.
yure_result yure_source_take(const yure_source *source, yure_source *own, yure_error *error);

/// The line, from 1, of a byte in decoded text.
size_t yure_line_at(const char *text, size_t offset);

#endif
