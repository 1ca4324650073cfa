// A mirrored file on a mirrored skeleton moves as the mirror image of the original.
#include "fixture.h"
#include "runtime/scenes/maths.h"

#include <stdlib.h>

static const char RIG[] =
    "{'upright_rotation': [0.1, 0.2, 0, 0.975], 'mirror_axis': 'z', 'contact': 'point',"
    " 'chains': ["
    "  {'roots': ['a0'], 'model': 'kawaii', 'gravity': [1, -9, 2], 'gravity_compensation': 0.5,"
    "   'constant_force': [0.1, 0, 0.2], 'hinge_axis': [1, 0, 2], 'hinge_min': -5,"
    "   'hinge_max': 50, 'tip_length': 0.1, 'tip_axis': [1, -2, 0], 'move_scale': [1, 0.5, 2]},"
    "  {'roots': ['b0'], 'model': 'kawaii', 'planar': 'z', 'gravity': [3, -9, 1]},"
    "  {'roots': ['c0'], 'model': 'kawaii', 'gravity': [5, -9, 7], 'limit':"
    "   {'shape': 'spherical', 'angle': 20, 'yaw': 5, 'rotation': [0.1, 0.3, 0.2, 0.927]}},"
    "  {'model': 'vrm', 'stiffness': 0.5, 'joints': [{'bone': 'hair_0', 'gravity': [1, 0, 2],"
    "   'limit': {'shape': 'hinge', 'angle': 40, 'rotation': [0, 0.6, 0, 0.8]}},"
    "   {'bone': 'hair_1'}]}],"
    " 'colliders': ["
    "  {'bone': 'leg_l', 'shape': 'capsule', 'from': [0.1, -0.1, 0.1], 'to': [0.25, -0.2, 0.03],"
    "   'radius': 0.04},"
    "  {'bone': 'hips', 'shape': 'box', 'center': [0.56, -0.2, 0.02],"
    "   'rotation': [0.1, 0.3, 0.2, 0.927], 'half_extents': [0.04, 0.02, 0.09]},"
    "  {'shape': 'plane', 'center': [0.9, -0.2, 0], 'normal': [0.01, 1, 0.2]}],"
    " 'links': [{'bones': ['a2', 'b2'], 'length': 0.28, 'compliance': 'fat'}],"
    " 'syncs': [{'bone': 'leg_r', 'scale': [1, 0.2, 0.5], 'distance_curve': [[0, 0], [0.1, 1]],"
    "  'directions': ['positive', 'neither', 'negative'], 'targets': [{'bone': 'b1'}]}],"
    " 'forces': [{'space': 'bone', 'vector': [0.02, 0.01, 0.03]},"
    "  {'kind': 'curve', 'curves': {'x': [[0, 0], [1, 0.1]], 'y': [[0, 0.03]]}},"
    "  {'kind': 'procedural_wind', 'wind': {'constant': 0.05, 'sway': 0.1}}]}";

static const yure_axis_map SAME = {{YURE_AXIS_X, YURE_AXIS_Y, YURE_AXIS_Z}, 1};
static const yure_axis_map UNITY = {{-YURE_AXIS_X, YURE_AXIS_Y, YURE_AXIS_Z}, 1};
static const yure_axis_map SWAPPED = {{YURE_AXIS_X, YURE_AXIS_Z, YURE_AXIS_Y}, 128};
static const yure_axis_map FLIPPED = {{YURE_AXIS_X, -YURE_AXIS_Y, YURE_AXIS_Z}, 128};
static const yure_axis_map TURNED = {{YURE_AXIS_Z, YURE_AXIS_X, YURE_AXIS_Y}, 1};

static vec mapped(const yure_axis_map *map, vec v)
{
    const double signed_axes[] = {-v.z, -v.y, -v.x, 0, v.x, v.y, v.z};
    const double *by = signed_axes + 3;
    return v_times(VEC(by[map->from[0]], by[map->from[1]], by[map->from[2]]), map->scale);
}

static yure_rig_file *read_on(const yure_bone_def *bones)
{
    char text[sizeof RIG];
    for (size_t i = 0; i < sizeof RIG; ++i)
        text[i] = (char)(RIG[i] == '\'' ? '"' : RIG[i]);
    yure_source source = fixture_source("mirror.rig.json", text, strlen(text));
    yure_rig_file *file = NULL;
    yure_error error;
    cr_assert_eq(yure_rig_file_read(&source, bones, FIXTURE_BONES, &file, &error), YURE_OK, "%s",
                 error.message);
    return file;
}

enum { MOST_PARTICLES = 32 };

// The root bone's turn takes the bones' axes to the component's, as an FBX importer's does.
static void play(const yure_axis_map *component, const yure_axis_map *of_bones, quat root_turn,
                 float particles[MOST_PARTICLES][3])
{
    yure_bone_def bones[FIXTURE_BONES];
    yure_transform pose[FIXTURE_BONES];
    memcpy(bones, fixture_bones(), sizeof bones);
    for (int i = 0; i < FIXTURE_BONES; ++i)
        v_store(mapped(of_bones, v_load(bones[i].rest.translation)), bones[i].rest.translation);
    q_store(root_turn, bones[HIPS].rest.rotation);
    yure_rig_file *file = read_on(bones);
    yure_rig *rig = NULL;
    yure_node *node = NULL;
    cr_assert_eq(yure_rig_file_mirror(file, component, of_bones, NULL), YURE_OK);
    cr_assert_eq(yure_rig_file_create_rig(file, &rig, NULL), YURE_OK);
    cr_assert_eq(yure_node_create(rig, NULL, &node, NULL), YURE_OK);

    yure_frame frame;
    yure_frame_init(&frame, sizeof frame);
    frame.scratch_size = yure_node_scratch_size(node);
    frame.scratch = test_keep(malloc(frame.scratch_size));
    frame.pose = frame.out_pose = pose;
    frame.bone_count = FIXTURE_BONES;
    frame.pose_space = YURE_POSE_LOCAL;
    frame.delta_time = 1 / 60.0;
    frame.out_particles = particles[0];
    frame.particle_count = MOST_PARTICLES;
    for (int step = 0; step < 40; ++step) {
        const vec way = v_times(VEC(0.05, 0.02, -0.03), sin(step / 5.0));
        const vec place = mapped(component, way);
        for (int i = 0; i < FIXTURE_BONES; ++i)
            pose[i] = bones[i].rest;
        v_store(v_add(v_load(pose[LEG_R].translation), mapped(of_bones, way)),
                pose[LEG_R].translation);
        memcpy(frame.component.position, (double[]){place.x, place.y, place.z}, sizeof(double[3]));
        cr_assert_eq(yure_node_evaluate(node, &frame, NULL), YURE_OK);
    }
    yure_node_destroy(node);
    yure_rig_destroy(rig);
    yure_rig_file_destroy(file);
}

static void expect_image(const yure_axis_map *component, const yure_axis_map *bones, quat root_turn)
{
    float original[MOST_PARTICLES][3] = {0}, image[MOST_PARTICLES][3] = {0};
    play(&SAME, &SAME, NO_TURN, original);
    play(component, bones, root_turn, image);
    for (int i = 0; i < MOST_PARTICLES; ++i) {
        const double gap = v_distance(mapped(component, v_load(original[i])), v_load(image[i]));
        cr_expect(gap < 1e-4 * component->scale, "particle %d is %g off", i, gap);
    }
}

Test(mirror, a_file_moves_as_its_image_in_each_engines_axes)
{
    expect_image(&UNITY, &UNITY, NO_TURN);
    expect_image(&SWAPPED, &SWAPPED, NO_TURN);
    expect_image(&SWAPPED, &FLIPPED, q_about(VEC(1, 0, 0), -90));
    expect_image(&TURNED, &TURNED, NO_TURN);
}

Test(mirror, a_bad_map_changes_nothing)
{
    const yure_axis_map twice = {{1, -1, 3}, 1}, flat = {{1, 2, 3}, 0};
    yure_rig_file *file = read_on(fixture_bones());
    yure_error error;
    cr_expect_neq(yure_rig_file_mirror(file, &twice, NULL, &error), YURE_OK);
    cr_expect_neq(yure_rig_file_mirror(file, &UNITY, &flat, &error), YURE_OK);
    cr_expect_neq(yure_rig_file_mirror(file, NULL, NULL, &error), YURE_OK);
    cr_expect_neq(yure_rig_file_mirror(file, &UNITY, &SAME, &error), YURE_OK);
    cr_expect(strstr(error.message, "both must be"));
    cr_expect_eq(yure_rig_file_def(file)->chains[0].tuning.gravity[0], 1);
    cr_expect_neq(yure_rig_file_mirror(file, &UNITY, NULL, &error), YURE_OK);
    yure_rig_file_destroy(file);
}
