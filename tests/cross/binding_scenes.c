// Scenes that use what an engine's binding does.
#include "cross/play.h"

#include <stdlib.h>
#include <string.h>

/// A skeleton in centimetres under a scale of 0.01, on the same rig in metres.
static void in_centimetres(character *c)
{
    c->def.guess_units = 1;
    c->def.component_scale = 0.01F;
    for (int i = 0; i < BONE_COUNT; ++i)
        for (int axis = 0; axis < 3; ++axis)
            c->bones[i].rest.translation[axis] *= 100;
}

static void blowing(play *p)
{
    const float units = yure_guess_units(p->character.bones, BONE_COUNT, 0.01F);
    HASH(&p->hash, units);
    set_vector(p->frame.component.scale, 0.01F, 0.01F, 0.01F);
    set_vector(p->frame.wind, 1.5F, 0, 0.5F);
    if (p->index == 20)
        play_check(p, yure_node_add_impulse(p->node, p->frame.wind, &p->error));
}

static void showing(play *p)
{
    yure_transform shown[BONE_COUNT] = {0};
    yure_frame frame = p->frame;
    frame.out_pose = shown;
    frame.scratch_size = yure_node_scratch_size(p->node);
    frame.scratch = malloc(frame.scratch_size);
    play_check(p, yure_node_show(p->node, &frame, &p->error));
    free(frame.scratch);
    HASH(&p->hash, shown);

    yure_chain_info chain;
    yure_rig_get_chain(p->rig, CHAIN_SKIRT, &chain, sizeof chain);
    const int32_t found = yure_rig_find_chain(p->rig, chain.name);
    const float clock[] = {yure_node_get_alpha(p->node), yure_node_get_time_scale(p->node)};
    play_check(p, yure_tuning_apply_preset(&chain.tuning, "hair", &p->error));
    HASH(&p->hash, chain.tuning.damping);
    HASH(&p->hash, found);
    HASH(&p->hash, clock);
}

static void playing(play *p)
{
    static float particles[2 * BONE_COUNT][3];
    static char memory[1 << 18];
    const double shift[3] = {-4096, 0, 512};
    if (p->index == 0) {
        yure_node_destroy(p->node);
        const size_t size = yure_node_size(p->rig, NULL);
        play_check(p, yure_node_create_in(p->rig, NULL, memory, size <= sizeof memory ? size : 0,
                                          &p->node, &p->error));
        memset(particles, 0, sizeof particles);
    }
    if (p->index == 20)
        play_check(p, yure_node_add_blast(p->node, p->frame.component.position, 3, 5, &p->error));
    if (p->index == 30)
        play_check(p, yure_node_reset_chain(p->node, CHAIN_HAIR, &p->error));
    if (p->index == 40)
        play_check(p, yure_node_shift_world(p->node, shift, &p->error));
    for (int axis = 0; axis < 3 && p->index >= 40; ++axis)
        p->frame.component.position[axis] += shift[axis];
    HASH(&p->hash, particles);
    p->frame.out_particles = particles[0];
    p->frame.particle_count = COUNT_OF(particles);
}

const scene binding_scenes[] = {
    {.name = "other units", .define = in_centimetres, .direct = blowing},
    {.name = "showing", .direct = showing},
    {.name = "gameplay", .direct = playing},
    {0},
};
