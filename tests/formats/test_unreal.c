#include "config/fixture.h"
#include "formats/unreal/unreal.h"

#include <math.h>

#define BEGIN                                                                             \
    "Begin Object Class=/Script/KawaiiPhysicsEd.AnimGraphNode_KawaiiPhysics Name=\"N\"\n" \
    "   Begin Object Name=\"AnimGraphNodeBinding_Base_0\"\n   End Object\n"

/// Spells out each <name> as a bone reference.
static const char *with_bones(const char *text)
{
    for (const char *open = strchr(text, '<'); open; open = strchr(text, '<')) {
        const char *close = strchr(open, '>');
        text = test_format("%.*s(BoneName=\"%.*s\")%s", (int)(open - text), text,
                           (int)(close - open - 1), open + 1, close + 1);
    }
    return text;
}

static const char *node_with(const char *root, const char *fields, const char *lines)
{
    return with_bones(
        test_format(BEGIN "   Node=(RootBone=<%s>,%s)\n%sEnd Object\n", root, fields, lines));
}

static const char *node(const char *root, const char *fields)
{
    return node_with(root, fields, "");
}

static const char *pin(const char *name, const char *fields)
{
    return test_format(
        "   CustomProperties Pin (PinId=0A,PinName=\"%s\",PinType.PinCategory=\"x\",%s,)\n", name,
        fields);
}

static asset_pool pool;
static asset_model *model;
static const char *notes;
static yure_rig_def def;
static asset_log import_log;

static void release(void)
{
    pool_release(&pool);
    model_destroy(model);
}

TestSuite(unreal, .fini = release);

/// In metres, with Y up: two strands that run along their bones' Y.
static void use_model(double hips_scale)
{
    const char *names[] = {"Hips", "Tail.01", "Tail.02", "Tail.03", "ear", "ear_tip"};
    const int32_t parents[] = {YURE_NONE, 0, 1, 2, 0, 4};
    model = model_create("fox.glb");
    for (int i = 0; i < 6; ++i) {
        local_transform rest = LOCAL_IDENTITY;
        rest.translation.y = i == 0 ? 0 : 0.25 / hips_scale;
        rest.scale = dvec3_scale(rest.scale, i == 0 ? hips_scale : 1);
        model_add_node(model, names[i], parents[i], rest);
    }
    cr_assert(model_finish(model, &(asset_log){0}));
}

static bool try_import(yure_source source, unreal_axes axes)
{
    notes = "";
    import_log = (asset_log){.warn = collect_warning, .warn_user = (void *)&notes};
    return unreal_import(&(unreal_request){&source, model, axes, 0}, &pool, &def, &import_log);
}

static void import_as(const char *text, unreal_axes axes)
{
    cr_assert(try_import(fixture_source("n.txt", text, strlen(text)), axes), "%s",
              import_log.error.message);
    yure_rig *rig = NULL;
    yure_error error;
    cr_assert(!model || yure_rig_create(&def, &rig, &error) == YURE_OK, "%s", error.message);
    yure_rig_destroy(rig);
}

static void import(const char *text)
{
    import_as(text, UNREAL_AXES_AUTO);
}

static bool is_near(const float v[3], double x, double y, double z)
{
    return dvec3_distance(dvec3_from_floats(v), (dvec3){x, y, z}) < 1e-5;
}

Test(unreal, carries_a_nodes_settings_in_unreals_units)
{
    import(node("tail",
                "ExcludeBones=(<bow>),AdditionalRootBones=((RootBone=<ear>),(RootBone=<fin>,"
                "bUseOverrideExcludeBones=True)),DummyBoneLength=5.0,"
                "BoneForwardAxis=Y_Negative,physicssettings=(Damping=0.300000,"
                "Radius=2.000000),TargetFramerate=30,bEnableWind=True,WindScale=2,"
                "PlanarConstraint=Y,WarmUpFrames=9,bNeedWarmUp=True,"
                "TeleportDistanceThreshold=-1,BoneSubdivisionCount=2,"
                "SimulationSpace=BaseBoneSpace,SimulationBaseBone=<pelvis>"));
    cr_assert(def.chain_count == 2 && def.units_per_meter == 100 && def.target_framerate == 30);
    cr_expect(def.warm_up_steps == 9 && def.teleport_distance == 0);
    const yure_chain_def *chain = def.chains;
    cr_expect_str_eq(def.bones[chain->roots[1]].name, "ear");
    cr_expect_str_eq(def.bones[chain->base_bone].name, "pelvis");
    cr_expect(chain[0].excluded_count == 1 && chain[1].excluded_count == 0);
    cr_expect(chain->tuning.damping == 0.3F && chain->tuning.stiffness == 0.05F);
    cr_expect(chain->tuning.radius == 2 && chain->tuning.planar == YURE_AXIS_Y);
    cr_expect(chain->tuning.wind_response == 0.1F && chain->tuning.wind_flutter == 1);
    cr_expect(chain->tip_length == 5 && is_near(chain->tip_axis, 0, -1, 0));
    cr_expect(!strstr(notes, "not carried"), "%s", notes);
}

Test(unreal, a_value_past_its_range_moves_into_the_curve)
{
    import(node("a", "PhysicsSettings=(Damping=2,Stiffness=3,Radius=-1),"
                     "DampingCurveData=(EditorCurveData=(Keys=((InterpMode=RCIM_Cubic,Value=0.25,"
                     "LeaveTangent=1),(Time=1,Value=1)))),"
                     "RadiusCurveData=(EditorCurveData=(DefaultValue=0.5))"));
    const yure_chain_def *chain = def.chains;
    const yure_key *keys = chain->curves[YURE_SETTING_DAMPING].keys;
    cr_expect(chain->tuning.damping == 1 && keys[0].value == 0.5F && keys[1].value == 2);
    cr_expect(keys[0].interpolation == YURE_INTERPOLATION_CUBIC && keys[0].leave == 2);
    cr_expect(chain->tuning.stiffness == 1 && chain->tuning.radius == 0);
    cr_expect_eq(chain->curves[YURE_SETTING_RADIUS].keys[0].value, 0.5F);
    cr_expect_eq(chain->tuning.wind_response, 0);
}

Test(unreal, pins_override_and_whatever_is_not_in_the_text_is_listed)
{
    const char *pins = test_format(
        "%s%s%s%s",
        pin("Alpha", "PinFriendlyName=NSLOCTEXT(\"a\", \"b)\", \"透\"),DefaultValue=\"0.5\""),
        pin("Gravity", "DefaultValue=\"0, 0,-980\""),
        pin("ComponentPose", "LinkedTo=(Other_1 0B,)"),
        pin("PhysicsSettings",
            "DefaultValue=\"(Damping=0.7)\",LinkedTo=(K2Node_MakeStruct_0 0C,)"));
    const char *fields = "Alpha=0.9,ForkSetting=3,DeltaTime=0.1,"
                         "LimitsDataAsset=DataAsset'\"/Game/Legs.Legs\"'";
    import(node_with("a", fields, pins));
    const yure_tuning *tuning = &def.chains->tuning;
    cr_expect(tuning->alpha == 0.5F && tuning->damping == 0.1F && tuning->gravity[2] == -980);
    EXPECT_TEXT(notes, "n.txt:8: PhysicsSettings: not carried over: a linked pin");
    EXPECT_TEXT(notes, "n.txt:4: ForkSetting: not carried over");
    EXPECT_TEXT(notes, "/Game/Legs.Legs");
    cr_expect(!strstr(notes, "DeltaTime") && !strstr(notes, "ComponentPose"), "%s", notes);
}

static const char *block(const char *name, const char *lines)
{
    return test_format("Begin Object Class=/Script/BlueprintGraph.%s Name=\"%s_0\"\n%s"
                       "CustomProperties Pin (PinId=FF,Direction=\"EGPD_Output\",)\nEnd Object\n",
                       name, name, lines);
}

Test(unreal, settings_wired_from_a_make_struct_node_are_read)
{
    import(test_read_file(test_case_path("unreal/make-struct.txt"), NULL));
    cr_expect(def.chains->tuning.damping == 0.45F && def.chains->tuning.stiffness == 0.22F);
    cr_expect(!strstr(notes, "not carried"), "%s", notes);
}

Test(unreal, wires_are_followed_to_every_kind_of_constant)
{
    const char *pins = test_format("%s%s%s", pin("PhysicsSettings", "LinkedTo=(K2Node_Knot_0 FF,)"),
                                   pin("Gravity", "LinkedTo=(K2Node_CallFunction_0 FF,)"),
                                   pin("ExcludeBones", "LinkedTo=(K2Node_MakeArray_0 FF,)"));
    const char *blocks = test_format(
        "%s%s%s%s", block("K2Node_Knot", pin("InputPin", "LinkedTo=(K2Node_MakeStruct_0 FF,)")),
        block("K2Node_MakeStruct",
              test_format("%s%s", pin("Damping", "DefaultValue=\"0.4\""),
                          pin("Radius", "DefaultValue=\"9\",LinkedTo=(K2Node_VariableGet_0 FF,)"))),
        block("K2Node_CallFunction",
              test_format("FunctionReference=(MemberParent=\"/Script/CoreUObject.Class'/Script/"
                          "Engine.KismetMathLibrary'\",MemberName=\"MakeVector\")\n%s%s",
                          pin("self", "DefaultObject=\"/Script/Engine.Default\""),
                          pin("Z", "DefaultValue=\"-500\""))),
        block("K2Node_MakeArray", pin("[0]", "DefaultValue=\"(BoneName=\\\"bow\\\")\"")));
    import(test_format("%s%s", blocks, node_with("a", "PhysicsSettings=(Stiffness=0.9)", pins)));
    const yure_tuning *tuning = &def.chains->tuning;
    cr_expect(tuning->damping == 0.4F && tuning->stiffness == 0.05F && tuning->radius == 3);
    cr_expect(is_near(tuning->gravity, 0, 0, -500));
    cr_assert_eq(def.chains->excluded_count, 1);
    cr_expect_str_eq(def.bones[def.chains->excluded[0]].name, "bow");
    EXPECT_TEXT(notes, "PhysicsSettings.Radius: not carried over");
    cr_expect_eq(count_in(notes, "not carried"), 1, "%s", notes);
}

Test(unreal, a_split_pin_is_read_from_its_parts)
{
    const char *pins =
        "CustomProperties Pin (PinId=01,PinName=\"PhysicsSettings\",SubPins=(N 02,),"
        "DefaultValue=\"(Damping=0.1)\",)\n"
        "CustomProperties Pin (PinId=02,PinName=\"PhysicsSettings_Damping\",ParentPin=N 01,"
        "DefaultValue=\"0.6\",)\n";
    import(node_with("a", "Alpha=1", pins));
    cr_expect_eq(def.chains->tuning.damping, 0.6F);
    cr_expect(!strstr(notes, "not carried"), "%s", notes);
}

Test(unreal, wires_in_a_circle_are_listed)
{
    const char *wire = pin("Alpha", "LinkedTo=(K2Node_Knot_0 FF,)");
    import(test_format("%s%s", node_with("a", "Alpha=0.5", wire), block("K2Node_Knot", wire)));
    EXPECT_TEXT(notes, "Alpha: not carried over");
}

Test(unreal, teleport_thresholds_are_set_only_where_a_node_has_its_own)
{
    yure_rig_def plain;
    yure_rig_def_init(&plain, sizeof plain, 100);
    import(test_format("%s%s", node("a", "TeleportRotationThreshold=10.000000"),
                       node("b", "TeleportDistanceThreshold=50")));
    cr_expect(def.teleport_angle == plain.teleport_angle && def.teleport_distance == 50);
    cr_expect(def.contact == YURE_CONTACT_POINT && def.chains->model == YURE_MODEL_KAWAII);
    cr_expect(!strstr(notes, "not carried"), "%s", notes);
}

Test(unreal, a_node_reaches_only_its_own_bones)
{
    use_model(1);
    const char *fields = "SyncBones=((Bone=<hips>,TargetRoots=((Bone=<tail_02>)))),"
                         "ExternalForces=(F_Basic(ApplyBoneFilter=(<tail_02>,<ear_tip>)))";
    import(test_format("%s%s", node("tail_01", "Alpha=1"), node("ear", fields)));
    cr_assert(def.sync_count == 0 && def.force_count == 1 && def.forces->bone_count == 1);
    cr_expect_str_eq(def.bones[def.forces->bones[0]].name, "ear_tip");
}

Test(unreal, an_old_node_keeps_its_legacy_gravity)
{
    const char *gravity = "Gravity=(X=0,Y=0,Z=-1)";
    const char *before = "ShowPinForProperties(0)=(PropertyName=\"Gravity\")\n";
    const char *since = "ShowPinForProperties(0)=(PropertyName=\"bUseLegacyGravity\")\n";
    import(test_format("%s%s", node_with("a", gravity, before), node_with("b", gravity, since)));
    cr_expect(def.chains[0].tuning.legacy_gravity && !def.chains[1].tuning.legacy_gravity);
}

Test(unreal, colliders_are_sorted_by_shape_and_placed_as_in_the_plugin)
{
    import(node("a", "PlanarLimits=((OffsetRotation=(Pitch=90,Yaw=0,Roll=0))),"
                     "CapsuleLimitsData=((Length=0,DrivingBone=<b>)),"
                     "TaperedCapsuleLimits=((Radius1=2,Length=20,DrivingBone=<b>,"
                     "OffsetLocation=(X=1,Y=2,Z=3),OffsetRotation=(Pitch=0,Yaw=0,Roll=90),"
                     "Guid=0F)),SphericalLimits=((LimitType=Inner,DrivingBone=<B>),())"));
    cr_assert_eq(def.collider_count, 3);
    const yure_collider_def *sphere = def.colliders, *capsule = sphere + 1, *plane = sphere + 2;
    cr_expect(sphere->shape.inside && sphere->shape.radius == 5 && sphere->bone == capsule->bone);
    cr_expect(is_near(capsule->shape.from, 1, 12, 3) && is_near(capsule->shape.to, 1, -8, 3));
    cr_expect(capsule->shape.radius == 5 && capsule->shape.radius_to == 2);
    cr_expect(plane->bone == YURE_NONE && is_near(plane->shape.normal, -1, 0, 0));
    EXPECT_TEXT(notes, "CapsuleLimitsData: left out: a collider with no size");
}

Test(unreal, a_model_converts_units_and_axes)
{
    use_model(0.01);
    const char *text = node(
        "tail_01", "Gravity=(X=0,Y=100,Z=-980),PlanarConstraint=Y,"
                   "BoxLimits=((DrivingBone=<hips>,OffsetLocation=(X=10,Y=20,Z=30),Extent=(X=1,"
                   "Y=2,Z=3),OffsetRotation=(Pitch=0,Yaw=30,Roll=0)))");
    import(text);
    const yure_shape *box = &def.colliders->shape;
    cr_expect(def.chains->roots[0] == 1 && def.chains->tuning.radius == 0.03F);
    cr_expect(is_near(def.chains->tuning.gravity, 0, -9.8, 1));
    cr_expect(is_near(box->center, 10, 30, 20) && is_near(box->half_extents, 0.01, 0.03, 0.02));
    cr_expect_eq(def.chains->tuning.planar, YURE_AXIS_Z);
    // The yaw takes the box's X towards Unreal's Y, which is the model's Z.
    dvec3 x = dquat_rotate(dquat_from_floats(box->rotation), (dvec3){1, 0, 0});
    cr_expect_float_eq(x.z, 0.5, 1e-6);
    EXPECT_TEXT(notes, "assumed the axis convention \"gltf\"");

    import_as(text, UNREAL_AXES_FBX);
    box = &def.colliders->shape;
    cr_expect(is_near(box->center, 10, -20, 30) && def.chains->tuning.planar == YURE_AXIS_Y);
    cr_expect_float_eq(dquat_rotate(dquat_from_floats(box->rotation), (dvec3){1, 0, 0}).y, -0.5,
                       1e-6);
}

Test(unreal, a_skeleton_from_blender_is_recognised)
{
    use_model(1);
    import(node("Tail_01",
                "BoneForwardAxis=Y_Negative,DummyBoneLength=5,"
                "CapsuleLimitsData=((DrivingBone=<Hips>,OffsetLocation=(X=0,Y=-0.2,Z=0)))"));
    cr_expect(is_near(def.chains->tip_axis, 0, 1, 0));
    cr_expect(is_near(def.colliders->shape.from, 0, 0.2, 0.05));
    EXPECT_TEXT(notes, "\"fbx\" (by BoneForwardAxis)");
    EXPECT_TEXT(notes, "bone scale of 100");
}

Test(unreal, several_nodes_keep_their_own_colliders_and_forces)
{
    use_model(1);
    const char *tail =
        node("tail_01", "SphericalLimits=((DrivingBone=<hips>)),"
                        "bSharedCollisionSource=True,ExternalForces=(None,/Script/KawaiiPhysics."
                        "KawaiiPhysics_ExternalForce_Basic(ForceDir=(X=0,Y=0,Z=50)))");
    const char *other =
        "Begin Object Class=/Script/BlueprintGraph.K2Node_Knot\nNode=(((\nEnd Object\n";
    const char *ear = node("ear", "TargetFramerate=90,BoxLimits=((DrivingBone=<hips>)),"
                                  "bUseSharedCollision=True");
    import(test_format("%s%s%s%s", tail, other, ear, node("tial_01", "Alpha=1")));
    cr_assert(def.chain_count == 2 && def.force_count == 1 && def.target_framerate == 60);
    cr_expect(!def.chains[0].all_colliders && def.chains[0].collider_count == 1);
    cr_expect(def.chains[1].all_colliders);
    cr_expect(def.forces->bone_count == 3 && is_near(def.forces->vector, 0, 0.5, 0));
    EXPECT_TEXT(notes, "TargetFramerate: 90 is not carried over");
    EXPECT_TEXT(notes, "no bone \"tial_01\". Did you mean \"Tail.01\"?");
}

Test(unreal, links_and_sync_bones_that_sway_are_kept)
{
    use_model(1);
    const char *fields =
        "ExcludeBones=(<tail_03>),AdditionalRootBones=((RootBone=<ear>)),"
        "BoneConstraintGlobalComplianceType=Fat,BoneConstraintSubdivisionCount=2,"
        "BoneConstraintIterationCountAfterCollision=-1,BoneConstraints=("
        "(Bone1=<tail_02>,Bone2=<ear_tip>,bOverrideCompliance=True,ComplianceType=Wood,"
        "bExcludeFromSubdivision=True),(Bone1=<tail_03>,Bone2=<ear>)),"
        "SyncBones=((Bone=<hips>,ApplyDirectionY=Positive,TargetRoots=((Bone=<ear>)),"
        "ScaleCurveByDeltaDistance=(EditorCurveData=(Keys=((),(Time=50,Value=1))))))";
    const char *asset = with_bones("((BoneReference1=<tail_02>,BoneReference2=<ear>))");
    import(test_format("%s%s", node("tail_01", fields), asset));
    cr_assert(def.link_count == 2 && def.sync_count == 1 && def.link_iterations_after == 0);
    cr_expect_eq(def.links[0].compliance, yure_material_compliance(YURE_MATERIAL_WOOD));
    cr_expect_eq(def.links[1].compliance, yure_material_compliance(YURE_MATERIAL_FAT));
    cr_expect(def.links[0].bridges == 0 && def.links[1].bridges == 2);
    cr_expect_eq(def.syncs->directions[2], YURE_SYNC_POSITIVE);
    cr_expect_eq(def.syncs->distance_curve.keys[1].at, 0.5F);
    EXPECT_TEXT(notes, "\"Tail.03\" is in no chain");
}

Test(unreal, forces_of_every_type_and_age_are_read)
{
    use_model(1);
    const char *forces[] = {
        "ProceduralWind(SteadyForce=200,WavePeriod=3,RandomSeed=7,EnvelopeMin=2)",
        "Gravity(RandomForceScaleRange=(Min=900,Max=980))",
        "Curve(ForceCurve=(VectorCurves[1]=(Keys=((Value=100)))),CurveEvaluateType=Max)",
        "Wind(bIsEnabled=False)",
        "Vortex(Spin=1)",
    };
    const char *list = "None";
    for (int i = 0; i < 5; ++i)
        list =
            test_format("%s,/Script/KawaiiPhysics.KawaiiPhysics_ExternalForce_%s", list, forces[i]);
    import(node("ear", test_format("ExternalForces=(%s)", list)));
    cr_assert_eq(def.force_count, 4);
    const yure_force_def *force = def.forces;
    cr_expect(force[0].wind.constant == 2 && force[0].wind.ripple_period == 3 && force->seed == 7);
    cr_expect(is_near(force[1].vector, 0, -0.01, 0) && force[1].scale_max == 980);
    cr_expect(force[2].curves[2].keys->value == 1 && force[2].sampling == YURE_SAMPLING_MAX);
    cr_expect(force[3].kind == YURE_FORCE_WIND && !force[3].enabled);
    EXPECT_TEXT(notes, "EnvelopeMin: not carried over");
    EXPECT_TEXT(notes, "Vortex");
}

Test(unreal, reads_utf16)
{
    cr_assert(try_import(fixture_encoded("n.txt", node("髪", "Alpha=1"), "UTF-16"), 0));
    cr_expect_str_eq(def.bones[def.chains->roots[0]].name, "髪");
}

Test(unreal, reads_text_from_a_web_page)
{
    import(
        replaced(node_with("a", "Alpha=1", pin("Alpha", "DefaultValue=\"0.5\"")), " ", "\u00A0"));
    cr_expect_eq(def.chains->tuning.alpha, 0.5F);
}

Test(unreal, damaged_text_gets_one_error_with_its_place)
{
    const char *cases[][2] = {
        {"hello", "n.txt: it holds no KawaiiPhysics node"},
        {BEGIN "Node=(RootBone=(BoneName=\"a\")",
         "n.txt:4: the line ends before its brackets close"},
        {BEGIN "Node=(RootBone=(BoneName=\"a))", "n.txt:4: a string is not closed"},
        {BEGIN "Node=()\n", "n.txt:1: this node has no \"End Object\""},
        {node("None", "Alpha=1"), "no node has a RootBone"},
        {node("a", "PhysicsSettings=(Damping=soft)"),
         "n.txt:4: PhysicsSettings.Damping: expected a number"},
        {node("a", "Alpha=0,5"), "n.txt:4: Alpha: expected a number with a decimal point"},
        {node("a", "bEnableWind=Maybe"), "bEnableWind: expected True or False"},
        {node("a", "X=(((((((((((((((((((((((((((((((((("), "nest deeper than the limit"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; ++i) {
        cr_assert_not(try_import(fixture_source("n.txt", cases[i][0], strlen(cases[i][0])), 0));
        EXPECT_TEXT(import_log.error.message, cases[i][1]);
    }
}
