#include "fixture.h"

#include <stdlib.h>

/// Cases use ` for ", to stay readable.
static const char *json(const char *text)
{
    char *copy = (char *)test_format("%s", text);
    for (char *at = strchr(copy, '`'); at; at = strchr(at, '`'))
        *at = '"';
    return copy;
}

static void expect_refusals(const char *const (*cases)[2], size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        yure_error error = fixture_refusal(json(cases[i][0]));
        EXPECT_TEXT(error.message, test_format("test.rig.json%s", json(cases[i][1])));
    }
}

#define EXPECT_REFUSALS(cases) expect_refusals(cases, sizeof(cases) / sizeof(cases)[0])
#define CHAIN(keys) "{`chains`: [\n{`roots`: [`a0`],\n" keys "}]}"
#define RIG(keys) "{`chains`: [{`roots`: [`a0`, `b0`]}],\n" keys "}"

Test(config_errors, misspellings_get_the_nearest_name)
{
    static const char *const cases[][2] = {
        {CHAIN("`stifness`: 1"),
         ":3: chains[0]: unknown key `stifness`; did you mean `stiffness`?"},
        {CHAIN("`LimitAngle`: 1"),
         ":3: chains[0]: unknown key `LimitAngle`; did you mean `limit_angle`"},
        {CHAIN("`excluded`: [`hair0`]"),
         ":3: chains[0].excluded[0]: no bone is named `hair0`; did you mean `hair_0`?"},
        {RIG("`contact`: `sweep`"),
         ":2: contact: `sweep` is not one of `point`, `swept`; did you mean `swept`"},
        {RIG("`links`: [{`ring`: `a00`}]"),
         ":2: links[0].ring: no chain is named `a00`; did you mean `a0`"},
        {RIG("`links`: [{`ring`: 0, `compliance`: `lether`}]"),
         ":2: links[0].compliance: `lether` is not"},
        {RIG("`damping`: 1"), ":2: unknown key `damping` here; move it inside `chains`"},
        {CHAIN("`colliders`: [`leg`]"), ":3: chains[0].colliders[0]: no collider is named `leg`"},
    };
    EXPECT_REFUSALS(cases);
}

Test(config_errors, wrong_shapes_of_value_say_what_was_expected)
{
    static const char *const cases[][2] = {
        {CHAIN("`damping`: `0.2`"), ":3: chains[0].damping: expected a number, without quotes"},
        {CHAIN("`gravity`: [0, -9,8, 0]"), ":3: chains[0].gravity: expected a vector as [x, y, z]"},
        {CHAIN("`subdivisions`: 1.5"), ":3: chains[0].subdivisions: expected a whole number"},
        {CHAIN("`radius`: 1e300"), ":3: chains[0].radius: this number is too large"},
        {CHAIN("`radius`: 1,250"), ":3: the comma in 1,250 could mark decimals or thousands"},
        {CHAIN("`base_bone`: 17"), ":3: chains[0].base_bone: no bone has this index"},
        {CHAIN("`base_bone`: `twin`"),
         ":3: chains[0].base_bone: `twin` is ambiguous: bones 15 and 16"},
        {RIG("`colliders`: [{`shape`: `sphere`}]"),
         ":2: colliders[0]: this collider needs the key `radius`"},
        {RIG("`colliders`: [{`shape`: `capsule`, `radius`: 1, `center`: [0, 0, 0]}]"),
         ":2: colliders[0].center: a capsule collider has no such key"},
        {RIG("`links`: [{}]"), ":2: links[0]: a link needs `bones`, `patterns` or `ring`"},
        {RIG("`links`: [{`bones`: [`a1`, `b1`], `ring`: 0}]"),
         ":2: links[0].ring: a pair link has no"},
        {RIG("`forces`: [{`kind`: `basic`, `preset`: `storm`}]"),
         ":2: forces[0].preset: presets are for"},
        {RIG("`units_per_meter`: 0"), ":2: units_per_meter: it must be above 0"},
        {"{`new_key`: 1,\n`version`: 3}", ":2: version: the file is version 3, newer than"},
    };
    EXPECT_REFUSALS(cases);
}

Test(config_errors, slips_of_hand_editing_are_explained)
{
    static const char *const cases[][2] = {
        {"", ":1: the file is empty"},
        {"[1]", ":1: this is not a rig file"},
        {CHAIN("`roots`: []"), ":3: duplicate key `roots`, first given on line 2"},
        {CHAIN("`alpha`: 1, `\\u0061lpha`: 1"), ":3: duplicate key `alpha`"},
        {CHAIN(""), ":2: JSON allows no trailing comma"},
        {CHAIN("`damping`: .2"), ":3: a JSON number starts with a digit or a minus"},
        {CHAIN("`damping`: +1"), ":3: a JSON number starts with a digit or a minus"},
        {CHAIN("`legacy_gravity`: True"), ":3: JSON spells true and false in lower case"},
        {CHAIN("`WorldDampingLocation`: 1"), ":3: chains[0]: unknown key `WorldDampingLocation`; "
                                             "did you mean `world_damping_location`?"},
        {CHAIN("// soft\n`damping`: 1"), ":3: JSON has no comments"},
        {CHAIN("“damping”: 1"), ":3: JSON takes only straight double quotes"},
        {CHAIN("`damping`: 1\n`alpha`: 1"), ":3: a comma is missing"},
        {CHAIN("`name`: `x\n"), ":3: a string is not closed"},
        {CHAIN("`damping`: NaN"), ":3: JSON has neither NaN"},
        {CHAIN("`damping`: soft"), ":3: not valid JSON at column 12: expected a value"},
        {CHAIN("`name`: `\\u0000`"), ":3: text cannot hold"},
        {CHAIN("`name`: `\\ud83d`"), ":3: a \\u escape is half of a character"},
        {CHAIN("`name`: `C:\\hair`"), ":3: a \\ in a string starts an escape"},
        {CHAIN("`alpha`: 1// soft\n"), ":3: JSON has no comments"},
        {CHAIN("alpha: 1"), ":3: not valid JSON at column 1: expected a key in quotes"},
        {"// mine\n{}", ":1: JSON has no comments"},
        {"{`chains`: [\n{", ":2: not valid JSON"},
    };
    EXPECT_REFUSALS(cases);
}

Test(config_errors, the_runtimes_refusals_gain_the_file_and_the_line)
{
    static const char *const cases[][2] = {
        {CHAIN("`damping`: 2"), ":3: chains[0].damping: 2 is out of range; use 0 to 1"},
        {CHAIN("`curves`: {\n`radius`: [[1, 1], [0, 1]]}"), ":4: chains[0].curves.radius: key 1"},
        {RIG("`auto_substeps`: {\n`max`: 401}"), ":3: auto_substeps.max: 401 is out of range"},
        {RIG("`link_iterations`: {`before`: 1,\n`after`: -1}"), ":3: link_iterations.after: -1"},
        {RIG("`colliders`: [{`name`: `ball`, `shape`: `sphere`,\n`radius`: -1}]"),
         ":3: colliders[0].radius (`ball`): -1 is negative"},
        {RIG("`links`: [{`ring`: 0},\n{`bones`: [`a1`, `a1`]}]"),
         ":3: links[1].bones: `a1` is linked to itself"},
        {"{`chains`: [{`roots`: [`a0`]}, {`roots`: [`b0`]}], `presets`: [{`name`: `x`},\n"
         "{`name`: `y`, `alpha`: 3}]}",
         ":2: presets[1].alpha (`y`): 3 is out of range"},
        {"{}", ": chains: is empty"},
    };
    EXPECT_REFUSALS(cases);
}

Test(config_errors, warnings_gain_them_too)
{
    const char *text = json(RIG("`colliders`: [{`bone`: `hips`, `shape`: `sphere`, `radius`: 1}]"));
    const char *warnings = "";
    yure_source source = fixture_source("w.json", text, strlen(text));
    source.warn = collect_warning;
    source.warn_user = (void *)&warnings;
    yure_rig *rig = NULL;
    cr_assert_eq(yure_rig_load(&source, fixture_bones(), FIXTURE_BONES, &rig, NULL), YURE_OK);
    yure_rig_destroy(rig);
    EXPECT_TEXT(warnings, "w.json:2: colliders[0] swallows");
}

static const char *repeated(const char *head, const char *piece, size_t count, const char *tail)
{
    char *text = test_keep(malloc(strlen(head) + strlen(piece) * count + strlen(tail) + 1));
    char *end = stpcpy(text, head);
    while (count-- > 0)
        end = stpcpy(end, piece);
    stpcpy(end, tail);
    return text;
}

Test(config_errors, input_past_a_limit_is_refused)
{
    const char *texts[] = {
        repeated("{\"chains\": ", "[", 100000, ""),
        repeated("{\"chains\": [", "{},", 1000000, "{}]}"),
        repeated("{\"forces\": [", "{},", YURE_MAX_FORCES, "{}]}"),
        repeated("{\"forces\": [{\"name\": \"", "x", YURE_MAX_NAME_LENGTH + 1, "\"}]}"),
        repeated("{", "                ", YURE_MAX_CONFIG_BYTES / 16, "}"),
    };
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; ++i)
        cr_expect_eq(fixture_refusal(texts[i]).code, YURE_ERROR_LIMIT, "case %zu", i);
}

Test(config_errors, a_file_cut_short_anywhere_is_refused)
{
    const char *text = fixture_every_key();
    for (int length = 0; length < (int)strlen(text) - 1; length += 7)
        cr_assert_eq(fixture_refusal(test_format("%.*s", length, text)).code, YURE_ERROR_FORMAT);
}

Test(config_errors, missing_arguments_are_refused)
{
    yure_source source = fixture_source("t", "{}", 2), unset = {0};
    yure_rig_file *file = NULL;
    yure_text text;
    cr_expect_eq(yure_rig_file_read(NULL, fixture_bones(), 1, &file, NULL), YURE_ERROR_ARGUMENT);
    cr_expect_eq(yure_rig_file_read(&unset, fixture_bones(), 1, &file, NULL), YURE_ERROR_ARGUMENT);
    cr_expect_eq(yure_rig_file_read(&source, NULL, 1, &file, NULL), YURE_ERROR_ARGUMENT);
    cr_expect_eq(yure_rig_file_read(&source, fixture_bones(), 1, NULL, NULL), YURE_ERROR_ARGUMENT);
    cr_expect_eq(yure_rig_file_write(NULL, &text, NULL), YURE_ERROR_ARGUMENT);
    cr_expect_null(file);
}
