#include "reference.h"

#include <string.h>

static void write_default_cell(FILE *out, const rig_record *record, const rig_key *key)
{
    const default_text initial = default_of(record, key);
    const char *text = initial.text + (*initial.text == '"');
    if (has_metric_default(key)) {
        fprintf(out, "%s ", text);
        write_unit(out, key->field->unit, "m");
    } else if (*text) {
        fprintf(out, "`%.*s`", (int)strcspn(text, "\""), text);
    } else if (key->required && (record->fields != YURE_FIELDS_LINK)) {
        fputs("required", out);
    }
}

static void write_row(FILE *out, const rig_record *record, const rig_key *key)
{
    fputs("| `", out);
    if (record->fields == YURE_FIELDS_PROJECT)
        write_capitalised(out, key->name);
    else
        fputs(key->field ? key->field->name : key->name, out);
    fputs("` | ", out);
    write_form(out, MANUAL, key);
    if (key->field && key->field->unit != YURE_UNIT_NONE) {
        fputs(", in ", out);
        write_unit(out, key->field->unit, "units");
    }
    fputs(" | ", out);
    write_default_cell(out, record, key);
    fputs(" | ", out);
    for (uint32_t kind = 0, kinds = key->field ? key->kinds : 0; kinds; ++kind, kinds >>= 1U)
        if (kinds & 1U)
            fprintf(out, "`%s`%s ", yure_rig_kind_names(record)[kind], kinds > 1 ? "," : ":");
    fprintf(out, "%s |\n", key->help);
}

static const rig_record *record_named(const char *noun)
{
    static const rig_record project = {.noun = "project", .fields = YURE_FIELDS_PROJECT};
    for (size_t i = 0; record_at(i); ++i)
        if (strcmp(record_at(i)->noun, noun) == 0)
            return record_at(i);
    return strcmp(project.noun, noun) == 0 ? &project : NULL;
}

bool write_manual_table(FILE *out, const char *part)
{
    const rig_record *record = record_named(part);
    if (!record)
        return false;
    fputs("\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n", out);
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);) {
        const rig_record *inner = walk.key.record;
        if (!walk.key.of_tuning)
            write_row(out, record, &walk.key);
        if (record->fields == YURE_FIELDS_JOINT) // Its one group is in the chain's table.
            continue;
        for (rig_walk group = {.record = inner};
             inner && inner->group && yure_rig_next_key(&group);)
            write_row(out, inner, &group.key);
    }
    fputs("\n", out);
    return true;
}
