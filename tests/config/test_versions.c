// Files of version 1 keep their meaning, whatever today's defaults are.
#include "fixture.h"

#include <jansson.h>

// Every default of 1.0.0, but for those corrected in all versions: the teleport thresholds and
// sleep.wake_speed.
static const char SPELT_OUT[] =
    "{'version': 2, 'units_per_meter': 100, 'target_framerate': 60, 'time_scale': 1, 'alpha': 1,"
    "'seed': 0, 'warm_up_steps': 0, 'lod_threshold': -1, 'contact': 'point',"
    "'link_mode': 'position', 'link_iterations': {'before': 1, 'after': 1}, 'link_tolerance': 0,"
    "'link_damping': 0.5, 'link_tips': true, 'bridge_feedback': 1, 'mirror_axis': 'none',"
    "'auto_substeps': {'enabled': false, 'cfl': 0.5, 'min': 1, 'max': 16},"
    "'sleep': {'enabled': false, 'speed': 2, 'time': 0.5},"
    "'mirror_skips_existing': true, 'scale_forces': true, 'turn_all_bones': true,"
    "'chains': [{'roots': ['a0'], 'model': 'kawaii', 'damping': 0.1, 'stiffness': 0.05,"
    " 'world_damping_location': 0.8, 'world_damping_rotation': 0.8, 'radius': 3, 'limit_angle': 0,"
    " 'gravity': [0, 0, 0], 'gravity_space': 'world', 'legacy_gravity': false,"
    " 'gravity_compensation': 0, 'constant_force': [0, 0, 0], 'constant_force_space': 'world',"
    " 'planar': 'none', 'hinge_axis': [0, 0, 0], 'hinge_min': -180, 'hinge_max': 180,"
    " 'stretch': 0, 'squash': 0, 'friction': 0, 'space': 'component', 'inertia': 'velocity',"
    " 'air_drag': 0, 'max_speed': 0, 'max_turn_speed': 0, 'move_scale': [1, 1, 1],"
    " 'wind_response': 0.1, 'wind_flutter': 0, 'wind_noise_angle': 0, 'alpha': 1, 'tip_length': 0,"
    " 'subdivisions': 0, 'subdivision_collision_only': true, 'subdivision_by_radius': false}],"
    "'links': [{'bones': ['a1', 'a2'], 'length': 0, 'compliance': 1e-9, 'bridges': 0}],"
    "'syncs': [{'bone': 'leg_l', 'scale': [1, 1, 1], 'attenuation': 0,"
    " 'targets': [{'bone': 'a1', 'include_children': true}]}],"
    "'forces': [{'kind': 'basic', 'enabled': true, 'space': 'world', 'scale_min': 1,"
    " 'scale_max': 1, 'time_scale': 1, 'sampling': 'single', 'sample_count': 10, 'duration': 0,"
    " 'wind': {'sway_period': 1, 'ripple_period': 1, 'ripple_tip_delay': 180, 'cycle_min': 1,"
    "  'cycle_max': 1, 'cycle_period': 10, 'random_period': 0.5, 'direction_period': 1}}]}";

static yure_rig_def *read_quoted(const char *text)
{
    return fixture_read(replaced(text, "'", "\""));
}

Test(config_versions, version_1_has_the_defaults_that_it_had)
{
    const yure_rig_def *bare = read_quoted(
        "{'chains': [{'roots': ['a0']}], 'links': [{'bones': ['a1', 'a2']}], 'forces': [{}],"
        "'syncs': [{'bone': 'leg_l', 'targets': [{'bone': 'a1'}]}],"
        "'units_per_meter': 100, 'version': 1}");
    cr_expect_str_eq(fixture_write(bare), fixture_write(read_quoted(SPELT_OUT)));
    const yure_rig_def *saved = fixture_read(fixture_write(bare));
    cr_expect(saved->contact == YURE_CONTACT_POINT && saved->chains->model == YURE_MODEL_KAWAII);
}

Test(config_versions, version_1_has_the_presets_that_it_had)
{
    static const struct {
        const char *name;
        float damping, stiffness, world_damping, limit_angle, jiggle;
    } presets[] = {{"hair", 0.15F, 0.06F, 0.9F, 70, 0},  {"skirt", 0.2F, 0.08F, 0.92F, 60, 0},
                   {"tail", 0.15F, 0.12F, 0.88F, 50, 0}, {"ear", 0.3F, 0.3F, 0.85F, 35, 0},
                   {"strap", 0.08F, 0.02F, 0.92F, 0, 0}, {"jiggle", 0.12F, 0.2F, 0.95F, 25, 0.2F}};
    for (size_t i = 0; i < sizeof presets / sizeof presets[0]; ++i) {
        yure_tuning then = read_quoted(SPELT_OUT)->chains->tuning;
        then.damping = presets[i].damping;
        then.stiffness = presets[i].stiffness;
        then.world_damping_location = then.world_damping_rotation = presets[i].world_damping;
        then.limit_angle = presets[i].limit_angle;
        then.stretch = then.squash = presets[i].jiggle;
        const yure_rig_def *def = fixture_read(fixture_write(read_quoted(test_format(
            "{'version': 1, 'units_per_meter': 100, 'presets': [{'name': 'n', 'preset': '%s'}],"
            "'chains': [{'roots': ['a0'], 'preset': '%s'}, {'roots': ['b0']}]}",
            presets[i].name, presets[i].name))));
        cr_expect_arr_eq(&def->chains[0].tuning, &then, sizeof then, "%s", presets[i].name);
        cr_expect_arr_eq(&def->presets[1].tuning, &then, sizeof then, "%s", presets[i].name);
    }
}

Test(config_versions, version_2_and_no_version_have_the_defaults_of_the_init_functions)
{
    yure_rig_def rig;
    yure_chain_def chain;
    yure_rig_def_init(&rig, sizeof rig, 1);
    yure_chain_def_init(&chain, sizeof chain, 1);
    const char *texts[] = {"{'chains': [{}]}", "{'version': 2, 'chains': [{}]}"};
    for (int i = 0; i < 2; ++i) {
        const yure_rig_def *def = read_quoted(texts[i]);
        cr_expect(def->contact == rig.contact && def->chains->model == chain.model);
    }
}

static json_t *without_what_versions_imply(const char *text)
{
    json_t *file = json_loads(text, 0, NULL), *chain = NULL;
    size_t i = 0;
    json_object_del(file, "version");
    json_object_del(file, "contact");
    json_array_foreach (json_object_get(file, "chains"), i, chain)
        json_object_del(chain, "model");
    return file;
}

Test(config_versions, version_1_is_saved_as_version_2_with_every_value)
{
    const yure_rig_def *then = fixture_read(fixture_version_1());
    const char *text = fixture_write(then);
    EXPECT_TEXT(text, "\"version\": 2,");
    const yure_rig_def *now = fixture_read(text);
    cr_expect(now->contact == then->contact && now->chains[0].model == YURE_MODEL_KAWAII &&
              now->chains[1].model == YURE_MODEL_VRM);
    json_t *before = without_what_versions_imply(fixture_version_1());
    json_t *after = without_what_versions_imply(text);
    cr_expect(json_equal(before, after), "%s", text);
    json_decref(before);
    json_decref(after);
}
