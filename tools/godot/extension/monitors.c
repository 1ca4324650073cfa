#include "monitors.h"

#include <stdlib.h>

enum { MONITOR_COUNT = 11 };

typedef struct readings {
    struct {
        const char *name;
        double value;
    } of[MONITOR_COUNT];
} readings;

static modifier *in_tree;

static readings read_modifier(const modifier *one)
{
    const yure_counters *counters = &one->counters;
    return (readings){{
        {"modifiers", one->has_started},
        {"rigs", one->simulation.shared ? shared_rig_share(one->simulation.shared) : 0},
        {"particles", counters->particles},
        {"resting_particles", counters->resting_particles},
        {"steps", counters->steps},
        {"micro_steps", counters->micro_steps},
        {"contacts", counters->contacts},
        {"hit_substep_cap", counters->hit_substep_cap},
        {"total_discarded_seconds", counters->total_discarded_time},
        {"total_teleports", (double)counters->total_teleports},
        {"update_milliseconds", one->milliseconds},
    }};
}

gd_variant monitors_of(const modifier *one)
{
    const readings all = read_modifier(one);
    gd_variant dictionary = gd_empty(GD_TYPE(DICTIONARY));
    for (int i = 0; i < MONITOR_COUNT; ++i)
        GD_DO(&dictionary, "set", gd_text(all.of[i].name), gd_float(all.of[i].value));
    return dictionary;
}

static void sum(void *monitor, const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    (void)arguments;
    (void)count;
    double total = 0;
    for (const modifier *each = in_tree; each; each = each->next)
        total += read_modifier(each).of[*(const int *)monitor].value;
    *(gd_variant *)result = gd_float(total);
    error->error = GDEXTENSION_CALL_OK;
}

static gd_variant id_of(int monitor)
{
    static const modifier ANY;
    char *text = gd_format("Yure/%s", read_modifier(&ANY).of[monitor].name);
    const gd_variant id = gd_text(text);
    free(text);
    return id;
}

void monitors_register(void)
{
    static int indices[MONITOR_COUNT];
    gd_variant performance = gd_singleton("Performance");
    for (int i = 0; i < MONITOR_COUNT; ++i) {
        indices[i] = i;
        uint64_t callable[2];
        gd.callable_custom_create2(
            callable, &(GDExtensionCallableCustomInfo2){
                          .callable_userdata = &indices[i], .token = gd.library, .call_func = sum});
        const gd_variant wrapped = gd_wrap(GD_TYPE(CALLABLE), callable);
        gd.variant_get_ptr_destructor(GD_TYPE(CALLABLE))(callable);
        GD_DO(&performance, "add_custom_monitor", id_of(i), wrapped);
    }
}

void monitors_remove(void)
{
    gd_variant performance = gd_singleton("Performance");
    for (int i = 0; i < MONITOR_COUNT; ++i)
        if (gd_take_bool(GD_CALL(&performance, "has_custom_monitor", id_of(i))))
            GD_DO(&performance, "remove_custom_monitor", id_of(i));
}

void monitors_include(modifier *added)
{
    added->previous = NULL;
    added->next = in_tree;
    if (in_tree)
        in_tree->previous = added;
    in_tree = added;
}

void monitors_exclude(modifier *removed)
{
    *(removed->previous ? &removed->previous->next : &in_tree) = removed->next;
    if (removed->next)
        removed->next->previous = removed->previous;
}

void monitors_pause(modifier *paused)
{
    yure_counters *counters = &paused->counters;
    counters->steps = counters->micro_steps = counters->contacts = 0;
    counters->hit_substep_cap = false;
    paused->milliseconds = 0;
}
