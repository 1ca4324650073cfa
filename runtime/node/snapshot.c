// Copies a node's state to bytes and back.
#include "node/node.h"

#include "base/tuning.h"

#include <string.h>

typedef struct header {
    uint64_t checksum; // of every byte after it
    char magic[4];
    uint32_t version;
    uint64_t fingerprint; // of the rig and the node's capacities
} header;

static header header_for(const yure_node *node)
{
    const uint32_t shape[] = {node->force_slots, node->collider_capacity, node->factors != NULL};
    return (header){.magic = {'Y', 'U', 'R', 'E'},
                    .version = YURE_VERSION_MAJOR * 1000000 + YURE_VERSION_MINOR * 1000 +
                               YURE_VERSION_PATCH,
                    .fingerprint = yure_hash_bytes(node->rig->fingerprint, shape, sizeof shape)};
}

static uint64_t checksum_of(const char *bytes, size_t size)
{
    return yure_hash_bytes(0, bytes + sizeof(uint64_t), size - sizeof(uint64_t));
}

size_t yure_node_snapshot_size(const yure_node *node)
{
    return sizeof(header) + node->saved_size;
}

// Where a part of the node lies in a snapshot.
static size_t place_of(const yure_node *node, const void *part)
{
    return sizeof(header) + (size_t)((const char *)part - (const char *)node->state);
}

// Dead lanes differ between back ends, and equal states must give equal bytes.
static void clear_dead_lanes(const yure_node *node, char *bytes, const void *rows, size_t row_size,
                             uint32_t count)
{
    const size_t components = row_size / sizeof(yure_float_row);
    for (uint32_t r = 0; r < count && rows; ++r) {
        const size_t live = yure_count_lanes(node->rig->live[r]) * sizeof(float);
        char *row = bytes + place_of(node, rows) + r * row_size;
        for (size_t i = 0; i < components; ++i)
            memset(row + i * sizeof(yure_float_row) + live, 0, sizeof(yure_float_row) - live);
    }
}

static bool check_buffer(yure_checker *check, const yure_node *node, const void *bytes)
{
    return yure_check_present(check, "node", node) && yure_check_present(check, "bytes", bytes);
}

yure_result yure_node_save(const yure_node *node, void *bytes, size_t size, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!check_buffer(&check, node, bytes))
        return check.result;
    const yure_rig *rig = node->rig;
    const size_t needed = yure_node_snapshot_size(node);
    if (size < needed) {
        yure_refuse(&check, YURE_ERROR_ARGUMENT, "size",
                    "%lu bytes are too few; the snapshot takes %lu", (unsigned long)size,
                    (unsigned long)needed);
        return check.result;
    }
    char *out = (char *)bytes;
    header head = header_for(node);
    memcpy(out, &head, sizeof head);
    memcpy(out + sizeof head, node->state, node->saved_size);
    const yure_vec3_row *const per_particle[] = {node->points[0], node->points[1],
                                                 node->spring_carry};
    const yure_vec3_row *const per_bone[] = {node->frame_pose, node->step_pose, node->wind};
    for (int i = 0; i < 3; ++i) {
        clear_dead_lanes(node, out, per_particle[i], sizeof(yure_vec3_row), rig->state_rows);
        clear_dead_lanes(node, out, per_bone[i], sizeof(yure_vec3_row), rig->tree_rows);
    }
    clear_dead_lanes(node, out, node->rotations, sizeof *node->rotations, rig->tree_rows);
    clear_dead_lanes(node, out, node->rolls, sizeof *node->rolls, rig->tree_rows);
    clear_dead_lanes(node, out, node->give, sizeof *node->give, rig->tree_rows);
    head.checksum = checksum_of(out, needed);
    memcpy(out, &head, sizeof head);
    return YURE_OK;
}

static bool within(double value, double min, double max)
{
    return value >= min && value <= max;
}

static bool is_sound_state(const yure_node *node, const yure_node_state *state)
{
    const yure_clock *clock = &state->clock;
    return within(clock->step_length, 0.99 / YURE_MAX_TARGET_FRAMERATE, 1) &&
           within(clock->carried, 0, 2 * clock->step_length) && within(clock->time, 0, DBL_MAX) &&
           within(clock->last_length, 0, DBL_MAX) && within(state->alpha, 0, 1) &&
           within(state->time_scale, 0, YURE_MAX_TIME_SCALE) &&
           within(state->warm_up_steps, 0, YURE_MAX_WARM_UP_STEPS) &&
           within(state->blind_steps, 0, YURE_MAX_WARM_UP_STEPS) && state->newest <= 1 &&
           state->pin_count <= (node->pins ? YURE_MAX_PINS : 0) &&
           state->outside_count <= node->collider_capacity &&
           (node->factors || !state->has_own_curves);
}

static bool is_sound_force(const yure_node *node, uint32_t index, const yure_force_slot *slot)
{
    if (!slot->is_live) // The rig's own force, or a slot that was never used.
        return slot->handle == 0 ||
               (index < node->rig->force_count &&
                yure_hash_bytes(0, &slot->force, sizeof slot->force) ==
                    yure_hash_bytes(0, &node->rig->forces[index], sizeof slot->force));
    for (int i = 0; i < YURE_FORCE_CURVES; ++i)
        if ((uint64_t)slot->force.curves[i].first + slot->force.curves[i].count >
            YURE_MAX_LIVE_FORCE_KEYS)
            return false;
    return within(slot->force.sample_count, 1, YURE_MAX_CURVE_SAMPLES);
}

// The rig's own solids are placed anew in each frame; only their form could lead a reader astray.
static bool are_sound_solids(const yure_node *node, const char *bytes, const yure_solid_row *rows,
                             uint32_t count)
{
    for (uint32_t r = 0; r < count; ++r) {
        yure_float_row forms;
        memcpy(&forms, bytes + place_of(node, &rows[r].form), sizeof forms);
        for (int lane = 0; lane < YURE_LANES; ++lane)
            if (!within(forms.of[lane], 0, YURE_FORM_COUNT - 1))
                return false;
    }
    return true;
}

// A checksum finds accidents, not forgeries, so whatever steers an index or a loop is checked too.
static bool is_sound(const yure_node *node, const char *bytes)
{
    yure_node_state state;
    memcpy(&state, bytes + place_of(node, node->state), sizeof state);
    const uint32_t solid_rows = yure_solid_rows(node, node->collider_capacity);
    bool sound =
        is_sound_state(node, &state) &&
        are_sound_solids(node, bytes, node->frame_solids, solid_rows) &&
        are_sound_solids(node, bytes, node->step_solids, solid_rows) &&
        are_sound_solids(node, bytes, node->own_solids, yure_rows_for(node->rig->collider_count));
    for (uint32_t i = 0; i < node->force_slots && sound; ++i) {
        yure_force_slot slot;
        memcpy(&slot, bytes + place_of(node, &node->forces[i]), sizeof slot);
        sound = is_sound_force(node, i, &slot);
    }
    for (uint32_t i = 0; i < state.pin_count && sound; ++i) {
        yure_pin pin;
        memcpy(&pin, bytes + place_of(node, &node->pins[i]), sizeof pin);
        sound = yure_can_pin(node->rig, (uint32_t)pin.particle);
    }
    for (uint32_t i = 0; i < node->rig->chain_count && sound; ++i) {
        yure_checker quiet = yure_checker_for(NULL);
        yure_tuning tuning;
        memcpy(&tuning, bytes + place_of(node, &node->tunings[i]), sizeof tuning);
        sound = yure_check_tuning(&quiet, &tuning, node->rig->chains[i].model);
    }
    return sound;
}

static const char *fault_of(const yure_node *node, const char *bytes, size_t size)
{
    const header expected = header_for(node);
    const size_t needed = yure_node_snapshot_size(node);
    header head = {0};
    memcpy(&head, bytes, size < sizeof head ? size : sizeof head);
    if (size < sizeof head || memcmp(head.magic, expected.magic, sizeof head.magic) != 0)
        return "these bytes are not one";
    if (head.version != expected.version)
        return "it is from another version of Yure";
    if (head.fingerprint != expected.fingerprint)
        return "it is from another rig, or from a node with other capacities";
    if (size < needed)
        return "it is cut short";
    return head.checksum == checksum_of(bytes, needed) && is_sound(node, bytes) ? NULL
                                                                                : "it is damaged";
}

yure_result yure_node_restore(yure_node *node, const void *bytes, size_t size, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!check_buffer(&check, node, bytes))
        return check.result;
    const char *fault = fault_of(node, (const char *)bytes, size);
    if (fault) {
        yure_refuse(&check, YURE_ERROR_FORMAT, "snapshot", "%s", fault);
        return check.result;
    }
    memcpy(node->state, (const char *)bytes + sizeof(header), node->saved_size);
    node->state->needs = yure_needs_of(node->tunings, node->rig->chain_count);
    return YURE_OK;
}
