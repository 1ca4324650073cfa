// Scenes that differ in what the host puts in each frame.
#include "cross/play.h"

static void legacy_at_times(play *p)
{
    p->settings.fixed_substepping = p->index / 30 == 1;
}

static void hold(play *p)
{
    p->settings.presentation = YURE_PRESENTATION_HOLD;
}

static void local_pose(play *p)
{
    p->frame.pose_space = YURE_POSE_LOCAL;
    character_pose(&p->character, p->time, YURE_POSE_LOCAL, p->pose);
}

static void scaled_and_far_away(play *p)
{
    local_pose(p);
    set_vector(p->pose[BONE_HEAD].scale, 1.2F, 0.9F, 1.1F);
    set_vector(p->frame.component.scale, -1.5F, 1.5F, 1.5F + 0.2F * wave(p->time));
    p->frame.component.position[0] += 3e6;
}

static void jumps(play *p)
{
    p->frame.teleport = p->index == 20;
    p->frame.component.position[0] += p->index >= 20 ? 1 : 0;
    p->frame.component.position[1] += p->index >= 40 ? 50 : 0;
    p->frame.cut = p->index == 60;
    if (p->index >= 60)
        character_pose(&p->character, p->time + 0.3, YURE_POSE_COMPONENT, p->pose);
}

static void riding(play *p)
{
    p->reference = character_placement(0.8 * p->time);
    p->frame.reference = p->index < 70 ? &p->reference : NULL;
    p->frame.reference_id = p->index < 40 ? 1 : 2;
}

static void with_lods(character *c)
{
    c->bones[BONE_TAIL + 4].max_lod = 0;
    c->def.lod_threshold = 1;
}

static void changing_lod(play *p)
{
    p->frame.lod = p->index / 20 % 3;
}

/// Meets the character's own colliders of the last frame, moved aside as if they were another's.
static void outside_colliders(play *p)
{
    yure_world_collider *list = p->colliders;
    for (size_t i = 0; i < COUNT_OF(p->colliders); ++i)
        yure_world_collider_init(&list[i], sizeof list[i]);
    uint32_t count = yure_node_get_colliders(p->node, list, COLLIDER_CAGE, sizeof list[0]);
    p->frame.colliders = list;
    p->frame.collider_count = count < COLLIDER_CAGE ? count : COLLIDER_CAGE;
    for (uint32_t i = 0; i < p->frame.collider_count; ++i) {
        HASH(&p->hash, list[i].origin);
        list[i].origin[2] -= 0.2;
    }
}

static void with_swept_contact(character *c)
{
    c->def.contact = YURE_CONTACT_SWEPT;
}

static void with_wind_response(character *c)
{
    for (int i = 0; i < CHAIN_COUNT; ++i) {
        c->chains[i].tuning.wind_flutter = 0.5F;
        c->chains[i].tuning.wind_noise_angle = 20;
    }
    c->forces[0].kind = YURE_FORCE_WIND;
    c->forces[0].scale_min = 0.1F;
    c->forces[0].noise_angle = 10;
    c->def.force_count = 1;
}

static void sample_wind(void *user, const double *positions, float *velocities, uint32_t count)
{
    for (uint32_t i = 0; i < 3 * count; ++i)
        velocities[i] += 0.5F * wave(positions[i] + ((play *)user)->time);
}

static void scene_wind(play *p)
{
    set_vector(p->frame.wind, 1, 0, 0.5F);
    p->frame.sample_wind = p->index < 60 ? sample_wind : NULL;
}

static void sweep_floor(void *user, const yure_step_info *step, yure_sweep *sweeps, uint32_t count)
{
    HASH(&((play *)user)->hash, step->time);
    for (yure_sweep *sweep = sweeps; sweep < sweeps + count; ++sweep) {
        sweep->hit = sweep->to[1] < 0.3 + sweep->radius;
        if (sweep->hit)
            sweep->to[1] = 0.3 + sweep->radius;
    }
}

static void swirl(void *user, const yure_step_info *step, yure_force_sample *samples,
                  uint32_t count)
{
    HASH(&((play *)user)->hash, step->length);
    for (yure_force_sample *sample = samples; sample < samples + count; ++sample)
        set_vector(sample->acceleration, 9 * sample->position[2], -sample->velocity[1],
                   -9 * sample->position[0]);
}

static void step_callbacks(play *p)
{
    p->frame.sweep_world = sweep_floor;
    p->frame.custom_force = swirl;
}

static void hash_line(void *user, int32_t kind, const float from[3], const float to[3])
{
    play *p = user;
    HASH(&p->hash, kind);
    hash_bytes(&p->hash, from, 3 * sizeof(float));
    hash_bytes(&p->hash, to, 3 * sizeof(float));
}

/// How many zones a frame has depends on the width of the back end, so they are not hashed.
static void ignore_zone(void *user, const char *name)
{
    (void)user, (void)name;
}

static void with_things_to_draw(character *c)
{
    with_wind_response(c);
    c->chains[CHAIN_TAIL].tuning.limit_angle = 30;
}

static void debugging(play *p)
{
    scene_wind(p);
    p->frame.draw_line = p->index % 10 == 0 ? hash_line : NULL;
    p->frame.begin_zone = p->frame.end_zone = ignore_zone;
}

const scene host_scenes[] = {
    {.name = "legacy path", .direct = legacy_at_times},
    {.name = "hold", .direct = hold},
    {.name = "local pose", .direct = local_pose},
    {.name = "scaled and far away", .direct = scaled_and_far_away},
    {.name = "teleports and cuts", .direct = jumps},
    {.name = "riding", .direct = riding},
    {.name = "levels of detail", .define = with_lods, .direct = changing_lod},
    {.name = "outside colliders", .direct = outside_colliders},
    {.name = "outside colliders, swept", .define = with_swept_contact, .direct = outside_colliders},
    {.name = "scene wind", .define = with_wind_response, .direct = scene_wind},
    {.name = "world sweeps and custom force", .direct = step_callbacks},
    {.name = "debug drawing", .define = with_things_to_draw, .direct = debugging},
    {0},
};
