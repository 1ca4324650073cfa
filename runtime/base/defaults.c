// The init functions of the public structs, and the version. Settings' defaults are in
// field_table.c.
#include "base/geometry.h"

#include "base/fields.h"

#include <yure/yure.h>

const char *yure_version(void)
{
    return YURE_VERSION_STRING;
}

void yure_settings_init(yure_settings *settings, size_t size)
{
    yure_settings defaults = {.size = (uint32_t)size};
    yure_set_defaults(&defaults, YURE_FIELDS_PROJECT, 1);
    yure_copy_out(settings, size, &defaults, sizeof defaults);
}

void yure_bone_def_init(yure_bone_def *def, size_t size)
{
    const yure_bone_def defaults = {
        .size = (uint32_t)size, .parent = YURE_NONE, .rest = YURE_IDENTITY, .max_lod = YURE_NONE};
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_joint_def_init(yure_joint_def *def, size_t size)
{
    yure_joint_def defaults = {.size = (uint32_t)size};
    yure_set_defaults(&defaults, YURE_FIELDS_JOINT, 1);
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_chain_def_init(yure_chain_def *def, size_t size, float units_per_meter)
{
    yure_chain_def defaults = {.size = (uint32_t)size, .all_colliders = true};
    yure_set_defaults(&defaults, YURE_FIELDS_CHAIN, units_per_meter);
    yure_tuning_init(&defaults.tuning, units_per_meter);
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_preset_def_init(yure_preset_def *def, size_t size, float units_per_meter)
{
    yure_preset_def defaults = {.size = (uint32_t)size};
    yure_tuning_init(&defaults.tuning, units_per_meter);
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_collider_def_init(yure_collider_def *def, size_t size)
{
    yure_collider_def defaults = {.size = (uint32_t)size};
    yure_set_defaults(&defaults, YURE_FIELDS_COLLIDER, 1);
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_world_collider_init(yure_world_collider *collider, size_t size)
{
    const yure_world_collider defaults = {.size = (uint32_t)size,
                                          .shape = {.rotation = {0, 0, 0, 1}}};
    yure_copy_out(collider, size, &defaults, sizeof defaults);
}

void yure_link_def_init(yure_link_def *def, size_t size)
{
    yure_link_def defaults = {.size = (uint32_t)size, .bones = {YURE_NONE, YURE_NONE}};
    yure_set_defaults(&defaults, YURE_FIELDS_LINK, 1);
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_sync_target_init(yure_sync_target *target, size_t size)
{
    yure_sync_target defaults = {.size = (uint32_t)size};
    yure_set_defaults(&defaults, YURE_FIELDS_SYNC_TARGET, 1);
    yure_copy_out(target, size, &defaults, sizeof defaults);
}

void yure_sync_def_init(yure_sync_def *def, size_t size)
{
    yure_sync_def defaults = {.size = (uint32_t)size};
    yure_set_defaults(&defaults, YURE_FIELDS_SYNC, 1);
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_force_def_init(yure_force_def *def, size_t size)
{
    yure_force_def defaults = {.size = (uint32_t)size};
    yure_set_defaults(&defaults, YURE_FIELDS_FORCE, 1);
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_override_def_init(yure_override_def *def, size_t size)
{
    const yure_override_def defaults = {.size = (uint32_t)size,
                                        .chain = YURE_NONE,
                                        .factors = {1, 1, 1, 1, 1, 1},
                                        .duration = 2,
                                        .blend_in = 0.2F,
                                        .blend_out = 0.5F};
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_tuning_init(yure_tuning *tuning, float units_per_meter)
{
    *tuning = (yure_tuning){0};
    yure_set_defaults(tuning, YURE_FIELDS_TUNING, units_per_meter);
}

void yure_rig_def_init(yure_rig_def *def, size_t size, float units_per_meter)
{
    yure_rig_def defaults = {.size = (uint32_t)size};
    yure_set_defaults(&defaults, YURE_FIELDS_RIG, units_per_meter);
    defaults.units_per_meter = units_per_meter;
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_node_def_init(yure_node_def *def, size_t size)
{
    const yure_node_def defaults = {
        .size = (uint32_t)size, .force_capacity = 8, .collider_capacity = 32};
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_frame_init(yure_frame *frame, size_t size)
{
    const yure_frame defaults = {.size = (uint32_t)size,
                                 .component = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
    yure_copy_out(frame, size, &defaults, sizeof defaults);
}
