// From the resources or the rig file, the root bones and the collider nodes to a rig.
#include "collider.h"
#include "modifier.h"
#include "record.h"

#include <math.h>
#include <stdlib.h>

// Warns of a name that the skeleton lacks, which is then left out, so that one slip stops no more.
static int32_t find_bone(simulation *built, const char *where, gd_variant given)
{
    enum { MOST_SUGGESTIONS = 8 }; // Each searches the whole skeleton.
    char *name = gd_take_text(given);
    const int32_t bone = skeleton_find_bone(&built->skeleton, name);
    if (bone == YURE_NONE) {
        const bool suggests = gd_size(&built->warnings) < MOST_SUGGESTIONS;
        const char *nearest = suggests ? skeleton_nearest_name(&built->skeleton, name) : NULL;
        warnings_add(&built->warnings,
                     nearest
                         ? gd_format("%s: the skeleton has no bone \"%s\"; did you mean \"%s\"?",
                                     where, name, nearest)
                         : gd_format("%s: the skeleton has no bone \"%s\"; choose one of its "
                                     "bones",
                                     where, name));
    }
    free(name);
    return bone;
}

static int32_t *find_roots(modifier *self, simulation *built, uint32_t *count)
{
    const int64_t name_count = gd_size(&self->root_bones);
    int32_t *roots = gd_allocate((size_t)name_count, sizeof *roots);
    for (int64_t i = 0; i < name_count; ++i) {
        roots[*count] = find_bone(built, "Root Bones", gd_at(&self->root_bones, i));
        *count += roots[*count] != YURE_NONE;
    }
    return roots;
}

static const char *name_of(const yure_chain_def *def, const skeleton *body)
{
    if (def->name && *def->name)
        return def->name;
    if (def->root_count > 0)
        return body->bones[def->roots[0]].name;
    return def->joint_count > 0 ? body->bones[def->joints[0].bone].name : "";
}

// The rig's chains, then one for the root bones if there are any.
static yure_chain_def *list_chains(modifier *self, simulation *built, yure_rig_def *def,
                                   const int32_t *roots, uint32_t root_count)
{
    yure_chain_def *chains = gd_allocate(def->chain_count + 1, sizeof *chains);
    for (uint32_t i = 0; i < def->chain_count; ++i) {
        chains[i] = def->chains[i];
        const char *name = name_of(&chains[i], &built->skeleton);
        chains_attach(&self->chains, name, (int32_t)i)->base = chains[i].tuning;
        if (chains[i].pin_to != YURE_NONE)
            GD_DO(&built->holding_bones, "append", gd_int(chains[i].pin_to));
    }
    if (root_count > 0) {
        yure_chain_def *added = &chains[def->chain_count];
        yure_chain_def_init(added, sizeof *added, def->units_per_meter);
        added->name = "Root Bones";
        added->model = modifier_model(self);
        added->roots = roots;
        added->root_count = root_count;
        added->tip_length = (float)self->tip_length;
        self->chains.all[0]->index = (int32_t)def->chain_count++;
    }
    def->chains = chains;
    return chains;
}

// Every chain meets the nodes that join a rig file or the root bones.
static void add_collider_nodes(const modifier *self, simulation *built, yure_rig_def *def,
                               yure_chain_def *chains, yure_arena *arena)
{
    const collider_list nodes = colliders_under(self->object);
    const uint32_t own = def->collider_count, most = own + nodes.count;
    yure_collider_def *all = nodes.count ? yure_arena_array(arena, most, sizeof *all) : NULL;
    for (uint32_t i = 0; all && i < own; ++i)
        all[i] = def->colliders[i];
    for (uint32_t i = 0; all && i < nodes.count; ++i) {
        yure_collider_def *added = &all[def->collider_count];
        const bool has_bone = gd_is_set(&nodes.all[i]->bone);
        *added = collider_def(nodes.all[i]);
        if (has_bone)
            added->bone = find_bone(built, "A collider", gd_copy(&nodes.all[i]->bone));
        const bool is_left_out = has_bone && added->bone == YURE_NONE;
        nodes.all[i]->index = is_left_out ? YURE_NONE : (int32_t)def->collider_count++;
        def->colliders = all;
    }
    for (yure_chain_def *each = chains; all && each < chains + def->chain_count; ++each) {
        int32_t *met = each->all_colliders ? NULL : yure_arena_array(arena, most, sizeof *met);
        for (uint32_t i = 0; met && i < each->collider_count; ++i)
            met[i] = each->colliders[i];
        for (uint32_t i = own; met && i < def->collider_count; ++i)
            met[each->collider_count++] = (int32_t)i;
        each->colliders = met;
    }
    free(nodes.all);
}

static void set_tunings(const chain_list *list, yure_chain_def *chains, bool with_edits)
{
    for (uint32_t i = 0; i < list->count; ++i) {
        const chain *each = list->all[i];
        if (each->index != YURE_NONE)
            chains[each->index].tuning = with_edits ? chain_edited(each, each->base) : each->base;
    }
}

// The edits go in first, so that the rig's advice is about the values in use. If that fails, a bad
// edit must not cost the whole rig: the node will refuse it later, by name.
static void compile(modifier *self, simulation *built, const rig_source *source, yure_rig_def *def,
                    yure_chain_def *chains)
{
    yure_error error;
    for (int attempt = 0; attempt < 2 && !built->shared; ++attempt) {
        set_tunings(&self->chains, chains, attempt == 0);
        built->shared =
            shared_rig_acquire(source->file, def, source->path ? source->path : "", &error);
    }
    if (!built->shared) {
        source_warn(source, &built->warnings, error.message);
        return;
    }
    built->rig = shared_rig_get(built->shared);
    gd_variant advice = shared_rig_advice(built->shared);
    for (int64_t i = 0; i < gd_size(&advice); ++i) {
        char *message = gd_take_text(gd_at(&advice, i));
        source_warn(source, &built->warnings, message);
        free(message);
    }
    gd_drop(advice);
}

// For root bones alone.
static yure_rig_def plain_def(modifier *self, const simulation *built)
{
    const bool guesses = self->units_per_meter == 0;
    yure_rig_def def;
    yure_rig_def_init(&def, sizeof def, guesses ? 1 : (float)self->units_per_meter);
    def.guess_units = guesses;
    def.bones = built->skeleton.bones;
    def.bone_count = built->skeleton.bone_count;
    if (modifier_model(self) == YURE_MODEL_KAWAII)
        def.contact = YURE_CONTACT_POINT;
    return def;
}

static void create_from(modifier *self, simulation *built, const rig_source *source)
{
    yure_rig_def plain = plain_def(self, built);
    yure_rig_def *def = source->file ? yure_rig_file_def(source->file) : &plain;
    def->component_scale = self->scale;
    // Godot's world is in metres, unless a skeleton that stands in it unscaled is said not to be.
    def->world_units_per_meter = def->guess_units || fabsf(self->scale - 1) > 0.5F ? 1 : 0;
    if (def->lod_threshold == YURE_NONE || def->lod_threshold >= LOD_UNSEEN)
        def->lod_threshold = LOD_UNSEEN - 1;

    uint32_t root_count = 0;
    int32_t *roots = find_roots(self, built, &root_count);
    yure_chain_def *chains = list_chains(self, built, def, roots, root_count);
    yure_bone_def *bones = gd_allocate(def->bone_count, sizeof *bones);
    for (uint32_t i = 0; i < def->bone_count; ++i)
        bones[i] = def->bones[i];
    skeleton_mount(&built->skeleton, def, bones);
    yure_arena arena = {0};
    if (!gd_is_set(&self->rig))
        add_collider_nodes(self, built, def, chains, &arena);
    built->listed_colliders = def->collider_count;
    if (source->file || root_count > 0)
        compile(self, built, source, def, chains);
    yure_arena_release(&arena);
    free(bones);
    free(chains);
    free(roots);
}

void modifier_create_rig(modifier *self, simulation *built)
{
    const bool has_resources = gd_is_set(&self->rig), has_file = gd_is_set(&self->rig_file);
    char *text = has_resources ? rig_text(&self->rig, self->object, &built->warnings)
                               : gd_take_text(gd_copy(&self->rig_file));
    rig_source source = {0};
    if (has_resources)
        source = source_from_text(text, &built->skeleton, &built->warnings);
    else if (has_file)
        source = source_from_file(text, &built->skeleton, &built->warnings);
    if (has_resources && has_file)
        warnings_add(&built->warnings,
                     gd_format("Rig takes the place of Rig File; clear one of them"));

    if (source.file || (!has_resources && !has_file && gd_is_set(&self->root_bones)))
        create_from(self, built, &source);
    else if (!has_resources && !has_file)
        warnings_add(&built->warnings, gd_format("Nothing sways yet: press Set Up Sway, add a bone "
                                                 "to Root Bones, or choose a Rig File"));
    source_release(&source);
    free(text);
}
