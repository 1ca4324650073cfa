// Counters and zones.
#include "runtime/scenes/features.h"
#include "runtime/scenes/trials.h"
#include "support/heap.h"

Test(counters, tell_what_the_last_frame_did)
{
    scene *s = skirt_scene(1);
    s->motion = kick;
    scene_play(s, 60, 0.7);
    yure_counters c = scene_counters(s);
    cr_expect(c.steps == 1 && !c.hit_substep_cap && !c.looked_ahead && c.discarded_time == 0);
    cr_expect(c.particles == SKIRT_STRANDS * SKIRT_ROWS && c.resting_particles == 0);
    cr_expect(c.colliders == 2 && c.contacts > 0 && c.link_sweeps == 2 && c.forces == 0);

    scene_frame(s, 0.5 / 60);
    c = scene_counters(s);
    cr_expect(c.steps == 0 && c.looked_ahead && c.contacts == 0 && c.link_sweeps == 0);
    EXPECT_NEAR(c.carried_time, 0.5 / 60, 1e-12);

    scene_frame(s, 10 / 60.0);
    scene_frame(s, 7 / 60.0);
    c = scene_counters(s);
    cr_expect(c.steps == 4 && c.hit_substep_cap && c.total_steps == 50);
    EXPECT_NEAR(c.discarded_time, 3 / 60.0, 1e-12);
    EXPECT_NEAR(c.total_discarded_time, 9 / 60.0, 1e-12);
    EXPECT_NEAR(c.time, 50 / 60.0, 1e-12);
}

Test(counters, bytes_are_what_the_allocator_gave)
{
    test_heap heap = {0};
    scene *s = skirt_scene(1);
    s->node_def.allocator = test_heap_allocator(&heap);
    scene_start(s);
    cr_expect(scene_counters(s).bytes == heap.live_bytes && heap.live_blocks == 1);
    yure_node_destroy(s->node);
}

Test(counters, an_older_caller_gets_only_the_bytes_that_it_knows)
{
    scene *s = hair_scene(1);
    scene_play(s, 30, 0.1);
    yure_counters counters = {.particles = 77};
    yure_node_get_counters(s->node, &counters, offsetof(yure_counters, particles));
    cr_expect(counters.steps == 2 && counters.particles == 77);
}

static struct {
    const char *open[8];
    int depth, faults, steps;
} zones;

static void begin_zone(void *user, const char *name)
{
    (void)user;
    zones.faults += strncmp(name, "Yure_", 5) != 0;
    zones.faults += (zones.depth == 0) != (strcmp(name, "Yure_Evaluate") == 0);
    zones.steps += strcmp(name, "Yure_Step") == 0;
    zones.open[zones.depth++] = name;
}

static void end_zone(void *user, const char *name)
{
    (void)user;
    zones.faults += zones.depth == 0 || strcmp(zones.open[--zones.depth], name) != 0;
}

Test(zones, nest_have_one_step_zone_a_step_and_change_no_bit)
{
    for (int feature = 0; feature_name(feature); feature++) {
        scene *s = feature_scene(feature, 1), *plain = feature_scene(feature, 1);
        s->def.warm_up_steps = plain->def.warm_up_steps = 2;
        s->frame.begin_zone = begin_zone;
        s->frame.end_zone = end_zone;
        zones.steps = 0;
        play_eventfully(s);
        play_eventfully(plain);
        cr_expect_eq(s->hash, plain->hash);
        cr_expect_eq((uint64_t)zones.steps, scene_counters(s).total_steps);

        s->local[0].scale[0] = s->bones[0].rest.scale[0] = NAN;
        cr_expect_neq(scene_try_frame(s, 0.01), YURE_OK);
        cr_expect(zones.depth == 0 && zones.faults == 0, "%s", feature_name(feature));
    }
}
