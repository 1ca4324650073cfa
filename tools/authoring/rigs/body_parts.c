#include "body_parts.h"

#include "authoring/humanoid.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_POINTS = 6, MOST_POINTS = 500, USUAL_POINTS = 64 };

/// A vertex at a joint counts for both bones, and sooner for the trunk, which moves least. One that
/// sways at all is cloth, and counts for none. Each is just off a round value, which artists paint
/// and importers round either way.
static const double LEAST_SHARE = 0.295, LEAST_TRUNK_SHARE = 0.095, MOST_SWAYING_SHARE = 0.105;

/// A thinner part, as a share of the height, would only snag strands.
static const double THINNEST_PART = 0.012;

/// By node: its flesh is that of `owner`'s part.
typedef struct flesh {
    int32_t owner;
    uint32_t count;
    dvec3 *points;
} flesh;

/// Fingers, twist bones and the face join the bone above. A pack on the trunk or a hat on the head
/// is a part of its own, since the two make no one capsule.
static int32_t owner_of(const figure_study *study, const flesh *all, int32_t node)
{
    const bone_facts *facts = &study->bones[node];
    int32_t parent = study->skeleton->nodes[node].parent;
    if (parent == YURE_NONE || all[parent].owner == YURE_NONE)
        return facts->zone != ZONE_NONE || (study->hips == YURE_NONE && facts->weight > 0)
                   ? node
                   : YURE_NONE;
    body_zone above = study->bones[parent].zone;
    if (facts->is_attachment || (facts->zone == above && (above == ZONE_END || above == ZONE_HEAD)))
        return all[parent].owner;
    bool is_worn = above == ZONE_TRUNK || (above == ZONE_HEAD && facts->segments > 0 &&
                                           (*facts->kind.word || !facts->has_body_word));
    return facts->zone != ZONE_NONE || is_worn || study->hips == YURE_NONE ? node
                                                                           : all[parent].owner;
}

/// Counts a vertex for the parts that it belongs to, and once they have room, lists it.
static void offer_vertex(const figure_study *study, const int32_t *strand_of, flesh *all,
                         uint32_t vertex)
{
    const skin_weights *weights = &study->skin.weights[vertex];
    double swaying = 0;
    for (int i = 0; i < SKIN_INFLUENCES; ++i)
        swaying += strand_of[weights->bones[i]] == YURE_NONE ? 0 : weights->shares[i];
    for (int i = 0; i < SKIN_INFLUENCES && swaying <= MOST_SWAYING_SHARE; ++i) {
        int32_t owner = all[weights->bones[i]].owner;
        double share = 0;
        for (int other = 0; other < SKIN_INFLUENCES; ++other)
            if (all[weights->bones[other]].owner == owner)
                share += other < i ? -1 : weights->shares[other];
        if (owner == YURE_NONE ||
            share < (study->bones[owner].zone == ZONE_TRUNK ? LEAST_TRUNK_SHARE : LEAST_SHARE))
            continue;
        flesh *part = &all[owner];
        if (part->points)
            part->points[part->count] = study->skin.positions[vertex];
        ++part->count;
    }
}

/// No mesh has rows or mirror images that lie level across this direction.
static int by_place(const void *left, const void *right)
{
    const dvec3 askew = {0.3183099, 0.8660254, 0.3678794};
    double a = dvec3_dot(*(const dvec3 *)left, askew), b = dvec3_dot(*(const dvec3 *)right, askew);
    return (a > b) - (a < b);
}

/// Keeps an even sample, by place, since each importer gives the vertices another order.
static void thin_out(flesh *part)
{
    qsort(part->points, part->count, sizeof *part->points, by_place);
    if (part->count <= MOST_POINTS)
        return;
    for (uint64_t i = 0; i < MOST_POINTS; ++i)
        part->points[i] = part->points[(2 * i + 1) * part->count / MOST_POINTS / 2];
    part->count = MOST_POINTS;
}

static dvec3 place_of(const figure_study *study, int role)
{
    return study_place(study, study->skeleton->roles[role]);
}

static dvec3 between_sides(const figure_study *study, int left_role)
{
    return dvec3_lerp(place_of(study, left_role), place_of(study, left_role + ROLE_SIDE_STRIDE),
                      0.5);
}

static capsule usual_limb(dvec3 from, dvec3 to, double girth)
{
    double radius = girth * dvec3_distance(from, to);
    return (capsule){{from, to}, {radius, 0.75 * radius}};
}

static capsule usual_hips(const figure_study *study)
{
    dvec3 left = place_of(study, ROLE_LEFT_UPPER_LEG),
          right = place_of(study, ROLE_RIGHT_UPPER_LEG);
    double radius = 0.2 * dvec3_distance(left, place_of(study, ROLE_LEFT_LOWER_LEG));
    return (capsule){{dvec3_lerp(left, right, 0.1), dvec3_lerp(left, right, 0.9)},
                     {radius, radius}};
}

static capsule usual_torso(const figure_study *study)
{
    dvec3 hips = between_sides(study, ROLE_LEFT_UPPER_LEG);
    dvec3 shoulders = between_sides(study, ROLE_LEFT_UPPER_ARM);
    double radius = fmin(0.25 * dvec3_distance(hips, shoulders),
                         0.9 * dvec3_distance(shoulders, place_of(study, ROLE_LEFT_UPPER_ARM)));
    return (capsule){{dvec3_lerp(hips, shoulders, 0.2), dvec3_lerp(hips, shoulders, 0.8)},
                     {radius, radius}};
}

/// The head bone sits at the base of the skull, and its children (hair roots, an end marker) on or
/// under the crown. That finds the large heads of stylised figures.
static capsule usual_head(const figure_study *study, int32_t node)
{
    const skeleton_node *nodes = study->skeleton->nodes;
    dvec3 base = study_place(study, node);
    double usual = 0.06 * study_level(study, base), crown = 0;
    for (int32_t child = nodes[node].first_child; child != YURE_NONE;
         child = nodes[child].next_sibling)
        crown = fmax(crown, dvec3_dot(dvec3_sub(study_place(study, child), base), study->up));
    double radius = fmin(fmax(0.45 * crown, usual), 4 * usual);
    dvec3 center =
        dvec3_add(base, dvec3_scale(study->up, fmax(0.8 * usual, fmin(crown / 2, 4 * usual))));
    return (capsule){{center, center}, {radius, radius}};
}

/// A humanoid's limbs get theirs even among a skin, since flesh under a dress is often deleted.
/// The radius is 0 for a bone that has none.
static capsule usual_shape(const figure_study *study, int32_t node)
{
    static const struct {
        int role;
        double girth; ///< As a share of the length.
    } limbs[] = {{ROLE_LEFT_UPPER_ARM, 0.17},
                 {ROLE_LEFT_LOWER_ARM, 0.15},
                 {ROLE_LEFT_UPPER_LEG, 0.18},
                 {ROLE_LEFT_LOWER_LEG, 0.13}};
    const bone_facts *facts = &study->bones[node];
    const int32_t *roles = study->skeleton->roles;
    bool is_humanoid = skeleton_is_humanoid(study->skeleton);
    for (size_t i = 0; is_humanoid && i < 2 * sizeof limbs / sizeof *limbs; ++i) {
        int role = limbs[i / 2].role + (i % 2 ? ROLE_SIDE_STRIDE : 0);
        if (roles[role] == node)
            return usual_limb(place_of(study, role), place_of(study, role + 1), limbs[i / 2].girth);
    }
    if (facts->zone == ZONE_NONE || study->bones[study->hips].moves_flesh)
        return (capsule){0};
    if (facts->zone == ZONE_HEAD && study->is_upright)
        return usual_head(study, node);
    if (!is_humanoid) {
        bool has_next = facts->onward != YURE_NONE && study->bones[facts->onward].zone != ZONE_NONE;
        return facts->zone == ZONE_LIMB && has_next
                   ? usual_limb(study_place(study, node), study_place(study, facts->onward), 0.16)
                   : (capsule){0};
    }
    if (node == roles[roles[ROLE_CHEST] != YURE_NONE ? ROLE_CHEST : ROLE_SPINE])
        return usual_torso(study);
    int32_t pelvis = study->skeleton->nodes[roles[ROLE_LEFT_UPPER_LEG]].parent;
    return node == pelvis ? usual_hips(study) : (capsule){0};
}

/// Spreads points over both caps, so that the shape can give way as one from a skin does.
static void cover(body_part *part, yure_arena *arena)
{
    const capsule *shape = &part->shape;
    part->points = yure_arena_array(arena, USUAL_POINTS, sizeof *part->points);
    for (uint32_t i = 0; part->points && i < USUAL_POINTS; ++i) {
        double z = (2.0 * i + 1) / USUAL_POINTS - 1, ring = sqrt(1 - z * z);
        dvec3 out = {ring * cos(2.39996 * i), ring * sin(2.39996 * i), z};
        part->points[part->point_count++] =
            dvec3_add(shape->ends[i % 2], dvec3_scale(out, shape->radii[i % 2]));
    }
}

static bool gather_flesh(const figure_study *study, const int32_t *strand_of, flesh *all,
                         yure_arena *arena)
{
    const skeleton_tree *skeleton = study->skeleton;
    for (uint32_t rank = 0; rank < skeleton->node_count; ++rank) {
        int32_t node = skeleton->order[rank];
        all[node].owner = strand_of[node] == YURE_NONE ? owner_of(study, all, node) : YURE_NONE;
    }
    for (uint32_t vertex = 0; vertex < study->skin.vertex_count; ++vertex)
        offer_vertex(study, strand_of, all, vertex);
    for (flesh *part = all; part < all + skeleton->node_count; ++part) {
        if (part->count > 0)
            part->points = yure_arena_array(arena, part->count, sizeof *part->points);
        part->count = 0;
    }
    if (arena->failed)
        return false;
    for (uint32_t vertex = 0; vertex < study->skin.vertex_count; ++vertex)
        offer_vertex(study, strand_of, all, vertex);
    for (flesh *part = all; part < all + skeleton->node_count; ++part)
        if (part->points)
            thin_out(part);
    return true;
}

body_part *find_body_parts(const figure_study *study, const int32_t *strand_of, yure_arena *arena,
                           uint32_t *count)
{
    const skeleton_tree *skeleton = study->skeleton;
    flesh *all = yure_arena_array(arena, skeleton->node_count, sizeof *all);
    body_part *parts = yure_arena_array(arena, skeleton->node_count, sizeof *parts);
    *count = 0;
    if (!all || !parts || !gather_flesh(study, strand_of, all, arena))
        return NULL;
    for (uint32_t rank = 0; rank < skeleton->node_count; ++rank) {
        int32_t node = skeleton->order[rank];
        if (all[node].owner != node || world_mean_scale(&skeleton->rest_world[node]) == 0)
            continue;
        body_part part = {node, usual_shape(study, node), all[node].points, all[node].count};
        if (part.point_count >= FEWEST_POINTS) {
            part.shape =
                capsule_around(part.points, part.point_count, study_direction(study, node));
        } else if (part.shape.radii[0] > 0) {
            part.point_count = 0;
            cover(&part, arena);
        }
        if (capsule_mean_radius(&part.shape) >= THINNEST_PART * study->height)
            parts[(*count)++] = part;
    }
    return arena->failed ? NULL : parts;
}
