#include "cli/measure/penetration.h"
#include "cli/strand_model.h"
#include "cli/tool.h"
#include "formats/fixture.h"

#define RATES_FROM_30_TO_240 "--rates", "30,45,50,59.94,72,90,120,144,240,uneven"
#define EXPECT_AT_MOST(value, limit) \
    cr_expect_leq(value, limit, "%g is over %g", value, (double)(limit))

static void expect_consistent(json_t *results, double drift)
{
    EXPECT_AT_MOST(worst_of(results, "fixed", "drift_percent"), drift);
    EXPECT_AT_MOST(worst_of(results, "fixed", "judder"), 1.3);
    cr_expect_lt(worst_of(results, "fixed", "stretch_percent"), 0.1);
    cr_expect_eq(worst_of(results, "fixed", "discarded_seconds"), 0);
}

Test(cli_compare, a_walking_skirt_sways_alike_at_every_rate)
{
    json_t *results = COMPARE(0, CASE("walk", "walk-free"), RATES_FROM_30_TO_240);
    cr_expect_eq(count_at(results, "rows"), 30);
    expect_consistent(results, 1.5);
    cr_expect_gt(worst_of(results, "legacy", "drift_percent"), 15);
    cr_expect_gt(worst_of(results, "hold", "judder"), 4);
    cr_expect_gt(worst_of(results, "hold", "stretch_percent"), 1);
    cr_expect_str_eq(text_at(item_at(results, "chains", 0), "verdict"), "consistent");
}

Test(cli_compare, one_substep_loses_no_time_above_the_target_rate)
{
    expect_consistent(
        COMPARE(0, CASE("walk", "walk-free"), "--max-substeps", "1", "--rates", "75,144"), 1.5);
}

Test(cli_compare, a_linked_skirt_on_legs_sways_alike_at_every_rate)
{
    expect_consistent(COMPARE(0, CASE("walk", "walk"), RATES_FROM_30_TO_240), 2.5);
}

Test(cli_compare, a_kick_stays_out_of_the_skirt_and_the_hem_returns)
{
    json_t *swept =
        COMPARE(0, CASE("kick", "kick"), "--rates", "30,45,50,59.94,60,72,90,120,144,uneven");
    EXPECT_AT_MOST(worst_of(swept, "fixed", "penetration_mm"), 5);
    json_t *point = COMPARE(0, test_case_path("kick.glb"), "--rig",
                            changed_rig("kick", "swept", "point"), "--rates", "60");
    cr_expect_float_eq(worst_of(point, "fixed", "penetration_mm"), 55, 10);

    const char *const rates[] = {"30", "60", "144"};
    for (size_t i = 0; i < 3; ++i) {
        csv_table table = SIMULATE(CASE("kick", "kick"), "--fps", rates[i], "--warm-up", "2");
        for (int strand = 0; strand < 8; ++strand) {
            const char *hem = test_format("skirt_%d_5", strand);
            EXPECT_AT_MOST(dvec3_distance(csv_find(table, 0, hem)->position,
                                          csv_find(table, table.frame_count - 1, hem)->position),
                           0.02);
        }
    }
}

Test(cli_compare, the_built_in_character_shows_each_chain_at_its_best)
{
    json_t *results = COMPARE(0, "--html", "report.html", "--max-penetration", "5");
    expect_consistent(results, 2.5);
    cr_expect_eq(number_at(find_row(results, "fixed", "60 uneven"), "jitter_percent"), 50);
    const char *const names[] = {"ponytail", "tail", "skirt", "belly"};
    for (size_t i = 0; i < 4; ++i) {
        cr_expect_str_eq(text_at(find_chain(results, names[i]), "verdict"), "consistent");
        cr_expect_gt(
            number_at(find_chain(find_row(results, "legacy", "30"), names[i]), "drift_percent"),
            number_at(find_chain(results, names[i]), "drift_percent"));
    }
    cr_expect_float_eq(number_at(find_chain(results, "belly"), "length"), 0.07, 1e-4);
    size_t size = 0;
    test_read_file(test_temp_path("report.html"), &size);
    cr_expect_lt(size, 2000000);
}

Test(cli_compare, the_table_shows_what_the_json_holds)
{
    json_t *results = COMPARE(0, "--rates", "45", "--seconds", "1", "--simd", "scalar");
    const char *table = tool_output(
        RUN_YURE("compare", "--rates", "45", "--seconds", "1", "--simd", "scalar", "--per-chain"));
    cr_expect_str_eq(text_at(results, "simd"), "scalar");
    EXPECT_TEXT(table, "scalar");
    EXPECT_TEXT(table, "Chain skirt");
    const char *const modes[] = {"fixed", "hold", "legacy"};
    for (size_t i = 0; i < 3; ++i)
        EXPECT_TEXT(
            table,
            test_format(" %.2f%% ", number_at(find_chain(find_row(results, modes[i], "45"), "tail"),
                                              "drift_percent")));
}

static dvec3 tip_at(csv_table table, double frame)
{
    return dvec3_lerp(csv_find(table, (size_t)floor(frame), "b4")->position,
                      csv_find(table, (size_t)ceil(frame), "b4")->position, frame - floor(frame));
}

static double bend_squared(csv_table table, double frame, double step)
{
    dvec3 middle = dvec3_lerp(tip_at(table, frame - step), tip_at(table, frame + step), 0.5);
    return pow(dvec3_distance(middle, tip_at(table, frame)), 2);
}

Test(cli_compare, the_measures_are_those_worked_out_from_the_csv)
{
    const char *model = strand_model("strand.glb", PLAIN_STRAND), *rig = strand_rig("");
    csv_table reference = SIMULATE(model, "--rig", rig);
    csv_table held = SIMULATE(model, "--rig", rig, "--fps", "80", "--hold");
    double drift = 0, squares = 0, shown = 0, wanted = 0, stretch = 0;
    for (size_t frame = 0; frame <= 160; ++frame) {
        double at = (double)frame;
        double percent = dvec3_distance(tip_at(held, at), tip_at(reference, 0.75 * at)) / 0.004;
        drift = fmax(drift, percent);
        squares += percent * percent;
        for (const csv_row *row = csv_find(held, frame, "b0"); strcmp(row->bone, "b4") != 0; ++row)
            stretch = fmax(stretch, fabs(dvec3_distance(row[0].position, row[1].position) - 0.1));
        shown += frame >= 40 && frame < 160 ? bend_squared(held, at, 1) : 0;
        wanted += frame >= 40 && frame < 160 ? bend_squared(reference, 0.75 * at, 0.75) : 0;
    }
    json_t *row = find_row(COMPARE(0, model, "--rig", rig, "--rates", "80"), "hold", "80");
    cr_expect_float_eq(number_at(row, "drift_percent"), drift, 1e-3);
    cr_expect_float_eq(number_at(row, "rms_percent"), sqrt(squares / 161), 1e-3);
    cr_expect_float_eq(number_at(row, "judder"), sqrt(shown / wanted), 1e-3);
    cr_expect_float_eq(number_at(row, "stretch_percent"), 1000 * stretch, 1e-3);
    cr_expect(drift > 1 && stretch > 0.001);
}

Test(cli_compare, depth_is_found_along_the_whole_segment)
{
    yure_shape ball = {.kind = YURE_SHAPE_SPHERE, .radius = 1};
    yure_shape cage = {.kind = YURE_SHAPE_SPHERE, .radius = 1, .inside = true};
    yure_shape cone = {
        .kind = YURE_SHAPE_CAPSULE, .to = {0, 0, 4}, .radius = 1, .tapered = true, .radius_to = 2};
    yure_shape box = {.kind = YURE_SHAPE_BOX,
                      .rotation = {0, 0, 0.70710678F, 0.70710678F},
                      .half_extents = {3, 1, 9}};
    yure_shape floor = {.kind = YURE_SHAPE_PLANE, .center = {0, 1, 0}, .normal = {0, 2, 0}};
    dvec3 from = {-7, 0.5, 0}, to = {20, 0.5, 0};
    cr_expect_float_eq(segment_depth(&ball, from, to, 0), 0.5, 1e-4);
    cr_expect_float_eq(segment_depth(&cage, from, to, 0), dvec3_length(to) - 1, 1e-4);
    cr_expect_float_eq(segment_depth(&cone, (dvec3){-7, 0.5, 2}, (dvec3){20, 0.5, 2}, 0),
                       1.5 - 0.5 * cos(asin(0.25)), 1e-4);
    cr_expect_float_eq(segment_depth(&box, from, to, 0), 1, 1e-4);
    cr_expect_float_eq(segment_depth(&floor, from, (dvec3){20, -2, 0}, 0), 3, 1e-4);
    cr_expect_eq(segment_depth(&ball, (dvec3){-7, 1.01, 0}, (dvec3){20, 1.01, 0}, 0), 0);
}

#define HORSE \
    test_shared_path("assets/gltf/m2m-horse.glb"), "--animation", "Run", "--loop", "--seconds", "4"

Test(cli_compare, real_tails_drift_little_from_30_fps_up)
{
    json_t *horse =
        COMPARE(0, HORSE, "--chain", "tail_1", "--chain", "ear_1_l", "--chain", "ear_1_r");
    cr_expect_eq(count_at(horse, "chains"), 3);
    EXPECT_AT_MOST(number_at(find_chain(horse, "tail_1"), "drift_percent"), 1.5);
    cr_expect_str_eq(text_at(find_chain(horse, "tail_1"), "verdict"), "consistent");
    COMPARE(0, test_shared_path("assets/gltf/Fox.glb"), "--animation", "Run", "--loop", "--seconds",
            "4", "--chain", "b_Tail01_012", "--tolerance", "1.5");
}

static const char *horse_rig(double damping, double stiffness)
{
    return test_write_text(
        "horse.json",
        test_format(
            "{\"version\": 1, \"chains\": [{\"roots\": [\"tail_1\"], \"gravity\": [0, -9.8, 0]},"
            "{\"name\": \"ears\", \"roots\": [\"ear_1_l\", \"ear_1_r\"], \"damping\": %g, "
            "\"stiffness\": %g,"
            "\"gravity\": [0, -9.8, 0]}]}",
            damping, stiffness));
}

Test(cli_compare, loose_ears_are_called_sensitive_and_the_advice_calms_them)
{
    json_t *results = COMPARE(1, HORSE, "--rig", horse_rig(0.1, 0.05), "--tolerance", "2.5");
    json_t *ears = find_chain(results, "ears"), *calmer = json_object_get(ears, "calmer");
    cr_expect_str_eq(text_at(find_chain(results, "tail_1"), "verdict"), "consistent");
    cr_expect_str_eq(text_at(ears, "verdict"), "sensitive");
    cr_expect_gt(number_at(ears, "chaos_floor_percent"), 40);
    EXPECT_TEXT(text_at(item_at(results, "failures", 0), "message"), "the clock is not the cause");
    COMPARE(0, HORSE, "--rig", horse_rig(0.1, 0.05), "--tolerance", "2.5", "--allow-sensitive");

    json_t *calmed =
        COMPARE(0, HORSE, "--rates", "30", "--rig",
                horse_rig(number_at(calmer, "damping"), number_at(calmer, "stiffness")));
    double floor = number_at(find_chain(calmed, "ears"), "chaos_floor_percent");
    cr_expect_float_eq(floor, number_at(calmer, "chaos_floor_percent"), 0.01);
    EXPECT_AT_MOST(floor, 10);
}

/// A head that reverses 25 times a second, mostly between two steps, under one firm bone.
static const char *shivering_ear(void)
{
    enum { KEYS = 51 };
    float times[KEYS], places[3 * KEYS] = {0};
    for (size_t i = 0; i < KEYS; ++i) {
        times[i] = (float)i / 25;
        places[3 * i] = i % 2 ? 0.02F : 0;
    }
    gltf_builder builder = fixture_begin("'nodes': [{'name': 'head', 'children': [1]}, "
                                         "{'name': 'ear', 'children': [2]}, "
                                         "{'name': 'ear_end', 'translation': [0.1, 0, 0]}]");
    fixture_keys(&builder, 0, "translation", KEYS_LINEAR, times, KEYS, places, (size_t)3 * KEYS);
    return fixture_save(&builder, "ear.glb");
}

Test(cli_compare, drift_and_judder_that_the_clip_has_alone_are_laid_to_the_clip)
{
    const char *ear = shivering_ear();
    json_t *results = COMPARE(1, ear, "--chain", "ear", "--tolerance", "1");
    json_t *chain = find_chain(results, "ear");
    cr_expect_str_eq(text_at(chain, "verdict"), "undersampled");
    cr_expect_float_eq(number_at(chain, "unswayed_drift_percent"),
                       number_at(chain, "drift_percent"), 0.01);
    EXPECT_TEXT(text_at(item_at(results, "failures", 0), "message"), "solver is not the cause");
    COMPARE(0, ear, "--chain", "ear", "--tolerance", "1", "--allow-sensitive");

    results = COMPARE(1, ear, "--chain", "ear", "--rates", "50", "--max-judder", "1.2");
    EXPECT_TEXT(text_at(item_at(results, "failures", 0), "message"), "the clip is the cause");

    // A fault of the settings is never excused by the clip.
    results = COMPARE(1, ear, "--chain", "ear", "--tolerance", "1", "--hold", "--allow-sensitive");
    cr_expect_str_eq(text_at(find_chain(results, "ear"), "verdict"), "inconsistent");
}
