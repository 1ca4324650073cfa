#include "rig_messages.h"

#include "config/problem.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// An entry without a chain became one preset for each, which shifted the indices.
static void renumber_preset(const yure_json *root, char path[YURE_JSON_PATH_CAPACITY])
{
    static const char prefix[] = "presets[";
    const yure_json *chains = yure_json_member(root, "chains");
    const yure_json *presets = yure_json_member(root, "presets");
    if (!chains || !presets || strncmp(path, prefix, strlen(prefix)) != 0)
        return;
    char *end = NULL;
    unsigned long index = strtoul(path + strlen(prefix), &end, 10);
    unsigned long made = 0;
    for (const yure_json *entry = presets->first; entry; entry = entry->next) {
        made += yure_json_member(entry, "chain") ? 1 : chains->count;
        if (index < made) {
            char rest[64];
            (void)snprintf(rest, sizeof rest, "%s", end);
            (void)snprintf(path, YURE_JSON_PATH_CAPACITY, "%s%u%s", prefix, (unsigned)entry->index,
                           rest);
            return;
        }
    }
}

void yure_rig_message_place(const char *file, const yure_json *root, yure_result code,
                            const char *message, yure_error *placed)
{
    char path[YURE_JSON_PATH_CAPACITY];
    size_t length = strspn(message, "abcdefghijklmnopqrstuvwxyz0123456789_.[]");
    (void)snprintf(path, sizeof path, "%.*s", (int)length, message);
    renumber_preset(root, path);

    // A message about "bones[3]" means the skeleton's, not the file's list of LODs.
    const yure_json *value = strncmp(path, "bones", 5) == 0 ? root : yure_json_follow(root, path);
    yure_place place = {file, value == root ? 0 : value->line};
    yure_problem(placed, code, place, "%s%s", path, message + length);
}
