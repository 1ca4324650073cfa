#include "gltf_write.h"

#include "formats/io/asset_limits.h"
#include "gltf_builder.h"

#include <stdlib.h>
#include <string.h>

/// In the extras of a bake's last animation: the size of the file's binary data.
static const char BAKE_MARK[] = "yure_bake_bytes";

static json_t *item_at(const gltf_builder *builder, const char *list, size_t index)
{
    return json_array_get(json_object_get(builder->root, list), index);
}

// A model that was built in code

/// A skin whose joints are all the nodes, bound in the rest pose.
static int32_t add_skin(gltf_builder *builder, const asset_model *model)
{
    static const dvec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const world_transform *rest = model->skeleton.rest_world;
    float(*inverses)[4][4] =
        pool_alloc(&builder->pool, model->skeleton.node_count, sizeof *inverses);
    json_t *skin = json_object();
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i) {
        dvec3 origin = world_point_to_local(&rest[i], (dvec3){0, 0, 0});
        for (int axis = 0; axis < 3; ++axis)
            dvec3_to_floats(dvec3_sub(world_point_to_local(&rest[i], AXES[axis]), origin),
                            inverses[i][axis]);
        dvec3_to_floats(origin, inverses[i][3]);
        inverses[i][3][3] = 1;
        json_list_add(skin, "joints", json_integer(i));
    }
    int32_t matrices = builder_add_accessor(builder, inverses, model->skeleton.node_count,
                                            GLTF_FLOAT, 16, GLTF_OTHER_DATA);
    json_object_set_new(skin, "inverseBindMatrices", json_integer(matrices));
    return json_list_add(builder->root, "skins", skin);
}

static void add_weights(gltf_builder *builder, json_t *attributes, const model_mesh *mesh)
{
    uint16_t(*joints)[4] = pool_alloc(&builder->pool, mesh->vertex_count, sizeof *joints);
    float(*weights)[4] = pool_alloc(&builder->pool, mesh->vertex_count, sizeof *weights);
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        joints[i][0] = mesh->joints[i];
        weights[i][0] = 1;
    }
    json_object_set_new(attributes, "JOINTS_0",
                        json_integer(builder_add_accessor(builder, joints, mesh->vertex_count,
                                                          GLTF_UINT16, 4, GLTF_VERTEX_DATA)));
    json_object_set_new(attributes, "WEIGHTS_0",
                        json_integer(builder_add_accessor(builder, weights, mesh->vertex_count,
                                                          GLTF_FLOAT, 4, GLTF_VERTEX_DATA)));
}

/// Skinned meshes share one node, after the model's own.
static json_t *node_of_mesh(gltf_builder *builder, const asset_model *model, const model_mesh *mesh)
{
    if (mesh->joints && !item_at(builder, "nodes", model->skeleton.node_count)) {
        json_t *node = json_pack("{sssi}", "name", "skinned", "skin", add_skin(builder, model));
        json_list_add(item_at(builder, "scenes", 0), "nodes",
                      json_integer(json_list_add(builder->root, "nodes", node)));
    }
    return item_at(builder, "nodes",
                   mesh->joints ? model->skeleton.node_count : (size_t)mesh->node);
}

static void add_mesh(gltf_builder *builder, json_t *node, const model_mesh *mesh)
{
    if (!json_object_get(node, "mesh"))
        json_object_set_new(node, "mesh",
                            json_integer(json_list_add(builder->root, "meshes", json_object())));
    float color[4] = {mesh->color[0], mesh->color[1], mesh->color[2], 1};
    int32_t material =
        json_list_add(builder->root, "materials",
                      json_pack("{s{sosi}}", "pbrMetallicRoughness", "baseColorFactor",
                                json_from_floats(color, 4), "metallicFactor", 0));
    int32_t positions = builder_add_positions(builder, mesh->positions, mesh->vertex_count);
    int32_t normals = builder_add_accessor(builder, mesh->normals, mesh->vertex_count, GLTF_FLOAT,
                                           3, GLTF_VERTEX_DATA);
    int32_t indices = builder_add_accessor(builder, mesh->indices, mesh->index_count, GLTF_UINT32,
                                           1, GLTF_INDEX_DATA);
    json_t *owner =
        item_at(builder, "meshes", (size_t)json_integer_value(json_object_get(node, "mesh")));
    json_t *attributes = json_pack("{sisi}", "POSITION", positions, "NORMAL", normals);
    if (mesh->joints)
        add_weights(builder, attributes, mesh);
    json_list_add(
        owner, "primitives",
        json_pack("{sosisi}", "attributes", attributes, "indices", indices, "material", material));
}

static void begin_from_nodes(gltf_builder *builder, const asset_model *model)
{
    builder_init(builder, NULL);
    json_t *scene = json_object();
    json_object_set_new(builder->root, "scene",
                        json_integer(json_list_add(builder->root, "scenes", scene)));
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i) {
        const skeleton_node *node = &model->skeleton.nodes[i];
        json_t *entry = json_pack("{ss}", "name", node->name);
        gltf_set_transform(entry, &node->rest);
        for (int32_t child = node->first_child; child != YURE_NONE;
             child = model->skeleton.nodes[child].next_sibling)
            json_list_add(entry, "children", json_integer(child));
        json_list_add(builder->root, "nodes", entry);
        if (node->parent == YURE_NONE)
            json_list_add(scene, "nodes", json_integer(i));
    }
    for (uint32_t i = 0; i < model->mesh_count; ++i)
        add_mesh(builder, node_of_mesh(builder, model, &model->meshes[i]), &model->meshes[i]);
}

// A model that came from a file

typedef struct buffer_move {
    json_int_t index;
    size_t offset;
} buffer_move;

static void move_range(json_t *range, const buffer_move *moves, size_t count)
{
    int32_t buffer = gltf_index(json_object_get(range, "buffer"), count);
    size_t offset = 0;
    if (buffer == YURE_NONE || !gltf_size(range, "byteOffset", &offset))
        return;
    json_object_set_new(range, "buffer", json_integer(moves[buffer].index));
    if (moves[buffer].offset > 0)
        json_object_set_new(range, "byteOffset",
                            json_integer((json_int_t)offset + (json_int_t)moves[buffer].offset));
}

/// All data goes into buffer 0. Meshopt's placeholders, which have none, follow it.
static void merge_buffers(gltf_builder *builder, const gltf_document *document)
{
    const json_t *old = json_object_get(builder->root, "buffers");
    size_t count = json_array_size(old);
    buffer_move *moves = asset_alloc(count, sizeof *moves);
    json_t *merged = json_pack("[{}]");
    for (size_t i = 0; i < count; ++i) {
        json_t *buffer = json_array_get(old, i);
        json_object_del(buffer, "uri");
        if (document->buffers[i].data) {
            moves[i].offset = builder_add_bytes(builder, document->buffers[i]);
            json_object_update_missing(json_array_get(merged, 0), buffer);
        } else {
            moves[i].index = (json_int_t)json_array_size(merged);
            json_array_append(merged, buffer);
        }
    }
    json_object_set_new(builder->root, "buffers", merged);
    for (size_t i = 0; item_at(builder, "bufferViews", i); ++i) {
        move_range(item_at(builder, "bufferViews", i), moves, count);
        move_range(gltf_meshopt(item_at(builder, "bufferViews", i)), moves, count);
    }
    free(moves);
}

static void embed_image(gltf_builder *builder, gltf_document *document, size_t index,
                        asset_log *log)
{
    json_t *image = item_at(builder, "images", index);
    const char *uri = gltf_text(image, "uri");
    char place[48];
    (void)snprintf(place, sizeof place, "images[%zu]", index);
    byte_span bytes = {0};
    asset_log attempt = {0};
    if (!*uri)
        return;
    if (!gltf_read_uri(document, uri, place, &bytes, &attempt)) {
        asset_warn(log, NULL, "%s The bake only refers to it.", attempt.error.message);
        return;
    }
    const char *type = gltf_image_type(bytes);
    if (!type) {
        asset_warn(log, document->path,
                   "%s is no PNG, JPEG, WebP or KTX2 image, so the bake only refers to it.", place);
        return;
    }
    json_object_set_new(image, "bufferView",
                        json_integer(builder_add_view(builder, bytes, GLTF_OTHER_DATA)));
    json_object_set_new(image, "mimeType", json_string(type));
    json_object_del(image, "uri");
}

static void begin_from_document(gltf_builder *builder, gltf_document *document, asset_log *log)
{
    builder_init(builder, asset_present(json_deep_copy(document->root)));
    merge_buffers(builder, document);
    for (size_t i = 0; item_at(builder, "images", i); ++i)
        embed_image(builder, document, i, log);
    for (size_t i = 0; i < json_array_size(document->losses); ++i)
        asset_warn(log, document->path, "%s",
                   json_string_value(json_array_get(document->losses, i)));
}

// Clips

static json_t *add_clip(gltf_builder *builder, const asset_model *model, const model_clip *clip)
{
    json_t *animation = json_object();
    json_object_set_new(animation, "name", json_from_text(clip->name));
    json_list_add(builder->root, "animations", animation);
    // Those that hold still go last, so that each kind shares its times.
    for (int varying = 1; varying >= 0; --varying) {
        for (uint32_t i = 0; i < clip->channel_count; ++i) {
            const model_channel *channel = &clip->channels[i];
            if ((channel->key_count > 2) != varying)
                continue;
            json_t *node = item_at(builder, "nodes", (size_t)channel->node);
            if (json_object_get(node, "matrix")) // glTF does not let a matrix be animated.
                gltf_set_transform(node, &model->skeleton.nodes[channel->node].rest);
            builder_add_channel(builder, animation, channel);
        }
    }
    return animation;
}

static float *resample(const clip_playback *source, const baked_clip *baked,
                       const model_channel *keys, size_t width)
{
    float *values = asset_alloc(baked->frame_count, width * sizeof *values);
    for (uint32_t frame = 0; frame < baked->frame_count; ++frame) {
        clip_moment moment = playback_moment(source, baked->source_start +
                                                         baked->times[frame] * baked->source_speed);
        key_span span = channel_find_span(keys, moment.time, moment.slack);
        for (size_t i = 0; i < width; ++i)
            values[frame * width + i] = (float)channel_component(keys, span, width, i);
    }
    return values;
}

/// The floats in each element of a channel's output, which gltf_read_keys has decoded.
static uint32_t output_width(gltf_document *document, const json_t *animation,
                             const json_t *channel, asset_log *log)
{
    size_t sampler = (size_t)json_number_value(json_object_get(channel, "sampler"));
    const json_t *output =
        json_object_get(json_array_get(json_object_get(animation, "samplers"), sampler), "output");
    return gltf_read_accessor(document, output, "", log)->width;
}

static bool add_other_channels(gltf_builder *builder, json_t *animation, const asset_model *model,
                               const baked_clip *baked, asset_log *log)
{
    gltf_document *document = model->document;
    int32_t index = model->clips[baked->source_clip].source;
    const json_t *original = index == YURE_NONE
                                 ? NULL
                                 : json_array_get(gltf_list(document, "animations"), (size_t)index);
    const json_t *channels = json_object_get(original, "channels");
    clip_playback source = {
        .model = model, .clip = baked->source_clip, .loop = baked->source_loops};
    size_t numbers = 0;
    for (size_t i = 0; i < json_array_size(channels); ++i) {
        const json_t *channel = json_array_get(channels, i);
        json_t *target = json_object_get(channel, "target");
        model_channel keys = {0};
        size_t width = 0;
        if (!target || gltf_channel_path(channel) != PATH_COUNT ||
            !gltf_read_keys(document, (size_t)index, i, &keys, &width, log))
            continue;
        uint32_t element = output_width(document, original, channel, log);
        if (width == 0 || width % element != 0)
            continue;
        numbers += width * baked->frame_count;
        if (numbers > ASSET_MAX_KEY_NUMBERS)
            return asset_fail(
                log, model->path,
                "its morph weights would pass the limit of %d numbers. Bake a shorter range.",
                ASSET_MAX_KEY_NUMBERS);
        float *values = pool_adopt(&builder->pool, resample(&source, baked, &keys, width));
        int32_t output = builder_add_accessor(builder, values, baked->frame_count * width / element,
                                              GLTF_FLOAT, element, GLTF_OTHER_DATA);
        model_channel frames = {.interpolation =
                                    keys.interpolation == KEYS_STEP ? KEYS_STEP : KEYS_LINEAR,
                                .key_count = baked->frame_count,
                                .times = baked->times};
        builder_add_sampler(builder, animation, json_deep_copy(target), &frames, output);
    }
    return true;
}

bool gltf_write(const asset_model *model, const baked_clip *clips, size_t clip_count,
                bool replaceable, FILE *stream, asset_log *log)
{
    gltf_builder builder;
    if (model->document)
        begin_from_document(&builder, model->document, log);
    else
        begin_from_nodes(&builder, model);
    // A model built in code keeps its own clips too, which came before any bake.
    for (int32_t i = 0; !model->document && clip_count > 0 && i < clips[0].clip; ++i)
        add_clip(&builder, model, &model->clips[i]);
    bool written = true;
    for (size_t i = 0; written && i < clip_count; ++i) {
        json_t *animation = add_clip(&builder, model, &model->clips[clips[i].clip]);
        written = add_other_channels(&builder, animation, model, &clips[i], log);
        if (replaceable && i + 1 == clip_count)
            json_object_set_new(animation, "extras",
                                json_pack("{sI}", BAKE_MARK, (json_int_t)builder.size));
    }
    written = written &&
              (builder_write_glb(&builder, stream) ||
               asset_fail(log, model->path, "the bake would pass GLB's 4 GB. Bake fewer clips."));
    builder_release(&builder);
    return written;
}

bool gltf_is_replaceable_bake(const char *path)
{
    char header[GLB_HEADER_BYTES + GLB_CHUNK_HEADER_BYTES];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    bool is_glb = fread(header, sizeof header, 1, file) == 1 && memcmp(header, "glTF", 4) == 0;
    json_t *root = is_glb ? json_loadf(file, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, NULL) : NULL;
    (void)fclose(file);
    const json_t *animations = json_object_get(root, "animations");
    const json_t *last = json_array_get(animations, json_array_size(animations) - 1);
    const json_t *buffer = json_array_get(json_object_get(root, "buffers"), 0);
    bool is_bake = json_equal(json_object_get(json_object_get(last, "extras"), BAKE_MARK),
                              json_object_get(buffer, "byteLength"));
    json_decref(root);
    return is_bake;
}
