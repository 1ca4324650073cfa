// A limp strand that lies along X on a floor, which a bone of its own can move.
#include "runtime/scenes/characters.h"

enum { FLOOR, ROOT, TIP = ROOT + 4 };

static scene *strand_on_floor(float friction, float slope)
{
    scene *s = scene_new(1);
    s->def.contact = YURE_CONTACT_SWEPT;
    scene_add_bone(s, "floor", YURE_NONE, VEC(0, 0, 0));
    scene_add_collider(s, FLOOR, box_shape(VEC(0, -1, 0), NO_TURN, VEC(5, 1, 5)));
    scene_add_strand(s, "strand", YURE_NONE, VEC(0, 0.03, 0), VEC(0.08, 0, 0), 5);
    yure_tuning *tuning = &scene_add_chain(s, ROOT)->tuning;
    tuning->stiffness = 0;
    tuning->friction = friction;
    v_store(VEC(0, -9.8, 9.8 * slope), tuning->gravity);
    return s;
}

static double slide(scene *s, int fps)
{
    scene_play(s, fps, 1);
    return scene_position(s, TIP).z;
}

Test(friction, holds_on_a_slope_gentler_than_itself_and_slips_on_a_steeper)
{
    AT_EACH_RATE (fps) {
        double bare = slide(strand_on_floor(0, 0.3F), fps);
        double slipping = slide(strand_on_floor(0.15F, 0.3F), fps);
        double held = slide(strand_on_floor(0.5F, 0.3F), fps);
        cr_expect_gt(bare, 0.2);
        cr_expect(slipping > 0.05 && slipping < bare, "%g m, and %g m without", slipping, bare);
        cr_expect_lt(fabs(held), 0.002, "%d fps: crept %g m", fps, held);
    }
}

static void pull_floor(scene *s)
{
    s->local[FLOOR].translation[2] = (float)(0.05 * s->time);
}

Test(friction, a_moving_surface_takes_the_strand_along)
{
    AT_EACH_RATE (fps)
        for (int grips = 0; grips < 2; grips++) {
            scene *s = strand_on_floor((float)grips, 0);
            s->motion = pull_floor;
            double moved = slide(s, fps);
            cr_expect_float_eq(moved, 0.05 * grips, 0.005, "%d fps: %g m", fps, moved);
        }
}

Test(friction, does_nothing_under_point_contact)
{
    scene *smooth = strand_on_floor(0, 0.3F), *rough = strand_on_floor(2, 0.3F);
    smooth->def.contact = rough->def.contact = YURE_CONTACT_POINT;
    cr_expect_gt(slide(smooth, 60), 0.2);
    cr_expect_gt(slide(rough, 60), 0.2);
    cr_expect_eq(smooth->hash, rough->hash);
}
