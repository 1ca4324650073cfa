// These hold with every Assimp that loads. To try another, put its folder in LD_LIBRARY_PATH.
#include "formats/fixture.h"

#include <criterion/criterion.h>
#include <string.h>

#define SECOND_JOINT "P: \"InheritType\", \"enum\", \"\", \"\",2"

static const char *vector(const char *name, const char *values)
{
    return test_format("P: \"%s\", \"Vector3D\", \"\", \"A\",%s\n", name, values);
}

/// Three joints: j1 is 1 m up, scaled by 2, and keyed from zero to (0, 0, 10) in a second. j2 is
/// 1 m along X and compensates, and j3 is 20 cm below it.
static const char *three_joints(void)
{
    return test_read_file(test_case_path("compensate.fbx"), NULL);
}

static asset_model *load(const char *text)
{
    return fixture_load(test_write_text("a.fbx", text));
}

static dvec3 place(const asset_model *model, double time, const char *node)
{
    return fixture_world(model, 0, false, time, node).position;
}

Test(fbx, pre_rotations_and_pivots_hold_in_a_clip)
{
    asset_model *model = fixture_load(test_case_path("pivots.fbx"));
    cr_expect_eq(model->skeleton.node_count, 4);
    EXPECT_NEAR(place(model, 1, "joint4"), 0.886629, 0.297478, 0.048206, 1e-5);
}

Test(fbx, a_post_rotation_is_undone_and_an_axis_without_keys_keeps_its_value)
{
    const char *text =
        replaced(three_joints(), "P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",2,2,2",
                 test_format("%s%s%s", vector("PreRotation", "0,90,0"),
                             vector("PostRotation", "0,0,100"), vector("Lcl Rotation", "90,0,0")));
    asset_model *model = load(replaced(text, "C: \"OP\",101,100, \"d|X\"", ""));
    // X turns by -100 degrees about Z, 90 about X, 10 about Z and 90 about Y.
    EXPECT_NEAR(place(model, 1, "j2"), -0.984808, 1 - 0.030154, 0.171010, 1e-5);
}

Test(fbx, a_mirror_keeps_its_axis_about_a_pivot)
{
    const char *text = replaced(three_joints(), "\"A\",2,2,2",
                                test_format("\"A\",1,-1,1\n%s", vector("ScalingPivot", "0,25,0")));
    asset_model *model = load(replaced(text, SECOND_JOINT, ""));
    EXPECT_NEAR(fixture_world(model, YURE_NONE, false, 0, "j3").position, 1, 1.7, 0, 1e-6);
    EXPECT_NEAR(place(model, 0, "j3"), 1, 1.7, 0, 1e-6);
}

Test(fbx, a_joint_that_compensates_is_moved_but_not_resized_by_its_parent)
{
    asset_model *model = load(three_joints());
    cr_expect_eq(model->skeleton.node_count, 3);
    EXPECT_NEAR(place(model, 0, "j3"), 2, 0.8, 0, 1e-6);
    EXPECT_NEAR(place(load(replaced(three_joints(), SECOND_JOINT, "")), 0, "j3"), 2, 0.6, 0, 1e-6);
}

Test(fbx, compensation_undoes_a_stretch_that_is_uneven_and_keyed)
{
    const char *text = replaced(three_joints(), "1, \"Lcl Rotation\"", "1, \"Lcl Scaling\"");
    text = replaced(replaced(text, "a: 0,0\n", "a: 1,3\n"), "a: 0,10\n", "a: 1,1\n");
    asset_model *model = load(replaced(
        text, SECOND_JOINT, test_format("%s" SECOND_JOINT, vector("Lcl Rotation", "45,0,0"))));
    EXPECT_NEAR(place(model, 0.5, "j3"), 2, 1 - 0.141421, -0.141421,
                1e-3); // Between resampled keys.
    EXPECT_NEAR(place(model, 1, "j3"), 3, 1 - 0.141421, -0.141421, 1e-5);
}

Test(fbx, a_constraint_does_not_stop_the_file_from_opening)
{
    const char *text = replaced(
        three_joints(), "Objects:  {",
        "Objects:  {\nConstraint: 4, \"Constraint::aim\", \"Rotation From Rotations\" {\n}\n");
    text = replaced(text, "C: \"OO\",1,0", "C: \"OO\",1,0\nC: \"PO\",4, \"Constrained Object\",1");
    EXPECT_NEAR(place(load(text), 0, "j3"), 2, 0.8, 0, 1e-6);
}

Test(fbx, a_skin_is_bound_where_its_mesh_was_then)
{
    const char *mesh = test_format(
        "Objects:  {\nModel: 4, \"Model::skin\", \"Mesh\" {\nProperties70: {\n%s%s}\n}\n"
        "Geometry: 5, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nDeformer: 6, \"Deformer::\", \"Skin\" {\n}\n"
        "Deformer: 7, \"SubDeformer::\", \"Cluster\" {\nIndexes: *1 {\na: 0\n}\n"
        "Weights: *1 {\na: 1\n}\nTransform: *16 {\na: 0,2,0,0,-2,0,0,0,0,0,2,0,5,6,7,1\n}\n"
        "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,100,0,1\n}\n}\n",
        vector("Lcl Translation", "50,0,0"), vector("GeometricTranslation", "0,0,9"));
    asset_model *model =
        load(replaced(replaced(three_joints(), "Objects:  {", mesh), "C: \"OO\",1,0",
                      "C: \"OO\",1,0\nC: \"OO\",4,0\nC: \"OO\",5,4\nC: \"OO\",6,5\n"
                      "C: \"OO\",7,6\nC: \"OO\",1,7"));
    EXPECT_NEAR(place(model, 0, "skin"), 0.5, 0, 0, 1e-6);
    gltf_document *document = model->document;
    asset_log log = {0};
    json_t *matrices = NULL, *positions = NULL;
    cr_assert_eq(json_unpack(document->root, "{s[{so}]s[{s[{s{so}}]}]}", "skins",
                             "inverseBindMatrices", &matrices, "meshes", "primitives", "attributes",
                             "POSITION", &positions),
                 0);
    const float *matrix = gltf_read_accessor(document, matrices, "", &log)->values;
    EXPECT_NEAR(dvec3_from_floats(matrix), 0, 2, 0, 1e-5);
    EXPECT_NEAR(dvec3_from_floats(matrix + 12), 5, 6, 7, 1e-5);
    EXPECT_NEAR(dvec3_from_floats(gltf_read_accessor(document, positions, "", &log)->values), 0, 0,
                9, 1e-6);
}

Test(fbx, a_name_that_is_not_utf8_is_spelt_out_with_a_warning)
{
    size_t size = 0;
    char *bytes = test_read_file("/usr/share/assimp/models/FBX/huesitos.fbx", &size);
    for (size_t i = 0; i < size; ++i)
        if (strcmp(bytes + i, "Bone.002") == 0)
            bytes[i] = '\x94';
    asset_model *model = fixture_load(test_write_bytes("a.fbx", bytes, size));
    cr_expect_neq(model_find_node(model, "\\x94one.002"), YURE_NONE);
    EXPECT_TEXT(fixture_warnings(), "not UTF-8");
}
