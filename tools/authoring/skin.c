#include "skin.h"

#include <math.h>
#include <string.h>

#define LEAST_MESH YURE_SIZE_THROUGH(yure_mesh, joint_count)

enum { MOST_INFLUENCES = 64 };

typedef struct skin_merger {
    const skeleton_tree *skeleton;
    skin_mesh *skin;
    uint32_t *slots; ///< A hash table of vertices, each plus 1.
    uint32_t slot_mask;
    uint32_t *merged; ///< By vertex of the mesh in hand. UINT32_MAX for one that follows no bone.
} skin_merger;

void yure_mesh_init(yure_mesh *mesh, size_t size)
{
    yure_init_sized(mesh, size,
                    &(yure_mesh){.size = sizeof *mesh, .influence_count = SKIN_INFLUENCES});
}

static yure_mesh mesh_at(const yure_mesh *meshes, uint32_t index)
{
    yure_mesh mesh;
    yure_mesh_init(&mesh, sizeof mesh);
    yure_lay_over(&mesh, yure_sized_at(meshes, index));
    if (!mesh.indices)
        mesh.index_count = mesh.vertex_count;
    if (!mesh.joints)
        mesh.influence_count = 1;
    return mesh;
}

bool are_sound(const float *numbers, size_t count)
{
    for (size_t i = 0; numbers && i < count; ++i)
        if (!(fabsf(numbers[i]) <= YURE_MAX_MAGNITUDE))
            return false;
    return true;
}

/// NULL if it has none.
static const char *fault_of(const yure_mesh *mesh, uint32_t bone_count)
{
    size_t influences = (size_t)mesh->vertex_count * mesh->influence_count;
    if (!mesh->positions && mesh->vertex_count > 0)
        return "it has no positions";
    if (!mesh->joints != !mesh->weights || mesh->influence_count > MOST_INFLUENCES)
        return "it needs both joints and weights or neither, and at most 64 for a vertex";
    if (!are_sound(mesh->positions, 3 * (size_t)mesh->vertex_count) ||
        !are_sound(mesh->weights, influences) ||
        !are_sound(mesh->inverse_binds, 16 * (size_t)mesh->joint_count))
        return "a position, a weight or a bind matrix is huge, or not a number";
    for (uint32_t i = 0; mesh->indices && i < mesh->index_count; ++i)
        if (mesh->indices[i] >= mesh->vertex_count)
            return "an index is past its last vertex";
    uint32_t joint_count =
        mesh->joint_bones || mesh->inverse_binds ? mesh->joint_count : bone_count;
    for (size_t i = 0; i < influences; ++i)
        if (mesh->joints ? mesh->weights[i] > 0 && mesh->joints[i] >= joint_count : !joint_count)
            return "a vertex follows a joint that does not exist";
    for (uint32_t i = 0; i < joint_count; ++i) {
        int64_t bone = mesh->joint_bones ? (int64_t)mesh->joint_bones[i] : (int64_t)i;
        if (bone < YURE_NONE || bone >= bone_count)
            return "a joint is a bone that does not exist";
    }
    return NULL;
}

static dvec3 bind_point(const float *matrix, dvec3 point)
{
    dvec3 sum = dvec3_from_floats(matrix + 12);
    sum = dvec3_add(sum, dvec3_scale(dvec3_from_floats(matrix), point.x));
    sum = dvec3_add(sum, dvec3_scale(dvec3_from_floats(matrix + 4), point.y));
    return dvec3_add(sum, dvec3_scale(dvec3_from_floats(matrix + 8), point.z));
}

static void keep_if_strong(skin_weights *weights, int32_t bone, float share)
{
    for (int i = 0; i < SKIN_INFLUENCES; ++i) {
        if (share < weights->shares[i] ||
            (share == weights->shares[i] && bone >= weights->bones[i]))
            continue;
        int32_t weaker_bone = weights->bones[i];
        float weaker_share = weights->shares[i];
        weights->bones[i] = bone;
        weights->shares[i] = share;
        bone = weaker_bone;
        share = weaker_share;
    }
}

/// False if the vertex follows no bone.
static bool read_vertex(const skeleton_tree *skeleton, const yure_mesh *mesh, size_t vertex,
                        dvec3 *position, skin_weights *weights)
{
    dvec3 stored = dvec3_from_floats(mesh->positions + 3 * vertex), sum = {0, 0, 0};
    double total = 0;
    *weights = (skin_weights){{0}, {0}};
    for (size_t i = vertex * mesh->influence_count; i < (vertex + 1) * mesh->influence_count; ++i) {
        size_t joint = mesh->joints ? mesh->joints[i] : 0;
        float share = mesh->weights ? mesh->weights[i] : 1;
        if (share <= 0 || (mesh->joint_bones && mesh->joint_bones[joint] == YURE_NONE))
            continue;
        int32_t bone = mesh->joint_bones ? mesh->joint_bones[joint] : (int32_t)joint;
        dvec3 at = mesh->inverse_binds
                       ? world_point(&skeleton->rest_world[bone],
                                     bind_point(mesh->inverse_binds + 16 * joint, stored))
                       : stored;
        sum = dvec3_add(sum, dvec3_scale(at, share));
        total += share;
        keep_if_strong(weights, bone, share);
    }
    if (total == 0)
        return false;
    *position = dvec3_scale(sum, 1 / total);
    float kept = weights->shares[0] + weights->shares[1] + weights->shares[2] + weights->shares[3];
    for (int i = 0; i < SKIN_INFLUENCES; ++i) {
        weights->shares[i] /= kept;
        weights->bones[i] = weights->bones[weights->shares[i] > 0 ? i : 0];
    }
    return true;
}

/// Any rule will do that does not go by which vertex came first.
static bool is_preferred(const skin_weights *a, const skin_weights *b)
{
    for (int i = 0; i < SKIN_INFLUENCES; ++i) {
        if (a->shares[i] != b->shares[i])
            return a->shares[i] > b->shares[i];
        if (a->bones[i] != b->bones[i])
            return a->bones[i] < b->bones[i];
    }
    return false;
}

static uint32_t add_vertex(skin_merger *merger, dvec3 position, const skin_weights *weights)
{
    skin_mesh *skin = merger->skin;
    float place[3], other[3];
    uint32_t bits[3], hash = 0;
    dvec3_to_floats(dvec3_add(position, (dvec3){0, 0, 0}), place); // The sum has no negative zero.
    memcpy(bits, place, sizeof bits);
    for (int axis = 0; axis < 3; ++axis) {
        hash = (hash ^ bits[axis]) * 0x9E3779B1U;
        hash ^= hash >> 15;
    }
    for (;; ++hash) {
        uint32_t *slot = &merger->slots[hash & merger->slot_mask];
        if (*slot == 0) {
            skin->positions[skin->vertex_count] = position;
            skin->weights[skin->vertex_count] = *weights;
            *slot = ++skin->vertex_count;
        }
        dvec3_to_floats(skin->positions[*slot - 1], other);
        skin_weights *kept = &skin->weights[*slot - 1];
        if (!same_floats(place, other) || kept->bones[0] != weights->bones[0])
            continue;
        if (is_preferred(weights, kept))
            *kept = *weights;
        return *slot - 1;
    }
}

static void add_mesh(skin_merger *merger, const yure_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        dvec3 position;
        skin_weights weights;
        merger->merged[i] = read_vertex(merger->skeleton, mesh, i, &position, &weights)
                                ? add_vertex(merger, position, &weights)
                                : UINT32_MAX;
    }
    skin_mesh *skin = merger->skin;
    for (uint32_t i = 0; i + 2 < mesh->index_count; i += 3) {
        uint32_t *corners = skin->triangles[skin->triangle_count];
        bool is_whole = true;
        for (uint32_t corner = 0; corner < 3; ++corner) {
            corners[corner] =
                merger->merged[mesh->indices ? mesh->indices[i + corner] : i + corner];
            is_whole &= corners[corner] != UINT32_MAX;
        }
        skin->triangle_count += is_whole && corners[0] != corners[1] && corners[1] != corners[2] &&
                                corners[2] != corners[0];
    }
}

static bool refuse(asset_log *log, yure_result code)
{
    log->error.code = code;
    return false;
}

bool skin_merge(const skeleton_tree *skeleton, const yure_mesh *meshes, uint32_t mesh_count,
                yure_arena *arena, skin_mesh *skin, asset_log *log)
{
    *skin = (skin_mesh){0};
    if (mesh_count > 0 && (!meshes || meshes->size < LEAST_MESH)) {
        asset_set_error(log, NULL, "meshes: pass an array that yure_mesh_init has filled in");
        return refuse(log, YURE_ERROR_ARGUMENT);
    }
    uint64_t vertices = 0, triangles = 0;
    for (uint32_t i = 0; i < mesh_count; ++i) {
        const yure_mesh mesh = mesh_at(meshes, i);
        vertices += mesh.vertex_count;
        triangles += mesh.index_count / 3;
        if (vertices > SKIN_MAX_VERTICES || triangles > SKIN_MAX_TRIANGLES) {
            asset_set_error(log, skeleton->path,
                            "the meshes pass the limit of %d vertices or %d triangles. Use a "
                            "lower level of detail.",
                            SKIN_MAX_VERTICES, SKIN_MAX_TRIANGLES);
            return refuse(log, YURE_ERROR_LIMIT);
        }
        const char *fault = fault_of(&mesh, skeleton->node_count);
        if (fault) {
            asset_set_error(log, skeleton->path, "mesh %u: %s. Export it again.", i, fault);
            return refuse(log, YURE_ERROR_RANGE);
        }
    }

    yure_arena scratch = {.allocator = arena->allocator};
    skin_merger merger = {.skeleton = skeleton, .skin = skin, .slot_mask = 1};
    while (merger.slot_mask < 2 * vertices)
        merger.slot_mask = 2 * merger.slot_mask + 1;
    merger.slots = yure_arena_array(&scratch, merger.slot_mask + 1, sizeof *merger.slots);
    merger.merged = yure_arena_array(&scratch, vertices, sizeof *merger.merged);
    skin->positions = yure_arena_array(arena, vertices, sizeof *skin->positions);
    skin->weights = yure_arena_array(arena, vertices, sizeof *skin->weights);
    skin->triangles = yure_arena_array(arena, triangles, sizeof *skin->triangles);
    bool has_room = !scratch.failed && !arena->failed;
    for (uint32_t i = 0; has_room && i < mesh_count; ++i) {
        const yure_mesh mesh = mesh_at(meshes, i);
        add_mesh(&merger, &mesh);
    }
    yure_arena_release(&scratch);
    return has_room || asset_out_of_memory(log);
}

dvec3 skin_pose_vertex(const skin_mesh *skin, const skeleton_tree *skeleton,
                       const world_transform *world, uint32_t vertex)
{
    const skin_weights *weights = &skin->weights[vertex];
    dvec3 sum = {0, 0, 0};
    for (int i = 0; i < SKIN_INFLUENCES && weights->shares[i] > 0; ++i) {
        int32_t bone = weights->bones[i];
        dvec3 local = world_point_to_local(&skeleton->rest_world[bone], skin->positions[vertex]);
        sum = dvec3_add(sum, dvec3_scale(world_point(&world[bone], local), weights->shares[i]));
    }
    return sum;
}

void skin_pose(const skin_mesh *skin, const skeleton_tree *skeleton, const world_transform *world,
               dvec3 *positions)
{
    for (uint32_t vertex = 0; vertex < skin->vertex_count; ++vertex)
        positions[vertex] = skin_pose_vertex(skin, skeleton, world, vertex);
}
