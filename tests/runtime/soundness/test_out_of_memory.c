#include "runtime/scenes/features.h"
#include "runtime/scenes/trials.h"
#include "support/heap.h"

// Returns how many allocations it takes.
static size_t fail_each_allocation(scene *s)
{
    for (size_t failing = 1;; failing++) {
        test_heap heap = {.fail_at = failing};
        s->def.allocator = test_heap_allocator(&heap);
        s->node = NULL;
        yure_result result = scene_try_start(s);
        bool failed = heap.requests >= failing;
        bool left_null = !s->node;
        yure_node_destroy(s->node);
        yure_rig_destroy(s->rig);
        if (heap.live_bytes > 0 || result != (failed ? YURE_ERROR_OUT_OF_MEMORY : YURE_OK) ||
            (failed && !(left_null && strstr(s->error.message, "out of memory"))))
            cr_assert_fail("allocation %zu: result %d, %zu bytes left", failing, result,
                           heap.live_bytes);
        if (!failed)
            return heap.requests;
    }
}

Test(out_of_memory, every_allocation_can_fail_with_any_feature)
{
    for (int feature = 0; feature_name(feature); feature++)
        cr_expect_gt(fail_each_allocation(feature_scene(feature, 1)), 1);
}

Test(out_of_memory, every_allocation_can_fail_with_rings_patterns_and_mirrors)
{
    scene *s = skirt_scene(1);
    s->def.collider_count = 1;
    s->def.mirror_axis = YURE_AXIS_X;
    s->chains[0].tip_length = 0.05F;
    s->chains[0].subdivisions = 3;
    yure_link_def *ring = scene_add_link(s, 0, 0), *pattern = scene_add_link(s, 0, 0);
    ring->kind = YURE_LINK_RING;
    ring->ring = s->roots[0];
    ring->ring_count = SKIRT_STRANDS;
    ring->bridges = 2;
    pattern->kind = YURE_LINK_PATTERN;
    pattern->patterns[0] = "skirt_0_[1-5]";
    pattern->patterns[1] = "skirt_4_[1-5]";
    cr_expect_gt(fail_each_allocation(s), 1);
}
