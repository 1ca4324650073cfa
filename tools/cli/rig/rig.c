// yure rig: writes a rig file.
#include "authoring/rigs/starter.h"
#include "cli/console/command.h"
#include "cli/console/input_file.h"
#include "cli/console/output_file.h"
#include "cli/console/output_guard.h"
#include "cli/console/terminal_text.h"
#include "cli/console/text_builder.h"
#include "cli/play/scene.h"
#include "config/text.h"
#include "formats/io/file.h"
#include "formats/load/load.h"
#include "formats/unreal/unreal.h"

#include <string.h>

typedef struct rig_arguments {
    scene_options scene;
    const char *output;
    bool force;
    const char *unreal;
    const char *unreal_axes;
    number_option unreal_bone_scale;
    number_option units_per_meter;
} rig_arguments;

static const output_kind RIG_FILE = {.renews = "--rig"};

static const option OUTPUT_OPTIONS[] = {
    {"--output", "FILE", OPTION_TEXT, offsetof(rig_arguments, output), .writes = &RIG_FILE,
     .help = "The rig file to write. Default: standard output", .alias = "-o"},
    FORCE_OPTION(offsetof(rig_arguments, force)),
    {"--target-framerate", "N", OPTION_NUMBER, offsetof(rig_arguments, scene.target_framerate),
     .help = "Steps in a second, to write in place of the rig's own", .min = 1,
     .max = YURE_MAX_TARGET_FRAMERATE},
    {0},
};

static const option UNREAL_OPTIONS[] = {
    {"--from-unreal", "FILE", OPTION_TEXT, offsetof(rig_arguments, unreal), .reads = true,
     .help = "KawaiiPhysics nodes, copied from Unreal's AnimGraph into a text file"},
    {"--unreal-axes", "NAME", OPTION_TEXT, offsetof(rig_arguments, unreal_axes),
     .help = "How the model got into Unreal: gltf or fbx; or same, if it has Unreal's own axes. "
             "Default: a guess"},
    {"--unreal-bone-scale", "X", OPTION_NUMBER, offsetof(rig_arguments, unreal_bone_scale),
     .help = "The skeleton's scale in Unreal, which its colliders' offsets depend on. Default: 1 "
             "or 100, by their size",
     .min = 1e-4, .max = 1e4},
    {"--units-per-meter", "N", OPTION_NUMBER, offsetof(rig_arguments, units_per_meter),
     .help = "The model's units in a metre. Default: a guess from its size", .min = 1e-3,
     .max = 1e4},
    {0},
};

static bool check_sources(const char *model_file, const rig_arguments *arguments)
{
    const scene_options *scene = &arguments->scene;
    if (arguments->unreal && (scene->rig || scene->chains.count > 0 || scene->component))
        return FAIL("--from-unreal gives a whole rig, in the scene's space. Leave out --rig, "
                    "--chain and --component");
    if (!arguments->unreal && arguments->unreal_bone_scale.given)
        return FAIL("--unreal-bone-scale needs --from-unreal FILE. Add that, or leave it out");
    if ((!arguments->unreal || !model_file) &&
        (arguments->unreal_axes || arguments->units_per_meter.given))
        return FAIL("--unreal-axes and --units-per-meter need a MODEL and --from-unreal FILE. Add "
                    "those, or leave them out");
    return true;
}

/// Any rig file may have been tuned since it was written, so only the very same one may be
/// replaced.
static bool loses_nothing(const char *path, yure_text rig)
{
    if (is_standard_output(path) || !holds_data(path))
        return true;
    asset_pool pool = {0};
    byte_span old = {0};
    bool same = file_read(path, rig.byte_count, &pool, &old, &(asset_log){0}) &&
                old.size == rig.byte_count && memcmp(old.data, rig.bytes, old.size) == 0;
    pool_release(&pool);
    return same || FAIL("%s: it exists, and is not this rig, so work in it would be lost. Choose "
                        "another path, or add --force to replace it",
                        path);
}

static bool write_rig(const rig_arguments *arguments, yure_rig_def def)
{
    def.target_framerate =
        (float)number_or(arguments->scene.target_framerate, def.target_framerate);
    const char *path = arguments->output ? arguments->output : "-";
    yure_text text = {0};
    yure_error error;
    if (yure_rig_file_write(&def, &text, &error) != YURE_OK)
        return FAIL("%s: %s", path, error.message);
    bool written = (arguments->force || loses_nothing(path, text)) &&
                   output_write(path, text.bytes, text.byte_count);
    yure_text_release(&text);
    if (written && !same_file(path, "-") && !is_standard_output(path)) {
        fputs("Wrote ", stdout);
        print_text(stdout, path, 0);
        printf(": %u chain%s, %u collider%s\n", def.chain_count, plural(def.chain_count),
               def.collider_count, plural(def.collider_count));
    }
    return written;
}

/// Where the rig itself goes to standard output, this goes to standard error.
static void print_choices(loaded_scene *scene, const char *path)
{
    FILE *stream = path && !same_file(path, "-") && !is_standard_output(path) ? stdout : stderr;
    char *line =
        asset_present(starter_summary(&scene->model->skeleton, &scene->def, &scene->arena));
    for (char *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        fputs("  ", stream);
        print_wrapped(stream, pool_escape(&scene->model->pool, line), 4, 4);
    }
}

static bool write_scene_rig(const char *model_file, const rig_arguments *arguments)
{
    scene_options options = arguments->scene;
    options.dress = true;
    loaded_scene scene = {0};
    bool written = scene_open(&scene, model_file, &options);
    if (written && !scene.rig)
        written = FAIL("%s: nothing in it seems to sway. Name a chain's root with --chain BONE. "
                       "\"yure inspect\" lists the bones",
                       scene.model->path);
    written = written && write_rig(arguments, scene.def);
    if (written && !scene.rig_file && (arguments->output || options.chains.count == 0))
        print_choices(&scene, arguments->output);
    scene_release(&scene);
    return written;
}

static bool parse_axes(const char *name, unreal_axes *axes)
{
    static const char *const names[] = {"auto", "gltf", "fbx", "same"};
    for (*axes = UNREAL_AXES_AUTO; *axes <= UNREAL_AXES_SAME; ++*axes)
        if (!name || yure_same_ignoring_case(name, names[*axes]))
            return true;
    return FAIL("--unreal-axes: \"%s\" is not a convention. Use gltf, fbx or same",
                yure_show(name).text);
}

/// Builds the rig once, so that no file is written that the model would refuse.
static bool check_imported(const char *path, yure_rig_def def)
{
    def.warn = print_file_warning;
    def.warn_user = (void *)path;
    yure_rig *rig = NULL;
    yure_error error;
    bool built = yure_rig_create(&def, &rig, &error) == YURE_OK;
    yure_rig_destroy(rig);
    return built || FAIL("%s: the nodes make no valid rig: %s", path, error.message);
}

static bool import_and_write(asset_model *model, const rig_arguments *arguments, asset_pool *pool)
{
    yure_source source;
    unreal_request request = {.source = &source,
                              .model = model,
                              .bone_scale = number_or(arguments->unreal_bone_scale, 0)};
    if (!parse_axes(arguments->unreal_axes, &request.axes) ||
        !input_read(arguments->unreal, YURE_MAX_CONFIG_BYTES, pool, &source))
        return false;
    if (model)
        model->skeleton.units_per_meter =
            number_or(arguments->units_per_meter, model->skeleton.units_per_meter);
    asset_log log = PRINTING_LOG;
    yure_rig_def def;
    if (!unreal_import(&request, pool, &def, &log))
        return FAIL("%s", log.error.message);
    return (!model || check_imported(arguments->unreal, def)) && write_rig(arguments, def);
}

static bool write_unreal_rig(const char *model_file, const rig_arguments *arguments)
{
    asset_log log = PRINTING_LOG;
    asset_model *model = model_file ? model_load(model_file, &log) : NULL;
    if (model_file && !model)
        return FAIL("%s", log.error.message);
    asset_pool pool = {0};
    bool written = import_and_write(model, arguments, &pool);
    pool_release(&pool);
    model_destroy(model);
    return written;
}

static exit_status run_rig(const char *model_file, const void *parsed)
{
    const rig_arguments *arguments = parsed;
    bool written = check_sources(model_file, arguments) &&
                   (arguments->unreal ? write_unreal_rig : write_scene_rig)(model_file, arguments);
    return written ? EXIT_OK : EXIT_BAD_INPUT;
}

static const option_group GROUPS[] = {
    {"Output", OUTPUT_OPTIONS, 0},
    {"The rig", SCENE_RIG_OPTIONS, offsetof(rig_arguments, scene)},
    {"From Unreal", UNREAL_OPTIONS, 0},
    {0},
};

static const command_example EXAMPLES[] = {
    {"A rig for all that looks loose", "yure rig hero.glb -o hero.rig.json"},
    {"The same for a skirt alone", "yure rig hero.glb --chain 'skirt_*' -o hero.rig.json"},
    {"A VRM's springs, to tune by hand", "yure rig avatar.vrm -o avatar.rig.json"},
    {"KawaiiPhysics nodes, in the model's units and axes",
     "yure rig hero.glb --from-unreal nodes.txt -o hero.rig.json"},
    {"The built-in character's rig, as an example", "yure rig"},
    {0},
};

const command RIG_COMMAND = {
    .name = "rig",
    .summary = "Writes a rig file from a model, a VRM's springs or KawaiiPhysics nodes",
    .description =
        "Writes a rig file to edit, and to load in a game. It finds the model's hair, cloth and "
        "tails, links each garment's strands, fits colliders to the skin, and prints what it "
        "chose. --chain chooses by hand instead. A VRM gives its own springs, which --chain adds "
        "to, and --rig gives that file tidied.\n\n"
        "With --from-unreal, all the copied nodes become one rig. Each assumption, and each "
        "setting "
        "that could not be carried over, is listed on standard error. Without a MODEL the rig "
        "stays "
        "in Unreal's units and axes.",
    .takes_model = true,
    .groups = GROUPS,
    .examples = EXAMPLES,
    .arguments_size = sizeof(rig_arguments),
    .run = run_rig,
};
