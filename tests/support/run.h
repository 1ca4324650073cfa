/// Runs the tool as a user would, in the test's own folder, with nothing on standard input.
#ifndef YURE_TESTS_SUPPORT_RUN_H
#define YURE_TESTS_SUPPORT_RUN_H

#include <stddef.h>

/// The text lives until the test ends.
typedef struct test_run {
    int exit_code; ///< 128 plus the signal's number after a crash.
    const char *out;
    const char *err;
} test_run;

/// RUN_YURE("simulate", "--fps", "30") runs the tool of the tests' own configuration.
#define RUN_YURE(...) test_run_yure((const char *[]){__VA_ARGS__, NULL})

/// `arguments` ends with NULL, here and below.
test_run test_run_yure(const char *const *arguments);

/// Runs the tool in 1 GB of address space. AddressSanitizer needs more, so there it has no cap.
test_run test_run_yure_capped(const char *const *arguments);

/// Runs any program: the first argument is its path, or its name on PATH.
test_run test_run_program(const char *const *arguments);

#endif
