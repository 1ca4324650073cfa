#include "runtime/scenes/features.h"
#include "runtime/scenes/trials.h"
#include "support/heap.h"
#include "support/paths.h"

#include <stdlib.h>

static void ignore_line(void *user, int32_t kind, const float from[3], const float to[3])
{
    (void)user, (void)kind, (void)from, (void)to;
}

static void use_the_other_calls(scene *s, const yure_node *other, void *snapshot)
{
    const size_t size = yure_node_snapshot_size(s->node);
    scene_retune(s, 0, scene_tuning(s, 0));
    MUST(yure_node_save(s->node, snapshot, size, NULL));
    MUST(yure_node_take_motion(s->node, other, NULL));
    MUST(yure_node_restore(s->node, snapshot, size, NULL));
    yure_node_reset(s->node);
    MUST(yure_node_warm_up(s->node, 2, NULL));
    s->frame.draw_line = ignore_line;
    scene_frame(s, 0.02);
}

Test(allocation, evaluating_and_live_changes_allocate_nothing)
{
    for (int feature = 0; feature_name(feature); feature++) {
        scene *s = feature_scene(feature, 1), *other = feature_scene(feature, 1);
        test_heap heap = {0};
        s->def.allocator = test_heap_allocator(&heap);
        scene_start(s);
        scene_frame(other, 0);
        void *snapshot = test_keep(malloc(yure_node_snapshot_size(s->node)));

        const size_t before = test_system_requests();
        play_eventfully(s);
        use_the_other_calls(s, other->node, snapshot);
        const bool refused = scene_try_frame(s, NAN) != YURE_OK;
        const size_t requests = test_system_requests() - before;
        cr_expect(refused && requests == 0, "%s: %zu requests", feature_name(feature), requests);
        yure_node_destroy(s->node);
        yure_rig_destroy(s->rig);
    }
}

Test(allocation, creating_takes_memory_from_the_hosts_allocator_alone_and_returns_it)
{
    for (int feature = 0; feature_name(feature); feature++) {
        scene *s = feature_scene(feature, 1);
        test_heap heap = {0};
        s->def.allocator = test_heap_allocator(&heap);
        const size_t before = test_system_requests();
        MUST(yure_rig_create(&s->def, &s->rig, NULL));
        MUST(yure_node_create(s->rig, &s->node_def, &s->node, NULL));
        yure_node_destroy(s->node);
        yure_rig_destroy(s->rig);
        const size_t requests = test_system_requests() - before;
        cr_expect(heap.requests > 0 && requests == heap.requests && heap.live_bytes == 0,
                  "%s: %zu requests, %zu of them through the host", feature_name(feature), requests,
                  heap.requests);
    }
}
