// What rings, patterns, automatic links and bridges expand into.
#include "runtime/scenes/characters.h"
#include "support/paths.h"

// Strands a, b, c and so on, 10 cm apart, each with as many bones as its digit in `lengths`.
static scene *curtain(const char *lengths)
{
    scene *s = scene_new(1);
    scene_add_bone(s, "rail", YURE_NONE, VEC(0, 0, 0));
    scene_add_chain(s, 1);
    for (int i = 0; lengths[i]; i++) {
        int root = scene_add_strand(s, test_format("%c", 'a' + i), 0, VEC(0.1 * i, 0, 0),
                                    VEC(0, -0.1, 0), lengths[i] - '0');
        if (i > 0)
            scene_add_root(s, 0, root);
    }
    return s;
}

static yure_link_def *add_ring(scene *s)
{
    yure_link_def *ring = scene_add_link(s, 0, 0);
    ring->kind = YURE_LINK_RING;
    ring->ring = s->roots[0];
    ring->ring_count = s->chains[0].root_count;
    return ring;
}

static scene *with_pattern(const char *first, const char *second)
{
    scene *s = curtain("343");
    yure_link_def *link = scene_add_link(s, 0, 0);
    link->kind = YURE_LINK_PATTERN;
    link->patterns[0] = first;
    link->patterns[1] = second;
    return s;
}

// The bone's name; then ' for a tip and ~ for a subdivision under it.
static const char *particle_name(const scene *s, int32_t particle)
{
    yure_particle_info info;
    cr_assert(yure_rig_get_particle(s->rig, (uint32_t)particle, &info, sizeof info) && info.linked);
    return test_format("%s%s", s->bones[info.bone].name,
                       (const char *[]){"", "", "'", "~"}[info.kind]);
}

static const char *list_links(scene *s)
{
    scene_start(s);
    const char *list = "";
    yure_link_info link;
    for (uint32_t i = 0; yure_rig_get_link(s->rig, i, &link, sizeof link); i++)
        list = test_format("%s%s%s-%s", list, i ? " " : "", particle_name(s, link.particles[0]),
                           particle_name(s, link.particles[1]));
    return list;
}

static void expect_links(scene *s, const char *expected)
{
    const char *listed = list_links(s);
    cr_expect_str_eq(listed, expected, "%s", listed);
}

Test(rig_links, a_ring_links_neighbours_at_each_depth_with_even_pairs_first)
{
    scene *s = curtain("3333");
    add_ring(s);
    expect_links(s, "a_1-b_1 c_1-d_1 a_2-b_2 c_2-d_2 b_1-c_1 d_1-a_1 b_2-c_2 d_2-a_2");
}

Test(rig_links, rings_may_be_open_odd_ragged_or_of_two)
{
    scene *open = curtain("2222"), *odd = curtain("222"), *ragged = curtain("4324"),
          *two = curtain("22");
    add_ring(open)->open = true;
    add_ring(odd);
    add_ring(ragged);
    add_ring(two);
    expect_links(open, "a_1-b_1 c_1-d_1 b_1-c_1");
    expect_links(odd, "a_1-b_1 c_1-a_1 b_1-c_1");
    expect_links(ragged, "a_1-b_1 c_1-d_1 a_2-b_2 b_1-c_1 d_1-a_1 d_2-a_2 d_3-a_3");
    expect_links(two, "a_1-b_1");
}

Test(rig_links, a_ring_moves_like_its_pairs_written_out)
{
    scene *ring = skirt_scene(1), *pairs = skirt_scene(1);
    ring->def.link_count = pairs->def.link_count = 0;
    add_ring(ring)->compliance = 1e-5F;
    for (int odd = 0; odd < 2; odd++)
        for (int row = 1; row < SKIRT_ROWS; row++)
            for (int strand = odd; strand < SKIRT_STRANDS; strand += 2)
                scene_add_link(pairs, skirt_bone(strand, row), skirt_bone(strand + 1, row))
                    ->compliance = 1e-5F;
    ring->motion = pairs->motion = kick;
    scene_play(ring, 60, 1);
    scene_play(pairs, 60, 1);
    cr_expect_eq(ring->hash, pairs->hash);
}

Test(rig_links, patterns_pair_whole_names_in_order_until_either_runs_out)
{
    expect_links(with_pattern("a_*", "b_?"), "a_0-b_0 a_1-b_1 a_2-b_2");
    expect_links(with_pattern("b_[1-3]", "[ac]_[20]"), "b_1-a_0 b_2-a_2 b_3-c_0");
    expect_links(with_pattern("*3", "*c*\\_2*"), "b_3-c_2");
    cr_expect_eq(scene_try_start(with_pattern("a_", "b_")), YURE_ERROR_NOT_FOUND);
}

static void expect_matches(const char *pattern, const char *expected)
{
    // The first three start with the same byte, and the last two with the same two.
    static const char *const names[] = {"右_1", "前_1", "左_1", "é_1", "あ_1", "う_1"};
    scene *s = curtain("337");
    for (int i = 0; i < 6; i++)
        s->bones[1 + i].name = names[i];
    yure_link_def *link = scene_add_link(s, 0, 0);
    link->kind = YURE_LINK_PATTERN;
    link->patterns[0] = pattern;
    link->patterns[1] = "c_[1-6]";
    expect_links(s, expected);
}

Test(rig_links, a_set_holds_whole_characters_and_ranges_of_them)
{
    expect_matches("[左右]_1", "右_1-c_1 左_1-c_2");
    expect_matches("[い-ん]_1", "う_1-c_1");
    expect_matches("[d-あ]_1", "é_1-c_1 あ_1-c_2");
    expect_matches("[前é-]_1", "前_1-c_1 é_1-c_2");
}

Test(rig_links, a_backslash_makes_a_patterns_next_character_plain)
{
    scene *s = with_pattern("a\\[1\\]\\*", "b_2");
    s->bones[1].name = "a[1]x";
    s->bones[2].name = "a[1]*";
    expect_links(s, "a[1]*-b_2");
}

Test(rig_links, tips_and_subdivisions_under_linked_bones_are_linked_last)
{
    const char *expected[] = {"a_0-b_0 a_1-b_1", "a_0-b_0 a_1-b_1 a_1'-b_1'",
                              "a_0-b_0 a_1-b_1 a_0~-b_0~ a_1~-b_1~ a_1'-b_1'"};
    for (int i = 0; i < 3; i++) {
        scene *s = curtain("22");
        s->chains[0].tip_length = 0.05F;
        s->chains[0].subdivisions = i / 2;
        s->def.link_tips = i > 0;
        scene_add_link(s, 1, 3);
        scene_add_link(s, 2, 4);
        expect_links(s, expected[i]);
    }
}

Test(rig_links, length_comes_from_the_rest_pose_and_not_from_the_first_frame)
{
    scene *s = curtain("22");
    s->chains[0].tuning.stiffness = 0;
    scene_add_link(s, 2, 4);
    q_store(q_about(VEC(0, 0, 1), 40), s->local[3].rotation);
    scene_play(s, 60, 2);
    cr_expect_float_eq(v_distance(scene_position(s, 2), scene_position(s, 4)), 0.1, 1e-4);
}

Test(rig_links, the_seven_materials_are_kawaiiphysics)
{
    const char *names[] = {"concrete", "wood", "leather", "tendon", "rubber", "muscle", "fat"};
    const float compliances[] = {4e-11F, 1.6e-10F, 1e-9F, 2e-9F, 1e-7F, 2e-5F, 1e-4F};
    for (int32_t i = 0; i < 7; i++) {
        cr_expect_str_eq(yure_material_name(i), names[i]);
        cr_expect_eq(yure_material_compliance(i), compliances[i]);
    }
    cr_expect_null(yure_material_name(7));
    cr_expect_eq(scene_add_link(curtain("2"), 1, 2)->compliance, 1e-9F);
}

Test(rig_links, only_links_longer_than_their_ends_radii_get_bridges)
{
    scene *s = curtain("222");
    s->chains[0].tuning.radius = 0.06F;
    scene_add_link(s, 2, 4)->bridges = 2;
    scene_add_link(s, 2, 6)->bridges = 3;
    scene_play(s, 60, 0.1);
    cr_assert_eq(scene_rig_info(s).particle_count, 6 + 3);
    for (int i = 1; i <= 3; i++)
        cr_expect_lt(v_distance(scene_particle(s, 5 + i), VEC(0.05 * i, -0.1, 0)), 1e-6);
}

Test(rig_links, a_bridge_feels_a_collider_between_its_ends)
{
    for (int feeds_back = 0; feeds_back < 2; feeds_back++) {
        scene *s = curtain("222");
        s->def.bridge_feedback = (float)feeds_back;
        scene_add_link(s, 2, 6)->bridges = 1;
        scene_add_collider(s, YURE_NONE, sphere_shape(VEC(0.1, -0.1, -0.01), 0.02));
        scene_play(s, 60, 0.5);
        double pushed = scene_position(s, 2).z;
        cr_expect(feeds_back ? pushed > 0.02 : pushed == 0, "%g m", pushed);
    }
}

Test(rig_links, swept_contact_stops_a_link_to_a_moving_bone_but_not_one_between_roots)
{
    for (int between_roots = 0; between_roots < 2; between_roots++) {
        scene *s = curtain("222");
        s->def.contact = YURE_CONTACT_SWEPT;
        s->chains[0].model = YURE_MODEL_VRM;
        scene_add_link(s, 1, 3);
        scene_add_link(s, 4, 6);
        vec center = between_roots ? VEC(0.05, 0, -0.005) : VEC(0.15, -0.1, -0.01);
        scene_add_collider(s, YURE_NONE, sphere_shape(center, 0.015));
        scene_play(s, 144, 0.5);
        double pushed = fabs(scene_position(s, 2).z) + fabs(scene_position(s, 6).z);
        cr_expect(between_roots ? pushed == 0 : pushed > 0.01, "%g m", pushed);
    }
}
