// Holds the schema, the manual and the file of every key in step with the reader's tables.
#include "config/rig_format.h"
#include "fixture.h"

#include <jansson.h>

typedef struct published {
    json_t *schema;
    const char *manual, *every_key;
} published;

/// Follows references, list items and the alternatives of anyOf to an object's schema.
static json_t *object_schema(const published *docs, json_t *schema)
{
    while (schema && !json_object_get(schema, "properties")) {
        const char *target = json_string_value(json_object_get(schema, "$ref"));
        json_t *items = json_object_get(schema, "items");
        if (target)
            schema =
                json_object_get(json_object_get(docs->schema, "$defs"), strrchr(target, '/') + 1);
        else
            schema = items ? items : json_array_get(json_object_get(schema, "anyOf"), 1);
    }
    return schema;
}

static void expect_choices(const rig_key *key, json_t *property, const char *const *choices)
{
    json_t *inner = json_object_get(property, "items");
    inner = inner ? inner : json_array_get(json_object_get(property, "anyOf"), 1);
    json_t *listed = json_object_get(inner ? inner : property, "enum");
    size_t count = 0;
    for (; choices[count]; ++count) {
        const char *name = json_string_value(json_array_get(listed, count));
        cr_expect(name && strcmp(name, choices[count]) == 0, "%s: %s", key->name, choices[count]);
    }
    cr_expect_eq(json_array_size(listed), count, "%s", key->name);
}

static void check_choices(const rig_key *key, json_t *property)
{
    const char *names[16] = {0};
    for (uint32_t i = 0; i < 15; ++i) {
        if (key->type == RIG_KEY_TUNING_PRESET)
            names[i] = yure_tuning_preset_name(i);
        else if (key->type == RIG_KEY_WIND_PRESET)
            names[i] = yure_wind_preset_name(i);
        else if (key->type == RIG_KEY_COMPLIANCE)
            names[i] = yure_material_name((int32_t)i);
    }
    if (key->choices || names[0])
        expect_choices(key, property, key->choices ? key->choices : names);
}

static void check_default(const rig_key *key, json_t *property, const char *defaults)
{
    json_t *stated = json_object_get(property, "default");
    const void *member = defaults + key->offset;
    const char *type = json_string_value(json_object_get(property, "type"));
    bool agrees = true;
    if (key->type == RIG_KEY_FLOAT)
        agrees = type && strcmp(type, "number") == 0 &&
                 (!stated || (float)json_number_value(stated) == *(const float *)member);
    else if (key->type == RIG_KEY_INTEGER)
        agrees = type && strcmp(type, "integer") == 0 &&
                 (!stated || json_integer_value(stated) == *(const int32_t *)member);
    else if (key->type == RIG_KEY_BOOL && stated)
        agrees = json_is_boolean(stated) && json_is_true(stated) == *(const bool *)member;
    else if (key->type == RIG_KEY_CHOICE && stated)
        agrees = strcmp(json_string_value(stated), key->choices[*(const int32_t *)member]) == 0;
    else if (key->type == RIG_KEY_VECTOR || key->type == RIG_KEY_QUATERNION)
        for (size_t i = 0; i < json_array_size(stated); ++i)
            agrees &= json_number_value(json_array_get(stated, i)) == ((const float *)member)[i];
    cr_expect(agrees, "the type or default of %s", key->name);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void check_record(const published *docs, const rig_record *record, json_t *schema,
                         const void *defaults)
{
    union {
        rig_item item;
        yure_rig_def rig;
    } own;
    if (record->init) {
        record->init(&own, 1);
        defaults = &own;
    }
    cr_assert(schema, "%s", record->noun);
    json_t *properties = json_copy(json_object_get(schema, "properties"));
    json_t *tuning = json_object_get(json_object_get(docs->schema, "$defs"), "tuning");
    if (json_object_get(schema, "$ref"))
        json_object_update(properties, json_object_get(tuning, "properties"));

    rig_key key;
    uint32_t count = 0, required = 0;
    for (; yure_rig_record_key(record, count, &key); ++count) {
        json_t *property = json_object_get(properties, key.name);
        cr_assert(property, "the schema's %s lacks %s", record->noun, key.name);
        check_choices(&key, property);
        check_default(&key, property, defaults);
        required += key.required && !key.kinds;
        cr_expect(strstr(docs->manual, key.name), "the manual lacks %s", key.name);
        bool is_written = strcmp(key.name, "preset") != 0 && key.name[0] != '$';
        cr_expect(!is_written || strstr(docs->every_key, test_format("\"%s\":", key.name)),
                  "version-1.rig.json lacks %s", key.name);
        if (key.record)
            check_record(docs, key.record, object_schema(docs, property), defaults);
    }
    cr_expect_eq(json_object_size(properties), count, "%s has extra keys", record->noun);
    if (record != &yure_rig_record)
        cr_expect_eq(json_array_size(json_object_get(schema, "required")), required);
    json_decref(properties);
}

static published load_published(void)
{
    published docs = {json_load_file(test_checkout_path("docs/rig.schema.json"), 0, NULL),
                      test_read_file(test_checkout_path("docs/rig-files.md"), NULL),
                      fixture_every_key()};
    cr_assert(docs.schema);
    return docs;
}

Test(config_schema, has_the_readers_keys_types_choices_and_defaults)
{
    published docs = load_published();
    check_record(&docs, &yure_rig_record, docs.schema, NULL);
    check_record(&docs, &yure_curve_key_record,
                 json_object_get(json_object_get(docs.schema, "$defs"), "curve_key"),
                 &(yure_key){0});
    json_decref(docs.schema);
}

/// Each bound must be refused from just outside. Other members may narrow it from inside.
static int check_bounds(json_t *schema, const char *before, const char *after)
{
    int checked = 0;
    const char *name;
    json_t *property;
    json_object_foreach (json_object_get(schema, "properties"), name, property) {
        for (int side = -1; side <= 1; side += 2) {
            json_t *bound = json_object_get(property, side < 0 ? "minimum" : "maximum");
            if (!bound)
                continue;
            double limit = json_number_value(bound);
            const char *type = json_string_value(json_object_get(property, "type"));
            double step = strcmp(type, "integer") == 0 || limit > 1e3 || limit < -1e3 ? 1 : 1e-3;
            yure_error error = fixture_refusal(
                test_format("%s\"%s\": %.9g%s", before, name, limit + side * step, after));
            EXPECT_TEXT(error.message, name);
            if (limit > 0.01 && limit < 1e6 && strcmp(name, "min") != 0)
                EXPECT_TEXT(error.message, test_format(" %g", limit));
            ++checked;
        }
    }
    return checked;
}

Test(config_schema, states_the_runtimes_ranges)
{
    static const char *const places[][3] = {
        {"tuning", "{\"chains\": [{\"roots\": [\"a0\"], ", "}]}"},
        {"chain", "{\"chains\": [{\"roots\": [\"a0\"], ", "}]}"},
        {"link", "{\"links\": [{\"bones\": [\"a1\", \"a2\"], ", "}], CHAINS"},
        {"sync", "{\"syncs\": [{\"bone\": \"hips\", ", "}], CHAINS"},
        {"force", "{\"forces\": [{", "}], CHAINS"},
        {"wind", "{\"forces\": [{\"wind\": {", "}}], CHAINS"},
        {"sleep", "{\"sleep\": {", "}, CHAINS"},
        {"auto_substeps", "{\"auto_substeps\": {", "}, CHAINS"},
        {"link_iterations", "{\"link_iterations\": {", "}, CHAINS"},
    };
    const char *chains = "\"chains\": [{\"roots\": [\"a0\"]}]}";
    published docs = load_published();
    cr_expect_gt(check_bounds(docs.schema, "{", test_format(", %s", chains)), 0);
    for (size_t i = 0; i < sizeof places / sizeof places[0]; ++i) {
        const char *after = places[i][2], *marker = strstr(after, "CHAINS");
        if (marker)
            after = test_format("%.*s%s", (int)(marker - after), after, chains);
        json_t *schema = json_object_get(json_object_get(docs.schema, "$defs"), places[i][0]);
        cr_expect_gt(check_bounds(schema, places[i][1], after), 0);
    }
    json_decref(docs.schema);
}
