#include "vrm_baked.h"

#include "formats/gltf/gltf.h"
#include "formats/io/json_values.h"

static const char ASIDE[] = "yure_baked_springs";

typedef struct spring_section {
    json_t *section;
    const char *list;
} spring_section;

enum { VRM_0X, VRM_1X, VERSION_COUNT };

static spring_section find_section(const asset_model *model, int version)
{
    const json_t *root = model->document ? model->document->root : NULL;
    if (version == VRM_1X)
        return (spring_section){gltf_extension(root, "VRMC_springBone"), "springs"};
    return (spring_section){json_object_get(gltf_extension(root, "VRM"), "secondaryAnimation"),
                            "boneGroups"};
}

/// Everything under a root of VRM 0.x sways.
static bool root_is_taken(const skeleton_tree *skeleton, const json_t *root, const bool *taken)
{
    int32_t node = gltf_index(root, skeleton->node_count);
    for (uint32_t i = 0; node != YURE_NONE && i <= skeleton->nodes[node].descendants; ++i)
        if (taken[skeleton->order[skeleton->nodes[node].rank + i]])
            return true;
    return false;
}

/// Each of a group's roots stays or goes by itself.
static void part_group(const skeleton_tree *skeleton, json_t *group, const bool *taken,
                       json_t *kept, json_t *aside)
{
    const json_t *roots = json_object_get(group, "bones");
    json_t *staying = json_copy(group), *going = json_copy(group);
    json_object_del(staying, "bones");
    json_object_del(going, "bones");
    for (size_t i = 0; i < json_array_size(roots); ++i) {
        json_t *root = json_array_get(roots, i);
        json_list_add(root_is_taken(skeleton, root, taken) ? going : staying, "bones",
                      json_incref(root));
    }
    if (json_object_get(going, "bones"))
        json_array_append(aside, going);
    else
        json_array_append(kept, group);
    if (json_object_get(going, "bones") && json_object_get(staying, "bones"))
        json_array_append(kept, staying);
    json_decref(staying);
    json_decref(going);
}

/// The last joint is only a tail, and is not turned.
static bool spring_is_taken(const skeleton_tree *skeleton, const json_t *spring, const bool *taken)
{
    const json_t *joints = json_object_get(spring, "joints");
    for (size_t i = 0; i + 1 < json_array_size(joints); ++i) {
        int32_t node =
            gltf_index(json_object_get(json_array_get(joints, i), "node"), skeleton->node_count);
        if (node != YURE_NONE && taken[node])
            return true;
    }
    return false;
}

static void store_aside(spring_section springs, json_t *kept, const json_t *aside, int version)
{
    if (version == VRM_1X && json_array_size(kept) == 0) // Its schema forbids an empty list.
        json_object_del(springs.section, springs.list);
    else
        json_object_set(springs.section, springs.list, kept);
    if (!json_is_object(json_object_get(springs.section, "extras")))
        json_object_set_new(springs.section, "extras", json_object());
    for (size_t i = 0; i < json_array_size(aside); ++i)
        json_list_add(json_object_get(springs.section, "extras"), ASIDE,
                      json_incref(json_array_get(aside, i)));
}

size_t vrm_set_springs_aside(asset_model *model, const bool *taken)
{
    size_t count = 0;
    for (int version = 0; version < VERSION_COUNT; ++version) {
        spring_section springs = find_section(model, version);
        const json_t *list = json_object_get(springs.section, springs.list);
        json_t *kept = json_array(), *aside = json_array();
        for (size_t i = 0; i < json_array_size(list); ++i) {
            json_t *spring = json_array_get(list, i);
            if (version == VRM_0X)
                part_group(&model->skeleton, spring, taken, kept, aside);
            else
                json_array_append(spring_is_taken(&model->skeleton, spring, taken) ? aside : kept,
                                  spring);
        }
        if (json_array_size(aside) > 0)
            store_aside(springs, kept, aside, version);
        count += json_array_size(aside);
        json_decref(kept);
        json_decref(aside);
    }
    return count;
}

void vrm_restore_springs(asset_model *model)
{
    for (int version = 0; version < VERSION_COUNT; ++version) {
        spring_section springs = find_section(model, version);
        json_t *extras = json_object_get(springs.section, "extras");
        const json_t *aside = json_object_get(extras, ASIDE);
        for (size_t i = 0; i < json_array_size(aside); ++i)
            json_list_add(springs.section, springs.list, json_incref(json_array_get(aside, i)));
        json_object_del(extras, ASIDE);
    }
}
