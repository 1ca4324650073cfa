// The table of settings: every row must hold in the runtime, in files, and in what is generated.
#include "fixture.h"
#include "support/run.h"

#include <jansson.h>
#include <math.h>

Test(config_fields, the_schema_types_help_and_manual_are_those_of_the_table)
{
    test_run run = test_run_program((const char *[]){test_build_path("yure-reference"),
                                                     test_checkout_path(""), "--check", NULL});
    cr_expect_eq(run.exit_code, 0, "%s", run.err);
    json_error_t error;
    json_t *schema =
        json_load_file(test_checkout_path("docs/rig.schema.json"), JSON_REJECT_DUPLICATES, &error);
    cr_expect(schema, "line %d: %s", error.line, error.text);
    json_decref(schema);
}

static const char EVERY_OWNER[] =
    "{\"auto_substeps\": {\"max\": 400},"
    " \"chains\": [{\"roots\": [\"a0\", \"b0\"], \"model\": \"kawaii\"},"
    "   {\"model\": \"vrm\", \"joints\": [{\"bone\": \"c0\"}, {\"bone\": \"c1\"}]}],"
    " \"colliders\": [{\"shape\": \"sphere\", \"radius\": 1},"
    "   {\"shape\": \"capsule\", \"radius\": 1, \"radius_to\": 1},"
    "   {\"shape\": \"box\", \"half_extents\": [1, 1, 1]},"
    "   {\"shape\": \"plane\", \"normal\": [0, 1, 0]}],"
    " \"links\": [{\"ring\": [\"a0\", \"b0\"]}], \"forces\": [{}],"
    " \"syncs\": [{\"bone\": \"leg_l\", \"targets\": [{\"bone\": \"a1\"}]}]}";

static void *member_of(const yure_rig_def *def, int32_t owner, const yure_field *field)
{
    const int shape =
        owner == YURE_FIELDS_COLLIDER && field->kinds ? __builtin_ctz(field->kinds) : 0;
    const void *const items[] = {[YURE_FIELDS_TUNING] = &def->chains[0].tuning,
                                 [YURE_FIELDS_RIG] = def,
                                 [YURE_FIELDS_CHAIN] = def->chains,
                                 [YURE_FIELDS_JOINT] = def->chains[1].joints,
                                 [YURE_FIELDS_COLLIDER] = &def->colliders[shape],
                                 [YURE_FIELDS_LINK] = def->links,
                                 [YURE_FIELDS_SYNC] = def->syncs,
                                 [YURE_FIELDS_SYNC_TARGET] = def->syncs[0].targets,
                                 [YURE_FIELDS_FORCE] = def->forces};
    return (char *)items[owner] + field->offset;
}

static bool is_float(const yure_field *field)
{
    return field->type == YURE_FIELD_FLOAT || field->type == YURE_FIELD_VECTOR ||
           field->type == YURE_FIELD_QUATERNION;
}

static void set(void *member, const yure_field *field, double value)
{
    if (is_float(field))
        *(float *)member = (float)value;
    else if (field->type == YURE_FIELD_SWITCH)
        *(bool *)member = value != 0;
    else
        *(int32_t *)member = (int32_t)value;
}

static double get(const void *member, const yure_field *field)
{
    if (is_float(field))
        return *(const float *)member;
    return field->type == YURE_FIELD_SWITCH ? *(const bool *)member : *(const int32_t *)member;
}

typedef void field_test(int32_t owner, const yure_field *field);

static void for_each_field_of_a_rig(field_test *test)
{
    for (int32_t owner = YURE_FIELDS_TUNING; owner < YURE_FIELDS_PROJECT; ++owner) {
        cr_assert(yure_field_at(owner, 0));
        for (uint32_t i = 0; yure_field_at(owner, i); ++i)
            test(owner, yure_field_at(owner, i));
    }
}

static void expect_refusal_outside_range(int32_t owner, const yure_field *field)
{
    for (int side = -1; side <= 1 && field->type != YURE_FIELD_SWITCH; side += 2) {
        const float bound = side < 0 ? field->min : field->max;
        if (fabsf(bound) > YURE_MAX_MAGNITUDE)
            continue;
        yure_rig_def *def = fixture_read(EVERY_OWNER);
        set(member_of(def, owner, field), field,
            is_float(field) ? nextafterf(bound, (float)side * INFINITY) : (double)bound + side);
        yure_rig *rig = NULL;
        yure_error error = {0};
        cr_expect_neq(yure_rig_create(def, &rig, &error), YURE_OK, "%s", field->name);
        EXPECT_TEXT(error.message, field->name);
        yure_rig_destroy(rig);
    }
}

Test(config_fields, a_value_just_outside_its_range_is_refused_by_name)
{
    for_each_field_of_a_rig(expect_refusal_outside_range);
}

static void expect_round_trip(int32_t owner, const yure_field *field)
{
    yure_rig_def *def = fixture_read(EVERY_OWNER);
    void *member = member_of(def, owner, field);
    const double other = get(member, field) == 1 ? 0 : 1;
    const double value = is_float(field) ? 0.37F : other;
    set(member, field, value);
    const yure_rig_def *again = fixture_read(fixture_write(def));
    cr_expect_eq(get(member_of(again, owner, field), field), value, "%s", field->name);
}

Test(config_fields, every_setting_survives_a_rig_file)
{
    for_each_field_of_a_rig(expect_round_trip);
}

Test(config_fields, project_settings_have_the_ranges_of_their_check)
{
    for (uint32_t i = 0; yure_field_at(YURE_FIELDS_PROJECT, i); ++i) {
        const yure_field *field = yure_field_at(YURE_FIELDS_PROJECT, i);
        const double values[] = {field->min, field->min - 1, field->max + 1};
        for (int v = 0; v < 3 && field->type != YURE_FIELD_SWITCH; ++v) {
            yure_settings settings;
            yure_settings_init(&settings, sizeof settings);
            set((char *)&settings + field->offset, field, values[v]);
            cr_expect_eq(yure_settings_check(&settings, NULL) == YURE_OK, v == 0, "%s",
                         field->name);
        }
    }
}

Test(config_fields, help_needs_no_escaping_and_tunings_keep_to_four_types)
{
    for (int32_t owner = YURE_FIELDS_TUNING; owner <= YURE_FIELDS_PROJECT; ++owner) {
        for (uint32_t i = 0; yure_field_at(owner, i); ++i) {
            const yure_field *field = yure_field_at(owner, i);
            cr_assert(field->help && *field->help, "%s has no help", field->name);
            cr_expect_null(strpbrk(field->help, "\"\\<>&|[]`"), "%s", field->help);
            cr_expect(owner != YURE_FIELDS_TUNING || field->type <= YURE_FIELD_CHOICE);
        }
    }
    cr_expect_null(yure_field_at(-1, 0));
    cr_expect_null(yure_field_at(YURE_FIELDS_PROJECT + 1, 0));
}
