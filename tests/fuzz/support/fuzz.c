#include "fuzz/support/fuzz.h"

#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void fuzz_fail(const char *condition, const char *file, int line)
{
    // Standard error is closed, to silence the readers' messages. The sanitizers have a copy.
    char text[512];
    snprintf(text, sizeof text, "%s:%d: required: %s", file, line, condition);
    __sanitizer_report_error_summary(text);
    abort();
}

void fuzz_check_message(void *user, const char *message)
{
    (void)user;
    REQUIRE(message[0] != '\0');
    for (const unsigned char *c = (const unsigned char *)message; *c; ++c)
        REQUIRE(*c >= ' ' && *c != 0x7F);
}

bool fuzz_succeeded(yure_result result, const yure_error *error)
{
    if (result == YURE_OK)
        return true;
    REQUIRE(error->code == (int32_t)result);
    fuzz_check_message(NULL, error->message);
    return false;
}

yure_source fuzz_source(const void *bytes, size_t size)
{
    yure_source source;
    yure_source_init(&source, sizeof source);
    source.name = "input";
    source.bytes = bytes;
    source.byte_count = size;
    source.warn = fuzz_check_message;
    return source;
}

const char *fuzz_file(const uint8_t *data, size_t size)
{
    static FILE *file;
    static char path[32];
    if (!file)
        file = tmpfile();
    REQUIRE(file && ftruncate(fileno(file), (off_t)size) == 0);
    REQUIRE(pwrite(fileno(file), data, size, 0) == (ssize_t)size);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
    return path;
}
