/// Runs the tool and reads what it prints. All results live until the test ends.
#ifndef YURE_TESTS_CLI_TOOL_H
#define YURE_TESTS_CLI_TOOL_H

#include "authoring/transform.h"
#include "support/paths.h"
#include "support/run.h"
#include "support/text.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

/// The arguments that play a scene of tests/cases.
#define CASE(model, rig)                                                                   \
    test_case_path(model ".glb"), "--rig", test_case_path(rig ".rig.json"), "--component", \
        "component"

/// One line on standard error that has all the parts, nothing on standard output, and exit 2.
#define EXPECT_REFUSAL(run, ...) tool_expect_refusal(run, (const char *[]){__VA_ARGS__, NULL})

void tool_expect_refusal(test_run run, const char *const *parts);

/// What a run printed. It must have succeeded.
const char *tool_output(test_run run);

typedef struct csv_row {
    int frame, steps;
    double time;
    char bone[64];
    dvec3 position;
    dquat rotation;
} csv_row;

typedef struct csv_table {
    csv_row *rows;
    size_t row_count, bone_count, frame_count;
} csv_table;

#define SIMULATE(...) tool_parse_csv(tool_output(RUN_YURE("simulate", __VA_ARGS__)))

csv_table tool_parse_csv(const char *text);

const csv_row *csv_find(csv_table table, size_t frame, const char *bone);

/// The results of a comparison that ended with this exit code.
#define COMPARE(exit_code, ...) \
    tool_parse_json(RUN_YURE("compare", "--json", __VA_ARGS__), exit_code)

json_t *tool_parse_json(test_run run, int exit_code);

/// Each fails the test if the member is missing, or of another type.
double number_at(json_t *object, const char *key);
const char *text_at(json_t *object, const char *key);
json_t *item_at(json_t *object, const char *list, size_t index);

size_t count_at(json_t *object, const char *list);

json_t *find_row(json_t *results, const char *mode, const char *rate);

/// The item of the object's "chains" that has this name.
json_t *find_chain(json_t *object, const char *name);

/// The highest value of a measure among the rows of a mode.
double worst_of(json_t *results, const char *mode, const char *key);

/// Writes a rig of tests/cases, changed, into the test's folder.
const char *changed_rig(const char *name, const char *old, const char *with);

/// Runs a command line in a shell that finds `yure`.
test_run tool_shell(const char *line);

#endif
