// A humanoid's roles give its body. Any other is found by shape: legs are pairs that reach the
// floor, arms and wings are pairs that spread from the trunk, and the head is where the trunk ends.
#include "anatomy.h"

#include "authoring/humanoid.h"

#include <math.h>

/// Shares of the height.
static const double HIGHEST_FOOT = 0.15, SHORTEST_LIMB = 0.2;

/// The last share of a limb's length is its hand or foot.
static const double END_SHARE = 0.27;

/// The node at the top of the character, and not a camera or a stage beside it.
static bool is_of_figure(const figure_study *study, int32_t node)
{
    const skeleton_node *own = &study->skeleton->nodes[node];
    if (study->hips != YURE_NONE)
        return skeleton_descends(study->skeleton, node, study->hips);
    return own->is_joint || !(own->descendants == 0 && (own->parent == YURE_NONE || own->has_mesh));
}

static void measure_height(figure_study *study)
{
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < study->skeleton->node_count + study->skin.vertex_count; ++i) {
        bool is_node = i < study->skeleton->node_count;
        uint32_t vertex = i - study->skeleton->node_count;
        int32_t node = is_node ? (int32_t)i : study->skin.weights[vertex].bones[0];
        // Where there is skin, it ends a bone's reach: markers stick out of it.
        if (!is_of_figure(study, node) ||
            (is_node && study->bones[node].vertices == 0 && study->hips != YURE_NONE &&
             study->bones[study->hips].moves_flesh))
            continue;
        double level = dvec3_dot(is_node ? study_place(study, node) : study->skin.positions[vertex],
                                 study->up);
        low = fmin(low, level);
        high = fmax(high, level);
    }
    study->floor = isfinite(low) ? low : 0;
    study->height = fmax(high - low, 0.1 * study->skeleton->size);
    if (study->height <= 0)
        study->height = study->skeleton->units_per_meter;
}

/// Whether it looks more like hair, cloth or a tail than like a limb.
static bool is_loose(const figure_study *study, int32_t node)
{
    const bone_facts *facts = &study->bones[node];
    if (facts->kind.label || facts->solidity < 0)
        return true;
    if (facts->forks > 1 && study->bones[facts->onward].alike > 0)
        facts = &study->bones[facts->onward]; // It only gathers strands.
    if (!facts->is_plain || !facts->is_even)
        return false;
    return facts->solidity > 0 ? facts->segments >= 5 : facts->segments >= 4 || facts->alike >= 2;
}

static bool could_be_limb(const figure_study *study, int32_t node)
{
    const bone_facts *facts = &study->bones[node];
    return facts->twin != YURE_NONE && facts->segments >= 2 &&
           facts->reach >= SHORTEST_LIMB * study->height && !facts->is_control &&
           !(is_loose(study, node) && is_loose(study, facts->twin));
}

static bool is_leg(const figure_study *study, int32_t node)
{
    return could_be_limb(study, node) && study_droop(study, node) > 0.35 &&
           study_level(study, study_place(study, study->bones[node].last)) <
               HIGHEST_FOOT * study->height;
}

static bool has_fingers(const figure_study *study, int32_t node)
{
    const bone_facts *bones = study->bones;
    for (int32_t at = node; at != YURE_NONE; at = bones[at].onward)
        if (bones[at].forks >= 3 && bones[at].reach < 2 * END_SHARE * bones[node].reach)
            return true;
    return false;
}

/// Joins a bone to the hips, which move up if they are not above it.
static void extend_trunk(figure_study *study, int32_t node)
{
    const skeleton_tree *skeleton = study->skeleton;
    int32_t ends[2] = {node, study->hips == YURE_NONE ? node : study->hips};
    int32_t hips = skeleton_common_ancestor(skeleton, ends[0], ends[1]);
    if (hips == YURE_NONE)
        return;
    study->hips = hips;
    for (int end = 0; end < 2; ++end)
        for (int32_t at = ends[end]; at != skeleton->nodes[hips].parent;
             at = skeleton->nodes[at].parent)
            if (study->bones[at].zone == ZONE_NONE)
                study->bones[at].zone = ZONE_TRUNK;
}

/// Marks the bones from `last` up to `top`. Those at or below `end` are the hand or foot.
static void mark_limb(figure_study *study, int32_t top, int32_t end, int32_t last, bool stands)
{
    const skeleton_tree *skeleton = study->skeleton;
    if (!skeleton_descends(skeleton, last, top) || skeleton->nodes[top].parent == YURE_NONE)
        return;
    for (int32_t at = last; at != skeleton->nodes[top].parent; at = skeleton->nodes[at].parent) {
        study->bones[at].zone = skeleton_descends(skeleton, at, end) ? ZONE_END : ZONE_LIMB;
        study->bones[at].limb = top;
        study->bones[at].is_leg = stands;
    }
    extend_trunk(study, skeleton->nodes[top].parent);
}

static void mark_line_as_limb(figure_study *study, int32_t top, bool stands)
{
    const bone_facts *bones = study->bones;
    int32_t end = top;
    while (bones[end].reach > END_SHARE * bones[top].reach)
        end = bones[end].onward;
    mark_limb(study, top, end, bones[top].last, stands);
}

static void mark_humanoid(figure_study *study)
{
    const int32_t *roles = study->skeleton->roles;
    extend_trunk(study, roles[ROLE_HIPS]);
    extend_trunk(study, roles[ROLE_HEAD]);
    for (int side = 0; side <= ROLE_SIDE_STRIDE; side += ROLE_SIDE_STRIDE) {
        const int32_t *own = roles + side;
        int32_t arm =
            own[own[ROLE_LEFT_SHOULDER] == YURE_NONE ? ROLE_LEFT_UPPER_ARM : ROLE_LEFT_SHOULDER];
        mark_limb(study, own[ROLE_LEFT_UPPER_LEG], own[ROLE_LEFT_FOOT], own[ROLE_LEFT_FOOT], true);
        mark_limb(study, arm, own[ROLE_LEFT_HAND], own[ROLE_LEFT_HAND], false);
    }
    study->bones[roles[ROLE_HEAD]].zone = ZONE_HEAD;
    study->is_upright = true;
}

/// Marks each pair of legs, and returns the parent that lies farthest from the first pair's.
static int32_t mark_legs(figure_study *study)
{
    const skeleton_tree *skeleton = study->skeleton;
    int32_t chest = YURE_NONE;
    for (uint32_t rank = 0; rank < skeleton->node_count; ++rank) {
        int32_t node = skeleton->order[rank], parent = skeleton->nodes[node].parent;
        if (!is_leg(study, node))
            continue;
        mark_line_as_limb(study, node, true);
        if (chest == YURE_NONE || skeleton_descends(skeleton, parent, chest))
            chest = parent;
        rank += skeleton->nodes[node].descendants;
    }
    return chest;
}

/// Beyond the chest, a pair without fingers is ears or pigtails. Returns the chest.
static int32_t mark_arms(figure_study *study, int32_t chest)
{
    const skeleton_tree *skeleton = study->skeleton;
    const skeleton_node *hips = &skeleton->nodes[study->hips];
    bool has_chest = !study->is_upright;
    for (uint32_t rank = hips->rank + 1; rank <= hips->rank + hips->descendants; ++rank) {
        int32_t node = skeleton->order[rank], parent = skeleton->nodes[node].parent;
        bool is_beyond = has_chest && parent != chest && skeleton_descends(skeleton, parent, chest);
        bool spreads = fabs(study_droop(study, node)) < 0.85 && !is_beyond;
        if (study->bones[node].zone == ZONE_NONE && could_be_limb(study, node) &&
            (spreads || has_fingers(study, node))) {
            mark_line_as_limb(study, node, false);
            if (study->is_upright && parent != study->hips && (!has_chest || is_beyond)) {
                chest = parent;
                has_chest = true;
            }
        }
        if (study->bones[node].limb != YURE_NONE)
            rank += skeleton->nodes[node].descendants;
    }
    return chest;
}

/// A neck, or a head with a jaw, can be as even a line as a ponytail. It is thicker, or with no
/// skin to tell, it is one of the first two bones past the chest.
static bool may_be_trunk(const figure_study *study, int32_t node, int steps)
{
    const bone_facts *facts = &study->bones[node];
    const bone_facts *above = &study->bones[study->skeleton->nodes[node].parent];
    if (facts->zone != ZONE_NONE || facts->is_attachment || facts->twin != YURE_NONE ||
        (facts->kind.label && !facts->has_body_word) || (facts->is_plain && facts->solidity < 0))
        return false;
    if (steps == 0 || !facts->is_plain || !facts->is_even || facts->segments < 2)
        return true;
    return above->forks == 1 && (above->vertices > 0 ? facts->thickness > 0.7 * above->thickness
                                                     : steps == 1 || !study->is_upright);
}

/// The child that carries the trunk on, or YURE_NONE.
static int32_t next_towards_head(const figure_study *study, int32_t node, dvec3 ahead, int steps)
{
    const skeleton_node *nodes = study->skeleton->nodes;
    int32_t best = YURE_NONE;
    double best_cosine = 0.3;
    for (int32_t child = nodes[node].first_child; child != YURE_NONE;
         child = nodes[child].next_sibling) {
        dvec3 step = dvec3_sub(study_place(study, child), study_place(study, node));
        bool is_in_place = dvec3_length(step) < 0.01 * study->height;
        double cosine =
            dvec3_dot(is_in_place ? study_direction(study, child) : dvec3_unit(step), ahead);
        if (cosine > best_cosine && may_be_trunk(study, child, steps)) {
            best = child;
            best_cosine = cosine;
        }
    }
    return best;
}

/// The head starts at the bone past the chest that forks most, or else is the last with flesh.
static void mark_head(figure_study *study, int32_t chest)
{
    bone_facts *bones = study->bones;
    dvec3 spine = dvec3_unit(dvec3_sub(study_place(study, chest), study_place(study, study->hips)));
    dvec3 ahead = dvec3_unit(dvec3_add(spine, dvec3_scale(study->up, 0.5)));
    int32_t head = YURE_NONE, last = chest;
    for (int steps = 0;; ++steps) {
        int32_t next = next_towards_head(study, last, ahead, steps);
        if (next == YURE_NONE || (bones[chest].moves_flesh && !bones[next].moves_flesh))
            break;
        last = next;
        if (head == YURE_NONE || bones[head].forks < 2 || bones[last].forks >= bones[head].forks)
            head = last;
    }
    extend_trunk(study, last);
    for (; skeleton_descends(study->skeleton, last, head);
         last = study->skeleton->nodes[last].parent)
        bones[last].zone = ZONE_HEAD;
}

static bool stands_along(figure_study *study, dvec3 up)
{
    study->up = up;
    measure_height(study);
    for (int32_t node = 0; node < (int32_t)study->skeleton->node_count; ++node)
        if (is_leg(study, node))
            return fabs(study->floor) < HIGHEST_FOOT * study->height;
    return false;
}

/// A figure is modelled with its feet at the origin's level.
static dvec3 find_up(figure_study *study)
{
    static const dvec3 axes[] = {{0, 1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}};
    for (size_t i = 0; i < sizeof axes / sizeof *axes; ++i)
        if (!skeleton_is_humanoid(study->skeleton) && stands_along(study, axes[i]))
            return axes[i];
    return study->skeleton->up;
}

static void mark_by_shape(figure_study *study)
{
    int32_t chest = mark_legs(study);
    if (study->hips == YURE_NONE)
        return;
    dvec3 spine = dvec3_sub(study_place(study, chest), study_place(study, study->hips));
    study->is_upright =
        dvec3_length(dvec3_across(spine, study->up)) < SHORTEST_LIMB * study->height;
    mark_head(study, mark_arms(study, chest));
}

void find_anatomy(figure_study *study)
{
    const skeleton_tree *skeleton = study->skeleton;
    bone_facts *bones = study->bones;
    study->hips = YURE_NONE;
    for (uint32_t node = 0; node < skeleton->node_count; ++node)
        bones[node].limb = YURE_NONE;
    if (dvec3_length(study->up) == 0)
        study->up = find_up(study);
    measure_height(study);
    if (skeleton_is_humanoid(skeleton))
        mark_humanoid(study);
    else
        mark_by_shape(study);
    if (study->hips != YURE_NONE) {
        measure_height(study);
        // With no skin, the soles lie somewhat under the lowest joints.
        if (!bones[study->hips].moves_flesh && study->floor > 0 &&
            study->floor < HIGHEST_FOOT * study->height)
            study->floor = 0;
    }

    for (uint32_t rank = 0; rank < skeleton->node_count; ++rank) {
        int32_t node = skeleton->order[rank], parent = skeleton->nodes[node].parent;
        int32_t above = parent == YURE_NONE ? YURE_NONE : bones[parent].anchor;
        bones[node].anchor = bones[node].zone == ZONE_NONE ? above : node;
    }
    for (uint32_t rank = skeleton->node_count; rank-- > 0;) {
        int32_t node = skeleton->order[rank], parent = skeleton->nodes[node].parent;
        bones[node].carries_body |= bones[node].zone != ZONE_NONE;
        if (parent != YURE_NONE)
            bones[parent].carries_body |= bones[node].carries_body;
    }
}
