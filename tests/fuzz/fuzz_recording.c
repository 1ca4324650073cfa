// Recordings for `yure compare --csv`: reading one, and measuring it against itself.
#include "fuzz/support/fuzz.h"

#include "cli/measure/recording_pair.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = fuzz_file(data, size);
    recording_pair pair = {0};
    comparison results = {0};
    if (recording_pair_measure(&pair, &results, (const char *[]){path, path}, (number_option){0}))
        REQUIRE(results.row_count == 1 && pair.files[OTHER_FILE].frame_count > 0);
    comparison_release(&results);
    recording_pair_release(&pair);
    return 0;
}
