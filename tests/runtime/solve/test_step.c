#include "runtime/scenes/scene.h"

Test(step, settles_where_kawaiiphysics_does)
{
    scene *s = scene_new(100);
    int root = scene_add_strand(s, "bone", YURE_NONE, VEC(0, 0, 0), VEC(0, 0, -10), 4);
    scene_add_chain(s, root)->tuning.gravity[0] = -980;
    scene_play(s, 60, 10);
    cr_expect_lt(v_distance(scene_position(s, 3), VEC(-13.782, 0, -26.647)), 0.001);
}
