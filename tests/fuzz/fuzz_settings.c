// Project settings in an .ini file. What is written into any file must read back from it.
#include "fuzz/support/fuzz.h"

static void check_written(const yure_settings *settings, const yure_text *text)
{
    yure_source source = fuzz_source(text->bytes, text->byte_count);
    yure_settings again;
    yure_settings_init(&again, sizeof again);
    REQUIRE(yure_settings_read(&source, &again, NULL) == YURE_OK);
    REQUIRE(again.fixed_substepping == settings->fixed_substepping);
    REQUIRE(again.max_substeps == settings->max_substeps);
    REQUIRE(again.presentation == settings->presentation);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    yure_source source = fuzz_source(data, size);
    yure_settings settings;
    yure_settings_init(&settings, sizeof settings);
    yure_error error;
    bool readable = fuzz_succeeded(yure_settings_read(&source, &settings, &error), &error);
    REQUIRE(settings.max_substeps >= 1 && settings.max_substeps <= YURE_MAX_SUBSTEPS);

    settings.fixed_substepping = !settings.fixed_substepping;
    settings.max_substeps = settings.max_substeps % YURE_MAX_SUBSTEPS + 1;
    settings.simd = YURE_SIMD_AUTO;
    yure_text text = {0};
    if (fuzz_succeeded(yure_settings_write(&settings, &source, &text, &error), &error) && readable)
        check_written(&settings, &text);
    yure_text_release(&text);
    return 0;
}
