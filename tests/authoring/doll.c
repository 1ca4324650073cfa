#include "doll.h"

#include "support/paths.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum { MOST_BONES = 400, MOST_VERTICES = 12000, TUBE_SIDES = 10, TUBE_RINGS = 4, CELL_QUADS = 3 };

static struct {
    doll_style style;
    yure_bone_def bones[MOST_BONES];
    const char *roles[MOST_BONES];
    dvec3 places[MOST_BONES];
    uint32_t bone_count;
    float positions[MOST_VERTICES][3], weights[MOST_VERTICES];
    uint32_t joints[MOST_VERTICES], indices[6 * MOST_VERTICES];
    yure_mesh mesh;
} doll;

static void store(dvec3 v, float out[3])
{
    dvec3_to_floats(
        doll.style.is_z_up_in_centimetres ? (dvec3){100 * v.x, -100 * v.z, 100 * v.y} : v, out);
}

int32_t doll_bone(const char *name)
{
    for (uint32_t i = 0; name && i < doll.bone_count; ++i)
        if (strcmp(doll.roles[i], name) == 0)
            return (int32_t)i;
    cr_assert_null(name, "%s", name);
    return YURE_NONE;
}

static int32_t add_bone(const char *name, const char *parent, dvec3 at)
{
    cr_assert_lt(doll.bone_count, MOST_BONES);
    yure_bone_def *bone = &doll.bones[doll.bone_count];
    yure_bone_def_init(bone, sizeof *bone);
    bone->name = doll.style.is_nameless ? test_format("Bone.%03u", doll.bone_count) : name;
    bone->parent = doll_bone(parent);
    store(parent ? dvec3_sub(at, doll.places[bone->parent]) : at, bone->rest.translation);
    doll.roles[doll.bone_count] = name;
    doll.places[doll.bone_count] = at;
    return (int32_t)doll.bone_count++;
}

/// Adds a vertex of a grid, and with `closes_quad` the quad that it is the last corner of.
static void add_vertex(dvec3 at, int32_t bone, uint32_t width, bool closes_quad)
{
    uint32_t last = doll.mesh.vertex_count++;
    if (last >= MOST_VERTICES)
        cr_assert_fail("the doll has too many vertices");
    store(at, doll.positions[last]);
    doll.joints[last] = (uint32_t)bone;
    doll.weights[last] = 1;
    const uint32_t corners[] = {last,     last - 1,         last - width,
                                last - 1, last - width - 1, last - width};
    for (int i = 0; closes_quad && i < 6; ++i)
        doll.indices[doll.mesh.index_count++] = corners[i];
}

static void add_tube(int32_t bone, dvec3 from, dvec3 to, double radius, double radius_to)
{
    dvec3 axis = dvec3_unit(dvec3_sub(to, from));
    dvec3 side = dvec3_unit(dvec3_cross(axis, (dvec3){0.3, 0.5, 0.8}));
    for (int ring = 0; ring <= TUBE_RINGS; ++ring)
        for (int i = 0; i <= TUBE_SIDES; ++i) {
            double share = (double)ring / TUBE_RINGS;
            dquat turn = dquat_about(axis, i % TUBE_SIDES * 360 * RADIANS_PER_DEGREE / TUBE_SIDES);
            dvec3 out =
                dvec3_scale(dquat_rotate(turn, side), radius + (radius_to - radius) * share);
            add_vertex(dvec3_add(dvec3_lerp(from, to, share), out), bone, TUBE_SIDES + 1,
                       ring > 0 && i > 0);
        }
}

/// A joint, and the radius of the flesh there.
typedef struct joint {
    const char *name;
    dvec3 at;
    double radius;
} joint;

/// The last joint has no name, and only ends the flesh. Side -1 mirrors them, and 0 has no suffix.
static void add_line(const char *parent, int side, const joint *joints)
{
    const char *suffix = side == 0 ? "" : side > 0 ? "_l" : "_r";
    for (; joints->name; ++joints) {
        dvec3 from = joints[0].at, to = joints[1].at;
        from.x *= side;
        to.x *= side;
        const char *name = test_format("%s%s", joints->name, suffix);
        int32_t bone = add_bone(name, parent, from);
        if (joints->radius > 0)
            add_tube(bone, from, to, joints[0].radius, joints[1].radius);
        parent = name;
    }
}

#define LINE(parent, side, ...) add_line(parent, side, (const joint[]){__VA_ARGS__})

static void begin(doll_style style)
{
    doll.style = style;
    doll.bone_count = 0;
    yure_mesh_init(&doll.mesh, sizeof doll.mesh);
    doll.mesh.positions = doll.positions[0];
    doll.mesh.indices = doll.indices;
    doll.mesh.joints = doll.joints;
    doll.mesh.weights = doll.weights;
    doll.mesh.influence_count = 1;
    add_bone("root", NULL, (dvec3){0, 0, 0});
}

void doll_begin_person(doll_style style)
{
    begin(style);
    LINE("root", 0, {"hips", {0, 0.92, 0}, 0.13}, {"spine", {0, 1.08, 0}, 0.11},
         {"chest", {0, 1.25, 0}, 0.12}, {"neck", {0, 1.48, 0}, 0.06}, {"head", {0, 1.57, 0}, 0.1},
         {NULL, {0, 1.8, 0}, 0.09});
    LINE("head", 0, {"tongue", {0, 1.6, 0.02}, 0.01}, {"tongue_2", {0, 1.6, 0.04}, 0.01},
         {"tongue_3", {0, 1.6, 0.06}, 0.01}, {NULL, {0, 1.6, 0.08}, 0.01});
    for (int side = -1; side <= 1; side += 2) {
        const char *suffix = side > 0 ? "l" : "r";
        LINE("hips", side, {"thigh", {0.09, 0.92, 0}, DOLL_THIGH_RADIUS},
             {"shin", {0.09, 0.5, 0}, 0.06}, {"foot", {0.09, 0.09, 0}, 0.04},
             {"toes", {0.09, 0.03, 0.13}, 0.03}, {NULL, {0.09, 0.03, 0.2}, 0.03});
        LINE("chest", side, {"shoulder", {0.04, 1.43, 0}, 0.05}, {"arm", {0.18, 1.43, 0}, 0.05},
             {"forearm", {0.45, 1.43, 0}, 0.04}, {"hand", {0.7, 1.43, 0}, 0.03},
             {NULL, {0.78, 1.43, 0}, 0.03});
        for (int finger = 0; finger < 4; ++finger)
            doll_add_strand(test_format("finger%d_%s", finger, suffix),
                            test_format("hand_%s", suffix),
                            (dvec3){0.78 * side, 1.43, 0.02 * finger - 0.03},
                            (dvec3){0.03 * side, 0, 0}, 4, 0.008);
        doll_add_strand(test_format("twist_%s", suffix), test_format("thigh_%s", suffix),
                        (dvec3){0.09 * side, 0.85, 0}, (dvec3){0, -0.09, 0}, 4, 0);
        doll_add_strand(test_format("ik_%s", suffix), "root", (dvec3){0.09 * side, 0, -0.05},
                        (dvec3){0, 0.01, 0.07}, 4, 0);
    }
}

void doll_begin_beast(doll_style style)
{
    begin(style);
    LINE("root", 0, {"hips", {0, 0.6, -0.35}, 0.14}, {"spine", {0, 0.62, 0}, 0.15},
         {"chest", {0, 0.62, 0.3}, 0.15}, {"neck", {0, 0.7, 0.45}, 0.08},
         {"head", {0, 0.85, 0.6}, 0.09}, {NULL, {0, 0.85, 0.85}, 0.04});
    LINE("head", 0, {"jaw", {0, 0.78, 0.62}, 0.03}, {"jaw_end", {0, 0.76, 0.8}, 0}, {0});
    for (int side = -1; side <= 1; side += 2) {
        LINE("hips", side, {"hind_leg", {0.1, 0.55, -0.35}, 0.08},
             {"hind_knee", {0.1, 0.35, -0.28}, 0.05}, {"hind_foot", {0.1, 0.18, -0.4}, 0.03},
             {"hind_toes", {0.1, 0.03, -0.37}, 0.03}, {NULL, {0.1, 0.03, -0.3}, 0.03});
        LINE("chest", side, {"front_leg", {0.1, 0.55, 0.3}, 0.06},
             {"front_knee", {0.1, 0.3, 0.3}, 0.04}, {"front_foot", {0.1, 0.04, 0.3}, 0.03},
             {NULL, {0.1, 0.03, 0.38}, 0.03});
    }
    doll_add_strand("tail", "hips", (dvec3){0, 0.65, -0.5}, (dvec3){0, -0.06, -0.13}, 5, 0.05);
}

void doll_add_strand(const char *name, const char *parent, dvec3 start, dvec3 step, int count,
                     double radius)
{
    for (int i = 0; i < count; ++i) {
        int32_t bone = add_bone(test_format("%s_%d", name, i), parent, start);
        start = dvec3_add(start, step);
        if (radius > 0)
            add_tube(bone, doll.places[bone], start, radius, radius);
        parent = doll.roles[bone];
    }
}

void doll_add_flesh(const char *bone, dvec3 from, dvec3 to, double radius)
{
    add_tube(doll_bone(bone), from, to, radius, radius);
}

static dvec3 cloth_point(const doll_cloth *cloth, double across, double down)
{
    double degrees = cloth->from_degrees + (cloth->to_degrees - cloth->from_degrees) * across;
    double radius = cloth->top_radius + (cloth->hem_radius - cloth->top_radius) * down;
    return (dvec3){radius * sin(degrees * RADIANS_PER_DEGREE),
                   cloth->top + (cloth->hem - cloth->top) * down,
                   radius * cos(degrees * RADIANS_PER_DEGREE)};
}

static const char *cloth_bone(const doll_cloth *cloth, int strand, int row)
{
    return test_format("%s%d_%d", cloth->name, strand, row);
}

void doll_add_cloth(doll_cloth cloth)
{
    bool is_closed = cloth.to_degrees - cloth.from_degrees == 360;
    int cells = is_closed ? cloth.strands : cloth.strands - 1;
    for (int odd = 0; odd < 2; ++odd) // Out of order.
        for (int strand = odd; strand < cloth.strands; strand += 2)
            for (int row = 0; row < cloth.rows; ++row)
                add_bone(cloth_bone(&cloth, strand, row),
                         row ? cloth_bone(&cloth, strand, row - 1) : cloth.parent,
                         cloth_point(&cloth, (double)strand / cells, (double)row / cloth.rows));
    int width = cells * CELL_QUADS, height = cloth.rows * CELL_QUADS;
    for (int y = 0; y <= height; ++y)
        for (int x = 0; x <= width; ++x) {
            int strand = (x + 1) / CELL_QUADS % cloth.strands,
                row = (y > 0 ? y - 1 : 0) / CELL_QUADS;
            bool is_slit =
                x == cloth.slit_after * CELL_QUADS + 2 && y > (1 - cloth.slit_share) * height;
            add_vertex(cloth_point(&cloth, (double)(is_closed ? x % width : x) / width,
                                   (double)y / height),
                       doll_bone(cloth_bone(&cloth, strand, 0)) + row, (uint32_t)width + 1,
                       x > 0 && y > 0 && !is_slit);
        }
}

void doll_add_pleats(doll_cloth cloth, double radius)
{
    for (int strand = 0; strand < cloth.strands; ++strand) {
        const double across = (double)strand / cloth.strands;
        const dvec3 top = cloth_point(&cloth, across, 0);
        doll_add_strand(test_format("%s%d", cloth.name, strand), cloth.parent, top,
                        dvec3_sub(cloth_point(&cloth, across, 1.0 / cloth.rows), top), cloth.rows,
                        radius);
    }
}

yure_fit_def doll_def(void)
{
    yure_fit_def def;
    yure_fit_def_init(&def, sizeof def);
    def.bones = doll.bones;
    def.bone_count = doll.bone_count;
    def.meshes = &doll.mesh;
    def.mesh_count = doll.style.has_no_mesh ? 0 : 1;
    return def;
}
