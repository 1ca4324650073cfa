// The manual's complete C programs, and the commands of its first page.
#include "support/paths.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <string.h>

// A program must be linked as the libraries were built.
#ifdef YURE_TEST_SANITIZED
static const char sanitizers[] = "-fsanitize=address,undefined";
#else
static const char sanitizers[] = "";
#endif

// Returns the next block fenced as `language`, and moves `text` past it.
static const char *next_block(const char **text, const char *language)
{
    const char *fence = test_format("\n```%s\n", language);
    const char *start = strstr(*text, fence);
    if (!start)
        return NULL;
    start += strlen(fence);
    *text = strstr(start, "\n```");
    cr_assert_not_null(*text, "a block is not closed");
    return test_format("%.*s\n", (int)(*text - start), start);
}

static const char *compile_and_run(const char *page, const char *code)
{
    const char *script = "${CC:-gcc} -std=c11 -Wall -Wextra -Wpedantic -Werror $1 -I\"$2\" main.c "
                         "\"$3\" \"$4\" -lm $YURE_TEST_LDFLAGS -o main && ./main";
    test_write_text("main.c", code);
    test_run run = test_run_program(
        (const char *[]){"sh", "-c", script, "sh", sanitizers, test_checkout_path("include"),
                         test_build_path("libyure-config.a"), test_build_path("libyure.a"), NULL});
    cr_expect(run.exit_code == 0 && !*run.err, "%s: %s", page, run.err);
    cr_expect(*run.out && !strstr(run.out, "nan"), "%s: \"%s\"", page, run.out);
    return run.out;
}

// A `text` block between a program and the next heading is what it prints.
static int run_programs(const char *page)
{
    int count = 0;
    const char *text = test_read_file(page, NULL), *code = NULL;
    while ((code = next_block(&text, "c"))) {
        if (!strstr(code, "int main("))
            continue;
        const char *printed = compile_and_run(page, code);
        const char *after = text, *heading = strstr(text, "\n## ");
        const char *expected = next_block(&after, "text");
        if (expected && (!heading || after < heading))
            cr_expect_str_eq(printed, expected, "%s prints: %s", page, printed);
        count++;
    }
    return count;
}

Test(manual, every_complete_program_compiles_and_runs)
{
    glob_t pages;
    cr_assert_eq(glob(test_checkout_path("{README,docs/*}.md"), GLOB_BRACE, NULL, &pages), 0);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const char *page = pages.gl_pathv[i];
        bool needs_one = strstr(page, "/README.md") || strstr(page, "/getting-started.md");
        cr_expect(run_programs(page) > 0 || !needs_one, "%s has no program", page);
    }
    globfree(&pages);
}

Test(manual, the_first_pages_commands_run_in_order_without_a_warning)
{
    const char *text = test_read_file(test_checkout_path("docs/getting-started.md"), NULL);
    const char *commands = NULL;
    while ((commands = next_block(&text, "sh"))) {
        if (strncmp(commands, "yure ", 5) != 0)
            continue;
        test_run run = test_run_program((const char *[]){"sh", "-ec",
                                                         test_format("PATH=$1:$PATH\n%s", commands),
                                                         "sh", test_build_path(""), NULL});
        cr_assert(run.exit_code == 0 && !strstr(run.err, "warning"), "%s%s", commands, run.err);
    }
    cr_expect(test_file_exists(test_temp_path("hero.html")));
    cr_expect(test_file_exists(test_temp_path("swaying.glb")));
}
