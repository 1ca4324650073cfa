// Scenes that differ in how the rig is defined.
#include "cross/play.h"

static const yure_key taper_keys[] = {
    {0, 1, YURE_INTERPOLATION_CUBIC, 0, -0.7F},
    {0.4F, 0.6F, YURE_INTERPOLATION_LINEAR, 0.3F, 0},
    {0.8F, 0.9F, YURE_INTERPOLATION_CONSTANT, 0, 0},
    {1, 0.3F, YURE_INTERPOLATION_LINEAR, 0, 0},
};
#define TAPER ((yure_curve){taper_keys, COUNT_OF(taper_keys)})

static void curves_and_cones(character *c)
{
    for (int chain = 0; chain < CHAIN_COUNT; ++chain) {
        c->chains[chain].tuning.limit_angle = 12 + 9 * (float)chain;
        for (int setting = 0; setting < YURE_SETTING_COUNT; ++setting)
            c->chains[chain].curves[setting] = TAPER;
    }
}

static void limits(character *c)
{
    c->chains[CHAIN_HAIR].tuning.planar = YURE_AXIS_X;
    yure_tuning *tail = &c->chains[CHAIN_TAIL].tuning;
    set_vector(tail->hinge_axis, 1, 0, 0.1F);
    tail->hinge_min = -10;
    tail->hinge_max = 25;
    c->chains[CHAIN_BELLY].tuning.stretch = 0.5F;
    c->chains[CHAIN_BELLY].tuning.squash = 0.3F;
}

static void off_centre_limits(character *c)
{
    c->chains[CHAIN_HAIR].limit = (yure_limit){YURE_LIMIT_CONE, 15, 0, {0}};
    c->chains[CHAIN_TAIL].limit = (yure_limit){YURE_LIMIT_HINGE, 20, 0, {0, 0, 0, 1}};
    c->chains[CHAIN_SKIRT].limit = (yure_limit){YURE_LIMIT_SPHERICAL, 25, 5, {0, 0, 0, 1}};
    c->joints[1].limit = (yure_limit){YURE_LIMIT_SPHERICAL, 10, 5, {0}};
    set_rotation(c->chains[CHAIN_HAIR].limit.rotation, 0.1F, 0, 0.05F);
    set_rotation(c->joints[1].limit.rotation, -0.1F, 0.3F, 0);
}

static void gravity_forms(character *c)
{
    c->chains[CHAIN_HAIR].tuning.legacy_gravity = 1;
    c->chains[CHAIN_TAIL].tuning.gravity_compensation = 0.7F;
    c->chains[CHAIN_SKIRT].tuning.gravity_space = YURE_SPACE_COMPONENT;
    set_vector(c->chains[CHAIN_HAIR].tuning.constant_force, 0.1F, 0, 0.2F);
    set_vector(c->chains[CHAIN_TAIL].tuning.constant_force, -0.2F, 0.1F, 0);
    c->chains[CHAIN_TAIL].tuning.constant_force_space = YURE_SPACE_COMPONENT;
    set_rotation(c->def.upright_rotation, 0.1F, 0, 0);
}

static void spaces_and_inertia(character *c)
{
    c->chains[CHAIN_HAIR].tuning.space = YURE_SPACE_BONE;
    c->chains[CHAIN_HAIR].base_bone = BONE_SPINE;
    c->chains[CHAIN_BELLY].tuning.space = YURE_SPACE_WORLD;
    c->chains[CHAIN_STRAP].tuning.space = YURE_SPACE_BONE;
    c->chains[CHAIN_STRAP].base_bone = BONE_HIPS;
    c->chains[CHAIN_SKIRT].tuning.inertia = YURE_INERTIA_ACCELERATION;
    c->chains[CHAIN_SKIRT].tuning.air_drag = 0.3F;
    c->chains[CHAIN_TAIL].tuning.max_speed = 1;
    c->chains[CHAIN_TAIL].tuning.max_turn_speed = 30;
    set_vector(c->chains[CHAIN_TAIL].tuning.move_scale, 0.5F, 1, 1.5F);
}

static void tips_and_subdivisions(character *c)
{
    static const int32_t excluded[] = {BONE_TAIL + 5};
    c->chains[CHAIN_TAIL].excluded = excluded;
    c->chains[CHAIN_TAIL].excluded_count = 1;
    c->chains[CHAIN_TAIL].subdivisions = 2;
    c->chains[CHAIN_TAIL].subdivision_collision_only = false;
    c->chains[CHAIN_HAIR].tip_length = 0.05F;
    set_vector(c->chains[CHAIN_HAIR].tip_axis, 0, -1, 0.3F);
    c->chains[CHAIN_HAIR].subdivisions = 1;
    c->chains[CHAIN_HAIR].subdivision_by_radius = true;
    c->chains[CHAIN_SKIRT].tip_length = 0.04F;
    c->chains[CHAIN_SKIRT].subdivisions = 1;
}

static void like_the_plugin(character *c)
{
    c->def.turn_all_bones = false;
    c->def.scale_forces = false;
    c->def.link_tips = false;
}

static void clock_and_blend(character *c)
{
    c->def.target_framerate = 97;
    c->def.time_scale = 0.8F;
    c->def.warm_up_steps = 12;
    c->def.alpha = 0.7F;
    c->chains[CHAIN_TAIL].tuning.alpha = 0.4F;
}

static void links(character *c)
{
    c->links[0].open = true;
    c->links[0].bridges = 1;
    c->links[1].bones[0] = BONE_HAIR + 4;
    c->links[1].bones[1] = BONE_BRAID + 1;
    c->links[1].length = 0.1F;
    c->links[2].kind = YURE_LINK_PATTERN;
    c->links[2].patterns[0] = "skirta_[1-3]";
    c->links[2].patterns[1] = "sk*i_[1-3]";
    for (int32_t i = 0; yure_material_name(i); ++i)
        c->links[i % 3].compliance = yure_material_compliance(i);
    c->def.link_count = 3;
    c->def.link_iterations_before = 3;
    c->def.link_iterations_after = 12;
    c->def.link_tolerance = 0.002F;
    c->def.bridge_feedback = 0.8F;
}

static void explicit_links(character *c)
{
    c->def.link_mode = YURE_LINKS_EXPLICIT;
    c->def.link_damping = 0.3F;
    c->links[0].compliance = yure_material_compliance(YURE_MATERIAL_FAT);
}

static void auto_substeps(character *c)
{
    c->def.auto_substeps.enabled = true;
    c->def.auto_substeps.cfl = 0.2F;
}

static void swept(character *c)
{
    c->def.contact = YURE_CONTACT_SWEPT;
    c->chains[CHAIN_SKIRT].tuning.friction = 0.5F;
    c->chains[CHAIN_SKIRT].tuning.ride_up = 0.5F;
}

static void swept_with_everything(character *c)
{
    swept(c);
    auto_substeps(c);
    curves_and_cones(c);
    limits(c);
    spaces_and_inertia(c);
    tips_and_subdivisions(c);
}

static void mirrored_colliders(character *c)
{
    static const int32_t legs[] = {COLLIDER_THIGH_L};
    c->def.collider_count = COLLIDER_THIGH_R;
    c->def.mirror_axis = YURE_AXIS_X;
    c->colliders[COLLIDER_THIGH_L].shape.to[0] = 0.03F;
    c->chains[CHAIN_SKIRT].all_colliders = false;
    c->chains[CHAIN_SKIRT].colliders = legs;
    c->chains[CHAIN_SKIRT].collider_count = 1;
}

static void sync_bones(character *c)
{
    c->sync_target.bone = BONE_SKIRT + 1;
    c->sync_target.length_curve = TAPER;
    c->sync.bone = BONE_THIGH_L + 1;
    c->sync.directions[1] = YURE_SYNC_POSITIVE;
    c->sync.directions[0] = YURE_SYNC_NEGATIVE;
    c->sync.distance_curve = TAPER;
    c->sync.attenuation = 0.6F;
    c->sync.inner_radius = 0.1F;
    c->sync.outer_radius = 0.5F;
    c->sync.targets = &c->sync_target;
    c->sync.target_count = 1;
    c->def.sync_count = 1;
}

static void steady_forces(character *c)
{
    static const int32_t bones[] = {BONE_TAIL + 2, BONE_TAIL + 3};
    yure_force_def *pulse = &c->forces[0], *gravity = &c->forces[1];
    set_vector(pulse->vector, 0.5F, 0, 0.2F);
    pulse->interval = 0.2F;
    pulse->scale_min = 0.5F;
    pulse->space = YURE_SPACE_BONE;
    pulse->ignored_bones = bones;
    pulse->ignored_bone_count = COUNT_OF(bones);
    gravity->kind = YURE_FORCE_GRAVITY;
    set_vector(gravity->vector, 3, 1, 0);
    gravity->bones = bones;
    gravity->bone_count = COUNT_OF(bones);
    gravity->duration = 1;
    gravity->blend_in = gravity->blend_out = 0.3F;
    c->def.force_count = 2;
}

static void curve_forces(character *c)
{
    for (int32_t i = 0; i <= YURE_SAMPLING_MIN; ++i) {
        yure_force_def *force = &c->forces[i];
        force->kind = YURE_FORCE_CURVE;
        force->space = i % 2 ? YURE_SPACE_COMPONENT : YURE_SPACE_WORLD;
        force->curves[i % 3] = force->length_curve = TAPER;
        force->sampling = i;
        force->time_scale = 1.7F;
        force->scale_min = force->scale_max = 0.2F;
    }
    c->def.force_count = 4;
}

static void procedural_wind(character *c)
{
    for (uint32_t i = 0; i < 3; ++i) {
        yure_force_def *force = &c->forces[i];
        yure_force_apply_wind_preset(force, yure_wind_preset_name(i), 1, NULL);
        set_vector(force->vector, 1, 0.1F, (float)i - 1);
        force->seed = (int32_t)i;
        force->noise_angle = 25;
        force->wind.sway_phase = force->wind.ripple_phase = force->wind.cycle_phase = 40;
    }
    c->def.seed = -7;
    c->def.force_count = 3;
}

static void built_in_presets(character *c)
{
    for (uint32_t i = 0; i < CHAIN_STRAP; ++i)
        yure_tuning_apply_model_preset(&c->chains[i].tuning, YURE_MODEL_KAWAII,
                                       yure_tuning_preset_name(i), NULL);
}

/// A host that flushes to zero reads these as 0. The runtime must not.
static void denormal_values(character *c)
{
    c->bones[BONE_HAIR + 1].rest.rotation[0] = 1e-20F; // Its square is denormal.
    c->chains[CHAIN_HAIR].tuning.limit_angle = 1e-40F;
    c->chains[CHAIN_TAIL].tuning.gravity[0] = 1e-40F;
    c->chains[CHAIN_TAIL].tip_length = 1e-40F;
}

const scene rig_scenes[] = {
    {.name = "plain"},
    {.name = "curves and cones", .define = curves_and_cones},
    {.name = "plane, hinge and jiggle", .define = limits},
    {.name = "off-centre limits", .define = off_centre_limits},
    {.name = "forms of gravity", .define = gravity_forms},
    {.name = "spaces and inertia", .define = spaces_and_inertia},
    {.name = "tips and subdivisions", .define = tips_and_subdivisions},
    {.name = "like the plugin", .define = like_the_plugin},
    {.name = "clock and blend", .define = clock_and_blend},
    {.name = "links", .define = links},
    {.name = "explicit links", .define = explicit_links},
    {.name = "automatic substeps", .define = auto_substeps},
    {.name = "swept contact", .define = swept},
    {.name = "swept contact with everything", .define = swept_with_everything},
    {.name = "mirrored colliders", .define = mirrored_colliders},
    {.name = "sync bones", .define = sync_bones},
    {.name = "steady forces", .define = steady_forces},
    {.name = "curve forces", .define = curve_forces},
    {.name = "procedural wind", .define = procedural_wind},
    {.name = "built-in presets", .define = built_in_presets},
    {.name = "denormal values", .define = denormal_values},
    {0},
};
