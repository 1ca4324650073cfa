// Shapes from the host: colliders from outside for the next frame, and new shapes for the rig's.
#include "binding.h"

#include <cglm/quat.h>
#include <math.h>

/// All doubles, in the order that src/outside.ts writes. The shape is in its object's space.
static struct {
    double object[4][4]; ///< Its world matrix, by columns.
    double id, kind, inside, radius, radius_to;
    double center[3], from[3], to[3], half_extents[3], normal[3], rotation[4];
} input;

yure_world_collider web_outside[WEB_MAX_OUTSIDE_COLLIDERS];

void *WEB_EXPORT(outside_input)(void)
{
    return &input;
}

static void place_point(const double point[3], float placed[3])
{
    for (int i = 0; i < 3; ++i)
        placed[i] = (float)(input.object[0][i] * point[0] + input.object[1][i] * point[1] +
                            input.object[2][i] * point[2]);
}

static bool has_room(uint32_t count)
{
    if (count > WEB_MAX_OUTSIDE_COLLIDERS)
        web_error = (yure_error){YURE_ERROR_LIMIT, "colliders: there are more than the limit of "
                                                   "32; list only those near the character"};
    return count <= WEB_MAX_OUTSIDE_COLLIDERS;
}

/// Its points are relative to the object's origin, along the world's axes.
static void read_input(yure_world_collider *collider)
{
    yure_placement object = {.rotation = {0, 0, 0, 1}};
    place_matrix(input.object, &object);
    yure_world_collider_init(collider, sizeof *collider);
    collider->id = (uint32_t)input.id;
    yure_shape *shape = &collider->shape;
    shape->kind = (int32_t)input.kind;
    shape->inside = input.inside != 0;
    shape->tapered = input.radius_to != input.radius;
    const float size = cbrtf(fabsf(object.scale[0] * object.scale[1] * object.scale[2]));
    shape->radius = size * (float)input.radius;
    shape->radius_to = size * (float)input.radius_to;
    place_point(input.center, shape->center);
    place_point(input.from, shape->from);
    place_point(input.to, shape->to);

    versor turn, own;
    vec3 normal;
    for (int i = 0; i < 4; ++i) {
        turn[i] = object.rotation[i];
        own[i] = (float)input.rotation[i];
    }
    for (int i = 0; i < 3; ++i) {
        collider->origin[i] = object.position[i];
        normal[i] = (float)input.normal[i] / (object.scale[i] != 0 ? object.scale[i] : 1);
        vec3 side = {i == 0, i == 1, i == 2};
        glm_quat_rotatev(own, side, side);
        glm_vec3_mul(side, object.scale, side);
        shape->half_extents[i] = glm_vec3_norm(side) * (float)input.half_extents[i];
    }
    glm_quat_rotatev(turn, normal, shape->normal);
    if (object.scale[0] < 0) // Mirrored across x.
        glm_vec4_mul(own, (vec4){1, -1, -1, 1}, own);
    versor placed;
    glm_quat_mul(turn, own, placed);
    glm_vec4_ucopy(placed, shape->rotation);
}

bool WEB_EXPORT(set_collider)(web_sway *sway, uint32_t index, bool has_input)
{
    yure_world_collider given;
    read_input(&given);
    for (int i = 0; i < 3; ++i) {
        given.shape.center[i] += (float)given.origin[i];
        given.shape.from[i] += (float)given.origin[i];
        given.shape.to[i] += (float)given.origin[i];
    }
    const yure_shape *shape = has_input ? &given.shape : NULL;
    return yure_node_set_collider(sway->node, index, shape, &web_error) == YURE_OK;
}

bool WEB_EXPORT(enable_collider)(web_sway *sway, uint32_t index, bool enabled)
{
    return yure_node_enable_collider(sway->node, index, enabled, &web_error) == YURE_OK;
}

/// Adds the input after `count` others. Returns how many there are then, or YURE_NONE.
int32_t WEB_EXPORT(outside_add_shape)(uint32_t count)
{
    if (!has_room(count + 1))
        return YURE_NONE;
    read_input(&web_outside[count]);
    return (int32_t)count + 1;
}

/// Once it has any, only these chains meet it.
void WEB_EXPORT(outside_add_chain)(uint32_t index, int32_t chain)
{
    static int32_t chains[WEB_MAX_OUTSIDE_COLLIDERS][YURE_MAX_CHAINS];
    yure_world_collider *collider = &web_outside[index];
    collider->chains = chains[index];
    if (collider->chain_count < YURE_MAX_CHAINS)
        chains[index][collider->chain_count++] = chain;
}

/// As outside_add_shape, for the colliders of another character's rig.
int32_t WEB_EXPORT(outside_add_character)(uint32_t count, const web_sway *other)
{
    count += yure_node_get_colliders(other->node, web_outside + count,
                                     WEB_MAX_OUTSIDE_COLLIDERS - count, sizeof *web_outside);
    return has_room(count) ? (int32_t)count : YURE_NONE;
}
