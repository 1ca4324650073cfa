#include "mischief.h"

#include "runtime/scenes/features.h"
#include "runtime/scenes/random_rig.h"

static bool one_in(dice *d, int count)
{
    return roll_index(d, count) == 0;
}

// Often an end of the range.
static float roll_boldly(dice *d, double low, double high)
{
    return (float)clamped(low + (high - low) * roll(d, -0.2, 1.2), low, high);
}

scene *mischievous_scene(int seed)
{
    dice d = {(uint64_t)seed + 1000};
    scene *s = random_scene(seed, (unsigned)roll_index(&d, WITH_ALL + 1));
    for (int feature = 1; feature_name(feature + 1); feature++)
        if (one_in(&d, 4))
            add_feature(s, feature);
    for (uint32_t bone = RANDOM_BODY_BONES; bone < s->def.bone_count; bone++) {
        float *offset = s->bones[bone].rest.translation;
        if (one_in(&d, 30))
            v_store(v_times(v_load(offset), one_in(&d, 2) ? 0 : 1e-6), offset);
    }
    s->def.turn_all_bones = !one_in(&d, 4);
    s->def.scale_forces = !one_in(&d, 4);
    s->def.warm_up_steps = one_in(&d, 4) ? 3 : 0;
    s->def.teleport_distance = one_in(&d, 2) ? 3 : 0;
    s->def.lod_threshold = 1;
    s->node_def.tunable_curves = true;
    return s;
}

static void retune(scene *s, dice *d)
{
    uint32_t chain = (uint32_t)roll_index(d, (int)s->def.chain_count), count = 0;
    while (yure_tuning_field(count))
        count++;
    const yure_field *field = yure_tuning_field((uint32_t)roll_index(d, (int)count));
    yure_tuning tuning = scene_tuning(s, chain);
    char *member = (char *)&tuning + field->offset;
    double most = field->max > 180 ? fmin(pow(10, roll(d, -2, one_in(d, 3) ? 9 : 2)), field->max)
                                   : field->max;
    for (size_t i = 0; i < (field->type == YURE_FIELD_VECTOR ? 3U : 1U); i++)
        memcpy(member + 4 * i, &(float){roll_boldly(d, fmax(field->min, -most), most)}, 4);
    if (field->type == YURE_FIELD_BOOL || field->type == YURE_FIELD_CHOICE)
        memcpy(member, &(int32_t){roll_index(d, (int)field->max + 1)}, 4);
    tuning.hinge_min = fminf(tuning.hinge_min, tuning.hinge_max);
    scene_retune(s, chain, tuning);
}

static void add_force(scene *s, dice *d)
{
    yure_force_def force;
    yure_force_def_init(&force, sizeof force);
    MUST(yure_force_apply_wind_preset(&force, "storm", 1, NULL));
    force.kind = roll_index(d, YURE_FORCE_IMPULSE + 1);
    force.space = roll_index(d, 3);
    force.sampling = roll_index(d, 4);
    force.curves[0] = CURVE({.at = 0, .value = -1}, {.at = 0.1F, .value = 2});
    force.noise_angle = roll_boldly(d, 0, 180);
    force.duration = (float)roll(d, 0.001, 0.5);
    force.blend_in = roll_boldly(d, 0, 1);
    v_store(roll_vec(d, pow(10, roll(d, -2, 7))), force.vector);
    MUST(yure_node_add_force(s->node, &force, NULL, NULL));
}

static void add_override(scene *s, dice *d)
{
    yure_override_def def;
    yure_override_def_init(&def, sizeof def);
    for (int setting = 0; setting < YURE_SETTING_COUNT; setting++)
        def.factors[setting] = roll_boldly(d, 0, 10);
    def.duration = roll_boldly(d, 0, 0.5);
    MUST(yure_node_add_override(s->node, &def, NULL, NULL));
}

static void change_node(scene *s, dice *d)
{
    yure_curve curve = CURVE({.at = 0, .value = roll_boldly(d, 0, 3)}, {.at = 1, .value = 0});
    switch (roll_index(d, 8)) {
    case 0:
        yure_node_reset(s->node);
        break;
    case 1:
        MUST(yure_node_warm_up(s->node, 2, NULL));
        break;
    case 2:
        s->def.alpha = roll_boldly(d, 0, 1);
        MUST(yure_node_set_alpha(s->node, s->def.alpha, NULL));
        break;
    case 3:
        MUST(yure_node_set_time_scale(s->node, roll_boldly(d, 0, 3), NULL));
        break;
    case 4:
        MUST(yure_node_set_target_framerate(s->node, (float)pow(10, roll(d, 0, 3)), NULL));
        break;
    case 5:
        MUST(yure_node_set_curve(s->node, 0, roll_index(d, YURE_SETTING_COUNT), curve, NULL));
        break;
    case 6:
        (void)yure_node_stop(s->node, (yure_handle)roll_index(d, 12), 0.1F,
                             NULL); // It may be over.
        break;
    default:
        MUST(yure_node_apply_preset(s->node, NULL, NULL));
    }
}

static void change_frame(scene *s, dice *d)
{
    float *scale = one_in(d, 2) ? s->frame.component.scale : s->bones[0].rest.scale;
    const double sizes[] = {0, 0.05, 1, 1, 10};
    switch (roll_index(d, 7)) {
    case 0:
        s->settings.fixed_substepping = !s->settings.fixed_substepping;
        break;
    case 1:
        s->settings.presentation = !s->settings.presentation;
        break;
    case 2:
        s->settings.max_substeps = 1 + roll_index(d, 6);
        break;
    case 3:
        s->frame.lod = roll_index(d, 5) / 2;
        break;
    case 4:
        v_store(v_times(VEC(one_in(d, 4) ? -1 : 1, 1, 1), sizes[roll_index(d, 5)]), scale);
        break;
    case 5:
        s->frame.collider_count = s->frame.colliders && s->frame.collider_count == 0;
        break;
    default:
        s->time += roll(d, 0, 10); // a jump that nobody reports
    }
}

void make_mischief(scene *s, dice *d)
{
    void (*const kinds[])(scene *, dice *) = {retune,       retune,      add_force,   add_override,
                                              change_frame, change_node, change_frame};
    s->frame.teleport = one_in(d, 15);
    s->frame.cut = one_in(d, 15);
    kinds[roll_index(d, 7)](s, d);
}

double mischievous_delta_time(dice *d)
{
    const double rare[] = {0, 1e-9, 1 / 60.0, 0.6, 50};
    return one_in(d, 5) ? rare[roll_index(d, 5)] : roll(d, 0.002, 0.05);
}
