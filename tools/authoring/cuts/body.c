#include "body.h"

#include <string.h>

/// Below EVEN_DEPTH a box is halved by count, so that no tree outgrows the stack.
enum { LEAF_TRIANGLES = 4, EVEN_DEPTH = 32, STACK_DEPTH = 64 };

/// Squares of distances within this ratio are equal, as those of the faces at an edge are.
static const float TIE = 1.001F;

typedef struct body_box {
    bounds around;
    uint32_t first, count; ///< Its triangles.
    uint32_t children;     ///< The first of two. 0 in a leaf.
    uint32_t depth;
} body_box;

/// The triangles that one bone moves most.
typedef struct body_region {
    int32_t node;
    uint32_t root, box_count;
    uint32_t *vertices, vertex_count;
    vec3s rest_middle;
    float rest_radius;
    /// A box that lies along the bone, and so fits a limb at any angle.
    vec3s rest_axes[3], axes[3];
    bounds along;
} body_region;

static float square_distance_to(const bounds *box, vec3s point)
{
    return glms_vec3_distance2(point, glms_vec3_maxv(box->low, glms_vec3_minv(box->high, point)));
}

static vec3s along_axes(const vec3s axes[3], vec3s point)
{
    return (vec3s){{glms_vec3_dot(axes[0], point), glms_vec3_dot(axes[1], point),
                    glms_vec3_dot(axes[2], point)}};
}

// Building

static vec3s rest_middle(const body_trees *body, uint32_t triangle)
{
    const uint32_t *at = body->triangles[triangle];
    const vec3s *rest = body->posed->rest;
    return glms_vec3_divs(glms_vec3_add(rest[at[0]], glms_vec3_add(rest[at[1]], rest[at[2]])), 3);
}

/// Sorts a box's triangles to either side of its middle, and returns how many come first.
static uint32_t split(const body_trees *body, const body_box *box)
{
    bounds middles = EMPTY_BOUNDS;
    for (uint32_t i = box->first; i < box->first + box->count; ++i)
        bounds_add(&middles, rest_middle(body, i));
    vec3s size = glms_vec3_sub(middles.high, middles.low);
    int axis = size.y > size.x;
    axis = size.z > size.raw[axis] ? 2 : axis;
    uint32_t count = 0;
    for (uint32_t i = box->first; i < box->first + box->count; ++i) {
        if (rest_middle(body, i).raw[axis] >= middles.low.raw[axis] + size.raw[axis] / 2)
            continue;
        uint32_t moved[3], *place = body->triangles[box->first + count++];
        memcpy(moved, body->triangles[i], sizeof moved);
        memmove(body->triangles[i], place, sizeof moved);
        memcpy(place, moved, sizeof moved);
    }
    return count > 0 && count < box->count && box->depth < EVEN_DEPTH ? count : box->count / 2;
}

static void grow_tree(const body_trees *body, body_region *region)
{
    for (uint32_t i = 0; i < region->box_count; ++i) {
        body_box *box = &body->boxes[region->root + i];
        if (box->count <= LEAF_TRIANGLES)
            continue;
        uint32_t count = split(body, box);
        box->children = region->root + region->box_count;
        region->box_count += 2;
        body->boxes[box->children] =
            (body_box){.first = box->first, .count = count, .depth = box->depth + 1};
        body->boxes[box->children + 1] = (body_box){
            .first = box->first + count, .count = box->count - count, .depth = box->depth + 1};
    }
}

/// `listed_by` has for each vertex the last region that took it.
static void describe_region(const body_trees *body, body_region *region,
                            const body_region **listed_by)
{
    const body_box *root = &body->boxes[region->root];
    bounds rest = EMPTY_BOUNDS;
    for (uint32_t i = 3 * root->first; i < 3 * (root->first + root->count); ++i) {
        uint32_t vertex = body->triangles[i / 3][i % 3];
        if (listed_by[vertex] != region)
            region->vertices[region->vertex_count++] = vertex;
        listed_by[vertex] = region;
        bounds_add(&rest, body->posed->rest[vertex]);
    }
    region->rest_middle = glms_vec3_center(rest.low, rest.high);
    region->rest_radius = glms_vec3_distance(rest.low, rest.high) / 2;
    dquat rotation = body->posed->skeleton->rest_world[region->node].rotation;
    for (int i = 0; i < 3; ++i)
        dvec3_to_floats(dquat_rotate(rotation, (dvec3){i == 0, i == 1, i == 2}),
                        region->rest_axes[i].raw);
}

/// YURE_NONE if the triangle sways.
static int32_t node_of(const skin_mesh *skin, const int32_t *chain_of_vertex, uint32_t triangle)
{
    const uint32_t *at = skin->triangles[triangle];
    for (int i = 0; i < 3; ++i)
        if (chain_of_vertex[at[i]] != YURE_NONE)
            return YURE_NONE;
    int32_t second = skin->weights[at[1]].bones[0];
    return second == skin->weights[at[2]].bones[0] ? second : skin->weights[at[0]].bones[0];
}

bool body_trees_init(body_trees *body, posed_skin *posed, const int32_t *chain_of_vertex,
                     yure_arena *arena)
{
    const skin_mesh *skin = posed->skin;
    uint32_t node_count = posed->skeleton->node_count;
    *body = (body_trees){
        .posed = posed,
        .triangles = yure_arena_array(arena, skin->triangle_count, sizeof *body->triangles),
        .boxes = yure_arena_array(arena, 2 * (size_t)skin->triangle_count, sizeof *body->boxes),
        .regions = yure_arena_array(arena, node_count, sizeof *body->regions),
        .near_regions = yure_arena_array(arena, node_count, sizeof(body_region *)),
    };
    uint32_t *ends = yure_arena_array(arena, node_count + 1, sizeof *ends);
    uint32_t *vertices = yure_arena_array(arena, skin->triangle_count, sizeof(uint32_t[3]));
    const body_region **listed_by =
        yure_arena_array(arena, skin->vertex_count, sizeof(body_region *));
    if (arena->failed)
        return false;

    for (uint32_t i = 0; i < skin->triangle_count; ++i)
        ends[node_of(skin, chain_of_vertex, i) + 1] += 1;
    ends[0] = 0;
    for (uint32_t node = 0; node < node_count; ++node)
        ends[node + 1] += ends[node];
    for (uint32_t i = 0; i < skin->triangle_count; ++i) {
        int32_t node = node_of(skin, chain_of_vertex, i);
        if (node != YURE_NONE)
            memcpy(body->triangles[ends[node]++], skin->triangles[i], sizeof *body->triangles);
    }
    for (uint32_t node = 0, first = 0, box_count = 0; node < node_count; first = ends[node++]) {
        if (ends[node] == first)
            continue;
        body_region *region = &body->regions[body->region_count++];
        *region = (body_region){
            .node = (int32_t)node, .root = box_count, .box_count = 1, .vertices = vertices};
        body->boxes[box_count] = (body_box){.first = first, .count = ends[node] - first};
        grow_tree(body, region);
        describe_region(body, region, listed_by);
        box_count += region->box_count;
        vertices += region->vertex_count;
    }
    return true;
}

// Posing

static void fit_region(const body_trees *body, body_region *region)
{
    const bone_move *move = &body->posed->moves[region->node];
    for (int i = 0; i < 3; ++i)
        region->axes[i] = glms_vec3_sub(bone_move_point(move, region->rest_axes[i]), move->shift);
    region->along = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < region->vertex_count; ++i)
        bounds_add(&region->along,
                   along_axes(region->axes, posed_skin_vertex(body->posed, region->vertices[i])));
    for (uint32_t i = region->box_count; i-- > 0;) {
        body_box *box = &body->boxes[region->root + i];
        bounds around = EMPTY_BOUNDS;
        if (box->children) {
            around = body->boxes[box->children].around;
            bounds_add(&around, body->boxes[box->children + 1].around.low);
            bounds_add(&around, body->boxes[box->children + 1].around.high);
        }
        for (uint32_t k = box->first; !box->children && k < box->first + box->count; ++k)
            for (int corner = 0; corner < 3; ++corner)
                bounds_add(&around, body->posed->positions[body->triangles[k][corner]]);
        box->around = around;
    }
}

void body_trees_fit(body_trees *body, bounds wanted)
{
    body->near_count = 0;
    for (body_region *region = body->regions; region < body->regions + body->region_count;
         ++region) {
        const bone_move *move = &body->posed->moves[region->node];
        float scale = 0;
        for (int i = 0; i < 3; ++i)
            scale = fmaxf(scale, glms_vec3_norm(move->axes[i]));
        // Other bones pull at a region's rim, so it may reach further than at rest.
        float reach = 1.5F * scale * region->rest_radius;
        if (square_distance_to(&wanted, bone_move_point(move, region->rest_middle)) > reach * reach)
            continue;
        fit_region(body, region);
        body->near_regions[body->near_count++] = region;
    }
}

// Asking

static vec3s nearest_on_edge(vec3s point, vec3s from, vec3s to)
{
    vec3s edge = glms_vec3_sub(to, from);
    float square = glms_vec3_norm2(edge), along = glms_vec3_dot(glms_vec3_sub(point, from), edge);
    return glms_vec3_muladds(edge, square > 0 ? glm_clamp_zo(along / square) : 0, from);
}

/// While searching, `distance` is a square.
static void try_triangle(const body_trees *body, uint32_t triangle, int32_t node, vec3s point,
                         body_place *nearest)
{
    const uint32_t *at = body->triangles[triangle];
    const vec3s *positions = body->posed->positions;
    const vec3s corners[4] = {positions[at[0]], positions[at[1]], positions[at[2]],
                              positions[at[0]]};
    vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                   glms_vec3_sub(corners[2], corners[0]));
    float area = glms_vec3_norm2(normal),
          height = glms_vec3_dot(glms_vec3_sub(point, corners[0]), normal);
    if (area == 0 || height * height > TIE * nearest->distance * area)
        return;
    vec3s place = glms_vec3_muladds(normal, -height / area, point);
    float square = FLT_MAX;
    for (int i = 0; i < 3; ++i) {
        vec3s turn = glms_vec3_cross(glms_vec3_sub(corners[i + 1], corners[i]),
                                     glms_vec3_sub(point, corners[i]));
        if (glms_vec3_dot(turn, normal) >= 0)
            continue;
        vec3s on_edge = nearest_on_edge(point, corners[i], corners[i + 1]);
        if (glms_vec3_distance2(point, on_edge) < square) {
            square = glms_vec3_distance2(point, on_edge);
            place = on_edge;
        }
    }
    square = glms_vec3_distance2(point, place);
    if (square > TIE * nearest->distance)
        return;
    float facing = square > 0 ? body->posed->handedness * height / sqrtf(area) / sqrtf(square) : 1;
    if (TIE * square >= nearest->distance)
        facing = fmaxf(facing, nearest->facing);
    *nearest = (body_place){place, fminf(square, nearest->distance), facing, node};
}

static void search_region(const body_trees *body, const body_region *region, vec3s point,
                          body_place *nearest)
{
    uint32_t stack[STACK_DEPTH];
    stack[0] = region->root;
    for (int count = 1; count > 0;) {
        const body_box *box = &body->boxes[stack[--count]];
        if (square_distance_to(&box->around, point) > TIE * nearest->distance)
            continue;
        if (box->children) {
            const body_box *pair = &body->boxes[box->children];
            bool first_is_nearer = square_distance_to(&pair[0].around, point) <
                                   square_distance_to(&pair[1].around, point);
            stack[count++] = box->children + first_is_nearer;
            stack[count++] = box->children + !first_is_nearer;
        }
        for (uint32_t i = box->first; !box->children && i < box->first + box->count; ++i)
            try_triangle(body, i, region->node, point, nearest);
    }
}

static bool holds(const bounds *box, vec3s point)
{
    return point.y >= box->low.y && point.y <= box->high.y && point.x >= box->low.x &&
           point.x <= box->high.x && point.z >= box->low.z && point.z <= box->high.z;
}

bool body_trees_find_nearest(const body_trees *body, vec3s point, body_place *nearest)
{
    const body_region *host = NULL;
    for (uint32_t i = 0; i < body->near_count && !host; ++i) {
        const body_region *region = body->near_regions[i];
        if (holds(&body->boxes[region->root].around, point) &&
            holds(&region->along, along_axes(region->axes, point)))
            host = region;
    }
    if (!host)
        return false;
    *nearest = (body_place){.distance = 1e18F, .facing = 1};
    search_region(body, host, point, nearest);
    for (uint32_t i = 0; i < body->near_count; ++i) {
        const body_region *region = body->near_regions[i];
        if (region != host &&
            square_distance_to(&body->boxes[region->root].around, point) <= TIE * nearest->distance)
            search_region(body, region, point, nearest);
    }
    nearest->distance = sqrtf(nearest->distance);
    return true;
}

typedef struct ray {
    vec3s from, direction, inverse;
    float length; ///< To the first hit so far.
    bool from_behind;
} ray;

static bool ray_meets(const ray *cast, const bounds *box)
{
    vec3s low = glms_vec3_mul(glms_vec3_sub(box->low, cast->from), cast->inverse);
    vec3s high = glms_vec3_mul(glms_vec3_sub(box->high, cast->from), cast->inverse);
    return glm_max(0, glms_vec3_max(glms_vec3_minv(low, high))) <=
           glm_min(cast->length, glms_vec3_min(glms_vec3_maxv(low, high)));
}

static void cast_at_triangle(const body_trees *body, uint32_t triangle, ray *cast)
{
    vec3s corners[3];
    for (int i = 0; i < 3; ++i)
        corners[i] =
            glms_vec3_sub(body->posed->positions[body->triangles[triangle][i]], cast->from);
    vec3s sides = {{0, 0, 0}};
    for (int i = 0; i < 3; ++i)
        sides.raw[i] =
            glms_vec3_dot(cast->direction, glms_vec3_cross(corners[i], corners[(i + 1) % 3]));
    float sum = sides.x + sides.y + sides.z;
    if (sum == 0 || (glms_vec3_min(sides) < 0 && glms_vec3_max(sides) > 0))
        return;
    float length = glms_vec3_dot(corners[0], glms_vec3_cross(corners[1], corners[2])) / sum;
    if (length > 0 && length < cast->length) {
        cast->length = length;
        cast->from_behind = sum * body->posed->handedness > 0;
    }
}

bool body_trees_wall_in(const body_trees *body, vec3s from, vec3s direction)
{
    ray cast = {.from = from, .direction = direction, .length = FLT_MAX};
    for (int i = 0; i < 3; ++i)
        cast.inverse.raw[i] = fabsf(direction.raw[i]) > 1e-12F ? 1 / direction.raw[i] : 1e12F;
    for (uint32_t region = 0; region < body->near_count; ++region) {
        uint32_t stack[STACK_DEPTH];
        stack[0] = body->near_regions[region]->root;
        for (int count = 1; count > 0;) {
            const body_box *box = &body->boxes[stack[--count]];
            if (!ray_meets(&cast, &box->around))
                continue;
            for (uint32_t i = 0; box->children && i < 2; ++i)
                stack[count++] = box->children + i;
            for (uint32_t i = box->first; !box->children && i < box->first + box->count; ++i)
                cast_at_triangle(body, i, &cast);
        }
    }
    return cast.from_behind;
}
