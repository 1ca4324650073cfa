#include "formats/assimp/foreign.h"
#include "formats/fixture.h"

#include <criterion/criterion.h>
#include <string.h>

static const char *assimp_model(const char *name)
{
    return test_format("/usr/share/assimp/models/%s", name);
}

Test(foreign, an_fbx_has_only_its_own_nodes)
{
    asset_model *model = fixture_load(assimp_model("FBX/huesitos.fbx"));
    cr_expect_str_eq(model->format, "FBX");
    cr_expect_gt(model->clip_count, 0);
    cr_expect(model->skeleton.nodes[model_find_node(model, "Bone.002")].is_joint);
    model = fixture_load(assimp_model("FBX/cubes_with_mirroring_and_pivot.fbx"));
    cr_expect_eq(model->skeleton.node_count, 4);
}

Test(foreign, reads_collada_with_its_skin_and_clips)
{
    asset_model *model = fixture_load(assimp_model("Collada/library_animation_clips.dae"));
    cr_expect_str_eq(model->format, "Collada");
    cr_expect_gt(model->clip_count, 0);
    cr_expect_gt(json_array_size(gltf_list(model->document, "skins")), 0);
}

Test(foreign, a_cut_file_is_a_message)
{
    size_t size = 0;
    const char *bytes = test_read_file(assimp_model("FBX/huesitos.fbx"), &size);
    EXPECT_TEXT(fixture_load_error(test_write_bytes("cut.fbx", bytes, size / 2)),
                "Export it again");
}

Test(foreign, a_crash_in_assimp_is_a_message)
{
    // Assimp's own BVH reader, which the tool does not use, recurses without a limit.
    const char opening[] = "HIERARCHY ROOT a { ";
    const char joint[] = "JOINT a { ";
    size_t size = strlen(opening) + 400000 * strlen(joint);
    char *text = test_keep(asset_alloc(size + 1, 1));
    for (char *at = stpcpy(text, opening); at < text + size;)
        at = stpcpy(at, joint);
    asset_pool pool = {0};
    asset_log log = {0};
    byte_span glb;
    foreign_file file = {"deep.bvh", "BVH", "bvh", {(const uint8_t *)text, size}};
    cr_expect_not(foreign_convert(file, (foreign_limits){30, 2048}, &pool, &glb, &log));
    EXPECT_TEXT(log.error.message, "deep.bvh: Assimp crashed");
    pool_release(&pool);
}

#ifndef __SANITIZE_ADDRESS__ // Which needs more address space than any limit leaves.
Test(foreign, assimp_is_held_to_its_memory)
{
    const char *text = "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation } "
                       "MOTION Frames: 400000000 Frame Time: 1 0 0 0";
    asset_pool pool = {0};
    asset_log log = {0};
    byte_span glb;
    foreign_file file = {"long.bvh", "BVH", "bvh", {(const uint8_t *)text, strlen(text)}};
    cr_expect_not(foreign_convert(file, (foreign_limits){30, 2048}, &pool, &glb, &log));
    EXPECT_TEXT(log.error.message, "ran out of memory");
    pool_release(&pool);
}
#endif
