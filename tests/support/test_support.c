// Other tests trust these helpers to notice things, so check that they do.
#include "support/heap.h"
#include "support/paths.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <signal.h>

#ifdef YURE_TEST_SANITIZED
// Criterion links libgit2, which searches the system's certificates as each test starts. Checking
// those searches takes longer than most tests. The tool and the fuzz targets keep the check.
__attribute__((visibility("default"))) const char *__asan_default_options(void);

const char *__asan_default_options(void)
{
    return "intercept_strstr=0";
}
#endif

Test(support, heap_counts_and_fails_the_chosen_request)
{
    test_heap heap = {.fail_at = 2};
    yure_allocator allocator = test_heap_allocator(&heap);
    void *block = allocator.allocate(allocator.user, 100, 32);
    cr_expect_eq((uintptr_t)block % 64, 32);
    cr_expect_null(allocator.allocate(allocator.user, 8, 8));
    cr_expect_eq(heap.live_bytes, 100);

    allocator.release(allocator.user, block, 100);
    cr_expect_eq(heap.live_bytes, 0);
    cr_expect_eq(heap.peak_bytes, 100);
}

Test(support, a_run_captures_both_streams_and_the_exit_code)
{
    test_write_text("notes/a.txt", "sway");
    test_run run = test_run_program(
        (const char *[]){"sh", "-c", "cat notes/a.txt; echo oops >&2; exit 3", NULL});
    cr_expect_eq(run.exit_code, 3);
    cr_expect_str_eq(run.out, "sway");
    cr_expect_str_eq(run.err, "oops\n");
}

Test(support, a_killed_run_is_not_a_success)
{
    test_run run = test_run_program((const char *[]){"sh", "-c", "kill -KILL $$", NULL});
    cr_expect_eq(run.exit_code, 128 + SIGKILL);
}

Test(support, cases_are_found_from_any_folder)
{
    cr_expect_arr_eq(test_read_file(test_case_path("walk.glb"), NULL), "glTF", 4);
}
