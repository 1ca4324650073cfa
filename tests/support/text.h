/// Text in tests. What is returned lives until the test ends.
#ifndef YURE_TESTS_SUPPORT_TEXT_H
#define YURE_TESTS_SUPPORT_TEXT_H

#include <stddef.h>

/// Expects that the text contains the part.
#define EXPECT_TEXT(text, part) test_expect_text(text, part, __FILE__, __LINE__)

void test_expect_text(const char *text, const char *part, const char *file, int line);

size_t count_in(const char *text, const char *part);

/// The text with each `old` replaced. There must be one.
const char *replaced(const char *text, const char *old, const char *with);

/// A yure_warn_fn that adds lines to the `const char *` at `user`.
void collect_warning(void *user, const char *message);

#endif
