// Chains that depend on each other, colliders that change in play, and the ground.
#include "cross/play.h"

static void layered(character *c)
{
    static const int32_t under_hair[] = {CHAIN_TAIL, CHAIN_SKIRT}, under_tail[] = {CHAIN_SKIRT};
    c->chains[CHAIN_HAIR].over = under_hair;
    c->chains[CHAIN_HAIR].over_count = COUNT_OF(under_hair);
    c->chains[CHAIN_TAIL].over = c->chains[CHAIN_STRAP].over = under_tail;
    c->chains[CHAIN_TAIL].over_count = c->chains[CHAIN_STRAP].over_count = 1;
    c->colliders[COLLIDER_HEAD].bone = BONE_STRAP + 2;
}

static void layered_strands(character *c)
{
    layered(c);
    for (int i = 0; i < CHAIN_STRAP; ++i)
        c->chains[i].model = YURE_MODEL_STRAND;
    c->def.contact = YURE_CONTACT_SWEPT;
}

static void changing_colliders(play *p)
{
    static const int32_t chains[] = {CHAIN_TAIL};
    yure_shape thigh = p->character.colliders[COLLIDER_THIGH_L].shape;
    thigh.radius += 0.03F * wave(p->time);
    play_check(p, yure_node_set_collider(p->node, COLLIDER_THIGH_L, p->index < 60 ? &thigh : NULL,
                                         &p->error));
    play_check(p,
               yure_node_enable_collider(p->node, COLLIDER_THIGH_R, p->index % 40 < 20, &p->error));
    const bool meets = yure_rig_particle_meets(p->rig, (uint32_t)p->index, COLLIDER_HEAD);
    HASH(&p->hash, meets);

    yure_world_collider *ball = p->colliders;
    yure_world_collider_init(ball, sizeof *ball);
    for (int axis = 0; axis < 3; ++axis)
        ball->origin[axis] = p->frame.component.position[axis];
    ball->shape = (yure_shape){.center = {0, 0.7F, -0.2F}, .radius = 0.15F};
    ball->chains = chains;
    ball->chain_count = COUNT_OF(chains);
    p->frame.colliders = ball;
    p->frame.collider_count = 1;
}

static void high_floor(character *c)
{
    c->colliders[COLLIDER_FLOOR].shape.center[1] = 0.6F;
    c->def.contact = YURE_CONTACT_SWEPT;
}

static void hopping(play *p)
{
    p->reference = p->frame.component;
    p->frame.ground = p->index >= 60 ? &p->reference : NULL;
    p->frame.component.position[1] += 0.1 * (1 - wave(2 * p->time + 0.25));
}

const scene layer_scenes[] = {
    {.name = "layers", .define = layered},
    {.name = "layers of strands", .define = layered_strands},
    {.name = "changing colliders", .define = layered, .direct = changing_colliders},
    {.name = "ground", .define = high_floor, .direct = hopping},
    {0},
};
