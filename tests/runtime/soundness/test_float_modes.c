#include "mischief.h"

#include "support/paths.h"

#include <fenv.h>
#include <stdlib.h>

#ifdef __SSE2__
#include <xmmintrin.h>

enum { FLUSH_BITS = 0x8040, MODE_BITS = 0xFFC0 };

static unsigned mode_bits(void)
{
    return _mm_getcsr() & MODE_BITS;
}

static void flush_denormals(bool flushes)
{
    _mm_setcsr((_mm_getcsr() & ~(unsigned)FLUSH_BITS) | (flushes ? FLUSH_BITS : 0));
}
#else
static unsigned mode_bits(void)
{
    return (unsigned)fegetround();
}

static void flush_denormals(bool flushes)
{
    (void)flushes;
}
#endif

static const int ROUNDINGS[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

// Mode 0 is the default.
static unsigned enter_mode(int mode)
{
    fesetround(ROUNDINGS[mode % 4]);
    flush_denormals(mode >= 4);
    return mode_bits();
}

// Only the runtime's calls run in the mode, since the scene's own maths would follow it too.
#define IN_MODE(mode, call)                               \
    do {                                                  \
        unsigned entered = enter_mode(mode);              \
        yure_result result = (call);                      \
        bool restored = mode_bits() == entered;           \
        enter_mode(0);                                    \
        if (result != YURE_OK || !restored)               \
            cr_assert_fail("%s in mode %d", #call, mode); \
    } while (0)

static void change_live(scene *s, int mode)
{
    const float velocity[3] = {0.3F, 1e-39F, 0.1F};
    yure_override_def looser;
    yure_force_def wind;
    yure_handle handle = 0;
    yure_tuning tuning = scene_tuning(s, 0);
    yure_curve curve = CURVE({.at = 0, .value = 0.3F}, {.at = 0.7F, .value = 1.1F});
    tuning.limit_angle = 7.3F;
    yure_override_def_init(&looser, sizeof looser);
    looser.factors[YURE_SETTING_DAMPING] = 0.3F;
    yure_force_def_init(&wind, sizeof wind);
    IN_MODE(mode, yure_force_apply_wind_preset(&wind, "storm", 1.3F, NULL));
    IN_MODE(mode, yure_node_add_force(s->node, &wind, NULL, NULL));
    IN_MODE(mode, yure_node_add_gust(s->node, velocity, 0.013F, 0.07F, 0.11F, NULL, NULL));
    IN_MODE(mode, yure_node_add_override(s->node, &looser, &handle, NULL));
    IN_MODE(mode, yure_node_set_tuning(s->node, 0, &tuning, NULL));
    IN_MODE(mode, yure_node_set_curve(s->node, 0, YURE_SETTING_STIFFNESS, curve, NULL));
    IN_MODE(mode, yure_node_set_target_framerate(s->node, 70, NULL));
}

static uint64_t hash_in(int mode, int seed)
{
    scene *s = mischievous_scene(seed);
    uint64_t hash = 0;
    IN_MODE(mode, scene_try_start(s));
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 10)
            change_live(s, mode);
        s->time += 0.011;
        scene_prepare(s, 0.011);
        IN_MODE(mode, yure_node_evaluate(s->node, &s->frame, NULL));
        for (size_t i = 0; i < s->def.bone_count * sizeof *s->shown; i++)
            hash = hash * 31 + ((const unsigned char *)s->shown)[i];
    }
    return hash;
}

Test(float_modes, the_hosts_mode_changes_no_bit_and_is_restored)
{
    for (int seed = 0; seed < 6; seed++) {
        uint64_t expected = hash_in(0, seed);
        for (int mode = 1; mode < 8; mode++)
            cr_expect_eq(hash_in(mode, seed), expected, "seed %d, mode %d", seed, mode);
    }
}

Test(float_modes, defaults_are_the_same_in_any_mode)
{
    yure_rig_def rigs[2];
    yure_tuning tunings[2];
    for (int mode = 1; mode < 4; mode++) {
        for (int i = 0; i < 2; i++) {
            enter_mode(i * mode);
            yure_rig_def_init(&rigs[i], sizeof rigs[i], 39.37F);
            yure_tuning_init(&tunings[i], 39.37F);
        }
        enter_mode(0);
        cr_expect(rigs[0].teleport_distance == rigs[1].teleport_distance &&
                  rigs[0].sleep.speed == rigs[1].sleep.speed &&
                  rigs[0].sleep.wake_speed == rigs[1].sleep.wake_speed &&
                  tunings[0].radius == tunings[1].radius);
    }
}

// Coordinates that settle on zero are the ones that would decay for ever.
static scene *settling_hair(int kind)
{
    scene *s = hair_scene(1);
    int twin = scene_add_strand(s, "twin", HAIR_HEAD, VEC(0, 0, 0), VEC(0, -0.08, 0), 6);
    scene_add_root(s, 0, twin);
    s->motion = shake;
    s->settings.max_substeps = 15;
    s->def.contact = kind == 1 ? YURE_CONTACT_SWEPT : YURE_CONTACT_POINT;
    s->def.link_mode = kind == 2 ? YURE_LINKS_EXPLICIT : YURE_LINKS_POSITION;
    s->chains[0].model = kind == 3 ? YURE_MODEL_VRM : YURE_MODEL_KAWAII;
    s->chains[0].tuning.space = kind == 3 ? YURE_SPACE_WORLD : YURE_SPACE_COMPONENT;
    s->chains[0].subdivisions = kind == 1;
    scene_add_link(s, HAIR_TIP, twin + 5)->bridges = 1;
    scene_add_collider(s, HAIR_BODY, sphere_shape(VEC(0, 0.3, 0.1), 0.05));
    return s;
}

Test(float_modes, a_chain_at_rest_holds_no_denormals)
{
    for (int kind = 0; kind < 4; kind++) {
        scene *s = settling_hair(kind);
        int denormals = 0;
        for (int frame = 0; frame < 4 * 90; frame++) {
            scene_frame(s, 0.251);
            for (int particle = 0; particle < (int)scene_rig_info(s).particle_count; particle++)
                denormals += fpclassify((float)scene_particle(s, particle).x) == FP_SUBNORMAL;
        }
        scene_prepare(s, 0.02);
        feclearexcept(FE_ALL_EXCEPT);
        memset(s->frame.scratch, 0, s->frame.scratch_size);
        MUST(yure_node_evaluate(s->node, &s->frame, NULL));
        cr_expect(denormals == 0 && !fetestexcept(FE_UNDERFLOW), "kind %d: %d", kind, denormals);
    }
}
