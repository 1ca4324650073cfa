// A chain under another.
#include "runtime/scenes/trials.h"

enum { MOUNT = HAIR_ROOT + 3, RIBBON = HAIR_TIP + 1, BEAD = RIBBON + 4 };

// A ribbon beside the hair, and beads beside the ribbon.
static scene *ribboned_hair(int32_t hair_model, int32_t ribbon_model)
{
    scene *s = shaken_hair();
    scene_add_strand(s, "ribbon", MOUNT, VEC(0.03, 0, 0), VEC(0, -0.04, 0.01), 4);
    scene_add_strand(s, "bead", RIBBON + 1, VEC(0, 0, 0.03), VEC(0.02, -0.02, 0), 3);
    s->chains[0].model = hair_model;
    s->chains[0].tuning.gravity[2] = 3;
    scene_add_chain(s, RIBBON)->model = ribbon_model;
    scene_add_chain(s, BEAD)->model = hair_model;
    s->chains[1].tuning.gravity[1] = s->chains[2].tuning.gravity[1] = -9.8F;
    return s;
}

static double off_its_mount(const scene *s, int bone)
{
    vec mount =
        x_point(scene_shown(s, s->bones[bone].parent), v_load(s->bones[bone].rest.translation));
    return v_distance(mount, scene_position(s, bone));
}

Test(riders, stay_on_their_mounts_in_every_pair_of_models)
{
    FOR_EACH_MODEL (hair_model)
        FOR_EACH_MODEL (ribbon_model)
            for (int fps = 60; fps <= 100; fps += 40) {
                scene *s = ribboned_hair(hair_model, ribbon_model);
                double farthest = 0, widest = 0;
                for (int frame = 0; frame < fps; frame++) {
                    scene_frame(s, 1.0 / fps);
                    farthest =
                        worse(farthest, worse(off_its_mount(s, RIBBON), off_its_mount(s, BEAD)));
                    widest = worse(widest, scene_swing(s, MOUNT + 1));
                }
                cr_expect(farthest < 0.001 && widest > 10,
                          "models %d and %d at %d fps: %g m, %g degrees", hair_model, ribbon_model,
                          fps, farthest, widest);
            }
}

Test(riders, keep_their_shape_against_a_mount_that_has_swung)
{
    FOR_EACH_MODEL (hair_model)
        FOR_EACH_MODEL (ribbon_model) {
            scene *s = ribboned_hair(hair_model, ribbon_model);
            s->motion = NULL;
            s->chains[0].tuning.gravity[2] = hair_model == YURE_MODEL_VRM ? 0.05F : 30;
            s->chains[0].tuning.gravity[1] = 0;
            s->chains[1].tuning.gravity[1] = s->chains[2].tuning.gravity[1] = 0;
            s->chains[1].tuning.stiffness = 0.3F;
            scene_play(s, 60, 4);
            xform mount = scene_shown(s, MOUNT);
            vec modelled = q_rotate(mount.rotation, VEC(0, -0.04, 0.01));
            vec shown = v_sub(scene_position(s, RIBBON + 3), scene_position(s, RIBBON + 2));
            cr_expect(q_angle(mount.rotation, NO_TURN) > 15 && v_angle(modelled, shown) < 1,
                      "models %d and %d: %g degrees off, under a swing of %g", hair_model,
                      ribbon_model, v_angle(modelled, shown), q_angle(mount.rotation, NO_TURN));
        }
}

Test(riders, two_chains_at_the_end_of_a_third_both_ride)
{
    scene *s = shaken_hair();
    int left = scene_add_strand(s, "left", HAIR_TIP, VEC(0.03, 0, 0), VEC(0, -0.04, 0), 3);
    int right = scene_add_strand(s, "right", HAIR_TIP, VEC(-0.03, 0, 0), VEC(0, -0.04, 0), 3);
    scene_add_chain(s, left);
    scene_add_root(s, 1, right);
    scene_play(s, 60, 0.3);
    EXPECT_BELOW(worse(off_its_mount(s, left), off_its_mount(s, right)), 1e-5);
}
