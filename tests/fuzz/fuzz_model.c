// glTF, GLB and VRM: reading one, then all that the tool does with what was read.
// FBX and Collada are Assimp's to parse.
#include "fuzz/support/fuzz.h"

#include "authoring/rigs/starter.h"
#include "cli/play/starting_rig.h"
#include "formats/load/load.h"
#include "formats/model/playback.h"
#include "formats/vrm/vrm.h"

#include <stdlib.h>

static void play_clip(const asset_model *model, int32_t clip)
{
    local_transform *pose = asset_alloc(model->skeleton.node_count, sizeof *pose);
    world_transform *world = asset_alloc(model->skeleton.node_count, sizeof *world);
    clip_playback playback;
    playback_init(&playback, model, clip, true, (dvec3){0});
    for (int i = 0; i < 4; ++i) {
        playback_sample(&playback, 0.7 * i, pose);
        skeleton_compose(&model->skeleton, pose, NULL, world);
    }
    playback_release(&playback);
    free(world);
    free(pose);
}

static bool use_model(asset_model *model, asset_log *log)
{
    for (uint32_t clip = 0; clip < model->clip_count; ++clip)
        play_clip(model, (int32_t)clip);
    const figure_study study = study_model(model, false);
    const starter_request request = {.skeleton = &model->skeleton,
                                     .bones = model_bone_defs(model),
                                     .bone_count = model->skeleton.node_count,
                                     .study = &study};
    yure_rig_def def;
    if (starter_rig(&request, &model->arena, &def, &log->error) != YURE_OK)
        return false;
    return !vrm_has_springs(model) || vrm_read_springs(model, &def, log);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    asset_log log = {.warn = fuzz_check_message};
    asset_model *model = model_create("no-such-folder/model.glb");
    if (!model_read_gltf(model, (byte_span){data, size}, &log) || !use_model(model, &log))
        fuzz_check_message(NULL, log.error.message);
    model_destroy(model);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}
