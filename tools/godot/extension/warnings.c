// What is wrong with a modifier: shown beside the node in the editor, and logged once in a game.
#include "modifier.h"

#include <stdlib.h>

void warnings_add(gd_variant *warnings, char *message)
{
    GD_DO(warnings, "append", gd_text(message));
    free(message);
}

static void log_warning(gd_variant *node, const char *news)
{
    const bool has_path = gd_take_bool(GD_ASK(node, "is_inside_tree"));
    char *name = gd_take_text(GD_ASK(node, has_path ? "get_path" : "get_name"));
    char *message = gd_format("%s: %s", name, news);
    gd_warn(message);
    free(message);
    free(name);
}

void modifier_announce(modifier *self, const char *news)
{
    gd_variant node = gd_object(self->object);
    if (gd_is_in_editor()) // Deferred, since the editor asks at once, and a build may be under way.
        GD_DO(&node, "call_deferred", gd_text("update_configuration_warnings"));
    else if (news)
        log_warning(&node, news);
}

void modifier_note(modifier *self, yure_error *kept, yure_result result, const yure_error *error)
{
    const bool is_news = (result == YURE_OK) != (kept->code == YURE_OK);
    if (result == YURE_OK)
        kept->code = YURE_OK;
    else
        *kept = *error;
    if (is_news)
        modifier_announce(self, result == YURE_OK ? NULL : error->message);
}

static void add_refusal(gd_variant *warnings, const yure_error *refusal)
{
    if (refusal->code != YURE_OK)
        warnings_add(warnings, gd_format("%s", refusal->message));
}

static void add_idle_edits(gd_variant *warnings, modifier *self, const chain *idle)
{
    if (*idle->key)
        warnings_add(warnings, gd_format("The rig has no chain \"%s\", so the settings under "
                                         "chains/%s do nothing; revert them, or name a chain so",
                                         idle->key, idle->key));
    else if (gd_take_bool(GD_ASK(&self->root_bones, "is_empty")))
        warnings_add(warnings, gd_format("The settings under Tuning are for Root Bones, which is "
                                         "empty; revert them, and set chains/NAME/SETTING to tune "
                                         "a chain of the rig"));
}

gd_variant modifier_warnings(modifier *self)
{
    const bool is_built = modifier_prepare(self);
    gd_variant warnings = GD_ASK(&self->simulation.warnings, "duplicate");
    if (!is_built)
        return warnings;
    for (uint32_t i = 0; i < self->chains.count; ++i) {
        const chain *each = self->chains.all[i];
        if (each->index != YURE_NONE)
            add_refusal(&warnings, &each->refusal);
        else if (each->edited)
            add_idle_edits(&warnings, self, each);
    }
    for (int i = 0; i < REFUSAL_COUNT; ++i)
        add_refusal(&warnings, &self->refusals[i]);
    return warnings;
}
