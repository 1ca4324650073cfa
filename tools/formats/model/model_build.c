#include "authoring/humanoid.h"
#include "formats/io/asset_limits.h"
#include "formats/vrm/vrm.h"
#include "model.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Leaves room for the numbers that make a name unique.
enum { LONGEST_NAME = YURE_MAX_NAME_LENGTH - 32 };

asset_model *model_create(const char *path)
{
    asset_model *model = asset_alloc(1, sizeof *model);
    model->path = pool_text(&model->pool, path);
    model->format = "built in";
    model->units_per_meter = 1;
    model->up = (dvec3){0, 1, 0};
    model->node_names = json_object();
    model->clip_names = json_object();
    return model;
}

int32_t model_add_node(asset_model *model, const char *name, int32_t parent, local_transform rest)
{
    model->nodes = asset_grow(model->nodes, model->node_count, sizeof *model->nodes);
    model->nodes[model->node_count] = (model_node){
        .name = pool_text(&model->pool, name ? name : ""),
        .parent = parent,
        .first_child = YURE_NONE,
        .next_sibling = YURE_NONE,
        .rest = rest,
    };
    return (int32_t)model->node_count++;
}

void model_add_mesh(asset_model *model, const model_mesh *mesh)
{
    asset_pool *pool = &model->pool;
    model_mesh copy = *mesh;
    copy.positions = pool_copy(pool, mesh->positions, mesh->vertex_count, 3 * sizeof(float));
    copy.normals = pool_copy(pool, mesh->normals, mesh->vertex_count, 3 * sizeof(float));
    copy.indices = pool_copy(pool, mesh->indices, mesh->index_count, sizeof *mesh->indices);
    if (mesh->joints)
        copy.joints = pool_copy(pool, mesh->joints, mesh->vertex_count, sizeof *mesh->joints);
    else
        model->nodes[mesh->node].has_mesh = true;
    model->meshes = asset_grow(model->meshes, model->mesh_count, sizeof copy);
    model->meshes[model->mesh_count++] = copy;
}

static bool claim_name(json_t *names, const char *name, uint32_t index)
{
    if (!*name || json_object_get(names, name))
        return false;
    json_object_set_new_nocheck(names, name, json_integer(index));
    return true;
}

static const char *claim_numbered_name(asset_model *model, json_t *names, const char *stem,
                                       uint32_t index)
{
    char name[YURE_MAX_NAME_LENGTH];
    (void)snprintf(name, sizeof name, "%.*s_%u", LONGEST_NAME, stem, index);
    for (unsigned attempt = 2; !claim_name(names, name, index); ++attempt)
        (void)snprintf(name, sizeof name, "%.*s_%u_%u", LONGEST_NAME, stem, index, attempt);
    return pool_text(&model->pool, name);
}

int32_t model_add_clip(asset_model *model, const char *name)
{
    uint32_t index = model->clip_count;
    name = pool_text(&model->pool, name ? name : "");
    if (!claim_name(model->clip_names, name, index))
        name = claim_numbered_name(model, model->clip_names, *name ? name : "clip", index);
    model->clips = asset_grow(model->clips, index, sizeof *model->clips);
    model->clips[model->clip_count++] = (model_clip){.name = name, .source = YURE_NONE};
    return (int32_t)index;
}

void model_adopt_channel(asset_model *model, int32_t clip, const model_channel *channel)
{
    model_clip *to = &model->clips[clip];
    double start = fmax(channel->times[0], 0);
    to->start = to->channel_count ? fmin(to->start, start) : start;
    to->end = fmax(to->end, channel->times[channel->key_count - 1]);
    to->channels = asset_grow(to->channels, to->channel_count, sizeof *channel);
    to->channels[to->channel_count++] = *channel;
}

void model_add_channel(asset_model *model, int32_t clip, const model_channel *channel)
{
    size_t floats =
        (size_t)path_width(channel->path) * (channel->interpolation == KEYS_CUBIC ? 3 : 1);
    model_channel copy = *channel;
    copy.times = pool_copy(&model->pool, channel->times, channel->key_count, sizeof(double));
    copy.values =
        pool_copy(&model->pool, channel->values, channel->key_count, floats * sizeof(float));
    model_adopt_channel(model, clip, &copy);
}

/// Where a bone and a mesh share a name, the bone keeps it.
static void settle_names(asset_model *model)
{
    for (int joints = 1; joints >= 0; --joints)
        for (uint32_t i = 0; i < model->node_count; ++i)
            if (model->nodes[i].is_joint == joints)
                claim_name(model->node_names, model->nodes[i].name, i);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const char *name = model->nodes[i].name;
        if (model_find_node(model, name) != (int32_t)i)
            model->nodes[i].name =
                claim_numbered_name(model, model->node_names, *name ? name : "node", i);
    }
}

static bool check_nodes(const asset_model *model, asset_log *log)
{
    if (model->node_count > ASSET_MAX_NODES)
        return asset_fail(log, model->path,
                          "has %u nodes, and the limit is %d. Export one character alone.",
                          model->node_count, ASSET_MAX_NODES);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const model_node *node = &model->nodes[i];
        if (node->parent < YURE_NONE || node->parent >= (int32_t)model->node_count)
            return asset_fail(log, model->path, "node %u: its parent %d does not exist.", i,
                              node->parent);
        if (strlen(node->name) > LONGEST_NAME)
            return asset_fail(log, model->path,
                              "node %u: its name is over %d bytes long. Shorten it.", i,
                              LONGEST_NAME);
    }
    return true;
}

static void link_children(asset_model *model)
{
    for (int32_t i = (int32_t)model->node_count - 1; i >= 0; --i) {
        model_node *node = &model->nodes[i];
        if (node->parent == YURE_NONE)
            continue;
        node->next_sibling = model->nodes[node->parent].first_child;
        model->nodes[node->parent].first_child = i;
    }
}

/// Lists one tree depth first, and returns the next free rank.
static uint32_t order_tree(asset_model *model, int32_t top, uint32_t rank)
{
    model_node *nodes = model->nodes;
    for (int32_t at = top;;) {
        nodes[at].rank = rank;
        model->order[rank++] = at;
        if (nodes[at].first_child != YURE_NONE) {
            at = nodes[at].first_child;
            continue;
        }
        while (at != top && nodes[at].next_sibling == YURE_NONE) {
            at = nodes[at].parent;
            nodes[at].descendants = rank - 1 - nodes[at].rank;
        }
        if (at == top)
            return rank;
        at = nodes[at].next_sibling;
    }
}

static bool order_nodes(asset_model *model, asset_log *log)
{
    model->order = pool_alloc(&model->pool, model->node_count, sizeof *model->order);
    uint32_t listed = 0;
    for (uint32_t i = 0; i < model->node_count; ++i)
        model->nodes[i].rank = UINT32_MAX;
    for (uint32_t i = 0; i < model->node_count; ++i)
        if (model->nodes[i].parent == YURE_NONE)
            listed = order_tree(model, (int32_t)i, listed);
    for (uint32_t i = 0; i < model->node_count; ++i)
        if (model->nodes[i].rank == UINT32_MAX)
            return asset_fail(
                log, model->path,
                "node %u (\"%.80s\"): its parents run in a circle. Nodes must form a tree.", i,
                model->nodes[i].name);
    return true;
}

static double skeleton_size(const asset_model *model, bool joints_only)
{
    world_transform *world = model_rest_world(model);
    dvec3 low = {INFINITY, INFINITY, INFINITY};
    dvec3 high = dvec3_scale(low, -1);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const model_node *node = &model->nodes[i];
        bool is_prop = node->parent == YURE_NONE && node->descendants == 0; // Such as a camera.
        if (joints_only ? !node->is_joint : is_prop)
            continue;
        dvec3 at = world[i].position;
        low = (dvec3){fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z)};
        high = (dvec3){fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z)};
    }
    free(world);
    double size = fmax(high.x - low.x, fmax(high.y - low.y, high.z - low.z));
    return isfinite(size) ? size : 0;
}

/// glTF says metres, but a fox 150 units long is in centimetres.
static double guess_units(const asset_model *model)
{
    const double human_height = 1.6;
    double size = model->size;
    bool human = model_is_humanoid(model);
    if (size == 0 || (human && !model->roles_guessed))
        return 1;
    if (human && size > 6 && size < 60) // Motion capture comes in units of its own.
        return size / human_height;
    if (size > 1000)
        return 1000;
    if (size > 25)
        return 100;
    return size < 0.03 ? 0.01 : 1;
}

bool model_finish(asset_model *model, asset_log *log)
{
    if (!check_nodes(model, log))
        return false;
    if (!model->document) // A file gives the order of children itself.
        link_children(model);
    settle_names(model);
    if (!order_nodes(model, log))
        return false;
    model->roles = pool_alloc(&model->pool, ROLE_COUNT, sizeof *model->roles);
    for (int role = 0; role < ROLE_COUNT; ++role)
        model->roles[role] = YURE_NONE;
    vrm_read_roles(model, log);
    if (model->roles[ROLE_HIPS] == YURE_NONE)
        humanoid_guess_roles(model);
    model_measure(model);
    return true;
}

void model_measure(asset_model *model)
{
    model->size = skeleton_size(model, true);
    if (model->size == 0)
        model->size = skeleton_size(model, false);
    model->up = humanoid_up(model);
    model->units_per_meter = guess_units(model);
}
