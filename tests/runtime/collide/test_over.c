// Chains that lie over other chains.
#include "runtime/scenes/depth.h"
#include "runtime/scenes/trials.h"

enum { HIPS, CHEST, STRANDS = 5, ROWS = 6 };

typedef struct outfit {
    scene *s;
    int cape, hair; // first bones
} outfit;

// A cape of five strands, 12 cm behind the chest, and a strand of hair `gap` behind that. The cape
// is the livelier, so it would fly up through the hair.
static outfit hair_over_cape(int32_t model, double gap, bool is_linked)
{
    scene *s = scene_new(1);
    s->def.contact = YURE_CONTACT_SWEPT;
    scene_add_bone(s, "hips", YURE_NONE, VEC(0, 1, 0));
    scene_add_bone(s, "chest", HIPS, VEC(0, 0.4, 0));
    outfit o = {.s = s};
    o.hair =
        scene_add_strand(s, "hair", CHEST, VEC(0.02, 0.1, -0.12 - gap), VEC(0, -0.09, 0), ROWS);
    o.cape = o.hair + ROWS;
    for (int i = 0; i < STRANDS; i++)
        scene_add_strand(s, "cape", CHEST, VEC(0.08 * (i - 2), 0, -0.12), VEC(0, -0.12, 0), ROWS);
    scene_add_chain(s, o.hair);
    scene_add_chain(s, o.cape);
    for (int i = 1; i < STRANDS; i++) {
        scene_add_root(s, 1, o.cape + i * ROWS);
        for (int row = 1; row < ROWS && is_linked; row++)
            scene_add_link(s, o.cape + (i - 1) * ROWS + row, o.cape + i * ROWS + row);
    }
    for (int i = 0; i < 2; i++) {
        s->chains[i].model = model;
        s->chains[i].tuning.radius = 0.015F;
        s->chains[i].tuning.gravity[1] = model == YURE_MODEL_VRM ? -0.2F : -9.8F;
    }
    s->chains[0].tuning.stiffness = model == YURE_MODEL_VRM ? 2 : 0.3F;
    s->chains[0].over = INDICES(1);
    s->chains[0].over_count = 1;
    return o;
}

static void dash(scene *s)
{
    s->frame.component.position[2] = s->time < 2 ? 0.4 * (1 - cos(2 * M_PI * s->time)) : 0;
}

// The least that a joint of the hair is behind the cape's middle strand, seen from the side.
static double clearance(outfit o)
{
    double least = INFINITY;
    for (int bone = o.hair + 2; bone < o.hair + ROWS; bone++) {
        double nearest = INFINITY, height = 0;
        for (int from = o.cape + 2 * ROWS; from < o.cape + 3 * ROWS - 1; from++) {
            vec start = scene_position(o.s, from);
            vec way = v_sub(scene_position(o.s, from + 1), start);
            vec offset = v_sub(scene_position(o.s, bone), start);
            double share = fmax(0, fmin(1, v_dot(offset, way) / v_dot(way, way)));
            double distance = v_distance(offset, v_times(way, share));
            if (distance < nearest)
                height = v_cross(way, offset).x / v_length(way);
            nearest = fmin(nearest, distance);
        }
        least = fmin(least, height);
    }
    return least;
}

static double play_for_clearance(outfit o, double fps, double seconds)
{
    double least = INFINITY;
    for (int frame = 0; frame < fps * seconds; frame++) {
        scene_play(o.s, fps, 1 / fps);
        least = fmin(least, clearance(o));
    }
    return least;
}

Test(over, hair_stays_outside_a_surface_and_outside_strands)
{
    FOR_EACH_MODEL (model)
        AT_EACH_RATE (fps)
            for (int is_linked = 0; is_linked < 2; is_linked++) {
                outfit o = hair_over_cape(model, 0.04, is_linked);
                o.s->motion = dash;
                o.s->def.contact = fps == 60 ? YURE_CONTACT_POINT : YURE_CONTACT_SWEPT;
                double least = play_for_clearance(o, fps, 2.5);
                cr_expect_gt(least, 0.01, "model %d, %d fps, %d: %g", model, fps, is_linked, least);
                EXPECT_BELOW(scene_stretch(o.s), 0.01);
            }
}

Test(over, is_what_keeps_it_there_and_the_cape_feels_nothing)
{
    FOR_EACH_MODEL (model) {
        outfit o = hair_over_cape(model, 0.04, true), plain = hair_over_cape(model, 0.04, true);
        o.s->motion = plain.s->motion = dash;
        plain.s->chains[0].over_count = 0;
        EXPECT_BELOW(play_for_clearance(plain, 60, 1.5), 0);
        scene_play(o.s, 60, 1.5);
        int hem = o.cape + ROWS - 1;
        EXPECT_BELOW(v_distance(scene_position(o.s, hem), scene_position(plain.s, hem)), 1e-6);
    }
}

Test(over, leaves_layers_as_close_as_they_were_modelled)
{
    outfit o = hair_over_cape(YURE_MODEL_STRAND, 0.012, true);
    EXPECT_BELOW(play_for_swing(o.s, 60, 1), 0.1);
}

Test(over, hair_that_starts_underneath_comes_out_calmly_and_rests)
{
    outfit o = hair_over_cape(YURE_MODEL_STRAND, -0.04, true);
    EXPECT_BELOW(play_for_speed(o.s, o.hair + ROWS - 1, 60, 3), 1.5);
    EXPECT_ABOVE(clearance(o), 0.005);
    EXPECT_BELOW(play_for_speed(o.s, o.hair + ROWS - 1, 60, 1), 0.01);
}

Test(over, leaves_hair_on_the_chest_alone)
{
    outfit o = hair_over_cape(YURE_MODEL_STRAND, -0.22, true);
    EXPECT_BELOW(play_for_swing(o.s, 60, 1), 0.1);
}

Test(over, gives_way_to_a_collider)
{
    for (int32_t contact = 0; contact < 2; contact++) {
        outfit o = hair_over_cape(YURE_MODEL_STRAND, 0.04, true);
        yure_shape wall = plane_shape(VEC(0, 0, -0.2), VEC(0, 0, 1));
        scene_add_collider(o.s, HIPS, wall);
        o.s->chains[1].all_colliders = false;
        o.s->def.contact = contact;
        o.s->motion = dash;
        double least = INFINITY;
        for (int frame = 0; frame < 90; frame++) {
            scene_play(o.s, 60, 1 / 60.0);
            for (int bone = o.hair; bone < o.cape; bone++)
                least = fmin(least, shape_distance(&wall, scene_position(o.s, bone)));
        }
        EXPECT_NEAR(least, 0.015, 0.005);
    }
}

Test(over, holds_in_a_mirrored_skeleton)
{
    for (int i = 0; i < 4; i++) {
        outfit o = hair_over_cape(YURE_MODEL_STRAND, 0.04, i % 2);
        o.s->bones[HIPS].rest.scale[0] = i < 2 ? 1 : -1;
        o.s->local[HIPS].scale[0] = -1;
        o.s->motion = dash;
        EXPECT_ABOVE(play_for_clearance(o, 60, 1.5), 0.01);
    }
}

static bool is_left_of(vec a, vec b, vec c, vec d)
{
    return v_dot(v_cross(v_sub(b, a), v_sub(c, a)), v_sub(d, a)) > 0;
}

static bool pierces(vec from, vec to, vec a, vec b, vec c)
{
    bool side = is_left_of(from, to, a, b);
    return is_left_of(a, b, c, from) != is_left_of(a, b, c, to) &&
           is_left_of(from, to, b, c) == side && is_left_of(from, to, c, a) == side;
}

static bool pierces_skirt(const scene *s, int bone)
{
    vec from = scene_position(s, bone - 1), to = scene_position(s, bone);
    for (int i = 0; i < SKIRT_STRANDS * (SKIRT_ROWS - 1); i++) {
        int strand = i % SKIRT_STRANDS, row = i / SKIRT_STRANDS;
        vec a = scene_position(s, skirt_bone(strand, row));
        vec c = scene_position(s, skirt_bone(strand + 1, row + 1));
        if (pierces(from, to, a, scene_position(s, skirt_bone(strand, row + 1)), c) ||
            pierces(from, to, a, scene_position(s, skirt_bone(strand + 1, row)), c))
            return true;
    }
    return false;
}

Test(over, a_sash_rides_a_skirt_that_a_leg_kicks_up)
{
    for (uint32_t is_over = 0; is_over < 2; is_over++) {
        leg_swing swing = {SKIRT_LEFT_LEG, 11, 70, 0.25, false};
        scene *s = swinging_skirt(&swing);
        int sash = scene_add_strand(s, "sash", SKIRT_HIPS, VEC(0.19, 0.05, 0.03),
                                    VEC(0.018, -0.07, 0.003), ROWS);
        yure_chain_def *chain = scene_add_chain(s, sash);
        chain->model = s->chains[0].model = YURE_MODEL_STRAND;
        chain->tuning = s->chains[0].tuning;
        chain->all_colliders = false;
        chain->over = INDICES(0);
        chain->over_count = is_over;
        int through = 0;
        for (int frame = 0; frame < 200; frame++) {
            scene_play(s, 90, 1 / 90.0);
            for (int bone = sash + 1; bone < sash + ROWS; bone++)
                through += pierces_skirt(s, bone);
        }
        cr_expect(is_over ? through == 0 : through > 50, "%d bones", through);
    }
}

// A flat cape of long bones that lies against the back of a round skirt, and hangs past its hem.
static scene *cape_on_skirt(double gravity)
{
    scene *s = skirt_scene(1);
    s->chains[0].model = YURE_MODEL_STRAND;
    s->chains[0].tuning.gravity[1] = (float)gravity;
    const int first = (int)s->def.bone_count;
    for (int i = 0; i < 3; i++) {
        scene_add_strand(s, "cape", SKIRT_HIPS, VEC(0.07 * (i - 1), 0.25, -0.14),
                         VEC(0, -0.19, -0.046), ROWS);
        if (i == 0)
            scene_add_chain(s, first)->tuning = s->chains[0].tuning;
        else
            scene_add_root(s, 1, first + i * ROWS);
        for (int row = 1; row < ROWS && i > 0; row++)
            scene_add_link(s, first + (i - 1) * ROWS + row, first + i * ROWS + row);
    }
    s->chains[1].model = YURE_MODEL_STRAND;
    s->chains[1].tuning.stiffness = 0.002F;
    s->chains[1].over = INDICES(0);
    s->chains[1].over_count = 1;
    s->def.collider_count = 0;
    return s;
}

Test(over, a_cape_on_a_round_skirt_keeps_its_shape_and_comes_to_rest)
{
    EXPECT_BELOW(play_for_swing(cape_on_skirt(0), 60, 1), 0.05);
    scene *s = cape_on_skirt(-9.8);
    const int hem = (int)s->def.bone_count - 1;
    s->motion = shake;
    EXPECT_BELOW(play_for_speed(s, hem, 60, 8), 3);
    EXPECT_BELOW(play_for_speed(s, hem, 60, 1), 0.03);
}

Test(over, refuses_a_circle_and_a_chain_that_does_not_exist)
{
    scene *s = hair_over_cape(YURE_MODEL_STRAND, 0.04, true).s;
    s->chains[1].over_count = 1;
    for (int32_t other = 0; other < 2; other++) {
        s->chains[1].over = &other;
        EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_ARGUMENT, "circle");
    }
    s->chains[1].over = INDICES(2);
    EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_RANGE, "over");
}
