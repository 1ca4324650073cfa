#include "scene.h"

#include "cli/character/character.h"
#include "cli/console/input_file.h"
#include "cli/console/message.h"
#include "config/text.h"
#include "formats/load/load.h"
#include "formats/vrm/vrm.h"
#include "formats/vrm/vrm_baked.h"
#include "own_springs.h"
#include "project_settings.h"
#include "starting_rig.h"

#include <string.h>

/// Whether the rig is made from the model, and not read from a file or from its springs alone.
static bool starts_rig(const loaded_scene *scene)
{
    const scene_options *options = scene->options;
    return options->chains.count > 0 ||
           (options->dress && !options->rig && !scene->built_in && !vrm_has_springs(scene->model));
}

static bool open_component(loaded_scene *scene)
{
    const scene_options *options = scene->options;
    const char *saved = scene->rig_file ? yure_rig_file_def(scene->rig_file)->component : NULL;
    const char *name = options->component ? options->component : saved;
    if (!name && scene->built_in)
        name = CHARACTER_COMPONENT;
    int32_t node = name ? model_find_node(scene->model, name) : YURE_NONE;
    const char *source = options->component ? "--component" : "the rig's \"component\"";
    if (name && strcmp(name, "scene") != 0 && !find_named_node(scene->model, source, name, &node))
        return false;
    bool springs = !options->rig && (!starts_rig(scene) || vrm_has_springs(scene->model));
    component_space_init(&scene->component, scene->model, node, springs);
    return true;
}

static bool read_rig_file(loaded_scene *scene)
{
    const char *path = scene->options->rig;
    yure_source source;
    if (!path)
        character_rig_source(&source);
    else if (!input_read(path, YURE_MAX_CONFIG_BYTES, &scene->model->pool, &source))
        return false;
    yure_error error;
    yure_result result =
        yure_rig_file_read(&source, model_bone_defs(scene->model),
                           scene->model->skeleton.node_count, &scene->rig_file, &error);
    bool lacks_model = result == YURE_ERROR_BONE && scene->built_in;
    return result == YURE_OK ||
           FAIL("%s%s", error.message,
                lacks_model ? " (With no MODEL, these are the built-in character's bones.)" : "");
}

static bool define_rig(loaded_scene *scene)
{
    const scene_options *options = scene->options;
    if (options->rig && options->chains.count > 0)
        return FAIL("--rig and --chain each give a rig. Leave one out, or add the chain to %s",
                    options->rig);
    if (options->chains.count == 0 && (options->rig || scene->built_in))
        return read_rig_file(scene) && open_component(scene);
    return open_component(scene) && (!starts_rig(scene) || define_starting_rig(scene)) &&
           own_springs_add(scene->model, &scene->def);
}

static bool build_rig(loaded_scene *scene)
{
    yure_rig_def *def = scene->rig_file ? yure_rig_file_def(scene->rig_file) : &scene->def;
    if (!scene->rig_file && def->chain_count == 0)
        return true;
    if (!component_space_adopt(&scene->component, def))
        return false;
    const int32_t node = scene->component.node;
    def->component = node == YURE_NONE ? NULL : scene->model->skeleton.nodes[node].name;

    if (scene->rig_file || starts_rig(scene)) // A VRM's springs are in metres.
        def->component_scale = (float)world_mean_scale(&scene->component.rest);

    yure_error error;
    if (scene->rig_file) {
        scene->def = *def;
        if (yure_rig_file_create_rig(scene->rig_file, &scene->rig, &error) != YURE_OK)
            return FAIL("%s", error.message);
    } else {
        def->warn = print_file_warning;
        def->warn_user = (void *)scene->model->path;
        if (yure_rig_create(def, &scene->rig, &error) != YURE_OK)
            return FAIL("%s: %s", scene->model->path, error.message);
    }
    yure_rig_get_info(scene->rig, &scene->info, sizeof scene->info);
    return true;
}

bool scene_open(loaded_scene *scene, const char *model_file, const scene_options *options)
{
    *scene = (loaded_scene){.options = options, .built_in = !model_file};
    if (!project_settings_load(options, &scene->settings))
        return false;
    asset_log log = PRINTING_LOG;
    scene->model = model_file ? model_load(model_file, &log) : character_create(&log);
    if (!scene->model)
        return FAIL("%s", log.error.message);
    if (!options->rig)
        vrm_restore_springs(scene->model);
    return define_rig(scene) && build_rig(scene);
}

static int32_t refuse_clip(const asset_model *model, const char *name)
{
    yure_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; i < model->clip_count; ++i)
        yure_nearest_offer(&nearest, model->clips[i].name);
    if (nearest.best)
        print_error("%s: --animation: there is no clip \"%s\". Did you mean \"%s\"? "
                    "\"yure inspect\" lists them",
                    model->path, yure_show(name).text, yure_show(nearest.best).text);
    else
        print_error("%s: --animation: it has no clips. Give one with --motion FILE", model->path);
    return YURE_NONE;
}

static int32_t choose_clip(asset_model *model, const scene_options *options)
{
    if (options->motion) {
        asset_log log = PRINTING_LOG;
        int32_t clip = motion_load(model, options->motion, options->animation, &log);
        if (clip == YURE_NONE)
            print_error("%s", log.error.message);
        return clip;
    }
    if (options->animation) {
        int32_t clip = model_find_clip(model, options->animation);
        if (clip == YURE_NONE && strcmp(options->animation, TEST_MOTION_NAME) == 0)
            return motion_add_test(model);
        return clip == YURE_NONE ? refuse_clip(model, options->animation) : clip;
    }
    if (model->clip_count > 0)
        return 0;
    print_warning("%s: it has no clip, so the built-in test motion plays. Give one with --motion",
                  model->path);
    return motion_add_test(model);
}

bool scene_load(loaded_scene *scene, const char *model_file, const scene_options *options)
{
    if (!scene_open(scene, model_file, options))
        return false;
    if (scene->info.chain_count == 0)
        return FAIL("%s: nothing sways. Give a --rig with chains, which \"yure rig\" can write, or "
                    "name a chain's root with --chain BONE",
                    options->rig ? options->rig : scene->model->path);
    int32_t clip = choose_clip(scene->model, options);
    if (clip == YURE_NONE)
        return false;
    scene_set_clip(scene, clip);
    return true;
}

void scene_set_clip(loaded_scene *scene, int32_t clip)
{
    const double *travel = scene->options->travel.value;
    playback_release(&scene->playback);
    playback_init(&scene->playback, scene->model, clip, scene->options->loop,
                  (dvec3){travel[0], travel[1], travel[2]});
}

const char *scene_clip_name(const loaded_scene *scene)
{
    return scene->model->clips[scene->playback.clip].name;
}

double scene_clip_speed(const loaded_scene *scene)
{
    return number_or(scene->options->time_scale, 1);
}

double scene_time_scale(const loaded_scene *scene)
{
    return scene->def.time_scale * scene_clip_speed(scene);
}

double scene_step_rate(const loaded_scene *scene)
{
    return number_or(scene->options->target_framerate, scene->info.target_framerate);
}

void scene_release(loaded_scene *scene)
{
    playback_release(&scene->playback);
    yure_rig_destroy(scene->rig);
    yure_rig_file_destroy(scene->rig_file);
    yure_arena_release(&scene->arena);
    model_destroy(scene->model);
    *scene = (loaded_scene){0};
}
