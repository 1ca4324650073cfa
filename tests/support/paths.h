/// Files for tests. Returned text lives until the test ends, and any failure fails the test.
#ifndef YURE_TESTS_SUPPORT_PATHS_H
#define YURE_TESTS_SUPPORT_PATHS_H

#include <stdbool.h>
#include <stddef.h>

/// Formats like printf.
const char *test_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/// Hands over memory from malloc, to be freed when the test ends.
void *test_keep(void *memory);

/// The absolute path of a file beside the test program: "yure" is the tool, built the same way.
const char *test_build_path(const char *name);

/// The absolute path of a file in the checkout, such as "docs/tool.md".
const char *test_checkout_path(const char *name);

/// The absolute path of a file in tests/cases, such as "walk.glb".
const char *test_case_path(const char *name);

/// The absolute path of a file in ../shared, which holds models that we may not distribute.
/// Without that file, says so and skips the test.
const char *test_shared_path(const char *name);

/// The absolute path of a file in the test's own empty folder, which is removed when it ends.
/// An empty name gives the folder.
const char *test_temp_path(const char *name);

/// Write a file in the test's folder, making the folders in its name, and return its path.
const char *test_write_bytes(const char *name, const void *bytes, size_t size);
const char *test_write_text(const char *name, const char *text);

/// A file's bytes, followed by a 0 that `size` does not count. `size` may be NULL.
char *test_read_file(const char *path, size_t *size);

bool test_file_exists(const char *path);

#endif
