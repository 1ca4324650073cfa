// Where a character stands, and what it stands on, does not show in its sway.
#include "runtime/scenes/trials.h"

static const vec ALIKE = {1, 1, 1};

// Shakes along the character's own X, about the placement in `user`.
static void shake_elsewhere(scene *s)
{
    xform place = *(const xform *)s->user;
    shake(s);
    place.translation = x_point(place, VEC(s->frame.component.position[0], 0, 0));
    x_store_placement(place, &s->frame.component);
}

Test(place, sway_is_the_same_wherever_a_character_spawns)
{
    xform places[] = {{{10, 0, 5}, q_about(VEC(0, 1, 0), 90), ALIKE},
                      {{20000, 300, -20000}, q_about(VEC(0, 1, 0), 37), ALIKE}};
    AT_EACH_RATE (fps)
        for (int i = 0; i < 4; i++) {
            scene *home = shaken_hair(), *away = hair_scene(1), *standing = hair_scene(1);
            away->motion = shake_elsewhere;
            away->user = &places[i % 2];
            home->chains[0].tuning.space = away->chains[0].tuning.space = i / 2;
            EXPECT_BELOW(play_for_angle(home, away, ALIKE, fps, 4), 0.01);

            standing->chains[0].tuning.space = i / 2;
            x_store_placement(places[i % 2], &standing->frame.component);
            scene_frame(standing, 1.0 / fps);
            EXPECT_BELOW(play_for_swing(standing, fps, 1), 0.001);
        }
}

typedef struct ride {
    yure_placement vehicle;
    double turn_speed;
} ride;

static void shake_in_a_falling_lift(scene *s)
{
    ride *r = s->user;
    xform lift = {{3, -8 * s->time, 0}, q_about(VEC(0, 1, 0), r->turn_speed * s->time), ALIKE};
    x_store_placement(lift, &r->vehicle);
    shake(s);
    lift.translation = x_point(lift, VEC(s->frame.component.position[0] + 2, 0, 0));
    x_store_placement(lift, &s->frame.component);
}

Test(place, the_reference_frames_motion_is_not_felt)
{
    AT_EACH_RATE (fps)
        for (int i = 0; i < 4; i++) {
            ride r = {.turn_speed = i % 2 ? 200 : 0};
            scene *grounded = shaken_hair(), *riding = hair_scene(1);
            grounded->chains[0].tuning.space = riding->chains[0].tuning.space = i / 2;
            riding->motion = shake_in_a_falling_lift;
            riding->user = &r;
            riding->frame.reference = &r.vehicle;
            EXPECT_BELOW(play_for_angle(grounded, riding, ALIKE, fps, 4), 0.5);
        }
}

Test(place, a_lift_that_is_not_named_is_felt)
{
    ride r = {0};
    scene *riding = hair_scene(1);
    riding->motion = shake_in_a_falling_lift;
    riding->user = &r;
    EXPECT_ABOVE(play_for_angle(shaken_hair(), riding, ALIKE, 60, 2), 30);
}

Test(place, changing_the_reference_is_no_jolt)
{
    AT_EACH_RATE (fps) {
        scene *s = hair_scene(1);
        yure_placement near = s->frame.component, far = near;
        far.position[0] = 2;
        scene_play(s, fps, 0.3);
        s->frame.reference = &near;
        double swing = play_for_swing(s, fps, 0.3);
        s->frame.reference = &far;
        s->frame.reference_id = 1;
        swing = worse(swing, play_for_swing(s, fps, 0.3));
        s->frame.reference = NULL;
        EXPECT_BELOW(worse(swing, play_for_swing(s, fps, 0.3)), 0.001);
    }
}
