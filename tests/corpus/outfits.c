// Each rig has only roots, colliders, a preset, gravity and, for cloth, a ring.
#include "corpus.h"

enum { HIPS, CHEST, HEAD, LEFT_THIGH, FIRST_STRAND = LEFT_THIGH + 4 };

static const vec DOWN = {0, -1, 0};

int outfit_bone(const outfit *worn, int strand, int row)
{
    return FIRST_STRAND + strand % worn->strands * (worn->rows + 1) + row;
}

static void take_stance(scene *s)
{
    const motion *played = ((const outfit *)s->user)->motion;
    const stance pose = played->at(played, s->time);
    v_store(pose.hips, s->local[HIPS].translation);
    q_store(pose.turn, s->local[HIPS].rotation);
    q_store(pose.chest, s->local[CHEST].rotation);
    q_store(q_mul(q_inverse(pose.chest), pose.head), s->local[HEAD].rotation);
    v_store(pose.wind, s->frame.wind);
    for (int leg = 0; leg < 2; leg++) {
        quat thigh = q_arc(DOWN, pose.legs[leg][0]);
        q_store(thigh, s->local[LEFT_THIGH + 2 * leg].rotation);
        q_store(q_arc(DOWN, q_rotate(q_inverse(thigh), pose.legs[leg][1])),
                s->local[LEFT_THIGH + 2 * leg + 1].rotation);
    }
}

static void add_figure(scene *s, outfit_kind kind, dice *d)
{
    const vec top = {0, 0, 0}, knee = {0, -0.42, 0};
    const double side = roll(d, 0.075, 0.09), drop = roll(d, 0.05, 0.11);
    scene_add_bone(s, "hips", YURE_NONE, VEC(0, 1, 0));
    scene_add_bone(s, "chest", HIPS, VEC(0, 0.2, 0));
    scene_add_bone(s, "head", CHEST, VEC(0, 0.35, 0));
    for (int leg = 0; leg < 2; leg++) {
        int thigh = scene_add_bone(s, NULL, HIPS, VEC(leg ? -side : side, -drop, 0));
        int shin = scene_add_bone(s, NULL, thigh, knee);
        scene_add_collider(s, thigh, capsule_shape(top, knee, 0.065));
        scene_add_collider(s, shin, capsule_shape(top, knee, 0.045));
    }
    if (kind == SKIRT)
        return;
    scene_add_collider(s, HIPS, capsule_shape(VEC(-0.05, 0, 0), VEC(0.05, 0, 0), 0.11));
    for (int i = -1; i <= 1; i += 2)
        scene_add_collider(s, CHEST,
                           capsule_shape(VEC(0.05 * i, -0.1, 0), VEC(0.07 * i, 0.15, 0), 0.1));
    scene_add_collider(s, HEAD, capsule_shape(VEC(0, -0.1, 0), VEC(0, 0.08, 0), 0.06));
    scene_add_collider(s, HEAD, sphere_shape(VEC(0, 0.08, 0), 0.095));
}

typedef struct cut {
    const char *preset;
    int parent;
    vec waist;         ///< Its half width, height and half depth.
    double first, arc; ///< Degrees from +X towards +Z.
    double flare;
} cut;

static cut draw_cut(outfit *worn, dice *d)
{
    const int strand_counts[] = {10, 12, 8, 16, 14};
    const double size = roll(d, 0, 1), depth = roll(d, 0, 1), flare = roll(d, 0.12, 0.28);
    const int is_long = worn->seed % 2;
    worn->strands = worn->kind == SKIRT ? strand_counts[worn->seed / 2 % 5] : 5 + worn->seed % 4;
    worn->rows = 4 + is_long + roll_index(d, 3 + is_long);
    if (worn->kind == CAPE) {
        worn->length = is_long ? 1.2 : 0.8;
        return (cut){"skirt", CHEST, VEC(0.22 + 0.03 * size, 0.22, 0.16), 215, 110, flare / 2};
    }
    if (worn->kind == LONG_HAIR) {
        worn->length = is_long ? 0.8 : 0.5;
        return (cut){"hair", HEAD, VEC(0.12, 0.1, 0.125), 235, 70, flare / 2};
    }
    worn->length = is_long ? 0.8 : 0.5;
    return (cut){"skirt",
                 HIPS,
                 VEC(0.17 + 0.03 * size, 0, 0.13 + 0.04 * depth),
                 roll(d, 0, 45),
                 360 - 360.0 / worn->strands,
                 flare};
}

scene *dress(outfit *worn)
{
    dice d = {(uint64_t)worn->seed * 77 + 5};
    scene *s = scene_new(1);
    add_figure(s, worn->kind, &d);
    const cut shape = draw_cut(worn, &d);
    s->def.contact = YURE_CONTACT_SWEPT;
    scene_add_chain(s, FIRST_STRAND)->model = YURE_MODEL_STRAND;
    yure_tuning *tuning = &s->chains[0].tuning;
    yure_tuning_apply_preset(tuning, shape.preset, NULL);
    tuning->radius = 0.02F;
    tuning->gravity[1] = -9.8F;
    for (int strand = 0; strand < worn->strands; strand++) {
        double around = (shape.first + shape.arc * strand / (worn->strands - 1)) * M_PI / 180;
        vec way = v_unit(VEC(cos(around) * shape.flare, -1, sin(around) * shape.flare));
        int bone = scene_add_bone(s, NULL, shape.parent,
                                  v_mul(shape.waist, VEC(cos(around), 1, sin(around))));
        if (strand > 0)
            scene_add_root(s, 0, bone);
        for (int row = 0; row < worn->rows; row++)
            bone = scene_add_bone(s, NULL, bone, v_times(way, worn->length / worn->rows));
    }
    if (worn->kind != LONG_HAIR) {
        yure_link_def *ring = scene_add_link(s, 0, 0);
        ring->kind = YURE_LINK_RING;
        ring->ring = s->roots[0];
        ring->ring_count = (uint32_t)worn->strands;
        ring->open = worn->kind == CAPE;
    }
    s->motion = take_stance;
    s->user = worn;
    return s;
}
