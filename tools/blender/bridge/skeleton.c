// An armature and its poses, in Yure's terms.
#include "config/json.h"
#include "config/problem.h"
#include "parts.h"

#include <stdlib.h>

yure_transform bridge_relative(const yure_transform *parent, const yure_transform *of)
{
    const local_transform outer = local_from_floats(parent), inner = local_from_floats(of);
    const world_transform space = world_compose(&WORLD_IDENTITY, &outer);
    local_transform local = {
        world_point_to_local(&space, inner.translation),
        dquat_mirror(dquat_mul(dquat_inverse(outer.rotation), inner.rotation), outer.scale),
        {1, 1, 1}};
    if (outer.scale.x * outer.scale.y * outer.scale.z != 0)
        local.scale = (dvec3){inner.scale.x / outer.scale.x, inner.scale.y / outer.scale.y,
                              inner.scale.z / outer.scale.z};
    return local_to_floats(&local);
}

yure_transform bridge_compose(const yure_transform *parent, const yure_transform *local)
{
    const local_transform outer = local_from_floats(parent), inner = local_from_floats(local);
    const world_transform space = world_compose(&WORLD_IDENTITY, &outer);
    const world_transform both = world_compose(&space, &inner);
    return local_to_floats(&(local_transform){both.position, both.rotation, both.scale});
}

yure_transform bridge_between(const yure_transform *from, const yure_transform *to, double share)
{
    const local_transform a = local_from_floats(from), b = local_from_floats(to);
    return local_to_floats(&(local_transform){dvec3_lerp(a.translation, b.translation, share),
                                              dquat_slerp(a.rotation, b.rotation, share),
                                              dvec3_lerp(a.scale, b.scale, share)});
}

yure_transform bridge_upright(const yure_transform *world)
{
    const dvec3 y = {0, 1, 0};
    const dvec3 up = dquat_rotate(dquat_inverse(dquat_from_floats(world->rotation)), y);
    local_transform upright = LOCAL_IDENTITY;
    upright.rotation = dquat_between(y, dvec3_nearest_axis(up));
    return local_to_floats(&upright);
}

/// Turns the space that a matrix leads to from Z up to Y up. A bone keeps its own axes.
static yure_transform with_y_up(const float matrix[16])
{
    double turned[16];
    for (int column = 0; column < 16; column += 4) {
        turned[column] = matrix[column];
        turned[column + 1] = matrix[column + 2];
        turned[column + 2] = -matrix[column + 1];
        turned[column + 3] = matrix[column + 3];
    }
    const local_transform split = local_from_matrix(turned);
    return local_to_floats(&split);
}

static int32_t number_of(const yure_json *bone, const char *key)
{
    return (int32_t)yure_json_member(bone, key)->number;
}

static yure_transform rest_of(const yure_json *bone)
{
    float matrix[16] = {0};
    for (const yure_json *number = yure_json_member(bone, "rest")->first; number;
         number = number->next)
        matrix[number->index] = (float)number->number;
    return with_y_up(matrix);
}

static bool read_bones(bridge_skeleton *skeleton, const yure_json *list)
{
    yure_arena *arena = &skeleton->arena;
    const uint32_t count = skeleton->count = list->count;
    yure_transform *rests = yure_arena_array(arena, count, sizeof *rests);
    skeleton->bones = yure_arena_array(arena, count, sizeof *skeleton->bones);
    skeleton->pose_bones = yure_arena_array(arena, count, sizeof *skeleton->pose_bones);
    skeleton->handles = yure_arena_array(arena, count, sizeof *skeleton->handles);
    if (arena->failed)
        return false;
    for (const yure_json *bone = list->first; bone; bone = bone->next)
        rests[bone->index] = rest_of(bone);
    for (const yure_json *bone = list->first; bone; bone = bone->next) {
        const uint32_t i = bone->index;
        yure_bone_def *def = &skeleton->bones[i];
        yure_bone_def_init(def, sizeof *def);
        def->name = yure_json_member(bone, "name")->string;
        def->parent = number_of(bone, "parent");
        def->rest = def->parent < 0 ? rests[i] : bridge_relative(&rests[def->parent], &rests[i]);
        skeleton->pose_bones[i] = number_of(bone, "pose_bone");
        skeleton->handles[i] = (bridge_handle){
            number_of(bone, "handle"), yure_json_member(bone, "rotation_mode")->string,
            number_of(bone, "connected"), number_of(bone, "inherits_rotation"),
            number_of(bone, "local_location")};
    }
    return true;
}

bridge_skeleton *bridge_skeleton_create(const char *bones, bridge_say *say)
{
    const yure_source source = yure_source_of("the armature", bones, strlen(bones));
    bridge_skeleton *skeleton = calloc(1, sizeof *skeleton);
    const yure_json *root = NULL;
    yure_error error;
    yure_out_of_memory(&error);
    if (skeleton && yure_json_read(&source, &skeleton->arena, &root, &error) == YURE_OK &&
        read_bones(skeleton, yure_json_member(root, "bones")))
        return skeleton;
    bridge_skeleton_destroy(skeleton);
    bridge_fail(say, &error);
    return NULL;
}

void bridge_skeleton_destroy(bridge_skeleton *skeleton)
{
    if (skeleton)
        yure_arena_release(&skeleton->arena);
    free(skeleton);
}

size_t bridge_moment_size(const bridge_skeleton *skeleton)
{
    return sizeof(bridge_moment) + skeleton->count * sizeof(yure_transform);
}

/// Unlike a bone's, the armature's own axes turn too.
static yure_transform armature_with_y_up(const float world[16])
{
    float own_y_up[16];
    for (int row = 0; row < 4; ++row) {
        own_y_up[row] = world[row];
        own_y_up[4 + row] = world[8 + row];
        own_y_up[8 + row] = -world[4 + row];
        own_y_up[12 + row] = world[12 + row];
    }
    return with_y_up(own_y_up);
}

void bridge_model_axes(const float *world, float *rotation)
{
    const yure_transform armature = armature_with_y_up(world), model = bridge_upright(&armature);
    memcpy(rotation, model.rotation, sizeof model.rotation);
}

void bridge_moment_fill(const bridge_skeleton *skeleton, const float *matrices, const float *world,
                        const float *wind, float influence, bridge_moment *moment)
{
    *moment = (bridge_moment){armature_with_y_up(world), {wind[0], wind[2], -wind[1]}, influence};
    for (uint32_t i = 0; i < skeleton->count; ++i)
        moment->bones[i] = with_y_up(matrices + 16 * (size_t)skeleton->pose_bones[i]);
}
