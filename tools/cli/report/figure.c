#include "figure.h"

#include "cli/character/character.h"

enum { MAX_PARTS = 256, BONE_COLOR = 0x7C869E, COLLIDER_COLOR = 0x49536B };

static void add_part(figure *body, figure_part part)
{
    if (body->part_count < MAX_PARTS)
        body->parts[body->part_count++] = part;
}

static void add_built_in_body(figure *body, comparison *results)
{
    size_t count = 0;
    const body_part *parts = character_body(results->scene->model, &results->pool, &count);
    for (const body_part *part = parts; part < parts + count; ++part)
        add_part(body, (figure_part){{part->node, part->node},
                                     {part->from, part->to},
                                     {part->from_radius, part->to_radius},
                                     part->color});
}

/// A collider much larger than a limb, such as a floor, would hide the character.
static void add_colliders(figure *body, const loaded_scene *scene, double size)
{
    yure_collider_def def;
    for (uint32_t i = 0; yure_rig_get_collider(scene->rig, i, &def, sizeof def); ++i) {
        const yure_shape *shape = &def.shape;
        bool capsule = shape->kind == YURE_SHAPE_CAPSULE;
        if ((!capsule && shape->kind != YURE_SHAPE_SPHERE) || shape->inside ||
            shape->radius > size / 4)
            continue;
        add_part(body,
                 (figure_part){{def.bone, def.bone},
                               {dvec3_from_floats(capsule ? shape->from : shape->center),
                                dvec3_from_floats(capsule ? shape->to : shape->center)},
                               {shape->radius, shape->tapered ? shape->radius_to : shape->radius},
                               COLLIDER_COLOR});
    }
}

static void add_bones(figure *body, comparison *results, double radius)
{
    const loaded_scene *scene = results->scene;
    const asset_model *model = scene->model;
    bool *sways = pool_alloc(&results->pool, model->skeleton.node_count, sizeof *sways);
    for (uint32_t i = 0; i < scene->info.written_bone_count; ++i)
        sways[scene->info.written_bones[i]] = true;
    bool has_joints = false;
    for (uint32_t node = 0; node < model->skeleton.node_count; ++node)
        has_joints |= model->skeleton.nodes[node].is_joint;

    for (int32_t node = 0; node < (int32_t)model->skeleton.node_count; ++node) {
        int32_t parent = model->skeleton.nodes[node].parent;
        if (parent == YURE_NONE || sways[parent])
            continue;
        // The top bone usually lies on the ground, and is no part of the body.
        int32_t above = model->skeleton.nodes[parent].parent;
        if (above == YURE_NONE || (has_joints && !(model->skeleton.nodes[node].is_joint &&
                                                   model->skeleton.nodes[above].is_joint)))
            continue;
        add_part(body,
                 (figure_part){
                     {parent, node}, {{0, 0, 0}, {0, 0, 0}}, {radius, radius * 0.7}, BONE_COLOR});
    }
}

figure figure_make(comparison *results)
{
    figure body = {pool_alloc(&results->pool, MAX_PARTS, sizeof *body.parts), 0};
    const loaded_scene *scene = results->scene;
    if (results->recordings)
        return body;
    if (scene->built_in) {
        add_built_in_body(&body, results);
        return body;
    }
    double size = scene->model->skeleton.size / world_mean_scale(&scene->component.rest);
    add_colliders(&body, scene, size);
    add_bones(&body, results, size / 110);
    return body;
}

dvec3 figure_place(const figure_part *part, int end, const scene_player *player)
{
    int32_t node = part->nodes[end];
    return world_point(node == YURE_NONE ? &player->component : &player->world[node],
                       part->points[end]);
}

/// Gravity tells which way is up better than a file's convention does.
static bool z_is_up(const loaded_scene *scene)
{
    yure_chain_info chain;
    for (uint32_t i = 0; scene && yure_rig_get_chain(scene->rig, i, &chain, sizeof chain); ++i)
        if (chain.tuning.gravity[1] != 0 || chain.tuning.gravity[2] != 0)
            return fabsf(chain.tuning.gravity[2]) > fabsf(chain.tuning.gravity[1]);
    return scene && fabs(scene->model->skeleton.up.z) > 0.5;
}

json_t *figure_to_json(const figure *body, const comparison *results)
{
    const sway_layout *layout = &results->layout;
    double scale = results->scene ? world_mean_scale(&results->scene->component.rest) : 1;
    json_t *parts = json_array(), *points = json_array(), *links = json_array();
    for (const figure_part *part = body->parts; part < body->parts + body->part_count; ++part)
        json_array_append_new(parts, json_pack("{s:[ff], s:i}", "radii", scale * part->radii[0],
                                               scale * part->radii[1], "color", (int)part->color));
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        const sway_point *point = &layout->points[i];
        json_array_append_new(points,
                              json_pack("{s:i, s:i, s:i, s:f, s:b}", "parent", point->parent,
                                        "root", (int)point->root, "chain", (int)point->chain,
                                        "length", layout_tree_length(layout, i), "jiggles",
                                        layout->chains[point->chain].stretch > 0));
    }
    for (const sway_link *link = layout->links; link < layout->links + layout->link_count; ++link)
        if (link->ends[0].share == 1 && link->ends[1].share == 1)
            json_array_append_new(
                links, json_pack("[ii]", (int)link->ends[0].point, (int)link->ends[1].point));
    return json_pack("{s:s, s:o, s:o, s:o}", "up", z_is_up(results->scene) ? "z" : "y", "parts",
                     parts, "points", points, "links", links);
}
