#include "runtime/scenes/characters.h"

static yure_particle_info particle(const scene *s, uint32_t index)
{
    yure_particle_info info;
    cr_assert(yure_rig_get_particle(s->rig, index, &info, sizeof info));
    return info;
}

Test(rig_particles, defaults_are_kawaiiphysics_in_any_units)
{
    for (int units = 1; units <= 100; units *= 100) {
        yure_tuning t;
        yure_tuning_init(&t, (float)units);
        cr_expect(t.damping == 0.1F && t.stiffness == 0.05F && t.limit_angle == 0);
        cr_expect(t.world_damping_location == 0.8F && t.world_damping_rotation == 0.8F);
        cr_expect(v_length(v_load(t.gravity)) == 0 && t.gravity_space == YURE_SPACE_WORLD);
        cr_expect_float_eq(t.radius / units, 0.03, 1e-7);
        const yure_rig_def *def = &scene_new((float)units)->def;
        cr_expect(def->target_framerate == 60 && def->contact == YURE_CONTACT_POINT);
        cr_expect(def->link_iterations_before == 1 && def->link_iterations_after == 1);
        cr_expect(def->teleport_distance == -1 && def->teleport_angle == -1);
    }
}

Test(rig_particles, are_listed_with_their_bones_parents_and_lengths)
{
    scene *s = hair_scene(1);
    s->chains[0].tip_length = 0.1F;
    s->chains[0].subdivisions = 1;
    scene_start(s);
    cr_assert_eq(scene_rig_info(s).particle_count, 13);
    cr_expect_eq(scene_rig_info(s).simulated_bone_count, 5);
    cr_expect_eq(particle(s, 0).kind, YURE_PARTICLE_ROOT);
    for (int i = 1; i < 12; i++) {
        yure_particle_info info = particle(s, (uint32_t)i);
        cr_expect_eq(info.kind, i % 2 ? YURE_PARTICLE_SUBDIVISION : YURE_PARTICLE_BONE);
        cr_expect(info.bone == HAIR_ROOT + i / 2 && info.parent == i - 1, "particle %d", i);
        cr_expect_float_eq(info.length, i < 11 ? 0.04 * i : 0.45, 1e-6);
    }
    yure_particle_info tip = particle(s, 12);
    cr_expect(tip.kind == YURE_PARTICLE_TIP && tip.bone == HAIR_TIP);
    cr_expect_lt(v_distance(v_load(tip.tip_offset), VEC(0, -0.1, 0)), 1e-6);
}

Test(rig_particles, a_root_with_no_child_gets_a_tip_of_7_cm_and_sways)
{
    scene *s = hair_scene(100);
    s->roots[0][0] = HAIR_TIP;
    s->motion = shake;
    scene_play(s, 60, 0.1);
    cr_expect_lt(v_distance(v_load(particle(s, 1).tip_offset), VEC(0, -7, 0)), 1e-4);
    cr_expect_gt(q_angle(scene_shown(s, HAIR_TIP).rotation, NO_TURN), 5);
}

static uint32_t subdivisions_per_bone(int32_t least, float radius, yure_curve curve)
{
    scene *s = hair_scene(1);
    s->chains[0].subdivisions = least;
    s->chains[0].subdivision_by_radius = true;
    s->chains[0].tuning.radius = radius;
    s->chains[0].curves[YURE_SETTING_RADIUS] = curve;
    scene_start(s);
    return (scene_rig_info(s).particle_count - 6) / 5;
}

Test(rig_particles, subdivide_until_their_thinnest_spheres_touch)
{
    const yure_curve flat = {0};
    yure_curve waisted =
        CURVE({.at = 0, .value = 1}, {.at = 0.5F, .value = 0.5F}, {.at = 1, .value = 2});
    cr_expect_eq(subdivisions_per_bone(1, 0.009F, flat), 4); // 8 cm over 1.8 cm, up, less one
    cr_expect_eq(subdivisions_per_bone(1, 0.009F, waisted), 8);
    cr_expect_eq(subdivisions_per_bone(7, 0.009F, flat), 7);
    cr_expect_eq(subdivisions_per_bone(1, 0.0001F, flat), 50);
    cr_expect_eq(subdivisions_per_bone(2, 0, flat), 2);
}

Test(rig_particles, subdividing_does_not_shift_the_curves)
{
    scene *s = hair_scene(1);
    s->chains[0].subdivisions = 3;
    s->chains[0].curves[YURE_SETTING_RADIUS] = CURVE({.at = 0, .value = 0}, {.at = 1, .value = 1});
    scene_start(s);
    for (uint32_t i = 0; i <= 20; i++)
        cr_expect_float_eq(particle(s, i).radius, 0.001 * i, 1e-7, "particle %u", i);
}

Test(rig_particles, a_bone_listed_twice_is_simulated_once_with_a_warning)
{
    scene *s = hair_scene(1);
    scene_add_chain(s, HAIR_ROOT);
    scene_start(s);
    cr_expect_eq(scene_rig_info(s).particle_count, 6);
    cr_expect_eq(s->warning_count, 1);
}

// They would let a bone fold, and be shown short of its length.
Test(rig_particles, swept_contact_adds_only_subdivisions_that_sway)
{
    for (int sways = 0; sways < 2; sways++) {
        scene *s = hair_scene(1);
        s->def.contact = YURE_CONTACT_SWEPT;
        s->chains[0].subdivisions = 2;
        s->chains[0].subdivision_collision_only = !sways;
        scene_start(s);
        cr_expect_eq(scene_rig_info(s).particle_count, sways ? 16 : 6);
    }
}
