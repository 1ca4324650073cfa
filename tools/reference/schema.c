#include "reference.h"

static void write_property(FILE *out, const rig_record *record, const rig_key *key)
{
    const default_text initial = default_of(record, key);
    fprintf(out, "\"%s\": {\"description\": \"%s", key->name, key->help);
    if (has_metric_default(key)) {
        fprintf(out, " Default: %s ", initial.text);
        write_unit(out, key->field->unit, "m");
        fputs(".", out);
    }
    fputs("\", ", out);
    write_form(out, SCHEMA, key);
    if (*initial.text && !has_metric_default(key))
        fprintf(out, ", \"default\": %s", initial.text);
    fputs("}", out);
}

/// Lists the keys that all of the kinds have, or just the required ones.
static void write_names(FILE *out, const rig_record *record, uint32_t kinds, bool required)
{
    const char *before = "";
    fputs("[", out);
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);) {
        const bool applies = !walk.key.kinds || (walk.key.kinds & kinds) == kinds;
        if (applies && (walk.key.required || !required)) {
            fprintf(out, "%s\"%s\"", before, walk.key.name);
            before = ", ";
        }
    }
    fputs("]", out);
}

/// A collider names its kind. A link's follows from the key that it has.
static void write_kinds(FILE *out, const rig_record *record, const char *indent)
{
    const char *const *kinds = yure_rig_kind_names(record);
    const bool is_named = record->fields == YURE_FIELDS_COLLIDER;
    fprintf(out, "%s\"%s\": [", indent, is_named ? "allOf" : "oneOf");
    for (uint32_t i = 0; kinds[i]; ++i) {
        fprintf(out, "%s\n%s  ", i ? "," : "", indent);
        if (is_named)
            fprintf(out, "{\"if\": {\"properties\": {\"shape\": {\"const\": \"%s\"}}}, \"then\": ",
                    kinds[i]);
        fputs("{\"required\": ", out);
        write_names(out, record, 1U << i, true);
        fputs(", \"propertyNames\": {\"enum\": ", out);
        write_names(out, record, 1U << i, false);
        fputs(is_named ? "}}}" : "}}", out);
    }
    fprintf(out, "\n%s],\n", indent);
}

static void write_object(FILE *out, const rig_record *record, const char *indent)
{
    const char *before = "";
    fprintf(out, "%s\"properties\": {", indent);
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);) {
        if (walk.key.of_tuning)
            continue;
        fprintf(out, "%s\n%s  ", before, indent);
        write_property(out, record, &walk.key);
        before = ",";
    }
    fprintf(out, "\n%s},\n", indent);
    if (record->kind_offset)
        write_kinds(out, record, indent);
    if (record->fields == YURE_FIELDS_CHAIN)
        fprintf(out,
                "%s\"anyOf\": [{\"required\": [\"roots\"]}, {\"required\": [\"joints\"]}],\n"
                "%s\"if\": {\"properties\": {\"model\": {\"not\": {\"const\": \"vrm\"}}}},\n"
                "%s\"then\": {\"properties\": {\"stiffness\": {\"maximum\": %g}}},\n",
                indent, indent, indent, yure_tuning_field(YURE_SETTING_STIFFNESS)->max);
    fprintf(out, "%s\"type\": \"object\", \"required\": ", indent);
    if (record == &yure_rig_record)
        fputs("[\"chains\"]", out);
    else
        write_names(out, record, UINT32_MAX, true);
    if (has_tuning(record))
        fputs(", \"$ref\": \"#/$defs/tuning\", \"unevaluatedProperties\": false", out);
    else if (record->fields != YURE_FIELDS_TUNING)
        fputs(", \"additionalProperties\": false", out);
}

bool write_schema(FILE *out, const char *part)
{
    (void)part;
    fputs("{\n  \"$schema\": \"https://json-schema.org/draft/2020-12/schema\",\n"
          "  \"$comment\": \"Written by tools/reference/write.sh.\",\n"
          "  \"title\": \"Yure rig file\",\n"
          "  \"description\": \"Lengths are in the component's units, times in seconds, angles in "
          "degrees.\",\n",
          out);
    write_object(out, &yure_rig_record, "  ");
    fputs(",\n  \"$defs\": {\n", out);
    for (size_t i = 1; record_at(i); ++i) {
        fputs("    \"", out);
        write_joined(out, record_at(i)->noun);
        fputs("\": {\n", out);
        write_object(out, record_at(i), "      ");
        fputs("\n    },\n", out);
    }
    fprintf(out,
            "    \"name\": {\"type\": \"string\", \"maxLength\": %d},\n"
            "    \"reference\": {\"description\": \"A name, or an index from 0.\", "
            "\"type\": [\"string\", \"integer\"]},\n"
            "    \"curve\": {\"type\": \"array\", \"maxItems\": %d, \"items\": {\"anyOf\": "
            "[{\"type\": \"array\", \"items\": {\"type\": \"number\"}, \"minItems\": 2, "
            "\"maxItems\": 2}, {\"$ref\": \"#/$defs/curve_key\"}]}}\n  }\n}\n",
            YURE_MAX_NAME_LENGTH, YURE_MAX_CURVE_KEYS);
    return true;
}
