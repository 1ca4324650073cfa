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

bool WEB_EXPORT(pin)(web_sway *sway, uint32_t particle, double x, double y, double z)
{
    const double place[] = {x, y, z};
    return yure_node_pin(sway->node, particle, YURE_SPACE_WORLD, place, &web_error) == YURE_OK;
}

void WEB_EXPORT(unpin)(web_sway *sway, uint32_t particle)
{
    yure_node_release(sway->node, particle);
}

size_t WEB_EXPORT(snapshot_size)(const web_sway *sway)
{
    return yure_node_snapshot_size(sway->node);
}

bool WEB_EXPORT(save)(const web_sway *sway, void *bytes, size_t size)
{
    return yure_node_save(sway->node, bytes, size, &web_error) == YURE_OK;
}

bool WEB_EXPORT(restore)(web_sway *sway, const void *bytes, size_t size)
{
    return yure_node_restore(sway->node, bytes, size, &web_error) == YURE_OK;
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

void WEB_IMPORT(field)(const char *name, int32_t type, int32_t unit, float min, float max,
                       const char *const *choices, const double *initial, const char *help,
                       uint32_t offset);

void WEB_EXPORT(list_fields)(int32_t owner)
{
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_field_at(owner, i)); ++i)
        host_field(field->name, field->type, field->unit, field->min, field->max, field->choices,
                   field->initial, field->help, field->offset);
}
