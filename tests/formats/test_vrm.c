#include "formats/fixture.h"
#include "formats/vrm/vrm.h"

#include <criterion/criterion.h>

#define NODES                                                                                      \
    "'nodes': [{'name': 'head', 'children': [1, 4]}, {'name': 'a', "                               \
    "'translation': [0, -1, 0], 'children': [2]},"                                                 \
    "{'name': 'b', 'translation': [0, -1, 0], 'children': [3]}, {'name': 'c', 'translation': [0, " \
    "-1, 0]}, {'name': 'ear', 'translation': [1, 0, 0]}]"

static yure_rig_def read_springs(const char *extensions)
{
    asset_model *model = fixture_load(
        fixture_gltf("avatar.gltf", test_format(NODES ", 'extensions': {%s}", extensions)));
    asset_log log = fixture_log();
    yure_rig_def def;
    cr_assert(vrm_read_springs(model, &def, &log), "%s", log.error.message);
    return def;
}

Test(vrm, version_0_is_turned_from_unitys_axes)
{
    yure_rig_def def =
        read_springs("'VRM': {'secondaryAnimation': {'colliderGroups': [{'node': 0, 'colliders': "
                     "[{'offset': {'x': 1, 'y': 2, 'z': 3}, 'radius': 0.5}]}],"
                     "'boneGroups': [{'bones': [1], 'stiffiness': 4, 'dragForce': 0, 'center': 0, "
                     "'gravityPower': 2,"
                     "'gravityDir': {'x': 0.6, 'y': 0, 'z': 0.8}, 'colliderGroups': [0]}, "
                     "{'bones': [4], 'center': -1}]}}");
    cr_assert_eq(def.chain_count, 2);
    const yure_chain_def *chain = def.chains;
    EXPECT_NEAR(dvec3_from_floats(def.colliders[0].shape.center), 1, 2, -3, 0);
    EXPECT_NEAR(dvec3_from_floats(chain->tuning.gravity), 1.2, 0, -1.6, 1e-6);
    cr_expect(chain->tuning.stiffness == 4 && chain->tuning.damping == 0);
    cr_expect_float_eq(chain->tip_length, 0.07, 1e-6);
    cr_expect(chain->tuning.space == YURE_SPACE_BONE && chain->base_bone == 0 &&
              chain->collider_count == 1);
    cr_expect(chain[1].tuning.space == YURE_SPACE_WORLD && !chain[1].all_colliders);
    cr_expect_str_empty(fixture_warnings());
}

Test(vrm, version_1_has_defaults_and_a_written_zero_is_no_default)
{
    yure_rig_def def = read_springs("'VRMC_springBone': {'springs': [{'joints': [{'node': 1}, "
                                    "{'node': 2, 'stiffness': 0, 'dragForce': 0.25},"
                                    "{'node': 3, 'stiffness': 9}]}]}");
    const yure_chain_def *chain = def.chains;
    cr_assert_eq(chain->joint_count, 3);
    cr_expect(chain->tuning.stiffness == 1 && chain->tuning.damping == 0.5F &&
              chain->tuning.radius == 0);
    cr_expect(chain->joints[1].stiffness == 0 && chain->joints[1].damping == 0.5F);
    cr_expect_eq(chain->tip_length, 0);
}

Test(vrm, an_extended_collider_replaces_its_decoy)
{
    yure_rig_def def = read_springs(
        "'VRMC_springBone': {'springs': [{'joints': [{'node': 1}, {'node': 3}]}], 'colliders': ["
        "{'node': 0, 'shape': {'sphere': {'radius': 10000}}, 'extensions': "
        "{'VRMC_springBone_extended_collider': {'shape': {'plane': {}}}}},"
        "{'node': 0, 'extensions': {'VRMC_springBone_extended_collider': {'shape': {'capsule': "
        "{'tail': [0, 1, 2], 'inside': true}}}}}]}");
    cr_assert_eq(def.collider_count, 2);
    cr_expect_eq(def.colliders[0].shape.kind, YURE_SHAPE_PLANE);
    EXPECT_NEAR(dvec3_from_floats(def.colliders[0].shape.normal), 0, 0, 1, 0);
    cr_expect(def.colliders[1].shape.kind == YURE_SHAPE_CAPSULE && def.colliders[1].shape.inside);
    EXPECT_NEAR(dvec3_from_floats(def.colliders[1].shape.to), 0, 1, 2, 0);
}

Test(vrm, a_spring_meets_colliders_in_the_order_of_its_groups)
{
    yure_rig_def def = read_springs("'VRMC_springBone': {'springs': [{'joints': [{'node': 1}, "
                                    "{'node': 3}], 'colliderGroups': [1, 0, 1]}],"
                                    "'colliderGroups': [{'colliders': [0]}, {'colliders': [1]}],"
                                    "'colliders': [{'node': 0, 'shape': {'sphere': {'radius': "
                                    "1}}}, {'node': 0, 'shape': {'sphere': {'radius': 2}}}]}");
    const int32_t *met = def.chains->colliders;
    cr_assert_eq(def.chains->collider_count, 2);
    cr_expect(met[0] < met[1] && def.colliders[met[0]].shape.radius == 2 &&
              def.colliders[met[1]].shape.radius == 1);
}
