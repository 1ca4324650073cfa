#include "vrm_rig.h"

#include "authoring/unique_names.h"

#include <math.h>
#include <string.h>
#include <yure/units.h>

/// In metres, at scale 1.
static const double TAIL_LENGTH = 0.07;

typedef struct node_use {
    const vrm_joint *joint;
    bool is_continued; ///< A joint of the same spring aims at it.
    /// All below it sways with its values, and as a root's bones do. So its name says it all.
    bool is_plain;
    bool is_rooted; ///< At or below a plain bone that hangs from no spring, which becomes a root.
    double size;    ///< The character's scale there.
} node_use;

typedef struct chain_origin {
    const vrm_joint *first;
    int32_t *roots;
} chain_origin;

typedef struct conversion {
    const skeleton_tree *skeleton;
    const vrm_springs *from;
    yure_arena *arena;
    yure_rig_def *def;
    double units;                 ///< In a metre, in the nodes' own spaces.
    node_use *uses;               ///< By node.
    yure_chain_def *shared;       ///< By spring: its centre and colliders.
    yure_collider_def *colliders; ///< Room for YURE_MAX_COLLIDERS.
    yure_chain_def *chains;
    chain_origin *origins; ///< By chain.
    yure_name_index chain_names, collider_names;
} conversion;

static float bounded(double amount)
{
    return (float)fmax(-YURE_MAX_MAGNITUDE, fmin(amount, YURE_MAX_MAGNITUDE));
}

/// VRM measures at the character's unscaled size, and a rig in the component's units.
static float scaled(const conversion *work, int32_t node, double amount)
{
    return bounded(node == YURE_NONE ? amount : amount * work->uses[node].size);
}

static float tail_length(const conversion *work, int32_t node)
{
    return bounded(TAIL_LENGTH * work->units * world_mean_scale(&work->skeleton->rest_world[node]));
}

/// The body's scale is the character's size. A joint's own, or a childless node's, only sizes a
/// mesh there, as in three-vrm's samples.
static void find_sizes(conversion *work)
{
    const skeleton_tree *skeleton = work->skeleton;
    for (uint32_t i = work->from->joint_count; i-- > 0;)
        work->uses[work->from->joints[i].values.bone].joint = &work->from->joints[i];
    for (uint32_t rank = 0; rank < skeleton->node_count; ++rank) {
        int32_t node = skeleton->order[rank], parent = skeleton->nodes[node].parent;
        node_use *use = &work->uses[node];
        if (!use->joint && skeleton->nodes[node].first_child != YURE_NONE)
            use->size = world_mean_scale(&skeleton->rest_world[node]);
        else
            use->size = parent == YURE_NONE ? 1 : work->uses[parent].size;
    }
}

/// A scale may be a character's size, or may only bring centimetres to metres.
static double guess_own_units(const skeleton_tree *skeleton, yure_arena *arena, double size)
{
    yure_bone_def *bones = skeleton_bone_defs(skeleton, arena);
    for (uint32_t i = 0; bones && i < skeleton->node_count; ++i)
        bones[i].rest.scale[0] = bones[i].rest.scale[1] = bones[i].rest.scale[2] = 1;
    return yure_guess_units(bones, skeleton->node_count, (float)size);
}

static int32_t add_collider(conversion *work, yure_collider_def collider)
{
    uint32_t index = work->def->collider_count++;
    collider.name = name_by_count(
        &work->collider_names, work->arena, index,
        collider.bone == YURE_NONE ? "collider" : work->skeleton->nodes[collider.bone].name);
    work->colliders[index] = collider;
    return (int32_t)index;
}

static bool same_collider(const yure_collider_def *first, const yure_collider_def *second)
{
    const yure_shape *a = &first->shape;
    const yure_shape *b = &second->shape;
    return first->bone == second->bone && a->kind == b->kind && a->radius == b->radius &&
           a->inside == b->inside && same_floats(a->center, b->center) &&
           same_floats(a->from, b->from) && same_floats(a->to, b->to) &&
           same_floats(a->normal, b->normal);
}

/// A rig meets colliders in the order of its own list, and a spring in the order of its groups.
/// Where those disagree, the collider is listed again further down.
static int32_t collider_after(conversion *work, int32_t collider, int32_t previous)
{
    if (collider > previous)
        return collider;
    for (int32_t i = previous + 1; i < (int32_t)work->def->collider_count; ++i)
        if (same_collider(&work->colliders[i], &work->colliders[collider]))
            return i;
    return work->def->collider_count < YURE_MAX_COLLIDERS
               ? add_collider(work, work->colliders[collider])
               : collider;
}

static void share_spring(conversion *work, const vrm_spring *spring, yure_chain_def *chain)
{
    yure_chain_def_init(chain, sizeof *chain, 1);
    chain->model = YURE_MODEL_VRM;
    chain->tuning.space = YURE_SPACE_WORLD;
    if (spring->center != YURE_NONE) {
        bool is_bone = spring->center != VRM_CENTER_COMPONENT;
        chain->base_bone = is_bone ? spring->center : YURE_NONE;
        chain->tuning.space = is_bone ? YURE_SPACE_BONE : YURE_SPACE_COMPONENT;
        chain->tuning.world_damping_location = 1;
        chain->tuning.world_damping_rotation = 1;
    }
    bool met[YURE_MAX_COLLIDERS] = {0};
    int32_t list[YURE_MAX_COLLIDERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < spring->collider_count; ++i) {
        int32_t collider = spring->colliders[i];
        if (met[collider])
            continue;
        met[collider] = true;
        list[count] = collider_after(work, collider, count ? list[count - 1] : YURE_NONE);
        ++count;
    }
    chain->all_colliders = false;
    chain->colliders = yure_arena_copy(work->arena, list, count, sizeof *list);
    chain->collider_count = count;
}

/// Speeds follow the character's size too, so that it sways through the same angles.
static yure_joint_def values_of(const conversion *work, const vrm_joint *joint)
{
    yure_joint_def values = joint->values;
    values.damping = fminf(fmaxf(values.damping, 0), 1);
    values.radius = scaled(work, values.bone, fmaxf(values.radius, 0));
    values.stiffness = scaled(work, values.bone, fmaxf(values.stiffness, 0) * work->units);
    for (int axis = 0; axis < 3; ++axis)
        values.gravity[axis] = scaled(work, values.bone, values.gravity[axis] * work->units);
    return values;
}

static bool are_alike(const conversion *work, const vrm_joint *a, const vrm_joint *b)
{
    const double rounding = 1e-3; // of scales that an exporter has composed
    double size = scaled(work, a->values.bone, 1);
    return a->spring == b->spring && a->values.damping == b->values.damping &&
           a->values.stiffness == b->values.stiffness && a->values.radius == b->values.radius &&
           same_floats(a->values.gravity, b->values.gravity) &&
           fabs(scaled(work, b->values.bone, 1) - size) <= rounding * size;
}

/// The joint that carries on the same spring, or NULL.
static const vrm_joint *next_joint(const conversion *work, const vrm_joint *joint)
{
    int32_t bone = joint->values.bone;
    if (joint->tail == bone || !skeleton_descends(work->skeleton, joint->tail, bone))
        return NULL;
    const vrm_joint *next = work->uses[joint->tail].joint;
    return next && next->spring == joint->spring ? next : NULL;
}

/// A VRM bone aims at its tail, and a bone below a root at its child of lowest index.
static bool is_plain(const conversion *work, const vrm_joint *joint)
{
    const skeleton_node *nodes = work->skeleton->nodes;
    int32_t lowest = nodes[joint->values.bone].first_child;
    for (int32_t child = lowest; child != YURE_NONE; child = nodes[child].next_sibling) {
        if (!work->uses[child].is_plain || !are_alike(work, work->uses[child].joint, joint))
            return false;
        lowest = child < lowest ? child : lowest;
    }
    return joint->tail == lowest && joint->values.limit.shape == YURE_LIMIT_NONE;
}

static const node_use *use_above(const conversion *work, int32_t node)
{
    static const node_use none = {0};
    int32_t parent = work->skeleton->nodes[node].parent;
    return parent == YURE_NONE ? &none : &work->uses[parent];
}

static void survey_joints(conversion *work)
{
    for (uint32_t rank = work->skeleton->node_count; rank-- > 0;) {
        node_use *use = &work->uses[work->skeleton->order[rank]];
        use->is_plain = use->joint && is_plain(work, use->joint);
        if (use->joint && next_joint(work, use->joint))
            work->uses[use->joint->tail].is_continued = true;
    }
    for (uint32_t rank = 0; rank < work->skeleton->node_count; ++rank) {
        int32_t node = work->skeleton->order[rank];
        node_use *use = &work->uses[node];
        const node_use *above = use_above(work, node);
        use->is_rooted = above->is_rooted || (use->is_plain && !above->joint && !use->is_continued);
    }
}

static yure_chain_def *add_chain(conversion *work, const vrm_joint *first, yure_joint_def values)
{
    uint32_t index = work->def->chain_count++;
    const char *name = work->from->springs[first->spring].name;
    if (!*name || strlen(name) >= YURE_MAX_NAME_LENGTH)
        name = work->skeleton->nodes[first->values.bone].name;
    yure_chain_def *chain = &work->chains[index];
    *chain = work->shared[first->spring];
    chain->name = name_by_count(&work->chain_names, work->arena, index, name);
    chain->tuning.damping = values.damping;
    chain->tuning.stiffness = values.stiffness;
    chain->tuning.radius = values.radius;
    memcpy(chain->tuning.gravity, values.gravity, sizeof chain->tuning.gravity);
    work->origins[index].first = first;
    return chain;
}

/// Roots that are set alike share a chain, and so are tuned together.
static void add_root(conversion *work, const vrm_joint *joint)
{
    uint32_t index = 0;
    while (index < work->def->chain_count &&
           !(work->origins[index].roots && are_alike(work, work->origins[index].first, joint)))
        ++index;
    if (index == work->def->chain_count)
        add_chain(work, joint, values_of(work, joint))->tip_length =
            tail_length(work, joint->values.bone);
    yure_chain_def *chain = &work->chains[index];
    int32_t *roots =
        yure_arena_grow(work->arena, work->origins[index].roots, chain->root_count, sizeof *roots);
    if (!roots)
        return;
    roots[chain->root_count++] = joint->values.bone;
    chain->roots = work->origins[index].roots = roots;
}

static float share_of(float value, float whole)
{
    return whole > 0 ? value / whole : 1;
}

/// The chain takes the largest of each value, and each joint its share of that. So a spring with
/// one set of values throughout reads, and is tuned, like any other chain.
static void add_line(conversion *work, const vrm_joint *first)
{
    yure_joint_def whole = values_of(work, first);
    uint32_t count = 0;
    for (const vrm_joint *joint = first; joint; joint = next_joint(work, joint), ++count) {
        yure_joint_def own = values_of(work, joint);
        whole.damping = fmaxf(whole.damping, own.damping);
        whole.stiffness = fmaxf(whole.stiffness, own.stiffness);
        whole.radius = fmaxf(whole.radius, own.radius);
        if (!same_floats(whole.gravity, own.gravity))
            memset(whole.gravity, 0, sizeof whole.gravity);
    }
    yure_joint_def *shares = yure_arena_array(work->arena, count + 1, sizeof *shares);
    if (!shares)
        return;
    yure_chain_def *chain = add_chain(work, first, whole);
    const vrm_joint *last = first;
    for (const vrm_joint *joint = first; joint; joint = next_joint(work, joint)) {
        yure_joint_def *share = &shares[chain->joint_count++];
        *share = values_of(work, joint);
        share->damping = share_of(share->damping, whole.damping);
        share->stiffness = share_of(share->stiffness, whole.stiffness);
        share->radius = share_of(share->radius, whole.radius);
        for (int axis = 0; axis < 3; ++axis)
            share->gravity[axis] -= whole.gravity[axis];
        last = joint;
    }
    chain->joints = shares;
    if (last->tail == YURE_NONE) {
        chain->tip_length = tail_length(work, last->values.bone);
        return;
    }
    yure_joint_def_init(&shares[count], sizeof *shares);
    shares[chain->joint_count++].bone = last->tail;
}

static void add_joint(conversion *work, const vrm_joint *joint)
{
    const node_use *use = &work->uses[joint->values.bone];
    if (use->joint != joint || use->is_continued || use_above(work, joint->values.bone)->is_rooted)
        return;
    if (use->is_rooted)
        add_root(work, joint);
    else
        add_line(work, joint);
}

bool vrm_rig(const skeleton_tree *skeleton, const vrm_springs *springs, yure_arena *arena,
             yure_rig_def *def, asset_log *log)
{
    if (springs->collider_count > YURE_MAX_COLLIDERS)
        return asset_fail(log, skeleton->path,
                          "has more spring colliders than the limit of %d. Remove some, or use a "
                          "rig file.",
                          YURE_MAX_COLLIDERS);
    uint32_t room =
        springs->joint_count > YURE_MAX_CHAINS ? YURE_MAX_CHAINS + 1 : springs->joint_count;
    conversion work = {
        .skeleton = skeleton,
        .from = springs,
        .arena = arena,
        .def = def,
        .uses = yure_arena_array(arena, skeleton->node_count, sizeof *work.uses),
        .shared = yure_arena_array(arena, springs->spring_count, sizeof *work.shared),
        .colliders = yure_arena_array(arena, YURE_MAX_COLLIDERS, sizeof *work.colliders),
        .chains = yure_arena_array(arena, room, sizeof *work.chains),
        .origins = yure_arena_array(arena, room, sizeof *work.origins),
    };
    yure_rig_def_init(def, sizeof *def, 1);
    def->bones = skeleton_bone_defs(skeleton, arena);
    def->bone_count = skeleton->node_count;
    def->chains = work.chains;
    def->colliders = work.colliders;
    def->contact = YURE_CONTACT_POINT;
    if (arena->failed)
        return asset_out_of_memory(log);

    find_sizes(&work);
    if (springs->joint_count > 0)
        work.units = guess_own_units(skeleton, arena, work.uses[springs->joints->values.bone].size);
    for (uint32_t i = 0; i < springs->collider_count; ++i) {
        yure_collider_def collider = springs->colliders[i];
        collider.shape.radius = scaled(&work, collider.bone, fmaxf(collider.shape.radius, 0));
        add_collider(&work, collider);
    }
    for (uint32_t i = 0; i < springs->spring_count; ++i)
        share_spring(&work, &springs->springs[i], &work.shared[i]);
    survey_joints(&work);
    for (uint32_t i = 0; i < springs->joint_count && def->chain_count <= YURE_MAX_CHAINS; ++i)
        add_joint(&work, &springs->joints[i]);
    if (def->chain_count > YURE_MAX_CHAINS)
        return asset_fail(log, skeleton->path,
                          "has more springs than the limit of %d. Remove some, or use a rig file.",
                          YURE_MAX_CHAINS);
    return !arena->failed || asset_out_of_memory(log);
}
