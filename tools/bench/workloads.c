#include "workloads.h"

#include "authoring/transform.h"

#include <math.h>

#define HERO .strands = 32, .bones = 6, .spheres = true, .capsules = true
#define SKIRT .strands = 16, .bones = 6, .capsules = true, .ring = true
#define TAIL .strands = 1, .bones = 12
#define BONE .strands = 1, .bones = 1
#define BARE .strands = 32, .bones = 6
#define GAME .strand = true, .swept = true, .local_pose = true, .jitter = BENCH_JITTER

static const bench_workload WORKLOADS[] = {
    {"game-hero", "hero, with the defaults, a local pose and uneven frames", HERO, GAME},
    {"game-skirt", "skirt, likewise", SKIRT, GAME},
    {"game-tail", "tail, likewise", TAIL, GAME},
    {"game-crowd", "crowd, likewise", HERO, GAME, .characters = 200},
    {"game-bone", "bone, likewise", BONE, GAME},
    {"game-kick", "game-skirt, with one high kick", SKIRT, GAME, .kicks = true},
    {"game-rest", "game-hero, standing still", HERO, GAME, .still = true},
    {"game-free", "game-hero, without its colliders", BARE, GAME},
    {"game-far", "game-free, with 8 colliders, none near", BARE, GAME, .far_colliders = 8},
    {"game-giant", "10 game-heroes in one rig", HERO, GAME, .more_copies = 9},
    {"hero", "32 strands of 6 bones, 4 spheres and 4 capsules", HERO, .every_backend = true},
    {"hero-jitter", "hero, with frames of 1/60 s +-2%", HERO, .jitter = BENCH_JITTER},
    {"hero-strand", "hero, under the strand model", HERO, .strand = true},
    {"skirt", "16 strands of 6, 4 capsules and 96 links", SKIRT, .every_backend = true},
    {"tail", "1 strand of 12", TAIL, .every_backend = true},
    {"bone", "1 strand of 1", BONE},
    {"crowd", "200 heroes, each with its own pose", HERO, .characters = 200},
    {"crowd-2000", "2,000 heroes", HERO, .characters = 2000},
    {"crowd-2-threads", "crowd, on two threads", HERO, .characters = 200, .threads = 2},
    {"hero-free", "hero, without its colliders", BARE, .every_backend = true},
    {"hero-30", "hero at 30 fps", HERO, .fps = 30},
    {"hero-144", "hero at 144 fps", HERO, .fps = 144},
    {"hero-local", "hero, with a parent-local pose", HERO, .local_pose = true},
    {"hero-far", "hero, with 64 more colliders, none near", HERO, .far_colliders = 64},
    {"hero-vrm", "hero, under the VRM model", HERO, .vrm = true},
    {"hero-hold", "hero-jitter, shown by hold", HERO, .jitter = BENCH_JITTER, .hold = true},
    {"hero-legacy", "hero-jitter, on the legacy path", HERO, .jitter = BENCH_JITTER,
     .legacy = true},
    {"hero-divided", "hero, with automatic substeps", HERO, .divides = true},
    {"hero-asleep", "hero, still and asleep", HERO, .still = true, .sleeps = true},
    {"skirt-swept", "skirt, with swept contact", SKIRT, .swept = true},
    {"skirt-converged", "skirt, with up to 8 + 8 sweeps to 0.1 mm", SKIRT, .converges = true},
    {"skirt-explicit", "skirt, with explicit links of muscle", SKIRT, .explicit_links = true},
    {"skirt-worst", "skirt-swept, 16 steps a frame, thrashed by its legs", SKIRT, .swept = true,
     .fps = 3.75, .max_substeps = 16, .thrashes = true},
};

const bench_workload *bench_workload_at(size_t index)
{
    return index < sizeof WORKLOADS / sizeof WORKLOADS[0] ? &WORKLOADS[index] : NULL;
}

enum { UNITS_PER_METER = 100, SHAPES = 4 };

static const double LOOP_SECONDS = 4;

// Bone 0 is the strands' parent. Each strand's root and bones follow, then a bone per collider.

static uint32_t first_collider_bone(const bench_workload *workload)
{
    return 1 + workload->strands * (workload->bones + 1);
}

static uint32_t collider_count(const bench_workload *workload)
{
    return SHAPES * (workload->spheres + workload->capsules) + workload->far_colliders;
}

static uint32_t bones_in_a_copy(const bench_workload *workload)
{
    return first_collider_bone(workload) + collider_count(workload);
}

uint32_t bench_workload_bones(const bench_workload *workload)
{
    return workload->strands * workload->bones * (1 + workload->more_copies);
}

static bool is_capsule(const bench_workload *workload, uint32_t collider)
{
    return workload->capsules && collider / SHAPES == (uint32_t)workload->spheres;
}

static dquat about(double x, double y, double z, double radians)
{
    return dquat_about((dvec3){x, y, z}, radians);
}

// Swings a leg about its top, up to 100 degrees and back in 0.6 s.
static void kick(local_transform *leg, dquat azimuth, double u)
{
    const double phase = fmin(fmax((u / FULL_TURN * LOOP_SECONDS - 1) / 0.6, 0), 1);
    const dquat lift = about(0, 1, 0, -50 * RADIANS_PER_DEGREE * (1 - cos(FULL_TURN * phase)));
    const dvec3 top = dquat_rotate(azimuth, (dvec3){6, 0, 132.5});
    leg->rotation = dquat_mul(azimuth, lift);
    leg->translation = dvec3_add(top, dquat_rotate(leg->rotation, (dvec3){0, 0, -17.5}));
}

static local_transform collider_bone(const bench_workload *workload, uint32_t collider, double u)
{
    const double k = collider % SHAPES;
    local_transform bone = LOCAL_IDENTITY;
    if (is_capsule(workload, collider)) {
        const dquat azimuth = about(0, 0, 1, (k + 0.5) * FULL_TURN / 4);
        bone.translation = dquat_rotate(azimuth, (dvec3){6, 0, 115});
        bone.rotation = dquat_mul(azimuth, about(0, 1, 0, 0.3 * sin(4 * u + k)));
        if (workload->kicks && k == 0)
            kick(&bone, azimuth, u);
        if (workload->thrashes) // Across the skirt and back in two frames, 2 cm a step.
            bone.translation = dquat_rotate(azimuth, (dvec3){6 + 16 * cos(7 * u + k), 0, 115});
    } else if (workload->spheres && collider < SHAPES) {
        bone.translation = dquat_rotate(about(0, 0, 1, k * FULL_TURN / 4),
                                        (dvec3){5 + 3 * sin(2 * u + k), 0, 134});
    } else {
        bone.translation =
            dquat_rotate(about(0, 0, 1, collider + 0.1 * sin(u)), (dvec3){200, 0, 2.0 * collider});
    }
    return bone;
}

static int32_t parent_of(const bench_workload *workload, uint32_t bone)
{
    const uint32_t own = bone % bones_in_a_copy(workload);
    if (own == 0 || own >= first_collider_bone(workload))
        return YURE_NONE;
    return (int32_t)((own - 1) % (workload->bones + 1) == 0 ? bone - own : bone - 1);
}

// `u` goes once round a circle in the loop.
static local_transform first_copys_bone(const bench_workload *workload, uint32_t bone, double u)
{
    local_transform local = LOCAL_IDENTITY;
    if (bone >= first_collider_bone(workload))
        return collider_bone(workload, bone - first_collider_bone(workload), u);
    if (bone == 0) {
        local.translation = (dvec3){4 * sin(2 * u), 3 * sin(3 * u), 150 + 2 * sin(8 * u)};
        local.rotation =
            dquat_mul(about(0, 0, 1, 0.6 * sin(2 * u)), about(1, 0, 0, 0.25 * sin(3 * u)));
    } else if (parent_of(workload, bone) == 0) {
        const uint32_t strand = (bone - 1) / (workload->bones + 1);
        const double azimuth = FULL_TURN * strand / workload->strands;
        local.translation = (dvec3){15 * cos(azimuth), 15 * sin(azimuth), 0};
    } else {
        local.translation = (dvec3){0, 0, -8};
    }
    return local;
}

static local_transform local_bone(const bench_workload *workload, uint32_t bone, double u)
{
    const uint32_t copy = bone / bones_in_a_copy(workload);
    local_transform local = first_copys_bone(workload, bone % bones_in_a_copy(workload), u);
    if (parent_of(workload, bone) == YURE_NONE)
        local.translation.z += 300.0 * copy;
    return local;
}

static void fill_frame(const bench_workload *workload, bench_loop *loop, uint32_t frame, double u)
{
    yure_transform *pose = loop->poses + (size_t)frame * loop->bone_count;
    for (uint32_t bone = 0; bone < loop->bone_count; ++bone) {
        local_transform transform = local_bone(workload, bone, u);
        const int32_t parent = parent_of(workload, bone);
        if (parent != YURE_NONE && !workload->local_pose) {
            const local_transform above = local_from_floats(&pose[parent]);
            transform.translation =
                dvec3_add(above.translation, dquat_rotate(above.rotation, transform.translation));
            transform.rotation = above.rotation;
        }
        pose[bone] = local_to_floats(&transform);
    }
    // VRM has no world damping, so its character moves only as much as the others feel.
    const double share = workload->vrm ? 0.2 : 1;
    yure_placement *component = &loop->components[frame];
    *component = (yure_placement){.position = {share * 100 * sin(u), share * 50 * sin(2 * u), 0},
                                  .scale = {1, 1, 1}};
    dquat_to_floats(about(0, 0, 1, share * 0.8 * sin(u)), component->rotation);
}

void bench_loop_allocate(bench_loop *loop, asset_pool *pool)
{
    loop->poses =
        pool_alloc(pool, (size_t)loop->frame_count * loop->bone_count, sizeof *loop->poses);
    loop->components = pool_alloc(pool, loop->frame_count, sizeof *loop->components);
    loop->delta_times = pool_alloc(pool, loop->frame_count, sizeof *loop->delta_times);
}

void bench_loop_pace(bench_loop *loop, double fps, double jitter)
{
    uint32_t random = 1;
    for (uint32_t frame = 0; frame < loop->frame_count; ++frame) {
        random = random * 1664525U + 1013904223U;
        loop->delta_times[frame] = (1 + jitter * (random / 2147483648.0 - 1)) / fps;
    }
}

static void fill_loop(const bench_workload *workload, bench_loop *loop, asset_pool *pool)
{
    const double fps = workload->fps > 0 ? workload->fps : 60;
    loop->frame_count = (uint32_t)lround(LOOP_SECONDS * fps);
    bench_loop_allocate(loop, pool);
    bench_loop_pace(loop, fps, workload->jitter);
    double time = 0;
    for (uint32_t frame = 0; frame < loop->frame_count; ++frame) {
        time += loop->delta_times[frame];
        fill_frame(workload, loop, frame, workload->still ? 0 : FULL_TURN * time / LOOP_SECONDS);
    }
    yure_settings_init(&loop->settings, sizeof loop->settings);
    loop->settings.fixed_substepping = !workload->legacy;
    loop->settings.presentation =
        workload->hold ? YURE_PRESENTATION_HOLD : YURE_PRESENTATION_SMOOTH;
    loop->settings.max_substeps = workload->max_substeps > 0 ? workload->max_substeps : 4;
    loop->pose_space = workload->local_pose ? YURE_POSE_LOCAL : YURE_POSE_COMPONENT;
}

static void describe_chain(const bench_workload *workload, yure_chain_def *chain, asset_pool *pool)
{
    const uint32_t count = workload->strands * (1 + workload->more_copies);
    int32_t *roots = pool_alloc(pool, count, sizeof *roots);
    for (uint32_t i = 0; i < count; ++i)
        roots[i] = (int32_t)(i / workload->strands * bones_in_a_copy(workload) + 1 +
                             i % workload->strands * (workload->bones + 1));
    yure_chain_def_init(chain, sizeof *chain, UNITS_PER_METER);
    chain->model = workload->strand ? YURE_MODEL_STRAND : YURE_MODEL_KAWAII;
    chain->roots = roots;
    chain->root_count = count;
    chain->tuning.radius = 2;
    chain->tuning.limit_angle = workload->vrm ? 0 : 60;
    chain->tuning.gravity[2] = workload->vrm ? -16.3F : -980;
    if (workload->vrm) {
        chain->model = YURE_MODEL_VRM;
        chain->tuning.stiffness = 0.24F;
        chain->tuning.space = YURE_SPACE_WORLD;
    }
}

static void describe_skeleton(const bench_workload *workload, yure_rig_def *def, asset_pool *pool)
{
    def->collider_count = collider_count(workload) * (1 + workload->more_copies);
    def->bone_count = bones_in_a_copy(workload) * (1 + workload->more_copies);
    yure_bone_def *bones = pool_alloc(pool, def->bone_count, sizeof *bones);
    yure_collider_def *colliders = pool_alloc(pool, def->collider_count, sizeof *colliders);
    for (uint32_t i = 0; i < def->bone_count; ++i) {
        const local_transform rest = local_bone(workload, i, 0);
        yure_bone_def_init(&bones[i], sizeof bones[i]);
        bones[i].parent = parent_of(workload, i);
        bones[i].rest = local_to_floats(&rest);
    }
    for (uint32_t i = 0; i < def->collider_count; ++i) {
        yure_collider_def_init(&colliders[i], sizeof colliders[i]);
        const uint32_t own = i % collider_count(workload);
        colliders[i].bone = (int32_t)(i / collider_count(workload) * bones_in_a_copy(workload) +
                                      first_collider_bone(workload) + own);
        colliders[i].shape.radius = 9;
        if (is_capsule(workload, own))
            colliders[i].shape = (yure_shape){YURE_SHAPE_CAPSULE, .from = {0, 0, 17.5F},
                                              .to = {0, 0, -17.5F}, .radius = 6};
    }
    def->bones = bones;
    def->colliders = colliders;
}

const yure_rig_def *bench_workload_rig(const bench_workload *workload, asset_pool *pool)
{
    yure_rig_def *def = pool_alloc(pool, 1, sizeof *def);
    yure_chain_def *chain = pool_alloc(pool, 1, sizeof *chain);
    yure_link_def *ring = pool_alloc(pool, 1, sizeof *ring);
    yure_rig_def_init(def, sizeof *def, UNITS_PER_METER);
    describe_skeleton(workload, def, pool);
    describe_chain(workload, chain, pool);
    def->chains = chain;
    def->chain_count = 1;

    yure_link_def_init(ring, sizeof *ring);
    ring->kind = YURE_LINK_RING;
    ring->ring = chain->roots;
    ring->ring_count = chain->root_count;
    def->links = ring;
    def->link_count = workload->ring;
    def->contact = workload->swept ? YURE_CONTACT_SWEPT : YURE_CONTACT_POINT;
    def->auto_substeps.enabled = workload->divides;
    def->sleep.enabled = workload->sleeps;
    if (workload->converges) {
        def->link_iterations_before = def->link_iterations_after = 8;
        def->link_tolerance = 0.01F;
    }
    if (workload->explicit_links) {
        def->link_mode = YURE_LINKS_EXPLICIT;
        ring->compliance = yure_material_compliance(YURE_MATERIAL_MUSCLE);
    }
    return def;
}

bench_loop bench_workload_loop(const bench_workload *workload, asset_pool *pool)
{
    bench_loop loop = {.bone_count = bones_in_a_copy(workload) * (1 + workload->more_copies)};
    fill_loop(workload, &loop, pool);
    return loop;
}
