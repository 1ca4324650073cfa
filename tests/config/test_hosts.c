// Hosts that spell bones their own way, or were compiled against version 1.0.
#include "fixture.h"

static void bars_to_underscores(void *user, char *name, size_t capacity)
{
    cr_expect_gt(capacity, strlen(name));
    ++*(int *)user;
    for (char *at = strchr(name, '|'); at; at = strchr(at, '|'))
        *at = '_';
}

Test(config_hosts, a_resolver_respells_bones_chains_and_patterns)
{
    const char *text =
        "{\"chains\": [{\"roots\": [\"hair|0\", \"a0\"]}],"
        "\"colliders\": [{\"bone\": \"leg\\u007cl\", \"shape\": \"sphere\", "
        "\"radius\": 0.01}], \"presets\": [{\"name\": \"a|b\", \"chain\": \"hair|0\"}],"
        "\"links\": [{\"patterns\": [\"hair|[1]\", \"a1\"]}]}";
    EXPECT_TEXT(fixture_refusal(text).message, "no bone is named \"leg|l\"");
    int calls = 0;
    yure_source source = fixture_source("t", text, strlen(text));
    source.resolve_name = bars_to_underscores;
    source.resolve_user = &calls;
    yure_rig_file *file = NULL;
    yure_rig *rig = NULL;
    yure_error error;
    cr_assert_eq(yure_rig_file_read(&source, fixture_bones(), FIXTURE_BONES, &file, &error),
                 YURE_OK, "%s", error.message);
    const yure_rig_def *def = yure_rig_file_def(file);
    cr_expect(def->chains[0].roots[0] == HAIR0 && def->colliders[0].bone == LEG_L && calls > 0);
    cr_expect_str_eq(def->presets[0].name, "a|b");
    cr_expect_str_eq(def->links[0].patterns[0], "hair_[1]");
    cr_expect_eq(yure_rig_file_create_rig(file, &rig, &error), YURE_OK, "%s", error.message);
    yure_rig_destroy(rig);
    yure_rig_file_destroy(file);
}

Test(config_hosts, a_rig_in_godots_spelling_opens_on_the_models_own_bones)
{
    const char *const names[] = {"rig:Hips", "rig:hair/1_end", "rig:hair/1", "rig:hair/2", "rig_x"};
    yure_bone_def bones[5];
    for (int i = 0; i < 5; ++i) {
        yure_bone_def_init(&bones[i], sizeof *bones);
        bones[i].name = names[i];
        bones[i].parent = i == 0 ? YURE_NONE : i == 1 ? 2 : 0;
    }
    const char *text =
        "{\"component\": \"rig_Hips\", \"chains\": [{\"roots\": [\"rig_hair_1\", \"rig:x\"]}],"
        "\"presets\": [{\"name\": \"calm\", \"chain\": \"rig_hair_1\"}],"
        "\"links\": [{\"patterns\": [\"rig_hair_[12]\", \"rig_?\"]}]}";
    const yure_source source = fixture_source("t", text, strlen(text));
    yure_rig_file *file = NULL;
    yure_error error;
    cr_assert_eq(yure_rig_file_read(&source, bones, 5, &file, &error), YURE_OK, "%s",
                 error.message);
    const yure_rig_def *def = yure_rig_file_def(file);
    cr_expect(def->chains[0].roots[0] == 2 && def->chains[0].roots[1] == 4);
    cr_expect_str_eq(def->component, "rig:Hips");
    cr_expect_str_eq(def->links[0].patterns[0], "rig:hair/[12]");
    cr_expect_str_eq(def->links[0].patterns[1], "rig_?");
    yure_rig_file_destroy(file);
}

Test(config_hosts, one_with_other_struct_sizes_indexes_changes_and_saves_a_definition)
{
    const char *text = fixture_every_key();
    yure_source source = fixture_source("t", text, strlen(text));
    source.size = YURE_LEAST_SOURCE;
    source.resolve_name = bars_to_underscores; // Past its size, and a crash if it were called.
    yure_rig_file *file = NULL;
    cr_assert_eq(yure_rig_file_read(&source, fixture_bones(), FIXTURE_BONES, &file, NULL), YURE_OK);
    yure_def_sizes sizes = YURE_DEF_SIZES;
    sizes.chain += 16;
    sizes.joint += 8;
    const yure_rig_def *def = yure_rig_file_def_sized(file, &sizes);
    cr_expect_str_eq(fixture_write(def), fixture_write(fixture_read(text)));

    const yure_chain_def *hair = (const void *)((const char *)def->chains + sizes.chain);
    yure_joint_def *second = (void *)((char *)hair->joints + sizes.joint);
    cr_assert_eq(second->bone, HAIR0 + 2);
    second->radius = -1;
    yure_rig *rig = NULL;
    yure_error error;
    cr_expect_eq(yure_rig_file_create_rig(file, &rig, &error), YURE_ERROR_RANGE);
    EXPECT_TEXT(error.message, "joints.radius");
    yure_rig_file_destroy(file);
}
