#include "config/text.h"
#include "unreal_importer.h"

#include <math.h>
#include <string.h>

/// The project's gravity, which the copied text does not hold, as Unreal's default.
static const double PROJECT_GRAVITY = 980;

/// The plugin limits a setting only after multiplying it by its curve. So the part of a base value
/// that is past Yure's range moves into the curve.
static void read_setting(unreal_importer *importer, yure_chain_def *chain, yure_setting setting)
{
    static const struct {
        const char *key, *curve_key;
        double fallback;
    } in_plugin[YURE_SETTING_COUNT] = {
        {"Damping", "DampingCurveData", 0.1},
        {"Stiffness", "StiffnessCurveData", 0.05},
        {"WorldDampingLocation", "WorldDampingLocationCurveData", 0.8},
        {"WorldDampingRotation", "WorldDampingRotationCurveData", 0.8},
        {"Radius", "RadiusCurveData", 3},
        {"LimitAngle", "LimitAngleCurveData", 0},
    };
    const unreal_value *settings = importer->node->settings;
    const yure_field *field = yure_tuning_field(setting);
    float *stored = (float *)(void *)((char *)&chain->tuning + field->offset);
    double scale = field->is_length ? importer->length_scale * importer->space_scale : 1;
    const unreal_value *physics = unreal_struct(importer, settings, "PhysicsSettings");
    double value = scale * unreal_number(importer, physics, in_plugin[setting].key,
                                         in_plugin[setting].fallback, 0, 1e6);
    *stored = (float)fmin(value, field->max);
    const unreal_value *curve = unreal_struct(importer, settings, in_plugin[setting].curve_key);
    chain->curves[setting] = unreal_length_curve(importer, curve, fmax(value / field->max, 1));
}

/// Versions before bUseLegacyGravity always used the legacy form.
static bool uses_legacy_gravity(unreal_importer *importer, bool has_gravity)
{
    const unreal_node *node = importer->node;
    bool has_old_field = unreal_field(node->settings, "OverrideTargetFramerate") != NULL;
    if (unreal_field(node->settings, "bUseLegacyGravity") || node->lists_legacy_gravity)
        return unreal_bool(importer, node->settings, "bUseLegacyGravity", false);
    bool is_old = node->lists_properties || has_old_field;
    if (has_gravity)
        unreal_note(importer, unreal_field(node->settings, "Gravity"), "%s",
                    is_old
                        ? "assumed the legacy form, since the node is from a version without "
                          "bUseLegacyGravity"
                        : "assumed the form of version 1.21. If the node is older and its chains "
                          "now droop, set \"legacy_gravity\": true");
    return has_gravity && is_old;
}

static void read_gravity(unreal_importer *importer, yure_tuning *tuning)
{
    const unreal_value *settings = importer->node->settings;
    dvec3 gravity = unreal_vector(importer, settings, "Gravity", (dvec3){0});
    if (unreal_bool(importer, settings, "bUseDefaultGravityZProjectSetting", false)) {
        gravity = dvec3_scale(gravity, PROJECT_GRAVITY);
        unreal_note(importer, unreal_field(settings, "bUseDefaultGravityZProjectSetting"),
                    "assumed that the project's gravity is Unreal's default, 980 cm/s2");
    }
    axis_map_vector(importer->scene_axes, gravity, importer->length_scale, tuning->gravity);
    bool in_world = unreal_bool(importer, settings, "bUseWorldSpaceGravity", true);
    tuning->gravity_space = in_world ? YURE_SPACE_WORLD : YURE_SPACE_COMPONENT;
    tuning->legacy_gravity = uses_legacy_gravity(importer, dvec3_length(gravity) > 0);
}

/// One that is not in the world is in the simulation space.
static void read_simple_force(unreal_importer *importer, yure_chain_def *chain)
{
    const unreal_value *settings = importer->node->settings;
    yure_tuning *tuning = &chain->tuning;
    dvec3 force = unreal_vector(importer, settings, "SimpleExternalForce", (dvec3){0});
    bool in_world = unreal_bool(importer, settings, "bUseWorldSpaceSimpleExternalForce", true);
    bool on_bone = !in_world && chain->base_bone != YURE_NONE;
    axis_map_vector(on_bone ? importer->bone_axes : importer->scene_axes, force,
                    importer->length_scale * (on_bone ? importer->space_scale : 1),
                    tuning->constant_force);
    tuning->constant_force_space =
        in_world || tuning->space == YURE_SPACE_WORLD ? YURE_SPACE_WORLD : YURE_SPACE_COMPONENT;
    if (on_bone && importer->model)
        dvec3_to_floats(dquat_rotate(importer->rest[chain->base_bone].rotation,
                                     dvec3_from_floats(tuning->constant_force)),
                        tuning->constant_force);
}

static void read_wind(unreal_importer *importer, yure_tuning *tuning)
{
    const unreal_value *settings = importer->node->settings;
    double scale = unreal_number(importer, settings, "WindScale", 1, -1e6, 1e6);
    double noise = unreal_number(importer, settings, "WindDirectionNoiseAngle", 0, 0, 180);
    tuning->wind_response = 0;
    if (!unreal_bool(importer, settings, "bEnableWind", false))
        return;
    double response = scale * importer->def->target_framerate / UNREAL_WIND_SPEED_UNIT;
    tuning->wind_response = (float)fmin(fmax(response, -1e6), 1e6);
    tuning->wind_flutter = 1;
    tuning->wind_noise_angle = (float)noise;
}

static void read_spaces(unreal_importer *importer, yure_chain_def *chain)
{
    const unreal_value *settings = importer->node->settings;
    yure_tuning *tuning = &chain->tuning;
    tuning->space = unreal_enum(importer, settings, "SimulationSpace", YURE_SPACE_COMPONENT,
                                "ComponentSpace WorldSpace BaseBoneSpace");
    if (tuning->space == YURE_SPACE_BONE)
        chain->base_bone = unreal_bone(importer, unreal_field(settings, "SimulationBaseBone"));
    unreal_ignore(settings, "SimulationBaseBone");
    importer->space_scale = unreal_scale_of(importer, chain->base_bone);

    int32_t plane = unreal_enum(importer, settings, "PlanarConstraint", 0, "None X Y Z");
    for (int32_t axis = 0; axis < 3; ++axis)
        if (importer->bone_axes.from[axis] == plane - YURE_AXIS_X)
            tuning->planar = YURE_AXIS_X + axis;
    dvec3 move = unreal_vector(importer, settings, "SkelCompMoveScale", (dvec3){1, 1, 1});
    axis_map_sizes(importer->scene_axes, move, 1, tuning->move_scale);
}

/// All of a chain but its bones, and the settings that vary along them.
static yure_chain_def read_template(unreal_importer *importer)
{
    const unreal_value *settings = importer->node->settings;
    yure_chain_def chain;
    yure_chain_def_init(&chain, sizeof chain, importer->def->units_per_meter);
    chain.model = YURE_MODEL_KAWAII;
    read_spaces(importer, &chain);
    read_gravity(importer, &chain.tuning);
    read_simple_force(importer, &chain);
    read_wind(importer, &chain.tuning);
    chain.tuning.alpha = (float)unreal_number(importer, settings, "Alpha", 1, 0, 1);

    chain.tip_length = unreal_length(importer, settings, "DummyBoneLength", 0);
    dvec3 forward = unreal_forward_axis(importer, settings);
    if (chain.tip_length > 0)
        axis_map_vector(importer->bone_axes, forward, 1, chain.tip_axis);
    chain.subdivisions =
        (int32_t)unreal_number(importer, settings, "BoneSubdivisionCount", 0, 0, 10);
    chain.subdivision_collision_only =
        unreal_bool(importer, settings, "bBoneSubdivisionCollisionOnly", true);
    chain.subdivision_by_radius =
        unreal_bool(importer, settings, "bBoneSubdivisionDensifyByRadius", false);
    return chain;
}

/// Notes the bones that the node sways. The plugin measures each by its local translation, which
/// is not its length where it has another scale than the rest, or than the tip's space.
static void mark_bones(unreal_importer *importer, const yure_chain_def *chain, int32_t root)
{
    const skeleton_tree *skeleton = &importer->model->skeleton;
    if (importer->swayed_by[root] && !unreal_owns(importer, root))
        unreal_note(importer, importer->node->settings,
                    "\"%s\" sways in an earlier node too. Yure sways it once, with the settings "
                    "of the nearest root",
                    yure_show(skeleton->nodes[root].name).text);
    double scale = chain->tip_length > 0 ? importer->space_scale : unreal_scale_of(importer, root);
    uint32_t first = skeleton->nodes[root].rank;
    for (uint32_t rank = first; rank <= first + skeleton->nodes[root].descendants; ++rank) {
        int32_t node = skeleton->order[rank];
        if (importer->is_excluded[node] || unreal_owns(importer, node)) {
            rank += skeleton->nodes[node].descendants;
            continue;
        }
        importer->swayed_by[node] = importer->part;
        importer->skews_lengths |= skeleton->nodes[node].descendants > 0 &&
                                   fabs(unreal_scale_of(importer, node) / scale - 1) > 0.01;
    }
}

static void set_excluded(unreal_importer *importer, const yure_chain_def *chain, bool is_excluded)
{
    for (uint32_t i = 0; i < chain->excluded_count; ++i)
        importer->is_excluded[chain->excluded[i]] = is_excluded;
}

static void add_chain(unreal_importer *importer, yure_chain_def chain, const int32_t *roots,
                      uint32_t root_count)
{
    if (root_count == 0)
        return;
    chain.roots = roots;
    chain.root_count = root_count;
    if (importer->model) {
        set_excluded(importer, &chain, true);
        for (uint32_t i = 0; i < root_count; ++i)
            mark_bones(importer, &chain, roots[i]);
        set_excluded(importer, &chain, false);
    }
    *UNREAL_APPEND(importer->chains) = chain;
    ++importer->part->chain_count;
}

void unreal_add_chains(unreal_importer *importer)
{
    const unreal_value *settings = importer->node->settings;
    yure_chain_def chain = read_template(importer);
    chain.excluded = unreal_bones(importer, settings, "ExcludeBones", &chain.excluded_count);
    importer->part->first_chain = importer->chains.count;
    importer->skews_lengths =
        chain.subdivisions > 0 ||
        (!importer->model && chain.tip_length > 0 && importer->bone_scale != importer->space_scale);

    // Roots with exclusions of their own each need a chain of their own.
    UNREAL_LIST(int32_t) roots = {0};
    int32_t root = unreal_bone(importer, unreal_field(settings, "RootBone"));
    if (root != YURE_NONE)
        *UNREAL_APPEND(roots) = root;
    unreal_value *additional = unreal_items(importer, settings, "AdditionalRootBones");
    for (const unreal_value *item = additional; item; item = item->next) {
        if (unreal_bool(importer, item, "bUseOverrideExcludeBones", false))
            continue;
        unreal_ignore(item, "OverrideExcludeBones");
        root = unreal_bone(importer, unreal_field(item, "RootBone"));
        if (root != YURE_NONE)
            *UNREAL_APPEND(roots) = root;
    }
    if (roots.items)
        add_chain(importer, chain, pool_adopt(importer->pool, roots.items), roots.count);

    for (const unreal_value *item = additional; item; item = item->next) {
        if (!unreal_bool(importer, item, "bUseOverrideExcludeBones", false))
            continue;
        chain.excluded =
            unreal_bones(importer, item, "OverrideExcludeBones", &chain.excluded_count);
        root = unreal_bone(importer, unreal_field(item, "RootBone"));
        add_chain(importer, chain, pool_copy(importer->pool, &root, 1, sizeof root),
                  root != YURE_NONE);
    }

    for (yure_setting setting = 0; setting < YURE_SETTING_COUNT; ++setting)
        read_setting(importer, &chain, setting);
    for (uint32_t i = importer->part->first_chain; i < importer->chains.count; ++i) {
        importer->chains.items[i].tuning = chain.tuning;
        memcpy(importer->chains.items[i].curves, chain.curves, sizeof chain.curves);
    }
}
