// Reads a rig file, from the project or from the text that stands for a modifier's resources.
#include "config/problem.h"
#include "modifier.h"

#include <stdlib.h>
#include <string.h>

// Resources have no lines, so their messages start at the key.
void source_warn(const rig_source *self, gd_variant *warnings, const char *message)
{
    const char *colon = strncmp(message, "line ", 5) == 0 ? strchr(message, ':') : NULL;
    if (self->path || !gd_is_set(&self->bytes))
        warnings_add(warnings, gd_format("%s", message));
    else
        warnings_add(warnings, gd_format("Rig: %s", colon ? colon + 2 : message));
}

static void spell_as_imported(void *spellings, char *name, size_t capacity)
{
    (void)capacity;
    const gd_variant in_file = gd_text(name);
    gd_validate_name(name);
    gd_set(spellings, name, in_file);
}

yure_source source_bytes(rig_source *self)
{
    yure_source source = yure_source_of(self->path, "", (size_t)gd_size(&self->bytes));
    if (source.byte_count > 0)
        source.bytes = gd.packed_byte_array_operator_index_const(gd_inside(&self->bytes), 0);
    return source;
}

static void keep_warning(void *warnings, const char *message)
{
    warnings_add(warnings, gd_format("%s", message));
}

static void parse(rig_source *self, const skeleton *body, gd_variant *warnings)
{
    self->spellings = gd_empty(GD_TYPE(DICTIONARY));
    yure_source source = source_bytes(self);
    source.warn = keep_warning;
    source.warn_user = warnings;
    source.resolve_name = spell_as_imported;
    source.resolve_user = &self->spellings;
    yure_error error;
    if (yure_rig_file_read(&source, body->bones, body->bone_count, &self->file, &error) != YURE_OK)
        source_warn(self, warnings, error.message);
}

// Through FileAccess, which also reads from an exported game's pack.
rig_source source_from_file(const char *path_or_uid, const skeleton *body, gd_variant *warnings)
{
    rig_source self = {.path =
                           gd_take_text(gd_call_static("ResourceUID", "ensure_path", path_or_uid))};
    if (!gd_take_bool(gd_call_static("FileAccess", "file_exists", self.path))) {
        warnings_add(warnings,
                     gd_format("Rig File: there is no file \"%s\"; choose another, or add it to "
                               "the export's resources",
                               *self.path ? self.path : path_or_uid));
    } else if (gd_take_int(gd_call_static("FileAccess", "get_size", self.path)) >
               YURE_MAX_CONFIG_BYTES) {
        warnings_add(warnings,
                     gd_format("Rig File: \"%s\" is over %d MiB, too large for a rig file; choose "
                               "another",
                               self.path, YURE_MAX_CONFIG_BYTES >> 20));
    } else {
        self.bytes = gd_call_static("FileAccess", "get_file_as_bytes", self.path);
        parse(&self, body, warnings);
    }
    return self;
}

rig_source source_from_text(const char *text, const skeleton *body, gd_variant *warnings)
{
    gd_variant string = gd_text(text);
    rig_source self = {.bytes = GD_ASK(&string, "to_utf8_buffer")};
    gd_drop(string);
    parse(&self, body, warnings);
    return self;
}

void source_release(rig_source *self)
{
    yure_rig_file_destroy(self->file);
    gd_drop(self->bytes);
    gd_drop(self->spellings);
    free(self->path);
}
