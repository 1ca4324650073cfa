// Keeps the simulation in step with the skeleton and the properties.
#include "modifier.h"

#include <cglm/cglm.h>
#include <math.h>
#include <stdlib.h>

void simulation_release(simulation *self)
{
    yure_node_destroy(self->node);
    shared_rig_release(self->shared);
    free(self->scratch);
    skeleton_release(&self->skeleton);
    gd_drop(self->warnings);
    gd_drop(self->holding_bones);
    *self = (simulation){0};
}

void modifier_invalidate(modifier *self)
{
    if (self->is_stale)
        return;
    self->is_stale = true;
    modifier_announce(self, NULL);
}

static void retune(modifier *self, chain *edited, const yure_tuning *base)
{
    if (!self->simulation.node || edited->index == YURE_NONE)
        return;
    const yure_tuning tuning = chain_edited(edited, *base);
    yure_error error;
    const yure_result result =
        yure_node_set_tuning(self->simulation.node, (uint32_t)edited->index, &tuning, &error);
    modifier_note(self, &edited->refusal, result, &error);
}

// A preset replaces the rig's tuning, and the edits lie over both.
void modifier_apply_tunings(modifier *self)
{
    yure_node *node = self->simulation.node;
    if (!node)
        return;
    const chain_list *list = &self->chains;
    for (uint32_t i = 0; i < list->count; ++i)
        if (list->all[i]->index != YURE_NONE)
            yure_node_set_tuning(node, (uint32_t)list->all[i]->index, &list->all[i]->base, NULL);
    char *name = gd_take_text(gd_copy(&self->preset));
    yure_error error;
    modifier_note(self, &self->refusals[REFUSED_PRESET],
                  *name ? yure_node_apply_preset(node, name, &error) : YURE_OK, &error);
    for (uint32_t i = 0; i < list->count; ++i) {
        chain *each = list->all[i];
        yure_tuning base = each->base;
        if (*name && each->index != YURE_NONE)
            yure_node_get_tuning(node, (uint32_t)each->index, &base, NULL);
        retune(self, each, &base);
    }
    free(name);
}

// The edit may be the mend that the rig's advice asked for, or show which units the tuning is in.
// Only a new build can tell.
void modifier_note_edit(modifier *self, chain *edited)
{
    if (gd_is_set(&self->preset))
        modifier_apply_tunings(self);
    else
        retune(self, edited, &edited->base);
    if (!self->simulation.node || !gd_is_in_editor())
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
    modifier_note(self, &self->refusals[REFUSED_FRAMERATE], result, &error);
    result = yure_node_set_time_scale(sim->node, (float)self->time_scale * sim->time_scale, &error);
    modifier_note(self, &self->refusals[REFUSED_TIME_SCALE], result, &error);
}

// Unlike get_skeleton(), this answers in a scene that is not in the tree yet.
static GDExtensionObjectPtr parent_skeleton(const modifier *self)
{
    gd_variant node = gd_object(self->object), parent = GD_ASK(&node, "get_parent");
    return gd_is_a(&parent, "Skeleton3D") ? gd_take_object(parent) : NULL;
}

static void watch_skeleton(const modifier *self, GDExtensionObjectPtr object)
{
    gd_variant node = gd_object(object);
    gd_watch(&node, "bone_list_changed", 0, self->object, "reload");
    gd_watch(&node, "bone_enabled_changed", 1, self->object, "reload");
    gd_watch(&node, "rest_updated", 0, self->object, "reload");
}

// Twice what the rest pose needs, since the animation may carry the roots apart.
static void measure_reach(simulation *built)
{
    gd_variant node = gd_object(built->skeleton.object);
    yure_particle_info particle;
    matrix first = {0}, root = {0};
    for (uint32_t i = 0; yure_rig_get_particle(built->rig, i, &particle, sizeof particle); ++i) {
        if (particle.kind == YURE_PARTICLE_ROOT)
            gd_unwrap(GD_CALL(&node, "get_bone_global_rest", gd_int(particle.bone)), &root);
        if (i == 0) {
            built->first_root = particle.bone;
            first = root;
        }
        const float apart = glm_vec3_distance(first.origin, root.origin);
        built->reach = fmaxf(built->reach, 2 * (apart + particle.length + particle.radius));
    }
}

static void create_node(simulation *built)
{
    yure_error error;
    yure_node_def def;
    yure_node_def_init(&def, sizeof def);
    def.collider_capacity = MAX_OUTSIDE_COLLIDERS;
    if (yure_node_create(built->rig, &def, &built->node, &error) != YURE_OK) {
        warnings_add(&built->warnings, gd_format("%s", error.message));
        return;
    }
    yure_rig_get_info(built->rig, &built->info, sizeof built->info);
    built->time_scale = yure_node_get_time_scale(built->node);
    built->scratch = gd_allocate(yure_node_scratch_size(built->node), 1);
    measure_reach(built);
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
    *built = (simulation){.warnings = gd_empty(GD_TYPE(PACKED_STRING_ARRAY)),
                          .holding_bones = gd_empty(GD_TYPE(ARRAY))};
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
    self->refusals[REFUSED_FRAME].code = YURE_OK;
    self->is_stale = false;
    modifier_apply_tunings(self);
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
    const yure_transform place = node_transform(parent);
    const float scale = scale_magnitude(place.scale);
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
