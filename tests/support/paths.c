#include "support/paths.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Criterion runs each test in a process of its own, so these belong to one test.
static struct kept {
    struct kept *next;
    void *memory;
} * kept;
static char temp_folder[PATH_MAX];

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

__attribute__((destructor)) static void clean_up(void)
{
    if (temp_folder[0])
        nftw(temp_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    while (kept) {
        struct kept *next = kept->next;
        free(kept->memory);
        free(kept);
        kept = next;
    }
}

void *test_keep(void *memory)
{
    struct kept *entry = malloc(sizeof *entry);
    if (!entry || !memory)
        abort();
    *entry = (struct kept){.next = kept, .memory = memory};
    kept = entry;
    return memory;
}

const char *test_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = test_keep(malloc(size));
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

/// The path of `name` in the folder that is `levels` above this program.
static const char *path_above_program(int levels, const char *name)
{
    char *folder = test_keep(realpath("/proc/self/exe", NULL));
    for (int i = 0; i < levels; ++i) {
        char *slash = strrchr(folder, '/');
        if (slash)
            *slash = '\0';
    }
    return test_format("%s/%s", folder, name);
}

const char *test_build_path(const char *name)
{
    return path_above_program(1, name);
}

const char *test_checkout_path(const char *name)
{
    return path_above_program(3, name); // The program is build/CONFIGURATION/yure-tests.
}

const char *test_case_path(const char *name)
{
    return test_checkout_path(test_format("tests/cases/%s", name));
}

const char *test_shared_path(const char *name)
{
    const char *path = test_checkout_path(test_format("../shared/%s", name));
    if (!test_file_exists(path)) {
        // Criterion itself mentions a skip only when verbose.
        fprintf(stderr, "[SKIP] %s::%s: needs ../shared/%s\n", criterion_current_suite->name,
                criterion_current_test->name, name);
        cr_skip_test("needs ../shared/%s", name);
    }
    return path;
}

const char *test_temp_path(const char *name)
{
    if (!temp_folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(temp_folder, sizeof temp_folder, "%s/yure-test-XXXXXX",
                 parent && parent[0] ? parent : "/tmp");
        cr_assert_not_null(mkdtemp(temp_folder), "cannot make %s", temp_folder);
    }
    return test_format("%s/%s", temp_folder, name);
}

const char *test_write_bytes(const char *name, const void *bytes, size_t size)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(test_temp_path(test_format("%.*s", (int)(slash - name), name)), 0700);

    const char *path = test_temp_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "cannot create %s", path);
    bool written = size == 0 || fwrite(bytes, 1, size, file) == size;
    cr_assert(fclose(file) == 0 && written, "cannot write %s", path);
    return path;
}

const char *test_write_text(const char *name, const char *text)
{
    return test_write_bytes(name, text, strlen(text));
}

char *test_read_file(const char *path, size_t *size)
{
    struct stat status = {0};
    FILE *file = fopen(path, "rb");
    cr_assert(file && stat(path, &status) == 0, "cannot open %s", path);

    char *bytes = test_keep(calloc((size_t)status.st_size + 1, 1));
    size_t count = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    cr_assert_eq(count, (size_t)status.st_size, "cannot read %s", path);
    if (size)
        *size = count;
    return bytes;
}

bool test_file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}
