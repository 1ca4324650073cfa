#include "rig_messages.h"

#include "problem.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void replace(char path[YURE_JSON_PATH_CAPACITY], const char *member, const char *key)
{
    char *found = strstr(path, member);
    if (!found)
        return;
    char rest[YURE_JSON_PATH_CAPACITY];
    (void)snprintf(rest, sizeof rest, "%s", found + strlen(member));
    (void)snprintf(found, YURE_JSON_PATH_CAPACITY - (size_t)(found - path), "%s%s", key, rest);
}

/// An entry without a chain became one preset for each, which shifted the indices.
static void renumber_preset(const yure_json *root, char path[YURE_JSON_PATH_CAPACITY])
{
    static const char prefix[] = "presets[";
    const yure_json *chains = yure_json_member(root, "chains");
    const yure_json *presets = yure_json_member(root, "presets");
    if (!chains || !presets || strncmp(path, prefix, strlen(prefix)) != 0)
        return;
    unsigned long index = strtoul(path + strlen(prefix), NULL, 10);
    unsigned long made = 0;
    for (const yure_json *entry = presets->first; entry; entry = entry->next) {
        made += yure_json_member(entry, "chain") ? 1 : chains->count;
        if (index < made) {
            char built[32];
            char written[32];
            (void)snprintf(built, sizeof built, "[%lu]", index);
            (void)snprintf(written, sizeof written, "[%u]", (unsigned)entry->index);
            replace(path, built, written);
            return;
        }
    }
}

void yure_rig_message_place(const char *file, const yure_json *root, yure_result code,
                            const char *message, yure_error *placed)
{
    static const char *const spellings[][2] = {
        {".tuning.", "."},
        {".shape.", "."},
        {"link_iterations_", "link_iterations."},
        {".keys[", "["},
        {".curves[0]", ".curves.x"},
        {".curves[1]", ".curves.y"},
        {".curves[2]", ".curves.z"},
    };
    char path[YURE_JSON_PATH_CAPACITY];
    size_t length = strspn(message, "abcdefghijklmnopqrstuvwxyz0123456789_.[]");
    (void)snprintf(path, sizeof path, "%.*s", (int)length, message);
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; ++i)
        replace(path, spellings[i][0], spellings[i][1]);
    renumber_preset(root, path);

    // A message about "bones[3]" means the skeleton's, not the file's list of LODs.
    const yure_json *value = strncmp(path, "bones", 5) == 0 ? root : yure_json_follow(root, path);
    yure_place place = {file, value == root ? 0 : value->line};
    yure_problem(placed, code, place, "%s%s", path, message + length);
}
