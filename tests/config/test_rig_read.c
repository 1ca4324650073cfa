#include "fixture.h"
#include "support/heap.h"
#include "support/run.h"

#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

#define SKIRT "{\"name\": \"skirt\", \"roots\": [\"a0\", \"b0\", \"c0\"], \"radius\": 0.01}"

Test(config_rig, a_version_1_file_fills_the_right_members_and_builds)
{
    const yure_rig_def *def = fixture_read(fixture_version_1());
    cr_expect(def->link_iterations_before == 2 && def->link_iterations_after == 3);
    cr_expect(def->contact == YURE_CONTACT_SWEPT && def->link_mode == YURE_LINKS_EXPLICIT);
    cr_expect(!def->auto_substeps.enabled && def->auto_substeps.max == 40);
    cr_expect(def->mirror_pair_count == 1 && def->mirror_pairs[1] == LEG_R);
    cr_expect_eq(def->bones[A0 + 2].max_lod, 1);

    const yure_chain_def *skirt = &def->chains[0], *hair = &def->chains[1];
    cr_expect(skirt->root_count == 3 && skirt->roots[2] == C0 && skirt->excluded[0] == C0 + 2);
    cr_expect(skirt->tuning.space == YURE_SPACE_BONE && skirt->tuning.planar == YURE_AXIS_Z);
    cr_expect_eq(skirt->curves[YURE_SETTING_RADIUS].keys[0].value, 0.7F);
    cr_expect_eq(skirt->curves[YURE_SETTING_STIFFNESS].keys[0].interpolation,
                 YURE_INTERPOLATION_CUBIC);
    cr_assert(!skirt->all_colliders && skirt->collider_count == 3);
    cr_expect_arr_eq(skirt->colliders, ((int32_t[]){0, 1, 3}), 3 * sizeof(int32_t));
    cr_expect(hair->model == YURE_MODEL_VRM && hair->joints[1].bone == HAIR0 + 2);
    cr_expect(!hair->all_colliders && hair->collider_count == 0);

    cr_expect(def->colliders[0].shape.tapered && def->colliders[1].bone == TWIN + 1);
    cr_expect(def->colliders[3].shape.kind == YURE_SHAPE_BOX &&
              def->colliders[4].bone == YURE_NONE);
    cr_expect(def->links[0].kind == YURE_LINK_PAIR && def->links[1].kind == YURE_LINK_PATTERN);
    cr_expect_eq(def->links[1].compliance, yure_material_compliance(YURE_MATERIAL_FAT));
    cr_expect(def->links[2].kind == YURE_LINK_RING && def->links[2].ring[1] == B0);
    cr_expect_eq(def->syncs[0].directions[1], YURE_SYNC_NEITHER);
    cr_expect(def->forces[1].sampling == YURE_SAMPLING_MAX &&
              def->forces[1].curves[2].keys->value == 3);
    cr_expect_eq(def->forces[2].kind, YURE_FORCE_PROCEDURAL_WIND);

    yure_rig *rig = NULL;
    yure_error error;
    cr_assert_eq(yure_rig_create(def, &rig, &error), YURE_OK, "%s", error.message);
    yure_rig_destroy(rig);
}

Test(config_rig, units_scale_the_defaults_wherever_the_key_stands)
{
    const yure_rig_def *def = fixture_read(
        "{\"chains\": [{\"roots\": [\"a0\"]}], \"sleep\": {}, \"units_per_meter\": 100}");
    cr_expect(def->chains[0].tuning.radius == 3 && def->sleep.speed == 2);
    cr_expect(def->sleep.enabled && def->sleep.speed == 2 && !def->auto_substeps.enabled);
}

Test(config_rig, keys_override_a_built_in_preset_in_any_order)
{
    const yure_rig_def *def =
        fixture_read("{\"chains\": [{\"damping\": 0.77, \"preset\": \"ear\", \"roots\": [\"a0\"]}],"
                     "\"forces\": [{\"wind\": {\"sway\": 9}, \"preset\": \"storm\"}]}");
    yure_tuning ear;
    yure_tuning_init(&ear, 1);
    yure_tuning_apply_preset(&ear, "ear", NULL);
    cr_expect_eq(def->chains[0].tuning.damping, 0.77F);
    cr_expect_eq(def->chains[0].tuning.limit_angle, ear.limit_angle);
    cr_expect(def->forces[0].kind == YURE_FORCE_PROCEDURAL_WIND && def->forces[0].wind.sway == 9);
    cr_expect_float_eq(def->forces[0].wind.constant, 0.15, 1e-6);
}

Test(config_rig, a_preset_without_a_chain_changes_each_chains_own_tuning)
{
    const yure_rig_def *def = fixture_read("{\"presets\": [{\"name\": \"wet\", \"damping\": 0.5}],"
                                           "\"chains\": [" SKIRT ", {\"roots\": [\"hair_0\"]}]}");
    cr_assert_eq(def->preset_count, 2);
    cr_expect(def->presets[0].tuning.radius == 0.01F && def->presets[0].tuning.damping == 0.5F);
    cr_expect(def->presets[1].tuning.radius == 0.03F && def->presets[1].chain == 1);
}

Test(config_rig, reads_the_same_however_it_was_saved)
{
    const char *clean = fixture_every_key(), *windows = "\xEF\xBB\xBF";
    for (const char *line = clean; *line; line += strcspn(line, "\n") + 1)
        windows = test_format("%s%.*s\r\n", windows, (int)strcspn(line, "\n"), line);
    const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (int i = 0; i < 4; ++i) { // The last is UTF-8 without its mark.
        yure_source source = fixture_encoded("t", windows + i / 3 * 3, encodings[i % 3]);
        yure_rig_file *file = NULL;
        cr_assert_eq(yure_rig_file_read(&source, fixture_bones(), FIXTURE_BONES, &file, NULL), 0);
        cr_expect_str_eq(fixture_write(yure_rig_file_def(file)), clean);
        yure_rig_file_destroy(file);
    }
    cr_expect_eq(fixture_read("{\"alpha\": 0,25, \"seed\":1,\"time_scale\":2}")->alpha, 0.25F);
}

Test(config_rig, ignores_a_locale_with_a_decimal_comma)
{
    const char *clean = fixture_every_key();
    const char *definition = test_write_text(
        "comma.def",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    test_run_program(
        (const char *[]){"localedef", "-c", "-i", definition, test_temp_path("comma"), NULL});
    setenv("LOCPATH", test_temp_path(""), 1);
    if (!setlocale(LC_NUMERIC, "comma"))
        cr_skip_test("localedef could not make a locale here");
    cr_assert_str_eq(test_format("%.1f", 0.5), "0,5");
    cr_expect_str_eq(fixture_write(fixture_read(clean)), clean);
    setlocale(LC_NUMERIC, "C");
}

static yure_result read_build_and_write(const char *text, yure_allocator allocator,
                                        const yure_bone_def *bones)
{
    yure_source source = fixture_source("t", text, strlen(text));
    source.allocator = allocator;
    yure_rig_file *file = NULL;
    yure_rig *rig = NULL;
    yure_text written = {0};
    yure_result result = yure_rig_file_read(&source, bones, FIXTURE_BONES, &file, NULL);
    if (result == YURE_OK)
        result = yure_rig_file_create_rig(file, &rig, NULL);
    if (result == YURE_OK)
        result = yure_rig_file_write(yure_rig_file_def(file), &written, NULL);
    if (result == YURE_OK && strcmp(written.bytes, text) != 0)
        result = YURE_ERROR_FORMAT;
    yure_text_release(&written);
    yure_rig_destroy(rig);
    yure_rig_file_destroy(file);
    return result;
}

Test(config_rig, survives_every_failed_allocation)
{
    const char *text = fixture_every_key();
    for (size_t fail_at = 1;; ++fail_at) {
        test_heap heap = {.fail_at = fail_at};
        yure_result result =
            read_build_and_write(text, test_heap_allocator(&heap), fixture_bones());
        cr_assert_eq(heap.live_blocks, 0);
        cr_assert_eq(result, heap.requests < fail_at ? YURE_OK : YURE_ERROR_OUT_OF_MEMORY,
                     "request %zu", fail_at);
        if (result == YURE_OK)
            break;
    }
}

typedef struct reading_thread {
    const char *text;
    const yure_bone_def *bones;
    int failures;
} reading_thread;

static void *read_often(void *user)
{
    reading_thread *work = user;
    for (int i = 0; i < 20; ++i)
        work->failures += read_build_and_write(work->text, (yure_allocator){0}, work->bones) != 0;
    return NULL;
}

Test(config_rig, threads_read_at_once)
{
    pthread_t threads[4];
    reading_thread work[4];
    for (int i = 0; i < 4; ++i)
        work[i] = (reading_thread){fixture_every_key(), fixture_bones(), 0};
    for (int i = 0; i < 4; ++i)
        cr_assert_eq(pthread_create(&threads[i], NULL, read_often, &work[i]), 0);
    for (int i = 0; i < 4; ++i) {
        pthread_join(threads[i], NULL);
        cr_expect_eq(work[i].failures, 0);
    }
}
