#include "foreign.h"

#include "foreign_scene.h"
#include "formats/io/asset_limits.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <dlfcn.h>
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

typedef struct assimp_api {
    struct aiPropertyStore *(*create_properties)(void);
    void (*set_integer)(struct aiPropertyStore *store, const char *name, int value);
    const struct aiScene *(*import)(const char *bytes, unsigned size, unsigned steps,
                                    const char *extension, const struct aiPropertyStore *store);
    const char *(*last_error)(void);
} assimp_api;

static bool find_function(void *library, const char *name, void *function_pointer)
{
    void *address = dlsym(library, name);
    memcpy(function_pointer, &address, sizeof address);
    return address != NULL;
}

static bool load_assimp(assimp_api *api)
{
    // Only the major version of the headers has the same structs.
    void *library = dlopen("libassimp.so.5", RTLD_LAZY);
    library = library ? library : dlopen("libassimp.5.dylib", RTLD_LAZY);
    return library && find_function(library, "aiCreatePropertyStore", &api->create_properties) &&
           find_function(library, "aiSetImportPropertyInteger", &api->set_integer) &&
           find_function(library, "aiImportFileFromMemoryWithProperties", &api->import) &&
           find_function(library, "aiGetErrorString", &api->last_error);
}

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
    assimp_api api;
    if (!load_assimp(&api))
        return CHILD_LACKS_ASSIMP;
    confine(limits);
    struct aiPropertyStore *properties = api.create_properties();
    api.set_integer(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    api.set_integer(properties, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    api.set_integer(properties, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    // Without its helper nodes, Assimp leaves pivots out of animations. We fold them in ourselves.
    api.set_integer(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 1);
    const struct aiScene *scene =
        api.import((const char *)file->bytes.data, (unsigned)file->bytes.size,
                   aiProcess_Triangulate, file->extension, properties);
    asset_log log = {0};
    if (scene && foreign_write_glb(scene, file, pipe, &log))
        return CHILD_CONVERTED;
    const char *reason = scene ? log.error.message : api.last_error();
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
        return asset_fail(log, path,
                          "reading %s needs Assimp 5. Install it (libassimp5 on Debian), or export "
                          "the file as glTF.",
                          file->format);
    default:
        return asset_fail(log, path, "Assimp crashed on it, so this %s is probably damaged. %s",
                          file->format, mend);
    }
}

bool foreign_convert(const foreign_file *file, foreign_limits limits, asset_pool *pool,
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
