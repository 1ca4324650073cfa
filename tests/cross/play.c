#include "cross/play.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void hash_bytes(uint64_t *hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; ++i) // FNV-1a. Every target is little-endian.
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
}

static void stop(const play *p, const char *why)
{
    fprintf(stderr, "%s, frame %d: %s\n", p->name, p->index, why);
    exit(1);
}

void play_check(const play *p, yure_result result)
{
    if (result != YURE_OK)
        stop(p, p->error.message);
}

static void hash_rig(play *p)
{
    yure_rig_info rig;
    yure_rig_get_info(p->rig, &rig, sizeof rig);
    hash_bytes(&p->hash, rig.written_bones, rig.written_bone_count * sizeof(int32_t));

    yure_chain_info chain;
    for (uint32_t i = 0; yure_rig_get_chain(p->rig, i, &chain, sizeof chain); ++i)
        HASH(&p->hash, chain.model);

    yure_particle_info particle;
    for (uint32_t i = 0; yure_rig_get_particle(p->rig, i, &particle, sizeof particle); ++i) {
        HASH(&p->hash, particle.length);
        HASH(&p->hash, particle.tip_offset);
    }
    yure_link_info link;
    for (uint32_t i = 0; yure_rig_get_link(p->rig, i, &link, sizeof link); ++i)
        HASH(&p->hash, link.length);

    yure_collider_def collider;
    for (uint32_t i = 0; yure_rig_get_collider(p->rig, i, &collider, sizeof collider); ++i) {
        bool met = yure_rig_chain_meets(p->rig, CHAIN_SKIRT, i);
        HASH(&p->hash, met);
        HASH(&p->hash, collider.shape.to);
    }
}

static void hash_frame(play *p)
{
    HASH(&p->hash, p->pose);

    // A NaN would spread through the chains, and make every build agree on nothing.
    float position[3];
    for (uint32_t i = 0; yure_node_get_particle(p->node, i, position); ++i) {
        if (!isfinite(position[0] + position[1] + position[2]))
            stop(p, "a particle is not finite");
        HASH(&p->hash, position);
    }
    yure_counters counters;
    yure_node_get_counters(p->node, &counters, sizeof counters);
    HASH(&p->hash, counters.total_steps);
    HASH(&p->hash, counters.total_teleports);
    HASH(&p->hash, counters.total_discarded_time);
    HASH(&p->hash, counters.carried_time);
    HASH(&p->hash, counters.resting_particles);
    HASH(&p->hash, counters.contacts);
    HASH(&p->hash, counters.micro_steps);
    HASH(&p->hash, counters.link_sweeps);
    HASH(&p->hash, counters.link_residual);

    // At first a scene may have alpha 0; by the end, a back end has run.
    if (p->index > 80 && p->settings.simd != YURE_SIMD_AUTO && counters.simd != p->settings.simd)
        stop(p, "another back end ran than the one asked for");
}

/// Frames with no step, one and several, a pause, and a hitch past max substeps.
static double frame_time(int index)
{
    static const double times[] = {1 / 60.0, 1 / 144.0, 1 / 30.0, 1 / 240.0,
                                   0.0213,   1 / 59.94, 0.0071};
    if (index % 40 == 25)
        return 0;
    return index % 50 == 35 ? 0.11 : times[(size_t)index % COUNT_OF(times)];
}

static void fill_frame(play *p)
{
    yure_frame *frame = &p->frame;
    yure_frame_init(frame, sizeof *frame);
    frame->delta_time = frame_time(p->index);
    p->time += frame->delta_time;
    frame->settings = &p->settings;
    frame->pose = frame->out_pose = p->pose;
    frame->bone_count = BONE_COUNT;
    frame->component = character_placement(p->time);
    frame->user = p;
    character_pose(&p->character, p->time, YURE_POSE_COMPONENT, p->pose);
}

static void evaluate(play *p)
{
    // Whatever the scratch holds beforehand must not matter, so it differs with the back end.
    size_t size = yure_node_scratch_size(p->node);
    void *scratch = malloc(size);
    if (!scratch)
        stop(p, "out of memory");
    p->frame.scratch = memset(scratch, 0xFF - 37 * p->settings.simd, size);
    p->frame.scratch_size = size;
    play_check(p, yure_settings_check(&p->settings, &p->error));
    play_check(p, yure_node_evaluate(p->node, &p->frame, &p->error));
    free(scratch);
}

static void begin(play *p, const scene *s, int32_t simd)
{
    *p = (play){.name = s->name, .hash = 0xCBF29CE484222325U};
    character_init(&p->character);
    if (s->define)
        s->define(&p->character);
    yure_settings_init(&p->settings, sizeof p->settings);
    p->settings.simd = simd;
}

static int frames_of(const scene *s)
{
    return s->frames ? s->frames : 90;
}

uint64_t play_scene(const scene *s, int32_t simd)
{
    static play p;
    begin(&p, s, simd);
    yure_node_def_init(&p.node_def, sizeof p.node_def);
    p.node_def.tunable_curves = true;
    play_check(&p, yure_rig_create(&p.character.def, &p.rig, &p.error));
    play_check(&p, yure_node_create(p.rig, &p.node_def, &p.node, &p.error));
    hash_rig(&p);

    for (; p.index < frames_of(s); ++p.index) {
        fill_frame(&p);
        if (s->direct)
            s->direct(&p);
        evaluate(&p);
        hash_frame(&p);
    }
    yure_node_destroy(p.node);
    yure_rig_destroy(p.rig);
    return p.hash;
}
