#include "reference.h"

static void write_interface(FILE *out, const rig_record *record)
{
    const bool is_tuning = record->fields == YURE_FIELDS_TUNING;
    fprintf(out, "// prettier-ignore\nexport interface %s", is_tuning ? "" : "Rig");
    write_capitalised(out, record->noun);
    fprintf(out, "%s {\n", has_tuning(record) ? " extends Partial<Tuning>" : "");
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);) {
        const rig_key *key = &walk.key;
        if (key->of_tuning)
            continue;
        const bool is_always_there = is_tuning || (key->required && !key->kinds);
        fprintf(out, "  /** %s */\n  %s%s: ", key->help, key->name, is_always_there ? "" : "?");
        write_form(out, TYPESCRIPT, key);
        fputs(";\n", out);
    }
    fputs("}\n\n", out);
}

bool write_typescript(FILE *out, const char *part)
{
    (void)part;
    fputs("\n/** The settings that take a curve along the chain, in the order of yure_setting. */\n"
          "export const CURVED_SETTINGS = [\n",
          out);
    for (uint32_t i = 0; i < YURE_SETTING_COUNT; ++i)
        fprintf(out, "  '%s',\n", yure_tuning_field(i)->name);
    fputs("] as const;\n\n", out);
    for (size_t i = 0; record_at(i); ++i)
        write_interface(out, record_at(i));
    return true;
}
