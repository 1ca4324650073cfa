// Frame times captured from a game.
#include "fuzz/support/fuzz.h"

#include "cli/play/frame_times.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    frame_times times = {0};
    if (frame_times_read(fuzz_file(data, size), &times)) {
        REQUIRE(times.count > 0);
        for (size_t i = 0; i < times.count; ++i)
            REQUIRE(isfinite(times.lengths[i]) && times.lengths[i] >= 0);
    }
    frame_times_release(&times);
    return 0;
}
