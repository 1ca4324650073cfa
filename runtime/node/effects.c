// Forces and overrides: the things on a node that have handles and end.
#include "node/node.h"

#include "base/float_mode.h"
#include "definition/force_def.h"

#include <string.h>

static yure_handle new_handle(yure_node *node, yure_handle *out)
{
    yure_node_state *state = node->state;
    if (++state->last_handle == 0) // The rig's forces keep the first handles for good.
        state->last_handle = node->rig->force_count + 1;
    state->disturbed = true;
    if (out)
        *out = state->last_handle;
    return state->last_handle;
}

static float period_of(const yure_wind *wind, yure_wave wave)
{
    const float periods[YURE_WAVE_COUNT] = {wind->sway_period, wind->ripple_period,
                                            wind->cycle_period, wind->random_period,
                                            wind->direction_period};
    return periods[wave];
}

double yure_wave_phase(const yure_force_slot *slot, yure_wave wave, double time)
{
    return yure_force_clock(slot, time) / period_of(&slot->force.wind, wave) +
           slot->wave_shifts[wave];
}

void yure_start_rig_forces(yure_node *node)
{
    for (uint32_t i = 0; i < node->rig->force_count; ++i) {
        yure_force_slot *slot = &node->forces[i];
        slot->handle = new_handle(node, NULL);
        slot->force = node->rig->forces[i];
        slot->envelope = yure_envelope_from(0, node->rig->force_timings[i]);
    }
    node->state->force_count = node->rig->force_count;
}

yure_handle yure_node_rig_force(const yure_node *node, uint32_t index)
{
    return index < node->rig->force_count ? index + 1 : 0;
}

void yure_retire_effects(yure_node *node)
{
    yure_node_state *state = node->state;
    const double past = state->clock.time - YURE_SNAP * state->clock.step_length;
    for (uint32_t i = 0; i < node->force_slots && state->force_count > 0; ++i) {
        yure_force_slot *slot = &node->forces[i];
        const bool spent =
            yure_is_kick(&slot->force) && slot->force.enabled && past > slot->envelope.start;
        if (slot->handle && (spent || slot->envelope.end < past)) {
            slot->handle = 0;
            --state->force_count;
        }
    }
    for (uint32_t i = 0; i < YURE_MAX_OVERRIDES && state->override_count > 0; ++i)
        if (node->overrides[i].handle && node->overrides[i].envelope.end < past) {
            node->overrides[i].handle = 0;
            --state->override_count;
        }
}

static bool lasts(const yure_node *node, const yure_envelope *envelope)
{
    return envelope->end > yure_clock_now(&node->state->clock);
}

static yure_force_slot *find_force(const yure_node *node, yure_handle handle)
{
    for (uint32_t i = 0; i < node->force_slots && handle; ++i)
        if (node->forces[i].handle == handle && lasts(node, &node->forces[i].envelope))
            return &node->forces[i];
    return NULL;
}

static yure_envelope *find_envelope(const yure_node *node, yure_handle handle)
{
    for (uint32_t i = 0; i < YURE_MAX_OVERRIDES && handle; ++i)
        if (node->overrides[i].handle == handle && lasts(node, &node->overrides[i].envelope))
            return &node->overrides[i].envelope;
    yure_force_slot *slot = find_force(node, handle);
    return slot ? &slot->envelope : NULL;
}

bool yure_node_is_running(const yure_node *node, yure_handle handle)
{
    return find_envelope(node, handle) != NULL;
}

static void refuse_handle(yure_checker *check, yure_handle handle)
{
    yure_refuse(check, YURE_ERROR_NOT_FOUND, "handle",
                "%u names nothing that is running on this node", (unsigned)handle);
}

yure_result yure_node_stop(yure_node *node, yure_handle handle, float fade_time, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!yure_check_present(&check, "node", node) ||
        !yure_check_amount(&check, "fade_time", fade_time))
        return check.result;
    const uint64_t host_mode = yure_enter_default_float_mode();
    yure_envelope *envelope = find_envelope(node, handle);
    if (envelope)
        yure_fade_envelope(envelope, yure_clock_now(&node->state->clock), fade_time);
    else
        refuse_handle(&check, handle);
    yure_restore_float_mode(host_mode);
    return check.result;
}

// How ready a slot is to be reused: the higher, the sooner. Free and ended ones come first.
static uint64_t staleness(const yure_node *node, yure_handle handle, const yure_envelope *envelope)
{
    if (handle == 0 || !lasts(node, envelope))
        return UINT64_MAX - (handle != 0);
    return (uint64_t)(yure_handle)(node->state->last_handle - handle) + 1;
}

static YURE_OUTLINE void add_override(yure_node *node, const yure_override_def *def,
                                      yure_handle *handle)
{
    const yure_clock *clock = &node->state->clock;
    yure_override_slot *slot = node->overrides;
    for (yure_override_slot *other = slot; other < node->overrides + YURE_MAX_OVERRIDES; ++other)
        if (staleness(node, other->handle, &other->envelope) >
            staleness(node, slot->handle, &slot->envelope))
            slot = other;
    node->state->override_count += slot->handle == 0;
    slot->handle = new_handle(node, handle);
    slot->chain = def->chain;
    memcpy(slot->factors, def->factors, sizeof slot->factors);
    slot->envelope = yure_envelope_from(
        yure_clock_now(clock), (yure_timing){def->duration, def->blend_in, def->blend_out});
}

yure_result yure_node_add_override(yure_node *node, const yure_override_def *def,
                                   yure_handle *handle, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    yure_override_def own;
    yure_override_def_init(&own, sizeof own);
    if (!yure_check_present(&check, "node", node) ||
        !yure_take_sized(&check, "def", &own, def, YURE_LEAST_OVERRIDE_DEF))
        return check.result;
    yure_check_in(&check, "override", YURE_NONE, NULL);
    yure_check_range(&check, "chain", own.chain, YURE_NONE, node->rig->chain_count - 1);
    for (int setting = 0; setting < YURE_SETTING_COUNT; ++setting)
        yure_check_range(&check, "factors", own.factors[setting], 0, 1e3);
    if (!yure_check_timing(&check, (yure_timing){own.duration, own.blend_in, own.blend_out}))
        return check.result;
    const uint64_t host_mode = yure_enter_default_float_mode();
    add_override(node, &own, handle);
    yure_restore_float_mode(host_mode);
    return YURE_OK;
}

static bool take_live_force(yure_checker *check, const yure_node *node, const yure_force_def *def,
                            yure_force_def *own)
{
    yure_force_def_init(own, sizeof *own);
    if (!yure_check_present(check, "node", node) ||
        !yure_take_sized(check, "def", own, def, YURE_LEAST_FORCE_DEF))
        return false;
    yure_check_in(check, "force", YURE_NONE, NULL);
    return yure_check_force(check, own, node->rig->bone_count) &&
           yure_check_count(check, "curves (keys in all, in play)", yure_force_key_count(own),
                            YURE_MAX_LIVE_FORCE_KEYS);
}

static void fill_slot(yure_node *node, yure_force_slot *slot, const yure_force_def *def)
{
    uint32_t spans = 0;
    slot->is_live = true;
    slot->force = yure_compile_force(def, slot->spans, &spans);
    yure_filter_lanes(node->rig, def,
                      node->force_lanes + (size_t)(slot - node->forces) * node->rig->state_rows);
}

static YURE_OUTLINE yure_force_slot *add_force(yure_checker *check, yure_node *node,
                                               const yure_force_def *def, yure_handle *handle)
{
    yure_force_slot *slot = NULL;
    uint64_t stalest = 0;
    for (uint32_t i = node->rig->force_count; i < node->force_slots; ++i) {
        yure_force_slot *other = &node->forces[i];
        const bool yields =
            !other->handle || yure_is_timed(&other->envelope) || yure_is_kick(&other->force);
        if (yields && staleness(node, other->handle, &other->envelope) > stalest) {
            stalest = staleness(node, other->handle, &other->envelope);
            slot = other;
        }
    }
    if (!slot) {
        yure_refuse(check, YURE_ERROR_LIMIT, NULL,
                    "the node holds %u forces already; stop one, or raise force_capacity",
                    (unsigned)(node->force_slots - node->rig->force_count));
        return NULL;
    }
    const double now = yure_clock_now(&node->state->clock);
    node->state->force_count += slot->handle == 0;
    memset(slot, 0, sizeof *slot);
    slot->handle = new_handle(node, handle);
    slot->envelope = yure_envelope_from(now, yure_force_timing(def));
    slot->clock_shift = -now * def->time_scale;
    fill_slot(node, slot, def);
    return slot;
}

yure_result yure_node_add_force(yure_node *node, const yure_force_def *def, yure_handle *handle,
                                yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    const uint64_t host_mode = yure_enter_default_float_mode();
    yure_force_def own;
    if (take_live_force(&check, node, def, &own))
        add_force(&check, node, &own, handle);
    yure_restore_float_mode(host_mode);
    return check.result;
}

static YURE_OUTLINE void change_force(yure_node *node, yure_force_slot *slot,
                                      const yure_force_def *def)
{
    const double now = yure_clock_now(&node->state->clock);
    const yure_force_slot old = *slot;
    const size_t rows = node->rig->state_rows;
    const size_t index = (size_t)(slot - node->forces);
    const uint64_t old_lanes = yure_hash_bytes(0, node->force_lanes + index * rows, rows);
    fill_slot(node, slot, def);
    slot->clock_shift += now * ((double)old.force.time_scale - def->time_scale);
    for (int wave = 0; wave < YURE_WAVE_COUNT; ++wave)
        slot->wave_shifts[wave] += yure_wave_phase(&old, (yure_wave)wave, now) -
                                   yure_wave_phase(slot, (yure_wave)wave, now);
    node->state->disturbed |=
        yure_hash_bytes(old_lanes, &old, sizeof old) !=
        yure_hash_bytes(yure_hash_bytes(0, node->force_lanes + index * rows, rows), slot,
                        sizeof *slot);
}

yure_result yure_node_set_force(yure_node *node, yure_handle handle, const yure_force_def *def,
                                yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    const uint64_t host_mode = yure_enter_default_float_mode();
    yure_force_def own;
    yure_force_slot *slot =
        take_live_force(&check, node, def, &own) ? find_force(node, handle) : NULL;
    if (slot)
        change_force(node, slot, &own);
    else
        refuse_handle(&check, handle);
    yure_restore_float_mode(host_mode);
    return check.result;
}

// Starts a force of any kind, the node's own too, from a definition that is otherwise checked.
static yure_force_slot *add_kind(yure_checker *check, yure_node *node, int32_t kind,
                                 yure_force_def *def, yure_handle *handle)
{
    const uint64_t host_mode = yure_enter_default_float_mode();
    def->kind = kind;
    yure_force_slot *slot = add_force(check, node, def, handle);
    yure_restore_float_mode(host_mode);
    return slot;
}

static bool check_velocity(yure_checker *check, const yure_node *node, const float velocity[3])
{
    return yure_check_present(check, "node", node) &&
           yure_check_present(check, "velocity", velocity) &&
           yure_check_vector(check, "velocity", velocity);
}

yure_result yure_node_add_gust(yure_node *node, const float velocity[3], float rise, float hold,
                               float decay, yure_handle *handle, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    yure_check_amount(&check, "rise", rise);
    yure_check_amount(&check, "hold", hold);
    yure_check_amount(&check, "decay", decay);
    if (!check_velocity(&check, node, velocity))
        return check.result;
    yure_force_def def;
    yure_force_def_init(&def, sizeof def);
    const float duration = yure_nearest_sum(yure_nearest_sum(rise, hold), decay);
    def.duration = glm_max(duration, FLT_MIN); // 0 would never end.
    def.blend_in = rise;
    def.blend_out = decay;
    memcpy(def.vector, velocity, sizeof def.vector);
    add_kind(&check, node, YURE_FORCE_GUST, &def, handle);
    return check.result;
}

yure_result yure_node_add_impulse(yure_node *node, const float velocity[3], yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!check_velocity(&check, node, velocity))
        return check.result;
    yure_force_def def;
    yure_force_def_init(&def, sizeof def);
    for (int axis = 0; axis < 3; ++axis)
        def.vector[axis] = yure_nearest_product(velocity[axis], node->rig->rules.factors.world);
    if (yure_check_vector(&check, "velocity", def.vector))
        add_kind(&check, node, YURE_FORCE_IMPULSE, &def, NULL);
    return check.result;
}

yure_result yure_node_add_blast(yure_node *node, const double center[3], float radius, float speed,
                                yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    yure_check_amount(&check, "radius", radius);
    yure_check_range(&check, "speed", speed, -YURE_MAX_MAGNITUDE, YURE_MAX_MAGNITUDE);
    if (!yure_check_present(&check, "node", node) ||
        !yure_check_present(&check, "center", center) ||
        !yure_check_position(&check, "center", center))
        return check.result;
    yure_force_def def;
    yure_force_def_init(&def, sizeof def);
    yure_force_slot *slot = add_kind(&check, node, YURE_FORCE_BLAST, &def, NULL);
    if (slot)
        slot->blast = (yure_blast){{center[0], center[1], center[2]}, radius, speed};
    return check.result;
}
