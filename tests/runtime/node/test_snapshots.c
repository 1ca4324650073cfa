#include "runtime/scenes/features.h"
#include "runtime/scenes/trials.h"
#include "support/paths.h"

#include <stdlib.h>

typedef struct saved {
    unsigned char *bytes;
    size_t size;
    double time;
} saved;

static saved save(const scene *s)
{
    size_t size = yure_node_snapshot_size(s->node);
    saved state = {(unsigned char *)test_keep(malloc(size + 1)) + 1, size, s->time}; // unaligned
    MUST(yure_node_save(s->node, state.bytes, size, NULL));
    return state;
}

static uint64_t play_on_from(scene *s, saved state)
{
    MUST(yure_node_restore(s->node, state.bytes, state.size, NULL));
    s->time = state.time;
    s->hash = 0;
    play_eventfully(s);
    return s->hash;
}

// Ends between steps, with a gust, an override and a cone on their way.
static scene *in_mid_play(int feature, int32_t simd)
{
    scene *s = feature_scene(feature, 1);
    s->settings.simd = simd;
    play_eventfully(s);
    yure_tuning tuning = scene_tuning(s, 0);
    tuning.limit_angle = 3;
    scene_retune(s, 0, tuning);
    MUST(yure_node_add_gust(s->node, (float[]){0, 0, 1}, 0.2F, 0, 0.2F, NULL, NULL));
    scene_frame(s, 0.007);
    return s;
}

Test(snapshots, save_run_restore_run_gives_the_same_bits)
{
    for (int feature = 0; feature_name(feature); feature++) {
        scene *s = in_mid_play(feature, YURE_SIMD_AUTO);
        saved state = save(s);
        cr_expect(scene_counters(s).carried_time > 0 || !s->settings.fixed_substepping);
        s->hash = 0;
        play_eventfully(s);
        uint64_t first = s->hash;
        cr_expect_eq(play_on_from(s, state), first, "%s", feature_name(feature));
    }
}

Test(snapshots, are_the_same_bytes_on_every_back_end_and_restore_into_a_new_node)
{
    for (int feature = 0; feature_name(feature); feature++) {
        scene *s = in_mid_play(feature, YURE_SIMD_SCALAR);
        saved state = save(s);
        uint64_t expected = play_on_from(s, state);
        ON_EACH_BACKEND (simd) {
            cr_expect_arr_eq(save(in_mid_play(feature, simd)).bytes, state.bytes, state.size,
                             "%s on %s", feature_name(feature), yure_simd_name(simd));
            scene *other = feature_scene(feature, 1);
            other->settings.simd = simd;
            scene_start(other);
            cr_expect_eq(play_on_from(other, state), expected, "%s on %s", feature_name(feature),
                         yure_simd_name(simd));
        }
    }
}

Test(snapshots, bring_handles_and_totals_back)
{
    scene *s = shaken_hair();
    yure_handle gust;
    scene_play(s, 60, 0.5);
    MUST(yure_node_add_gust(s->node, (float[]){1, 0, 0}, 0, 0.5F, 0, &gust, NULL));
    saved state = save(s);
    scene_play(s, 60, 1);
    cr_expect_not(yure_node_is_running(s->node, gust));
    MUST(yure_node_restore(s->node, state.bytes, state.size, NULL));
    cr_expect(yure_node_is_running(s->node, gust) && scene_counters(s).total_steps == 30);
}

Test(snapshots, from_another_rig_or_node_are_refused)
{
    scene *s = shaken_hair();
    scene_play(s, 60, 0.5);
    saved state = save(s);
    scene *others[] = {skirt_scene(1), hair_scene(1), hair_scene(1), hair_scene(1), hair_scene(1)};
    others[1]->chains[0].tuning.damping = 0.2F;
    others[2]->bones[HAIR_TIP].rest.translation[1] = -0.09F;
    others[3]->def.target_framerate = 90;
    others[4]->node_def.force_capacity = 7;
    for (int i = 0; i < 5; i++) {
        scene *other = others[i];
        scene_start(other);
        EXPECT_REFUSED(yure_node_restore(other->node, state.bytes, state.size, &s->error), s->error,
                       YURE_ERROR_FORMAT, "another rig");
    }
    EXPECT_REFUSED(yure_node_save(s->node, state.bytes, state.size - 1, &s->error), s->error,
                   YURE_ERROR_ARGUMENT, "size");
}

Test(snapshots, with_any_byte_changed_or_missing_are_refused_and_change_nothing)
{
    scene *s = shaken_hair(), *plain = shaken_hair();
    play_for_distance(s, plain, 144, 0.2);
    saved state = save(s);
    play_for_distance(s, plain, 144, 0.2);
    size_t accepted = 0, blamed_on_version = 0;
    for (size_t i = 0; i < state.size; i++) {
        state.bytes[i] ^= (unsigned char)(1U << i % 8);
        accepted +=
            yure_node_restore(s->node, state.bytes, state.size, &s->error) != YURE_ERROR_FORMAT;
        blamed_on_version += strstr(s->error.message, "another version") != NULL;
        state.bytes[i] ^= (unsigned char)(1U << i % 8);
        accepted += yure_node_restore(s->node, state.bytes, i, NULL) != YURE_ERROR_FORMAT;
    }
    cr_expect(accepted == 0 && blamed_on_version > 0);
    cr_expect_eq(play_for_distance(s, plain, 144, 0.2), 0);
}
