// Dresses a humanoid: colliders from the usual proportions of a body, and links for its skirt.
#include "authoring/humanoid.h"
#include "ring.h"
#include "starter_parts.h"

#include <math.h>

enum { MOST_PARTS = 10, FEWEST_SKIRT_CHAINS = 4 };

/// A chain that would shrink a collider below this share was modelled inside the body, as a belly
/// is, and passes through that collider instead.
static const double LEAST_SHRINK = 0.5;

/// A capsule in the scene; a sphere when its ends meet.
typedef struct body_part {
    const char *name;
    int32_t node;
    dvec3 from, to;
    double radius;
    double taper; ///< The radius at `to` over that at `from`.
} body_part;

static dvec3 place_of(const starter_work *work, int role)
{
    return work->rest[work->skeleton->roles[role]].position;
}

static double span(const starter_work *work, int left_role)
{
    return dvec3_distance(place_of(work, left_role), place_of(work, left_role + ROLE_SIDE_STRIDE));
}

static body_part limb(const starter_work *work, const char *name, int role, double girth)
{
    dvec3 from = place_of(work, role), to = place_of(work, role + 1);
    return (body_part){name, work->skeleton->roles[role],      from,
                       to,   girth * dvec3_distance(from, to), 0.75};
}

static body_part torso(const starter_work *work)
{
    const int32_t *roles = work->skeleton->roles;
    dvec3 shoulders =
        dvec3_lerp(place_of(work, ROLE_LEFT_UPPER_ARM), place_of(work, ROLE_RIGHT_UPPER_ARM), 0.5);
    dvec3 hips =
        dvec3_lerp(place_of(work, ROLE_LEFT_UPPER_LEG), place_of(work, ROLE_RIGHT_UPPER_LEG), 0.5);
    double height = dvec3_distance(hips, shoulders);
    double radius = fmin(0.25 * height, 0.45 * span(work, ROLE_LEFT_UPPER_ARM));
    int role = roles[ROLE_CHEST] != YURE_NONE ? ROLE_CHEST : ROLE_SPINE;
    int32_t node = roles[role] != YURE_NONE ? roles[role] : roles[ROLE_HIPS];
    return (body_part){
        "torso", node, dvec3_lerp(hips, shoulders, 0.2), dvec3_lerp(hips, shoulders, 0.8),
        radius,  1};
}

/// The head bone sits at the base of the skull, and its children (hair roots, an end marker) on or
/// under the crown. That finds the large heads of stylised figures.
static body_part head(const starter_work *work)
{
    const skeleton_node *nodes = work->skeleton->nodes;
    int32_t node = work->skeleton->roles[ROLE_HEAD];
    dvec3 base = work->rest[node].position, up = work->skeleton->up;
    double usual = 0.06 * dvec3_dot(dvec3_sub(base, place_of(work, ROLE_LEFT_FOOT)), up);
    double crown = 0;
    for (int32_t child = nodes[node].first_child; child != YURE_NONE;
         child = nodes[child].next_sibling)
        crown = fmax(crown, dvec3_dot(dvec3_sub(work->rest[child].position, base), up));
    double radius = fmin(fmax(0.45 * crown, usual), 4 * usual);
    dvec3 center = dvec3_add(base, dvec3_scale(up, fmax(0.8 * usual, fmin(crown / 2, 4 * usual))));
    return (body_part){"head", node, center, center, radius, 1};
}

static size_t list_parts(const starter_work *work, body_part parts[MOST_PARTS])
{
    static const char *const names[2][4] = {
        {"left upper arm", "left forearm", "left thigh", "left shin"},
        {"right upper arm", "right forearm", "right thigh", "right shin"}};
    size_t count = 0;
    parts[count++] = head(work);
    parts[count++] = torso(work);
    for (int side = 0; side < 2; ++side) {
        int shift = side * ROLE_SIDE_STRIDE;
        parts[count++] = limb(work, names[side][0], ROLE_LEFT_UPPER_ARM + shift, 0.17);
        parts[count++] = limb(work, names[side][1], ROLE_LEFT_LOWER_ARM + shift, 0.15);
        parts[count++] = limb(work, names[side][2], ROLE_LEFT_UPPER_LEG + shift, 0.18);
        parts[count++] = limb(work, names[side][3], ROLE_LEFT_LOWER_LEG + shift, 0.13);
    }
    return count;
}

/// The share of its size at which the part would just touch a sphere.
static double fitting_share(const body_part *part, dvec3 center, double radius)
{
    dvec3 axis = dvec3_sub(part->to, part->from);
    double squared = dvec3_dot(axis, axis);
    double along = squared > 0 ? dvec3_dot(dvec3_sub(center, part->from), axis) / squared : 0;
    along = fmin(fmax(along, 0), 1);
    double gap = dvec3_distance(center, dvec3_lerp(part->from, part->to, along)) - radius;
    return gap / (part->radius * (1 + (part->taper - 1) * along));
}

/// For each chain, the share of its size at which the part leaves the modelled pose alone.
static void measure_room(const starter_work *work, const body_part *part, double *room)
{
    const skeleton_tree *skeleton = work->skeleton;
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain)
        room[chain] = 1;
    for (uint32_t node = 0; node < skeleton->node_count; ++node) {
        int32_t chain = work->chain_of[node];
        if (chain == YURE_NONE)
            continue;
        dvec3 at = work->rest[node].position;
        bool is_root = work->chains[chain].roots[0] == (int32_t)node;
        double radius = work->chains[chain].tuning.radius * work->scale;
        room[chain] = fmin(room[chain], fitting_share(part, at, is_root ? 0 : radius));
        if (skeleton->nodes[node].descendants == 0)
            room[chain] =
                fmin(room[chain], fitting_share(part, starter_tip(work, (int32_t)node), radius));
    }
}

/// Rounds to about a millimetre of a human figure.
static void store_point(const starter_work *work, int32_t node, dvec3 point, float out[3])
{
    dvec3 local = world_point_to_local(&work->rest[node], point);
    double step = pow(10, floor(log10(work->size / world_mean_scale(&work->rest[node]))) - 3);
    dvec3 steps = {round(local.x / step), round(local.y / step), round(local.z / step)};
    dvec3_to_floats(dvec3_scale(steps, step), out);
}

static void store_collider(const starter_work *work, const body_part *part, double share,
                           yure_collider_def *collider)
{
    yure_collider_def_init(collider, sizeof *collider);
    collider->name = part->name;
    collider->bone = part->node;
    yure_shape *shape = &collider->shape;
    double margin = share < 1 ? 0.93 : 1; // For rounding, which may go up by 5%.
    double radius = part->radius * share * margin / work->scale;
    shape->radius = starter_round(radius);
    if (dvec3_distance(part->from, part->to) == 0) {
        shape->kind = YURE_SHAPE_SPHERE;
        store_point(work, part->node, part->from, shape->center);
        return;
    }
    shape->kind = YURE_SHAPE_CAPSULE;
    store_point(work, part->node, part->from, shape->from);
    store_point(work, part->node, part->to, shape->to);
    shape->tapered = part->taper != 1;
    shape->radius_to = shape->tapered ? starter_round(radius * part->taper) : 0;
}

void starter_fit_colliders(starter_work *work)
{
    yure_rig_def *def = work->def;
    if (!skeleton_is_humanoid(work->skeleton))
        return;
    yure_collider_def *colliders = yure_arena_array(work->arena, MOST_PARTS, sizeof *colliders);
    int32_t(*met)[MOST_PARTS] = yure_arena_array(work->arena, def->chain_count, sizeof *met);
    double *room = yure_arena_array(work->arena, def->chain_count, sizeof *room);
    if (!colliders || !met || !room)
        return;
    def->colliders = colliders;

    body_part parts[MOST_PARTS];
    size_t part_count = list_parts(work, parts);
    for (const body_part *part = parts; part < parts + part_count; ++part) {
        bool is_solid = part->radius > 0 && world_mean_scale(&work->rest[part->node]) > 0;
        if (!is_solid || work->chain_of[part->node] != YURE_NONE)
            continue;
        measure_room(work, part, room);
        double share = 1;
        for (uint32_t i = 0; i < def->chain_count; ++i) {
            if (room[i] < LEAST_SHRINK)
                continue;
            share = fmin(share, room[i]);
            met[i][work->chains[i].collider_count++] = (int32_t)def->collider_count;
        }
        store_collider(work, part, share, &colliders[def->collider_count++]);
    }
    for (uint32_t i = 0; i < def->chain_count; ++i) {
        work->chains[i].colliders = met[i];
        work->chains[i].all_colliders = work->chains[i].collider_count == def->collider_count;
    }
}

/// A strand starts at a skirt's root, or at each child of a root that only gathers them.
static uint32_t find_strands(const starter_work *work, int32_t *strands)
{
    const skeleton_node *nodes = work->skeleton->nodes;
    uint32_t count = 0;
    for (int32_t node = 0; node < (int32_t)work->skeleton->node_count; ++node) {
        if (work->chain_of[node] == YURE_NONE || nodes[node].descendants == 0)
            continue;
        int32_t root = work->chains[work->chain_of[node]].roots[0];
        bool gathers = nodes[nodes[root].first_child].next_sibling != YURE_NONE;
        if ((gathers ? nodes[node].parent : node) != root || !starter_is_skirt(nodes[root].name))
            continue;
        strands[count++] = node;
    }
    return count;
}

void starter_link_skirt(starter_work *work)
{
    if (!skeleton_is_humanoid(work->skeleton))
        return;
    int32_t *strands = yure_arena_array(work->arena, work->skeleton->node_count, sizeof *strands);
    uint32_t count = strands ? find_strands(work, strands) : 0;
    yure_link_def *link = yure_arena_array(work->arena, 1, sizeof *link);
    if (count < FEWEST_SKIRT_CHAINS || !link ||
        !ring_link(work->skeleton, strands, count, work->arena, link))
        return;
    work->def->links = link;
    work->def->link_count = 1;
    work->def->contact = YURE_CONTACT_SWEPT;
}
