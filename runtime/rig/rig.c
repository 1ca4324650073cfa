#include "compile/builder.h"

#include "base/float_mode.h"
#include "base/tuning.h"
#include "simd/kernels.h"

#include <string.h>

static yure_rules rules_of(const yure_rig_def *def)
{
    return (yure_rules){
        .units_per_meter = def->units_per_meter,
        .target_framerate = def->target_framerate,
        .time_scale = def->time_scale,
        .alpha = def->alpha,
        .seed = def->seed,
        .warm_up_steps = def->warm_up_steps,
        .lod_threshold = def->lod_threshold == YURE_NONE ? INT32_MAX : def->lod_threshold,
        .teleport_distance = def->teleport_distance,
        .teleport_angle = def->teleport_angle,
        .swept = def->contact == YURE_CONTACT_SWEPT,
        .explicit_links = def->link_mode == YURE_LINKS_EXPLICIT && def->link_count > 0,
        .divides = def->auto_substeps.enabled,
        .sleeps = def->sleep.enabled,
        .scale_forces = def->scale_forces,
        .sweeps_before = def->link_iterations_before,
        .sweeps_after = def->link_iterations_after,
        .link_tolerance = def->link_tolerance,
        .link_damping = def->link_damping,
        .bridge_feedback = def->bridge_feedback,
        .cfl = def->auto_substeps.cfl,
        .min_micro_steps = def->auto_substeps.min,
        .max_micro_steps = def->auto_substeps.max,
        .sleep_speed = def->sleep.speed,
        .sleep_time = def->sleep.time,
        .wake_speed = def->sleep.wake_speed,
        .upright = yure_quat_unit(yure_quat_from(def->upright_rotation))};
}

static size_t size_of_names(const void *items, uint32_t count, size_t name_offset)
{
    size_t size = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const char *name = NULL;
        memcpy(&name, (const char *)yure_sized_at(items, i) + name_offset, sizeof name);
        size += name ? strlen(name) + 1 : 0;
    }
    return size;
}

static bool start_rig(yure_builder *builder)
{
    const yure_rig_def *def = builder->def;
    yure_rig *rig = builder->rig;
    const size_t names =
        1 + size_of_names(def->bones, def->bone_count, offsetof(yure_bone_def, name)) +
        size_of_names(def->chains, def->chain_count, offsetof(yure_chain_def, name)) +
        size_of_names(def->colliders, def->collider_count, offsetof(yure_collider_def, name)) +
        size_of_names(def->presets, def->preset_count, offsetof(yure_preset_def, name));
    rig->rules = rules_of(def);
    rig->rules.factors = builder->factors;
    rig->chain_count = def->chain_count;
    rig->preset_count = def->preset_count;
    rig->names = YURE_TAKE(&rig->pool, names, char);
    builder->names_used = 1;
    return yure_has_memory(builder);
}

static bool keep_tunings(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    rig->chains = YURE_TAKE(&rig->pool, rig->chain_count, yure_chain);
    rig->tunings = YURE_TAKE(&rig->pool, rig->chain_count, yure_tuning);
    rig->presets = YURE_TAKE(&rig->pool, rig->preset_count, yure_preset);
    if (!yure_has_memory(builder))
        return false;
    for (int32_t i = 0; i < (int32_t)rig->chain_count; ++i) {
        const yure_chain_def *chain = yure_chain_def_at(builder, i);
        const int32_t first = chain->root_count > 0 ? chain->roots[0] : chain->joints->bone;
        rig->chains[i].name =
            chain->name ? yure_keep_name(builder, chain->name) : rig->bones[first].name;
        rig->chains[i].model = chain->model;
        rig->tunings[i] = chain->tuning;
    }
    for (uint32_t i = 0; i < rig->preset_count; ++i) {
        const yure_preset_def *preset = &builder->def->presets[i];
        rig->presets[i] =
            (yure_preset){yure_keep_name(builder, preset->name), preset->chain, preset->tuning};
    }
    rig->needs = yure_needs_of(rig->tunings, rig->chain_count);
    return true;
}

// Nodes share these rows until something changes their tuning.
static bool tune_rows(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    yure_chain_settings *settings =
        YURE_TAKE(&builder->work, rig->chain_count, yure_chain_settings);
    rig->tuned = YURE_TAKE(&rig->pool, rig->state_rows, yure_tuned_row);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < rig->chain_count; ++i)
        yure_read_settings(&rig->tunings[i], settings[i].of);
    yure_kernels_for(YURE_SIMD_SCALAR)->tune(rig, settings, rig->factors, rig->tuned);
    return true;
}

static YURE_OUTLINE bool build(yure_builder *builder)
{
    static bool (*const STAGES[])(yure_builder *) = {start_rig,
                                                     yure_build_skeleton,
                                                     keep_tunings,
                                                     yure_build_particles,
                                                     yure_build_links,
                                                     yure_build_followers,
                                                     yure_build_islands,
                                                     yure_build_slots,
                                                     yure_build_rows,
                                                     yure_build_forks,
                                                     yure_build_passengers,
                                                     yure_build_mirrors,
                                                     yure_build_colliders,
                                                     yure_build_garments,
                                                     yure_build_link_batches,
                                                     yure_build_contact_batches,
                                                     yure_build_strands,
                                                     yure_build_forces,
                                                     yure_build_syncs,
                                                     yure_build_bone_lists,
                                                     yure_build_limits,
                                                     tune_rows,
                                                     yure_build_over,
                                                     yure_build_turns,
                                                     yure_warn_of_flutter};
    yure_rig *rig = builder->rig;
    for (size_t i = 0; i < sizeof STAGES / sizeof STAGES[0]; ++i)
        if (!STAGES[i](builder))
            return false;
    rig->backends = yure_available_backends();
    rig->simd = yure_choose_backend(rig);
    rig->fingerprint =
        yure_pool_hash(&rig->pool, yure_hash_bytes(0, &rig->rules, sizeof rig->rules));
    yure_give_advice(builder);
    return true;
}

static bool allocate_rig(yure_builder *builder)
{
    const yure_pool empty = {.allocator = builder->def->allocator};
    yure_pool home = empty;
    yure_rig *rig = builder->rig = YURE_TAKE(&home, 1, yure_rig);
    if (!rig)
        return yure_refuse(builder->check, YURE_ERROR_OUT_OF_MEMORY, NULL,
                           "out of memory for the rig");
    rig->home = home;
    rig->pool = empty;
    return true;
}

static YURE_OUTLINE yure_rig *create(yure_checker *check, const yure_rig_def *host_def)
{
    if (!yure_arithmetic_is_exact())
        yure_refuse(check, YURE_ERROR_UNSUPPORTED, NULL,
                    "Yure was compiled with flags that change its results; give it "
                    "-ffp-contract=off, and no fast-math option");
    yure_rig_def def;
    yure_builder builder = {.check = check};
    const bool built = yure_copy_def(&builder, host_def, &def) && yure_check_rig_def(check, &def) &&
                       yure_fit_units(&builder, &def) && allocate_rig(&builder) && build(&builder);
    yure_pool_release(builder.work);
    if (built)
        return builder.rig;
    yure_rig_destroy(builder.rig);
    return NULL;
}

yure_result yure_rig_create(const yure_rig_def *def, yure_rig **rig, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!yure_check_present(&check, "rig", rig))
        return check.result;
    const uint64_t host_mode = yure_enter_default_float_mode();
    *rig = create(&check, def);
    yure_restore_float_mode(host_mode);
    return check.result;
}

void yure_rig_destroy(yure_rig *rig)
{
    if (!rig)
        return;
    yure_pool_release(rig->pool);
    yure_pool_release(rig->home);
}
