// Keeps the simulation in step with the skeleton and the properties.
#include "modifier.h"

#include <math.h>
#include <stdlib.h>

void simulation_release(simulation *self)
{
    yure_node_destroy(self->node);
    yure_rig_destroy(self->rig);
    free(self->scratch);
    skeleton_release(&self->skeleton);
    gd_drop(self->warnings);
    *self = (simulation){0};
}

void modifier_invalidate(modifier *self)
{
    if (self->is_stale)
        return;
    self->is_stale = true;
    modifier_announce(self, NULL);
}

static void retune(modifier *self, chain *edited)
{
    if (!self->simulation.node || edited->index == YURE_NONE)
        return;
    const yure_tuning tuning = chain_tuning(edited);
    yure_error error;
    const yure_result result =
        yure_node_set_tuning(self->simulation.node, (uint32_t)edited->index, &tuning, &error);
    modifier_note(self, &edited->refusal, result, &error);
}

// The edit may be the mend that the rig's advice asked for, or show which units the tuning is in.
// Only a new build can tell.
void modifier_note_edit(modifier *self, chain *edited)
{
    retune(self, edited);
    if (!self->simulation.node || !is_in_editor())
        return;
    if (self->simulation.info.units_per_meter == 1 &&
        gd_take_bool(GD_ASK(&self->simulation.warnings, "is_empty")))
        modifier_announce(self, NULL);
    else
        modifier_invalidate(self);
}

void modifier_apply_clock(modifier *self)
{
    const simulation *sim = &self->simulation;
    if (!sim->node)
        return;
    const float framerate =
        self->target_framerate == 0 ? sim->info.target_framerate : (float)self->target_framerate;
    yure_error error;
    yure_result result = yure_node_set_target_framerate(sim->node, framerate, &error);
    modifier_note(self, &self->framerate_refusal, result, &error);
    result = yure_node_set_time_scale(sim->node, (float)self->time_scale * sim->time_scale, &error);
    modifier_note(self, &self->time_scale_refusal, result, &error);
}

// Unlike get_skeleton(), this answers in a scene that is not in the tree yet.
static GDExtensionObjectPtr parent_skeleton(const modifier *self)
{
    gd_variant node = gd_object(self->object), parent = GD_ASK(&node, "get_parent");
    GDExtensionObjectPtr object = gd_take_object(gd_copy(&parent));
    const bool is_skeleton =
        object && gd_take_bool(GD_CALL(&parent, "is_class", gd_text("Skeleton3D")));
    return is_skeleton ? object : NULL;
}

static void watch_skeleton(const modifier *self, GDExtensionObjectPtr object)
{
    static const char *const CHANGES[] = {"bone_list_changed", "bone_enabled_changed",
                                          "rest_updated"};
    gd_variant node = gd_object(object), reload = gd_method_callable(self->object, "reload");
    for (size_t i = 0; i < GD_COUNT(CHANGES); ++i) {
        const bool names_a_bone = i == 1;
        gd_variant callable =
            names_a_bone ? GD_CALL(&reload, "unbind", gd_int(1)) : gd_copy(&reload);
        if (!gd_take_bool(GD_CALL(&node, "is_connected", gd_text(CHANGES[i]), gd_copy(&callable))))
            GD_DO(&node, "connect", gd_text(CHANGES[i]), gd_copy(&callable));
        gd_drop(callable);
    }
    gd_drop(reload);
}

static void create_node(simulation *built)
{
    yure_error error;
    if (yure_node_create(built->rig, NULL, &built->node, &error) != YURE_OK) {
        warnings_add(&built->warnings, gd_format("%s", error.message));
        return;
    }
    yure_rig_get_info(built->rig, &built->info, sizeof built->info);
    built->time_scale = yure_node_get_time_scale(built->node);
    built->scratch = gd_allocate(yure_node_scratch_size(built->node), 1);
}

// Only the warnings that the last build lacked, so that a rebuild does not repeat itself.
static void announce_new_warnings(modifier *self, gd_variant *old)
{
    gd_variant *warnings = &self->simulation.warnings;
    const bool is_first = gd.variant_get_type(old) == GD_TYPE(NIL);
    const int64_t count = gd_take_int(GD_ASK(warnings, "size"));
    for (int64_t i = 0; i < count; ++i) {
        char *warning = gd_take_text(GD_CALL(warnings, "get", gd_int(i)));
        if (is_first || !gd_take_bool(GD_CALL(old, "has", gd_text(warning))))
            modifier_announce(self, warning);
        free(warning);
    }
}

static void rebuild(modifier *self)
{
    simulation old = self->simulation, *built = &self->simulation;
    *built = (simulation){.warnings = gd_empty(GD_TYPE(PACKED_STRING_ARRAY))};
    chains_detach(&self->chains);
    GDExtensionObjectPtr parent = parent_skeleton(self);
    if (parent) { // Godot itself warns of a modifier that has no skeleton.
        built->skeleton = skeleton_read(parent);
        watch_skeleton(self, parent);
        modifier_create_rig(self, built);
    }
    if (built->rig)
        create_node(built);

    const bool keeps_motion = built->node && old.node && parent == old.skeleton.object &&
                              built->skeleton.version == old.skeleton.version &&
                              yure_node_take_motion(built->node, old.node, NULL) == YURE_OK;
    self->has_started = self->has_started && keeps_motion;
    self->counters = (yure_counters){0};
    self->frame_refusal.code = YURE_OK;
    self->is_stale = false;
    for (uint32_t i = 0; i < self->chains.count; ++i)
        retune(self, self->chains.all[i]);
    modifier_apply_clock(self);
    announce_new_warnings(self, &old.warnings);
    simulation_release(&old);
}

// A script may build the rig before it has placed the character. One that grows from nothing has no
// scale to go by.
static void measure_scale(modifier *self)
{
    gd_variant node = gd_object(self->object);
    GDExtensionObjectPtr parent = parent_skeleton(self);
    if (!parent || !gd_take_bool(GD_ASK(&node, "is_inside_tree")))
        return;
    const yure_placement place = skeleton_placement(parent);
    const float scale = cbrtf(fabsf(place.scale[0] * place.scale[1] * place.scale[2]));
    if (isnormal(scale) && fabsf(scale / self->scale - 1) > 0.01F) {
        self->scale = scale;
        modifier_invalidate(self);
    }
}

yure_node *modifier_prepare(modifier *self)
{
    if (!self->has_scale)
        measure_scale(self);
    if (!self->is_stale && skeleton_has_changed(&self->simulation.skeleton))
        modifier_invalidate(self);
    if (self->is_stale)
        rebuild(self);
    return self->simulation.node;
}
