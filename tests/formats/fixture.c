#include "formats/fixture.h"

#include "formats/load/load.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const char *warnings = "";
static asset_model *volatile loaded[64]; // Only the leak checker reads it.
static size_t loaded_count;

void expect_near(dvec3 actual, dvec3 expected, double tolerance, int line)
{
    cr_expect_leq(dvec3_distance(actual, expected), tolerance,
                  "line %d: (%.9g, %.9g, %.9g), not (%g, %g, %g)", line, actual.x, actual.y,
                  actual.z, expected.x, expected.y, expected.z);
}

const char *fixture_quotes(const char *json)
{
    char *text = test_keep(strdup(json));
    for (char *at = strchr(text, '\''); at; at = strchr(at, '\''))
        *at = '"';
    return text;
}

static const char *document_text(const char *members)
{
    return fixture_quotes(test_format("{'asset': {'version': '2.0'}, %s}", members));
}

gltf_builder fixture_begin(const char *members)
{
    json_error_t error;
    json_t *root = json_loads(document_text(members), 0, &error);
    cr_assert_not_null(root, "%s", error.text);
    gltf_builder builder;
    builder_init(&builder, root);
    return builder;
}

void fixture_keys(gltf_builder *builder, int32_t node, const char *path,
                  model_interpolation interpolation, const float *times, size_t key_count,
                  const float *values, size_t value_count)
{
    if (!json_object_get(builder->root, "animations"))
        json_list_add(builder->root, "animations", json_pack("{ss}", "name", "clip"));
    const json_t *animations = json_object_get(builder->root, "animations");
    double *wide = pool_alloc(&builder->pool, key_count, sizeof *wide);
    for (size_t i = 0; i < key_count; ++i)
        wide[i] = times[i];
    uint32_t width = strcmp(path, "rotation") == 0 ? 4 : 3;
    width = strcmp(path, "weights") == 0 ? 1 : width;
    int32_t output = builder_add_accessor(
        builder, pool_copy(&builder->pool, values, value_count, sizeof *values),
        value_count / width, GLTF_FLOAT, width, GLTF_OTHER_DATA);
    model_channel keys = {
        .interpolation = interpolation, .key_count = (uint32_t)key_count, .times = wide};
    builder_add_sampler(builder, json_array_get(animations, json_array_size(animations) - 1),
                        json_pack("{siss}", "node", node, "path", path), &keys, output);
}

const char *fixture_save(gltf_builder *builder, const char *name)
{
    const char *path = test_temp_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert(file && builder_write_glb(builder, file));
    cr_assert_eq(fclose(file), 0);
    builder_release(builder);
    return path;
}

const char *fixture_gltf(const char *name, const char *members)
{
    return test_write_text(name, document_text(members));
}

asset_log fixture_log(void)
{
    return (asset_log){.warn = collect_warning, .warn_user = (void *)&warnings};
}

const char *fixture_warnings(void)
{
    return warnings;
}

asset_model *fixture_load(const char *path)
{
    asset_log log = fixture_log();
    asset_model *model = model_load(path, &log);
    cr_assert_not_null(model, "%s", log.error.message);
    cr_assert_lt(loaded_count, sizeof loaded / sizeof loaded[0]);
    loaded[loaded_count++] = model; // Each test has its own process, so this lasts no longer.
    return model;
}

const char *fixture_load_error(const char *path)
{
    asset_log log = {0};
    cr_assert_null(model_load(path, &log), "%s was read", path);
    EXPECT_TEXT(log.error.message, path_base_name(path));
    return test_format("%s", log.error.message);
}

static local_transform *sample(const asset_model *model, int32_t clip, bool loop, double time)
{
    clip_playback playback;
    playback_init(&playback, model, clip, loop, (dvec3){0, 0, 0});
    local_transform *pose = test_keep(asset_alloc(model->skeleton.node_count, sizeof *pose));
    playback_sample(&playback, time, pose);
    playback_release(&playback);
    return pose;
}

static int32_t node_named(const asset_model *model, const char *name)
{
    int32_t node = model_find_node(model, name);
    cr_assert_neq(node, YURE_NONE, "%s has no node %s", model->path, name);
    return node;
}

local_transform fixture_local(const asset_model *model, int32_t clip, bool loop, double time,
                              const char *node)
{
    return sample(model, clip, loop, time)[node_named(model, node)];
}

world_transform fixture_world(const asset_model *model, int32_t clip, bool loop, double time,
                              const char *node)
{
    world_transform *world = test_keep(asset_alloc(model->skeleton.node_count, sizeof *world));
    skeleton_compose(&model->skeleton, sample(model, clip, loop, time), NULL, world);
    return world[node_named(model, node)];
}

double degrees_between(dquat a, dquat b)
{
    return dquat_angle(a, b) / RADIANS_PER_DEGREE;
}
