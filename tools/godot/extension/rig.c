// From the rig file and the root bones to a rig.
#include "modifier.h"

#include <math.h>
#include <stdlib.h>
#include <yure/config.h>

static void collect_warning(void *warnings, const char *message)
{
    warnings_add(warnings, gd_format("%s", message));
}

static void spell_as_imported(void *user, char *name, size_t capacity)
{
    (void)user;
    (void)capacity;
    gd_validate_name(name);
}

static yure_rig_file *parse_file(simulation *built, const char *path, gd_variant *bytes)
{
    yure_source source;
    yure_source_init(&source, sizeof source);
    source.name = path;
    source.byte_count = (size_t)gd_take_int(GD_ASK(bytes, "size"));
    source.bytes = "";
    if (source.byte_count > 0)
        source.bytes = gd.packed_byte_array_operator_index_const(gd_inside(bytes), 0);
    source.warn = collect_warning;
    source.warn_user = &built->warnings;
    source.resolve_name = spell_as_imported;

    const skeleton *body = &built->skeleton;
    yure_rig_file *file = NULL;
    yure_error error;
    if (yure_rig_file_read(&source, body->bones, body->bone_count, &file, &error) != YURE_OK)
        collect_warning(&built->warnings, error.message);
    return file;
}

// Through FileAccess, which also reads from an exported game's pack.
static yure_rig_file *read_file(simulation *built, const char *path_or_uid)
{
    char *path = gd_take_text(gd_call_static("ResourceUID", "ensure_path", path_or_uid));
    yure_rig_file *file = NULL;
    if (!gd_take_bool(gd_call_static("FileAccess", "file_exists", path))) {
        warnings_add(&built->warnings,
                     gd_format("Rig File: there is no file \"%s\"; choose another, or add it to "
                               "the export's resources",
                               *path ? path : path_or_uid));
    } else if (gd_take_int(gd_call_static("FileAccess", "get_size", path)) >
               YURE_MAX_CONFIG_BYTES) {
        warnings_add(&built->warnings,
                     gd_format("Rig File: \"%s\" is over %d MiB, too large for a rig file; choose "
                               "another",
                               path, YURE_MAX_CONFIG_BYTES >> 20));
    } else {
        gd_variant bytes = gd_call_static("FileAccess", "get_file_as_bytes", path);
        file = parse_file(built, path, &bytes);
        gd_drop(bytes);
    }
    free(path);
    return file;
}

static void warn_of_unknown_bone(simulation *built, const char *name, bool suggest)
{
    const char *nearest = suggest ? skeleton_nearest_name(&built->skeleton, name) : NULL;
    warnings_add(&built->warnings,
                 nearest ? gd_format("Root Bones: the skeleton has no bone \"%s\"; did you mean "
                                     "\"%s\"?",
                                     name, nearest)
                         : gd_format("Root Bones: the skeleton has no bone \"%s\"; choose one of "
                                     "its bones",
                                     name));
}

// Unknown names are left out, so that one slip does not stop the other roots.
static int32_t *find_roots(modifier *self, simulation *built, uint32_t *count)
{
    enum { MOST_SUGGESTIONS = 8 }; // Each searches the whole skeleton.
    const int64_t name_count = gd_take_int(GD_ASK(&self->root_bones, "size"));
    int32_t *roots = gd_allocate((size_t)name_count, sizeof *roots);
    int unknown = 0;
    for (int64_t i = 0; i < name_count; ++i) {
        char *name = gd_take_text(GD_CALL(&self->root_bones, "get", gd_int(i)));
        const int32_t bone = skeleton_find_bone(&built->skeleton, name);
        if (bone != YURE_NONE)
            roots[(*count)++] = bone;
        else
            warn_of_unknown_bone(built, name, unknown++ < MOST_SUGGESTIONS);
        free(name);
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

// The file's chains, then one for the root bones if there are any.
static yure_chain_def *list_chains(modifier *self, const skeleton *body, yure_rig_def *def,
                                   const int32_t *roots, uint32_t root_count)
{
    yure_chain_def *chains = gd_allocate(def->chain_count + 1, sizeof *chains);
    for (uint32_t i = 0; i < def->chain_count; ++i) {
        chains[i] = def->chains[i];
        chain *attached = chains_attach(&self->chains, name_of(&chains[i], body), (int32_t)i);
        attached->base = chains[i].tuning;
        attached->model = chains[i].model;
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

static void set_tunings(const chain_list *list, yure_chain_def *chains, bool with_edits)
{
    for (uint32_t i = 0; i < list->count; ++i) {
        const chain *each = list->all[i];
        if (each->index != YURE_NONE)
            chains[each->index].tuning = with_edits ? chain_tuning(each) : each->base;
    }
}

// The edits go in first, so that the rig's advice is about the values in use. If that fails, a bad
// edit must not cost the whole rig: the node will refuse it later, by name.
static void compile(modifier *self, simulation *built, const yure_rig_file *file,
                    const yure_rig_def *def, yure_chain_def *chains)
{
    yure_error error;
    for (int attempt = 0; attempt < 2 && !built->rig; ++attempt) {
        set_tunings(&self->chains, chains, attempt == 0);
        if (file)
            yure_rig_file_create_rig(file, &built->rig, &error);
        else
            yure_rig_create(def, &built->rig, &error);
    }
    if (!built->rig)
        collect_warning(&built->warnings, error.message);
}

// For root bones with no rig file.
static yure_rig_def plain_def(modifier *self, simulation *built)
{
    const bool guesses = self->units_per_meter == 0;
    yure_rig_def def;
    yure_rig_def_init(&def, sizeof def, guesses ? 1 : (float)self->units_per_meter);
    def.guess_units = guesses;
    def.bones = built->skeleton.bones;
    def.bone_count = built->skeleton.bone_count;
    def.warn = collect_warning;
    def.warn_user = &built->warnings;
    if (modifier_model(self) == YURE_MODEL_KAWAII)
        def.contact = YURE_CONTACT_POINT;
    return def;
}

static void create_from(modifier *self, simulation *built, yure_rig_file *file)
{
    yure_rig_def plain = plain_def(self, built);
    yure_rig_def *def = file ? yure_rig_file_def(file) : &plain;
    def->component_scale = self->scale;
    // Godot's world is in metres, unless a skeleton that stands in it unscaled is said not to be.
    def->world_units_per_meter = def->guess_units || fabsf(self->scale - 1) > 0.5F ? 1 : 0;

    uint32_t root_count = 0;
    int32_t *roots = find_roots(self, built, &root_count);
    yure_chain_def *chains = list_chains(self, &built->skeleton, def, roots, root_count);
    if (file || root_count > 0)
        compile(self, built, file, def, chains);
    free(chains);
    free(roots);
}

void modifier_create_rig(modifier *self, simulation *built)
{
    char *path = gd_take_text(gd_copy(&self->rig_file));
    yure_rig_file *file = *path ? read_file(built, path) : NULL;
    if (!*path && gd_take_bool(GD_ASK(&self->root_bones, "is_empty")))
        collect_warning(&built->warnings,
                        "Nothing sways yet: add a bone to Root Bones, or choose a Rig File");
    else if (file || !*path)
        create_from(self, built, file);
    yure_rig_file_destroy(file);
    free(path);
}
