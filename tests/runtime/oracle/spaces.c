#include "oracle.h"

vec oracle_to_component(const oracle_inputs *in, const yure_chain_def *chain, vec point)
{
    if (chain->tuning.space == YURE_SPACE_WORLD)
        return x_inverse_point(in->component, point);
    if (chain->tuning.space == YURE_SPACE_BONE)
        return x_point(in->bones[chain->base_bone], point);
    return point;
}

vec oracle_from_component(const oracle_inputs *in, const yure_chain_def *chain, vec point)
{
    if (chain->tuning.space == YURE_SPACE_WORLD)
        return x_point(in->component, point);
    if (chain->tuning.space == YURE_SPACE_BONE)
        return x_inverse_point(in->bones[chain->base_bone], point);
    return point;
}

static quat turn_from_component(const oracle_inputs *in, const yure_chain_def *chain, quat turn)
{
    if (chain->tuning.space == YURE_SPACE_WORLD)
        return q_mul(in->component.rotation, turn);
    if (chain->tuning.space == YURE_SPACE_BONE)
        return q_mul(q_inverse(in->bones[chain->base_bone].rotation), turn);
    return turn;
}

void oracle_place_pose(oracle *o, const oracle_inputs *in)
{
    oracle_particle *end = o->particles + o->particle_count;
    for (oracle_particle *p = o->particles; p < end; p++) {
        p->pose = oracle_from_component(in, p->chain, x_point(in->bones[p->bone], p->offset));
        p->turn = turn_from_component(in, p->chain, in->bones[p->bone].rotation);
    }
    for (oracle_particle *p = o->particles; p < end; p++) {
        if (p->kind != YURE_PARTICLE_SUBDIVISION && p->kind != YURE_PARTICLE_BRIDGE)
            continue;
        const oracle_particle *a = &o->particles[p->ends[0]], *b = &o->particles[p->ends[1]];
        p->pose = v_lerp(a->pose, b->pose, p->between);
        p->turn = q_slerp(a->turn, b->turn, p->between);
    }
}
