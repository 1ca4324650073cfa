#include "component.h"

#include "cli/console/message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Under this share of its rest scale, a component is too flat to place other nodes in.
static const double FLAT_SHARE = 1e-5;

static bool is_flat(dvec3 scale, dvec3 usual)
{
    return fabs(scale.x) <= FLAT_SHARE * fabs(usual.x) ||
           fabs(scale.y) <= FLAT_SHARE * fabs(usual.y) ||
           fabs(scale.z) <= FLAT_SHARE * fabs(usual.z);
}

static world_transform with_scale(const world_transform *world, dvec3 scale)
{
    local_transform unsheared = {world->position, world->rotation, scale};
    return world_compose(&WORLD_IDENTITY, &unsheared);
}

static yure_transform relative_to(const world_transform *component, const world_transform *world)
{
    dvec3 s = component->scale;
    dquat turn = dquat_mul(dquat_inverse(component->rotation), world->rotation);
    local_transform relative = {
        world_point_to_local(component, world->position),
        dquat_mirror(turn, s),
        {world->scale.x / s.x, world->scale.y / s.y, world->scale.z / s.z},
    };
    return local_to_floats(&relative);
}

static yure_transform bone_pose(const component_space *space, const posed_model *posed,
                                const world_transform *component, int32_t bone)
{
    if (bone == space->node) {
        local_transform own = LOCAL_IDENTITY;
        own.scale = dvec3_scale(own.scale, space->unit);
        return local_to_floats(&own);
    }
    if (bone == (int32_t)space->model->skeleton.node_count)
        return relative_to(component, &posed->scene);
    if (space->node != YURE_NONE && space->bones[bone].parent == YURE_NONE)
        return relative_to(component, &posed->world[bone]);
    return local_to_floats(&posed->local[bone]);
}

static void set_rest_pose(component_space *space)
{
    local_transform *local = asset_alloc(space->model->skeleton.node_count, sizeof *local);
    const world_transform *world = space->model->skeleton.rest_world;
    skeleton_rest_pose(&space->model->skeleton, local);
    posed_model posed = {local, world, WORLD_IDENTITY};
    for (uint32_t bone = 0; bone < space->bone_count; ++bone)
        space->bones[bone].rest = bone_pose(space, &posed, &space->rest, (int32_t)bone);
    free(local);
}

void component_space_init(component_space *space, asset_model *model, int32_t node,
                          bool scene_units)
{
    uint32_t count = model->skeleton.node_count;
    *space = (component_space){model, node, 1, WORLD_IDENTITY, true, NULL, count};
    space->bones = pool_alloc(&model->pool, count + 1, sizeof *space->bones);
    memcpy(space->bones, model_bone_defs(model), count * sizeof *space->bones);
    if (node == YURE_NONE)
        return;

    const world_transform *world = model->skeleton.rest_world;
    dvec3 scale = world[node].scale;
    if (scale.x * scale.y * scale.z == 0)
        scale = (dvec3){1, 1, 1};
    if (scene_units)
        space->unit = cbrt(fabs(scale.x * scale.y * scale.z));
    space->rest = with_scale(&world[node], dvec3_scale(scale, 1 / space->unit));
    space->bones[node].parent = YURE_NONE;
    set_rest_pose(space);
}

typedef enum node_place { PLACE_OUTSIDE, PLACE_CARRIED, PLACE_IN_CHAIN } node_place;

static void mark_chain_roots(const yure_rig_def *def, uint32_t node_count, node_place *places)
{
    for (uint32_t c = 0; c < def->chain_count; ++c) {
        const yure_chain_def *chain = &def->chains[c];
        for (uint32_t i = 0; i < chain->root_count + chain->joint_count; ++i) {
            int32_t bone =
                i < chain->root_count ? chain->roots[i] : chain->joints[i - chain->root_count].bone;
            if (bone >= 0 && (uint32_t)bone < node_count)
                places[bone] = PLACE_IN_CHAIN;
        }
    }
}

static int32_t scene_bone(component_space *space)
{
    uint32_t index = space->model->skeleton.node_count;
    yure_bone_def_init(&space->bones[index], sizeof *space->bones);
    space->bone_count = index + 1;
    return (int32_t)index;
}

/// Cuts each node outside the component from its parent, but for chains, which keep theirs.
static bool cut_outside_nodes(component_space *space, node_place *places)
{
    const asset_model *model = space->model;
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i) {
        int32_t node = model->skeleton.order[i], parent = model->skeleton.nodes[node].parent;
        node_place above = parent == YURE_NONE ? PLACE_OUTSIDE : places[parent];
        if (node == space->node) {
            if (above == PLACE_IN_CHAIN || places[node] == PLACE_IN_CHAIN)
                return FAIL("%s: --component \"%s\" is part of a chain, so it would sway itself. "
                            "Name a node above the chain",
                            model->path, model->skeleton.nodes[node].name);
            places[node] = PLACE_CARRIED;
        } else if (above != PLACE_OUTSIDE) {
            places[node] = above;
        } else if (places[node] == PLACE_OUTSIDE) {
            space->bones[node].parent = YURE_NONE;
        } else {
            space->carries_chains = false;
            space->bones[node].parent = parent == YURE_NONE ? scene_bone(space) : parent;
        }
    }
    return true;
}

bool component_space_adopt(component_space *space, yure_rig_def *def)
{
    if (space->node == YURE_NONE)
        return true;
    uint32_t count = space->model->skeleton.node_count;
    for (uint32_t bone = 0; bone < count; ++bone)
        space->bones[bone].max_lod = def->bones[bone].max_lod;
    node_place *places = asset_alloc(count, sizeof *places);
    mark_chain_roots(def, count, places);
    bool cut = cut_outside_nodes(space, places);
    free(places);

    set_rest_pose(space);
    def->bones = space->bones;
    def->bone_count = space->bone_count;
    if (fabsf(def->upright_rotation[3]) == 1) {
        yure_placement upright = world_to_placement(&space->rest);
        memcpy(def->upright_rotation, upright.rotation, sizeof def->upright_rotation);
    }
    return cut;
}

world_transform component_space_pose(const component_space *space, const posed_model *posed,
                                     const int32_t *bones, uint32_t bone_count, dvec3 *last_scale,
                                     yure_transform *pose)
{
    const world_transform *own =
        space->node == YURE_NONE ? &posed->scene : &posed->world[space->node];
    dvec3 scale = dvec3_scale(own->scale, 1 / space->unit);
    if (!is_flat(scale, space->rest.scale))
        *last_scale = scale;
    world_transform solid = with_scale(own, *last_scale);
    for (uint32_t i = 0; i < bone_count; ++i)
        pose[bones[i]] = bone_pose(space, posed, &solid, bones[i]);
    return space->carries_chains ? with_scale(own, scale) : solid;
}
