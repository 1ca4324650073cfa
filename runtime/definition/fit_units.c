// Brings the builder's copy of a definition into the component's units, by the rules in
// docs/integrating.md.
#include "compile/builder.h"

#include <string.h>

// Units that differ by less are a character's size, or a motion capture's own.
static const float OTHER_UNITS = 30;

static void scale(float vector[3], float factor)
{
    yure_vec3_to(glms_vec3_scale(yure_vec3_from(vector), factor), vector);
}

static float *numbers_at(const void *item, const yure_field *field)
{
    return (float *)((char *)item + field->offset);
}

static float length_of(const float vector[3])
{
    return glms_vec3_norm(yure_vec3_from(vector));
}

// Tunings

// Whether a member has the value that people leave alone or copy from a manual.
static bool is_textbook(const yure_tuning *tuning, size_t offset)
{
    if (offset == offsetof(yure_tuning, radius))
        return tuning->radius == (float)yure_tuning_field(YURE_SETTING_RADIUS)->initial[0];
    return offset == offsetof(yure_tuning, gravity) &&
           fabsf(length_of(tuning->gravity) - 9.8F) < 0.02F;
}

// How many of a field's floats are in the definition's units. Its vectors are forces, which stay in
// the world's unless they follow the character's scale.
static size_t lengths_in(const yure_rules *rules, const yure_field *field)
{
    if (field->type == YURE_FIELD_VECTOR)
        return field->is_length && rules->scale_forces ? 3 : 0;
    return field->is_length ? 1 : 0;
}

YURE_OUTLINE yure_tuning yure_tuning_in_component(const yure_rules *rules,
                                                  const yure_tuning *authored,
                                                  const yure_tuning *before)
{
    const yure_unit_factors *factors = &rules->factors;
    yure_tuning held = *authored;
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_tuning_field(i)) != NULL; ++i)
        for (size_t n = 0; n < lengths_in(rules, field); ++n) {
            float *number = numbers_at(&held, field) + n;
            const float *old = before ? numbers_at(before, field) + n : NULL;
            const float factor =
                is_textbook(authored, field->offset) ? factors->textbook : factors->definition;
            // What the host read back must not drift by rounding.
            *number = old && *old / factor == *number ? *old : *number * factor;
        }
    return held;
}

YURE_OUTLINE yure_tuning yure_tuning_as_authored(const yure_rules *rules, const yure_tuning *held)
{
    yure_tuning authored = *held;
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_tuning_field(i)) != NULL; ++i)
        for (size_t n = 0; n < lengths_in(rules, field); ++n)
            numbers_at(&authored, field)[n] /= rules->factors.definition;
    return authored;
}

// The units of a definition that states none

typedef struct ballot {
    float skeleton; // units per metre
    int32_t for_skeleton, for_metres;
} ballot;

// `usual` is a middling value in metres.
static void vote(ballot *votes, float value, float usual)
{
    if (value <= 0)
        return;
    if (yure_apart(value / votes->skeleton, usual) < yure_apart(value, usual))
        ++votes->for_skeleton;
    else
        ++votes->for_metres;
}

static bool is_in_metres(const yure_rig_def *def, float skeleton)
{
    const float thickness = 0.05F;
    const float acceleration = 4;
    const float push = 0.2F; // a velocity that is added in every step
    ballot votes = {.skeleton = skeleton};
    for (const yure_chain_def *chain = def->chains; chain < def->chains + def->chain_count;
         ++chain) {
        const yure_tuning *tuning = &chain->tuning;
        vote(&votes, chain->tip_length, thickness);
        if (!is_textbook(tuning, offsetof(yure_tuning, radius)))
            vote(&votes, tuning->radius, thickness);
        if (def->scale_forces && !is_textbook(tuning, offsetof(yure_tuning, gravity)))
            vote(&votes, length_of(tuning->gravity),
                 chain->model == YURE_MODEL_VRM ? push : acceleration);
        if (def->scale_forces)
            vote(&votes, length_of(tuning->constant_force), push);
    }
    for (uint32_t i = 0; i < def->collider_count; ++i) {
        const yure_shape *shape = &def->colliders[i].shape;
        vote(&votes, glm_max(shape->radius, length_of(shape->half_extents) / 2), 2 * thickness);
    }
    for (uint32_t i = 0; i < def->force_count && def->scale_forces; ++i) {
        const yure_force_def *force = &def->forces[i];
        if (force->kind == YURE_FORCE_PROCEDURAL_WIND)
            vote(&votes, fabsf(force->wind.constant) + fabsf(force->wind.sway), push);
        else
            vote(&votes, length_of(force->vector),
                 force->kind == YURE_FORCE_GRAVITY ? acceleration : push);
    }
    return votes.for_skeleton == 0 || votes.for_metres > votes.for_skeleton;
}

// The three units

// Whether the units that a definition states are those of the world, or of the bones' own spaces,
// rather than the component's: it was written with another node for its component.
static bool is_for_another_component(const yure_rig_def *def, float guess)
{
    const float near = 3;
    const yure_chain_def *chain = def->chains;
    const int32_t bone = chain->root_count > 0 ? chain->roots[0] : chain->joints->bone;
    const yure_transform rest = yure_rest_in_component(def->bones, def->bone_count, bone);
    const float ratio = def->units_per_meter / guess;
    return yure_apart(ratio, 1) >= OTHER_UNITS && (yure_apart(ratio, def->component_scale) < near ||
                                                   yure_apart(ratio, yure_per_size(&rest)) < near);
}

static float find_world_units(const yure_rig_def *def, float skeleton)
{
    if (def->world_units_per_meter > 0)
        return def->world_units_per_meter;
    const float scale = def->component_scale;
    const float rounding = 1.01F; // Halfway counts as metres: a giant of ten times the size.
    return scale > 0 && yure_apart(scale * skeleton, 1) <= rounding * yure_apart(scale, 1)
               ? 1
               : skeleton;
}

// Sets the definition's units to the skeleton's.
static yure_unit_factors find_factors(yure_rig_def *def)
{
    float authored = def->units_per_meter;
    if (def->component_scale > 0) {
        const float guess = yure_guess_units(def->bones, def->bone_count, def->component_scale);
        if (def->guess_units || is_for_another_component(def, guess))
            def->units_per_meter = guess;
        if (def->guess_units && !is_in_metres(def, guess))
            authored = guess;
    }
    const float skeleton = def->units_per_meter;
    const float world = find_world_units(def, skeleton);
    const bool are_mixed = def->component_scale > 0 && yure_apart(authored, 1) >= OTHER_UNITS &&
                           (def->guess_units || authored != skeleton || world != skeleton);
    return (yure_unit_factors){.definition = skeleton / authored,
                               .textbook = are_mixed ? skeleton : skeleton / authored,
                               .world = def->scale_forces ? skeleton / world : 1};
}

// Conversion

// NULL once memory runs out, which the loops below take for an empty list.
static void *own_copy(yure_builder *builder, const void *items, uint32_t count, size_t size)
{
    void *copy = yure_pool_take(&builder->work, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : NULL;
}

#define OWN_COPY(builder, items, count) own_copy(builder, items, count, sizeof *(items))

// Each single length and speed in the table of settings. Negative ones are codes.
static void convert_amounts(void *item, yure_field_owner owner, float factor)
{
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_field_at(owner, i)) != NULL; ++i)
        if (field->is_length && field->type == YURE_FIELD_FLOAT && *numbers_at(item, field) > 0)
            *numbers_at(item, field) *= factor;
}

static void convert_chains(yure_builder *builder, yure_rig_def *def, const yure_rules *rules)
{
    yure_chain_def *chains = (yure_chain_def *)OWN_COPY(builder, def->chains, def->chain_count);
    for (uint32_t i = 0; chains && i < def->chain_count; ++i) {
        yure_chain_def *chain = &chains[i];
        convert_amounts(chain, YURE_FIELDS_CHAIN, rules->factors.definition);
        chain->tuning = yure_tuning_in_component(rules, &chain->tuning, NULL);
        yure_joint_def *joints =
            (yure_joint_def *)OWN_COPY(builder, chain->joints, chain->joint_count);
        for (uint32_t j = 0; joints && j < chain->joint_count && def->scale_forces; ++j)
            scale(joints[j].gravity, rules->factors.definition);
        chain->joints = joints;
    }
    yure_preset_def *presets =
        (yure_preset_def *)OWN_COPY(builder, def->presets, def->preset_count);
    for (uint32_t i = 0; presets && i < def->preset_count; ++i)
        presets[i].tuning = yure_tuning_in_component(rules, &presets[i].tuning, NULL);
    def->chains = chains;
    def->presets = presets;
}

yure_shape yure_shape_in_component(const yure_shape *authored, bool is_on_bone, float factor)
{
    yure_shape shape = *authored;
    const float of_points = is_on_bone ? 1 : factor;
    shape.radius *= factor;
    shape.radius_to *= factor;
    scale(shape.half_extents, factor);
    scale(shape.center, of_points);
    scale(shape.from, of_points);
    scale(shape.to, of_points);
    return shape;
}

static void convert_colliders(yure_builder *builder, yure_rig_def *def, float factor)
{
    yure_collider_def *colliders =
        (yure_collider_def *)OWN_COPY(builder, def->colliders, def->collider_count);
    for (uint32_t i = 0; colliders && i < def->collider_count; ++i)
        colliders[i].shape =
            yure_shape_in_component(&colliders[i].shape, colliders[i].bone != YURE_NONE, factor);
    def->colliders = colliders;
}

static void convert_links(yure_builder *builder, yure_rig_def *def, float factor)
{
    yure_link_def *links = (yure_link_def *)OWN_COPY(builder, def->links, def->link_count);
    for (uint32_t i = 0; links && i < def->link_count; ++i)
        convert_amounts(&links[i], YURE_FIELDS_LINK, factor);
    yure_sync_def *syncs = (yure_sync_def *)OWN_COPY(builder, def->syncs, def->sync_count);
    for (uint32_t i = 0; syncs && i < def->sync_count; ++i) {
        convert_amounts(&syncs[i], YURE_FIELDS_SYNC, factor);
        yure_curve *curve = &syncs[i].distance_curve;
        yure_key *keys = (yure_key *)OWN_COPY(builder, curve->keys, curve->key_count);
        for (uint32_t k = 0; keys && k < curve->key_count; ++k) {
            keys[k].at *= factor;
            keys[k].arrive /= factor;
            keys[k].leave /= factor;
        }
        curve->keys = keys;
    }
    def->links = links;
    def->syncs = syncs;
}

// A force's drawn factor reaches its vector and its curves alike. The scene's wind is the world's.
static void convert_forces(yure_builder *builder, yure_rig_def *def, float factor)
{
    yure_force_def *forces = (yure_force_def *)OWN_COPY(builder, def->forces, def->force_count);
    for (uint32_t i = 0; forces && i < def->force_count; ++i) {
        const float of_draws = forces[i].kind == YURE_FORCE_WIND ? 1 : factor;
        convert_amounts(&forces[i], YURE_FIELDS_FORCE, factor);
        forces[i].scale_min *= of_draws;
        forces[i].scale_max *= of_draws;
    }
    def->forces = forces;
}

bool yure_fit_units(yure_builder *builder, yure_rig_def *def)
{
    const yure_rules rules = {.factors = find_factors(def), .scale_forces = def->scale_forces};
    const float factor = rules.factors.definition;
    builder->factors = rules.factors;
    if (factor == 1 && rules.factors.textbook == 1)
        return true;
    convert_amounts(def, YURE_FIELDS_RIG, factor);
    convert_chains(builder, def, &rules);
    convert_colliders(builder, def, factor);
    convert_links(builder, def, factor);
    convert_forces(builder, def, def->scale_forces ? factor : 1);
    return yure_has_memory(builder) && yure_check_rig_def(builder->check, def);
}
