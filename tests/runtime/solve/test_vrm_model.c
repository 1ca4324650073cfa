// Seeded random rigs of VRM chains against the formula of its specification.
#include "runtime/oracle/springs.h"
#include "runtime/scenes/random_rig.h"

enum { AS_JOINTS = 1, WITH_CENTER = 2, COLLIDING = 4 };

static int first_child(const scene *s, int parent)
{
    for (int bone = parent + 1; bone < (int)s->def.bone_count; bone++)
        if (s->bones[bone].parent == parent)
            return bone;
    return YURE_NONE;
}

// Returns a joint with the chain's values.
static spring_joint make_spring(yure_chain_def *chain, dice *d, bool has_center)
{
    yure_tuning *tuning = &chain->tuning;
    yure_tuning_init(tuning, 1);
    chain->model = YURE_MODEL_VRM;
    chain->excluded_count = 0;
    chain->all_colliders = true;
    tuning->damping = (float)roll(d, 0.4, 0.9);
    tuning->stiffness = (float)roll(d, 0.5, 2);
    v_store(roll_vec(d, 0.3), tuning->gravity);
    tuning->space = has_center ? YURE_SPACE_BONE : YURE_SPACE_WORLD;
    tuning->world_damping_location = tuning->world_damping_rotation = 1;
    return (spring_joint){.sways = true,
                          .center = has_center ? chain->base_bone : YURE_NONE,
                          .drag = tuning->damping,
                          .stiffness = tuning->stiffness,
                          .radius = tuning->radius,
                          .gravity = v_load(tuning->gravity)};
}

// VRM 0.x: every descendant aims at its first child, and a leaf at 7 cm on from its parent.
static void spread_from(springs *all, const scene *s, int root, spring_joint like)
{
    bool is_under[SCENE_BONES] = {false};
    for (int bone = root; bone < (int)s->def.bone_count; bone++) {
        is_under[bone] = bone == root || is_under[s->bones[bone].parent];
        xform rest = x_load(&s->bones[bone].rest);
        like.tail = first_child(s, bone);
        like.tip = q_rotate(q_inverse(rest.rotation), v_times(v_unit(rest.translation), 0.07));
        if (is_under[bone])
            all->joints[bone] = like;
    }
}

// VRM 1.0: listed joints with values of their own, some of which skip a node.
static void list_joints(springs *all, const scene *s, yure_chain_def *chain, spring_joint like,
                        dice *d)
{
    yure_joint_def joints[SCENE_ITEMS];
    for (int bone = chain->roots[0]; bone != YURE_NONE;) {
        int tail = first_child(s, bone);
        if (tail != YURE_NONE && first_child(s, tail) != YURE_NONE && roll_index(d, 3) == 0)
            tail = first_child(s, tail);
        yure_joint_def *joint = &joints[chain->joint_count++];
        yure_joint_def_init(joint, sizeof *joint);
        joint->bone = bone;
        joint->damping = (float)roll(d, 0.7, 1.1);
        joint->stiffness = (float)roll(d, 0.5, 2);
        joint->radius = (float)roll(d, 0, 1.5);
        v_store(roll_vec(d, 0.2), joint->gravity);
        all->joints[bone] = (spring_joint){.sways = tail != YURE_NONE,
                                           .tail = tail,
                                           .center = like.center,
                                           .drag = like.drag * joint->damping,
                                           .stiffness = like.stiffness * joint->stiffness,
                                           .radius = like.radius * joint->radius,
                                           .gravity = v_add(like.gravity, v_load(joint->gravity))};
        bone = tail;
    }
    chain->joints = scene_keep(joints, chain->joint_count * sizeof *joints);
    chain->root_count = 0;
}

static scene *spring_scene(springs *all, int seed, unsigned options)
{
    scene *s = random_scene(seed, options & COLLIDING ? WITH_COLLIDERS : 0);
    dice d = {(uint64_t)seed};
    s->frame.pose_space = seed % 2;
    v_store(VEC(0, 0, 0), s->frame.wind);
    for (uint32_t i = 0; i < s->def.collider_count; i++) {
        yure_shape *shape = &s->colliders[i].shape;
        if (shape->kind == YURE_SHAPE_BOX || shape->tapered) { // VRM has neither.
            *shape = capsule_shape(VEC(-0.1, 0, 0), VEC(0.1, -0.1, 0), 0.5);
            shape->inside = true;
        }
    }
    for (yure_chain_def *chain = s->chains; chain < s->chains + s->def.chain_count; chain++) {
        spring_joint like = make_spring(chain, &d, options & WITH_CENTER);
        chain->tip_length = options & AS_JOINTS ? 0 : 0.07F;
        v_store(VEC(0, 0, 0), chain->tip_axis);
        if (options & AS_JOINTS)
            list_joints(all, s, chain, like, &d);
        for (uint32_t i = 0; i < chain->root_count; i++)
            spread_from(all, s, chain->roots[i], like);
    }
    return s;
}

// Returns how often the colliders were hit. A run ends when a joint has swung past 120 degrees,
// where the formula spins a bone about itself and Yure does not.
static int compare_with_formula(unsigned options, int frames)
{
    int hits = 0, compared = 0;
    for (int seed = 0; seed < 24; seed++) {
        springs all = {0};
        scene *s = spring_scene(&all, seed, options);
        double distance = 0, angle = 0;
        for (; s->frames <= frames && all.widest_swing < 120; compared++) {
            scene_frame(s, s->frames ? 1.0 / 60 : 0);
            springs_follow(&all, s);
            for (int bone = 0; bone < (int)s->def.bone_count; bone++) {
                xform shown =
                    x_compose(x_load_placement(&s->frame.component), scene_shown(s, bone));
                distance =
                    worse(distance, v_distance(shown.translation, all.world[bone].translation));
                angle = worse(angle, q_angle(shown.rotation, all.world[bone].rotation));
            }
        }
        cr_expect(distance < 1e-4 && angle < 0.1, "seed %d: %g m, %g degrees", seed, distance,
                  angle);
        hits += all.hits;
    }
    cr_expect_gt(compared, 16 * frames);
    return hits;
}

Test(vrm_model, roots_with_side_branches)
{
    compare_with_formula(0, 60);
}

Test(vrm_model, joints_with_skipped_nodes)
{
    compare_with_formula(AS_JOINTS, 60);
}

Test(vrm_model, centers)
{
    compare_with_formula(WITH_CENTER, 60);
    compare_with_formula(WITH_CENTER | AS_JOINTS, 60);
}

// Few frames, since chains caught between colliders magnify rounding.
Test(vrm_model, colliders)
{
    cr_expect_gt(compare_with_formula(COLLIDING, 4), 500);
    cr_expect_gt(compare_with_formula(COLLIDING | WITH_CENTER | AS_JOINTS, 4), 100);
}
