// Checks every value of a rig definition on its own: settings by the table, and the rest here.
// Later stages check how they fit together.
#include "compile/builder.h"

#include "base/fields.h"
#include "base/tuning.h"
#include "definition/force_def.h"

static const char *const CURVE_FIELDS[YURE_SETTING_COUNT] = {"curves.damping",
                                                             "curves.stiffness",
                                                             "curves.world_damping_location",
                                                             "curves.world_damping_rotation",
                                                             "curves.radius",
                                                             "curves.limit_angle"};

static void check_optional_bone(yure_checker *check, const char *field, int32_t bone,
                                const yure_rig_def *def)
{
    if (bone != YURE_NONE)
        yure_check_bone(check, field, bone, def->bone_count);
}

static void check_bone(yure_checker *check, const void *item, const yure_rig_def *def)
{
    const yure_bone_def *bone = (const yure_bone_def *)item;
    check->name = bone->name;
    yure_check_name(check, "name", bone->name);
    check_optional_bone(check, "parent", bone->parent, def);
    yure_check_vector(check, "rest.translation", bone->rest.translation);
    yure_check_rotation(check, "rest.rotation", bone->rest.rotation);
    yure_check_vector(check, "rest.scale", bone->rest.scale);
    yure_check_range(check, "max_lod", bone->max_lod, YURE_NONE, INT32_MAX);
}

// An angle that does nothing is a mistake, so it is refused.
static void check_limit(yure_checker *check, const yure_limit *limit, const char *field)
{
    if (limit->shape == YURE_LIMIT_NONE && (limit->angle != 0 || limit->yaw != 0))
        yure_refuse(check, YURE_ERROR_ARGUMENT, field,
                    "has no shape; use cone, hinge or spherical");
    if (limit->shape != YURE_LIMIT_SPHERICAL && limit->yaw != 0)
        yure_refuse(check, YURE_ERROR_ARGUMENT, field, "has a yaw; use the shape spherical");
}

static void check_joints(yure_checker *check, const yure_chain_def *chain, const yure_rig_def *def)
{
    if (chain->joint_count > 0 && (chain->model != YURE_MODEL_VRM || chain->root_count > 0))
        yure_refuse(check, YURE_ERROR_ARGUMENT, "joints",
                    "only a VRM chain without roots has joints; remove one or the other");
    for (uint32_t i = 0; i < chain->joint_count && yure_passed(check); ++i) {
        yure_check_fields(check, &chain->joints[i], YURE_FIELDS_JOINT, "joints.", def->bone_count);
        check_limit(check, &chain->joints[i].limit, "joints.limit");
    }
}

static void check_chain(yure_checker *check, const void *item, const yure_rig_def *def)
{
    const yure_chain_def *chain = (const yure_chain_def *)item;
    check->name = chain->name;
    yure_check_name(check, "name", chain->name);
    yure_check_fields(check, chain, YURE_FIELDS_CHAIN, NULL, def->bone_count);
    check_limit(check, &chain->limit, "limit");
    if (chain->root_count == 0 && chain->joint_count == 0)
        yure_refuse(check, YURE_ERROR_BONE, "roots", "is empty; name the bone that it hangs from");
    yure_check_bones(check, "roots", chain->roots, chain->root_count, def->bone_count);
    yure_check_bones(check, "excluded", chain->excluded, chain->excluded_count, def->bone_count);
    check_joints(check, chain, def);
    yure_check_tuning(check, &chain->tuning, chain->model);
    for (int setting = 0; setting < YURE_SETTING_COUNT; ++setting)
        yure_check_curve(check, CURVE_FIELDS[setting], chain->curves[setting]);
    if (chain->pin_to != YURE_NONE && chain->model != YURE_MODEL_STRAND)
        yure_refuse(check, YURE_ERROR_ARGUMENT, "pin_to",
                    "only a strand can be held at both ends; use the model \"strand\"");
    if (chain->subdivisions > 0 && chain->model == YURE_MODEL_VRM)
        yure_refuse(check, YURE_ERROR_RANGE, "subdivisions",
                    "a VRM chain has none; use swept contact instead");
    yure_check_array(check, "over", chain->over, chain->over_count, YURE_MAX_LAYERS);
    for (uint32_t i = 0; i < chain->over_count && yure_passed(check); ++i)
        yure_check_range(check, "over", chain->over[i], 0, (double)def->chain_count - 1);
    yure_check_array(check, "colliders", chain->colliders, chain->collider_count, YURE_MAX_BONES);
    for (uint32_t i = 0; i < chain->collider_count && yure_passed(check); ++i)
        if ((uint32_t)chain->colliders[i] >= def->collider_count)
            yure_refuse(check, YURE_ERROR_NOT_FOUND, "colliders",
                        "there is no collider %d; the rig has %u", (int)chain->colliders[i],
                        (unsigned)def->collider_count);
}

static void check_collider(yure_checker *check, const void *item, const yure_rig_def *def)
{
    const yure_collider_def *collider = (const yure_collider_def *)item;
    check->name = collider->name;
    yure_check_name(check, "name", collider->name);
    check_optional_bone(check, "bone", collider->bone, def);
    if (!check->name && collider->bone != YURE_NONE && yure_passed(check))
        check->name = def->bones[collider->bone].name;
    yure_check_shape(check, &collider->shape);
}

static void check_link(yure_checker *check, const void *item, const yure_rig_def *def)
{
    const yure_link_def *link = (const yure_link_def *)item;
    yure_check_range(check, "kind", link->kind, YURE_LINK_PAIR, YURE_LINK_RING);
    if (link->kind == YURE_LINK_PAIR)
        yure_check_bones(check, "bones", link->bones, 2, def->bone_count);
    if (link->kind == YURE_LINK_RING)
        yure_check_bones(check, "ring", link->ring, link->ring_count, def->bone_count);
    if (link->kind == YURE_LINK_RING && link->ring_count < 2)
        yure_refuse(check, YURE_ERROR_BONE, "ring", "needs two chains or more");
    for (int end = 0; end < 2 && link->kind == YURE_LINK_PATTERN; ++end)
        if (yure_check_present(check, "patterns", link->patterns[end]))
            yure_check_name(check, "patterns", link->patterns[end]);
    yure_check_fields(check, link, YURE_FIELDS_LINK, NULL, def->bone_count);
}

static void check_sync(yure_checker *check, const void *item, const yure_rig_def *def)
{
    const yure_sync_def *sync = (const yure_sync_def *)item;
    yure_check_fields(check, sync, YURE_FIELDS_SYNC, NULL, def->bone_count);
    for (int axis = 0; axis < 3; ++axis)
        yure_check_range(check, "directions", sync->directions[axis], 0, YURE_SYNC_NEITHER);
    yure_check_curve(check, "distance_curve", sync->distance_curve);
    for (uint32_t i = 0; i < sync->target_count && yure_passed(check); ++i) {
        const yure_sync_target *target = &sync->targets[i];
        yure_check_fields(check, target, YURE_FIELDS_SYNC_TARGET, "targets.", def->bone_count);
        yure_check_curve(check, "targets.length_curve", target->length_curve);
    }
}

static void check_force(yure_checker *check, const void *item, const yure_rig_def *def)
{
    yure_check_force(check, (const yure_force_def *)item, def->bone_count);
}

static void check_preset(yure_checker *check, const void *item, const yure_rig_def *def)
{
    const yure_preset_def *preset = (const yure_preset_def *)item;
    check->name = preset->name;
    yure_check_present(check, "name", preset->name);
    yure_check_name(check, "name", preset->name);
    if (yure_check_range(check, "chain", preset->chain, 0, (double)def->chain_count - 1))
        yure_check_tuning(check, &preset->tuning, def->chains[preset->chain].model);
}

static void check_lists(yure_checker *check, const yure_rig_def *def)
{
    const struct {
        const char *name;
        const void *items;
        uint32_t count;
        void (*check_item)(yure_checker *check, const void *item, const yure_rig_def *def);
    } lists[] = {
        {"bones", def->bones, def->bone_count, check_bone},
        {"chains", def->chains, def->chain_count, check_chain},
        {"colliders", def->colliders, def->collider_count, check_collider},
        {"links", def->links, def->link_count, check_link},
        {"syncs", def->syncs, def->sync_count, check_sync},
        {"forces", def->forces, def->force_count, check_force},
        {"presets", def->presets, def->preset_count, check_preset},
    };
    for (size_t l = 0; l < sizeof lists / sizeof lists[0]; ++l) {
        for (uint32_t i = 0; i < lists[l].count && yure_passed(check); ++i) {
            yure_check_in(check, lists[l].name, (int32_t)i, NULL);
            lists[l].check_item(check, yure_sized_at(lists[l].items, i), def);
        }
        yure_check_in(check, NULL, YURE_NONE, NULL);
    }
}

bool yure_check_rig_def(yure_checker *check, const yure_rig_def *def)
{
    if (def->bone_count == 0)
        yure_refuse(check, YURE_ERROR_BONE, "bones", "is empty; give the rig a skeleton");
    if (def->chain_count == 0)
        yure_refuse(check, YURE_ERROR_BONE, "chains", "is empty; add a chain with a root bone");
    yure_check_amount(check, "component_scale", def->component_scale);
    if (def->world_units_per_meter != 0)
        yure_check_range(check, "world_units_per_meter", def->world_units_per_meter, 1e-4F, 1e6F);
    yure_check_fields(check, def, YURE_FIELDS_RIG, NULL, def->bone_count);
    if (def->auto_substeps.min > def->auto_substeps.max)
        yure_refuse(check, YURE_ERROR_RANGE, "auto_substeps.min",
                    "%d is above max, %d; lower it or raise max", (int)def->auto_substeps.min,
                    (int)def->auto_substeps.max);
    if (yure_check_count(check, "mirror_pairs", def->mirror_pair_count, YURE_MAX_BONES / 2))
        yure_check_bones(check, "mirror_pairs", def->mirror_pairs,
                         2 * (size_t)def->mirror_pair_count, def->bone_count);
    check_lists(check, def);
    return yure_passed(check);
}
