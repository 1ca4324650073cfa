#include "json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void adopt(yure_json *parent, yure_json *child)
{
    child->parent = parent;
    child->index = parent->count++;
    if (parent->last)
        parent->last->next = child;
    else
        parent->first = child;
    parent->last = child;
}

void yure_json_add(yure_json_builder *builder, const char *key, yure_json_type type, double number,
                   const char *string)
{
    yure_arena *arena = builder->arena;
    yure_json *value =
        arena->failed ? NULL : (yure_json *)yure_arena_array(arena, 1, sizeof *value);
    if (!value)
        return;
    value->type = type;
    value->number = number;
    value->key = key;
    value->string = string ? yure_arena_string(arena, string, strlen(string)) : NULL;
    value->line = builder->line;

    if (builder->open)
        adopt(builder->open, value);
    else
        builder->root = value;
    if (type == YURE_JSON_ARRAY || type == YURE_JSON_OBJECT)
        builder->open = value;
}

void yure_json_close(yure_json_builder *builder)
{
    if (builder->open && !builder->arena->failed)
        builder->open = builder->open->parent;
}

void yure_json_drop_after(yure_json *parent, yure_json *previous)
{
    *(previous ? &previous->next : &parent->first) = NULL;
    parent->last = previous;
    --parent->count;
}

static const yure_json *find_member(const yure_json *object, const char *key, size_t length)
{
    if (!object || object->type != YURE_JSON_OBJECT)
        return NULL;
    const yure_json *member = object->first;
    while (member && (strncmp(member->key, key, length) != 0 || member->key[length] != '\0'))
        member = member->next;
    return member;
}

const yure_json *yure_json_member(const yure_json *object, const char *key)
{
    return find_member(object, key, strlen(key));
}

void yure_json_path(const yure_json *value, char path[YURE_JSON_PATH_CAPACITY])
{
    const yure_json *steps[YURE_JSON_MAX_DEPTH];
    size_t depth = 0;
    for (; value && value->parent && depth < YURE_JSON_MAX_DEPTH; value = value->parent)
        steps[depth++] = value;
    path[0] = '\0';
    while (depth > 0) {
        const yure_json *step = steps[--depth];
        size_t used = strlen(path);
        size_t room = YURE_JSON_PATH_CAPACITY - used;
        if (step->key)
            (void)snprintf(path + used, room, "%s%s", used ? "." : "", step->key);
        else
            (void)snprintf(path + used, room, "[%u]", (unsigned)step->index);
    }
}

static const yure_json *find_element(const yure_json *array, unsigned long index)
{
    const yure_json *element = array->first;
    while (element && element->index != index)
        element = element->next;
    return element;
}

const yure_json *yure_json_follow(const yure_json *root, const char *path)
{
    const yure_json *value = root;
    for (path += strspn(path, "."); *path; path += strspn(path, "].")) {
        size_t length = 1 + strcspn(path + 1, ".[]");
        const yure_json *child = *path == '[' ? find_element(value, strtoul(path + 1, NULL, 10))
                                              : find_member(value, path, length);
        if (!child)
            break;
        value = child;
        path += length;
    }
    return value;
}
