#include "inspect.h"

#include "authoring/humanoid.h"
#include "cli/console/command.h"
#include "cli/play/starting_rig.h"
#include "formats/load/load.h"

#include <string.h>

#include <math.h>
#include <stdlib.h>

typedef struct inspect_arguments {
    scene_options scene;
    bool json;
} inspect_arguments;

const char *inspect_shape_name(const yure_shape *shape)
{
    uint32_t index = 0;
    while (strcmp(yure_field_at(YURE_FIELDS_COLLIDER, index)->name, "shape") != 0)
        ++index;
    return yure_field_at(YURE_FIELDS_COLLIDER, index)->choices[shape->kind];
}

const char *inspect_bone_name(const inspection *found, int32_t bone)
{
    const asset_model *model = found->scene->model;
    return bone >= 0 && bone < (int32_t)model->skeleton.node_count
               ? model->skeleton.nodes[bone].name
               : "the component";
}

static void summarise_chains(inspection *found, asset_pool *pool)
{
    const loaded_scene *scene = found->scene;
    found->chains = pool_alloc(pool, scene->info.chain_count, sizeof *found->chains);
    yure_particle_info particle;
    for (uint32_t i = 0;
         scene->rig && yure_rig_get_particle(scene->rig, i, &particle, sizeof particle); ++i) {
        if (particle.kind == YURE_PARTICLE_BRIDGE)
            continue;
        inspected_chain *chain = &found->chains[particle.chain];
        chain->length = fmax(chain->length, particle.length);
        if (particle.kind == YURE_PARTICLE_ROOT) {
            chain->roots = asset_grow(chain->roots, chain->root_count, sizeof *chain->roots);
            chain->roots[chain->root_count++] = particle.bone;
        }
        if (particle.kind == YURE_PARTICLE_ROOT || particle.kind == YURE_PARTICLE_BONE) {
            found->chain_of[particle.bone] = particle.chain;
            ++chain->bone_count;
        }
    }
    for (uint32_t i = 0; i < scene->info.chain_count; ++i) {
        inspected_chain *chain = &found->chains[i];
        pool_adopt(pool, chain->roots);
        yure_rig_get_chain(scene->rig, i, &chain->info, sizeof chain->info);
        for (uint32_t collider = 0; collider < scene->info.collider_count; ++collider)
            chain->collider_count += yure_rig_chain_meets(scene->rig, i, collider);
    }
}

static void find_travel(inspection *found, asset_pool *pool)
{
    // Each clip costs a pass over all nodes, so a file of countless clips gets only its first
    // checked.
    const size_t most_work = 5000000;
    const asset_model *model = found->scene->model;
    found->travelling = pool_alloc(pool, model->clip_count, sizeof *found->travelling);
    for (size_t i = 0; i < model->clip_count; ++i) {
        clip_playback playback = {0};
        if (i * model->skeleton.node_count < most_work)
            playback_init(&playback, model, (int32_t)i, false, (dvec3){0, 0, 0});
        found->travelling[i] = playback.root_count > 0 ? playback.roots[0].node : YURE_NONE;
        playback_release(&playback);
    }
}

static inspection look_over(const loaded_scene *scene, asset_pool *pool)
{
    const asset_model *model = scene->model;
    inspection found = {
        .scene = scene,
        .roles = pool_alloc(pool, model->skeleton.node_count, sizeof *found.roles),
        .chain_of = pool_alloc(pool, model->skeleton.node_count, sizeof *found.chain_of),
    };
    for (int role = 0; role < ROLE_COUNT; ++role)
        if (model->skeleton.roles[role] != YURE_NONE)
            found.roles[model->skeleton.roles[role]] = humanoid_role_name(role);
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i)
        found.chain_of[i] = YURE_NONE;
    summarise_chains(&found, pool);
    find_travel(&found, pool);
    bool *taken = pool_alloc(pool, model->skeleton.node_count, sizeof *taken);
    for (uint32_t i = 0; i < scene->info.written_bone_count; ++i)
        taken[scene->info.written_bones[i]] = true;
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i)
        taken[i] |= found.chain_of[i] != YURE_NONE;
    const figure_study study = study_model(scene->model, false);
    found.suggestions =
        suggest_chains(&study, taken, &scene->model->arena, &found.suggestion_count);
    return found;
}

static bool add_motion(const loaded_scene *scene)
{
    const scene_options *options = scene->options;
    asset_log log = PRINTING_LOG;
    return !options->motion ||
           motion_load(scene->model, options->motion, NULL, &log) != YURE_NONE ||
           FAIL("%s", log.error.message);
}

static exit_status inspect(const char *model_file, const void *parsed)
{
    const inspect_arguments *arguments = parsed;
    loaded_scene scene = {0};
    asset_pool pool = {0};
    bool opened = scene_open(&scene, model_file, &arguments->scene) && add_motion(&scene);
    if (opened) {
        inspection found = look_over(&scene, &pool);
        if (arguments->json)
            inspect_print_json(&found);
        else
            inspect_print_text(&found);
    }
    pool_release(&pool);
    scene_release(&scene);
    return opened ? EXIT_OK : EXIT_BAD_INPUT;
}

static const option OPTIONS[] = {
    {"--motion", "FILE", OPTION_TEXT, offsetof(inspect_arguments, scene.motion),
     .help = "Retargets that file's first clip, and lists the bones that found no match"},
    {"--json", NULL, OPTION_FLAG, offsetof(inspect_arguments, json),
     .help = "Prints JSON, for scripts"},
    {0},
};

static const option_group GROUPS[] = {
    {"The rig", SCENE_RIG_OPTIONS, offsetof(inspect_arguments, scene)},
    {"Other", OPTIONS, 0},
    {0},
};

static const command_example EXAMPLES[] = {
    {"Which bones could sway", "yure inspect horse.glb"},
    {"What a rig makes of a model", "yure inspect hero.fbx --rig hero.json"},
    {0},
};

const command INSPECT_COMMAND = {
    .name = "inspect",
    .summary = "Lists a model's bones, clips, chains and colliders, and suggests chains",
    .description =
        "Lists a model's bones, with the names that --chain and rig files take, its clips, and the "
        "chains and colliders of its rig or VRM springs. Bones that look as if they should sway, "
        "by "
        "name or by shape, are suggested with a command to try.\n\n"
        "MODEL may be glTF, GLB, VRM, VRMA, FBX, Collada or BVH.",
    .takes_model = true,
    .groups = GROUPS,
    .examples = EXAMPLES,
    .arguments_size = sizeof(inspect_arguments),
    .run = inspect,
};
