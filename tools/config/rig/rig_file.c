#include "rig_messages.h"
#include "rig_mirror.h"
#include "rig_reader.h"
#include "rig_view.h"

#include <string.h>

struct yure_rig_file {
    yure_arena arena; ///< Holds all else, and this struct too.
    const char *name;
    const yure_json *root;
    yure_rig_def def;
    yure_rig_def *view; ///< What the host was given of it, if anything yet.
};

static yure_result check_skeleton(const yure_bone_def *bones, uint32_t bone_count,
                                  yure_error *error)
{
    if (bone_count > YURE_MAX_BONES)
        return yure_problem(error, YURE_ERROR_LIMIT, (yure_place){0},
                            "bone_count: %u is more than the limit of %d", (unsigned)bone_count,
                            YURE_MAX_BONES);
    if (bone_count > 0 && (!bones || bones->size < YURE_LEAST_BONE_DEF))
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "bones: pass an array that yure_bone_def_init has filled in");
    return YURE_OK;
}

static const char *copy_name(yure_arena *arena, const char *name)
{
    return name ? yure_arena_string(arena, name, strlen(name)) : NULL;
}

static yure_bone_def *copy_skeleton(yure_arena *arena, const yure_bone_def *bones, uint32_t count)
{
    yure_bone_def *copies = (yure_bone_def *)yure_arena_array(arena, count, sizeof *copies);
    for (uint32_t i = 0; copies && i < count; ++i) {
        yure_bone_def_init(&copies[i], sizeof copies[i]);
        yure_rig_copy_element(&copies[i], sizeof copies[i], bones, i);
        copies[i].name = copy_name(arena, copies[i].name);
    }
    return copies;
}

static yure_result fill(yure_rig_file *file, const yure_source *source, const yure_bone_def *bones,
                        uint32_t bone_count, yure_error *error)
{
    yure_result result = yure_json_read(source, &file->arena, &file->root, error);
    if (result != YURE_OK)
        return result;
    file->name = copy_name(&file->arena, source->name);
    rig_reader reader = {.source = source,
                         .arena = &file->arena,
                         .def = &file->def,
                         .bones = copy_skeleton(&file->arena, bones, bone_count),
                         .bone_count = bone_count};
    bool read = !file->arena.failed && yure_read_rig(&reader, file->root);
    if (file->arena.failed)
        return yure_out_of_memory(error);
    if (!read && error)
        *error = reader.error;
    file->def.allocator = source->allocator;
    file->def.warn = source->warn;
    file->def.warn_user = source->warn_user;
    return read ? YURE_OK : (yure_result)reader.error.code;
}

yure_result yure_rig_file_read(const yure_source *source, const yure_bone_def *bones,
                               uint32_t bone_count, yure_rig_file **file, yure_error *error)
{
    if (!file)
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "file is NULL: pass the address of a pointer");
    yure_source own;
    yure_result result = yure_source_take(source, &own, error);
    if (result == YURE_OK)
        result = check_skeleton(bones, bone_count, error);
    if (result != YURE_OK)
        return result;

    yure_arena arena = {.allocator = source->allocator};
    yure_rig_file *made = (yure_rig_file *)yure_arena_array(&arena, 1, sizeof *made);
    if (!made)
        return yure_out_of_memory(error);
    made->arena = arena;
    result = fill(made, &own, bones, bone_count, error);
    if (result == YURE_OK)
        *file = made;
    else
        yure_rig_file_destroy(made);
    return result;
}

yure_result yure_rig_file_mirror(yure_rig_file *file, const yure_axis_map *component,
                                 const yure_axis_map *bones, yure_error *error)
{
    if (!file || file->view)
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "file: pass one from yure_rig_file_read, before yure_rig_file_def");
    return yure_mirror_def(&file->def, component, bones, error);
}

yure_rig_def *yure_rig_file_def_sized(yure_rig_file *file, const yure_def_sizes *sizes)
{
    if (file && !file->view)
        file->view = yure_view_def(&file->arena, &file->def, sizes);
    return file ? file->view : NULL;
}

#undef yure_rig_file_def
yure_rig_def *yure_rig_file_def(yure_rig_file *file)
{
    const yure_def_sizes first = yure_first_def_sizes();
    return yure_rig_file_def_sized(file, &first);
}

static void forward_warning(void *user, const char *message)
{
    const yure_rig_file *file = (const yure_rig_file *)user;
    yure_error warning;
    yure_rig_message_place(file->name, file->root, YURE_OK, message, &warning);
    file->def.warn(file->def.warn_user, warning.message);
}

yure_result yure_rig_file_create_rig(const yure_rig_file *file, yure_rig **rig, yure_error *error)
{
    if (!file)
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "file is NULL: pass one from yure_rig_file_read");
    yure_rig_file context = *file;
    yure_arena arena = {.allocator = file->arena.allocator};
    context.def = yure_merge_view(&arena, &file->def, file->view);
    yure_rig_def def = context.def;
    def.warn = def.warn ? forward_warning : NULL;
    def.warn_user = &context;
    yure_error cause = {0};
    yure_result result =
        arena.failed ? yure_out_of_memory(&cause) : yure_rig_create(&def, rig, &cause);
    yure_arena_release(&arena);
    if (result != YURE_OK)
        yure_rig_message_place(file->name, file->root, result, cause.message, error);
    return result;
}

void yure_rig_file_destroy(yure_rig_file *file)
{
    if (file) {
        yure_arena arena = file->arena;
        yure_arena_release(&arena);
    }
}

yure_result yure_rig_load(const yure_source *source, const yure_bone_def *bones,
                          uint32_t bone_count, yure_rig **rig, yure_error *error)
{
    yure_rig_file *file = NULL;
    yure_result result = yure_rig_file_read(source, bones, bone_count, &file, error);
    if (result == YURE_OK)
        result = yure_rig_file_create_rig(file, rig, error);
    yure_rig_file_destroy(file);
    return result;
}
