// How the character looks: rounded cones for the body, hair and tail, and a sheet for the skirt.
#include "cli/console/text_builder.h"
#include "parts.h"

#include <math.h>

enum {
    SKIN = 0xF2C9A8,
    HAIR = 0xE8793A,
    SHIRT = 0xF4F0E6,
    TIGHTS = 0x56607C,
    BOOTS = 0x7A4E36,
    EYES = 0x2B2430,
    FUR = 0xE9B44C,
    CLOTH = 0x2F9E9B,
};

typedef struct named_part {
    const char *node; ///< Of a paired part, without the suffix of its side.
    dvec3 from, to;
    double from_radius, to_radius;
    uint32_t color;
} named_part;

static const named_part MIDDLE_PARTS[] = {
    {"hips", {0, 0.02, 0}, {0, -0.02, 0}, 0.100, 0.110, TIGHTS},
    {"spine", {0, 0, 0}, {0, 0.14, 0}, 0.100, 0.108, SHIRT},
    {"chest", {0, 0, 0}, {0, 0.075, 0}, 0.108, 0.116, SHIRT},
    {"chest", {-0.13, 0.135, 0}, {0.13, 0.135, 0}, 0.052, 0.052, SHIRT},
    {"neck", {0, -0.01, 0}, {0, 0.07, 0}, 0.036, 0.034, SKIN},
    {"head", {0, 0.09, 0.012}, {0, 0.045, 0.03}, 0.098, 0.072, SKIN},
    {"head", {0, 0.115, -0.012}, {0, 0.075, -0.028}, 0.106, 0.092, HAIR},
    {"head", {0.038, 0.078, 0.096}, {0.038, 0.068, 0.096}, 0.011, 0.011, EYES},
    {"head", {-0.038, 0.078, 0.096}, {-0.038, 0.068, 0.096}, 0.011, 0.011, EYES},
};

static const named_part LEFT_PARTS[] = {
    {"thigh", {0, -0.05, 0}, {0, -THIGH_LENGTH, 0}, 0.068, 0.048, TIGHTS},
    {"shin", {0, 0, 0}, {0, -0.38, 0}, 0.048, 0.032, TIGHTS},
    {"foot", {0, -0.022, -0.01}, {0, -0.036, 0.12}, 0.046, 0.033, BOOTS},
    {"upper_arm", {0, 0, 0}, {0.265, 0, 0}, 0.044, 0.034, SHIRT},
    {"forearm", {0, 0, 0}, {0.23, 0, 0}, 0.031, 0.023, SKIN},
    {"hand", {0.025, 0, 0}, {0.075, 0, 0}, 0.029, 0.022, SKIN},
};

enum {
    MIDDLE_COUNT = sizeof MIDDLE_PARTS / sizeof MIDDLE_PARTS[0],
    LEFT_COUNT = sizeof LEFT_PARTS / sizeof LEFT_PARTS[0],
};

static body_part place_part(const named_part *part, int32_t node, double side)
{
    return (body_part){node,
                       {side * part->from.x, part->from.y, part->from.z},
                       {side * part->to.x, part->to.y, part->to.z},
                       part->from_radius,
                       part->to_radius,
                       part->color};
}

body_part *character_body(const asset_model *model, asset_pool *pool, size_t *count)
{
    body_part *parts = pool_alloc(pool, MIDDLE_COUNT + 2 * LEFT_COUNT, sizeof *parts);
    *count = 0;
    for (const named_part *part = MIDDLE_PARTS; part < MIDDLE_PARTS + MIDDLE_COUNT; ++part)
        parts[(*count)++] = place_part(part, model_find_node(model, part->node), 1);
    for (const named_part *part = LEFT_PARTS; part < LEFT_PARTS + LEFT_COUNT; ++part)
        for (int side = 0; side < 2; ++side)
            parts[(*count)++] =
                place_part(part, character_side_node(model, part->node, side), side ? -1 : 1);
    return parts;
}

enum { SIDES = 16, RINGS = 12, MAX_VERTICES = RINGS * (SIDES + 1) };

/// A sheet of `rows` by `columns` vertices.
typedef struct grid {
    uint32_t rows, columns;
    float positions[3 * MAX_VERTICES], normals[3 * MAX_VERTICES];
    uint16_t joints[MAX_VERTICES]; ///< For a sheet that has no node of its own.
} grid;

static void set_vertex(grid *sheet, uint32_t row, uint32_t column, dvec3 position, dvec3 normal)
{
    uint32_t vertex = row * sheet->columns + column;
    dvec3_to_floats(position, &sheet->positions[3 * vertex]);
    dvec3_to_floats(dvec3_unit(normal), &sheet->normals[3 * vertex]);
}

static void add_grid(asset_model *model, int32_t node, const grid *sheet, uint32_t color)
{
    uint32_t indices[6 * MAX_VERTICES];
    model_mesh mesh = {node,
                       sheet->positions,
                       sheet->normals,
                       sheet->rows * sheet->columns,
                       indices,
                       0,
                       {0},
                       node == YURE_NONE ? sheet->joints : NULL};
    for (uint32_t row = 0; row + 1 < sheet->rows; ++row) {
        for (uint32_t column = 0; column + 1 < sheet->columns; ++column) {
            uint32_t a = row * sheet->columns + column, b = a + sheet->columns;
            const uint32_t corners[] = {a, a + 1, b + 1, a, b + 1, b};
            for (int i = 0; i < 6; ++i)
                indices[mesh.index_count++] = corners[i];
        }
    }
    for (int i = 0; i < 3; ++i)
        mesh.color[i] = powf((float)(color >> (16 - 8 * i) & 0xFF) / 255, 2.2F);
    model_add_mesh(model, &mesh);
}

static void add_rounded_cone(asset_model *model, const body_part *part)
{
    dquat upright = dquat_between((dvec3){0, 0, 1}, dvec3_sub(part->to, part->from));
    grid sheet = {.rows = RINGS, .columns = SIDES + 1};
    for (uint32_t ring = 0; ring < RINGS; ++ring) {
        // The equator comes twice, once at each end, and the cone lies between the two.
        bool far = ring >= RINGS / 2;
        double latitude = FULL_TURN * ((double)(ring - far) / (RINGS - 2) / 2 - 0.25);
        for (uint32_t side = 0; side <= SIDES; ++side) {
            double longitude = FULL_TURN * side / SIDES;
            dvec3 normal =
                dquat_rotate(upright, (dvec3){cos(latitude) * cos(longitude),
                                              cos(latitude) * sin(longitude), sin(latitude)});
            dvec3 offset = dvec3_scale(normal, far ? part->to_radius : part->from_radius);
            set_vertex(&sheet, ring, side, dvec3_add(far ? part->to : part->from, offset), normal);
        }
    }
    add_grid(model, part->node, &sheet, part->color);
}

/// `radii` has one for each joint.
static void add_strand(asset_model *model, const char *root, const double *radii, uint32_t color)
{
    int32_t node = model_find_node(model, root);
    for (int32_t child; (child = model->skeleton.nodes[node].first_child) != YURE_NONE;
         node = child) {
        dvec3 end = model->skeleton.nodes[child].rest.translation;
        add_rounded_cone(model, &(body_part){node, {0, 0, 0}, end, radii[0], radii[1], color});
        ++radii;
    }
}

/// `face` is 1 for the outside, and -1 for the inside.
static void add_skirt(asset_model *model, int face)
{
    grid sheet = {.rows = SKIRT_ROWS, .columns = SKIRT_STRANDS + 1};
    for (uint32_t row = 0; row < sheet.rows; ++row) {
        for (uint32_t column = 0; column < sheet.columns; ++column) {
            int strand = (SKIRT_STRANDS - face * (int)column) % SKIRT_STRANDS;
            dvec3 point = character_skirt_point(strand, (int)row);
            set_vertex(&sheet, row, column, point,
                       dvec3_scale((dvec3){point.x, 0.08, point.z}, face));
            const char *joint = pool_format(&model->pool, "skirt_%d_%u", strand, row);
            sheet.joints[row * sheet.columns + column] = (uint16_t)model_find_node(model, joint);
        }
    }
    add_grid(model, YURE_NONE, &sheet, CLOTH);
}

void character_add_meshes(asset_model *model)
{
    size_t count = 0;
    const body_part *parts = character_body(model, &model->pool, &count);
    for (size_t i = 0; i < count; ++i)
        add_rounded_cone(model, &parts[i]);

    add_strand(model, "ponytail_0", (double[]){0.022, 0.034, 0.044, 0.044, 0.036, 0.024, 0.008},
               HAIR);
    add_strand(model, "tail_0", (double[]){0.018, 0.026, 0.036, 0.044, 0.046, 0.036, 0.012}, FUR);
    int32_t belly = model_find_node(model, "belly");
    add_rounded_cone(model, &(body_part){belly, {0, 0.01, 0.05}, {0, 0, 0.075}, 0.1, 0.094, SHIRT});
    add_skirt(model, 1);
    add_skirt(model, -1);
}
