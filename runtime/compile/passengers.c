// Lists the particles whose animated shape turns with a rider.
#include "compile/builder.h"

// A spring takes its parent's swing by itself, and a rider is placed by its parent's.
static bool turns_itself(const yure_draft *draft)
{
    return draft->role == YURE_ROLE_SPRING || draft->role == YURE_ROLE_RIDER;
}

bool yure_build_passengers(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    const yure_draft *drafts = builder->drafts;
    int32_t *riders = YURE_TAKE(&builder->work, rig->particle_count, int32_t);
    bool *listed = YURE_TAKE(&builder->work, rig->particle_count, bool);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const yure_draft *draft = &drafts[i];
        const bool hangs = draft->role != YURE_ROLE_ROOT && draft->role != YURE_ROLE_BRIDGE;
        const int32_t above = hangs ? riders[draft->parent] : YURE_NONE;
        riders[i] = draft->role == YURE_ROLE_RIDER ? draft->slot : above;
        listed[i] = above != YURE_NONE && (listed[draft->parent] || !turns_itself(draft));
        rig->passenger_count += listed[i];
    }
    rig->passengers = YURE_TAKE(&rig->pool, rig->passenger_count, yure_passenger);
    for (uint32_t i = 0, count = 0; rig->passengers && i < rig->particle_count; ++i)
        if (listed[i])
            rig->passengers[count++] =
                (yure_passenger){drafts[i].slot, drafts[drafts[i].parent].slot,
                                 turns_itself(&drafts[i]) ? YURE_NONE : riders[i]};
    return yure_has_memory(builder);
}
