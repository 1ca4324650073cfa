// What holds for any skeleton, rig, frame times and calls.
#include "mischief.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 100, FRAMES = 40 };

// For a longer search: YURE_PROPERTY_SEEDS=5000 tools/test.sh --filter 'properties/*'
static int seed_count(void)
{
    const char *count = getenv("YURE_PROPERTY_SEEDS");
    return count ? (int)strtol(count, NULL, 10) : SEEDS;
}

static bool is_finite_and_unit(const scene *s)
{
    bool sound = true;
    for (const yure_transform *t = s->shown; t < s->shown + s->def.bone_count; t++)
        sound &= isfinite(v_length(v_load(t->translation)) + v_length(v_load(t->scale))) &&
                 fabs(hypot(v_length(v_load(t->rotation)), t->rotation[3]) - 1) < 1e-5;
    return sound;
}

// Links may pull a root's particle aside, jiggle stretches, and subdivisions bend. Hold shows the
// last step's lengths, and blending in local space cuts the corner under a branching bone.
static bool keeps_its_length(const scene *s, const yure_particle_info *particle)
{
    yure_particle_info parent;
    if (particle->kind != YURE_PARTICLE_BONE ||
        !yure_rig_get_particle(s->rig, (uint32_t)particle->parent, &parent, sizeof parent))
        return false;
    yure_tuning tuning = scene_tuning(s, (uint32_t)particle->chain);
    yure_particle_info root = parent;
    while (root.parent != YURE_NONE)
        yure_rig_get_particle(s->rig, (uint32_t)root.parent, &root, sizeof root);
    int siblings = 0;
    for (uint32_t bone = 0; bone < s->def.bone_count; bone++)
        siblings += s->bones[bone].parent == parent.bone;
    return tuning.stretch + tuning.squash == 0 && parent.kind != YURE_PARTICLE_SUBDIVISION &&
           !root.linked && s->settings.presentation == YURE_PRESENTATION_SMOOTH &&
           (siblings == 1 ||
            (tuning.alpha * s->def.alpha == 1 && s->def.lod_threshold == YURE_NONE));
}

// In metres, at the rest size or less.
static double length_error(const scene *s, int *measured)
{
    double error = 0;
    yure_particle_info particle;
    for (uint32_t i = 0;
         s->frame.lod == 0 && yure_rig_get_particle(s->rig, i, &particle, sizeof particle); i++) {
        if (!keeps_its_length(s, &particle))
            continue;
        int bone = particle.bone, parent = s->bones[bone].parent;
        double animated = v_length(v_load(s->local[bone].translation)) * s->local[0].scale[1];
        error = worse(
            error, fabs(v_distance(scene_position(s, bone), scene_position(s, parent)) - animated));
        ++*measured;
    }
    return error / fmax(s->local[0].scale[1], 1);
}

Test(properties, output_is_finite_with_unit_rotations_and_whole_lengths)
{
    int measured = 0;
    for (int seed = 0; seed < seed_count(); seed++) {
        scene *s = mischievous_scene(seed);
        dice d = {(uint64_t)seed};
        scene_start(s);
        for (int frame = 0; frame < FRAMES; frame++) {
            make_mischief(s, &d);
            scene_frame(s, mischievous_delta_time(&d));
            double error = length_error(s, &measured);
            if (is_finite_and_unit(s) && error < 2e-5)
                continue;
            cr_expect_fail("seed %d, frame %d: %s; a length is off by %g", seed, frame,
                           is_finite_and_unit(s) ? "finite" : "not finite or unit", error);
            break;
        }
    }
    cr_expect_gt(measured, 100 * seed_count());
}

Test(properties, no_force_drags_a_linked_root_away)
{
    scene *s = skirt_scene(1);
    s->def.contact = YURE_CONTACT_POINT;
    s->settings.fixed_substepping = false;
    scene_add_link(s, skirt_bone(0, 0), skirt_bone(1, 3));
    scene_add_force(s, YURE_FORCE_GRAVITY, VEC(YURE_MAX_MAGNITUDE, 0, 0))->scale_max =
        YURE_MAX_MAGNITUDE;
    for (int frame = 0; frame < 5; frame++) {
        scene_frame(s, 50);
        cr_expect(is_finite_and_unit(s));
    }
}

// Flinging only some leaves the others to touch colliders and to march.
static void fling_particles(void *user, const yure_step_info *step, yure_force_sample *samples,
                            uint32_t count)
{
    (void)step;
    for (uint32_t i = 0; i < count; i++)
        if (roll_index(user, 4) == 0)
            v_store(roll_vec(user, FLT_MAX), samples[i].acceleration);
}

Test(properties, output_stays_finite_under_forces_that_overflow)
{
    for (int seed = 0; seed < seed_count(); seed++) {
        scene *s = mischievous_scene(seed);
        dice d = {(uint64_t)seed};
        bool sound = true;
        s->frame.custom_force = fling_particles;
        s->frame.sample_wind = NULL;
        s->frame.sweep_world = NULL;
        s->frame.user = &d;
        for (int frame = 0; frame < 10; frame++) {
            scene_frame(s, 0.11);
            sound &= is_finite_and_unit(s);
        }
        cr_expect(sound, "seed %d", seed);
    }
}

typedef enum filling { NANS, ZEROS, HUGE_VALUES, NOISE, FILLINGS } filling;

static void fill(unsigned char *bytes, size_t size, filling with)
{
    const int plain[] = {0xff, 0, 0x7e};
    uint32_t state = 1;
    if (with != NOISE)
        memset(bytes, plain[with], size);
    for (size_t i = 0; i < size && with == NOISE; i++)
        bytes[i] = (unsigned char)((state = state * 1664525U + 1013904223U) >> 24);
}

static uint64_t hash_with(int seed, int32_t simd, filling with)
{
    scene *s = mischievous_scene(seed);
    dice d = {(uint64_t)seed};
    uint64_t hash = 0;
    s->settings.simd = simd;
    scene_start(s);
    for (int frame = 0; frame < FRAMES; frame++) {
        make_mischief(s, &d);
        double delta_time = mischievous_delta_time(&d);
        s->time += delta_time;
        scene_prepare(s, delta_time);
        fill(s->frame.scratch, s->frame.scratch_size, with);
        MUST(yure_node_evaluate(s->node, &s->frame, NULL));
        for (size_t i = 0; i < s->def.bone_count * sizeof *s->shown; i++)
            hash = hash * 31 + ((const unsigned char *)s->shown)[i];
        yure_counters c = scene_counters(s);
        hash = hash * 31 + c.contacts + c.micro_steps + c.link_sweeps + c.resting_particles;
    }
    return hash;
}

Test(properties, neither_the_back_end_nor_what_scratch_held_changes_a_bit)
{
    for (int seed = 0; seed < seed_count() / 2; seed++) {
        uint64_t expected = hash_with(seed, YURE_SIMD_SCALAR, NANS);
        ON_EACH_BACKEND (simd) {
            filling with = simd == YURE_SIMD_SCALAR ? 1 + seed % 3 : (seed + simd) % FILLINGS;
            cr_expect_eq(hash_with(seed, simd, with), expected, "seed %d on %s, filling %d", seed,
                         yure_simd_name(simd), with);
        }
    }
}

// Damping 0.1 is the least that is promised, so half of the chains have just that.
static scene *short_chain(int seed)
{
    dice d = {(uint64_t)seed};
    scene *s = scene_new(1);
    int bones = seed % 2 ? 12 : 1 + roll_index(&d, 12);
    double length = roll(&d, 0.02, 0.12);
    vec direction = VEC(0, -1, 0);
    scene_add_bone(s, NULL, YURE_NONE, VEC(0.1, 1.6, 0.1));
    for (int bone = 0; bone < bones; bone++) {
        direction = v_unit(v_add(direction, roll_vec(&d, 0.4)));
        scene_add_bone(s, NULL, bone, v_times(direction, length));
    }
    yure_tuning *tuning = &scene_add_chain(s, 0)->tuning;
    tuning->damping = (float)fmax(roll(&d, -0.5, 0.7), 0.1);
    tuning->stiffness = (float)pow(10, roll(&d, -2, 0));
    tuning->gravity[1] = roll_index(&d, 3) ? -9.8F : 0;
    tuning->limit_angle = roll_index(&d, 3) ? 0 : (float)roll(&d, 10, 90);
    s->motion = shake;
    return s;
}

Test(properties, a_damped_chain_of_up_to_12_bones_comes_to_rest)
{
    for (int seed = 0; seed < seed_count() / 2; seed++) {
        scene *s = short_chain(seed);
        s->settings.max_substeps = 15;
        scene_play(s, 4, 60);
        double step = play_for_speed(s, (int)s->def.bone_count - 1, 60, 1) / 60;
        cr_expect(step < 1e-4 && !strstr(s->warning, "flutter"), "seed %d: %g m a step. %s", seed,
                  step, s->warning);
    }
}
