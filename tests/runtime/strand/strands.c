#include "strands.h"

scene *strand_scene(int bones, vec end)
{
    scene *s = scene_new(1);
    scene_add_bone(s, "hips", YURE_NONE, VEC(0, 0, 0));
    scene_add_strand(s, "strand", HIPS, VEC(0, 0, 0), v_times(end, 1.0 / bones), bones + 1);
    scene_add_chain(s, ROOT)->model = YURE_MODEL_STRAND;
    s->def.contact = YURE_CONTACT_SWEPT;
    return s;
}

scene *heavy_strand(int bones, vec end, const char *preset)
{
    scene *s = strand_scene(bones, end);
    s->chains[0].tuning.gravity[1] = -9.8F;
    if (preset)
        MUST(yure_tuning_apply_model_preset(&s->chains[0].tuning, YURE_MODEL_STRAND, preset, NULL));
    return s;
}

scene *strand_skirt(void)
{
    scene *s = heavy_strand(5, VEC(0.1, -0.39, 0), "skirt");
    s->bones[ROOT].rest.translation[0] = s->local[ROOT].translation[0] = 0.15F;
    for (int i = 1; i < 10; i++) {
        const quat round = q_about(VEC(0, 1, 0), 36 * i);
        scene_add_root(s, 0,
                       scene_add_strand(s, "skirt", HIPS, q_rotate(round, VEC(0.15, 0, 0)),
                                        q_rotate(round, VEC(0.02, -0.078, 0)), 6));
    }
    return s;
}

int last_bone(const scene *s)
{
    return (int)s->def.bone_count - 1;
}

vec end_of(const scene *s)
{
    return scene_position(s, last_bone(s));
}

static vec bone_in_world(const scene *s, int bone)
{
    return v_sub(scene_world_position(s, bone), scene_world_position(s, s->bones[bone].parent));
}

double off_plumb(const scene *s, int bone)
{
    return v_angle(bone_in_world(s, bone), VEC(0, -1, 0));
}

void walk(scene *s)
{
    const double phase = 2 * M_PI * s->time;
    const double stride = eased(s->time, 0, 1);
    v_store(
        v_times(VEC(0.03 * sin(phase), 0.02 * sin(2 * phase), 0.01 * sin(2 * phase + 1)), stride),
        s->local[HIPS].translation);
    q_store(q_about(VEC(0, 1, 0), 5 * stride * sin(phase + 0.5)), s->local[HIPS].rotation);
}

void sidestep(scene *s)
{
    s->local[HIPS].translation[0] = (float)(0.1 * eased(s->time, 0, 0.1));
}

double play_for_end_gap(scene *a, scene *b, double seconds)
{
    double most = 0;
    for (int frame = 0; frame < 60 * seconds; frame++) {
        scene_play(a, 60, 1 / 60.0);
        scene_play(b, 60, 1 / 60.0);
        most = worse(most, v_distance(scene_world_position(a, last_bone(a)),
                                      scene_world_position(b, last_bone(b))));
    }
    return most;
}

double play_for_turn(scene *s, double seconds)
{
    double most = 0;
    quat was[SCENE_BONES];
    scene_play(s, 60, 0);
    for (int frame = 0; frame <= 60 * seconds; frame++) {
        for (int bone = ROOT; bone <= last_bone(s); bone++) {
            const quat is = scene_shown(s, bone).rotation;
            most = worse(most, frame > 0 ? q_angle(is, was[bone]) : 0);
            was[bone] = is;
        }
        scene_frame(s, 1 / 60.0);
    }
    return most;
}
