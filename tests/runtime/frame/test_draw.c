#include "runtime/scenes/depth.h"
#include "runtime/scenes/features.h"
#include "runtime/scenes/trials.h"

enum { MOST_LINES = 4096, KINDS = YURE_LINE_FORCE + 1 };

static struct {
    vec ends[2 * MOST_LINES];
    int count;
} drawn[KINDS];
static int faults;

static void keep_line(void *user, int32_t kind, const float from[3], const float to[3])
{
    (void)user;
    faults += !isfinite(v_distance(v_load(from), v_load(to)));
    if (drawn[kind].count == MOST_LINES)
        return;
    drawn[kind].ends[2 * drawn[kind].count] = v_load(from);
    drawn[kind].ends[2 * drawn[kind].count++ + 1] = v_load(to);
}

static void draw_after(scene *s, double seconds)
{
    scene_play(s, 144, seconds);
    memset(drawn, 0, sizeof drawn);
    s->frame.draw_line = keep_line;
    scene_frame(s, 1 / 144.0);
}

static double distance_to_bones(const scene *s, vec point)
{
    double nearest = INFINITY;
    for (int bone = 0; bone < (int)s->def.bone_count; bone++)
        nearest = fmin(nearest, v_distance(point, scene_position(s, bone)));
    return nearest;
}

Test(draw, bones_links_and_particles_are_where_the_pose_is_shown)
{
    scene *s = skirt_scene(1);
    s->motion = kick;
    s->chains[0].tuning.radius = 0.01F;
    draw_after(s, 0.65);
    cr_expect(drawn[YURE_LINE_BONE].count == 40 && drawn[YURE_LINE_LINK].count == 40);
    cr_expect(drawn[YURE_LINE_PARTICLE].count > 0 && drawn[YURE_LINE_LIMIT].count == 0);
    for (int i = 0; i < 80; i++) {
        EXPECT_BELOW(distance_to_bones(s, drawn[YURE_LINE_BONE].ends[i]), 1e-6);
        EXPECT_BELOW(distance_to_bones(s, drawn[YURE_LINE_LINK].ends[i]), 1e-6);
    }
    for (int i = 0; i < 2 * drawn[YURE_LINE_PARTICLE].count; i++)
        EXPECT_BELOW(distance_to_bones(s, drawn[YURE_LINE_PARTICLE].ends[i]), 0.01001);
}

Test(draw, each_collider_is_outlined)
{
    yure_shape shapes[] = {sphere_shape(VEC(1, 0, 0), 0.2),
                           capsule_shape(VEC(1, 0, 0), VEC(1, 1, 0), 0.2),
                           box_shape(VEC(1, 0, 0), q_about(VEC(1, 2, 3), 40), VEC(0.1, 0.2, 0.3)),
                           plane_shape(VEC(0, 0.5, 0), VEC(0.1, 1, 0))};
    for (int i = 0; i < 4; i++) {
        scene *s = hair_scene(1);
        scene_add_collider(s, YURE_NONE, shapes[i]);
        draw_after(s, 0);
        int on_surface = 0, ends = 2 * drawn[YURE_LINE_COLLIDER].count;
        for (int end = 0; end < ends; end++)
            on_surface +=
                fabs(shape_distance(&shapes[i], drawn[YURE_LINE_COLLIDER].ends[end])) < 1e-5;
        cr_expect(ends >= 24 && on_surface > ends / 2, "shape %d: %d of %d", i, on_surface, ends);
    }
}

Test(draw, limits_show_their_angles)
{
    for (int is_hinge = 0; is_hinge < 2; is_hinge++) {
        scene *s = hair_scene(1);
        s->roots[0][0] = HAIR_TIP - 1;
        s->chains[0].tuning.limit_angle = is_hinge ? 0 : 30;
        s->chains[0].tuning.hinge_axis[2] = (float)is_hinge;
        s->chains[0].tuning.hinge_min = 0;
        s->chains[0].tuning.hinge_max = 30;
        draw_after(s, 0);
        double widest = 0, leftmost = 0;
        for (int end = 0; end < 2 * drawn[YURE_LINE_LIMIT].count; end++) {
            vec out = v_sub(drawn[YURE_LINE_LIMIT].ends[end], scene_position(s, HAIR_TIP - 1));
            widest = worse(widest, v_length(out) > 1e-4 ? v_angle(out, VEC(0, -1, 0)) : 0);
            leftmost = fmin(leftmost, out.x);
        }
        EXPECT_NEAR(widest, 30, 0.01);
        cr_expect_eq(leftmost > -1e-6, is_hinge);
    }
}

Test(draw, forces_point_along_their_sum)
{
    scene *s = hair_scene(1);
    scene_add_force(s, YURE_FORCE_GRAVITY, VEC(9.8, 0, 0));
    draw_after(s, 0.2);
    const vec *ends = drawn[YURE_LINE_FORCE].ends;
    cr_assert_eq(drawn[YURE_LINE_FORCE].count, 5);
    EXPECT_BELOW(v_angle(v_sub(ends[1], ends[0]), VEC(1, -1, 0)), 0.01);
}

Test(draw, gives_finite_lines_and_changes_no_bit_with_any_feature)
{
    for (int feature = 0; feature_name(feature); feature++) {
        scene *s = feature_scene(feature, 1), *plain = feature_scene(feature, 1);
        s->frame.draw_line = keep_line;
        play_eventfully(s);
        play_eventfully(plain);
        cr_expect(s->hash == plain->hash && faults == 0, "%s", feature_name(feature));
    }
}
