// Changes to a node's tuning in play.
#include "node/node.h"

#include "base/float_mode.h"
#include "base/tuning.h"

#include <string.h>

static yure_result check_value(const yure_node *node, const char *field, float value, double min,
                               double max, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    yure_check_present(&check, "node", node);
    yure_check_range(&check, field, value, min, max);
    return check.result;
}

yure_result yure_node_set_alpha(yure_node *node, float alpha, yure_error *error)
{
    const yure_result result = check_value(node, "alpha", alpha, 0, 1, error);
    if (result == YURE_OK)
        node->state->alpha = alpha;
    return result;
}

yure_result yure_node_set_time_scale(yure_node *node, float scale, yure_error *error)
{
    const yure_result result =
        check_value(node, "time_scale", scale, 0, YURE_MAX_TIME_SCALE, error);
    if (result == YURE_OK)
        node->state->time_scale = scale;
    return result;
}

static YURE_OUTLINE void set_framerate(yure_node_state *state, float framerate)
{
    state->disturbed |= state->clock.step_length != 1.0 / framerate;
    yure_set_step_length(&state->clock, 1.0 / framerate);
}

yure_result yure_node_set_target_framerate(yure_node *node, float framerate, yure_error *error)
{
    const yure_result result =
        check_value(node, "target_framerate", framerate, 1, YURE_MAX_TARGET_FRAMERATE, error);
    if (result != YURE_OK)
        return result;
    const uint64_t host_mode = yure_enter_default_float_mode();
    set_framerate(node->state, framerate);
    yure_restore_float_mode(host_mode);
    return YURE_OK;
}

void yure_node_set_seed(yure_node *node, int32_t seed)
{
    node->state->seed = (uint32_t)seed;
}

static bool check_chain(yure_checker *check, const yure_node *node, uint32_t chain)
{
    if (!yure_check_present(check, "node", node) ||
        !yure_check_range(check, "chain", chain, 0, node->rig->chain_count - 1))
        return false;
    const char *name = node->rig->names + node->rig->chains[chain].name;
    yure_check_in(check, "chains", (int32_t)chain, *name ? name : NULL);
    return true;
}

yure_result yure_node_get_tuning(const yure_node *node, uint32_t chain, yure_tuning *tuning,
                                 yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!check_chain(&check, node, chain) || !yure_check_present(&check, "tuning", tuning))
        return check.result;
    const uint64_t host_mode = yure_enter_default_float_mode();
    *tuning = yure_tuning_as_authored(&node->rig->rules, &node->tunings[chain]);
    yure_restore_float_mode(host_mode);
    return YURE_OK;
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static float cone_of(const yure_tuning *tuning)
{
    return tuning->limit_angle > 0 ? tuning->limit_angle : 180;
}

// A bound on the degrees by which a bone that obeyed the old plane and hinge breaks the new.
static float hinge_change(const yure_tuning *old, const yure_tuning *tuning)
{
    const vec3s old_axis = yure_unit_or(yure_vec3_from(old->hinge_axis), glms_vec3_zero());
    const vec3s axis = yure_unit_or(yure_vec3_from(tuning->hinge_axis), glms_vec3_zero());
    const float of_plane =
        tuning->planar != old->planar && tuning->planar != YURE_AXIS_NONE ? 90 : 0;
    if (yure_is_zero(axis))
        return of_plane;
    const float narrowing =
        glm_max(tuning->hinge_min - old->hinge_min, old->hinge_max - tuning->hinge_max);
    return of_plane + 180 * glms_vec3_distance(axis, old_axis) + glm_max(narrowing, 0);
}

static YURE_OUTLINE void retune_chain(yure_node *node, uint32_t chain, const yure_tuning *tuning)
{
    yure_node_state *state = node->state;
    yure_tuning *old = &node->tunings[chain];
    float *excess = &node->chains[chain].cone_excess;
    if (cone_of(tuning) != cone_of(old)) {
        *excess = state->started ? glm_max(cone_of(old) + *excess - cone_of(tuning), 0) : 0;
        state->easing |= *excess > 0;
    }
    if (state->started) {
        float *slack = &node->chains[chain].hinge_slack;
        *slack = glm_min(*slack + hinge_change(old, tuning), 180);
        state->easing |= *slack > 0;
    }
    if (tuning->radius > old->radius || (old->alpha == 0 && tuning->alpha > 0))
        yure_unsettle(node);
    state->lengths_are_off |= tuning->stretch < old->stretch || tuning->squash < old->squash;
    state->disturbed |= !same_bytes(old, tuning, sizeof *old);
    *old = *tuning;
}

static void retune(yure_node *node, uint32_t chain, const yure_tuning *tuning)
{
    const uint64_t host_mode = yure_enter_default_float_mode();
    retune_chain(node, chain, tuning);
    yure_restore_float_mode(host_mode);
}

static void note_tunings(yure_node *node)
{
    const yure_rig *rig = node->rig;
    node->state->retuned =
        !same_bytes(node->tunings, rig->tunings, rig->chain_count * sizeof *rig->tunings);
    node->state->needs = yure_needs_of(node->tunings, rig->chain_count);
}

yure_result yure_node_set_tuning(yure_node *node, uint32_t chain, const yure_tuning *tuning,
                                 yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!check_chain(&check, node, chain) || !yure_check_present(&check, "tuning", tuning))
        return check.result;
    const uint64_t host_mode = yure_enter_default_float_mode();
    const yure_tuning held =
        yure_tuning_in_component(&node->rig->rules, tuning, &node->tunings[chain]);
    yure_restore_float_mode(host_mode);
    if (same_bytes(&held, &node->tunings[chain], sizeof held) ||
        !yure_check_tuning(&check, tuning, node->rig->chains[chain].model) ||
        !yure_check_tuning(&check, &held, node->rig->chains[chain].model))
        return check.result;
    retune(node, chain, &held);
    note_tunings(node);
    return YURE_OK;
}

yure_result yure_node_apply_preset(yure_node *node, const char *name, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!yure_check_present(&check, "node", node))
        return check.result;
    const yure_rig *rig = node->rig;
    bool found = name == NULL;
    for (uint32_t chain = 0; chain < rig->chain_count && !name; ++chain)
        retune(node, chain, &rig->tunings[chain]);
    for (uint32_t i = 0; i < rig->preset_count && name; ++i)
        if (strcmp(name, rig->names + rig->presets[i].name) == 0) {
            retune(node, (uint32_t)rig->presets[i].chain, &rig->presets[i].tuning);
            found = true;
        }
    if (!found)
        yure_refuse(&check, YURE_ERROR_NOT_FOUND, "preset", "the rig has none named \"%.80s\"",
                    name);
    note_tunings(node);
    return check.result;
}

static YURE_OUTLINE void set_factors(yure_node *node, int32_t chain, int32_t setting,
                                     yure_curve curve)
{
    const yure_rig *rig = node->rig;
    for (uint32_t r = 0; r < rig->state_rows; ++r)
        for (int lane = 0; lane < YURE_LANES; ++lane) {
            if (rig->rows[r].chains[lane] != chain)
                continue;
            const yure_row_extras *extras = &rig->extras[r];
            const float factor = yure_read_factor(curve, extras->length_rate.of[lane]) *
                                 extras->joint_factors.of[setting].of[lane];
            float *old = &node->factors[r].of[setting].of[lane];
            node->state->disturbed |= factor != *old;
            *old = factor;
        }
    node->state->has_own_curves = true;
}

yure_result yure_node_set_curve(yure_node *node, uint32_t chain, int32_t setting, yure_curve curve,
                                yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!check_chain(&check, node, chain) ||
        !yure_check_range(&check, "setting", setting, 0, YURE_SETTING_COUNT - 1) ||
        !yure_check_curve(&check, "curve", curve))
        return check.result;
    if (!node->factors) {
        yure_refuse(&check, YURE_ERROR_LIMIT, "curve",
                    "the node has no room; create it with tunable_curves");
        return check.result;
    }
    const uint64_t host_mode = yure_enter_default_float_mode();
    set_factors(node, (int32_t)chain, setting, curve);
    yure_restore_float_mode(host_mode);
    return YURE_OK;
}
