// Matches two skeletons by name, and decides whether names or roles should lead.
#include "authoring/bone_name.h"
#include "authoring/humanoid.h"
#include "retarget_map.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/// "mixamorig:Left_Hand" and "LeftHand" have the same key.
static void loose_key(const char *name, char key[YURE_MAX_NAME_LENGTH])
{
    for (const unsigned char *at = (const unsigned char *)bone_name_without_namespace(name); *at;
         ++at)
        if (isalnum(*at) || *at >= 0x80)
            *key++ = (char)tolower(*at);
    *key = 0;
}

static bool bind_names(retarget_map *map, yure_arena *arena)
{
    char key[YURE_MAX_NAME_LENGTH];
    yure_name_index loose;
    if (!yure_name_index_begin(&loose, arena, map->source->node_count))
        return false;
    for (uint32_t i = 0; i < map->source->node_count; ++i) {
        loose_key(map->source->nodes[i].name, key);
        loose.names[i] = yure_arena_string(arena, key, strlen(key));
    }
    yure_name_index_finish(&loose);
    for (uint32_t i = 0; i < map->target->node_count; ++i) {
        const char *name = map->target->nodes[i].name;
        int32_t source = skeleton_find_node(map->source, name);
        loose_key(name, key);
        if (source == YURE_NONE)
            source = yure_name_index_find(&loose, key);
        map->bindings[i] = (bone_binding){source, DQUAT_IDENTITY, true};
    }
    return !arena->failed;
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

static world_transform parent_place(const skeleton_tree *skeleton, int32_t node)
{
    int32_t parent = skeleton->nodes[node].parent;
    return parent == YURE_NONE ? WORLD_IDENTITY : skeleton->rest_world[parent];
}

static likeness compare_skeletons(const retarget_map *map)
{
    likeness like = {.same_setting = true};
    for (int32_t i = 0; i < (int32_t)map->target->node_count; ++i) {
        int32_t source = map->bindings[i].source;
        if (source == YURE_NONE)
            continue;
        const skeleton_node *to = &map->target->nodes[i];
        const skeleton_node *from = &map->source->nodes[source];
        world_transform to_parent = parent_place(map->target, i);
        world_transform from_parent = parent_place(map->source, source);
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
        like.target_length +=
            dvec3_distance(map->target->rest_world[i].position, to_parent.position);
        like.source_length +=
            dvec3_distance(map->source->rest_world[source].position, from_parent.position);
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
        dquat source = dquat_mul(map->facing, map->source->rest_world[binding->source].rotation);
        binding->offset = dquat_mul(dquat_inverse(source), map->target->rest_world[i].rotation);
    }
}

bool retarget_map_init(retarget_map *map, const skeleton_tree *target, const skeleton_tree *source,
                       const model_clip *clip, yure_arena *arena)
{
    *map = (retarget_map){
        .target = target,
        .source = source,
        .clip = clip,
        .source_pose = yure_arena_array(arena, source->node_count, sizeof *map->source_pose),
        .source_world = yure_arena_array(arena, source->node_count, sizeof *map->source_world),
        .bindings = yure_arena_array(arena, target->node_count, sizeof *map->bindings),
        .facing = DQUAT_IDENTITY,
        .size_ratio = target->units_per_meter / source->units_per_meter,
        .hips.node = YURE_NONE,
    };
    if (arena->failed || !bind_names(map, arena))
        return false;
    likeness like = compare_skeletons(map);
    if (like.source_length > 0 && like.target_length > 0)
        map->size_ratio = like.target_length / like.source_length;

    bool has_roles = skeleton_is_humanoid(target) && source->roles[ROLE_HIPS] != YURE_NONE;
    bool same_bones = !has_roles || (source->roles_guessed && roles_share_names(map));
    bool same_axes = same_bones && like.bones > 0 && nearly_all(like.parallel, like.bones);
    map->identical = same_bones && like.same_setting && nearly_all(like.equal, like.bones) &&
                     fabs(map->size_ratio - 1) < 0.1;
    if (map->identical)
        return true;
    if (has_roles)
        retarget_bind_roles(map);
    if (has_roles || !same_axes)
        bind_from_rest(map);
    return true;
}
