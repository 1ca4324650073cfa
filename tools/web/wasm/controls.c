// Changes to a running character. Each returns whether it succeeded.
#include "binding.h"

void WEB_EXPORT(reset)(web_sway *sway)
{
    yure_node_reset(sway->node);
}

bool WEB_EXPORT(warm_up)(web_sway *sway, int32_t steps)
{
    return yure_node_warm_up(sway->node, steps, &web_error) == YURE_OK;
}

bool WEB_EXPORT(take_motion)(web_sway *sway, const web_sway *from)
{
    return yure_node_take_motion(sway->node, from->node, &web_error) == YURE_OK;
}

bool WEB_EXPORT(set_alpha)(web_sway *sway, float alpha)
{
    return yure_node_set_alpha(sway->node, alpha, &web_error) == YURE_OK;
}

bool WEB_EXPORT(set_time_scale)(web_sway *sway, float scale)
{
    return yure_node_set_time_scale(sway->node, scale, &web_error) == YURE_OK;
}

void WEB_EXPORT(set_seed)(web_sway *sway, int32_t seed)
{
    yure_node_set_seed(sway->node, seed);
}

bool WEB_EXPORT(apply_preset)(web_sway *sway, const char *name)
{
    return yure_node_apply_preset(sway->node, name, &web_error) == YURE_OK;
}

bool WEB_EXPORT(add_impulse)(web_sway *sway, float x, float y, float z)
{
    return yure_node_add_impulse(sway->node, (float[]){x, y, z}, &web_error) == YURE_OK;
}

bool WEB_EXPORT(add_gust)(web_sway *sway, float x, float y, float z, float rise, float hold,
                          float decay)
{
    const float velocity[] = {x, y, z};
    return yure_node_add_gust(sway->node, velocity, rise, hold, decay, NULL, &web_error) == YURE_OK;
}

bool WEB_EXPORT(set_curve)(web_sway *sway, uint32_t chain, int32_t setting, const yure_key *keys,
                           uint32_t key_count)
{
    const yure_curve curve = {keys, key_count};
    return yure_node_set_curve(sway->node, chain, setting, curve, &web_error) == YURE_OK;
}

static yure_tuning tuning;

/// Returns a copy for the host to read or change, or NULL.
yure_tuning *WEB_EXPORT(get_tuning)(const web_sway *sway, uint32_t chain)
{
    return yure_node_get_tuning(sway->node, chain, &tuning, &web_error) == YURE_OK ? &tuning : NULL;
}

/// Applies that copy.
bool WEB_EXPORT(set_tuning)(web_sway *sway, uint32_t chain)
{
    return yure_node_set_tuning(sway->node, chain, &tuning, &web_error) == YURE_OK;
}

void WEB_IMPORT(tuning_field)(const char *name, int32_t type, uint32_t offset,
                              const char *const *choices);

void WEB_EXPORT(list_tuning_fields)(void)
{
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_tuning_field(i)); ++i)
        host_tuning_field(field->name, field->type, field->offset, field->choices);
}
