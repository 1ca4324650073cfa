#include "authoring/cuts/cuts.h"

#include <criterion/criterion.h>
#include <math.h>

enum { TOP, LEG, CLOTH, NODE_COUNT, MOST = 64 };

/// A leg that is a box of 0.2 m, and a flat sheet of two triangles, 1 m wide, that faces it.
typedef struct scene {
    skeleton_node nodes[NODE_COUNT];
    skeleton_tree skeleton;
    dvec3 positions[MOST];
    skin_weights weights[MOST];
    uint32_t triangles[MOST][3];
    skin_mesh skin;
    yure_arena arena;
    cut_gauge *gauge;
} scene;

static void add_square(scene *s, int32_t node, dvec3 middle, dvec3 u, dvec3 v)
{
    uint32_t first = s->skin.vertex_count;
    for (int i = 0; i < 4; ++i) {
        s->positions[first + i] = dvec3_add(
            middle, dvec3_add(dvec3_scale(u, i % 3 ? 1 : -1), dvec3_scale(v, i < 2 ? -1 : 1)));
        s->weights[first + i] = (skin_weights){{node, node, node, node}, {1}};
    }
    for (uint32_t half = 0; half < 2; ++half, ++s->skin.triangle_count)
        for (uint32_t i = 0; i < 3; ++i)
            s->triangles[s->skin.triangle_count][i] = first + (i ? i + half : 0);
    s->skin.vertex_count += 4;
}

/// The sheet is at z = `gap` from the leg's front. With one face, the leg is only that front.
static void make_scene(scene *s, double gap, int faces)
{
    *s = (scene){.nodes = {{"top", YURE_NONE, .rest = LOCAL_IDENTITY},
                           {"leg", TOP, .rest = LOCAL_IDENTITY},
                           {"cloth", TOP, .rest = LOCAL_IDENTITY}}};
    s->nodes[CLOTH].rest.translation.y = 1;
    s->skeleton = (skeleton_tree){.nodes = s->nodes, .node_count = NODE_COUNT};
    s->skin =
        (skin_mesh){.positions = s->positions, .weights = s->weights, .triangles = s->triangles};
    skeleton_link_children(&s->skeleton, NULL);
    cr_assert(skeleton_build(&s->skeleton, &s->arena, &(asset_log){0}) &&
              skeleton_measure(&s->skeleton, &s->arena));
    const dvec3 axes[3] = {{0, 0, 0.1}, {0.1, 0, 0}, {0, 0.1, 0}};
    for (int face = 0; face < faces; ++face) {
        double side = face < 3 ? 1 : -1;
        add_square(s, LEG, dvec3_scale(axes[face % 3], side),
                   dvec3_scale(axes[(face + 1) % 3], side), axes[(face + 2) % 3]);
    }
    add_square(s, CLOTH, (dvec3){0.21, 0.03, 0.1 + gap}, (dvec3){0.5, 0, 0}, (dvec3){0, 0.5, 0});
    s->gauge = cut_gauge_create(&s->skin, &s->skeleton, (const int32_t[]){YURE_NONE, YURE_NONE, 0},
                                1, &s->arena);
    cr_assert_not_null(s->gauge);
}

/// In millimetres, when the leg has moved along z, and the whole is placed by `top`.
static double deepest_cut(scene *s, double step, local_transform top)
{
    local_transform pose[NODE_COUNT];
    world_transform world[NODE_COUNT];
    skeleton_rest_pose(&s->skeleton, pose);
    pose[TOP] = top;
    pose[LEG].translation.z = step;
    skeleton_compose(&s->skeleton, pose, NULL, world);
    const mesh_cut *cuts = NULL;
    double deepest = 0;
    for (uint32_t i = cut_gauge_find(s->gauge, world, fabs(top.scale.x), &cuts); i-- > 0;) {
        cr_assert(cuts[i].chain == 0 && cuts[i].node == LEG);
        dvec3 place = world_point_to_local(&world[LEG], cuts[i].position);
        cr_assert_float_eq(fmax(fabs(place.x), fmax(fabs(place.y), fabs(place.z))), 0.1, 1e-5);
        deepest = fmax(deepest, 1000 * cuts[i].depth);
    }
    return deepest;
}

Test(cuts, a_leg_between_the_vertices_of_a_sheet_is_found_at_any_place_and_scale)
{
    scene s;
    make_scene(&s, 0.01, 6);
    const local_transform far = {{4e6, 0, -9e5}, {0, 0.6, 0, 0.8}, {-100, 100, 100}};
    cr_expect(cut_gauge_watches(s.gauge, 0) && !cut_gauge_watches(s.gauge, 1));
    cr_expect_eq(deepest_cut(&s, 0.009, LOCAL_IDENTITY), 0);
    cr_expect_float_eq(deepest_cut(&s, 0.04, LOCAL_IDENTITY), 30, 0.01);
    cr_expect_float_eq(deepest_cut(&s, 0.04, far), 30, 0.01);
    cr_expect_eq(deepest_cut(&s, 0.3, LOCAL_IDENTITY), 0);
    yure_arena_release(&s.arena);
}

Test(cuts, what_is_modelled_inside_the_body_is_no_cut)
{
    scene s;
    make_scene(&s, -0.03, 6);
    cr_expect_eq(deepest_cut(&s, 0, LOCAL_IDENTITY), 0);
    cr_expect_eq(deepest_cut(&s, -0.01, LOCAL_IDENTITY), 0);
    yure_arena_release(&s.arena);
}

Test(cuts, a_garment_may_pass_behind_a_card)
{
    scene s;
    make_scene(&s, 0.01, 1);
    cr_expect_eq(deepest_cut(&s, 0.04, LOCAL_IDENTITY), 0);
    yure_arena_release(&s.arena);
}
