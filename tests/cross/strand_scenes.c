// Scenes under the strand model.
#include "cross/play.h"

static void strands(character *c)
{
    for (int chain = 0; chain < CHAIN_STRAP; ++chain)
        c->chains[chain].model = YURE_MODEL_STRAND;
}

static void swept_presets(character *c)
{
    static const char *const presets[] = {"hair", "tail", "skirt", "jiggle"};
    strands(c);
    c->def.contact = YURE_CONTACT_SWEPT;
    c->def.link_count = 1;
    c->chains[CHAIN_BELLY].tip_length = 0;
    for (int chain = 0; chain < CHAIN_STRAP; ++chain)
        yure_tuning_apply_model_preset(&c->chains[chain].tuning, YURE_MODEL_STRAND, presets[chain],
                                       NULL);
}

static void own_inertia(character *c)
{
    strands(c);
    c->chains[CHAIN_HAIR].tuning.space = YURE_SPACE_BONE;
    c->chains[CHAIN_HAIR].tuning.world_damping_rotation = 0.9F;
    c->chains[CHAIN_HAIR].base_bone = BONE_SPINE;
    c->chains[CHAIN_TAIL].tuning.space = YURE_SPACE_WORLD;
    c->chains[CHAIN_TAIL].subdivisions = 1;
    c->chains[CHAIN_SKIRT].tuning.inertia = YURE_INERTIA_ACCELERATION;
    c->chains[CHAIN_SKIRT].tuning.air_drag = 0.02F;
    c->def.target_framerate = 90;
}

static void tied_tail(character *c)
{
    strands(c);
    c->chains[CHAIN_TAIL].pin_to = BONE_THIGH_L + 1;
    c->chains[CHAIN_TAIL].tuning.limit_angle = 30;
}

static void hold_the_hair(play *p)
{
    const double hand[] = {0.1 * wave(p->time), 1.5, -0.2};
    if (p->index >= 10 && p->index < 60)
        play_check(p, yure_node_pin(p->node, 2, YURE_SPACE_COMPONENT, hand, &p->error));
    if (p->index == 60)
        yure_node_release(p->node, 2);
}

const scene strand_scenes[] = {
    {.name = "strands", .define = strands},
    {.name = "strands with presets, links and swept contact", .define = swept_presets},
    {.name = "strands with inertia of their own", .define = own_inertia},
    {.name = "pinned strands", .define = tied_tail, .direct = hold_the_hair},
    {0},
};
