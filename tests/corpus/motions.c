#include "corpus.h"

#include "formats/bvh/bvh.h"
#include "support/paths.h"

#include <stdlib.h>

enum { CAPTURE_RATE = 120 };

static const vec DOWN = {0, -1, 0};
static const double LEG_LENGTH = 0.84;

stance standing(void)
{
    return (stance){VEC(0, 1, 0), NO_TURN, NO_TURN, NO_TURN, {{DOWN, DOWN}, {DOWN, DOWN}},
                    {0, 0, 0}};
}

static stance blend(stance from, stance to, double share)
{
    from.hips = v_lerp(from.hips, to.hips, share);
    from.turn = q_slerp(from.turn, to.turn, share);
    from.chest = q_slerp(from.chest, to.chest, share);
    from.head = q_slerp(from.head, to.head, share);
    for (int i = 0; i < 4; i++) {
        vec *way = &from.legs[i / 2][i % 2];
        *way = q_rotate(q_slerp(NO_TURN, q_arc(*way, to.legs[i / 2][i % 2]), share), *way);
    }
    return from;
}

static vec joint(const skeleton_tree *skeleton, const world_transform *world, int role)
{
    dvec3 at = world[skeleton->roles[role]].position;
    return VEC(at.x, at.y, at.z);
}

static quat turn_from_rest(const skeleton_tree *skeleton, const world_transform *world, int role)
{
    dquat now = world[skeleton->roles[role]].rotation;
    dquat rest = skeleton->rest_world[skeleton->roles[role]].rotation;
    return q_mul((quat){now.x, now.y, now.z, now.w}, (quat){-rest.x, -rest.y, -rest.z, rest.w});
}

static stance read_stance(const skeleton_tree *skeleton, const world_transform *world)
{
    stance pose = standing();
    double leg_length = 0;
    pose.turn = turn_from_rest(skeleton, world, ROLE_HIPS);
    const quat back = q_inverse(pose.turn);
    pose.chest = q_mul(back, turn_from_rest(skeleton, world, ROLE_CHEST));
    pose.head = q_mul(back, turn_from_rest(skeleton, world, ROLE_HEAD));
    for (int i = 0; i < 4; i++) {
        int role = ROLE_LEFT_UPPER_LEG + i / 2 * ROLE_SIDE_STRIDE + i % 2;
        vec bone = v_sub(joint(skeleton, world, role + 1), joint(skeleton, world, role));
        pose.legs[i / 2][i % 2] = q_rotate(back, v_unit(bone));
        leg_length += v_length(bone) / 2;
    }
    pose.hips = v_times(joint(skeleton, world, ROLE_HIPS), LEG_LENGTH / leg_length);
    return pose;
}

static stance capture_at(const motion *m, double time)
{
    double frame = clamped((time - 1) * CAPTURE_RATE, 0, m->frame_count - 1.001);
    stance pose = blend(m->frames[(int)frame], m->frames[(int)frame + 1], fmod(frame, 1));
    stance upright = standing();
    double size = hypot(pose.turn.y, pose.turn.w);
    upright.hips = pose.hips;
    upright.turn = (quat){0, pose.turn.y / size, 0, pose.turn.w / size};
    return blend(upright, pose, eased(time, 0.3, 1) - eased(time, m->length - 0.7, m->length));
}

motion capture(const char *name)
{
    const char *path = test_shared_path(test_format("assets/motion/%s", name));
    yure_arena arena = {0};
    asset_log log = {0};
    skeleton_tree skeleton;
    model_clip clip;
    cr_assert(bvh_read(path, test_read_file(path, NULL), &arena, &skeleton, &clip, &log), "%s",
              log.error.message);
    const int count = (int)((clip.end - clip.start) * CAPTURE_RATE);
    stance *frames = test_keep(calloc((size_t)count, sizeof *frames));
    local_transform *local = test_keep(calloc(skeleton.node_count, sizeof *local));
    world_transform *world = test_keep(calloc(skeleton.node_count, sizeof *world));
    skeleton_rest_pose(&skeleton, local);
    for (int i = 0; i < count; i++) {
        clip_sample(&clip, clip.start + (double)i / CAPTURE_RATE, 0, local);
        skeleton_compose(&skeleton, local, NULL, world);
        frames[i] = read_stance(&skeleton, world);
    }
    yure_arena_release(&arena);
    return (motion){.at = capture_at,
                    .length = 1.7 + (double)count / CAPTURE_RATE,
                    .frames = frames,
                    .frame_count = count};
}

// `heading` is in degrees from +X towards +Z.
static vec swung(double heading, double angle)
{
    return q_rotate(q_about(q_rotate(q_about(DOWN, heading), VEC(0, 0, 1)), angle), DOWN);
}

static void raise_leg(stance *pose, int leg, double heading, double angle, double knee)
{
    pose->legs[leg][0] = swung(heading, angle);
    pose->legs[leg][1] = q_rotate(q_arc(DOWN, pose->legs[leg][0]), swung(270, knee));
}

// Draws in this order, whatever order a compiler gives to arguments.
static motion drawn(int seed, motion least, motion most)
{
    dice d = {(uint64_t)seed * 131 + 7};
    least.heading = roll(&d, least.heading, most.heading);
    least.angle = roll(&d, least.angle, most.angle);
    least.knee = roll(&d, least.knee, most.knee);
    least.lean = roll(&d, least.lean, most.lean);
    least.duration = roll(&d, least.duration, most.duration);
    least.leg = roll_index(&d, 2);
    return least;
}

static stance kick_at(const motion *m, double time)
{
    stance pose = standing();
    double lift = eased(time, 0.5, 0.5 + m->duration) - eased(time, 1.3, m->length);
    raise_leg(&pose, m->leg, m->heading, m->angle * lift, m->knee * sin(M_PI * lift));
    return pose;
}

motion high_kick(int seed)
{
    return drawn(seed, (motion){.at = kick_at, .length = 1.7, .angle = 75, .duration = 0.15},
                 (motion){.heading = 360, .angle = 150, .knee = 100, .duration = 0.35});
}

// Its `lean` is its speed, in metres a second.
static stance gale_at(const motion *m, double time)
{
    stance pose = standing();
    double strength =
        (eased(time, 0.2, 0.5) - eased(time, 2.5, m->length)) * (1 + 0.4 * sin(9 * time));
    pose.wind = v_times(swung(m->heading, m->angle), m->lean * strength);
    return pose;
}

motion gale(int seed)
{
    return drawn(seed, (motion){.at = gale_at, .length = 2.7, .angle = 90, .lean = 8},
                 (motion){.heading = 360, .angle = 140, .lean = 60});
}

static stance cartwheel_at(const motion *m, double time)
{
    stance pose = standing();
    double done = eased(time, m->length - m->duration, m->length);
    pose.turn = q_about(swung(m->heading, 90), 360 * done);
    pose.hips.x = 2 * done;
    for (int leg = 0; leg < 2; leg++)
        raise_leg(&pose, leg, 180 * leg, m->angle * sin(M_PI * done), 0);
    return pose;
}

motion cartwheel(int seed)
{
    return drawn(seed, (motion){.at = cartwheel_at, .length = 3.5, .duration = 1},
                 (motion){.heading = 360, .angle = 60, .duration = 3.2});
}

// Its `heading` spreads the knees.
static stance sitting(const motion *m, double share)
{
    stance pose = standing();
    pose.turn = q_about(VEC(-1, 0, 0), m->lean * share);
    for (int leg = 0; leg < 2; leg++)
        raise_leg(&pose, leg, 90 + (leg ? m->heading : -m->heading), m->angle * share,
                  m->knee * share);
    return pose;
}

static stance rising_at(const motion *m, double time)
{
    return sitting(m, 1 - eased(time, 1, m->length));
}

motion seated_start(int seed)
{
    return drawn(seed, (motion){.at = rising_at, .length = 2, .angle = 70, .knee = 60},
                 (motion){.heading = 25, .angle = 125, .knee = 130, .lean = 20});
}

static stance breathing_at(const motion *m, double time)
{
    stance pose = sitting(m, eased(time, 0.2, 1.2));
    double breath = sin(M_PI / 2 * time);
    pose.hips.y += 0.003 * breath;
    pose.turn = q_mul(q_about(VEC(1, 0, 0), 0.5 * breath), pose.turn);
    return pose;
}

motion knees_up(int seed)
{
    motion sat = drawn(seed, (motion){.at = breathing_at, .length = 5, .angle = 60, .knee = 60},
                       (motion){.heading = 25, .angle = 125, .knee = 130, .lean = 30});
    sat.lean = seed % 3 == 2 ? 90 : sat.lean;
    return sat;
}
