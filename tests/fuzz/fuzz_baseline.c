// Baselines of `yure compare`, held against tests/cases/chain.glb. Run it from the checkout's top.
#include "fuzz/support/fuzz.h"

#include "cli/compare/baseline.h"

#include <jansson.h>

/// Samples that are minutes apart are valid, and take as long to play.
static bool is_slow(const uint8_t *data, size_t size)
{
    json_t *root = json_loadb((const char *)data, size, JSON_DECODE_INT_AS_REAL, NULL);
    double interval = json_number_value(json_object_get(root, "interval"));
    json_decref(root);
    return interval > 1 && interval < 1e8;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const scene_options options = {.rig = "tests/cases/chain.rig.json",
                                          .component = "component"};
    static loaded_scene scene;
    if (!scene.rig)
        REQUIRE(scene_load(&scene, "tests/cases/chain.glb", &options));
    if (is_slow(data, size))
        return 0;

    comparison results = {.scene = &scene};
    layout_from_rig(&results.layout, &scene, NULL, &results.pool);
    if (baseline_measure(&results, fuzz_file(data, size)))
        REQUIRE(results.baseline_count > 0);
    comparison_release(&results);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}
