// The rig reader's parser, held to Jansson's verdicts.
#include "config/json.h"
#include "fixture.h"

#include <jansson.h>

// NOLINTNEXTLINE(misc-no-recursion)
static bool agree(const yure_json *ours, json_t *theirs)
{
    if (ours->type == YURE_JSON_STRING)
        return json_is_string(theirs) && strcmp(ours->string, json_string_value(theirs)) == 0;
    if (ours->type == YURE_JSON_NUMBER)
        return json_is_number(theirs) && ours->number == json_number_value(theirs);
    if (ours->type == YURE_JSON_BOOL)
        return json_is_boolean(theirs) && (ours->number != 0) == json_is_true(theirs);
    if (ours->type == YURE_JSON_NULL)
        return json_is_null(theirs);
    const bool is_object = ours->type == YURE_JSON_OBJECT;
    bool same = json_typeof(theirs) == (is_object ? JSON_OBJECT : JSON_ARRAY) &&
                ours->count == json_object_size(theirs) + json_array_size(theirs);
    for (const yure_json *child = ours->first; same && child; child = child->next)
        same = agree(child, is_object ? json_object_get(theirs, child->key)
                                      : json_array_get(theirs, child->index));
    return same;
}

static bool has_comma_between_digits(const char *text)
{
    for (const char *comma = strchr(text + 1, ','); comma; comma = strchr(comma + 1, ','))
        if (strspn(comma - 1, "0123456789") > 0 && strspn(comma + 1, "0123456789") > 0)
            return true;
    return false;
}

Test(config_json, takes_and_refuses_what_a_strict_parser_does)
{
    static const char valid[] =
        "{\"a\": [10, -0.5e+2, 0, true, false, null, {}, []],\n"
        "\"b\": {\"c\\u00e9\": \"\\ud83d\\ude00\\n\\\\\\/髪\", \"a\": 1E3}}";
    static const char marks[] = "{}[],:\" \t\n\\01.-+eEtfnux/'";
    uint32_t random = 1, taken = 0;
    for (int round = 0; round < 20000; ++round) {
        char text[sizeof valid];
        memcpy(text, valid, sizeof text);
        for (int edit = 0; edit < round % 4; ++edit) {
            random = random * 1664525U + 1013904223U;
            char *at = text + 1 + (random >> 8U) % (strlen(text) - 1);
            if (random >> 30U == 0)
                memmove(at, at + 1, strlen(at));
            else
                *at = marks[(random >> 20U) % (sizeof marks - 1)];
        }
        if (has_comma_between_digits(text)) // After a key we take that as a decimal comma.
            continue;
        const yure_source source = fixture_source("t", text, strlen(text));
        yure_arena arena = {0};
        const yure_json *ours = NULL;
        const bool is_taken = yure_json_read(&source, &arena, &ours, NULL) == YURE_OK;
        json_t *theirs = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, NULL);
        if (is_taken != (theirs != NULL) || (is_taken && !agree(ours, theirs)))
            cr_assert_fail("%s", text);
        taken += is_taken;
        json_decref(theirs);
        yure_arena_release(&arena);
    }
    cr_expect(taken > 5000 && taken < 15000, "%u", taken);
}
