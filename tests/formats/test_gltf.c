#include "formats/fixture.h"
#include "formats/io/asset_limits.h"
#include "formats/load/load.h"

#include <criterion/criterion.h>
#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/// One node, "n", which moves by accessor 1 at the times of accessor 0.
#define MOVING(path)                                                                     \
    "'nodes': [{'name': 'n'}], 'animations': [{'samplers': [{'input': 0, 'output': 1}]," \
    "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '" path "'}}]}]"
#define TIMES "{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'}"
#define MOVES \
    "{'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}"

static const float DATA[] = {0, 1, 0, 0, 0, 2, 4, 6};

static const char *with_buffer(const char *name, const char *uri, const char *accessors)
{
    return fixture_gltf(
        name, test_format(MOVING("translation") ", 'buffers': [{'uri': '%s', 'byteLength': 4}],"
                                                "'bufferViews': [{'buffer': 0, 'byteLength': 32}], "
                                                "'accessors': [%s]",
                          uri, accessors));
}

static void expect_move(const char *path)
{
    EXPECT_NEAR(fixture_local(fixture_load(path), 0, false, 0.5, "n").translation, 1, 2, 3, 1e-6);
}

Test(gltf, reads_buffers_beside_it_and_inside_it_whatever_length_they_state)
{
    test_write_bytes("data/my keys.bin", DATA, sizeof DATA);
    test_write_bytes("100%25.bin", DATA, sizeof DATA);
    const char *uris[] = {
        "data/my%20keys.bin", "./data/my keys.bin", "data\\\\my keys.bin", "100%25.bin",
        "data:application/gltf-buffer;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAABAAACAQAAAwEA="};
    for (size_t i = 0; i < sizeof uris / sizeof *uris; ++i)
        expect_move(with_buffer("model.gltf", uris[i], TIMES "," MOVES));
}

Test(gltf, uris_stay_in_the_folder)
{
    const char *outside = test_write_bytes("other.bin", DATA, sizeof DATA);
    test_write_bytes("inner-twin/other.bin", DATA, sizeof DATA);
    test_write_text("inner/kept", "");
    cr_assert_eq(symlink(outside, test_temp_path("inner/link.bin")), 0);
    cr_assert_eq(symlink("../inner-twin", test_temp_path("inner/twin")), 0);
    const char *uris[] = {"../other.bin",
                          "%2e%2e%2fother.bin",
                          "..\\\\other.bin",
                          "a/../../other.bin",
                          "../absent.bin",
                          outside,
                          test_format("file://%s", outside),
                          "link.bin",
                          "twin/other.bin",
                          "https://example.invalid/other.bin"};
    for (size_t i = 0; i < sizeof uris / sizeof *uris; ++i)
        EXPECT_TEXT(fixture_load_error(with_buffer("inner/model.gltf", uris[i], TIMES "," MOVES)),
                    "outside the model's folder");
}

Test(gltf, a_buffer_that_is_absent_or_a_pipe_is_named)
{
    cr_assert_eq(mkfifo(test_temp_path("pipe.bin"), 0600), 0);
    EXPECT_TEXT(fixture_load_error(with_buffer("model.gltf", "gone.bin", TIMES)),
                "\"gone.bin\" is missing");
    EXPECT_TEXT(fixture_load_error(with_buffer("model.gltf", "pipe.bin", TIMES)),
                "\"pipe.bin\" is missing");
}

Test(gltf, reads_sparse_and_quantized_keys)
{
    const int16_t packed[] = {0, 0, 0, 32767, 0, 0, 32767, 0};
    const uint8_t changed[] = {1};
    gltf_builder sparse = fixture_begin(MOVING(
        "translation") ", 'accessors': [" TIMES
                       ", {'componentType': 5126, 'count': 2, 'type': 'VEC3',"
                       "'sparse': {'count': 1, 'indices': {'bufferView': 1, 'componentType': "
                       "5121}, 'values': {'bufferView': 0, 'byteOffset': 20}}}]");
    builder_add_view(&sparse, (byte_span){(const uint8_t *)DATA, sizeof DATA}, 0);
    builder_add_view(&sparse, (byte_span){changed, sizeof changed}, 0);
    expect_move(fixture_save(&sparse, "sparse.glb"));

    gltf_builder quantized =
        fixture_begin(MOVING("rotation") ", 'accessors': [" TIMES ","
                                         "{'bufferView': 1, 'componentType': 5122, 'normalized': "
                                         "true, 'count': 2, 'type': 'VEC4'}]");
    builder_add_view(&quantized, (byte_span){(const uint8_t *)DATA, sizeof DATA}, 0);
    builder_add_view(&quantized, (byte_span){(const uint8_t *)packed, sizeof packed}, 0);
    dquat halfway =
        fixture_local(fixture_load(fixture_save(&quantized, "quantized.glb")), 0, false, 0.5, "n")
            .rotation;
    cr_expect_lt(degrees_between(halfway, dquat_about((dvec3){0, 0, 1}, 90 * RADIANS_PER_DEGREE)),
                 1e-4);
}

static const char *meshopt_file(const char *filter)
{
    uint8_t packed[1024];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, DATA, 8, sizeof(float));
    test_write_bytes("packed.bin", packed, size);
    return fixture_gltf(
        "packed.gltf",
        test_format(MOVING("translation") ", 'accessors': [" TIMES "," MOVES "],"
                                          "'buffers': [{'byteLength': 32, 'extensions': "
                                          "{'EXT_meshopt_compression': {'fallback': true}}}, "
                                          "{'uri': 'packed.bin'}],"
                                          "'bufferViews': [{'buffer': 0, 'byteLength': 32, "
                                          "'extensions': {'EXT_meshopt_compression':"
                                          "{'buffer': 1, 'byteLength': %zu, 'byteStride': 4, "
                                          "'count': 8, 'mode': 'ATTRIBUTES', 'filter': '%s'}}}]",
                    size, filter));
}

Test(gltf, reads_meshopt_keys)
{
    expect_move(meshopt_file("NONE"));
    EXPECT_TEXT(fixture_load_error(meshopt_file("QUATERNION")), "meshopt");
}

Test(gltf, splits_matrices_and_takes_children_before_parents)
{
    asset_model *model = fixture_load(fixture_gltf(
        "matrix.gltf",
        "'nodes': [{'name': 'tip', 'translation': [1, 1, 1]},"
        "{'children': [0], 'matrix': [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 10, 20, 30, 1]}]"));
    EXPECT_NEAR(fixture_world(model, YURE_NONE, false, 0, "tip").position, 13, 22, 34, 1e-9);
}

Test(gltf, repeated_and_absent_names_become_unique_and_joints_keep_theirs)
{
    asset_model *model = fixture_load(fixture_gltf(
        "names.gltf", "'nodes': [{'name': 'a'}, {'name': 'a'}, {}, {'name': 'a_0'}], 'skins': "
                      "[{'joints': [1]}], 'animations': [{}, {'name': 'x'}, {'name': 'x'}]"));
    const char *nodes[] = {"a_0_2", "a", "node_2", "a_0"};
    const char *clips[] = {"clip_0", "x", "x_2"};
    for (int i = 0; i < 4; ++i)
        cr_expect_eq(model_find_node(model, nodes[i]), i);
    for (int i = 0; i < 3; ++i)
        cr_expect_eq(model_find_clip(model, clips[i]), i);
}

Test(gltf, reads_text_with_a_byte_order_mark_or_in_utf16)
{
    const char *json = fixture_quotes("{'asset': {},\r\n'nodes': [{'name': 'n'}]}");
    cr_expect_eq(fixture_load(test_write_text("marked.gltf", test_format("\xEF\xBB\xBF%s", json)))
                     ->skeleton.node_count,
                 1);
    char wide[128] = "\xFF\xFE";
    for (size_t i = 0; json[i]; ++i)
        wide[2 + 2 * i] = json[i];
    cr_expect_eq(fixture_load(test_write_bytes("wide.gltf", wide, 2 + 2 * strlen(json)))
                     ->skeleton.node_count,
                 1);
}

Test(gltf, reads_an_unpadded_glb)
{
    const char *json = fixture_quotes(
        "{" MOVING("translation") ", 'buffers': [{}], 'bufferViews': [{'buffer': 0, 'byteLength': "
                                  "32}], 'accessors': [" TIMES "," MOVES "]}");
    json = strlen(json) % 4 ? json : test_format("%s ", json);
    const uint32_t header[] = {read_uint32((const uint8_t *)"glTF"), 2, 0, (uint32_t)strlen(json),
                               GLB_JSON_CHUNK};
    const uint32_t chunk[] = {sizeof DATA, GLB_BINARY_CHUNK};
    FILE *file = fopen(test_temp_path("odd.glb"), "wb");
    fwrite(header, sizeof header, 1, file);
    fputs(json, file);
    fwrite(chunk, sizeof chunk, 1, file);
    fwrite(DATA, sizeof DATA, 1, file);
    fclose(file);
    expect_move(test_temp_path("odd.glb"));
}

Test(gltf, a_damaged_document_names_the_place)
{
    const char *cases[][2] = {
        {"'nodes': [\n{,}]", "line 2"},
        {"'nodes': []", "has no nodes"},
        {"'nodes': {}", "\"nodes\" must be a list"},
        {"'nodes': [{'children': [7]}]", "nodes[0].children[0]"},
        {"'nodes': [{'children': [1]}, {'children': [0]}]", "circle"},
        {"'nodes': [{'children': [2]}, {'children': [2]}, {}]", "nodes[2] is a child of both"},
        {"'nodes': [{'translation': [1, 2]}]", "nodes[0]"},
        {"'nodes': [{'scale': [1, 2, 1e300]}]", "finite"},
        {MOVING("scale"), "animations[0].channels[0] names an accessor"},
        {"'nodes': [{}], 'bufferViews': [{'buffer': 3}]", "bufferViews[0]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i)
        EXPECT_TEXT(fixture_load_error(fixture_gltf("bad.gltf", cases[i][0])), cases[i][1]);
}

Test(gltf, damaged_keys_name_the_place)
{
    test_write_bytes("keys.bin", DATA, sizeof DATA);
    test_write_bytes("nan.bin", (float[]){0, 1, 0, 0, 0, NAN, 0, 0}, sizeof DATA);
    test_write_bytes("back.bin", (float[]){1, 0, 0, 0, 0, 0, 0, 0}, sizeof DATA);
    test_write_bytes("short.bin", DATA, 20);
    const char *cases[][3] = {
        {"nan.bin", MOVES, "accessors[1]: element 1 is not a finite number"},
        {"back.bin", MOVES, "keys in order"},
        {"short.bin", MOVES, "cut short"},
        {"keys.bin", TIMES, "2 keys need 2 values of 3 numbers"},
        {"keys.bin", "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}",
         "past the end"},
        {"keys.bin", "{'componentType': 5126, 'count': 2000000000, 'type': 'VEC3'}", "limit"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i)
        EXPECT_TEXT(fixture_load_error(with_buffer("bad.gltf", cases[i][0],
                                                   test_format(TIMES ", %s", cases[i][1]))),
                    cases[i][2]);
}

Test(gltf, every_cut_of_a_glb_is_refused_and_no_changed_byte_crashes)
{
    size_t size = 0;
    char *bytes = test_read_file(test_case_path("chain.glb"), &size);
    for (size_t length = 0; length < size; length += 1 + length / 16)
        fixture_load_error(test_write_bytes("cut.glb", bytes, length));
    size_t refused = 0;
    for (size_t at = 4; at < size; at += 7) {
        bytes[at] ^= 0x15;
        asset_log log = {0};
        asset_model *model = model_load(test_write_bytes("changed.glb", bytes, size), &log);
        cr_expect(model || log.error.message[0]);
        refused += !model;
        model_destroy(model);
        bytes[at] ^= 0x15;
    }
    cr_expect_gt(refused, 100);
}

static const char *chain_of(int count)
{
    FILE *file = fopen(test_temp_path("deep.gltf"), "w");
    fputs("{\"nodes\": [", file);
    for (int i = 1; i < count; ++i)
        fprintf(file, "{\"children\": [%d], \"translation\": [0, 1, 0]},", i);
    fputs("{\"name\": \"tip\"}]}", file);
    fclose(file);
    return test_temp_path("deep.gltf");
}

Test(gltf, nodes_nest_as_deep_as_their_limit)
{
    asset_model *model = fixture_load(chain_of(ASSET_MAX_NODES));
    EXPECT_NEAR(fixture_world(model, YURE_NONE, false, 0, "tip").position, 0, ASSET_MAX_NODES - 1,
                0, 0);
    EXPECT_TEXT(fixture_load_error(chain_of(ASSET_MAX_NODES + 1)), "the limit is 65536");
}

Test(gltf, refuses_what_is_past_its_limits_or_no_model)
{
    char deep[1000] = "{\"a\":";
    memset(deep + strlen(deep), '[', 900);
    EXPECT_TEXT(fixture_load_error(test_write_text("deep.gltf", deep)), "limit of 128");
    cr_assert_eq(truncate(test_write_text("huge.glb", "glTF"), ASSET_MAX_BYTES + 1L), 0);
    EXPECT_TEXT(fixture_load_error(test_temp_path("huge.glb")), "limit of 256 MB");
    EXPECT_TEXT(fixture_load_error(test_write_text("rig.json", "{\"version\": 1}")), "--rig");
    EXPECT_TEXT(fixture_load_error(test_write_text("notes.txt", "hello")), "is not a glTF");
    EXPECT_TEXT(fixture_load_error(
                    test_write_text("lfs.glb", "version https://git-lfs.github.com/spec/v1\n")),
                "git lfs pull");
    EXPECT_TEXT(fixture_load_error(test_temp_path("absent.glb")), "No such file");
}

Test(gltf, every_container_of_the_fox_plays_alike)
{
    asset_model *plain = fixture_load(test_shared_path("assets/gltf/Fox.glb"));
    dvec3 tail = fixture_world(plain, 2, false, 0.4, "b_Tail03_014").position;
    cr_expect_eq(plain->skeleton.units_per_meter, 100);
    const char *others[] = {"Fox-draco.glb", "Fox-meshopt.glb", "Fox-quantized.glb",
                            "Fox-embedded.gltf", "fox-external/Fox.gltf"};
    for (size_t i = 0; i < sizeof others / sizeof *others; ++i) {
        asset_model *model =
            fixture_load(test_shared_path(test_format("assets/gltf/%s", others[i])));
        // The compressed ones were resampled, and the Fox is 155 long.
        expect_near(fixture_world(model, 2, false, 0.4, "b_Tail03_014").position, tail, 1,
                    __LINE__);
    }
}
