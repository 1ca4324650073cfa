#include "layout.h"

#include <math.h>
#include <stdlib.h>

/// The rig's particles, and which point or chain of the layout each became.
typedef struct layout_builder {
    sway_layout *layout;
    const loaded_scene *scene;
    yure_particle_info *particles;
    int32_t *point_of;
    int32_t *chain_of;
} layout_builder;

static void add_chains(layout_builder *builder, const bool *left_out)
{
    const loaded_scene *scene = builder->scene;
    sway_layout *layout = builder->layout;
    bool *sways = asset_alloc(scene->info.chain_count, sizeof *sways);
    for (uint32_t i = 0; i < scene->info.particle_count; ++i)
        if (builder->particles[i].kind != YURE_PARTICLE_BRIDGE)
            sways[builder->particles[i].chain] = true;
    yure_chain_info info;
    for (uint32_t i = 0; yure_rig_get_chain(scene->rig, i, &info, sizeof info); ++i) {
        builder->chain_of[i] = YURE_NONE;
        if (!sways[i] || (left_out && left_out[i]))
            continue;
        builder->chain_of[i] = (int32_t)layout->chain_count;
        layout->chains[layout->chain_count++] =
            (sway_chain){info.name, i, info.tuning.stretch, info.tuning.squash, 0};
    }
    free(sways);
}

static int32_t particle_above_subdivisions(const layout_builder *builder, int32_t particle)
{
    int32_t above = builder->particles[particle].parent;
    while (above != YURE_NONE && builder->particles[above].kind == YURE_PARTICLE_SUBDIVISION)
        above = builder->particles[above].parent;
    return above;
}

static void add_point(layout_builder *builder, int32_t index)
{
    const yure_particle_info *particle = &builder->particles[index];
    sway_layout *layout = builder->layout;
    builder->point_of[index] = YURE_NONE;
    if (particle->kind == YURE_PARTICLE_SUBDIVISION || particle->kind == YURE_PARTICLE_BRIDGE ||
        builder->chain_of[particle->chain] == YURE_NONE)
        return;

    int32_t above = particle_above_subdivisions(builder, index);
    int32_t parent = above == YURE_NONE ? YURE_NONE : builder->point_of[above];
    bool joined = parent != YURE_NONE;
    const sway_point *before = &layout->points[joined ? parent : 0];
    layout->points[layout->point_count] = (sway_point){
        .name = builder->scene->model->skeleton.nodes[particle->bone].name,
        .bone = particle->bone,
        .particle = (uint32_t)index,
        .is_tip = particle->kind == YURE_PARTICLE_TIP,
        .offset = dvec3_from_floats(particle->tip_offset),
        .parent = parent,
        .root = joined ? before->root : layout->point_count,
        .chain = (uint32_t)builder->chain_of[particle->chain],
        .keeps_length = joined && !(before->parent == YURE_NONE && before->is_linked),
        .is_linked = particle->linked,
        .row = joined ? before->row + 1 : 0,
    };
    builder->point_of[index] = (int32_t)layout->point_count++;
}

/// A subdivision is no bone, so the pose shows it only as a place along the next one.
static bool find_link_end(const layout_builder *builder, int32_t particle, link_end *end)
{
    const yure_particle_info *particles = builder->particles;
    int32_t below = particle;
    while (particles[below].kind == YURE_PARTICLE_SUBDIVISION)
        ++below;
    *end = (link_end){(uint32_t)builder->point_of[below], 1};
    if (below != particle) {
        double start = particles[particle_above_subdivisions(builder, below)].length;
        double span = particles[below].length - start;
        end->share = span > 0 ? (particles[particle].length - start) / span : 1;
    }
    return builder->point_of[below] != YURE_NONE;
}

static void add_links(layout_builder *builder)
{
    sway_layout *layout = builder->layout;
    yure_link_info info;
    for (uint32_t i = 0; yure_rig_get_link(builder->scene->rig, i, &info, sizeof info); ++i) {
        sway_link *link = &layout->links[layout->link_count];
        if (find_link_end(builder, info.particles[0], &link->ends[0]) &&
            find_link_end(builder, info.particles[1], &link->ends[1]))
            layout->link_count += 1;
    }
}

/// A sheet has two sides to each joint, so further links, which only brace it, make no cloth.
static void add_cells_above(sway_layout *layout, uint32_t first, uint32_t second)
{
    for (;;) {
        sway_point *a = &layout->points[first], *b = &layout->points[second];
        if (a->row != b->row || a->parent == b->parent || a->beside_count == 2 ||
            b->beside_count == 2 || (a->beside_count == 1 && a->beside[0] == second))
            return;
        a->beside[a->beside_count++] = second;
        b->beside[b->beside_count++] = first;
        layout->cells[layout->cell_count++] =
            (sway_cell){{(uint32_t)a->parent, (uint32_t)b->parent, second, first}};
        first = (uint32_t)a->parent;
        second = (uint32_t)b->parent;
    }
}

static void add_ends(sway_layout *layout)
{
    bool *continues = asset_alloc(layout->point_count, sizeof *continues);
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        const sway_point *point = &layout->points[i];
        if (point->parent != YURE_NONE && layout->points[point->parent].chain == point->chain)
            continues[point->parent] = true;
    }
    for (uint32_t i = 0; i < layout->point_count; ++i)
        if (!continues[i])
            layout->ends[layout->end_count++] = i;
    free(continues);
}

void layout_from_rig(sway_layout *layout, const loaded_scene *scene, const bool *left_out,
                     asset_pool *pool)
{
    const yure_rig_info *info = &scene->info;
    *layout = (sway_layout){
        .chains = pool_alloc(pool, info->chain_count, sizeof *layout->chains),
        .points = pool_alloc(pool, info->particle_count, sizeof *layout->points),
        .links = pool_alloc(pool, info->link_count, sizeof *layout->links),
        .cells = pool_alloc(pool, info->particle_count, sizeof *layout->cells),
        .ends = pool_alloc(pool, info->particle_count, sizeof *layout->ends),
    };
    layout_builder builder = {
        layout,
        scene,
        pool_alloc(pool, info->particle_count, sizeof *builder.particles),
        pool_alloc(pool, info->particle_count, sizeof *builder.point_of),
        pool_alloc(pool, info->chain_count, sizeof *builder.chain_of),
    };
    for (uint32_t i = 0; i < info->particle_count; ++i)
        yure_rig_get_particle(scene->rig, i, &builder.particles[i], sizeof *builder.particles);
    add_chains(&builder, left_out);
    for (uint32_t i = 0; i < info->particle_count; ++i)
        add_point(&builder, (int32_t)i);
    add_links(&builder);
    for (const sway_link *link = layout->links; link < layout->links + layout->link_count; ++link)
        if (link->ends[0].share == 1 && link->ends[1].share == 1)
            add_cells_above(layout, link->ends[0].point, link->ends[1].point);
    add_ends(layout);
}

void layout_find_end_markers(sway_layout *layout, const skeleton_tree *skeleton,
                             const skin_mesh *skin, asset_pool *pool)
{
    bool *has_flesh = pool_alloc(pool, skeleton->node_count, sizeof *has_flesh);
    for (uint32_t vertex = 0; vertex < skin->vertex_count; ++vertex)
        for (int i = 0; i < SKIN_INFLUENCES; ++i)
            has_flesh[skin->weights[vertex].bones[i]] = true;
    for (sway_point *point = layout->points; point < layout->points + layout->point_count; ++point)
        point->is_end_marker = skeleton->nodes[point->bone].descendants == 0 &&
                               !has_flesh[point->bone] && point->parent != YURE_NONE &&
                               has_flesh[layout->points[point->parent].bone];
}

void layout_place(const sway_layout *layout, const world_transform *pose, dvec3 *positions)
{
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        const sway_point *point = &layout->points[i];
        const world_transform *world = &pose[point->bone];
        positions[i] = point->is_tip ? world_point(world, point->offset) : world->position;
    }
}

static double scaled_length(dvec3 v, dvec3 scale)
{
    return dvec3_length((dvec3){v.x * scale.x, v.y * scale.y, v.z * scale.z});
}

double layout_stretch(const sway_layout *layout, const scene_player *player, uint32_t point)
{
    const sway_point *end = &layout->points[point];
    const local_transform *shown = &player->swayed[end->bone];
    const local_transform *animated = &player->animated[end->bone];
    if (end->is_tip) {
        double length = scaled_length(end->offset, animated->scale);
        return length > 0 ? scaled_length(end->offset, shown->scale) / length : 1;
    }
    if (end->parent == YURE_NONE)
        return 1;
    dvec3 scale = player->world[player->scene->model->skeleton.nodes[end->bone].parent].scale;
    double length = scaled_length(animated->translation, scale);
    // Below this share of its tree, a bone's length is lost in the rounding of floats.
    bool measurable = length > 1e-3 * layout_tree_length(layout, point);
    return measurable ? scaled_length(shown->translation, scale) / length : 1;
}

void layout_grow_lengths(sway_layout *layout, const dvec3 *positions, const scene_player *player)
{
    double *along = asset_alloc(layout->point_count, sizeof *along);
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        const sway_point *point = &layout->points[i];
        if (point->parent == YURE_NONE)
            continue;
        double stretch = player ? layout_stretch(layout, player, i) : 1;
        double length = dvec3_distance(positions[i], positions[point->parent]);
        along[i] = along[point->parent] + (stretch > 0.01 ? length / stretch : length);
        layout->points[point->root].length = fmax(layout->points[point->root].length, along[i]);
    }
    free(along);
}

double layout_tree_length(const sway_layout *layout, uint32_t point)
{
    return layout->points[layout->points[point].root].length;
}

void layout_sum_up_chains(sway_layout *layout)
{
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        sway_chain *chain = &layout->chains[layout->points[i].chain];
        chain->length = fmax(chain->length, layout_tree_length(layout, i));
    }
}

dvec3 layout_link_position(const sway_layout *layout, const dvec3 *positions, link_end end)
{
    int32_t parent = layout->points[end.point].parent;
    return end.share == 1 || parent == YURE_NONE
               ? positions[end.point]
               : dvec3_lerp(positions[parent], positions[end.point], end.share);
}
