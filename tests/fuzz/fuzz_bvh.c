// Our own pass over BVH text, before Assimp sees it.
#include "fuzz/support/fuzz.h"

#include "formats/bvh/bvh.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    asset_log log = {.warn = fuzz_check_message};
    asset_pool pool = {0};
    byte_span text, tidy;
    if (!text_decode("input", (byte_span){data, size}, &pool, &text, &log) ||
        !bvh_tidy("input", text, &pool, &tidy, &log))
        fuzz_check_message(NULL, log.error.message);
    pool_release(&pool);
    return 0;
}
