#include "person.h"

#include "authoring/humanoid.h"
#include "study.h"

typedef struct extremities {
    int32_t nodes[2];
    uint32_t count;
} extremities;

/// The topmost bones of a zone: the head, or each hand or foot.
static extremities find_tops(const figure_study *study, body_zone zone, bool of_legs)
{
    extremities found = {0};
    for (int32_t node = 0; node < (int32_t)study->skeleton->node_count; ++node) {
        const int32_t parent = study->skeleton->nodes[node].parent;
        if (study->bones[node].zone == zone && study->bones[node].is_leg == of_legs &&
            parent != YURE_NONE && study->bones[parent].zone != zone)
            found.nodes[found.count++ % 2] = node;
    }
    return found;
}

/// The way that the toes point. With none, +Z as in glTF, or -Y where Z is up.
static dvec3 find_front(const figure_study *study, extremities feet)
{
    dvec3 toes = {0, 0, 0};
    for (int i = 0; i < 2; ++i)
        toes = dvec3_add(toes, dvec3_sub(study_place(study, study->bones[feet.nodes[i]].last),
                                         study_place(study, feet.nodes[i])));
    toes = dvec3_across(toes, study->up);
    if (dvec3_length(toes) > 0.02 * study->height)
        return toes;
    return dquat_rotate(dquat_between((dvec3){0, 1, 0}, study->up), (dvec3){0, 0, 1});
}

static void set_pair(const figure_study *study, extremities pair, dvec3 left, int32_t *left_role)
{
    const dvec3 apart =
        dvec3_sub(study_place(study, pair.nodes[1]), study_place(study, pair.nodes[0]));
    const bool is_second_left = dvec3_dot(apart, left) > 0;
    left_role[0] = pair.nodes[is_second_left];
    left_role[ROLE_SIDE_STRIDE] = pair.nodes[!is_second_left];
}

const skeleton_tree *as_person(const skeleton_tree *skeleton, yure_arena *arena)
{
    figure_study study = {.skeleton = skeleton};
    skeleton_tree *person = yure_arena_copy(arena, skeleton, 1, sizeof *person);
    if (!person || skeleton->roles[ROLE_HIPS] != YURE_NONE || !study_figure(&study, arena))
        return skeleton;
    const extremities head = find_tops(&study, ZONE_HEAD, false),
                      hands = find_tops(&study, ZONE_END, false),
                      feet = find_tops(&study, ZONE_END, true);
    if (head.count != 1 || hands.count != 2 || feet.count != 2)
        return skeleton;
    const dvec3 left = dvec3_cross(study.up, find_front(&study, feet));
    person->roles[ROLE_HEAD] = head.nodes[0];
    set_pair(&study, hands, left, &person->roles[ROLE_LEFT_HAND]);
    set_pair(&study, feet, left, &person->roles[ROLE_LEFT_FOOT]);
    arena->failed |= !humanoid_guess_roles(person, arena->allocator);
    person->up = humanoid_up(person);
    return person->roles_guessed ? person : skeleton;
}
