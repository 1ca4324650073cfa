#include "config/text.h"
#include "unreal_importer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum unreal_shape { SPHERE, CAPSULE, TAPERED_CAPSULE, BOX, PLANE } unreal_shape;

/// Two for each unreal_shape: the node's own, then an older version's copy of its assets'.
static const char *const LISTS[] = {"SphericalLimits",
                                    "SphericalLimitsData",
                                    "CapsuleLimits",
                                    "CapsuleLimitsData",
                                    "TaperedCapsuleLimits",
                                    "TaperedCapsuleLimitsData",
                                    "BoxLimits",
                                    "BoxLimitsData",
                                    "PlanarLimits",
                                    "PlanarLimitsData",
                                    NULL};

const char *unreal_collider_list(size_t index)
{
    return LISTS[index];
}

/// A collider's place on its bone, in centimetres along Unreal's axes.
typedef struct collider_frame {
    dvec3 center;
    dquat rotation;
    double to_bone_units;
} collider_frame;

static collider_frame read_frame(unreal_importer *importer, const unreal_value *item, int32_t bone)
{
    double unreal_scale = unreal_scale_of(importer, bone);
    double model_scale = unreal_scale;
    if (importer->model && bone != YURE_NONE)
        model_scale = world_mean_scale(&importer->rest[bone]);
    return (collider_frame){
        dvec3_scale(unreal_vector(importer, item, "OffsetLocation", (dvec3){0}), unreal_scale),
        unreal_rotator(importer, item, "OffsetRotation"),
        importer->length_scale / (model_scale > 0 ? model_scale : 1),
    };
}

/// False for a capsule that the plugin ignores.
static bool read_capsule(unreal_importer *importer, const unreal_value *item, bool tapered,
                         collider_frame frame, axis_map axes, yure_shape *shape)
{
    double length = importer->space_scale * unreal_number(importer, item, "Length", 10, 0, 1e6);
    dvec3 half = dquat_rotate(frame.rotation, (dvec3){0, 0, length / 2});
    shape->kind = YURE_SHAPE_CAPSULE;
    axis_map_vector(axes, dvec3_add(frame.center, half), frame.to_bone_units, shape->from);
    axis_map_vector(axes, dvec3_sub(frame.center, half), frame.to_bone_units, shape->to);
    shape->radius = unreal_length(importer, item, tapered ? "Radius0" : "Radius", 5);
    if (!tapered)
        return length > 0 && shape->radius > 0;
    shape->tapered = true;
    shape->radius_to = unreal_length(importer, item, "Radius1", 5);
    if (length == 0)
        shape->radius = shape->radius_to = fmaxf(shape->radius, shape->radius_to);
    return shape->radius > 0 || shape->radius_to > 0;
}

static void read_box(unreal_importer *importer, const unreal_value *item, dquat rotation,
                     axis_map axes, yure_shape *shape)
{
    shape->kind = YURE_SHAPE_BOX;
    dvec3 extent = unreal_vector(importer, item, "Extent", (dvec3){5, 5, 5});
    extent = (dvec3){fmax(extent.x, 0), fmax(extent.y, 0), fmax(extent.z, 0)};
    axis_map_sizes(axes, extent, importer->length_scale * importer->space_scale,
                   shape->half_extents);
    // In a mirror, a turn about the mirrored axis goes the other way.
    bool mirrors = axes.from[1] != 1 || axes.sign[1] < 0;
    axis_map_vector(axes, (dvec3){rotation.x, rotation.y, rotation.z}, mirrors ? -1 : 1,
                    shape->rotation);
    shape->rotation[3] = (float)rotation.w;
}

static bool read_shape(unreal_importer *importer, const unreal_value *item, unreal_shape kind,
                       yure_collider_def *collider)
{
    yure_shape *shape = &collider->shape;
    collider_frame frame = read_frame(importer, item, collider->bone);
    axis_map axes = collider->bone == YURE_NONE ? importer->scene_axes : importer->bone_axes;
    if (kind == CAPSULE || kind == TAPERED_CAPSULE)
        return read_capsule(importer, item, kind == TAPERED_CAPSULE, frame, axes, shape);
    axis_map_vector(axes, frame.center, frame.to_bone_units, shape->center);
    if (kind == BOX) {
        read_box(importer, item, frame.rotation, axes, shape);
    } else if (kind == PLANE) {
        shape->kind = YURE_SHAPE_PLANE;
        axis_map_vector(axes, dquat_rotate(frame.rotation, (dvec3){0, 0, 1}), 1, shape->normal);
    } else {
        shape->kind = YURE_SHAPE_SPHERE;
        shape->radius = unreal_length(importer, item, "Radius", 5);
        shape->inside = unreal_enum(importer, item, "LimitType", 0, "Outer Inner") == 1;
    }
    return kind != SPHERE || shape->radius > 0;
}

static void add_collider(unreal_importer *importer, unreal_value *item, unreal_shape kind,
                         const char *name)
{
    unreal_ignore(item, "Location Rotation Plane bEnable Guid Type SourceType bFromDataAsset");
    const unreal_value *bone = unreal_field(item, "DrivingBone");
    yure_collider_def collider;
    yure_collider_def_init(&collider, sizeof collider);
    collider.name = name;
    collider.bone = unreal_bone(importer, bone);
    bool has_size = read_shape(importer, item, kind, &collider);
    if (collider.bone == YURE_NONE && unreal_bone_name(bone))
        return;
    if (!has_size || (collider.bone == YURE_NONE && kind != PLANE)) {
        unreal_note(importer, item, "left out: a collider with no %s did nothing in Unreal either",
                    has_size ? "DrivingBone" : "size");
        return;
    }
    *UNREAL_APPEND(importer->colliders) = collider;
    ++importer->part->collider_count;
}

/// A node's colliders share a name, by which its chains refer to them all.
static const char *group_name(const unreal_importer *importer)
{
    int32_t root = importer->chains.items[importer->part->first_chain].roots[0];
    const char *bone = importer->model ? importer->model->skeleton.nodes[root].name
                                       : importer->bones.items[root].name;
    char name[sizeof(yure_shown) + 8];
    snprintf(name, sizeof name, "for %s", yure_show(bone).text);
    return pool_text(importer->pool, name);
}

void unreal_add_colliders(unreal_importer *importer)
{
    const char *name = importer->part->chain_count > 0 ? group_name(importer) : "shared";
    importer->part->first_collider = importer->colliders.count;
    for (size_t list = 0; LISTS[list]; ++list) {
        unreal_value *item = unreal_items(importer, importer->node->settings, LISTS[list]);
        if (item && list % 2 == 1)
            unreal_note(importer, item->parent,
                        "taken from the node's cached copy of an asset, which may be out of date");
        for (; item; item = item->next)
            add_collider(importer, item, (unreal_shape)(list / 2), name);
    }
}

/// The group that a node publishes to, or reads from; NULL if it does not.
static const char *shared_group(unreal_importer *importer, const unreal_node *node, bool publishing)
{
    bool publishes = unreal_bool(importer, node->settings, "bSharedCollisionSource", false);
    bool reads = unreal_bool(importer, node->settings, "bUseSharedCollision", false) && !publishes;
    const unreal_value *tag =
        unreal_field(unreal_field(node->settings, "SharedCollisionGroupTag"), "TagName");
    if (!(publishing ? publishes : reads))
        return NULL;
    return tag ? tag->text : "";
}

static void assign_to_node(unreal_importer *importer, uint32_t index, const char *const *published)
{
    const char *group = shared_group(importer, importer->node, false);
    UNREAL_LIST(int32_t) met = {0};
    bool found_source = false;
    for (uint32_t other = 0; other < importer->text.node_count; ++other) {
        bool shares = group && published[other] && yure_same_ignoring_case(group, published[other]);
        found_source |= shares;
        const unreal_part *part = &importer->parts[other];
        for (uint32_t i = 0; (shares || other == index) && i < part->collider_count; ++i)
            *UNREAL_APPEND(met) = (int32_t)(part->first_collider + i);
    }
    if (met.items)
        pool_adopt(importer->pool, met.items);
    if (group && !found_source)
        unreal_note(importer, unreal_field(importer->node->settings, "bUseSharedCollision"),
                    "not carried over: no copied node publishes to its group. Copy that node too, "
                    "or pass its colliders in each yure_frame");
    const unreal_part *own = &importer->parts[index];
    for (uint32_t i = 0; i < own->chain_count; ++i) {
        yure_chain_def *chain = &importer->chains.items[own->first_chain + i];
        chain->all_colliders = met.count == importer->colliders.count;
        chain->colliders = met.items;
        chain->collider_count = met.count;
    }
}

void unreal_assign_colliders(unreal_importer *importer)
{
    const unreal_text *text = &importer->text;
    const char **published = pool_alloc(importer->pool, text->node_count, sizeof *published);
    for (uint32_t i = 0; i < text->node_count; ++i) {
        importer->node = &text->nodes[i];
        published[i] = shared_group(importer, importer->node, true);
    }
    for (uint32_t i = 0; i < text->node_count; ++i) {
        importer->node = &text->nodes[i];
        assign_to_node(importer, i, published);
    }
}
