#include "fbx.h"

#include "formats/gltf/gltf.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Replaces the first letter of a renamed property.
#define MARK '~'

/// Without these, every Assimp gives a node one track of its own translation, rotation and scale.
static const char *const PIVOTS[] = {"PreRotation",
                                     "PostRotation",
                                     "RotationOffset",
                                     "RotationPivot",
                                     "ScalingOffset",
                                     "ScalingPivot",
                                     "GeometricRotation",
                                     "GeometricScaling",
                                     "GeometricTranslation",
                                     "InheritType",
                                     NULL};

/// Without these too, no node's place is in a skin's matrices, and no mirror has lost its axis.
static const char *const OWN[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling", "RotationOrder",
                                  NULL};

/// The length of a record's first string, if that starts here, or 0. A property's record is named
/// P. In text the string follows `P: "`, and in a binary file the record's name, the letter S, and
/// a length in four bytes.
static size_t first_string_length(char record, const char *start, const char *at, const char *end)
{
    if (at - start >= 7 && at[-7] == 1 && at[-6] == record && at[-5] == 'S' &&
        memcmp(at - 3, "\0\0", 3) == 0)
        return (uint8_t)at[-4] <= end - at ? (uint8_t)at[-4] : 0;
    if (at - start < 3 || at[-1] != '"')
        return 0;
    const char *colon = at - 2;
    while (colon > start + 1 && (*colon == ' ' || *colon == '\t'))
        --colon;
    const char *quote =
        colon[-1] == record && *colon == ':' ? memchr(at, '"', (size_t)(end - at)) : NULL;
    return quote ? (size_t)(quote - at) : 0;
}

static void rename_properties(char *bytes, size_t size, const char *const *names)
{
    for (char *at = bytes; at < bytes + size; ++at) {
        size_t length = first_string_length('P', bytes, at, bytes + size);
        for (const char *const *name = names; length > 0 && *name; ++name)
            if (strlen(*name) == length && memcmp(at, *name, length) == 0)
                *at = MARK;
    }
}

/// Assimp fails on a connection from a property to an object, as each constraint has. It skips one
/// between two properties.
static void hide_constraints(char *bytes, size_t size)
{
    for (char *at = bytes; at < bytes + size; ++at)
        if (first_string_length('C', bytes, at, bytes + size) == 2 && memcmp(at, "PO", 2) == 0)
            at[1] = 'P';
}

/// Whether a record of this name, which holds an array of doubles, starts here.
static bool is_record(const char *at, const char *name, bool is_binary)
{
    size_t length = strlen(name);
    return *at == *name && strncmp(at, name, length) == 0 &&
           (is_binary ? at[-1] == (char)length && at[length] == 'd' : at[length] == ':');
}

/// Makes each bone's Transform and TransformLink trade names. False if they are not side by side.
static bool swap_bind_matrices(char *bytes, size_t size)
{
    enum { VERSION_AT = 23, SHORT = sizeof "Transform" - 1, MORE = sizeof "Link" - 1 };
    bool is_binary = size > VERSION_AT + 4 && strncmp(bytes, "Kaydara", 7) == 0;
    // A binary record opens with where it ends, two counts and the length of its name.
    ptrdiff_t header = is_binary && read_uint32((uint8_t *)bytes + VERSION_AT) >= 7500 ? 25 : 13;
    char *first = NULL;
    for (char *at = bytes + header; at < bytes + size; ++at) {
        first = is_record(at, "Transform", is_binary) ? at : first;
        if (!is_record(at, "TransformLink", is_binary))
            continue;
        uint32_t end = (uint32_t)(at - header - bytes);
        if (!first || (is_binary && read_uint32((uint8_t *)first - header) != end))
            return false;
        memmove(first + SHORT + MORE, first + SHORT, (size_t)(at - first) - SHORT);
        memcpy(first, "TransformLink", SHORT + MORE);
        at += MORE;
        memcpy(at, "Transform", SHORT);
        if (is_binary) {
            first[-1] = SHORT + MORE;
            at[-1] = SHORT;
            for (int i = 0; i < 4; ++i)
                first[i - header] = (char)((end + MORE) >> 8 * i);
        }
        first = NULL;
    }
    return true;
}

const struct aiScene *fbx_import(const assimp_library *library, byte_span bytes,
                                 const struct aiScene **keyed, asset_log *log)
{
    char *changed = memcpy(asset_alloc(bytes.size + 1, 1), bytes.data, bytes.size);
    bytes.data = (const uint8_t *)changed;
    hide_constraints(changed, bytes.size);
    rename_properties(changed, bytes.size, PIVOTS);
    *keyed = assimp_import(library, bytes, "fbx", log);
    rename_properties(changed, bytes.size, OWN);
    bool is_ready =
        *keyed && (!library->inverts_bind_link || swap_bind_matrices(changed, bytes.size) ||
                   asset_fail(log, NULL, "this version of Assimp misplaces its skin"));
    const struct aiScene *scene = is_ready ? assimp_import(library, bytes, "fbx", log) : NULL;
    free(changed);
    return scene;
}

/// Under its own name or the changed one. NULL if it is missing, or of another type.
static const void *find_value(const struct aiMetadata *metadata, const char *name,
                              aiMetadataType type)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; ++i) {
        const char *key = metadata->mKeys[i].data;
        if ((*key == *name || *key == MARK) && strcmp(key + 1, name + 1) == 0 &&
            metadata->mValues[i].mType == type)
            return metadata->mValues[i].mData;
    }
    return NULL;
}

static double find_number(const struct aiMetadata *metadata, const char *name, double fallback)
{
    const int32_t *whole = find_value(metadata, name, AI_INT32);
    const float *single = find_value(metadata, name, AI_FLOAT);
    const double *precise = find_value(metadata, name, AI_DOUBLE);
    if (whole)
        return *whole;
    if (single)
        return *single;
    return precise ? *precise : fallback;
}

static dvec3 find_vector(const struct aiMetadata *metadata, const char *name, double fallback)
{
    const struct aiVector3D *v = find_value(metadata, name, AI_AIVECTOR3D);
    return v && isfinite(v->x + v->y + v->z) ? (dvec3){v->x, v->y, v->z}
                                             : (dvec3){fallback, fallback, fallback};
}

/// `order` is a RotationOrder: the axes in the order in which they turn, about the parent's own.
static dquat find_rotation(const struct aiMetadata *metadata, const char *name, double order)
{
    static const char *const orders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    dvec3 degrees = find_vector(metadata, name, 0);
    dquat rotation = DQUAT_IDENTITY;
    for (const char *at = orders[order > 0 && order < 6 ? (int)order : 0]; *at; ++at) {
        dvec3 axis = {*at == 'X', *at == 'Y', *at == 'Z'};
        rotation =
            dquat_mul(dquat_about(axis, dvec3_dot(axis, degrees) * RADIANS_PER_DEGREE), rotation);
    }
    return rotation;
}

void fbx_read_node(const struct aiNode *node, local_transform *own, fbx_pivots *pivots)
{
    enum { IGNORES_PARENT_SCALE = 2 }; // An InheritType: Maya's segment scale compensation.
    const struct aiMetadata *all = node->mMetaData;
    *own = (local_transform){
        find_vector(all, "Lcl Translation", 0),
        find_rotation(all, "Lcl Rotation", find_number(all, "RotationOrder", 0)),
        find_vector(all, "Lcl Scaling", 1),
    };
    *pivots = (fbx_pivots){
        .pre_rotation = find_rotation(all, "PreRotation", 0),
        .post_rotation = find_rotation(all, "PostRotation", 0),
        .rotation_offset = find_vector(all, "RotationOffset", 0),
        .rotation_pivot = find_vector(all, "RotationPivot", 0),
        .scaling_offset = find_vector(all, "ScalingOffset", 0),
        .scaling_pivot = find_vector(all, "ScalingPivot", 0),
        .geometry = {find_vector(all, "GeometricTranslation", 0),
                     find_rotation(all, "GeometricRotation", 0),
                     find_vector(all, "GeometricScaling", 1)},
        .compensates = find_number(all, "InheritType", 0) == IGNORES_PARENT_SCALE,
    };
}

/// T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1, as the FBX SDK's manual gives it.
local_transform fbx_compose(const fbx_pivots *pivots, const local_transform *own)
{
    dquat rotation = dquat_mul(pivots->pre_rotation,
                               dquat_mul(own->rotation, dquat_inverse(pivots->post_rotation)));
    dvec3 pivot = pivots->scaling_pivot, scale = own->scale;
    dvec3 scaled = {pivot.x * (1 - scale.x), pivot.y * (1 - scale.y), pivot.z * (1 - scale.z)};
    dvec3 turned = dquat_rotate(
        rotation, dvec3_sub(dvec3_add(scaled, pivots->scaling_offset), pivots->rotation_pivot));
    dvec3 offset = dvec3_add(pivots->rotation_offset, pivots->rotation_pivot);
    return (local_transform){dvec3_add(own->translation, dvec3_add(offset, turned)), rotation,
                             scale};
}

static dvec3 find_axis(const struct aiMetadata *metadata, const char *name, const char *sign_name,
                       double fallback)
{
    double axis = find_number(metadata, name, fallback);
    double sign = find_number(metadata, sign_name, 1) < 0 ? -1 : 1;
    return (dvec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

local_transform fbx_conversion(const struct aiScene *scene)
{
    local_transform conversion = LOCAL_IDENTITY;
    double meters = find_number(scene->mMetaData, "UnitScaleFactor", 1) / 100;
    if (meters > 0 && isfinite(meters))
        conversion.scale = (dvec3){meters, meters, meters};
    dvec3 up = find_axis(scene->mMetaData, "UpAxis", "UpAxisSign", 1);
    dvec3 front = find_axis(scene->mMetaData, "FrontAxis", "FrontAxisSign", 2);
    if (dvec3_length(dvec3_cross(up, front)) > 0)
        conversion.rotation = dquat_inverse(dquat_from_axes(dvec3_cross(up, front), up, front));
    return conversion;
}
