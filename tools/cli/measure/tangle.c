#include "tangle.h"

#include <stdlib.h>

/// Seconds between looks, and from a limb's escape to the frame that is named for it.
static const double LOOK_INTERVAL = 0.05, TELLING_DELAY = 0.5;

/// Cells that hang together.
typedef struct garment {
    sway_cell *cells;
    size_t cell_count;
} garment;

/// A point in a node's space.
typedef struct waypoint {
    int32_t node;
    dvec3 offset;
} waypoint;

typedef struct limb {
    garment cloth;
    uint32_t chain;
    waypoint *path;
    size_t path_length;
    double escape_time; ///< NaN while it is inside.
    peak spell;
} limb;

/// On which side of an edge a line passes. A line that hits the edge counts for just one of the two
/// triangles that share it.
static bool passes_left(const dvec3 *positions, uint32_t a, uint32_t b, dvec3 from, dvec3 along)
{
    double side =
        dvec3_dot(along, dvec3_cross(dvec3_sub(positions[a], from), dvec3_sub(positions[b], from)));
    return side > 0 || (side == 0 && a < b);
}

static bool crosses(const dvec3 *positions, uint32_t a, uint32_t b, uint32_t c, dvec3 from,
                    dvec3 to)
{
    dvec3 corner = positions[a], along = dvec3_sub(to, from);
    dvec3 normal = dvec3_cross(dvec3_sub(positions[b], corner), dvec3_sub(positions[c], corner));
    if ((dvec3_dot(normal, dvec3_sub(from, corner)) > 0) ==
        (dvec3_dot(normal, dvec3_sub(to, corner)) > 0))
        return false;
    bool left = passes_left(positions, a, b, from, along);
    return left == passes_left(positions, b, c, from, along) &&
           left == passes_left(positions, c, a, from, along);
}

static bool is_outside(const limb *watched, const world_transform *pose, const dvec3 *positions)
{
    bool outside = false;
    for (const waypoint *step = watched->path + 1; step < watched->path + watched->path_length;
         ++step) {
        dvec3 from = world_point(&pose[step[-1].node], step[-1].offset);
        dvec3 to = world_point(&pose[step->node], step->offset);
        for (size_t i = 0; i < watched->cloth.cell_count; ++i) {
            const uint32_t *at = watched->cloth.cells[i].corners;
            outside ^= crosses(positions, at[0], at[1], at[2], from, to) ^
                       crosses(positions, at[0], at[2], at[3], from, to);
        }
    }
    return outside;
}

/// What the limbs' paths are made from.
typedef struct tangle_builder {
    tangle_gauge *gauge;
    const loaded_scene *scene;
    dvec3 *rest; ///< Of the layout's points.
    asset_pool *pool;
} tangle_builder;

static void add_waypoint(limb *watched, int32_t node, dvec3 offset)
{
    watched->path = asset_grow(watched->path, watched->path_length, sizeof *watched->path);
    watched->path[watched->path_length++] = (waypoint){node, offset};
}

/// Cloth can come round over the top of a limb, so the path starts a waist's radius above the
/// waist. An open garment has no such way in.
static void enter_waist(const tangle_builder *builder, limb *watched, int32_t anchor)
{
    const sway_point *points = builder->gauge->layout->points;
    const garment *cloth = &watched->cloth;
    dvec3 waist = {0}, middle = {0};
    double count = 0, girth = 0;
    for (size_t i = 0; i < cloth->cell_count; ++i) {
        const uint32_t *at = cloth->cells[i].corners;
        const dvec3 *rest = builder->rest;
        middle = dvec3_lerp(middle, dvec3_lerp(rest[at[2]], rest[at[3]], 0.5), 1 / (double)(i + 1));
        if (points[at[0]].beside_count > 0 && points[at[1]].beside_count > 0)
            continue;
        if (points[at[2]].beside_count < 2 || points[at[3]].beside_count < 2)
            return;
        waist = dvec3_lerp(waist, dvec3_lerp(rest[at[0]], rest[at[1]], 0.5), 1 / ++count);
        girth += dvec3_distance(rest[at[0]], rest[at[1]]);
    }
    dvec3 rise = dvec3_scale(dvec3_unit(dvec3_sub(waist, middle)), girth / FULL_TURN);
    const world_transform *space = &builder->scene->model->skeleton.rest_world[anchor];
    add_waypoint(watched, anchor, world_point_to_local(space, dvec3_add(waist, rise)));
    add_waypoint(watched, anchor, world_point_to_local(space, waist));
}

/// The node that both hang from is left out, since it may lie on the floor.
static void follow_skeleton(const skeleton_tree *skeleton, limb *watched, int32_t from, int32_t to)
{
    for (; from != YURE_NONE && !skeleton_descends(skeleton, to, from);
         from = skeleton->nodes[from].parent)
        if (watched->path_length > 0)
            add_waypoint(watched, from, (dvec3){0});
    size_t first = watched->path_length;
    for (int32_t node = to; node != from; node = skeleton->nodes[node].parent)
        add_waypoint(watched, node, (dvec3){0});
    for (size_t i = watched->path_length; i-- > first; to = skeleton->nodes[to].parent)
        watched->path[i].node = to;
}

static void add_limb(const tangle_builder *builder, limb watched, int32_t anchor,
                     const yure_collider_def *collider)
{
    const skeleton_tree *skeleton = &builder->scene->model->skeleton;
    const yure_shape *shape = &collider->shape;
    bool capsule = shape->kind == YURE_SHAPE_CAPSULE;
    dvec3 from = dvec3_from_floats(capsule ? shape->from : shape->center);
    dvec3 to = dvec3_from_floats(capsule ? shape->to : shape->center);
    bool reversed = dvec3_length(to) < dvec3_length(from);
    enter_waist(builder, &watched, anchor);
    follow_skeleton(skeleton, &watched, anchor, collider->bone);
    add_waypoint(&watched, collider->bone, reversed ? to : from);
    add_waypoint(&watched, collider->bone, reversed ? from : to);
    pool_adopt(builder->pool, watched.path);
    watched.spell.bone = skeleton->nodes[collider->bone].name;
    // One that is modelled through the cloth, as a tail may be, has no wrong side.
    if (is_outside(&watched, skeleton->rest_world, builder->rest))
        return;
    tangle_gauge *gauge = builder->gauge;
    gauge->limbs = asset_grow(gauge->limbs, gauge->limb_count, sizeof watched);
    gauge->limbs[gauge->limb_count++] = watched;
}

static void add_limbs(const tangle_builder *builder, garment cloth)
{
    const sway_layout *layout = builder->gauge->layout;
    const loaded_scene *scene = builder->scene;
    const sway_point *root = &layout->points[layout->points[cloth.cells->corners[0]].root];
    int32_t anchor = scene->model->skeleton.nodes[root->bone].parent;
    yure_collider_def collider;
    for (uint32_t i = 0; yure_rig_get_collider(scene->rig, i, &collider, sizeof collider); ++i) {
        int32_t kind = collider.shape.kind;
        if ((kind != YURE_SHAPE_CAPSULE && kind != YURE_SHAPE_SPHERE) || collider.shape.inside ||
            collider.bone == YURE_NONE)
            continue;
        uint32_t first = layout->chain_count;
        for (size_t cell = 0; cell < cloth.cell_count; ++cell) {
            const sway_point *point = &layout->points[cloth.cells[cell].corners[3]];
            if (point->chain < first && yure_rig_particle_meets(scene->rig, point->particle, i))
                first = point->chain;
        }
        if (first < layout->chain_count)
            add_limb(builder, (limb){.cloth = cloth, .chain = first, .escape_time = NAN},
                     anchor == YURE_NONE ? root->bone : anchor, &collider);
    }
}

static uint32_t find_group(uint32_t *leaders, uint32_t point)
{
    while (leaders[point] != point)
        point = leaders[point] = leaders[leaders[point]];
    return point;
}

void tangle_gauge_init(tangle_gauge *gauge, const sway_layout *layout, const loaded_scene *scene,
                       asset_pool *pool)
{
    *gauge = (tangle_gauge){.layout = layout};
    tangle_builder builder = {gauge, scene, pool_alloc(pool, layout->point_count, sizeof(dvec3)),
                              pool};
    layout_place(layout, scene->model->skeleton.rest_world, builder.rest);
    uint32_t *leaders = pool_alloc(pool, layout->point_count, sizeof *leaders);
    for (uint32_t i = 0; i < layout->point_count; ++i)
        leaders[i] = i;
    const sway_cell *end = layout->cells + layout->cell_count;
    for (const sway_cell *cell = layout->cells; cell < end; ++cell)
        for (int i = 1; i < 4; ++i) {
            uint32_t group = find_group(leaders, cell->corners[0]);
            leaders[find_group(leaders, cell->corners[i])] = group;
        }
    garment *garments = pool_alloc(pool, layout->point_count, sizeof *garments);
    for (const sway_cell *cell = layout->cells; cell < end; ++cell) {
        garment *cloth = &garments[find_group(leaders, cell->corners[0])];
        cloth->cells = asset_grow(cloth->cells, cloth->cell_count, sizeof *cell);
        cloth->cells[cloth->cell_count++] = *cell;
    }
    for (const garment *cloth = garments; cloth < garments + layout->point_count; ++cloth) {
        if (cloth->cells) {
            pool_adopt(pool, cloth->cells);
            add_limbs(&builder, *cloth);
        }
    }
    if (gauge->limbs)
        pool_adopt(pool, gauge->limbs);
}

double tangle_gauge_add(tangle_gauge *gauge, const scene_player *player, double seconds, moment now,
                        const dvec3 *positions, chain_measures *results)
{
    bool looks = seconds >= gauge->next_time;
    double longest = NAN;
    if (looks)
        gauge->next_time = seconds + 0.999 * LOOK_INTERVAL;
    for (size_t i = 0; i < gauge->limb_count; ++i) {
        limb *watched = &gauge->limbs[i];
        if (looks) {
            bool outside = is_outside(watched, player->world, positions);
            watched->escape_time = outside ? fmin(watched->escape_time, seconds) : NAN;
            watched->spell.value = outside ? seconds - watched->escape_time : 0;
            if (watched->spell.value <= TELLING_DELAY)
                watched->spell.at = now;
            peak_raise(&results[watched->chain].of[MEASURE_TANGLE], watched->spell);
        }
        if (!isnan(watched->escape_time))
            longest = fmax(longest, watched->spell.value);
    }
    return longest;
}
