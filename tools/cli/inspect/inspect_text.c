#include "authoring/humanoid.h"
#include "cli/console/shell.h"
#include "cli/console/terminal_text.h"
#include "cli/console/text_builder.h"
#include "inspect.h"

#include <stdlib.h>

enum { DEEPEST_INDENT = 24, WIDEST_COLUMN = 56 };

static int wider(int width, int other)
{
    other = other < WIDEST_COLUMN ? other : WIDEST_COLUMN;
    return width > other ? width : other;
}

static void print_heading(const asset_model *model)
{
    print_text(stdout, model->path, 0);
    printf(": %s, %u node%s", model->format, model->skeleton.node_count,
           plural(model->skeleton.node_count));
    if (skeleton_is_humanoid(&model->skeleton))
        printf(", humanoid%s", model->skeleton.roles_guessed ? " by its bones' names" : "");
    printf("\nThe skeleton spans %.4g units", model->skeleton.size);
    if (model->skeleton.units_per_meter == 1)
        puts(", taken as metres.");
    else
        printf(", which suggests %.4g to a metre.\n", model->skeleton.units_per_meter);
}

static void print_bone_notes(const inspection *found, int32_t index, int padding)
{
    const asset_model *model = found->scene->model;
    int32_t chain = found->chain_of[index];
    const char *notes[] = {found->roles[index], chain != YURE_NONE ? "sways" : NULL,
                           model->document && model->skeleton.nodes[index].has_mesh ? "mesh"
                                                                                    : NULL};
    const char *separator = "  ";
    for (size_t i = 0; i < sizeof notes / sizeof *notes; ++i) {
        if (!notes[i])
            continue;
        printf("%*s%s%s", padding > 0 ? padding : 0, "", separator, notes[i]);
        padding = 0;
        separator = ", ";
    }
    putchar('\n');
}

static void print_bones(const inspection *found)
{
    const asset_model *model = found->scene->model;
    int *depths = asset_alloc(model->skeleton.node_count, sizeof *depths);
    int width = 0;
    for (uint32_t rank = 0; rank < model->skeleton.node_count; ++rank) {
        int32_t index = model->skeleton.order[rank];
        int32_t parent = model->skeleton.nodes[index].parent;
        depths[index] =
            parent == YURE_NONE ? 1 : depths[parent] + (depths[parent] < DEEPEST_INDENT);
        width = wider(width, 2 * depths[index] + text_width(model->skeleton.nodes[index].name));
    }
    puts("\nBones");
    for (uint32_t rank = 0; rank < model->skeleton.node_count; ++rank) {
        int32_t index = model->skeleton.order[rank];
        printf("%*s", 2 * depths[index], "");
        print_text(stdout, model->skeleton.nodes[index].name, 0);
        print_bone_notes(found, index,
                         width - 2 * depths[index] - text_width(model->skeleton.nodes[index].name));
    }
    free(depths);
}

static void begin_row(const char *name, int width)
{
    fputs("  ", stdout);
    print_text(stdout, name, width);
    fputs("  ", stdout);
}

static void print_clips(const inspection *found)
{
    const asset_model *model = found->scene->model;
    puts(model->clip_count ? "\nClips"
                           : "\nClips: none. Give one with --motion FILE, or a test motion plays.");
    int width = 0;
    for (uint32_t i = 0; i < model->clip_count; ++i)
        width = wider(width, text_width(model->clips[i].name));
    for (uint32_t i = 0; i < model->clip_count; ++i) {
        const model_clip *clip = &model->clips[i];
        begin_row(clip->name, width);
        printf("%7.3f s, %u channel%s", clip->end, clip->channel_count,
               plural(clip->channel_count));
        if (found->travelling[i] != YURE_NONE) {
            fputs(", root motion on ", stdout);
            print_text(stdout, model->skeleton.nodes[found->travelling[i]].name, 0);
        }
        putchar('\n');
    }
}

static void print_chain(const inspection *found, const inspected_chain *chain)
{
    const yure_tuning *tuning = &chain->info.tuning;
    bool is_vrm = chain->info.model == YURE_MODEL_VRM;
    fputs("  ", stdout);
    print_text(stdout, chain->info.name, 0);
    printf(": %s%u bone%s, %.3g long, %u collider%s\n    from ", is_vrm ? "VRM spring, " : "",
           chain->bone_count, plural(chain->bone_count), chain->length, chain->collider_count,
           plural(chain->collider_count));
    for (uint32_t i = 0; i < chain->root_count; ++i) {
        fputs(i ? ", " : "", stdout);
        print_text(stdout, inspect_bone_name(found, chain->roots[i]), 0);
    }
    printf("\n    damping %.3g, stiffness %.3g, radius %.3g, gravity %.3g", tuning->damping,
           tuning->stiffness, tuning->radius, dvec3_length(dvec3_from_floats(tuning->gravity)));
    if (tuning->limit_angle > 0)
        printf(", limit %.3g degrees", tuning->limit_angle);
    putchar('\n');
}

static void print_chains(const inspection *found)
{
    const yure_rig_info *info = &found->scene->info;
    puts(info->chain_count ? "\nChains"
                           : "\nChains: none. Give them with --chain BONE or --rig FILE.");
    for (uint32_t i = 0; i < info->chain_count; ++i)
        print_chain(found, &found->chains[i]);
    if (info->link_count > 0)
        printf("\nLinks: %u\n", info->link_count);
    if (info->force_count > 0)
        printf("\nForces: %u\n", info->force_count);
}

static void print_colliders(const inspection *found)
{
    const loaded_scene *scene = found->scene;
    puts(scene->info.collider_count ? "\nColliders" : "\nColliders: none.");
    yure_collider_def collider;
    int width = 0;
    for (uint32_t i = 0;
         scene->rig && yure_rig_get_collider(scene->rig, i, &collider, sizeof collider); ++i)
        width = wider(width, text_width(collider.name ? collider.name : ""));
    for (uint32_t i = 0;
         scene->rig && yure_rig_get_collider(scene->rig, i, &collider, sizeof collider); ++i) {
        const yure_shape *shape = &collider.shape;
        begin_row(collider.name ? collider.name : "", width);
        printf("%s%s", shape->inside ? "inside a " : "", inspect_shape_name(shape));
        if (shape->kind == YURE_SHAPE_SPHERE || shape->kind == YURE_SHAPE_CAPSULE)
            printf(" of radius %.3g", shape->radius);
        fputs(" on ", stdout);
        print_text(stdout, inspect_bone_name(found, collider.bone), 0);
        putchar('\n');
    }
}

/// `yure rig` finds them by itself, unless the model has chains already.
static void print_commands_to_try(const inspection *found)
{
    const asset_model *model = found->scene->model;
    asset_pool pool = {0};
    const char *path = shell_path(&pool, found->scene->built_in ? NULL : model->path);
    const scene_options *options = found->scene->options;
    printf("\n%s:\n  yure rig%s",
           options->rig ? "To print entries for your rig's chains" : "To try them", path);
    scene_options kept = {.chains = options->chains, .component = options->component};
    fputs(shell_options(&pool, SCENE_RIG_OPTIONS, &kept), stdout);
    for (uint32_t i = 0; found->scene->rig && i < found->suggestion_count; ++i)
        printf(" --chain %s",
               shell_word(&pool, model->skeleton.nodes[found->suggestions[i].root].name));
    if (!options->rig)
        printf(" -o starter.rig.json\n  yure bake%s --rig starter.rig.json -o baked.glb", path);
    putchar('\n');
    pool_release(&pool);
}

static void print_suggestions(const inspection *found)
{
    const loaded_scene *scene = found->scene;
    const asset_model *model = scene->model;
    if (found->suggestion_count == 0) {
        if (!scene->rig)
            puts("\nSuggested chains: none. No bone's name or shape says that it hangs loose.");
        return;
    }
    int width = 0;
    for (uint32_t i = 0; i < found->suggestion_count; ++i)
        width = wider(width, text_width(model->skeleton.nodes[found->suggestions[i].root].name));
    puts(scene->rig ? "\nSuggested chains, besides those" : "\nSuggested chains");
    for (uint32_t i = 0; i < found->suggestion_count; ++i) {
        const skeleton_node *root = &model->skeleton.nodes[found->suggestions[i].root];
        begin_row(root->name, width);
        printf("%s, %u bone%s\n", found->suggestions[i].kind, root->descendants + 1,
               plural(root->descendants + 1));
    }
    print_commands_to_try(found);
}

void inspect_print_text(const inspection *found)
{
    print_heading(found->scene->model);
    print_bones(found);
    print_clips(found);
    print_chains(found);
    print_colliders(found);
    print_suggestions(found);
}
