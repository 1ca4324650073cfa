// Checks and compiles a force definition, for a rig or for a node in play.
#ifndef YURE_DEFINITION_FORCE_DEF_H
#define YURE_DEFINITION_FORCE_DEF_H

#include "rig/rig.h"

bool yure_check_timing(yure_checker *check, yure_timing timing);
bool yure_check_force(yure_checker *check, const yure_force_def *def, uint32_t bone_count);

uint32_t yure_force_key_count(const yure_force_def *def);

// An impulse has none: ramps or an end within its one step would only lose it.
static inline yure_timing yure_force_timing(const yure_force_def *def)
{
    if (def->kind == YURE_FORCE_IMPULSE)
        return (yure_timing){0};
    return (yure_timing){def->duration, def->blend_in, def->blend_out};
}

// Appends the force's curves to `spans`.
yure_force yure_compile_force(const yure_force_def *def, yure_span *spans, uint32_t *spans_used);

// Writes, for each row, the lanes that pass the force's bone filters.
void yure_filter_lanes(const yure_rig *rig, const yure_force_def *def, uint8_t *lanes);

#endif
