#include "cli/tool.h"

#include <stdio.h>
#include <stdlib.h>

void tool_expect_refusal(test_run run, const char *const *parts)
{
    cr_expect_eq(run.exit_code, 2, "exit %d: %s", run.exit_code, run.err);
    cr_expect_str_empty(run.out);
    const char *line_end = strchr(run.err, '\n');
    cr_expect(line_end && !line_end[1], "not one line: %s", run.err);
    for (; *parts; ++parts)
        EXPECT_TEXT(run.err, *parts);
}

const char *tool_output(test_run run)
{
    cr_assert_eq(run.exit_code, 0, "exit %d: %s", run.exit_code, run.err);
    return run.out;
}

static const char *parse_row(const char *line, csv_row *row)
{
    char *next = NULL;
    row->frame = (int)strtol(line, &next, 10);
    row->time = strtod(next + 1, &next);
    row->steps = (int)strtol(next + 1, &next, 10);
    int length = (int)strcspn(next + 1, ",");
    snprintf(row->bone, sizeof row->bone, "%.*s", length, next + 1);
    next += length + 1;
    double values[7];
    for (int i = 0; i < 7; ++i)
        values[i] = strtod(next + 1, &next);
    row->position = (dvec3){values[0], values[1], values[2]};
    row->rotation = (dquat){values[3], values[4], values[5], values[6]};
    if (*next != '\n' || !isfinite(dvec3_length(row->position) + row->rotation.w))
        cr_assert_fail("bad row: %.150s", line);
    return next + 1;
}

csv_table tool_parse_csv(const char *text)
{
    static const char HEADER[] = "frame,time,steps,bone,x,y,z,qx,qy,qz,qw\n";
    cr_assert(strncmp(text, HEADER, strlen(HEADER)) == 0, "bad header: %.80s", text);
    csv_table table = {.rows = test_keep(calloc(strlen(text) / 20, sizeof(csv_row)))};
    for (text += strlen(HEADER); *text; ++table.row_count) {
        text = parse_row(text, &table.rows[table.row_count]);
        table.bone_count += table.rows[table.row_count].frame == 0;
        table.frame_count = (size_t)table.rows[table.row_count].frame + 1;
    }
    cr_assert_eq(table.row_count, table.bone_count * table.frame_count);
    return table;
}

const csv_row *csv_find(csv_table table, size_t frame, const char *bone)
{
    const csv_row *rows = &table.rows[frame * table.bone_count];
    for (size_t i = 0; frame < table.frame_count && i < table.bone_count; ++i)
        if (strcmp(rows[i].bone, bone) == 0)
            return &rows[i];
    cr_assert_fail("no row for %s in frame %zu", bone, frame);
    abort();
}

static void *keep_allocation(size_t size)
{
    return test_keep(malloc(size));
}

static void keep_until_the_end(void *block)
{
    (void)block;
}

json_t *tool_parse_json(test_run run, int exit_code)
{
    cr_assert_eq(run.exit_code, exit_code, "exit %d: %s", run.exit_code, run.err);
    json_error_t error;
    json_set_alloc_funcs(keep_allocation, keep_until_the_end);
    json_t *results = json_loads(run.out, 0, &error);
    json_set_alloc_funcs(malloc, free);
    cr_assert(results, "line %d: %s", error.line, error.text);
    return results;
}

double number_at(json_t *object, const char *key)
{
    cr_assert(json_is_number(json_object_get(object, key)), "\"%s\" is no number", key);
    return json_number_value(json_object_get(object, key));
}

const char *text_at(json_t *object, const char *key)
{
    cr_assert(json_is_string(json_object_get(object, key)), "\"%s\" is no string", key);
    return json_string_value(json_object_get(object, key));
}

size_t count_at(json_t *object, const char *list)
{
    cr_assert(json_is_array(json_object_get(object, list)), "\"%s\" is no list", list);
    return json_array_size(json_object_get(object, list));
}

json_t *item_at(json_t *object, const char *list, size_t index)
{
    cr_assert_lt(index, count_at(object, list), "\"%s\" is too short", list);
    return json_array_get(json_object_get(object, list), index);
}

json_t *find_row(json_t *results, const char *mode, const char *rate)
{
    for (size_t i = 0;; ++i) {
        json_t *row = item_at(results, "rows", i);
        if (strcmp(text_at(row, "mode"), mode) == 0 && strcmp(text_at(row, "rate"), rate) == 0)
            return row;
    }
}

json_t *find_chain(json_t *object, const char *name)
{
    for (size_t i = 0;; ++i)
        if (strcmp(text_at(item_at(object, "chains", i), "name"), name) == 0)
            return item_at(object, "chains", i);
}

double worst_of(json_t *results, const char *mode, const char *key)
{
    double worst = NAN;
    for (size_t i = 0; i < count_at(results, "rows"); ++i)
        if (strcmp(text_at(item_at(results, "rows", i), "mode"), mode) == 0)
            worst = fmax(worst, number_at(item_at(results, "rows", i), key));
    return worst;
}

const char *changed_rig(const char *name, const char *old, const char *with)
{
    const char *rig = test_read_file(test_case_path(test_format("%s.rig.json", name)), NULL);
    return test_write_text("changed.rig.json", replaced(rig, old, with));
}

test_run tool_shell(const char *line)
{
    return test_run_program((const char *[]){
        "bash", "-c", test_format("PATH=\"$0:$PATH\"; %s", line), test_build_path(""), NULL});
}
