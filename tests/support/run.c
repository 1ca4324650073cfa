#include "support/run.h"

#include "support/paths.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef YURE_TEST_SANITIZED
#define MEMORY_CAP 0
#else
#define MEMORY_CAP (1UL << 30)
#endif

enum { CANNOT_START = 127, HANG_SECONDS = 300 };

static void become(const char *const *arguments, const char *folder, int out, int err, rlim_t cap)
{
    struct rlimit limit = {cap, cap};
    alarm(HANG_SECONDS);
    if (dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0 && dup2(out, STDOUT_FILENO) >= 0 &&
        dup2(err, STDERR_FILENO) >= 0 && chdir(folder) == 0 &&
        (cap == 0 || setrlimit(RLIMIT_AS, &limit) == 0))
        execvp(arguments[0], (char *const *)arguments);
    _exit(CANNOT_START);
}

static const char *read_and_close(FILE *file)
{
    const char *text = test_read_file(test_format("/proc/self/fd/%d", fileno(file)), NULL);
    fclose(file);
    return text;
}

static test_run run(const char *const *arguments, rlim_t cap)
{
    const char *folder = test_temp_path("");
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    cr_assert(out && err, "cannot make files for the output");

    pid_t child = fork();
    if (child == 0)
        become(arguments, folder, fileno(out), fileno(err), cap);
    cr_assert_gt(child, 0, "cannot fork");

    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        cr_assert_eq(errno, EINTR);
    int exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    cr_assert_neq(exit_code, CANNOT_START, "cannot start %s", arguments[0]);
    return (test_run){exit_code, read_and_close(out), read_and_close(err)};
}

static const char *const *after_tool(const char *const *arguments)
{
    size_t count = 0;
    while (arguments[count])
        ++count;
    const char **all = test_keep(calloc(count + 2, sizeof *all));
    all[0] = test_build_path("yure");
    memcpy(all + 1, arguments, count * sizeof *all);
    return all;
}

test_run test_run_yure(const char *const *arguments)
{
    return run(after_tool(arguments), 0);
}

test_run test_run_yure_capped(const char *const *arguments)
{
    return run(after_tool(arguments), MEMORY_CAP);
}

test_run test_run_program(const char *const *arguments)
{
    return run(arguments, 0);
}
