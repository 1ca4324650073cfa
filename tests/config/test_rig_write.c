#include "fixture.h"

#include <math.h>

Test(config_write, a_file_with_every_key_comes_back_byte_for_byte)
{
    cr_expect_str_eq(fixture_write(fixture_read(fixture_every_key())), fixture_every_key());
}

Test(config_write, defaults_are_left_out)
{
    const yure_rig_def *def = fixture_read(
        "{\"units_per_meter\": 100, \"link_mode\": \"position\", \"link_iterations\": {\"after\": "
        "1},"
        "\"sleep\": true, \"auto_substeps\": false, \"links\": [], \"chains\": [{\"roots\": "
        "[\"a0\"], \"radius\": 3, \"gravity\": [0, -0.0, 0], \"curves\": {\"radius\": []}}]}");
    cr_expect_str_eq(fixture_write(def), "{\n"
                                         "  \"version\": 2,\n"
                                         "  \"units_per_meter\": 100,\n"
                                         "  \"sleep\": {},\n"
                                         "  \"chains\": [\n"
                                         "    {\"roots\": [\"a0\"]}\n"
                                         "  ]\n"
                                         "}\n");
}

Test(config_write, an_edited_definition_is_saved_to_the_bit)
{
    yure_rig_def *def = fixture_read(fixture_every_key());
    yure_chain_def chains[2] = {def->chains[0], def->chains[1]};
    chains[0].tuning.damping = nextafterf(0.2F, 1);
    chains[0].colliders = (int32_t[]){1}; // One of two that share a name.
    chains[0].collider_count = 1;
    def->chains = chains;

    const yure_rig_def *read = fixture_read(fixture_write(def));
    cr_expect_arr_eq(&read->chains[0].tuning, &chains[0].tuning, sizeof(yure_tuning));
    cr_expect_arr_eq(&read->presets[0].tuning, &def->presets[0].tuning, sizeof(yure_tuning));
    cr_expect(read->chains[0].collider_count == 1 && read->chains[0].colliders[0] == 1);
}

Test(config_write, arrays_of_a_newer_hosts_larger_structs_are_followed)
{
    yure_rig_def *def = fixture_read("{}");
    struct {
        yure_force_def force;
        char later_members[24];
    } forces[2];
    for (int i = 0; i < 2; ++i) {
        yure_force_def_init(&forces[i].force, sizeof forces[i]);
        forces[i].force.seed = 5 + i;
    }
    def->forces = &forces[0].force;
    def->force_count = 2;
    EXPECT_TEXT(fixture_write(def), "{\"seed\": 5},\n    {\"seed\": 6}");
}

Test(config_write, what_could_not_be_read_back_is_refused_by_name)
{
    const char *expected[] = {"chains[0].damping: a number is not finite",
                              "chains[0].base_bone: an", "chains[0].model: not a value",
                              "chains[0].roots: the array is NULL"};
    for (int fault = 0; fault < 4; ++fault) {
        yure_rig_def *def = fixture_read("{\"chains\": [{\"roots\": [\"a0\"]}]}");
        yure_chain_def chain = def->chains[0];
        chain.tuning.damping = fault == 0 ? NAN : 0;
        chain.base_bone = fault == 1 ? FIXTURE_BONES : 0;
        chain.model = fault == 2 ? 9 : 0;
        chain.roots = fault == 3 ? NULL : chain.roots;
        def->chains = &chain;
        yure_text text = {0};
        yure_error error;
        cr_assert_neq(yure_rig_file_write(def, &text, &error), YURE_OK);
        EXPECT_TEXT(error.message, expected[fault]);
        cr_expect_null(text.bytes);
    }
}

Test(config_write, over_names_chains_that_may_come_later)
{
#define LAYERS(under)                                                           \
    "{\"chains\": [{\"roots\": [\"hair_0\"], \"over\": [\"a0\", " under "]},\n" \
    "{\"roots\": [\"a0\"]}, {\"name\": \"cape\", \"roots\": [\"b0\"]}]}"
    const yure_rig_def *def = fixture_read(fixture_write(fixture_read(LAYERS("\"cape\""))));
    cr_assert_eq(def->chains[0].over_count, 2);
    cr_expect(def->chains[0].over[0] == 1 && def->chains[0].over[1] == 2);
    EXPECT_TEXT(fixture_refusal(LAYERS("\"capes\"")).message, "did you mean \"cape\"");
    EXPECT_TEXT(fixture_refusal(LAYERS("\"hair_0\"")).message, ":1: chains[0].over: leads round");
}
