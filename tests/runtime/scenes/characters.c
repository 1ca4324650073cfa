#include "characters.h"

#include "support/paths.h"

scene *hair_scene(float units)
{
    scene *s = scene_new(units);
    scene_add_bone(s, "body", YURE_NONE, VEC(0, units, 0));
    scene_add_bone(s, "head", HAIR_BODY, VEC(0, 0.6 * units, 0));
    scene_add_strand(s, "hair", HAIR_HEAD, VEC(0, 0, -0.1 * units), VEC(0, -0.08 * units, 0), 6);
    yure_tuning *tuning = &scene_add_chain(s, HAIR_ROOT)->tuning;
    tuning->radius = 0.02F * units;
    tuning->gravity[1] = -9.8F * units;
    return s;
}

scene *swept_hair(void)
{
    scene *s = hair_scene(1);
    s->def.contact = YURE_CONTACT_SWEPT;
    return s;
}

yure_shape shape_in_the_way(dice *d, int kind)
{
    vec center = VEC(roll(d, -0.03, 0.03), roll(d, 1.25, 1.35), roll(d, -0.13, -0.07));
    vec axis = VEC(roll(d, -0.12, 0.12), roll(d, -0.08, 0.08), roll(d, -0.12, 0.12));
    double size = roll(d, 0.03, 0.07);
    if (kind == 2)
        return box_shape(center, q_about(axis, roll(d, 0, 180)), VEC(size, 0.04, 0.1));
    yure_shape capsule = capsule_shape(v_sub(center, axis), v_add(center, axis), size);
    capsule.tapered = kind == 1;
    capsule.radius_to = (float)roll(d, 0.01, 0.1);
    return capsule;
}

int skirt_bone(int strand, int row)
{
    return SKIRT_FIRST + strand % SKIRT_STRANDS * SKIRT_ROWS + row;
}

static void add_leg(scene *s, const char *name, double side)
{
    double units = s->def.units_per_meter;
    int leg = scene_add_bone(s, name, SKIRT_HIPS, VEC(0.08 * side * units, -0.1 * units, 0));
    scene_add_collider(s, leg, capsule_shape(VEC(0, 0, 0), VEC(0, -0.44 * units, 0), 0.06 * units));
}

scene *skirt_scene(float units)
{
    scene *s = scene_new(units);
    s->def.contact = YURE_CONTACT_SWEPT;
    scene_add_bone(s, "hips", YURE_NONE, VEC(0, units, 0));
    add_leg(s, "leg_l", 1);
    add_leg(s, "leg_r", -1);
    scene_add_chain(s, SKIRT_FIRST)->tuning.gravity[1] = -9.8F * units;
    for (int strand = 0; strand < SKIRT_STRANDS; strand++) {
        double around = (strand + 0.25) * 2 * M_PI / SKIRT_STRANDS;
        vec out = VEC(cos(around) * units, 0, sin(around) * units);
        vec step = v_add(v_times(out, 0.02), VEC(0, -0.08 * units, 0));
        int root = scene_add_strand(s, test_format("skirt_%d", strand), SKIRT_HIPS,
                                    v_times(out, 0.17), step, SKIRT_ROWS);
        if (strand > 0)
            scene_add_root(s, 0, root);
    }
    for (int row = 1; row < SKIRT_ROWS; row++)
        for (int strand = 0; strand < SKIRT_STRANDS; strand++)
            scene_add_link(s, skirt_bone(strand, row), skirt_bone(strand + 1, row))->compliance =
                yure_material_compliance(YURE_MATERIAL_MUSCLE);
    return s;
}

void shake(scene *s)
{
    double offset = s->time < 3 ? 0.2 * sin(3 * M_PI * s->time) : 0;
    s->frame.component.position[0] = offset * s->def.units_per_meter;
}

double kick_lift(double time)
{
    return eased(time, 0.5, 0.7) - eased(time, 1.3, 1.8);
}

void kick(scene *s)
{
    q_store(q_about(VEC(-1, 0, 0), 80 * kick_lift(s->time)), s->local[SKIRT_LEFT_LEG].rotation);
}

static void swing_leg(scene *s)
{
    const leg_swing *swing = s->user;
    double lift = eased(s->time, 0.5, 0.5 + swing->rise);
    lift -= swing->stays_up ? 0 : eased(s->time, 1.3, 1.8);
    vec axis = q_rotate(q_about(VEC(0, -1, 0), swing->heading), VEC(0, 0, 1));
    q_store(q_about(axis, swing->angle * lift), s->local[swing->leg].rotation);
}

scene *swinging_skirt(leg_swing *swing)
{
    scene *s = skirt_scene(1);
    s->motion = swing_leg;
    s->user = swing;
    return s;
}
