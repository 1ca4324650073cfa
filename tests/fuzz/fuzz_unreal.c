// KawaiiPhysics nodes copied from Unreal, without a model and on the skeleton of tests/cross.
#include "fuzz/support/fuzz.h"
#include "fuzz/support/stage.h"

#include "formats/unreal/unreal.h"

static asset_model *create_model(void)
{
    static character c;
    character_init(&c);
    asset_model *model = model_create("model");
    for (const yure_bone_def *bone = c.bones; bone < c.bones + BONE_COUNT; ++bone) {
        const float *offset = bone->rest.translation;
        local_transform rest = {{offset[0], offset[1], offset[2]}, {.w = 1}, {1, 1, 1}};
        model_add_node(model, bone->name, bone->parent, rest);
    }
    REQUIRE(model_finish(model, &(asset_log){0}));
    return model;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    yure_source source = fuzz_source(data, size);
    unreal_request request = {.source = &source, .model = size % 2 ? create_model() : NULL};
    asset_log log = {.warn = fuzz_check_message};
    asset_pool pool = {0};
    yure_rig_def def;
    if (!unreal_import(&request, &pool, &def, &log))
        fuzz_check_message(NULL, log.error.message);
    pool_release(&pool);
    model_destroy(request.model);
    return 0;
}
