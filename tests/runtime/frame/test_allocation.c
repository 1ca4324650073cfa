#include "runtime/scenes/features.h"
#include "support/heap.h"

Test(allocation, evaluating_and_live_changes_allocate_nothing)
{
    for (int feature = 0; feature_name(feature); feature++) {
        test_heap heap = {0};
        scene *s = feature_scene(feature, 1);
        s->def.allocator = test_heap_allocator(&heap);
        scene_start(s);
        size_t requests = heap.requests;
        play_eventfully(s);
        cr_expect_gt(requests, 0);
        cr_expect_eq(heap.requests, requests, "%s", feature_name(feature));
        yure_node_destroy(s->node);
        yure_rig_destroy(s->rig);
        cr_expect_eq(heap.live_bytes, 0);
    }
}
