#include "cli/strand_model.h"

#include "cli/tool.h"
#include "formats/gltf/gltf_write.h"

enum { KEYS_A_SECOND = 120, KEY_COUNT = 2 * KEYS_A_SECOND + 1 };

static void add_motion(asset_model *model, int32_t node, double travel, bool vanishes)
{
    double times[KEY_COUNT];
    float places[KEY_COUNT][3], turns[KEY_COUNT][4], scales[KEY_COUNT][3];
    for (int key = 0; key < KEY_COUNT; ++key) {
        double time = times[key] = (double)key / KEYS_A_SECOND;
        double wave = 1 - cos(2 * M_PI * time);
        double size = vanishes && time >= 0.5 && time < 1 ? 0 : 1;
        dvec3_to_floats((dvec3){0.2 * wave, 1, travel * time / 2}, places[key]);
        dquat_to_floats(dquat_about((dvec3){0, 1, 0}, 0.4 * wave), turns[key]);
        dvec3_to_floats((dvec3){size, size, size}, scales[key]);
    }
    const model_channel channels[] = {
        {node, PATH_TRANSLATION, KEYS_LINEAR, KEY_COUNT, times, places[0]},
        {node, PATH_ROTATION, KEYS_LINEAR, KEY_COUNT, times, turns[0]},
        {node, PATH_SCALE, KEYS_STEP, KEY_COUNT, times, scales[0]},
    };
    for (size_t i = 0; i < 3; ++i)
        model_add_channel(model, 0, &channels[i]);
}

static int32_t add_node(asset_model *model, const char *name, int32_t parent, dvec3 place)
{
    return model_add_node(model, name, parent, (local_transform){place, DQUAT_IDENTITY, {1, 1, 1}});
}

const char *strand_model(const char *name, strand_style style)
{
    asset_model *model = model_create(name);
    int32_t stage = add_node(model, "stage", YURE_NONE, style.place);
    if (dvec3_length(style.scale) > 0)
        model->skeleton.nodes[stage].rest.scale = style.scale;
    int32_t marker = add_node(model, "marker", stage, (dvec3){0, 1, 0});
    int32_t body = add_node(model, "body", stage, (dvec3){0, 1, 0});
    int32_t bone =
        add_node(model, style.root_name ? style.root_name : "b0", body, (dvec3){0.05, 0, -0.1});
    for (int i = 1; i <= 4; ++i)
        bone = add_node(model, test_format("b%d", i), bone, (dvec3){0, -0.1, 0});

    asset_log log = {0};
    cr_assert(model_finish(model, &log), "%s", log.error.message);
    model_add_clip(model, "swing");
    add_motion(model, body, style.travel, style.body_vanishes);
    add_motion(model, marker, style.travel, style.marker_vanishes);

    const char *path = test_temp_path(name);
    FILE *file = fopen(path, "wb");
    baked_clip clip = {.clip = 0, .source_clip = 0};
    cr_assert(file && gltf_write(model, &clip, 1, false, file, &log), "%s", log.error.message);
    fclose(file);
    model_destroy(model);
    return path;
}

const char *strand_rig(const char *more)
{
    return test_write_text(
        "strand.rig.json",
        test_format("{\"version\": 1, %s \"chains\": [{\"roots\": [\"b0\"], "
                    "\"world_damping_location\": 0.5, \"gravity\": [0, -9.8, 0]}]}",
                    more));
}
