// Finds the colliders that sway, and gives each island its turn in a step.
#include "compile/builder.h"

#include <string.h>

// The particle of a bone, or of the nearest one above it that has one. NULL when none has.
static const yure_draft *carrier_of(const yure_builder *builder, int32_t bone)
{
    const yure_bone *bones = builder->rig->bones;
    while (bone != YURE_NONE && bones[bone].particle == YURE_NONE)
        bone = bones[bone].parent;
    const yure_draft *draft = bone == YURE_NONE ? NULL : &builder->drafts[bones[bone].particle];
    return draft && builder->drafts[draft->aim].role != YURE_ROLE_ROOT ? draft : NULL;
}

// A strand would chase itself away from a collider that it carries. But several may hang from one
// root, such as a head; and KawaiiPhysics's node meets its own as they are animated.
static bool may_meet_own(const yure_builder *builder, const yure_draft *carrier)
{
    return yure_chain_def_at(builder, carrier->chain)->model == YURE_MODEL_KAWAII ||
           (yure_is_pinned(carrier) && carrier->first_child != YURE_NONE &&
            builder->drafts[carrier->first_child].next_sibling != YURE_NONE);
}

static yure_carried carry(const yure_builder *builder, int32_t collider, const yure_draft *carrier)
{
    const yure_rig *rig = builder->rig;
    yure_carried carried = {
        .collider = collider,
        .island = carrier->island,
        .slot = carrier->slot,
        .aim = builder->drafts[carrier->aim].slot,
        .stays = may_meet_own(builder, carrier) &&
                 yure_rig_chain_meets(rig, (uint32_t)carrier->chain, (uint32_t)collider)};
    for (uint32_t i = 0; i < rig->jiggler_count; ++i)
        carried.may_bob |= rig->jigglers[i].slot == carrier->slot && rig->jigglers[i].bobs;
    uint8_t *meets = rig->meets + (size_t)collider * rig->state_rows;
    for (uint32_t i = 0; i < rig->particle_count && !carried.stays; ++i) {
        const yure_draft *draft = &builder->drafts[i];
        if (draft->island == carrier->island && draft->chain == carrier->chain)
            meets[yure_row_of(draft->slot)] &= (uint8_t) ~(1U << yure_lane_of(draft->slot));
    }
    return carried;
}

static bool find_carried(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    yure_layers *layers = &rig->layers;
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->collider_count; ++i)
        count += carrier_of(builder, rig->colliders[i].bone) != NULL;
    if (count == 0)
        return true;
    const bool has_sets = rig->meets != NULL;
    if (!has_sets)
        rig->meets = YURE_TAKE(&rig->pool, (size_t)rig->collider_count * rig->state_rows, uint8_t);
    layers->carried = YURE_TAKE(&rig->pool, count, yure_carried);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < rig->collider_count; ++i) {
        const yure_draft *carrier = carrier_of(builder, rig->colliders[i].bone);
        if (!has_sets)
            memcpy(rig->meets + (size_t)i * rig->state_rows, rig->live, rig->state_rows);
        if (carrier)
            layers->carried[layers->carried_count++] = carry(builder, (int32_t)i, carrier);
    }
    return true;
}

enum { UNPLACED = UINT8_MAX };

// What an island waits for, among those that have no turn yet.
enum { WAITS_FOR_COLLIDER = 1, WAITS_FOR_CLOTH = 2 };

static void find_cloth_waits(const yure_builder *builder, uint8_t *waits, uint8_t *unplaced_chains)
{
    const yure_rig *rig = builder->rig;
    const yure_layers *layers = &rig->layers;
    const yure_draft *end = builder->drafts + rig->particle_count;
    memset(unplaced_chains, 0, rig->chain_count);
    for (const yure_draft *draft = builder->drafts; draft < end; ++draft)
        if (layers->islands[draft->island].turn == UNPLACED &&
            layers->chains[draft->chain].cell_count > 0)
            unplaced_chains[draft->chain] = true;
    for (const yure_draft *draft = builder->drafts; draft < end; ++draft) {
        const yure_layer *own = &layers->chains[draft->chain];
        layers->islands[draft->island].leads |= own->cell_count > 0;
        for (uint32_t i = 0; i < own->over_count; ++i)
            if (unplaced_chains[own->over[i]])
                waits[draft->island] |= WAITS_FOR_CLOTH;
    }
}

static void find_collider_waits(const yure_builder *builder, uint8_t *waits)
{
    const yure_rig *rig = builder->rig;
    const yure_layers *layers = &rig->layers;
    for (uint32_t i = 0; i < layers->carried_count; ++i) {
        const yure_carried *carried = &layers->carried[i];
        const int32_t chain =
            rig->rows[yure_row_of(carried->slot)].chains[yure_lane_of(carried->slot)];
        if (layers->islands[carried->island].turn != UNPLACED)
            continue;
        for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r)
            FOR_EACH_BIT (lane, rig->meets[(size_t)carried->collider * rig->state_rows + r]) {
                const yure_row *row = &rig->rows[r];
                if (row->islands[lane] == carried->island ||
                    (carried->stays && row->chains[lane] == chain))
                    continue;
                waits[row->islands[lane]] |= WAITS_FOR_COLLIDER;
                layers->islands[carried->island].leads = true;
            }
    }
}

// Gives the turn to the islands that wait for nothing. Where all wait, as when two carry colliders
// for each other, the first leader goes ahead, and sees the rest a step late. Returns how many.
static uint32_t give_turn(const yure_rig *rig, const uint8_t *waits, uint8_t turn)
{
    yure_island_turn *islands = rig->layers.islands;
    uint32_t given = 0;
    for (uint32_t i = 0; i < rig->island_count; ++i) {
        islands[i].follows |= waits[i] != 0;
        if (islands[i].turn == UNPLACED && (!waits[i] || turn == YURE_MAX_LAYERS - 1)) {
            islands[i].turn = turn;
            ++given;
        }
    }
    for (uint32_t avoided = WAITS_FOR_CLOTH; given == 0; avoided = 0)
        for (uint32_t i = 0; i < rig->island_count && given == 0; ++i)
            if (islands[i].turn == UNPLACED && islands[i].leads && !(waits[i] & avoided)) {
                islands[i].turn = turn;
                ++given;
            }
    return given;
}

bool yure_build_turns(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    yure_layers *layers = &rig->layers;
    if (!find_carried(builder) || layers->carried_count + layers->cell_rows == 0)
        return yure_passed(builder->check);
    layers->islands = YURE_TAKE(&rig->pool, rig->island_count, yure_island_turn);
    uint8_t *waits = YURE_TAKE(&builder->work, rig->island_count, uint8_t);
    uint8_t *chains = YURE_TAKE(&builder->work, rig->chain_count, uint8_t);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < rig->island_count; ++i)
        layers->islands[i].turn = UNPLACED;
    for (uint32_t left = rig->island_count; left > 0; ++layers->turn_count) {
        memset(waits, 0, rig->island_count);
        if (layers->cell_rows > 0)
            find_cloth_waits(builder, waits, chains);
        find_collider_waits(builder, waits);
        left -= give_turn(rig, waits, (uint8_t)layers->turn_count);
    }
    return true;
}
