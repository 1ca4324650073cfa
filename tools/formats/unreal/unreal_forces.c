#include "config/text.h"
#include "unreal_importer.h"

#include <math.h>
#include <string.h>

/// A character's gravity, which the copied text does not hold, as Unreal's default.
static const double CHARACTER_GRAVITY_Z = -980;

typedef enum wind_unit { STRENGTH, PERIOD, PHASE } wind_unit;

/// Each with its present name, and then those of older versions.
static const struct {
    size_t offset;
    wind_unit unit;
    const char *names[3];
} WIND_FIELDS[] = {
    {offsetof(yure_wind, constant), STRENGTH, {"ConstantForce", "SteadyForce"}},
    {offsetof(yure_wind, sway), STRENGTH, {"SwayForce", "OscillationForce", "PulseForce"}},
    {offsetof(yure_wind, sway_period), PERIOD, {"SwayPeriod", "OscillationPeriod", "PulsePeriod"}},
    {offsetof(yure_wind, sway_phase), PHASE, {"SwayPhaseOffset"}},
    {offsetof(yure_wind, ripple), STRENGTH, {"RippleForce", "WaveAmplitude"}},
    {offsetof(yure_wind, ripple_period), PERIOD, {"RipplePeriod", "WavePeriod"}},
    {offsetof(yure_wind, ripple_phase), PHASE, {"RipplePhaseOffset", "WavePhase"}},
    {offsetof(yure_wind, ripple_tip_delay), PHASE, {"RippleTipPhaseDelay", "WaveSpatialOffset"}},
    {offsetof(yure_wind, cycle_period), PERIOD, {"StrengthCyclePeriod", "BreathingPeriod"}},
    {offsetof(yure_wind, cycle_phase),
     PHASE,
     {"StrengthCyclePhaseOffset", "EnvelopePhase", "BreathingPhase"}},
    {offsetof(yure_wind, random), STRENGTH, {"RandomForce"}},
    {offsetof(yure_wind, random_period), PERIOD, {"RandomForcePeriod", "RandomPeriod"}},
    {offsetof(yure_wind, direction_period),
     PERIOD,
     {"WindDirectionNoisePeriod", "DirectionNoisePeriod"}},
};

static const char *spelling(const unreal_value *item, const char *const names[3])
{
    for (int i = 0; i < 3 && names[i]; ++i)
        if (unreal_field(item, names[i]))
            return names[i];
    return names[0];
}

static axis_map axes_of(const unreal_importer *importer, const yure_force_def *force)
{
    return force->space == YURE_SPACE_BONE ? importer->bone_axes : importer->scene_axes;
}

/// The model's units in one of the force's. In bone space, those are the bone's own.
static double scale_of(unreal_importer *importer, const unreal_value *item,
                       const yure_force_def *force)
{
    if (force->space != YURE_SPACE_BONE || importer->part->chain_count == 0)
        return importer->length_scale;
    int32_t root = importer->chains.items[importer->part->first_chain].roots[0];
    int32_t last = force->bone_count > 0 ? force->bones[force->bone_count - 1] : root;
    double scale = unreal_scale_of(importer, last);
    for (uint32_t i = 0; i < force->bone_count; ++i) {
        if (fabs(unreal_scale_of(importer, force->bones[i]) / scale - 1) > 0.01) {
            unreal_note(importer, item,
                        "its bones differ in scale, which the plugin multiplied it by. All now get "
                        "the factor %g",
                        scale);
            break;
        }
    }
    return importer->length_scale * scale;
}

static void read_procedural_wind(unreal_importer *importer, const unreal_value *item,
                                 yure_force_def *force)
{
    static const double least[] = {[STRENGTH] = 0, [PERIOD] = 0.01, [PHASE] = -1e6};
    static const char *const noise[3] = {"WindDirectionNoiseAngle", "DirectionNoiseAngle"};
    static const char *const seed[3] = {"Seed", "RandomSeed"};
    double scale = scale_of(importer, item, force);
    for (size_t i = 0; i < sizeof WIND_FIELDS / sizeof WIND_FIELDS[0]; ++i) {
        float *stored = (float *)(void *)((char *)&force->wind + WIND_FIELDS[i].offset);
        wind_unit unit = WIND_FIELDS[i].unit;
        double value = unreal_number(importer, item, spelling(item, WIND_FIELDS[i].names), *stored,
                                     least[unit], 1e6);
        *stored = (float)(unit == STRENGTH ? value * scale : value);
    }
    const unreal_value *cycle = unreal_struct(importer, item, "StrengthCycleRange");
    force->wind.cycle_min = (float)unreal_number(importer, cycle, "Min", 1, 0, 1e6);
    force->wind.cycle_max = (float)unreal_number(importer, cycle, "Max", 1, 0, 1e6);
    dvec3 direction = unreal_vector(importer, item, "WindDirection", (dvec3){1, 0, 0});
    axis_map_vector(axes_of(importer, force), direction, 1, force->vector);
    force->noise_angle = (float)unreal_number(importer, item, spelling(item, noise), 0, 0, 180);
    force->seed =
        (int32_t)unreal_number(importer, item, spelling(item, seed), 0, INT32_MIN, INT32_MAX);
    force->time_scale = (float)unreal_number(importer, item, "TimeScale", 1, 0, 100);
    force->scale_min = force->scale_max = 1;
}

static void read_basic(unreal_importer *importer, const unreal_value *item, yure_force_def *force)
{
    dvec3 velocity = unreal_vector(importer, item, "ForceDir", (dvec3){0});
    axis_map_vector(axes_of(importer, force), velocity, scale_of(importer, item, force),
                    force->vector);
    force->interval = (float)unreal_number(importer, item, "Interval", 0, 0, 1e6);
}

static void read_gravity(unreal_importer *importer, const unreal_value *item, yure_force_def *force)
{
    dvec3 pull = dvec3_unit(unreal_vector(importer, item, "OverrideGravityDirection", (dvec3){0}));
    bool overrides = unreal_bool(importer, item, "bUseOverrideGravityDirection", false);
    bool follows = unreal_bool(importer, item, "bUseCharacterGravityDirection", false);
    bool scales = unreal_bool(importer, item, "bUseCharacterGravityScale", false);
    if (follows || !overrides)
        pull = (dvec3){0, 0, -1};
    if (scales)
        pull = dvec3_scale(pull, CHARACTER_GRAVITY_Z);
    if (follows || scales)
        unreal_note(importer, item, "assumed that the character's gravity is Unreal's default%s",
                    scales ? ", whose sign reverses the pull, as it does in the plugin" : "");
    force->space = YURE_SPACE_WORLD;
    axis_map_vector(importer->scene_axes, pull, importer->length_scale, force->vector);
}

static void read_curves(unreal_importer *importer, const unreal_value *item, yure_force_def *force)
{
    static const char *const keys[3][3] = {
        {"VectorCurves[0]", "VectorCurves"}, {"VectorCurves[1]"}, {"VectorCurves[2]"}};
    const unreal_value *curves = unreal_struct(importer, item, "ForceCurve");
    axis_map axes = axes_of(importer, force);
    double scale = scale_of(importer, item, force);
    for (int axis = 0; axis < 3; ++axis) {
        const unreal_value *curve = unreal_field(curves, spelling(curves, keys[axes.from[axis]]));
        force->curves[axis] = unreal_curve(importer, curve, 1, axes.sign[axis] * scale);
    }
    force->sampling = unreal_enum(importer, item, "CurveEvaluateType", YURE_SAMPLING_SINGLE,
                                  "Single Average Max Min");
    force->sample_count = (int32_t)unreal_number(importer, item, "SubstepCount", 10, 1, 64);
    force->time_scale = (float)unreal_number(importer, item, "TimeScale", 1, 0, 100);
}

static void read_scene_wind(unreal_importer *importer, const unreal_value *item,
                            yure_force_def *force)
{
    force->space = YURE_SPACE_WORLD;
    force->scale_min /= (float)UNREAL_WIND_SPEED_UNIT;
    force->scale_max /= (float)UNREAL_WIND_SPEED_UNIT;
    force->noise_angle = (float)unreal_number(importer, item, "WindDirectionNoiseAngle", 0, 0, 180);
}

/// A rig's force reaches every chain, but a node's reached only its own bones. False for none.
static bool read_bones(unreal_importer *importer, const unreal_value *item, yure_force_def *force)
{
    bool is_filtered = unreal_items(importer, item, "ApplyBoneFilter") != NULL;
    const int32_t *listed = unreal_bones(importer, item, "ApplyBoneFilter", &force->bone_count);
    if (!is_filtered && !importer->model) {
        if (importer->text.node_count > 1)
            unreal_note(
                importer, item,
                "the force now acts on every node's chains. Name a MODEL, or list its \"bones\"");
        return true;
    }
    uint32_t count = is_filtered ? force->bone_count : importer->model->skeleton.node_count;
    int32_t *bones = pool_alloc(importer->pool, count, sizeof *bones);
    force->bones = bones;
    force->bone_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        int32_t bone = is_filtered ? listed[i] : (int32_t)i;
        if (unreal_owns(importer, bone))
            bones[force->bone_count++] = bone;
    }
    return force->bone_count > 0;
}

/// False if the force can reach no bone.
static bool read_common(unreal_importer *importer, const unreal_value *item, yure_force_def *force)
{
    unreal_ignore(item, "bDrawDebug ParameterMode ExternalOwner bIsOneShot bCanSelectForceSpace");
    force->enabled = unreal_bool(importer, item, "bIsEnabled", true);
    force->space = unreal_enum(importer, item, "ExternalForceSpace", YURE_SPACE_WORLD,
                               "ComponentSpace WorldSpace BoneSpace");
    const unreal_value *range = unreal_struct(importer, item, "RandomForceScaleRange");
    force->scale_min = (float)unreal_number(importer, range, "Min", 1, -1e6, 1e6);
    force->scale_max = (float)unreal_number(importer, range, "Max", 1, -1e6, 1e6);
    force->length_curve =
        unreal_length_curve(importer, unreal_field(item, "ForceRateByBoneLengthRate"), 1);
    force->ignored_bones =
        unreal_bones(importer, item, "IgnoreBoneFilter", &force->ignored_bone_count);
    return read_bones(importer, item, force);
}

static void add_force(unreal_importer *importer, unreal_value *item)
{
    static const struct {
        const char *suffix;
        void (*read)(unreal_importer *, const unreal_value *, yure_force_def *);
    } kinds[] = {
        [YURE_FORCE_BASIC] = {"_Basic", read_basic},
        [YURE_FORCE_GRAVITY] = {"_Gravity", read_gravity},
        [YURE_FORCE_CURVE] = {"_Curve", read_curves},
        [YURE_FORCE_WIND] = {"_Wind", read_scene_wind},
        [YURE_FORCE_PROCEDURAL_WIND] = {"_ProceduralWind", read_procedural_wind},
    };
    const char *suffix = strrchr(item->text, '_');
    for (size_t kind = 0; suffix && kind < sizeof kinds / sizeof kinds[0]; ++kind) {
        if (!yure_same_ignoring_case(suffix, kinds[kind].suffix))
            continue;
        yure_force_def force;
        yure_force_def_init(&force, sizeof force);
        force.kind = (int32_t)kind;
        bool reaches = read_common(importer, item, &force);
        kinds[kind].read(importer, item, &force);
        if (importer->text.node_count == 1 && !unreal_items(importer, item, "ApplyBoneFilter"))
            force.bone_count = 0; // Which is all of them.
        if (reaches)
            *UNREAL_APPEND(importer->forces) = force;
        else
            unreal_note(importer, item, "left out: the force reaches no bone of this node");
        return;
    }
    item->settled = true;
    if (!yure_same_ignoring_case(item->text, "None"))
        unreal_note(importer, item, "not carried over: Yure has no force of the type \"%s\"",
                    yure_show(item->text).text);
}

void unreal_add_forces(unreal_importer *importer)
{
    unreal_value *item = unreal_items(importer, importer->node->settings, "ExternalForces");
    for (; item && importer->forces.count <= YURE_MAX_FORCES; item = item->next)
        add_force(importer, item);
}
