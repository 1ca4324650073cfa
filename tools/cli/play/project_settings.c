#include "project_settings.h"

#include "cli/console/input_file.h"
#include "cli/console/message.h"
#include "config/text.h"

static bool read_settings_file(const char *path, yure_settings *settings)
{
    asset_pool pool = {0};
    yure_source source;
    yure_error error;
    bool read =
        input_read(path, YURE_MAX_CONFIG_BYTES, &pool, &source) &&
        (yure_settings_read(&source, settings, &error) == YURE_OK || FAIL("%s", error.message));
    pool_release(&pool);
    return read;
}

static bool choose_back_end(const char *name, yure_settings *settings)
{
    char available[128] = "";
    int length = 0;
    for (int32_t simd = 0; yure_simd_name(simd); ++simd) {
        if (simd != YURE_SIMD_AUTO && !yure_simd_available(simd))
            continue;
        if (yure_same_ignoring_case(name, yure_simd_name(simd))) {
            settings->simd = simd;
            return true;
        }
        length += snprintf(available + length, sizeof available - (size_t)length, "%s%s",
                           length ? ", " : "", yure_simd_name(simd));
    }
    return FAIL("--simd: \"%s\" is not a back end that runs here. Choose from %s",
                yure_show(name).text, available);
}

bool project_settings_load(const scene_options *options, yure_settings *settings)
{
    yure_settings_init(settings, sizeof *settings);
    if (options->legacy && options->fixed)
        return FAIL("--legacy and --fixed are opposites. Leave one out");
    if (options->hold && options->smooth)
        return FAIL("--hold and --smooth are opposites. Leave one out");
    if (options->settings && !read_settings_file(options->settings, settings))
        return false;

    if (options->legacy || options->fixed)
        settings->fixed_substepping = options->fixed;
    if (options->hold || options->smooth)
        settings->presentation = options->hold ? YURE_PRESENTATION_HOLD : YURE_PRESENTATION_SMOOTH;
    settings->max_substeps = (int32_t)number_or(options->max_substeps, settings->max_substeps);
    return !options->simd || choose_back_end(options->simd, settings);
}
