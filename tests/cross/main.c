// Prints a hash for each scene. Every build must print those of hashes.txt.
//
// usage: scenes BACK_END [flush]
#include "cross/play.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

enum { EXIT_UNAVAILABLE = 3, MAX_SCENES = 64 };

/// As many engines do at start-up.
static void flush_denormals(void)
{
#if defined(__SSE2__)
    _mm_setcsr(_mm_getcsr() | 0x8040); // Flush to zero, and denormals are zero.
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1U << 24));
#endif
}

static bool denormals_are_flushed(void)
{
    volatile float tiny = FLT_MIN;
    tiny = tiny / 4;
    return tiny == 0;
}

static int32_t find_back_end(const char *name)
{
    for (int32_t simd = 0; yure_simd_name(simd); ++simd)
        if (strcmp(yure_simd_name(simd), name) == 0 && yure_simd_available(simd))
            return simd;
    fprintf(stderr, "the back end '%s' is not available\n", name);
    exit(EXIT_UNAVAILABLE);
}

/// Two scenes with one hash would mean that a feature had no effect, and so went untested.
static void expect_new(const char *name, uint64_t hash)
{
    static uint64_t seen[MAX_SCENES];
    static size_t count;
    for (size_t i = 0; i < count; ++i) {
        if (seen[i] == hash) {
            fprintf(stderr, "%s: the same as an earlier scene\n", name);
            exit(1);
        }
    }
    if (count < MAX_SCENES)
        seen[count++] = hash;
}

int main(int argc, char **argv)
{
    int32_t simd = find_back_end(argc > 1 ? argv[1] : "auto");
    bool flush = argc > 2 && strcmp(argv[2], "flush") == 0;
    if (flush)
        flush_denormals();

    const scene *const lists[] = {rig_scenes,     live_scenes,  host_scenes,
                                  binding_scenes, layer_scenes, strand_scenes};
    for (size_t i = 0; i < COUNT_OF(lists); ++i) {
        for (const scene *s = lists[i]; s->name; ++s) {
            uint64_t hash = play_scene(s, simd);
            expect_new(s->name, hash);
            printf("%016" PRIx64 " %s\n", hash, s->name);
        }
    }
    if (denormals_are_flushed() != flush) {
        fprintf(stderr, "the host's floating-point mode is not as it was set\n");
        return 1;
    }
    return strcmp(yure_version(), YURE_VERSION_STRING) != 0 || !yure_version_matches();
}
