// The host's world is a wall across X, which keeps spheres on its lower side.
#include "runtime/scenes/characters.h"

typedef struct world {
    double wall;
    int calls, trials;
    uint32_t count;
    yure_sweep last; ///< Of the last committed step, as it was asked.
} world;

static void sweep_wall(void *user, const yure_step_info *step, yure_sweep *sweeps, uint32_t count)
{
    world *w = user;
    w->calls++;
    w->trials += step->trial;
    w->count = count;
    if (!step->trial)
        w->last = sweeps[count - 1];
    for (yure_sweep *sweep = sweeps; sweep < sweeps + count; sweep++) {
        sweep->hit = sweep->to[0] > w->wall - sweep->radius;
        sweep->to[0] = w->wall - sweep->radius; // Without a hit this must be ignored.
    }
}

static scene *hair_in(world *w)
{
    scene *s = hair_scene(1);
    s->frame.sweep_world = sweep_wall;
    s->frame.user = w;
    return s;
}

Test(sweep_world, is_one_batch_in_each_step_and_is_told_of_trials)
{
    world w = {.wall = 9};
    scene *s = hair_in(&w);
    scene_frame(s, 0);
    scene_frame(s, 3.0 / 60);
    cr_expect(w.calls == 3 && w.trials == 0 && w.count == 5);
    scene_frame(s, 1.5 / 60);
    cr_expect(w.calls == 5 && w.trials == 1);
    cr_expect_lt(scene_swing(s, HAIR_TIP), 0.001);
}

Test(sweep_world, gets_paths_and_radii_in_the_world)
{
    world w = {.wall = 1e9};
    scene *s = hair_in(&w);
    x_store_placement((xform){{20000, 0, 0}, q_about(VEC(0, 1, 0), 90), {2, 2, 2}},
                      &s->frame.component);
    s->chains[0].tuning.gravity[1] = 0;
    s->chains[0].tuning.world_damping_location = 1;
    scene_frame(s, 0);
    vec before = scene_world_position(s, HAIR_TIP);
    s->frame.component.position[2] = 0.3;
    scene_frame(s, 3.0 / 60);
    const double *from = w.last.from, *to = w.last.to;
    cr_expect_lt(v_distance(VEC(from[0], from[1], from[2]), v_add(before, VEC(0, 0, 0.2))), 1e-5);
    cr_expect_lt(v_distance(VEC(to[0], to[1], to[2]), v_add(before, VEC(0, 0, 0.3))), 1e-5);
    cr_expect(w.last.radius == 0.04F && w.last.bone == HAIR_TIP && !w.last.hit);
}

Test(sweep_world, a_hit_acts_like_a_plane_in_the_same_place)
{
    world w = {.wall = 100.06};
    scene *swept = hair_in(&w), *planed = hair_scene(1);
    scene_add_collider(planed, YURE_NONE, plane_shape(VEC(0.06, 0, 0), VEC(-1, 0, 0)));
    swept->frame.component.position[0] = 100;
    swept->chains[0].tuning.gravity[0] = planed->chains[0].tuning.gravity[0] = 8;
    scene_play(swept, 30, 0.5);
    scene_play(planed, 30, 0.5);
    cr_expect_lt(scene_distance(swept, planed), 1e-5);
    cr_expect_gt(scene_counters(swept).contacts, 0);
    cr_expect_eq(scene_counters(swept).contacts, scene_counters(planed).contacts);
}

Test(sweep_world, leaves_out_particles_with_no_radius)
{
    world w = {0};
    scene *s = hair_in(&w);
    s->chains[0].tuning.radius = 0;
    scene_play(s, 60, 0.1);
    cr_expect_eq(w.calls, 0);
}
