#include "shared_rigs.h"

#include "config/buffer.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <yure/units.h>

struct shared_rig {
    yure_text key; ///< All that the rig and its advice follow from. Empty: it is not shared.
    yure_rig *rig;
    gd_variant advice;
    atomic_uint users;
    shared_rig *next;
};

static shared_rig *all;
static atomic_flag is_locked = ATOMIC_FLAG_INIT; // Scenes may load on several threads.

static void lock(void)
{
    while (atomic_flag_test_and_set(&is_locked))
        continue;
}

static void unlock(void)
{
    atomic_flag_clear(&is_locked);
}

static yure_text key_of(const yure_rig_def *def, const char *name)
{
    yure_text file = {0};
    if (yure_rig_file_write(def, &file, NULL) != YURE_OK)
        return file;
    yure_buffer key = {.text = file};
    yure_buffer_add_string(&key, name);
    for (const yure_bone_def *bone = def->bones; bone < def->bones + def->bone_count; ++bone) {
        yure_buffer_add(&key, bone->name, strlen(bone->name) + 1);
        yure_buffer_add(&key, &bone->parent, sizeof bone->parent);
        yure_buffer_add(&key, &bone->rest, sizeof bone->rest);
    }
    // The scale only tells the units, so a crowd of varied heights shares too.
    const float units[] = {def->units_per_meter, def->world_units_per_meter,
                           (float)def->guess_units,
                           yure_guess_units(def->bones, def->bone_count, def->component_scale),
                           roundf(4 * log10f(def->component_scale)) + 0};
    yure_buffer_add(&key, units, sizeof units);
    file = (yure_text){0};
    yure_buffer_finish(&key, &file, NULL);
    return file;
}

static shared_rig *find(const yure_text *key)
{
    lock();
    shared_rig *found = key->byte_count > 0 ? all : NULL;
    while (found && (found->key.byte_count != key->byte_count ||
                     memcmp(found->key.bytes, key->bytes, key->byte_count) != 0))
        found = found->next;
    if (found)
        ++found->users;
    unlock();
    return found;
}

static void destroy(shared_rig *self)
{
    yure_rig_destroy(self->rig);
    yure_text_release(&self->key);
    gd_drop(self->advice);
    free(self);
}

static void keep_advice(void *advice, const char *message)
{
    GD_DO(advice, "append", gd_text(message));
}

shared_rig *shared_rig_acquire(const yure_rig_file *file, yure_rig_def *def, const char *name,
                               yure_error *error)
{
    yure_text key = key_of(def, name);
    shared_rig *self = find(&key);
    if (self) {
        yure_text_release(&key);
        return self;
    }
    self = gd_allocate(1, sizeof *self);
    self->key = key;
    self->advice = gd_empty(GD_TYPE(PACKED_STRING_ARRAY));
    self->users = 1;
    def->warn = keep_advice;
    def->warn_user = &self->advice;
    if ((file ? yure_rig_file_create_rig(file, &self->rig, error)
              : yure_rig_create(def, &self->rig, error)) != YURE_OK) {
        destroy(self);
        return NULL;
    }
    lock();
    self->next = all;
    all = self;
    unlock();
    return self;
}

void shared_rig_release(shared_rig *self)
{
    if (!self)
        return;
    lock();
    const bool is_last = --self->users == 0;
    for (shared_rig **link = &all; is_last && *link; link = &(*link)->next)
        if (*link == self) {
            *link = self->next;
            break;
        }
    unlock();
    if (is_last)
        destroy(self);
}

const yure_rig *shared_rig_get(const shared_rig *self)
{
    return self->rig;
}

gd_variant shared_rig_advice(const shared_rig *self)
{
    return gd_copy(&self->advice);
}

double shared_rig_share(const shared_rig *self)
{
    return 1.0 / self->users;
}
