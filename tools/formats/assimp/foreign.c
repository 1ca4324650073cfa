#include "foreign.h"

#include "foreign_scene.h"
#include "formats/io/asset_limits.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__SANITIZE_ADDRESS__)
#define RESERVES_TERABYTES
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define RESERVES_TERABYTES
#endif
#endif

/// The child's exit status. With a refusal, it has written the reason instead of a GLB.
enum { CHILD_CONVERTED = 0, CHILD_OUT_OF_MEMORY = 2, CHILD_REFUSED = 3, CHILD_LACKS_ASSIMP = 4 };

static void lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur > most) {
        limit.rlim_cur = most;
        (void)setrlimit(resource, &limit);
    }
}

static void confine(foreign_limits limits)
{
    lower_limit(RLIMIT_CORE, 0);
#ifndef RESERVES_TERABYTES
    lower_limit(RLIMIT_AS, (rlim_t)limits.megabytes * MEGABYTE);
#endif
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    // The parent reports these, so no handler that was inherited from it should.
    (void)signal(SIGSEGV, SIG_DFL);
    (void)signal(SIGALRM, SIG_DFL);
    alarm(limits.seconds);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
}

/// The process ends straight afterwards, so nothing is released.
static int convert_in_child(const foreign_file *file, foreign_limits limits, FILE *pipe)
{
    confine(limits);
    assimp_library library;
    if (!assimp_load(&library))
        return CHILD_LACKS_ASSIMP;
    asset_log log = {0};
    if (foreign_write_glb(&library, file, pipe, &log))
        return CHILD_CONVERTED;
    const char *reason = log.error.message;
    (void)fputs(reason, pipe);
    return strstr(reason, "bad_alloc") ? CHILD_OUT_OF_MEMORY : CHILD_REFUSED;
}

static bool explain(const foreign_file *file, foreign_limits limits, int status, byte_span said,
                    asset_log *log)
{
    static const char mend[] = "Export it again, or as glTF.";
    const char *path = file->path;
    if (said.size > ASSET_MAX_BYTES)
        return asset_fail(log, path, "would pass the limit of %d MB as glTF. Export less of it.",
                          ASSET_MAX_BYTES / MEGABYTE);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return asset_fail(log, path, "Assimp had not read it after the limit of %u s. %s",
                          limits.seconds, mend);
    switch (WIFEXITED(status) ? WEXITSTATUS(status) : -1) {
    case CHILD_CONVERTED:
        return true;
    case CHILD_OUT_OF_MEMORY:
        return asset_fail(
            log, path,
            "Assimp ran out of memory, of which it may use %u MB. The file may be damaged. %s",
            limits.megabytes, mend);
    case CHILD_REFUSED:
        return asset_fail(log, path, "cannot be read as %s: %.200s. %s", file->format,
                          (const char *)said.data, mend);
    case CHILD_LACKS_ASSIMP:
        return asset_fail(
            log, path,
            "reading %s needs Assimp 5.2 to 6. Install it (libassimp5 on Debian), or export "
            "the file as glTF.",
            file->format);
    default:
        return asset_fail(log, path, "Assimp crashed on it, so this %s is probably damaged. %s",
                          file->format, mend);
    }
}

static bool run_child(const foreign_file *file, foreign_limits limits, asset_pool *pool,
                      byte_span *glb, asset_log *log)
{
    int ends[2];
    if (pipe(ends) != 0)
        return asset_fail(log, file->path, "no pipe could be opened to read it: %s.",
                          strerror(errno));
    (void)fflush(NULL);
    (void)signal(SIGCHLD, SIG_DFL); // If the caller ignored it, the child's status would be lost.
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        FILE *to_parent = asset_present(fdopen(ends[1], "wb"));
        int status = convert_in_child(file, limits, to_parent);
        _exit(fclose(to_parent) == 0 ? status : CHILD_REFUSED);
    }
    int cause = errno;
    close(ends[1]);
    FILE *from_child = asset_present(fdopen(ends[0], "rb"));
    *glb = stream_read(from_child, 0, ASSET_MAX_BYTES, pool);
    (void)fclose(from_child);
    if (child < 0)
        return asset_fail(log, file->path, "no process could be started to read it: %s.",
                          strerror(cause));
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return explain(file, limits, status, *glb, log);
}

/// Assimp fails on a number that does not follow its tag at once.
static byte_span without_spaces_after_tags(byte_span xml, asset_pool *pool)
{
    uint8_t *kept = pool_alloc(pool, xml.size + 1, 1);
    size_t size = 0;
    for (size_t i = 0; i < xml.size; ++i)
        if (size == 0 || kept[size - 1] != '>' || !isspace(xml.data[i]))
            kept[size++] = xml.data[i];
    return (byte_span){kept, size};
}

bool foreign_convert(foreign_file file, foreign_limits limits, asset_pool *pool, byte_span *glb,
                     asset_log *log)
{
    asset_pool text_pool = {0};
    bool is_read = span_starts_with(file.bytes, "Kaydara") ||
                   text_decode(file.path, file.bytes, &text_pool, &file.bytes, log);
    if (is_read && strcmp(file.extension, "dae") == 0)
        file.bytes = without_spaces_after_tags(file.bytes, &text_pool);
    is_read = is_read && run_child(&file, limits, pool, glb, log);
    pool_release(&text_pool);
    return is_read;
}
