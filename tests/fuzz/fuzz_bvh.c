// The BVH reader.
#include "fuzz/support/fuzz.h"

#include "formats/bvh/bvh.h"
#include "formats/io/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    asset_log log = {.warn = fuzz_check_message};
    asset_pool pool = {0};
    yure_arena arena = {0};
    byte_span text;
    skeleton_tree skeleton;
    model_clip clip;
    if (!text_decode("input", (byte_span){data, size}, &pool, &text, &log) ||
        !bvh_read("input", (const char *)text.data, &arena, &skeleton, &clip, &log))
        fuzz_check_message(NULL, log.error.message);
    yure_arena_release(&arena);
    pool_release(&pool);
    return 0;
}
