// Measures each bone's name, shape, flesh and motion. anatomy.c then finds the body.
#include "anatomy.h"

#include <math.h>

/// A strand with such a name is animated on purpose.
static const char BODY_WORDS[] =
    "root hip hips pelvis spine chest neck head jaw mouth lip tongue eye brow shoulder clavicle "
    "arm upperarm forearm lowerarm hand finger thumb index middle ring pinky leg thigh shin calf "
    "knee foot toe toes wing feather fin twist roll weapon sword camera armature";

static const char CONTROL_WORDS[] = "ik pole target ctrl control mch collider";

/// A heel or a wrist is sharper or more uneven than this, and a joint of a strand is not.
static const double EVEN_BEND_COSINE = 0.5, EVEN_LENGTH_RATIO = 2.2;

/// Flesh is a sheet if its variance through the thinnest way is under this share of the widest.
static const double SHEET_VARIANCE = 0.1;

static const double LEAST_ANIMATED_DEGREES = 5;

/// Keeps a flat skeleton from costing the square of its bones.
enum { MOST_SIBLINGS_COMPARED = 128 };

static double bone_length(const figure_study *study, int32_t node)
{
    int32_t onward = study->bones[node].onward;
    return onward == YURE_NONE
               ? 0
               : dvec3_distance(study_place(study, node), study_place(study, onward));
}

bool study_is_lone(const figure_study *study, int32_t node)
{
    int32_t parent = study->skeleton->nodes[node].parent;
    return study->bones[node].onward == YURE_NONE && parent != YURE_NONE &&
           (study->bones[parent].forks > 1 ||
            study->bones[node].kind.form != study->bones[parent].kind.form);
}

dvec3 study_direction(const figure_study *study, int32_t node)
{
    int32_t onward = study->bones[node].onward, parent = study->skeleton->nodes[node].parent;
    if (onward != YURE_NONE)
        return dvec3_unit(dvec3_sub(study_place(study, onward), study_place(study, node)));
    if (study_is_lone(study, node) && dvec3_length(study->bones[node].to_flesh) > 0)
        return dvec3_unit(study->bones[node].to_flesh);
    if (parent != YURE_NONE)
        return dvec3_unit(dvec3_sub(study_place(study, node), study_place(study, parent)));
    return (dvec3){0, 0, 0};
}

dvec3 study_own_direction(const figure_study *study, int32_t node)
{
    const dvec3 ahead = dvec3_add(study_place(study, node), study_direction(study, node));
    return dvec3_unit(world_point_to_local(&study->skeleton->rest_world[node], ahead));
}

double study_droop(const figure_study *study, int32_t node)
{
    dvec3 fall = dvec3_sub(study_place(study, node), study_place(study, study->bones[node].last));
    return dvec3_dot(dvec3_unit(fall), study->up);
}

static void read_name(figure_study *study, int32_t node)
{
    bone_facts *facts = &study->bones[node];
    const bone_words words = bone_name_words(study->skeleton->nodes[node].name);
    facts->kind = chain_kind_of(&words);
    facts->is_control = bone_words_have(&words, CONTROL_WORDS);
    facts->has_body_word =
        !facts->kind.label && (*facts->kind.word || bone_words_have(&words, BODY_WORDS));
}

static bool continues_evenly(const figure_study *study, int32_t node)
{
    int32_t onward = study->bones[node].onward;
    if (study->bones[onward].onward == YURE_NONE)
        return true;
    double first = bone_length(study, node), second = bone_length(study, onward);
    return study->bones[onward].is_even &&
           fmax(first, second) <= EVEN_LENGTH_RATIO * fmin(first, second) &&
           dvec3_dot(study_direction(study, node), study_direction(study, onward)) >
               EVEN_BEND_COSINE;
}

/// Its children come first.
static void measure_shape(figure_study *study, int32_t node)
{
    const skeleton_node *nodes = study->skeleton->nodes;
    bone_facts *facts = &study->bones[node];
    int32_t parent = nodes[node].parent;
    dvec3 behind = study_place(study, parent == YURE_NONE ? node : parent);
    const dvec3 ahead = dvec3_unit(dvec3_sub(study_place(study, node), behind));
    facts->is_attachment =
        parent != YURE_NONE && nodes[node].descendants == 0 &&
        (dvec3_distance(behind, study_place(study, node)) <= 1e-5 * study->skeleton->size ||
         (nodes[node].has_mesh && !nodes[node].is_joint && nodes[parent].is_joint));
    facts->onward = facts->twin = YURE_NONE;
    facts->last = node;
    facts->is_plain = facts->is_even = true;
    double farthest = -1;
    for (int32_t child = nodes[node].first_child; child != YURE_NONE;
         child = nodes[child].next_sibling) {
        const bone_facts *below = &study->bones[child];
        if (below->is_attachment)
            continue;
        facts->has_body_word |= below->has_body_word;
        facts->branches += below->segments > 0;
        facts->is_plain &= ++facts->forks == 1 && below->is_plain;
        const dvec3 away = dvec3_sub(study_place(study, below->last), behind);
        double distance = dvec3_length(away) + dvec3_dot(away, ahead);
        if (distance > farthest) {
            farthest = distance;
            facts->onward = child;
        }
    }
    if (facts->onward == YURE_NONE)
        return;
    const bone_facts *next = &study->bones[facts->onward];
    facts->last = next->last;
    facts->segments = next->segments + 1;
    facts->reach = next->reach + bone_length(study, node);
    facts->is_even = continues_evenly(study, node);
}

static double difference_of(double a, double b)
{
    return fabs(a - b) / fmax(a, b);
}

/// Mirror images are as long, and end about as far from the bones above, even in mid-stride.
static bool could_mirror(const figure_study *study, int32_t a, int32_t b)
{
    const skeleton_node *nodes = study->skeleton->nodes;
    int32_t parent = nodes[a].parent;
    dvec3 above =
        study_place(study, nodes[parent].parent == YURE_NONE ? parent : nodes[parent].parent);
    dvec3 ends[2] = {study_place(study, study->bones[a].last),
                     study_place(study, study->bones[b].last)};
    return difference_of(study->bones[a].reach, study->bones[b].reach) < 0.02 &&
           dvec3_distance(ends[0], ends[1]) > 0.02 * study->bones[a].reach &&
           difference_of(dvec3_distance(ends[0], above), dvec3_distance(ends[1], above)) < 0.15;
}

static void compare_with_siblings(figure_study *study, int32_t node)
{
    const skeleton_node *nodes = study->skeleton->nodes;
    bone_facts *facts = &study->bones[node];
    int32_t other = nodes[node].next_sibling;
    for (int i = 0; facts->reach > 0 && other != YURE_NONE && i < MOST_SIBLINGS_COMPARED;
         ++i, other = nodes[other].next_sibling) {
        bone_facts *sibling = &study->bones[other];
        if (facts->segments != sibling->segments ||
            difference_of(facts->reach, sibling->reach) > 0.25)
            continue;
        ++facts->alike;
        ++sibling->alike;
        if (could_mirror(study, node, other)) {
            facts->twin = other;
            sibling->twin = node;
        }
    }
}

/// Sums over a bone's vertices, in the plane across it.
typedef struct cross_section {
    dvec3 along, x_axis, y_axis;
    double x, y, xx, xy, yy;
} cross_section;

static cross_section begin_section(dvec3 along)
{
    dvec3 other = fabs(along.x) < 0.7 ? (dvec3){1, 0, 0} : (dvec3){0, 1, 0};
    dvec3 x_axis = dvec3_unit(dvec3_across(other, along));
    return (cross_section){.along = along, .x_axis = x_axis, .y_axis = dvec3_cross(along, x_axis)};
}

static void add_to_section(bone_facts *facts, cross_section *section, dvec3 offset)
{
    double x = dvec3_dot(offset, section->x_axis), y = dvec3_dot(offset, section->y_axis);
    section->x += x;
    section->y += y;
    section->xx += x * x;
    section->xy += x * y;
    section->yy += y * y;
    ++facts->vertices;
    facts->girth = fmax(facts->girth, sqrt(x * x + y * y));
    facts->overhang = fmax(facts->overhang, dvec3_dot(offset, section->along));
}

static void finish_section(bone_facts *facts, const cross_section *section)
{
    double count = facts->vertices, x = section->x / count, y = section->y / count;
    double xx = section->xx / count - x * x, yy = section->yy / count - y * y;
    double spread = hypot((xx - yy) / 2, section->xy / count - x * y);
    double widest = (xx + yy) / 2 + spread, thinnest = fmax((xx + yy) / 2 - spread, 0);
    facts->thickness = sqrt(2 * thinnest);
    facts->solidity = thinnest > SHEET_VARIANCE * widest ? 1 : -1;
}

static void measure_flesh(figure_study *study, cross_section *sections)
{
    const skeleton_tree *skeleton = study->skeleton;
    bone_facts *bones = study->bones;
    for (uint32_t vertex = 0; vertex < study->skin.vertex_count; ++vertex) {
        int32_t node = study->skin.weights[vertex].bones[0];
        bones[node].to_flesh =
            dvec3_add(bones[node].to_flesh,
                      dvec3_sub(study->skin.positions[vertex], study_place(study, node)));
    }
    for (int32_t node = 0; node < (int32_t)skeleton->node_count; ++node)
        sections[node] = begin_section(study_direction(study, node));
    for (uint32_t vertex = 0; vertex < study->skin.vertex_count; ++vertex) {
        const skin_weights *weights = &study->skin.weights[vertex];
        for (int i = 0; i < SKIN_INFLUENCES; ++i) {
            int32_t node = weights->bones[i];
            node = bones[node].is_attachment ? skeleton->nodes[node].parent : node;
            bones[node].weight += weights->shares[i];
            if (i == 0)
                add_to_section(&bones[node], &sections[node],
                               dvec3_sub(study->skin.positions[vertex], study_place(study, node)));
        }
    }
    for (uint32_t rank = skeleton->node_count; rank-- > 0;) {
        int32_t node = skeleton->order[rank], parent = skeleton->nodes[node].parent;
        bone_facts *facts = &bones[node];
        if (facts->vertices >= 3)
            finish_section(facts, &sections[node]);
        if (facts->onward != YURE_NONE)
            facts->solidity += bones[facts->onward].solidity;
        facts->moves_flesh |= facts->weight > 0;
        if (parent != YURE_NONE)
            bones[parent].moves_flesh |= facts->moves_flesh;
    }
}

static void measure_motion(figure_study *study)
{
    const skeleton_tree *skeleton = study->skeleton;
    for (uint32_t rank = skeleton->node_count; rank-- > 0;) {
        int32_t node = skeleton->order[rank], parent = skeleton->nodes[node].parent;
        bone_facts *facts = &study->bones[node];
        for (size_t pose = 1; pose < study->pose_count && !facts->is_animated; ++pose) {
            const yure_transform *later = &study->poses[pose * skeleton->node_count + (size_t)node];
            facts->is_animated = dquat_angle(dquat_from_floats(study->poses[node].rotation),
                                             dquat_from_floats(later->rotation)) >
                                 LEAST_ANIMATED_DEGREES * RADIANS_PER_DEGREE;
        }
        study->has_motion |= facts->is_animated;
        if (parent != YURE_NONE)
            study->bones[parent].is_animated |= facts->is_animated;
    }
}

bool study_figure(figure_study *study, yure_arena *arena)
{
    const skeleton_tree *skeleton = study->skeleton;
    study->bones = yure_arena_array(arena, skeleton->node_count, sizeof *study->bones);
    cross_section *sections = yure_arena_array(arena, skeleton->node_count, sizeof *sections);
    if (!study->bones || !sections)
        return false;
    for (uint32_t rank = skeleton->node_count; rank-- > 0;) {
        read_name(study, skeleton->order[rank]);
        measure_shape(study, skeleton->order[rank]);
    }
    for (int32_t node = 0; node < (int32_t)skeleton->node_count; ++node)
        compare_with_siblings(study, node);
    measure_flesh(study, sections);
    measure_motion(study);
    find_anatomy(study);
    return true;
}
