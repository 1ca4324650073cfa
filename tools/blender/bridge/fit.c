// Hands a character to the fitting.
#include "config/problem.h"
#include "parts.h"

#include <math.h>
#include <yure/fit.h>

static yure_transform in_meters(yure_transform transform, float meters)
{
    for (int axis = 0; axis < 3; ++axis)
        transform.translation[axis] *= meters;
    return transform;
}

static void write_local_pose(const bridge_skeleton *skeleton, const bridge_moment *moment,
                             const yure_transform *model, float meters, yure_transform *pose)
{
    for (uint32_t i = 0; i < skeleton->count; ++i) {
        const int32_t parent = skeleton->bones[i].parent;
        const yure_transform *above = parent < 0 ? model : &moment->bones[parent];
        pose[i] = in_meters(bridge_relative(above, &moment->bones[i]), meters);
    }
}

static bool say_fit(const yure_fit_def *def, bridge_say *say)
{
    yure_fit *fit = NULL;
    yure_error error;
    if (yure_fit_create(def, &fit, &error) != YURE_OK)
        return bridge_fail(say, &error);
    say(yure_fit_rig_text(fit));
    say(yure_fit_summary(fit));
    yure_fit_destroy(fit);
    return true;
}

bool bridge_fit(const bridge_skeleton *skeleton, float meters, const float *positions,
                const uint32_t *joints, const float *weights, uint32_t vertex_count,
                const uint32_t *indices, uint32_t index_count, const bridge_moment *moments,
                uint32_t moment_count, const int32_t *roots, uint32_t root_count, bridge_say *say)
{
    const size_t count = skeleton->count;
    yure_arena arena = {0};
    yure_bone_def *bones = yure_arena_copy(&arena, skeleton->bones, count, sizeof *bones);
    yure_transform *poses = yure_arena_array(&arena, count * moment_count, sizeof *poses);
    float *points = yure_arena_array(&arena, vertex_count, 3 * sizeof *points);
    if (arena.failed) {
        yure_error error;
        yure_out_of_memory(&error);
        yure_arena_release(&arena);
        return bridge_fail(say, &error);
    }
    const yure_transform model = bridge_upright(&moments->world);
    const dquat to_model = dquat_inverse(dquat_from_floats(model.rotation));
    for (size_t i = 0; i < count; ++i) {
        const yure_transform *rest = &bones[i].rest;
        bones[i].rest =
            in_meters(bones[i].parent < 0 ? bridge_relative(&model, rest) : *rest, meters);
    }
    for (size_t i = 0; i < moment_count; ++i)
        write_local_pose(skeleton,
                         (const void *)((const char *)moments + i * bridge_moment_size(skeleton)),
                         &model, meters, poses + i * count);
    for (size_t i = 0; i < 3 * (size_t)vertex_count; i += 3) {
        const dvec3 with_y_up = {positions[i], positions[i + 2], -positions[i + 1]};
        dvec3_to_floats(dvec3_scale(dquat_rotate(to_model, with_y_up), meters), points + i);
    }

    yure_mesh mesh;
    yure_mesh_init(&mesh, sizeof mesh);
    mesh.vertex_count = vertex_count;
    mesh.positions = points;
    mesh.joints = joints;
    mesh.weights = weights;
    mesh.indices = indices;
    mesh.index_count = index_count;

    yure_fit_def def;
    yure_fit_def_init(&def, sizeof def);
    def.bones = bones;
    def.bone_count = skeleton->count;
    def.meshes = &mesh;
    def.mesh_count = index_count > 0;
    def.poses = poses;
    def.pose_count = moment_count;
    def.roots = roots;
    def.root_count = root_count;
    def.component_scale = fabsf(moments->world.scale[1]) / meters;
    def.up[1] = 1;
    const bool fitted = say_fit(&def, say);
    yure_arena_release(&arena);
    return fitted;
}
