#include "compile/builder.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool yure_has_memory(yure_builder *builder)
{
    if (builder->work.exhausted || (builder->rig && builder->rig->pool.exhausted)) {
        yure_check_in(builder->check, NULL, YURE_NONE, NULL);
        yure_refuse(builder->check, YURE_ERROR_OUT_OF_MEMORY, NULL, "out of memory for the rig");
    }
    return yure_passed(builder->check);
}

void *yure_make_room(yure_builder *builder, void *items, uint32_t count, uint32_t *capacity,
                     size_t size)
{
    if (count < *capacity)
        return items;
    const uint32_t wanted = count > 0 ? 2 * count : 64;
    void *larger = yure_pool_take(&builder->work, wanted, size);
    if (!yure_has_memory(builder))
        return NULL;
    *capacity = wanted;
    return count > 0 ? memcpy(larger, items, count * size) : larger;
}

int32_t yure_add_draft(yure_builder *builder, const yure_draft *draft)
{
    if (draft->role != YURE_ROLE_FOLLOWER && builder->draft_count >= YURE_MAX_PARTICLES) {
        yure_check_in(builder->check, NULL, YURE_NONE, NULL);
        yure_refuse(builder->check, YURE_ERROR_LIMIT, "chains",
                    "they make over %d particles; use fewer bones, subdivisions or bridges",
                    YURE_MAX_PARTICLES);
        return YURE_NONE;
    }
    const yure_draft copy = *draft;
    yure_draft *drafts = (yure_draft *)yure_make_room(
        builder, builder->drafts, builder->draft_count, &builder->draft_capacity, sizeof *drafts);
    if (!drafts)
        return YURE_NONE;
    builder->drafts = drafts;
    drafts[builder->draft_count] = copy;
    return (int32_t)builder->draft_count++;
}

uint32_t yure_keep_name(yure_builder *builder, const char *name)
{
    if (!name)
        return 0;
    const uint32_t offset = builder->names_used;
    const size_t size = strlen(name) + 1;
    memcpy(builder->rig->names + offset, name, size);
    builder->names_used += (uint32_t)size;
    return offset;
}

void yure_warn(const yure_builder *builder, const char *format, ...)
{
    if (!builder->def->warn)
        return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    builder->def->warn(builder->def->warn_user, message);
}

float yure_joint_factor(const yure_draft *draft, int32_t setting)
{
    switch (draft->joint ? setting : YURE_NONE) {
    case YURE_SETTING_DAMPING:
        return draft->joint->damping;
    case YURE_SETTING_STIFFNESS:
        return draft->joint->stiffness;
    case YURE_SETTING_RADIUS:
        return draft->joint->radius;
    default:
        return 1;
    }
}

float yure_draft_factor(const yure_builder *builder, const yure_draft *draft, int32_t setting)
{
    const yure_chain_def *chain = yure_chain_def_at(builder, draft->chain);
    return yure_read_factor(chain->curves[setting], draft->length_rate) *
           yure_joint_factor(draft, setting);
}

static void sift_down(uint64_t *keys, uint32_t top, uint32_t count)
{
    const uint64_t key = keys[top];
    for (uint32_t child = 2 * top + 1; child < count; top = child, child = 2 * top + 1) {
        child += child + 1 < count && keys[child + 1] > keys[child];
        if (keys[child] <= key)
            break;
        keys[top] = keys[child];
    }
    keys[top] = key;
}

// A heap sort.
void yure_sort_keys(uint64_t *keys, uint32_t count)
{
    for (uint32_t top = count / 2; top-- > 0;)
        sift_down(keys, top, count);
    while (count-- > 1) {
        const uint64_t largest = keys[0];
        keys[0] = keys[count];
        keys[count] = largest;
        sift_down(keys, 0, count);
    }
}
