// What a game asks of a node besides its frames.
#include "runtime/scenes/trials.h"
#include "support/heap.h"

static scene *two_chains(int32_t model)
{
    scene *s = shaken_hair();
    s->chains[0].model = model;
    const int tail = scene_add_strand(s, "tail", HAIR_BODY, VEC(0, 1, 0), VEC(0, -0.1, 0), 4);
    scene_add_chain(s, tail)->model = model;
    return s;
}

Test(gameplay, a_reset_chain_is_at_rest_and_the_others_sway_on)
{
    for (int model = YURE_MODEL_KAWAII; model <= YURE_MODEL_STRAND; model++)
        AT_EACH_RATE (fps) {
            scene *s = two_chains(model), *left_alone = two_chains(model);
            const int tail_tip = (int)s->def.bone_count - 1;
            memset(s->chains[1].tuning.gravity, 0, sizeof(float[3]));
            scene_start(s);
            scene_start(left_alone);
            play_for_distance(s, left_alone, fps, 0.5);
            EXPECT_ABOVE(scene_swing(s, tail_tip), 1);
            MUST(yure_node_reset_chain(s->node, 1, NULL));
            scene_frame(s, 0);
            scene_frame(left_alone, 0);
            EXPECT_BELOW(scene_swing(s, tail_tip), 0.05);
            play_for_distance(s, left_alone, fps, 0.2);
            EXPECT_NEAR(scene_position(s, HAIR_TIP).x, scene_position(left_alone, HAIR_TIP).x, 0);
            EXPECT_REFUSED(yure_node_reset_chain(s->node, 2, &s->error), s->error, YURE_ERROR_RANGE,
                           "chain");
        }
}

Test(gameplay, a_reset_chain_keeps_no_speed)
{
    scene *s = hair_scene(1);
    scene_play(s, 144, 0.1);
    MUST(yure_node_add_impulse(s->node, (float[]){3, 0, 0}, NULL));
    EXPECT_ABOVE(play_for_swing(s, 144, 0.05), 10);
    MUST(yure_node_reset_chain(s->node, 0, NULL));
    EXPECT_BELOW(play_for_swing(s, 144, 0.5), 0.05);
}

static void shake_from_origin(scene *s)
{
    static yure_placement lift = {.rotation = {0, 0, 0, 1}};
    shake(s);
    s->frame.component.position[2] = lift.position[2] = *(double *)s->user;
    s->frame.reference = s->frame.reference_id ? &lift : NULL;
}

Test(gameplay, shifting_the_world_changes_no_motion)
{
    for (int kind = 0; kind < 4; kind++) {
        const double shift[3] = {0, 0, kind % 2 ? 0.125 : -8192}; // The first is no teleport.
        double origins[2] = {0, 0};
        scene *both[2];
        for (int i = 0; i < 2; i++) {
            scene *s = both[i] = hair_scene(1);
            s->chains[0].model = YURE_MODEL_STRAND;
            s->motion = shake_from_origin;
            s->user = &origins[i];
            s->frame.reference_id = kind / 2;
            scene_play(s, 144, 0.3);
            MUST(yure_node_pin(s->node, 2, YURE_SPACE_WORLD, (double[]){0.1, 1.5, -0.1}, NULL));
            MUST(yure_node_add_blast(s->node, (double[]){0, 1, 0.25}, 2, 3, NULL));
        }
        origins[1] = shift[2];
        MUST(yure_node_shift_world(both[1]->node, shift, NULL));
        EXPECT_BELOW(play_for_distance(both[0], both[1], 144, 0.3), 1e-6);
        cr_expect_eq(scene_counters(both[1]).total_teleports, 0);
    }
}

Test(gameplay, particles_are_given_where_their_bones_are_shown)
{
    const float alphas[][2] = {{1, 1}, {0.5F, 1}, {0, 1}, {1, 0}}; // The node's, and one chain's.
    for (int kind = 0; kind < 16; kind++) {
        float particles[32][3];
        scene *s = two_chains(YURE_MODEL_STRAND);
        s->def.alpha = alphas[kind % 4][0];
        s->chains[1].tuning.alpha = alphas[kind % 4][1];
        s->settings.presentation = kind / 4 % 2;
        s->frame.pose_space = kind / 8;
        s->frame.out_particles = particles[0];
        s->frame.particle_count = 32;
        scene_play(s, 144, 0.31);
        yure_particle_info info;
        for (uint32_t i = 0; yure_rig_get_particle(s->rig, i, &info, sizeof info); i++) {
            const double gap = v_length(v_sub(v_load(particles[i]), scene_position(s, info.bone)));
            EXPECT_NEAR(gap, info.kind == YURE_PARTICLE_TIP ? v_length(v_load(info.tip_offset)) : 0,
                        1e-5);
        }
        s->frame.particle_count = 2;
        EXPECT_REFUSED(scene_try_frame(s, 0.01), s->error, YURE_ERROR_ARGUMENT, "particle_count");
    }
}

Test(gameplay, a_node_in_the_callers_memory_allocates_nothing_and_moves_alike)
{
    scene *s = shaken_hair(), *usual = shaken_hair();
    scene_start(s);
    const size_t size = yure_node_size(s->rig, &s->node_def);
    char *memory = memset(malloc(size + 1), 0xEE, size + 1);
    yure_node *own = s->node;
    EXPECT_REFUSED(yure_node_create_in(s->rig, &s->node_def, memory, size - 1, &s->node, &s->error),
                   s->error, YURE_ERROR_ARGUMENT, "too few");
    const size_t requests = test_system_requests();
    MUST(yure_node_create_in(s->rig, &s->node_def, memory + 1, size, &s->node, NULL));
    cr_expect_eq(test_system_requests(), requests);
    EXPECT_NEAR(play_for_distance(s, usual, 90, 0.5), 0, 0);
    cr_expect(scene_counters(s).bytes == size && yure_node_size(NULL, NULL) == 0);
    yure_node_destroy(s->node);
    free(memory);
    s->node = own;
}
