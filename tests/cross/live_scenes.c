// Scenes in which the host calls the node in mid-swing.
#include "cross/play.h"

#include <stdlib.h>
#include <string.h>

static void nudge_every_float(play *p, uint32_t chain)
{
    yure_tuning tuning;
    play_check(p, yure_node_get_tuning(p->node, chain, &tuning, &p->error));
    for (uint32_t i = 0; yure_tuning_field(i); ++i) {
        const yure_field *field = yure_field_at(YURE_FIELDS_TUNING, i);
        float value = field->is_length ? 0.04F : 0.3F;
        if (field->type == YURE_FIELD_FLOAT && value >= field->min && value <= field->max)
            memcpy((char *)&tuning + field->offset, &value, sizeof value);
    }
    tuning.limit_angle = 15;
    play_check(p, yure_node_set_tuning(p->node, chain, &tuning, &p->error));
}

static void with_preset(character *c)
{
    c->presets[0].name = "wet";
    c->presets[0].chain = CHAIN_HAIR;
    yure_tuning_init(&c->presets[0].tuning, 1);
    c->presets[0].tuning.damping = 0.6F;
    c->def.preset_count = 1;
}

static void tuning(play *p)
{
    static const yure_key keys[] = {{.at = 0, .value = 2}, {.at = 1, .value = 0.5F}};
    if (p->index == 10)
        nudge_every_float(p, CHAIN_TAIL);
    if (p->index == 20)
        play_check(p, yure_node_set_curve(p->node, CHAIN_SKIRT, YURE_SETTING_STIFFNESS,
                                          (yure_curve){keys, 2}, &p->error));
    if (p->index == 30 || p->index == 60)
        play_check(p, yure_node_apply_preset(p->node, p->index == 30 ? "wet" : NULL, &p->error));
}

static void overrides(play *p)
{
    yure_override_def def;
    yure_override_def_init(&def, sizeof def);
    for (int i = 0; i < YURE_SETTING_COUNT; ++i)
        def.factors[i] = 0.6F + 0.2F * (float)i;
    if (p->index == 5)
        play_check(p, yure_node_add_override(p->node, &def, &p->handle, &p->error));
    if (p->index == 40)
        play_check(p, yure_node_stop(p->node, p->handle, 0.3F, &p->error));
    bool running = yure_node_is_running(p->node, p->handle);
    HASH(&p->hash, running);
}

static void with_wind(character *c)
{
    yure_force_apply_wind_preset(&c->forces[0], "breeze", 1, NULL);
    c->def.force_count = 1;
}

static void forces(play *p)
{
    static const float velocity[] = {0.8F, 0.2F, -0.4F};
    yure_force_def def;
    yure_force_def_init(&def, sizeof def);
    play_check(p, yure_force_apply_wind_preset(&def, "storm", 1, &p->error));
    if (p->index == 5)
        play_check(p, yure_node_add_gust(p->node, velocity, 0.1F, 0.2F, 0.3F, NULL, &p->error));
    if (p->index == 12)
        play_check(p, yure_node_add_impulse(p->node, velocity, &p->error));
    if (p->index == 20)
        play_check(p, yure_node_add_force(p->node, &def, &p->handle, &p->error));
    if (p->index == 30)
        yure_node_set_seed(p->node, 12345);
    if (p->index == 45)
        play_check(p, yure_node_stop(p->node, p->handle, 0.2F, &p->error));
    if (p->index == 60)
        play_check(p,
                   yure_node_set_force(p->node, yure_node_rig_force(p->node, 0), &def, &p->error));
}

static void clock_changes(play *p)
{
    if (p->index == 10)
        play_check(p, yure_node_set_time_scale(p->node, 0.15F, &p->error));
    if (p->index == 30)
        play_check(p, yure_node_set_target_framerate(p->node, 500, &p->error));
    if (p->index == 50)
        p->settings.max_substeps = 1;
}

static void fading(play *p)
{
    float alpha = p->index < 60 ? 0.5F + wave(p->time) : 1;
    alpha = alpha < 0 ? 0 : alpha;
    play_check(p, yure_node_set_alpha(p->node, alpha > 1 ? 1 : alpha, &p->error));
}

static void restarts(play *p)
{
    if (p->index == 30)
        yure_node_reset(p->node);
    if (p->index == 60)
        play_check(p, yure_node_warm_up(p->node, 20, &p->error));
}

static void replace_node(play *p, yure_node *node)
{
    yure_node_destroy(p->node);
    p->node = node;
}

static void with_much_state(character *c)
{
    with_wind(c);
    c->def.contact = YURE_CONTACT_SWEPT;
    c->def.sleep.enabled = true;
    c->chains[CHAIN_SKIRT].tuning.inertia = YURE_INERTIA_ACCELERATION;
}

static void snapshots(play *p)
{
    forces(p);
    if (p->index % 8 != 7)
        return;
    yure_node *copy = NULL;
    size_t size = yure_node_snapshot_size(p->node);
    void *bytes = malloc(size);
    play_check(p, yure_node_create(p->rig, &p->node_def, &copy, &p->error));
    play_check(p, yure_node_save(p->node, bytes, size, &p->error));
    play_check(p, yure_node_restore(copy, bytes, size, &p->error));
    free(bytes);
    replace_node(p, copy);
}

static void rebuilding(play *p)
{
    if (p->index != 40)
        return;
    yure_rig *rig = NULL;
    yure_node *node = NULL;
    p->character.chains[CHAIN_TAIL].tip_length = 0.1F;
    play_check(p, yure_rig_create(&p->character.def, &rig, &p->error));
    play_check(p, yure_node_create(rig, &p->node_def, &node, &p->error));
    play_check(p, yure_node_take_motion(node, p->node, &p->error));
    replace_node(p, node);
    yure_rig_destroy(p->rig);
    p->rig = rig;
}

static void stand_still_after(play *p, double time)
{
    if (p->time < time)
        return;
    character_pose(&p->character, time, YURE_POSE_COMPONENT, p->pose);
    p->frame.component = character_placement(time);
}

static void with_sleep(character *c)
{
    c->def.sleep.enabled = true;
    c->def.sleep.time = 0.2F;
}

static void sleeping(play *p)
{
    if (p->index < 270)
        stand_still_after(p, 0.3);
    if (p->index == 240)
        yure_node_wake(p->node);
}

static void heavily_damped(character *c)
{
    c->def.chain_count = CHAIN_TAIL + 1;
    c->def.link_count = 0;
    for (int i = 0; i < CHAIN_COUNT; ++i) {
        c->chains[i].tuning.damping = 0.6F;
        c->chains[i].tuning.stiffness = 0.6F;
    }
}

/// In the rest pose the chains lie in the plane x = 0, so their x shrinks through the denormals.
static void coming_to_rest(play *p)
{
    if (p->index < 10)
        return;
    p->frame.pose_space = YURE_POSE_LOCAL;
    p->frame.component = character_placement(0);
    for (int i = 0; i < BONE_COUNT; ++i)
        p->pose[i] = p->character.bones[i].rest;
}

/// Thick chains lie on their colliders, until they come to rest.
static void draped(character *c)
{
    c->def.contact = YURE_CONTACT_SWEPT;
    for (int i = 0; i < CHAIN_COUNT; ++i)
        c->chains[i].tuning.radius = 0.08F;
}

const scene live_scenes[] = {
    {.name = "live tuning", .define = with_preset, .direct = tuning},
    {.name = "overrides", .direct = overrides},
    {.name = "live forces", .define = with_wind, .direct = forces},
    {.name = "clock changes", .direct = clock_changes},
    {.name = "fading", .direct = fading},
    {.name = "restarts", .direct = restarts},
    {.name = "snapshots", .define = with_much_state, .direct = snapshots},
    {.name = "rebuilding", .direct = rebuilding},
    {.name = "sleeping", .define = with_sleep, .direct = sleeping, .frames = 300},
    {.name = "coming to rest", .define = heavily_damped, .direct = coming_to_rest, .frames = 600},
    {.name = "calm", .define = draped, .direct = coming_to_rest, .frames = 300},
    {0},
};
