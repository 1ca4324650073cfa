// Matches two skeletons by name, and decides whether names or roles should lead.
#include "bone_name.h"
#include "humanoid.h"
#include "retarget.h"

#include <ctype.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

/// "mixamorig:Left_Hand" and "LeftHand" have the same key.
static void loose_key(const char *name, char key[YURE_MAX_NAME_LENGTH])
{
    for (const unsigned char *at = (const unsigned char *)bone_name_without_namespace(name); *at;
         ++at)
        if (isalnum(*at) || *at >= 0x80)
            *key++ = (char)tolower(*at);
    *key = 0;
}

static void bind_names(retarget_map *map)
{
    char key[YURE_MAX_NAME_LENGTH];
    json_t *loose = json_object();
    for (uint32_t i = map->source->node_count; i-- > 0;) {
        loose_key(map->source->nodes[i].name, key);
        json_object_set_new_nocheck(loose, key, json_integer(i));
    }
    for (uint32_t i = 0; i < map->target->node_count; ++i) {
        const char *name = map->target->nodes[i].name;
        int32_t source = model_find_node(map->source, name);
        loose_key(name, key);
        if (source == YURE_NONE && *key && json_object_get(loose, key))
            source = (int32_t)json_integer_value(json_object_get(loose, key));
        map->bindings[i] = (bone_binding){source, DQUAT_IDENTITY, true};
    }
    json_decref(loose);
}

/// How the named bones whose parents match too compare, by their offsets from those parents.
typedef struct likeness {
    uint32_t bones;
    uint32_t parallel, equal;
    double target_length, source_length; ///< Summed, in each scene.
    bool same_setting;                   ///< Whether all other named bones hang in equal places.
} likeness;

static bool same_place(const world_transform *a, const world_transform *b, double tolerance)
{
    for (int axis = 0; axis < 3; ++axis)
        if (dvec3_distance(a->axes[axis], b->axes[axis]) > 1e-3 * dvec3_length(a->axes[axis]))
            return false;
    return dvec3_distance(a->position, b->position) <= tolerance;
}

static world_transform parent_place(const asset_model *model, const world_transform *rest,
                                    int32_t node)
{
    int32_t parent = model->nodes[node].parent;
    return parent == YURE_NONE ? WORLD_IDENTITY : rest[parent];
}

static likeness compare_skeletons(const retarget_map *map)
{
    likeness like = {.same_setting = true};
    for (int32_t i = 0; i < (int32_t)map->target->node_count; ++i) {
        int32_t source = map->bindings[i].source;
        if (source == YURE_NONE)
            continue;
        const model_node *to = &map->target->nodes[i];
        const model_node *from = &map->source->nodes[source];
        world_transform to_parent = parent_place(map->target, map->target_rest, i);
        world_transform from_parent = parent_place(map->source, map->source_rest, source);
        if (to->parent == YURE_NONE || from->parent == YURE_NONE ||
            map->bindings[to->parent].source != from->parent) {
            like.same_setting &= same_place(&to_parent, &from_parent, 1e-3 * map->target->size);
            continue;
        }
        dvec3 a = to->rest.translation;
        dvec3 b = from->rest.translation;
        if (dvec3_length(a) == 0 && dvec3_length(b) == 0)
            continue;
        ++like.bones;
        like.parallel += dvec3_dot(dvec3_unit(a), dvec3_unit(b)) > cos(10 * RADIANS_PER_DEGREE);
        like.equal += dvec3_distance(a, b) <= 1e-3 * dvec3_length(a);
        like.target_length += dvec3_distance(map->target_rest[i].position, to_parent.position);
        like.source_length +=
            dvec3_distance(map->source_rest[source].position, from_parent.position);
    }
    return like;
}

/// A motion's file may be saved in mid-stride, with its hips or a control away from rest.
static bool nearly_all(uint32_t some, uint32_t all)
{
    return 10 * some >= 9 * all || (all > 3 && some + 1 == all);
}

static bool roles_share_names(const retarget_map *map)
{
    for (int role = 0; role < ROLE_LEFT_FINGERS; ++role) {
        int32_t node = map->target->roles[role];
        if (node != YURE_NONE && map->bindings[node].source != map->source->roles[role])
            return false;
    }
    return true;
}

/// Each named node turns from its own rest as its source does from that one's.
static void bind_from_rest(retarget_map *map)
{
    for (uint32_t i = 0; i < map->target->node_count; ++i) {
        bone_binding *binding = &map->bindings[i];
        if (binding->source == YURE_NONE || !binding->by_name)
            continue;
        dquat source = dquat_mul(map->facing, map->source_rest[binding->source].rotation);
        binding->offset = dquat_mul(dquat_inverse(source), map->target_rest[i].rotation);
    }
}

void retarget_map_init(retarget_map *map, const asset_model *target, const asset_model *source,
                       int32_t clip)
{
    *map = (retarget_map){
        .target = target,
        .source = source,
        .target_rest = model_rest_world(target),
        .source_rest = model_rest_world(source),
        .bindings = asset_alloc(target->node_count, sizeof *map->bindings),
        .facing = DQUAT_IDENTITY,
        .size_ratio = target->units_per_meter / source->units_per_meter,
        .hips.node = YURE_NONE,
    };
    playback_init(&map->playback, source, clip, false, (dvec3){0, 0, 0});
    bind_names(map);
    likeness like = compare_skeletons(map);
    if (like.source_length > 0 && like.target_length > 0)
        map->size_ratio = like.target_length / like.source_length;

    bool has_roles = model_is_humanoid(target) && source->roles[ROLE_HIPS] != YURE_NONE;
    bool same_bones = !has_roles || (source->roles_guessed && roles_share_names(map));
    bool same_axes = same_bones && like.bones > 0 && nearly_all(like.parallel, like.bones);
    map->identical = same_bones && like.same_setting && nearly_all(like.equal, like.bones) &&
                     fabs(map->size_ratio - 1) < 0.1;
    if (map->identical)
        return;
    if (has_roles)
        retarget_bind_roles(map);
    if (has_roles || !same_axes)
        bind_from_rest(map);
}

void retarget_map_release(retarget_map *map)
{
    playback_release(&map->playback);
    free(map->target_rest);
    free(map->source_rest);
    free(map->bindings);
}
