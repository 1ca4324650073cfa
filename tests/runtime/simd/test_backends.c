#include "runtime/scenes/characters.h"
#include "runtime/scenes/features.h"

enum { SEEDS = 6 };

static uint64_t hash_on(int32_t simd, int feature, int seed)
{
    scene *s = feature_scene(feature, seed);
    s->settings.simd = simd;
    play_eventfully(s);
    if (simd != YURE_SIMD_AUTO)
        cr_expect_eq(scene_counters(s).simd, simd);
    for (int bone = 0; bone < (int)s->def.bone_count; bone++)
        if (!isfinite(v_length(scene_position(s, bone))))
            cr_assert_fail("%s, seed %d: bone %d is not finite", feature_name(feature), seed, bone);
    return s->hash;
}

Test(backends, give_identical_bits_for_every_feature_on_ragged_rigs)
{
    for (int feature = 0; feature_name(feature); feature++)
        for (int seed = 0; seed < SWEEP(SEEDS); seed++) {
            uint64_t expected = hash_on(YURE_SIMD_SCALAR, feature, seed);
            for (int32_t simd = 0; yure_simd_name(simd); simd++)
                if (simd != YURE_SIMD_SCALAR && yure_simd_available(simd))
                    cr_expect_eq(hash_on(simd, feature, seed), expected, "%s, seed %d, on %s",
                                 feature_name(feature), seed, yure_simd_name(simd));
        }
}

// Otherwise the test above would pass without having tried it.
Test(backends, every_feature_changes_the_motion)
{
    for (int feature = 1; feature_name(feature); feature++) {
        int seed = 0;
        while (seed < SEEDS &&
               hash_on(YURE_SIMD_AUTO, feature, seed) == hash_on(YURE_SIMD_AUTO, 0, seed))
            seed++;
        cr_expect_lt(seed, SEEDS, "%s", feature_name(feature));
    }
}

Test(backends, can_change_in_every_frame_of_a_kick)
{
    scene *steady = skirt_scene(1), *changing = skirt_scene(1);
    steady->motion = changing->motion = kick;
    steady->settings.simd = YURE_SIMD_SCALAR;
    for (int32_t frame = 0; frame < 200; frame++) {
        int32_t simd = frame % (YURE_SIMD_WASM + 1);
        changing->settings.simd = yure_simd_available(simd) ? simd : YURE_SIMD_AUTO;
        scene_frame(steady, 1.0 / 90);
        scene_frame(changing, 1.0 / 90);
    }
    cr_expect_eq(changing->hash, steady->hash);
}

Test(backends, a_wide_rig_gets_a_wide_one_by_default)
{
    scene *s = skirt_scene(1);
    scene_play(s, 60, 0.1);
    cr_expect_neq(scene_counters(s).simd, YURE_SIMD_SCALAR);
    if (yure_simd_available(YURE_SIMD_AVX2))
        cr_expect_eq(scene_counters(s).simd, YURE_SIMD_AVX2);
}
