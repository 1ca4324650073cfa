// Matches Unreal's bones, units and axes to the model's.
#include "authoring/bone_name.h"
#include "authoring/motion/key_times.h"
#include "config/text.h"
#include "unreal_importer.h"

#include <ctype.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

/// Looking for the nearest name reads the whole skeleton, so only the first misses get one.
enum { MOST_SUGGESTIONS = 20 };

static const axis_map SAME = {{0, 1, 2}, {1, 1, 1}};
static const axis_map SWAP_Y_AND_Z = {{0, 2, 1}, {1, 1, 1}};
static const axis_map NEGATE_Y = {{0, 1, 2}, {1, -1, 1}};

void axis_map_sizes(axis_map map, dvec3 sizes, double scale, float out[3])
{
    const double parts[3] = {sizes.x, sizes.y, sizes.z};
    for (int i = 0; i < 3; ++i) {
        // Without the specks that turning by right angles leaves.
        bool is_speck = fabs(parts[map.from[i]]) < 1e-9 * dvec3_length(sizes);
        out[i] = is_speck ? 0 : (float)(parts[map.from[i]] * scale);
    }
}

void axis_map_vector(axis_map map, dvec3 vector, double scale, float out[3])
{
    axis_map_sizes(map, vector, scale, out);
    for (int i = 0; i < 3; ++i)
        out[i] *= map.sign[i];
}

typedef struct folded_name {
    char text[YURE_MAX_NAME_LENGTH + 1];
} folded_name;

/// Unreal ignores case. Its importers also drop namespaces, and replace dots and spaces.
static folded_name fold(const char *name, bool as_imported)
{
    folded_name folded = {{0}};
    name = as_imported ? bone_name_without_namespace(name) : name;
    for (size_t i = 0; name[i] && i < YURE_MAX_NAME_LENGTH; ++i) {
        bool replaced = as_imported && strchr(". -", name[i]);
        folded.text[i] = (char)(replaced ? '_' : tolower((unsigned char)name[i]));
    }
    return folded;
}

static int32_t find_bone(const unreal_importer *importer, const char *name)
{
    int32_t exact = importer->model ? model_find_node(importer->model, name) : YURE_NONE;
    json_t *index = json_object_get(importer->bone_names, fold(name, importer->model).text);
    return exact == YURE_NONE && index ? (int32_t)json_integer_value(index) : exact;
}

static void remember_bone(unreal_importer *importer, const char *name, int32_t bone)
{
    json_object_set_new_nocheck(importer->bone_names, fold(name, importer->model).text,
                                json_integer(bone));
}

const char *unreal_bone_name(const unreal_value *reference)
{
    unreal_ignore(reference, "BoneIndex bUseSkeletonIndex CachedCompactPoseIndex");
    const unreal_value *name = unreal_field(reference, "BoneName");
    name = name ? name : reference;
    return name && *name->text && !yure_same_ignoring_case(name->text, "None") ? name->text : NULL;
}

static void note_missing_bone(unreal_importer *importer, const unreal_value *at, const char *name)
{
    yure_nearest nearest = {.wanted = name};
    bool suggests = importer->missing_bone_count++ < MOST_SUGGESTIONS;
    for (uint32_t i = 0; suggests && i < importer->model->skeleton.node_count; ++i)
        yure_nearest_offer(&nearest, importer->model->skeleton.nodes[i].name);
    unreal_note(importer, at, "not carried over: the model has no bone \"%s\"%s%s%s",
                yure_show(name).text, nearest.best ? ". Did you mean \"" : "",
                yure_show(nearest.best).text, nearest.best ? "\"?" : "");
}

int32_t unreal_bone(unreal_importer *importer, const unreal_value *reference)
{
    const char *name = unreal_bone_name(reference);
    int32_t bone = name ? find_bone(importer, name) : YURE_NONE;
    if (!name || bone != YURE_NONE)
        return bone;
    if (importer->model) {
        note_missing_bone(importer, reference, name);
        return YURE_NONE;
    }
    if (strlen(name) > YURE_MAX_NAME_LENGTH)
        unreal_refuse(importer, reference, "a bone's name of at most 1024 bytes");
    bone = (int32_t)importer->bones.count;
    yure_bone_def *added = UNREAL_APPEND(importer->bones);
    yure_bone_def_init(added, sizeof *added);
    added->name = name;
    remember_bone(importer, name, bone);
    return bone;
}

const int32_t *unreal_bones(unreal_importer *importer, const unreal_value *parent, const char *key,
                            uint32_t *count)
{
    UNREAL_LIST(int32_t) bones = {0};
    for (unreal_value *item = unreal_items(importer, parent, key); item; item = item->next) {
        int32_t bone = unreal_bone(importer, item);
        if (bone != YURE_NONE)
            *UNREAL_APPEND(bones) = bone;
    }
    *count = bones.count;
    return bones.items ? pool_adopt(importer->pool, bones.items) : NULL;
}

double unreal_scale_of(const unreal_importer *importer, int32_t bone)
{
    if (bone == YURE_NONE)
        return 1;
    double own = importer->model ? world_mean_scale(&importer->rest[bone]) : 0;
    return importer->bone_scale * (own > 0 ? own / importer->model_scale : 1);
}

bool unreal_owns(const unreal_importer *importer, int32_t bone)
{
    return bone != YURE_NONE && (!importer->model || importer->swayed_by[bone] == importer->part);
}

bool unreal_sways(unreal_importer *importer, const unreal_value *at, int32_t bone)
{
    bool owns = unreal_owns(importer, bone);
    if (!owns && bone != YURE_NONE)
        unreal_note(importer, at,
                    "left out: \"%s\" is in no chain of this node, so it did nothing in Unreal "
                    "either",
                    yure_show(importer->model->skeleton.nodes[bone].name).text);
    return owns;
}

dvec3 unreal_forward_axis(unreal_importer *importer, const unreal_value *settings)
{
    static const dvec3 axes[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                 {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    return axes[unreal_enum(importer, settings, "BoneForwardAxis", 0,
                            "X_Positive X_Negative Y_Positive Y_Negative Z_Positive Z_Negative")];
}

/// How many of the nodes' forward axes, under a map, point along their root bones.
static int count_agreeing(unreal_importer *importer, axis_map map)
{
    const skeleton_node *nodes = importer->model->skeleton.nodes;
    int count = 0;
    for (uint32_t i = 0; i < importer->text.node_count; ++i) {
        const unreal_value *settings = importer->text.nodes[i].settings;
        const char *name = unreal_bone_name(unreal_field(settings, "RootBone"));
        int32_t root = name ? find_bone(importer, name) : YURE_NONE;
        if (root == YURE_NONE || nodes[root].first_child == YURE_NONE)
            continue;
        unreal_importer quiet = {.failed = true};
        float forward[3];
        axis_map_vector(map, unreal_forward_axis(&quiet, settings), 1, forward);
        dvec3 along = dvec3_unit(nodes[nodes[root].first_child].rest.translation);
        count += dvec3_dot(along, dvec3_from_floats(forward)) > 0.7;
    }
    return count;
}

static void choose_axes(unreal_importer *importer, unreal_axes axes)
{
    const char *reason = "as asked";
    if (axes == UNREAL_AXES_AUTO) {
        int lead = count_agreeing(importer, NEGATE_Y) - count_agreeing(importer, SWAP_Y_AND_Z);
        const char *format = importer->model->format ? importer->model->format : "";
        bool is_gltf = !strstr(format, "FBX") && !strstr(format, "Collada");
        axes = lead > 0 || (lead == 0 && !is_gltf) ? UNREAL_AXES_FBX : UNREAL_AXES_GLTF;
        reason = lead != 0 ? "by BoneForwardAxis" : "by the model's format";
    }
    bool z_is_up = fabs(importer->model->skeleton.up.z) > 0.5;
    importer->scene_axes = z_is_up ? NEGATE_Y : SWAP_Y_AND_Z;
    importer->bone_axes = axes == UNREAL_AXES_FBX ? NEGATE_Y : SWAP_Y_AND_Z;
    const char *scene = z_is_up ? "x, -y, z" : "x, z, y";
    const char *bone = axes == UNREAL_AXES_FBX ? "x, -y, z" : "x, z, y";
    if (axes == UNREAL_AXES_SAME) {
        importer->scene_axes = importer->bone_axes = SAME;
        scene = bone = "x, y, z";
    }
    static const char *const names[] = {"", "gltf", "fbx", "same"};
    unreal_note(importer, NULL,
                "assumed the axis convention \"%s\" (%s): Unreal's (x, y, z) is (%s) in the scene "
                "and (%s) on bones, and 1 cm is %g of the model's units. --unreal-axes and "
                "--units-per-meter change that",
                names[axes], reason, scene, bone, importer->length_scale);
}

/// The middle one among the skin's joints, or among all nodes if there is no skin.
static double usual_scale(const skeleton_tree *skeleton, asset_pool *pool)
{
    double *scales = pool_alloc(pool, skeleton->node_count + 1, sizeof *scales);
    size_t count = 0;
    for (int joints_only = 1; joints_only >= 0 && count == 0; --joints_only)
        for (uint32_t i = 0; i < skeleton->node_count; ++i)
            if (skeleton->nodes[i].is_joint || !joints_only)
                scales[count++] = world_mean_scale(&skeleton->rest_world[i]);
    sort_doubles(scales, count);
    return scales[count / 2] > 0 ? scales[count / 2] : 1;
}

/// The longest offset of any collider, and the widest radius.
static void measure_colliders(const unreal_importer *importer, double *farthest, double *widest)
{
    unreal_importer quiet = {.failed = true};
    for (uint32_t i = 0; i < importer->text.node_count; ++i) {
        for (size_t list = 0; unreal_collider_list(list); ++list) {
            const unreal_value *item =
                unreal_items(&quiet, importer->text.nodes[i].settings, unreal_collider_list(list));
            for (; item; item = item->next) {
                dvec3 offset = unreal_vector(&quiet, item, "OffsetLocation", (dvec3){0});
                *farthest = fmax(*farthest, dvec3_length(offset));
                *widest = fmax(*widest, unreal_number(&quiet, item, "Radius", 5, 0, 1e6));
            }
        }
    }
}

/// Under a bone scale of 100, as Blender's FBX files have, offsets are hundredths of what they
/// seem, while radii stay in centimetres. Without offsets to tell by, the model's own scale does.
static void guess_bone_scale(unreal_importer *importer, unreal_axes axes)
{
    const asset_model *model = importer->model;
    double farthest = 0, widest = 0;
    measure_colliders(importer, &farthest, &widest);
    // An FBX reaches Unreal in centimetres, and Yure in metres.
    double own = importer->model_scale * (model && strcmp(model->format, "FBX") == 0 ? 100 : 1);
    const char *reason = "as in the model";
    if (farthest > 0.005 && farthest < 0.5 && farthest < 0.1 * widest) {
        importer->bone_scale = 100;
        reason = "since every collider's offset is tiny";
    } else {
        importer->bone_scale = axes == UNREAL_AXES_SAME || (farthest < 0.5 && own > 1) ? own : 1;
    }
    if (fabs(importer->bone_scale - 1) > 1e-3)
        unreal_note(importer, NULL,
                    "assumed a bone scale of %g in Unreal, %s. --unreal-bone-scale changes that",
                    importer->bone_scale, reason);
}

void unreal_fit_skeleton(unreal_importer *importer, const unreal_request *request)
{
    asset_model *model = importer->model;
    importer->scene_axes = importer->bone_axes = SAME;
    importer->length_scale = model ? model->skeleton.units_per_meter / 100 : 1;
    importer->model_scale = model ? usual_scale(&model->skeleton, importer->pool) : 1;
    importer->bone_scale = request->bone_scale;
    if (request->bone_scale <= 0)
        guess_bone_scale(importer, request->axes);
    if (!model) {
        unreal_note(importer, NULL,
                    "assumed Unreal's own convention (centimetres, Z up), and checked no bone. "
                    "Name a MODEL to convert units and axes");
        return;
    }
    importer->rest = model->skeleton.rest_world;
    importer->swayed_by = (const unreal_part **)pool_alloc(
        importer->pool, model->skeleton.node_count, sizeof(unreal_part *));
    importer->is_excluded = pool_alloc(importer->pool, model->skeleton.node_count, sizeof(bool));
    for (int32_t node = (int32_t)model->skeleton.node_count - 1; node >= 0; --node)
        remember_bone(importer, model->skeleton.nodes[node].name, node);
    choose_axes(importer, request->axes);
}
