#include "authoring/humanoid.h"
#include "authoring/rigs/suggest.h"
#include "formats/figure.h"

#include <criterion/criterion.h>

#define NAMES(...)        \
    (const char *const[]) \
    {                     \
        __VA_ARGS__       \
    }

static asset_model *figure(figure_style style)
{
    gltf_builder builder = figure_begin(style);
    return fixture_load(fixture_save(&builder, "figure.glb"));
}

Test(humanoid, guesses_the_roles_of_common_rigs)
{
    const figure_style styles[] = {
        {.names =
             NAMES("rig:Hips", "rig:Spine", "rig:Spine1", "rig:Neck", "rig:Head", "rig:%Shoulder",
                   "rig:%Arm", "rig:%ForeArm", "rig:%Hand", "rig:%UpLeg", "rig:%Leg", "rig:%Foot"),
         .sides = {"Left", "Right"}},
        {.names = NAMES("pelvis", "spine_01", "spine_02", "neck_01", "head", "clavicle_%",
                        "upperarm_%", "lowerarm_%", "hand_%", "thigh_%", "calf_%", "foot_%"),
         .sides = {"l", "r"}},
        {.names = NAMES("Hips", "Chest", "Chest2", "Neck", "Head", "%Collar", "%Shoulder", "%Elbow",
                        "%Wrist", "%Hip", "%Knee", "%Ankle"),
         .sides = {"Left", "Right"}},
        {.names = NAMES("Bip01 Pelvis", "Bip01 Spine", "Bip01 Spine1", "Bip01 Neck", "Bip01 Head",
                        "Bip01 % Clavicle", "Bip01 % UpperArm", "Bip01 % Forearm", "Bip01 % Hand",
                        "Bip01 % Thigh", "Bip01 % Calf", "Bip01 % Foot"),
         .sides = {"L", "R"}},
        {.names = NAMES("root", "lowerback", "thorax", "neck", "head", "%clavicle", "%humerus",
                        "%radius", "%wrist", "%femur", "%tibia", "%foot"),
         .sides = {"l", "r"}},
        {.names = NAMES("センター", "上半身", "上半身2", "首", "頭", "%肩", "%腕", "%ひじ", "%手首",
                        "%足", "%ひざ", "%足首"),
         .sides = {"左", "右"}},
    };
    asset_model *declared = figure((figure_style){.extension = "VRMC_vrm"});
    cr_assert(skeleton_is_humanoid(&declared->skeleton) && !declared->skeleton.roles_guessed);
    for (size_t i = 0; i < sizeof styles / sizeof *styles; ++i) {
        asset_model *model = figure(styles[i]);
        for (int role = 0; role < ROLE_COUNT; ++role)
            cr_expect_eq(model->skeleton.roles[role], declared->skeleton.roles[role],
                         "style %zu, %s", i, humanoid_role_name(role));
    }
}

Test(humanoid, knows_its_facing_and_units)
{
    asset_model *model =
        figure((figure_style){.faces_back = true, .scale = 100, .twisted_bones = true});
    EXPECT_NEAR(dquat_rotate(humanoid_facing(&model->skeleton), (dvec3){0, 0, 1}), 0, 0, -1, 1e-9);
    cr_expect_eq(model->skeleton.units_per_meter, 100);
}

Test(humanoid, a_fox_with_hands_and_feet_is_none)
{
    cr_expect_not(
        skeleton_is_humanoid(&fixture_load(test_shared_path("assets/gltf/Fox.glb"))->skeleton));
}

Test(suggest, finds_chains_by_name_and_by_shape)
{
    asset_model *model = fixture_load(
        fixture_gltf("beast.gltf",
                     "'nodes': [{'name': 'hips', 'children': [1, 3, 7, 11, 12, 13]},"
                     "{'name': 'b_Tail01', 'children': [2]}, {'name': 'b_Tail02'},"
                     "{'name': 'rear_leg', 'children': [4]}, {'children': [5]}, {'children': [6]}, "
                     "{'name': 'foot'},"
                     "{'name': 'Bone', 'children': [8]}, {'children': [9]}, {'children': [10]}, {},"
                     "{'name': 'EarL'}, {'name': 'tail_ik'}, {'name': 'rear'}]"));
    uint32_t count = 0;
    const chain_suggestion *found = suggest_chains(&model->skeleton, NULL, &model->arena, &count);
    cr_assert_eq(count, 3);
    const chain_suggestion expected[] = {{1, "tail"}, {7, "strand"}, {11, "ear"}};
    for (uint32_t i = 0; i < count; ++i) {
        cr_expect_eq(found[i].root, expected[i].root);
        cr_expect_str_eq(found[i].kind, expected[i].kind);
    }
}
