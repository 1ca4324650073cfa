#include "large_rig.h"

#include "support/paths.h"

#include <pthread.h>
#include <stdlib.h>

enum { MEGABYTE = 1 << 20 };

#define EXPECT_PAST_LIMIT(r, words) \
    EXPECT_REFUSED(large_rig_play(r), (r)->error, YURE_ERROR_LIMIT, words)

// The arrays are far shorter than these counts, so a refusal cannot have read them.
Test(limits, a_count_past_its_limit_is_refused_before_anything_is_read_or_allocated)
{
    large_rig *r = large_rig_new(2, 3);
    yure_rig_def *def = &r->def, sound = r->def;
    const struct {
        uint32_t *count, limit;
        const char *name;
    } lists[] = {{&def->bone_count, YURE_MAX_BONES, "bones"},
                 {&def->chain_count, YURE_MAX_CHAINS, "chains"},
                 {&def->collider_count, YURE_MAX_COLLIDERS, "colliders"},
                 {&def->link_count, YURE_MAX_LINKS, "links"},
                 {&def->force_count, YURE_MAX_FORCES, "forces"},
                 {&def->sync_count, YURE_MAX_SYNCS, "syncs"},
                 {&def->preset_count, YURE_MAX_PRESETS, "presets"},
                 {&r->chains[1].curves[0].key_count, YURE_MAX_CURVE_KEYS, "curves.damping"}};
    for (int i = 0; i < 16; i++, *def = sound) {
        *lists[i / 2].count = i % 2 ? UINT32_MAX : lists[i / 2].limit + 1;
        EXPECT_PAST_LIMIT(r, lists[i / 2].name);
        cr_expect(strstr(r->error.message, test_format("%u", lists[i / 2].limit)));
    }
    cr_expect_eq(r->heap.requests, 0);
}

Test(limits, a_name_may_be_as_long_as_the_limit)
{
    large_rig *r = large_rig_new(1, 3);
    char name[YURE_MAX_NAME_LENGTH + 2] = {0};
    r->chains[0].name = memset(name, 'n', YURE_MAX_NAME_LENGTH);
    MUST(large_rig_play(r));
    name[YURE_MAX_NAME_LENGTH] = 'n';
    EXPECT_PAST_LIMIT(r, "name");
}

static void expect_modest_refusal(large_rig *r, const char *words)
{
    EXPECT_PAST_LIMIT(r, words);
    EXPECT_BELOW((double)r->heap.peak_bytes / MEGABYTE, 64);
    cr_expect_eq(r->heap.live_bytes, 0);
}

Test(limits, what_expands_past_a_limit_is_refused_in_modest_memory)
{
    large_rig *r = large_rig_new(1, 10000);
    r->chains[0].subdivisions = 10;
    expect_modest_refusal(r, "particles");

    r = large_rig_new(2, 100);
    r->chains[0].tuning.radius = r->chains[1].tuning.radius = 0.01F;
    yure_link_def *links = large_rig_add_links(r, 10000);
    for (int i = 0; i < 10000; i++)
        links[i].bridges = 10;
    expect_modest_refusal(r, "particles");
    for (int i = 0; i < 10000; i++) {
        links[i].bridges = 0;
        links[i].kind = YURE_LINK_RING;
        links[i].ring = i ? links[0].ring : INDICES(1, 101);
        links[i].ring_count = 2;
    }
    expect_modest_refusal(r, "links");
    for (int i = 0; i < 10000; i++) {
        links[i].kind = YURE_LINK_PATTERN;
        links[i].patterns[0] = links[i].patterns[1] = "none";
    }
    expect_modest_refusal(r, "pattern");
}

Test(limits, a_nodes_capacities_are_limited_too)
{
    scene *s = hair_scene(1);
    s->node_def.force_capacity = YURE_MAX_FORCES + 1;
    EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_LIMIT, "force_capacity");
    s->node_def.force_capacity = YURE_MAX_FORCES;
    s->node_def.collider_capacity = YURE_MAX_COLLIDERS + 1;
    EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_LIMIT, "collider_capacity");
    s->node_def.collider_capacity = YURE_MAX_COLLIDERS;
    scene_play(s, 60, 0.1);

    yure_key keys[YURE_MAX_LIVE_FORCE_KEYS + 1] = {{0}};
    for (int i = 0; i <= YURE_MAX_LIVE_FORCE_KEYS; i++)
        keys[i].at = (float)i;
    yure_force_def *force = scene_add_force(s, YURE_FORCE_CURVE, VEC(0, 0, 0));
    force->curves[1] = (yure_curve){keys, YURE_MAX_LIVE_FORCE_KEYS};
    MUST(yure_node_add_force(s->node, force, NULL, NULL));
    force->curves[1].key_count++;
    EXPECT_REFUSED(yure_node_add_force(s->node, force, NULL, &s->error), s->error, YURE_ERROR_LIMIT,
                   "curves");
}

Test(limits, a_rig_at_the_limits_plays)
{
    large_rig *r = large_rig_new(YURE_MAX_CHAINS, 15);
    large_rig_add_links(r, YURE_MAX_LINKS);
    MUST(large_rig_play(r));
    r = large_rig_new(8, 8);
    large_rig_add_colliders(r, YURE_MAX_COLLIDERS);
    MUST(large_rig_play(r));
}

static void *play_on_thread(void *r)
{
    return large_rig_play(r) == YURE_OK ? r : NULL;
}

Test(limits, a_chain_of_10000_bones_needs_little_stack)
{
    large_rig *r = large_rig_new(1, 10000);
    large_rig_add_colliders(r, 2);
    r->def.contact = YURE_CONTACT_SWEPT;
    pthread_attr_t small_stack;
    pthread_t thread;
    void *played = NULL;
    cr_assert(pthread_attr_init(&small_stack) == 0 &&
              pthread_attr_setstacksize(&small_stack, 128 * 1024) == 0 &&
              pthread_create(&thread, &small_stack, play_on_thread, r) == 0 &&
              pthread_join(thread, &played) == 0);
    cr_expect_not_null(played, "%s", r->error.message);
    pthread_attr_destroy(&small_stack);
}

static double peak_bytes(int strands, int depth, int links, int colliders)
{
    large_rig *r = large_rig_new(strands, depth);
    if (links > 0)
        large_rig_add_links(r, links);
    if (colliders > 0)
        large_rig_add_colliders(r, colliders);
    MUST(large_rig_play(r));
    return (double)r->heap.peak_bytes;
}

// Arrays that double may be caught up to twice as full or as empty.
Test(limits, ten_times_the_rig_takes_about_ten_times_the_memory)
{
    EXPECT_BELOW(peak_bytes(1, 10000, 0, 0) / peak_bytes(1, 1000, 0, 0), 14);
    EXPECT_BELOW(peak_bytes(2000, 5, 0, 0) / peak_bytes(200, 5, 0, 0), 14);
    EXPECT_BELOW(peak_bytes(200, 50, 10000, 0) / peak_bytes(20, 50, 1000, 0), 14);
    EXPECT_BELOW(peak_bytes(500, 5, 0, 500) / peak_bytes(50, 5, 0, 50), 14);
}
