// The methods that only the editor plugin calls. Those that give a rig file return a Dictionary:
// its "text", or else an "error".
#include "modifier.h"
#include "record.h"

#include <stdlib.h>
#include <string.h>
#include <yure/fit.h>

static void answer(const method_call *call, const char *key, gd_variant value)
{
    if (!gd_is_set(call->result))
        *call->result = gd_empty(GD_TYPE(DICTIONARY));
    gd_set(call->result, key, value);
}

static skeleton *need_skeleton(const method_call *call)
{
    modifier_prepare(call->self);
    if (call->self->simulation.skeleton.object)
        return &call->self->simulation.skeleton;
    answer(call, "error", gd_text("The modifier must be a child of a Skeleton3D."));
    return NULL;
}

// Rig files

// An old file's defaults are spelt out. Its bones keep the names that it had for them.
static gd_variant migrated(rig_source *source)
{
    yure_text written = {0};
    yure_rig_file_write(yure_rig_file_def(source->file), &written, NULL);
    gd_variant text = gd_text(written.bytes ? written.bytes : "");
    gd_variant names = GD_ASK(&source->spellings, "keys"), classes = gd_singleton("ClassDB");
    for (int64_t i = 0; i < gd_size(&names); ++i) {
        const gd_variant spellings[] = {gd_at(&names, i),
                                        GD_CALL(&source->spellings, "get", gd_at(&names, i))};
        gd_variant quoted[2];
        for (int side = 0; side < 2; ++side)
            quoted[side] = GD_CALL(&classes, "class_call_static", gd_text("JSON"),
                                   gd_text("stringify"), spellings[side]);
        const gd_variant before = text;
        text = GD_CALL(&text, "replace", quoted[0], quoted[1]);
        gd_drop(before);
    }
    gd_drop(names);
    yure_text_release(&written);
    return text;
}

static gd_variant as_plain_json(rig_source *source)
{
    const yure_source bytes = source_bytes(source);
    yure_arena arena = {0};
    const yure_json *root = NULL;
    yure_json_read(&bytes, &arena, &root, NULL);
    const yure_json *version = root ? yure_json_member(root, "version") : NULL;
    const bool is_old = !root || (version && version->number < YURE_RIG_FILE_VERSION);
    char *text = is_old ? NULL : json_text(root);
    const gd_variant plain = is_old ? migrated(source) : gd_text(text);
    free(text);
    yure_arena_release(&arena);
    return plain;
}

static void read_rig_file(const method_call *call)
{
    const skeleton *body = need_skeleton(call);
    if (!body)
        return;
    char *path = gd_take_text(gd_copy(&call->arguments[0]));
    gd_variant faults = gd_empty(GD_TYPE(PACKED_STRING_ARRAY));
    rig_source source = source_from_file(path, body, &faults);
    if (source.file)
        answer(call, "text", as_plain_json(&source));
    else
        answer(call, "error", gd_at(&faults, gd_size(&faults) - 1));
    source_release(&source);
    gd_drop(faults);
    free(path);
}

// A rig that does not build must not replace a file that does.
static void write_rig_file(const method_call *call)
{
    modifier *self = call->self;
    if (!gd_is_set(&self->rig) || !modifier_prepare(self)) {
        answer(call, "error", gd_text("There is no working Rig to save; see the node's warnings."));
        return;
    }
    gd_variant shown_already = gd_empty(GD_TYPE(PACKED_STRING_ARRAY));
    char *text = rig_text(&self->rig, self->object, &shown_already);
    answer(call, "text", gd_text(text));
    free(text);
    gd_drop(shown_already);
}

// Fitting

// The elements last as long as the dictionary. NULL if there are none, or they are of another type.
static const void *elements(gd_variant *owner, const char *key, GDExtensionVariantType type,
                            uint32_t *count)
{
    gd_variant array = gd_get(owner, key);
    const void *first = NULL;
    *count = gd.variant_get_type(&array) == type ? (uint32_t)gd_size(&array) : 0;
    if (*count > 0 && type == GD_TYPE(PACKED_VECTOR3_ARRAY))
        first = gd.packed_vector3_array_operator_index_const(gd_inside(&array), 0);
    else if (*count > 0 && type == GD_TYPE(PACKED_INT32_ARRAY))
        first = gd.packed_int32_array_operator_index_const(gd_inside(&array), 0);
    else if (*count > 0)
        first = gd.packed_float32_array_operator_index_const(gd_inside(&array), 0);
    gd_drop(array);
    return first;
}

#define INTEGERS(owner, key, count) elements(owner, key, GD_TYPE(PACKED_INT32_ARRAY), count)
#define FLOATS(owner, key, count) elements(owner, key, GD_TYPE(PACKED_FLOAT32_ARRAY), count)

static yure_mesh mesh_from(gd_variant surface)
{
    enum { MATRIX_FLOATS = 16 };
    yure_mesh mesh;
    yure_mesh_init(&mesh, sizeof mesh);
    uint32_t joints = 0, weights = 0, bind_floats = 0;
    mesh.positions =
        elements(&surface, "positions", GD_TYPE(PACKED_VECTOR3_ARRAY), &mesh.vertex_count);
    mesh.indices = INTEGERS(&surface, "indices", &mesh.index_count);
    mesh.joints = INTEGERS(&surface, "joints", &joints);
    mesh.weights = FLOATS(&surface, "weights", &weights);
    mesh.joint_bones = INTEGERS(&surface, "joint_bones", &mesh.joint_count);
    mesh.inverse_binds = FLOATS(&surface, "inverse_binds", &bind_floats);
    if (mesh.vertex_count > 0 && weights > 0)
        mesh.influence_count = (joints < weights ? joints : weights) / mesh.vertex_count;
    if (mesh.joint_count > bind_floats / MATRIX_FLOATS)
        mesh.joint_count = bind_floats / MATRIX_FLOATS;
    gd_drop(surface);
    return mesh;
}

// A rig file is in the model's space, where a Mixamo armature no longer lies on its back.
static void move_into_model(const skeleton *body, yure_fit_def *def, yure_arena *arena)
{
    yure_transform in_model = skeleton_in_model(body, NULL);
    const size_t count = def->bone_count, posed = count * def->pose_count;
    yure_bone_def *bones = yure_arena_copy(arena, def->bones, count, sizeof *bones);
    yure_transform *poses = yure_arena_copy(arena, def->poses, posed, sizeof *poses);
    for (size_t bone = 0; !arena->failed && bone < count; ++bone) {
        if (bones[bone].parent != YURE_NONE)
            continue;
        bones[bone].rest = transform_compose(&in_model, &bones[bone].rest);
        for (size_t i = bone; i < posed; i += count)
            poses[i] = transform_compose(&in_model, &poses[i]);
    }
    def->bones = bones;
    def->poses = poses;
    memset(in_model.translation, 0, sizeof in_model.translation);
    transform_point(&in_model, def->up);
}

// Takes a Dictionary with the arrays of yure_fit_def, and also answers with a "summary".
static void fit_rig(const method_call *call)
{
    const skeleton *body = need_skeleton(call);
    if (!body)
        return;
    gd_variant *figure = &call->arguments[0], surfaces = gd_get(figure, "meshes");
    yure_fit_def def;
    yure_fit_def_init(&def, sizeof def);
    def.bones = body->bones;
    def.bone_count = body->bone_count;
    def.component_scale = call->self->scale;
    def.mesh_count = (uint32_t)gd_size(&surfaces);
    yure_mesh *meshes = gd_allocate(def.mesh_count, sizeof *meshes);
    for (uint32_t i = 0; i < def.mesh_count; ++i)
        meshes[i] = mesh_from(gd_at(&surfaces, i));
    def.meshes = meshes;
    def.poses = FLOATS(figure, "poses", &def.pose_count);
    def.pose_count /= def.bone_count ? def.bone_count * (sizeof *def.poses / sizeof(float)) : 1;
    def.roots = INTEGERS(figure, "roots", &def.root_count);
    def.excluded = INTEGERS(figure, "excluded", &def.excluded_count);
    gd_take_vector(gd_get(figure, "up"), def.up);
    def.world_up[1] = 1;
    yure_arena arena = {0};
    move_into_model(body, &def, &arena);

    yure_fit *fit = NULL;
    yure_error error;
    if (yure_fit_create(&def, &fit, &error) == YURE_OK) {
        answer(call, "text", gd_text(yure_fit_rig_text(fit)));
        answer(call, "summary", gd_text(yure_fit_summary(fit)));
    } else {
        answer(call, "error", gd_text(error.message));
    }
    yure_fit_destroy(fit);
    yure_arena_release(&arena);
    free(meshes);
    gd_drop(surfaces);
}

// Gizmos

enum { PIN_POINTS = YURE_LINE_FORCE + 1, DRAWING_PARTS };

typedef struct points {
    float (*all)[3];
    size_t count, capacity;
} points;

static void add_point(points *list, const float point[3])
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 256;
        list->all = gd_reallocate(list->all, list->capacity, sizeof *list->all);
    }
    memcpy(list->all[list->count++], point, sizeof *list->all);
}

static void add_line(void *drawing, int32_t kind, const float from[3], const float to[3])
{
    if (kind < PIN_POINTS) {
        add_point((points *)drawing + kind, from);
        add_point((points *)drawing + kind, to);
    }
}

static void draw(modifier *self, points drawing[DRAWING_PARTS])
{
    simulation *sim = &self->simulation;
    yure_frame frame = modifier_frame(self);
    frame.user = drawing;
    frame.draw_line = add_line;
    yure_node_show(sim->node, &frame, NULL);
    float point[3];
    for (uint32_t i = 0; i < sim->pin_count; ++i)
        if (yure_node_get_particle(sim->node, sim->pinned[i], point))
            add_point(&drawing[PIN_POINTS], point);
    for (const points *part = drawing; part < drawing + DRAWING_PARTS; ++part)
        for (size_t i = 0; i < part->count; ++i)
            transform_point(&sim->skeleton.carrier, part->all[i]);
    for (int64_t i = 0; i < gd_size(&sim->holding_bones); ++i) {
        const int32_t bone = (int32_t)gd_take_int(gd_at(&sim->holding_bones, i));
        add_point(&drawing[PIN_POINTS], skeleton_bone_place(&sim->skeleton, bone).translation);
    }
}

// In the skeleton's space: a PackedVector3Array of ends for each yure_line_kind, then one of pins.
static void get_drawing(const method_call *call)
{
    points drawing[DRAWING_PARTS] = {0};
    if (modifier_prepare(call->self))
        draw(call->self, drawing);
    *call->result = gd_empty(GD_TYPE(ARRAY));
    for (const points *part = drawing; part < drawing + DRAWING_PARTS; ++part) {
        gd_variant packed = gd_empty(GD_TYPE(PACKED_VECTOR3_ARRAY));
        GD_DO(&packed, "resize", gd_int((int64_t)part->count));
        if (part->count > 0)
            memcpy(gd.packed_vector3_array_operator_index(gd_inside(&packed), 0), part->all,
                   part->count * sizeof *part->all);
        GD_DO(call->result, "append", packed);
        free(part->all);
    }
}

// The skeleton's units in one of the rig's.
static void get_length_factor(const method_call *call)
{
    *call->result =
        gd_float(modifier_prepare(call->self) ? call->self->simulation.info.length_factor : 1);
}

// From the component's space to the skeleton's.
static void get_component(const method_call *call)
{
    const matrix place = modifier_prepare(call->self)
                             ? matrix_from(&call->self->simulation.skeleton.carrier)
                             : MATRIX_IDENTITY;
    *call->result = gd_wrap(GD_TYPE(TRANSFORM3D), &place);
}

// By either spelling of its name. -1 if there is none.
static void find_bone(const method_call *call)
{
    modifier_prepare(call->self);
    const skeleton *body = &call->self->simulation.skeleton;
    char *name = gd_take_text(gd_copy(&call->arguments[0]));
    *call->result = gd_int(body->object ? skeleton_find_bone(body, name) : YURE_NONE);
    free(name);
}

// The indices of the bones that it writes.
static void get_swaying_bones(const method_call *call)
{
    const yure_rig_info *info = &call->self->simulation.info;
    *call->result = gd_empty(GD_TYPE(PACKED_INT32_ARRAY));
    modifier_prepare(call->self);
    for (uint32_t i = 0; i < info->written_bone_count; ++i)
        GD_DO(call->result, "append", gd_int(info->written_bones[i]));
}

void modifier_register_editing(void)
{
    static const method_info METHODS[] = {
        {"_read_rig_file", read_rig_file, .result.type = GD_TYPE(DICTIONARY),
         .parameters = {{.name = "path", .type = GD_TYPE(STRING)}}},
        {"_write_rig_file", write_rig_file, .result.type = GD_TYPE(DICTIONARY)},
        {"_fit_rig", fit_rig, .result.type = GD_TYPE(DICTIONARY),
         .parameters = {{.name = "figure", .type = GD_TYPE(DICTIONARY)}}},
        {"_get_drawing", get_drawing, .result.type = GD_TYPE(ARRAY)},
        {"_get_length_factor", get_length_factor, .result.type = GD_TYPE(FLOAT)},
        {"_get_component", get_component, .result.type = GD_TYPE(TRANSFORM3D)},
        {"_find_bone", find_bone, .result.type = GD_TYPE(INT),
         .parameters = {{.name = "name", .type = GD_TYPE(STRING)}}},
        {"_get_swaying_bones", get_swaying_bones, .result.type = GD_TYPE(PACKED_INT32_ARRAY)},
    };
    for (size_t i = 0; i < GD_COUNT(METHODS); ++i)
        class_add_method(&METHODS[i]);
}
