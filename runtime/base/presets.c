// Named values: tunings, winds and link materials.
#include "base/check.h"
#include "base/float_mode.h"

#include <string.h>
#include <yure/yure.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

typedef struct sway_preset {
    float damping, stiffness, world_damping, limit_angle, jiggle;
} sway_preset;

// A strand's own weight does most of what stiffness must do in the other models.
static const struct {
    const char *name;
    sway_preset one_way, strand;
    float gravity_compensation, wind_response; // a strand's
} TUNINGS[] = {
    {"hair", {0.15F, 0.06F, 0.9F, 70, 0}, {0.07F, 0.002F, 0.77F, 0, 0}, 1, 0.03F},
    {"skirt", {0.2F, 0.08F, 0.92F, 60, 0}, {0.12F, 0.0015F, 0.79F, 75, 0}, 1, 0.02F},
    {"tail", {0.15F, 0.12F, 0.88F, 50, 0}, {0.1F, 0.02F, 0.8F, 60, 0}, 1, 0.03F},
    {"ear", {0.3F, 0.3F, 0.85F, 35, 0}, {0.25F, 0.2F, 0.8F, 35, 0}, 1, 0.1F},
    {"strap", {0.08F, 0.02F, 0.92F, 0, 0}, {0.04F, 0.002F, 0.76F, 0, 0}, 0, 0.02F},
    {"jiggle", {0.12F, 0.2F, 0.95F, 25, 0.2F}, {0.12F, 0.18F, 0.8F, 20, 0.35F}, 1, 0},
};

const char *yure_tuning_preset_name(uint32_t index)
{
    return index < COUNT_OF(TUNINGS) ? TUNINGS[index].name : NULL;
}

static int32_t find_preset(yure_checker *check, const char *name,
                           const char *(*name_of)(uint32_t index), const char *choices)
{
    if (!yure_check_present(check, "name", name))
        return YURE_NONE;
    for (uint32_t i = 0; name_of(i); ++i)
        if (strcmp(name, name_of(i)) == 0)
            return (int32_t)i;
    yure_refuse(check, YURE_ERROR_NOT_FOUND, "preset", "there is no \"%.80s\"; use %s", name,
                choices);
    return YURE_NONE;
}

yure_result yure_tuning_apply_model_preset(yure_tuning *tuning, int32_t model, const char *name,
                                           yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    yure_check_present(&check, "tuning", tuning);
    yure_check_range(&check, "model", model, YURE_MODEL_KAWAII, YURE_MODEL_STRAND);
    const int32_t i = find_preset(&check, name, yure_tuning_preset_name,
                                  "hair, skirt, tail, ear, strap or jiggle");
    if (i == YURE_NONE)
        return check.result;
    const sway_preset *sway = model == YURE_MODEL_STRAND ? &TUNINGS[i].strand : &TUNINGS[i].one_way;
    tuning->damping = sway->damping;
    tuning->stiffness = sway->stiffness;
    tuning->world_damping_location = sway->world_damping;
    tuning->world_damping_rotation = sway->world_damping;
    tuning->limit_angle = sway->limit_angle;
    tuning->stretch = sway->jiggle;
    tuning->squash = sway->jiggle;
    if (model == YURE_MODEL_STRAND) {
        tuning->gravity_compensation = TUNINGS[i].gravity_compensation;
        tuning->wind_response = TUNINGS[i].wind_response;
    }
    return YURE_OK;
}

yure_result yure_tuning_apply_preset(yure_tuning *tuning, const char *name, yure_error *error)
{
    return yure_tuning_apply_model_preset(tuning, YURE_MODEL_STRAND, name, error);
}

// KawaiiPhysics's, with strengths in metres a second.
static const struct {
    const char *name;
    double constant, sway, ripple, random;
    float sway_period, ripple_period, ripple_tip_delay;
    float cycle_min, cycle_max, cycle_period, random_period, noise_angle;
} WINDS[] = {
    {"breeze", 0.02, 0.01, 0.01, 0.005, 3, 1.2F, 120, 0.6F, 1, 20, 0.8F, 5},
    {"strong", 0.08, 0.04, 0.03, 0.02, 1.6F, 0.5F, 120, 0.7F, 1.3F, 12, 0.5F, 10},
    {"storm", 0.15, 0.1, 0.08, 0.06, 0.9F, 0.3F, 180, 0.5F, 1.6F, 7, 0.3F, 20},
};

const char *yure_wind_preset_name(uint32_t index)
{
    return index < COUNT_OF(WINDS) ? WINDS[index].name : NULL;
}

yure_result yure_force_apply_wind_preset(yure_force_def *def, const char *name,
                                         float units_per_meter, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    yure_check_sized(&check, "force", def, YURE_LEAST_FORCE_DEF);
    const int32_t i = find_preset(&check, name, yure_wind_preset_name, "breeze, strong or storm");
    if (i == YURE_NONE)
        return check.result;
    yure_wind *wind = &def->wind;
    def->kind = YURE_FORCE_PROCEDURAL_WIND;
    def->noise_angle = WINDS[i].noise_angle;
    wind->constant = yure_nearest_product(WINDS[i].constant, units_per_meter);
    wind->sway = yure_nearest_product(WINDS[i].sway, units_per_meter);
    wind->sway_period = WINDS[i].sway_period;
    wind->ripple = yure_nearest_product(WINDS[i].ripple, units_per_meter);
    wind->ripple_period = WINDS[i].ripple_period;
    wind->ripple_tip_delay = WINDS[i].ripple_tip_delay;
    wind->cycle_min = WINDS[i].cycle_min;
    wind->cycle_max = WINDS[i].cycle_max;
    wind->cycle_period = WINDS[i].cycle_period;
    wind->random = yure_nearest_product(WINDS[i].random, units_per_meter);
    wind->random_period = WINDS[i].random_period;
    return YURE_OK;
}

static const struct {
    const char *name;
    float compliance;
} MATERIALS[] = {{"concrete", 4e-11F}, {"wood", 1.6e-10F}, {"leather", 1e-9F}, {"tendon", 2e-9F},
                 {"rubber", 1e-7F},    {"muscle", 2e-5F},  {"fat", 1e-4F}};

const char *yure_material_name(int32_t material)
{
    return (uint32_t)material < COUNT_OF(MATERIALS) ? MATERIALS[material].name : NULL;
}

float yure_material_compliance(int32_t material)
{
    return MATERIALS[yure_material_name(material) ? material : YURE_MATERIAL_LEATHER].compliance;
}
