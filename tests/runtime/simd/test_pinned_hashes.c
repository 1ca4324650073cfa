// A change of structure must leave every hash as it is. After a change of motion, check that only
// the scenes that you meant have moved, and run build/release/yure-scenes >tests/cross/hashes.txt.
#include "support/paths.h"
#include "support/run.h"
#include "support/text.h"

#include <criterion/criterion.h>
#include <string.h>

Test(pinned_hashes, hold_for_every_scene)
{
    const test_run run = test_run_program((const char *[]){test_build_path("yure-scenes"), NULL});
    char *pinned = test_read_file(test_checkout_path("tests/cross/hashes.txt"), NULL);
    cr_assert_eq(run.exit_code, 0, "%s", run.err);
    cr_expect_eq(count_in(run.out, "\n"), count_in(pinned, "\n"), "a scene has no pinned hash");
    for (const char *line = strtok(pinned, "\n"); line; line = strtok(NULL, "\n"))
        cr_expect_not_null(strstr(run.out, line), "the motion has changed:%s", strchr(line, ' '));
}
