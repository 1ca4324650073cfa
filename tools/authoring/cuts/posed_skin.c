#include "posed_skin.h"

static vec3s metres_between(dvec3 from, dvec3 to, double metre)
{
    vec3s offset;
    dvec3_to_floats(dvec3_scale(dvec3_sub(to, from), 1 / metre), offset.raw);
    return offset;
}

static int32_t origin_node(const posed_skin *posed)
{
    return posed->skin->weights[0].bones[0];
}

bool posed_skin_init(posed_skin *posed, const skin_mesh *skin, const skeleton_tree *skeleton,
                     double metre, yure_arena *arena)
{
    *posed = (posed_skin){
        .skin = skin,
        .skeleton = skeleton,
        .rest = yure_arena_array(arena, skin->vertex_count, sizeof(vec3s)),
        .positions = yure_arena_array(arena, skin->vertex_count, sizeof(vec3s)),
        .rest_frames = yure_arena_array(arena, skeleton->node_count, sizeof(dvec3[4])),
        .moves = yure_arena_array(arena, skeleton->node_count, sizeof(bone_move)),
        .stamps = yure_arena_array(arena, skin->vertex_count, sizeof(uint32_t)),
    };
    if (arena->failed)
        return false;
    dvec3 origin = skeleton->rest_world[origin_node(posed)].position;
    for (uint32_t i = 0; i < skin->vertex_count; ++i)
        posed->rest[i] = metres_between(origin, skin->positions[i], metre);
    const dvec3 units[4] = {{metre, 0, 0}, {0, metre, 0}, {0, 0, metre}, {0, 0, 0}};
    for (uint32_t node = 0; node < skeleton->node_count; ++node)
        for (int i = 0; i < 4; ++i)
            posed->rest_frames[node][i] =
                world_point_to_local(&skeleton->rest_world[node], dvec3_add(origin, units[i]));
    posed_skin_set(posed, skeleton->rest_world, metre);
    return true;
}

void posed_skin_set(posed_skin *posed, const world_transform *world, double metre)
{
    posed->stamp += 1;
    posed->origin = world[origin_node(posed)].position;
    for (uint32_t node = 0; node < posed->skeleton->node_count; ++node) {
        const dvec3 *frame = posed->rest_frames[node];
        dvec3 origin = world_point(&world[node], frame[3]);
        posed->moves[node].shift = metres_between(posed->origin, origin, metre);
        for (int i = 0; i < 3; ++i)
            posed->moves[node].axes[i] =
                metres_between(origin, world_point(&world[node], frame[i]), metre);
    }
    const vec3s *axes = posed->moves[origin_node(posed)].axes;
    posed->handedness = glms_vec3_dot(glms_vec3_cross(axes[0], axes[1]), axes[2]) < 0 ? -1 : 1;
}

vec3s posed_skin_vertex(posed_skin *posed, uint32_t vertex)
{
    if (posed->stamps[vertex] != posed->stamp) {
        const skin_weights *weights = &posed->skin->weights[vertex];
        vec3s sum = {{0, 0, 0}};
        for (int i = 0; i < SKIN_INFLUENCES && weights->shares[i] > 0; ++i)
            sum = glms_vec3_muladds(
                bone_move_point(&posed->moves[weights->bones[i]], posed->rest[vertex]),
                weights->shares[i], sum);
        posed->positions[vertex] = sum;
        posed->stamps[vertex] = posed->stamp;
    }
    return posed->positions[vertex];
}
