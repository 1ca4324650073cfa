// The init functions of the public structs, and the version.
#include "base/float_mode.h"
#include "base/geometry.h"

#include "base/check.h"

#include <yure/yure.h>

const char *yure_version(void)
{
    return YURE_VERSION_STRING;
}

void yure_settings_init(yure_settings *settings, size_t size)
{
    const yure_settings defaults = {
        .size = (uint32_t)size, .fixed_substepping = true, .max_substeps = 4};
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
    const yure_joint_def defaults = {
        .size = (uint32_t)size, .bone = YURE_NONE, .damping = 1, .stiffness = 1, .radius = 1};
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_chain_def_init(yure_chain_def *def, size_t size, float units_per_meter)
{
    yure_chain_def defaults = {.size = (uint32_t)size,
                               .base_bone = YURE_NONE,
                               .subdivision_collision_only = true,
                               .all_colliders = true};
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
    const yure_collider_def defaults = {
        .size = (uint32_t)size, .bone = YURE_NONE, .shape.rotation = {0, 0, 0, 1}};
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_world_collider_init(yure_world_collider *collider, size_t size)
{
    const yure_world_collider defaults = {.size = (uint32_t)size, .shape.rotation = {0, 0, 0, 1}};
    yure_copy_out(collider, size, &defaults, sizeof defaults);
}

void yure_link_def_init(yure_link_def *def, size_t size)
{
    const yure_link_def defaults = {.size = (uint32_t)size,
                                    .bones = {YURE_NONE, YURE_NONE},
                                    .compliance = yure_material_compliance(YURE_MATERIAL_LEATHER)};
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_sync_target_init(yure_sync_target *target, size_t size)
{
    const yure_sync_target defaults = {
        .size = (uint32_t)size, .bone = YURE_NONE, .include_children = true};
    yure_copy_out(target, size, &defaults, sizeof defaults);
}

void yure_sync_def_init(yure_sync_def *def, size_t size)
{
    const yure_sync_def defaults = {.size = (uint32_t)size, .bone = YURE_NONE, .scale = {1, 1, 1}};
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_force_def_init(yure_force_def *def, size_t size)
{
    const yure_force_def defaults = {.size = (uint32_t)size,
                                     .enabled = true,
                                     .space = YURE_SPACE_WORLD,
                                     .scale_min = 1,
                                     .scale_max = 1,
                                     .time_scale = 1,
                                     .sample_count = 10,
                                     .wind = {.sway_period = 1,
                                              .ripple_period = 1,
                                              .ripple_tip_delay = 180,
                                              .cycle_min = 1,
                                              .cycle_max = 1,
                                              .cycle_period = 10,
                                              .random_period = 0.5F,
                                              .direction_period = 1}};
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

static float in_units(double meters, float units_per_meter)
{
    return yure_nearest_product(meters, units_per_meter);
}

void yure_tuning_init(yure_tuning *tuning, float units_per_meter)
{
    *tuning = (yure_tuning){.damping = 0.1F,
                            .stiffness = 0.05F,
                            .world_damping_location = 0.8F,
                            .world_damping_rotation = 0.8F,
                            .radius = in_units(0.03, units_per_meter),
                            .gravity_space = YURE_SPACE_WORLD,
                            .constant_force_space = YURE_SPACE_WORLD,
                            .hinge_min = -180,
                            .hinge_max = 180,
                            .move_scale = {1, 1, 1},
                            .wind_response = 0.1F,
                            .alpha = 1};
}

void yure_rig_def_init(yure_rig_def *def, size_t size, float units_per_meter)
{
    const yure_rig_def defaults = {.size = (uint32_t)size,
                                   .units_per_meter = units_per_meter,
                                   .target_framerate = 60,
                                   .time_scale = 1,
                                   .alpha = 1,
                                   .lod_threshold = YURE_NONE,
                                   .teleport_distance = in_units(3, units_per_meter),
                                   .teleport_angle = 10,
                                   .link_iterations_before = 1,
                                   .link_iterations_after = 1,
                                   .link_damping = 0.5F,
                                   .link_tips = true,
                                   .bridge_feedback = 1,
                                   .auto_substeps = {.cfl = 0.5F, .min = 1, .max = 16},
                                   .sleep = {.speed = in_units(0.02, units_per_meter),
                                             .time = 0.5F,
                                             .wake_speed = in_units(0.1, units_per_meter)},
                                   .mirror_skips_existing = true,
                                   .scale_forces = true,
                                   .turn_all_bones = true,
                                   .upright_rotation = {0, 0, 0, 1}};
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_node_def_init(yure_node_def *def, size_t size)
{
    const yure_node_def defaults = {
        .size = (uint32_t)size, .force_capacity = 8, .collider_capacity = 8};
    yure_copy_out(def, size, &defaults, sizeof defaults);
}

void yure_frame_init(yure_frame *frame, size_t size)
{
    const yure_frame defaults = {.size = (uint32_t)size,
                                 .component = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
    yure_copy_out(frame, size, &defaults, sizeof defaults);
}
