// A glTF document's nodes and animations, as a model.
#include "formats/io/asset_limits.h"
#include "gltf.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool read_rest(const json_t *node, local_transform *rest)
{
    double t[3] = {0, 0, 0};
    double r[4] = {0, 0, 0, 1};
    double s[3] = {1, 1, 1};
    double identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    double matrix[16];
    memcpy(matrix, identity, sizeof matrix);
    if (!gltf_vector(node, "translation", t, 3) || !gltf_vector(node, "rotation", r, 4) ||
        !gltf_vector(node, "scale", s, 3) || !gltf_vector(node, "matrix", matrix, 16))
        return false;
    *rest = (local_transform){
        {t[0], t[1], t[2]}, dquat_unit((dquat){r[0], r[1], r[2], r[3]}), {s[0], s[1], s[2]}};
    // Some exporters write an identity matrix beside the real transform.
    for (int i = 0; i < 16; ++i)
        if (matrix[i] != identity[i]) {
            *rest = local_from_matrix(matrix);
            break;
        }
    return true;
}

static bool adopt_children(asset_model *model, int32_t parent, const json_t *children,
                           asset_log *log)
{
    int32_t *link = &model->skeleton.nodes[parent].first_child;
    for (size_t i = 0; i < json_array_size(children); ++i) {
        int32_t index = gltf_index(json_array_get(children, i), model->skeleton.node_count);
        if (index == YURE_NONE)
            return asset_fail(
                log, model->path,
                "nodes[%d].children[%zu] is not one of its %u nodes. Export the file again.",
                parent, i, model->skeleton.node_count);
        skeleton_node *child = &model->skeleton.nodes[index];
        if (child->parent == parent)
            continue;
        if (child->parent != YURE_NONE)
            return asset_fail(
                log, model->path,
                "nodes[%d] is a child of both nodes[%d] and nodes[%d]. Give it one parent.", index,
                child->parent, parent);
        child->parent = parent;
        *link = index;
        link = &child->next_sibling;
    }
    return true;
}

static bool read_nodes(asset_model *model, asset_log *log)
{
    const json_t *nodes = gltf_list(model->document, "nodes");
    size_t count = json_array_size(nodes);
    if (count == 0)
        return asset_fail(log, model->path, "has no nodes. Export it with its skeleton.");
    if (count > ASSET_MAX_NODES)
        return asset_fail(log, model->path,
                          "has %zu nodes, and the limit is %d. Export one character alone.", count,
                          ASSET_MAX_NODES);
    for (size_t i = 0; i < count; ++i) {
        const json_t *node = json_array_get(nodes, i);
        local_transform rest;
        if (!read_rest(node, &rest))
            return asset_fail(log, model->path,
                              "nodes[%zu] (\"%.80s\"): translation and scale take 3 finite "
                              "numbers, rotation 4 and matrix 16.",
                              i, gltf_text(node, "name"));
        model_add_node(model, gltf_text(node, "name"), YURE_NONE, rest);
        model->skeleton.nodes[i].has_mesh = json_object_get(node, "mesh") != NULL;
    }
    for (size_t i = 0; i < count; ++i)
        if (!adopt_children(model, (int32_t)i,
                            json_object_get(json_array_get(nodes, i), "children"), log))
            return false;
    return true;
}

static void mark_joints(asset_model *model)
{
    const json_t *skins = gltf_list(model->document, "skins");
    for (size_t skin = 0; skin < json_array_size(skins); ++skin) {
        const json_t *joints = json_object_get(json_array_get(skins, skin), "joints");
        for (size_t i = 0; i < json_array_size(joints); ++i) {
            int32_t node = gltf_index(json_array_get(joints, i), model->skeleton.node_count);
            if (node != YURE_NONE)
                model->skeleton.nodes[node].is_joint = true;
        }
    }
}

static bool read_times(gltf_document *document, gltf_numbers *input, const char *place,
                       asset_log *log)
{
    if (input->times)
        return true;
    document->numbers_read += 2 * (size_t)input->count;
    if (input->width != 1 || document->numbers_read > ASSET_MAX_KEY_NUMBERS)
        return asset_fail(
            log, document->path,
            "%s: its times must be scalars, within the limit of %d numbers in all keyframes.",
            place, ASSET_MAX_KEY_NUMBERS);
    double *times = pool_alloc(&document->pool, input->count, sizeof *times);
    for (uint32_t i = 0; i < input->count; ++i) {
        times[i] = input->values[i];
        if (i > 0 && times[i] < times[i - 1])
            return asset_fail(
                log, document->path,
                "%s: key %u at %g s comes after one at %g s. Export it with its keys in order.",
                place, i, times[i], times[i - 1]);
    }
    input->times = times;
    return true;
}

static bool read_interpolation(const json_t *sampler, model_interpolation *interpolation)
{
    const char *name = gltf_text(sampler, "interpolation");
    *interpolation = KEYS_LINEAR;
    if (strcmp(name, "STEP") == 0)
        *interpolation = KEYS_STEP;
    else if (strcmp(name, "CUBICSPLINE") == 0)
        *interpolation = KEYS_CUBIC;
    else if (*name && strcmp(name, "LINEAR") != 0)
        return false;
    return true;
}

bool gltf_read_keys(gltf_document *document, size_t animation, size_t channel, model_channel *keys,
                    size_t *width, asset_log *log)
{
    char place[80];
    (void)snprintf(place, sizeof place, "animations[%zu].channels[%zu]", animation, channel);
    const json_t *owner = json_array_get(gltf_list(document, "animations"), animation);
    const json_t *samplers = json_object_get(owner, "samplers");
    const json_t *entry = json_array_get(json_object_get(owner, "channels"), channel);
    int32_t index = gltf_index(json_object_get(entry, "sampler"), json_array_size(samplers));
    if (index == YURE_NONE)
        return asset_fail(log, document->path,
                          "%s names a sampler that does not exist. Export the file again.", place);
    const json_t *sampler = json_array_get(samplers, (size_t)index);
    if (!read_interpolation(sampler, &keys->interpolation))
        return asset_fail(log, document->path,
                          "%s: interpolation must be LINEAR, STEP or CUBICSPLINE.", place);
    gltf_numbers *input =
        gltf_read_accessor(document, json_object_get(sampler, "input"), place, log);
    if (!input || !read_times(document, input, place, log))
        return false;
    const gltf_numbers *output =
        gltf_read_accessor(document, json_object_get(sampler, "output"), place, log);
    if (!output)
        return false;
    keys->path = gltf_channel_path(entry);
    keys->key_count = input->count;
    keys->times = input->times;
    keys->values = output->values;
    size_t values = (size_t)input->count * channel_values_per_key(keys);
    *width = values ? (size_t)output->count * output->width / values : 0;
    if (keys->path == PATH_COUNT)
        return true;
    *width = path_width(keys->path);
    if (output->width != *width || output->count < values)
        return asset_fail(log, document->path,
                          "%s: %u keys need %zu values of %zu numbers, but it has %u of %u. Export "
                          "the file again.",
                          place, input->count, values, *width, output->count, output->width);
    return true;
}

static bool read_clip(asset_model *model, size_t index, asset_log *log)
{
    const json_t *animation = json_array_get(gltf_list(model->document, "animations"), index);
    const json_t *channels = json_object_get(animation, "channels");
    int32_t clip = model_add_clip(model, gltf_text(animation, "name"));
    double start = INFINITY;
    double end = 0;
    for (size_t i = 0; i < json_array_size(channels); ++i) {
        model_channel keys = {0};
        size_t width = 0;
        if (!gltf_read_keys(model->document, index, i, &keys, &width, log))
            return false;
        // Morph weights move no bone, but they count towards the clip's length.
        start = fmin(start, keys.times[0]);
        end = fmax(end, keys.times[keys.key_count - 1]);
        if (keys.path == PATH_COUNT)
            continue;
        const json_t *target = json_object_get(json_array_get(channels, i), "target");
        keys.node = gltf_index(json_object_get(target, "node"), model->skeleton.node_count);
        if (keys.node == YURE_NONE)
            return asset_fail(log, model->path,
                              "animations[%zu].channels[%zu] animates a node that does not exist. "
                              "Export the file again.",
                              index, i);
        clip_adopt_channel(&model->clips[clip], &model->arena, &keys);
    }
    model->clips[clip].start = fmax(fmin(start, end), 0);
    model->clips[clip].end = end;
    model->clips[clip].source = (int32_t)index;
    return true;
}

static const char *format_name(const json_t *root)
{
    if (gltf_extension(root, "VRMC_vrm"))
        return "VRM 1.0";
    if (gltf_extension(root, "VRM"))
        return "VRM 0.x";
    return gltf_extension(root, "VRMC_vrm_animation") ? "VRM animation" : "glTF";
}

bool gltf_read_model(asset_model *model, byte_span bytes, asset_log *log)
{
    model->document = gltf_parse(model->path, bytes, log);
    model->destroy_document = gltf_destroy;
    if (!model->document)
        return false;
    model->format = format_name(model->document->root);
    if (!read_nodes(model, log))
        return false;
    mark_joints(model);
    for (size_t i = 0; i < json_array_size(gltf_list(model->document, "animations")); ++i)
        if (!read_clip(model, i, log))
            return false;
    return skeleton_build(&model->skeleton, &model->arena, log);
}
