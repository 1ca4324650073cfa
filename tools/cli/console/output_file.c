#include "output_file.h"

#include "formats/io/file.h"
#include "message.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OPEN_FILES = 16, MAX_LINKS = 40 };

/// Temporaries to remove if the tool is interrupted, or exits for want of memory.
static const char *volatile unfinished[MAX_OPEN_FILES];

static void remove_unfinished(void)
{
    for (int i = 0; i < MAX_OPEN_FILES; ++i)
        if (unfinished[i])
            unlink(unfinished[i]);
}

static void stop_on_signal(int number)
{
    remove_unfinished();
    raise(number);
}

static void guard_against_interrupts(void)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    static bool guarded;
    if (guarded)
        return;
    guarded = true;
    atexit(remove_unfinished);
    signal(SIGXFSZ, SIG_IGN); // A file size limit then fails the write, like a full disk.
    struct sigaction stop = {.sa_handler = stop_on_signal, .sa_flags = SA_RESETHAND}, before;
    for (size_t i = 0; i < sizeof SIGNALS / sizeof SIGNALS[0]; ++i)
        if (sigaction(SIGNALS[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(SIGNALS[i], &stop, NULL);
}

static void replace_unfinished(const char *old, const char *new)
{
    for (int i = 0; i < MAX_OPEN_FILES; ++i) {
        if (unfinished[i] == old) {
            unfinished[i] = new;
            return;
        }
    }
}

static bool refuse(const char *path, int cause)
{
    const char *mend = "Choose another path";
    if (cause == ENOENT)
        mend = "Make its folder first";
    else if (cause == ENOSPC || cause == EDQUOT)
        mend = "Free some space";
    return FAIL("%s: cannot write it: %s. %s", path, strerror(cause), mend);
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

char *output_target(const char *path)
{
    char *target = asset_present(strdup(path));
    char link[FILE_PATH_BYTES];
    for (int hops = 0; hops < MAX_LINKS; ++hops) {
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0)
            break;
        size_t folder_length = link[0] == '/' ? 0 : (size_t)(path_base_name(target) - target);
        target = asset_resize(target, folder_length + (size_t)length + 1);
        sprintf(target + folder_length, "%.*s", (int)length, link);
    }
    return target;
}

static FILE *open_temporary(output_file *file, mode_t mode)
{
    static const char NAME[] = ".yure-XXXXXX";
    // Following links keeps them, and puts the temporary on the target's file system.
    file->target = output_target(file->path);
    int folder_length = (int)(path_base_name(file->target) - file->target);
    char *temporary = asset_alloc((size_t)folder_length + sizeof NAME, 1);
    sprintf(temporary, "%.*s%s", folder_length, file->target, NAME);

    guard_against_interrupts();
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        free(temporary);
        return NULL;
    }
    file->temporary = temporary;
    replace_unfinished(NULL, temporary);
    fchmod(descriptor, mode);
    return fdopen(descriptor, "wb");
}

bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool output_open(output_file *file, const char *path)
{
    *file = (output_file){.path = path};
    struct stat status;
    if (is_standard_output(path))
        file->stream = stdout;
    else if (stat(path, &status) != 0)
        file->stream = errno == ENOENT ? open_temporary(file, new_file_mode()) : NULL;
    else if (!S_ISREG(status.st_mode))
        file->stream = fopen(path, "wb");
    else if (access(path, W_OK) == 0)
        file->stream = open_temporary(file, status.st_mode & 0777);
    if (file->stream)
        return true;
    int cause = errno;
    output_discard(file);
    return refuse(path, cause);
}

static void forget_temporary(output_file *file)
{
    replace_unfinished(file->temporary, NULL);
    free(file->temporary);
    file->temporary = NULL;
}

bool output_commit(output_file *file)
{
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);
    if (written && file->temporary) {
        written = fsync(fileno(file->stream)) == 0 && rename(file->temporary, file->target) == 0;
        if (written)
            forget_temporary(file);
    }
    int cause = errno;
    const char *name = file->stream == stdout ? "standard output" : file->path;
    output_discard(file);
    return written || refuse(name, cause);
}

void output_discard(output_file *file)
{
    if (file->stream && file->stream != stdout)
        fclose(file->stream);
    if (file->temporary) {
        unlink(file->temporary);
        forget_temporary(file);
    }
    free(file->target);
    *file = (output_file){0};
}

bool output_write(const char *path, const void *bytes, size_t size)
{
    output_file file;
    if (!output_open(&file, path))
        return false;
    fwrite(bytes, 1, size, file.stream);
    return output_commit(&file);
}
