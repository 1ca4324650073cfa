#include "authoring/humanoid.h"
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
