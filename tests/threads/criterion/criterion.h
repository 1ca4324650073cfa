/// Criterion's runner cannot start under ThreadSanitizer. For the suite `threads`, this header
/// stands in for it: the one test becomes `main`, and a failed assertion ends the program.
#ifndef YURE_TESTS_THREADS_CRITERION_H
#define YURE_TESTS_THREADS_CRITERION_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define Test(suite, name)                  \
    static void name(void);                \
    int main(void)                         \
    {                                      \
        name();                            \
        puts(#suite "/" #name " has run"); \
        return 0;                          \
    }                                      \
    static void name(void)

#define cr_assert_fail(...) (fprintf(stderr, "%s:%d: failed\n", __FILE__, __LINE__), exit(1))
#define cr_assert(condition, ...) ((condition) ? (void)0 : cr_assert_fail())
#define cr_assert_eq(a, b, ...) cr_assert((a) == (b))
#define cr_assert_lt(a, b, ...) cr_assert((a) < (b))
#define cr_assert_not_null(pointer, ...) cr_assert((pointer) != NULL)
#define cr_expect cr_assert
#define cr_expect_fail cr_assert_fail
#define cr_expect_neq(a, b, ...) cr_assert((a) != (b))
#define cr_expect_arr_eq(a, b, size, ...) cr_assert(memcmp(a, b, size) == 0)

// Named by the helpers for skipping, which this test never does.
#define cr_skip_test cr_assert_fail
#define criterion_current_suite (&(struct { const char *name; }){""})
#define criterion_current_test criterion_current_suite

#endif
