#include "fuzz/support/fuzz.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/// A value's place in an array or an object.
typedef struct slot {
    json_t *parent, *value;
    const char *key; ///< NULL in an array.
    size_t index;
} slot;

enum { MAX_SLOTS = 8192 };

static size_t pick(unsigned *seed, size_t count)
{
    return (size_t)rand_r(seed) % count;
}

/// Lists the document breadth first. Slot 0 is the root, which has no parent.
static size_t list_slots(json_t *root, slot *slots)
{
    size_t count = 1;
    slots[0] = (slot){.value = root};
    for (size_t i = 0; i < count; ++i) {
        json_t *parent = slots[i].value, *value = NULL;
        const char *key = NULL;
        size_t index = 0;
        json_array_foreach (parent, index, value)
            if (count < MAX_SLOTS)
                slots[count++] = (slot){parent, value, NULL, index};
        json_object_foreach (parent, key, value)
            if (count < MAX_SLOTS)
                slots[count++] = (slot){parent, value, key, 0};
    }
    return count;
}

static json_t *mutated_string(const json_t *old)
{
    uint8_t text[2048];
    size_t size = json_string_length(old) < sizeof text ? json_string_length(old) : sizeof text;
    memcpy(text, json_string_value(old), size);
    size = LLVMFuzzerMutate(text, size, sizeof text);
    return json_stringn((const char *)text, size); // NULL if it is no longer UTF-8.
}

static json_t *new_value(const json_t *old, unsigned *seed)
{
    static const char *const extremes[] = {
        "0",     "-1",   "0.5",   "255",  "65536", "2147483647", "4294967296", "1e8", "-1e8",
        "1e-40", "3e38", "1e300", "1e-7", "null",  "true",       "false",      "[]",  "{}",
    };
    if (json_is_string(old) && pick(seed, 4))
        return mutated_string(old);
    if (json_is_number(old) && pick(seed, 2))
        return json_integer((json_int_t)pick(seed, 24));
    return json_loads(extremes[pick(seed, sizeof extremes / sizeof extremes[0])], JSON_DECODE_ANY,
                      NULL);
}

static void replace(slot at, json_t *value)
{
    if (at.key)
        json_object_set_new(at.parent, at.key, value);
    else
        json_array_set_new(at.parent, at.index, value);
}

static void mutate(slot at, slot other, unsigned *seed)
{
    switch (pick(seed, 8)) {
    case 0:
        if (at.key)
            json_object_del(at.parent, at.key);
        else
            json_array_remove(at.parent, at.index);
        break;
    case 1: // A sibling: the same element again, or a member from elsewhere.
        if (at.key)
            json_object_set_new(at.parent, other.key, json_deep_copy(other.value));
        else
            json_array_append_new(at.parent, json_deep_copy(at.value));
        break;
    case 2:
        replace(at, json_deep_copy(other.value));
        break;
    default:
        replace(at, new_value(at.value, seed));
    }
}

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    static slot slots[MAX_SLOTS];
    json_t *root = pick(&seed, 5) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    size_t count = list_slots(root, slots);
    char *text = NULL;
    if (count > 1) {
        slot at = slots[1 + pick(&seed, count - 1)];
        mutate(at, slots[pick(&seed, count)], &seed);
        text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(10));
    }
    json_decref(root);

    size_t length = text ? strlen(text) : 0;
    if (length > 0 && length <= capacity)
        memcpy(data, text, length); // NOLINT(bugprone-not-null-terminated-result): it has a size.
    else
        length = LLVMFuzzerMutate(data, size, capacity);
    free(text);
    return length;
}
