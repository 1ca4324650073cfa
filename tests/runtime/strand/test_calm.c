// No strand flutters or gains energy.
#include "strands.h"

Test(strand_calm, a_walk_turns_no_bone_sharply)
{
    for (int bones = 6; bones <= 200; bones = bones * 3 + 2) {
        scene *s = strand_scene(bones, HANGING);
        s->motion = walk;
        EXPECT_BELOW(play_for_turn(s, 3), 4);
    }
}

Test(strand_calm, a_short_bone_turns_as_its_neighbours_do)
{
    for (int at = ROOT + 1; at <= ROOT + 4; at++) {
        scene *s = strand_scene(4, VEC(0, -0.4, 0));
        s->bones[at].rest.translation[1] = s->local[at].translation[1] = -0.002F;
        s->motion = walk;
        EXPECT_BELOW(play_for_turn(s, 3), 4);
    }
}

typedef struct thrashing {
    double reach, pace;
} thrashing;

static void thrash(scene *s)
{
    const thrashing *how = s->user;
    const double phase = how->pace * fmin(s->time, 1.5);
    v_store(v_times(VEC(sin(phase), sin(1.3 * phase), sin(0.7 * phase)), how->reach),
            s->local[HIPS].translation);
    q_store(q_about(VEC(0, 0.6, 0.8), 200 * how->reach * sin(phase)), s->local[HIPS].rotation);
}

static double roll_share(dice *d)
{
    return roll(d, 0, 1) < 0.3 ? 0 : pow(roll(d, 0, 1.02), 4) / 1.0825;
}

/// Any tree of any mix of lengths, at any tuning. Returns its bones' summed length.
static double roll_tree(dice *d, scene *s)
{
    const int bones = 1 + (int)(199 * fmin(pow(roll(d, 0, 1.1), 3), 1));
    const double even = 0.05 * pow(60, roll(d, 0, 1)) / bones;
    const bool is_mixed = roll_index(d, 2);
    const bool forks = roll_index(d, 3) == 0;
    double total = 0;
    vec heading = roll_vec(d, 1);
    scene_add_bone(s, NULL, YURE_NONE, VEC(0, 0, 0));
    scene_add_bone(s, NULL, HIPS, VEC(0.1, 0, 0));
    for (int i = 0; i < bones; i++) {
        const int parent = ROOT + (forks && roll_index(d, 6) == 0 ? roll_index(d, i + 1) : i);
        const double mixed = roll_index(d, 10) == 0 ? 0 : 3 * pow(0.01, roll(d, 0, 1));
        const double length = even * (is_mixed && i > 0 ? mixed : 1);
        heading = v_unit(v_add(heading, roll_vec(d, 0.2)));
        scene_add_bone(s, NULL, parent, v_times(heading, length));
        total += length;
    }
    yure_chain_def *chain = scene_add_chain(s, ROOT);
    chain->model = YURE_MODEL_STRAND;
    chain->tuning.stiffness = (float)roll_share(d);
    chain->tuning.damping = (float)(roll_share(d) / 2);
    chain->tuning.gravity[1] = roll_index(d, 5) ? -9.8F : 0;
    chain->tuning.gravity_compensation = roll_index(d, 3) ? 0 : 1;
    chain->tuning.limit_angle = roll_index(d, 3) ? 0 : (float)roll(d, 10, 90);
    chain->tuning.stretch = chain->tuning.squash = roll_index(d, 6) ? 0 : 0.2F;
    if (roll_index(d, 4) == 0)
        chain->pin_to = scene_add_bone(s, NULL, HIPS, roll_vec(d, 0.7 * total));
    s->def.target_framerate = (float)(30 << roll_index(d, 3));
    s->settings.max_substeps = 8;
    return total;
}

static double play_for_top_speed(scene *s, double seconds)
{
    double most = 0;
    for (int frame = 0; frame < 30 * seconds; frame++) {
        vec was[SCENE_BONES];
        for (int bone = 0; bone <= last_bone(s); bone++)
            was[bone] = v_load(s->shown[bone].translation);
        scene_frame(s, 1 / 30.0);
        for (int bone = 0; bone <= last_bone(s); bone++)
            most = worse(most, 30 * v_distance(was[bone], v_load(s->shown[bone].translation)));
    }
    return most;
}

Test(strand_calm, any_tree_comes_to_rest_after_any_thrashing)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        dice d = {seed};
        scene *s = scene_new(1);
        const double length = roll_tree(&d, s);
        s->motion = thrash;
        s->user = &(thrashing){roll(&d, 0, 0.5), roll(&d, 3, 18)};
        scene_play(s, 15, 2);
        double speed = INFINITY; // With no damping at all, a rope takes a minute.
        for (; speed >= 0.003 && s->time < 90; scene_play(s, 15, 3))
            speed = play_for_top_speed(s, 0.5) / length;
        cr_expect(speed < 0.003, "seed %d: %g lengths a second", (int)seed, speed);
        cr_expect_eq(s->warning_count, 0, "%s", s->warning);
    }
}

/// Of a rope with equal bones, a unit of its mass, and no damping but that between neighbours.
static double rope_energy(const scene *s, const vec *was, int bones)
{
    double energy = 0;
    for (int i = 1; i <= bones; i++) {
        const vec is = scene_position(s, ROOT + i);
        const double speed = 60 * v_distance(is, was[i]);
        energy +=
            (i == bones ? 0.5 : 1) / bones * (speed * speed / 2 + 9.8 * (is.y + was[i].y) / 2);
    }
    return energy;
}

Test(strand_calm, a_dropped_rope_never_gains_energy)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        dice d = {seed};
        const int bones = 1 + roll_index(&d, 100);
        const double length = roll(&d, 0.2, 3);
        scene *s = heavy_strand(bones, v_times(v_unit(roll_vec(&d, 1)), length), NULL);
        s->chains[0].tuning.stiffness = s->chains[0].tuning.damping = 0;
        scene_play(s, 60, 0);
        double least = INFINITY;
        double gained = 0;
        for (int frame = 0; frame < 240; frame++) {
            vec was[SCENE_BONES];
            for (int i = 1; i <= bones; i++)
                was[i] = scene_position(s, ROOT + i);
            scene_frame(s, 1 / 60.0);
            least = fmin(least, rope_energy(s, was, bones));
            gained = worse(gained, rope_energy(s, was, bones) - least);
        }
        EXPECT_BELOW(gained / (9.8 * length), 0.005);
    }
}

static void breathe(scene *s)
{
    s->local[HIPS].translation[1] = (float)(0.004 * sin(2 * s->time));
}

// Breathing keeps swept contact's brake out of it.
Test(strand_calm, it_lies_still_on_a_collider)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        dice d = {seed};
        const int bones = 3 + roll_index(&d, 30);
        scene *s = heavy_strand(bones, VEC(0.6, 0, 0), seed % 3 ? "strap" : NULL);
        s->def.contact = seed % 2 ? YURE_CONTACT_POINT : YURE_CONTACT_SWEPT;
        const vec at = VEC(roll(&d, 0.1, 0.3), roll(&d, -0.25, -0.15), 0);
        scene_add_collider(
            s, HIPS,
            seed % 5 ? capsule_shape(v_add(at, VEC(0, 0, -1)), v_add(at, VEC(0, 0, 1)), 0.1)
                     : plane_shape(at, VEC(0, 1, 0)));
        s->motion = breathe;
        scene_play(s, 60, 8);
        const double speed = play_for_top_speed(s, 1);
        cr_expect(speed < 0.02, "seed %d: %g m/s", (int)seed, speed);
    }
}

Test(strand_calm, a_linked_skirt_lies_still_on_raised_knees)
{
    for (int angle = 30; angle <= 70; angle += 20) {
        scene *s = swinging_skirt(&(leg_swing){SKIRT_LEFT_LEG, 90, angle, 0.5, true});
        s->chains[0].model = YURE_MODEL_STRAND;
        MUST(
            yure_tuning_apply_model_preset(&s->chains[0].tuning, YURE_MODEL_STRAND, "skirt", NULL));
        scene_play(s, 60, 1.5);
        s->motion = breathe;
        scene_play(s, 60, 4);
        EXPECT_BELOW(play_for_top_speed(s, 1), 0.03);
    }
}
