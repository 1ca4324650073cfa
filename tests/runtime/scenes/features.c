#include "features.h"

#include "random_rig.h"
#include "trials.h"

static void add_nothing(scene *s)
{
    (void)s;
}

static void use_legacy(scene *s)
{
    s->settings.fixed_substepping = false;
}

static void use_hold(scene *s)
{
    s->settings.presentation = YURE_PRESENTATION_HOLD;
}

static void use_local_pose(scene *s)
{
    s->frame.pose_space = YURE_POSE_LOCAL;
    s->in_place = true;
}

static void use_swept(scene *s)
{
    s->def.contact = YURE_CONTACT_SWEPT;
    s->chains[0].tuning.friction = 0.5F;
    s->chains[0].tuning.ride_up = 0.5F;
}

static void use_micro_steps(scene *s)
{
    s->def.auto_substeps.enabled = true;
}

static void use_springs(scene *s)
{
    s->def.link_mode = YURE_LINKS_EXPLICIT;
}

static void use_tolerance(scene *s)
{
    s->def.link_tolerance = 0.002F;
    s->def.link_iterations_before = 12;
}

static void use_sleep(scene *s)
{
    s->def.sleep = (yure_sleep){true, 1.5F, 0.05F, 2};
}

static void use_vrm(scene *s)
{
    s->chains[0].model = YURE_MODEL_VRM;
    s->chains[0].subdivisions = 0;
}

static void use_joint_limits(scene *s)
{
    yure_tuning *tuning = &s->chains[0].tuning;
    tuning->hinge_axis[0] = 1;
    tuning->hinge_max = 20;
    tuning->stretch = 0.3F;
    tuning->squash = 0.2F;
}

static void use_acceleration(scene *s)
{
    yure_tuning *tuning = &s->chains[0].tuning;
    tuning->inertia = YURE_INERTIA_ACCELERATION;
    tuning->air_drag = 0.2F;
    tuning->max_speed = 1;
    tuning->max_turn_speed = 60;
    tuning->gravity_compensation = 0.7F;
}

static void use_alpha(scene *s)
{
    s->chains[0].tuning.alpha = 0.6F;
}

static void use_lod(scene *s)
{
    s->bones[RANDOM_BODY_BONES + 1].max_lod = 0;
}

static void use_scale(scene *s)
{
    v_store(VEC(-2, 2, 2), s->frame.component.scale);
}

static void use_forces(scene *s)
{
    scene_add_force(s, YURE_FORCE_BASIC, VEC(0.3, 0, 0))->interval = 0.1F;
    scene_add_force(s, YURE_FORCE_GRAVITY, VEC(0, 0, 3))->space = YURE_SPACE_BONE;
    scene_add_force(s, YURE_FORCE_CURVE, VEC(0, 0, 0))->curves[1] =
        CURVE({.at = 0, .value = 0}, {.at = 0.3F, .value = 0.4F});
    scene_add_force(s, YURE_FORCE_WIND, VEC(0, 0, 0))->noise_angle = 20;
    yure_force_def *wind = scene_add_force(s, YURE_FORCE_BASIC, VEC(1, 0, 1));
    cr_assert_eq(yure_force_apply_wind_preset(wind, "storm", 1, NULL), YURE_OK);
    wind->length_curve = CURVE({.at = 0, .value = 0}, {.at = 1, .value = 1});
    s->chains[0].tuning.wind_flutter = 0.5F;
    s->chains[0].tuning.wind_noise_angle = 15;
}

static void use_sync(scene *s)
{
    yure_sync_target target;
    yure_sync_target_init(&target, sizeof target);
    target.bone = RANDOM_BODY_BONES;
    yure_sync_def sync;
    yure_sync_def_init(&sync, sizeof sync);
    sync.bone = RANDOM_BODY_BONES - 1;
    sync.attenuation = 0.5F;
    sync.outer_radius = 0.4F;
    sync.targets = scene_keep(&target, sizeof target);
    sync.target_count = 1;
    s->def.syncs = scene_keep(&sync, sizeof sync);
    s->def.sync_count = 1;
}

static void use_outside_colliders(scene *s)
{
    yure_world_collider outside;
    yure_world_collider_init(&outside, sizeof outside);
    outside.shape = capsule_shape(VEC(-1, -0.35, 2), VEC(2, -0.35, 2), 0.2);
    s->frame.colliders = scene_keep(&outside, sizeof outside);
    s->frame.collider_count = 1;
}

static void blow(void *user, const double *positions, float *velocities, uint32_t count)
{
    (void)user;
    for (uint32_t i = 0; i < count; i++)
        velocities[3 * i] += (float)positions[3 * i + 1];
}

static void sweep_floor(void *user, const yure_step_info *step, yure_sweep *sweeps, uint32_t count)
{
    (void)user;
    (void)step;
    for (yure_sweep *sweep = sweeps; sweep < sweeps + count; sweep++) {
        sweep->hit = sweep->to[1] < -0.4;
        sweep->to[1] = fmax(sweep->to[1], -0.4);
    }
}

static void drag(void *user, const yure_step_info *step, yure_force_sample *samples, uint32_t count)
{
    (void)user;
    (void)step;
    for (uint32_t i = 0; i < count; i++)
        samples[i].acceleration[2] = -5 * samples[i].velocity[2];
}

static void use_callbacks(scene *s)
{
    s->frame.sample_wind = blow;
    s->frame.sweep_world = sweep_floor;
    s->frame.custom_force = drag;
}

static void use_everything(scene *s);

static const struct {
    const char *name;
    void (*add)(scene *s);
} features[] = {
    {"plain", add_nothing},
    {"legacy", use_legacy},
    {"hold", use_hold},
    {"local pose", use_local_pose},
    {"swept contact", use_swept},
    {"micro-steps", use_micro_steps},
    {"explicit links", use_springs},
    {"link tolerance", use_tolerance},
    {"sleep", use_sleep},
    {"VRM", use_vrm},
    {"hinge and jiggle", use_joint_limits},
    {"acceleration", use_acceleration},
    {"alpha", use_alpha},
    {"LOD", use_lod},
    {"scale", use_scale},
    {"forces", use_forces},
    {"sync bones", use_sync},
    {"outside colliders", use_outside_colliders},
    {"callbacks", use_callbacks},
    {"everything", use_everything},
};

enum { FEATURES = sizeof features / sizeof *features };

static void use_everything(scene *s)
{
    const int first_addition = 3; // Legacy and hold would take the look ahead away.
    for (int i = first_addition; i < FEATURES - 1; i++)
        features[i].add(s);
}

const char *feature_name(int feature)
{
    return feature < FEATURES ? features[feature].name : NULL;
}

void add_feature(scene *s, int feature)
{
    features[feature].add(s);
}

scene *feature_scene(int feature, int seed)
{
    scene *s = random_scene(seed, seed % 2 ? WITH_ALL : WITH_COLLIDERS);
    features[feature].add(s);
    return s;
}

static void change_live(scene *s)
{
    const float velocity[3] = {0.5F, 0, -0.3F};
    yure_override_def looser;
    yure_override_def_init(&looser, sizeof looser);
    looser.factors[YURE_SETTING_STIFFNESS] = 0.3F;
    MUST(yure_node_add_override(s->node, &looser, NULL, NULL));
    MUST(yure_node_add_gust(s->node, velocity, 0.1F, 0.1F, 0.1F, NULL, NULL));
    MUST(yure_node_add_impulse(s->node, velocity, NULL));
}

void play_eventfully(scene *s)
{
    dice d = {7};
    scene_frame(s, 0);
    for (int frame = 1; frame < 60; frame++) {
        s->frame.teleport = frame == 20;
        s->frame.cut = frame == 30;
        s->frame.lod = frame / 5 == 7;
        if (frame == 45)
            change_live(s);
        double delta_time = frame == 10 ? 0 : roll(&d, 0.004, 0.03);
        scene_frame(s, frame == 15 ? 0.2 : delta_time);
    }
}
