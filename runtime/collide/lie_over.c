// Keeps chains outside the chains that they lie over. Which side is outside follows from the rest
// pose, and nothing is remembered, so a chain that gets under a cloth comes out through it.
#include "solve/stages.h"

// Metres. Meshes are not as flat as cells, so even layers that were modelled touching keep this
// gap.
static const float LEAST_GAP = 0.01F;
// Metres a second: the most speed that a push adds to the cloth's own. Any more would fling a chain
// that is found underneath.
static const float PARTING_SPEED = 0.5F;
// A bone is tried at its end, and between its ends once for every three radii of its length.
enum { MOST_SAMPLES = 4 };

typedef struct covering {
    const yure_step *step;
    yure_cloth all;
    float meter;
} covering;

// How far a point is short of its gap from a cloth, and the way out.
typedef struct shortfall {
    float amount, most; // `most` is what one step may make up
    vec3s normal;
} shortfall;

// Of the point that is this share of the way from one particle to another.
static shortfall shortfall_at(const covering *work, int32_t chain, int32_t from, int32_t to,
                              float share)
{
    const yure_step *step = work->step;
    const yure_cloth cloth = yure_cloth_of(&step->rig->layers, chain, &work->all);
    const vec3s point =
        yure_lerp(yure_get_vec3(step->next, from), yure_get_vec3(step->next, to), share);
    const yure_cover cover = yure_find_cover(&cloth, point, YURE_COVER_REACH * work->meter);
    if (!cover.cell)
        return (shortfall){0};
    const float radii = yure_cover_radii(&cover, step->tuned, to);
    const float gap =
        glm_max(glm_min(radii, yure_get_float(step->rig->layers.gaps, to) * step->size),
                LEAST_GAP * work->meter);
    const float amount = gap - yure_cover_clearance(&cover, radii);
    if (amount <= 0)
        return (shortfall){0};
    const vec3s was =
        yure_lerp(yure_get_vec3(step->now, from), yure_get_vec3(step->now, to), share);
    const float approach =
        glms_vec3_dot(cover.normal, glms_vec3_sub(was, yure_cover_point(&cover, step->now))) -
        cover.height;
    return (shortfall){amount, approach + PARTING_SPEED * work->meter * step->length, cover.normal};
}

static bool can_move(const yure_step *step, const yure_particle *particle)
{
    return particle->kind != YURE_PARTICLE_ROOT && particle->kind != YURE_PARTICLE_BRIDGE &&
           step->rig->rows[yure_row_of(particle->slot)].role != YURE_ROLE_RIDER &&
           yure_has_slot(step->active, particle->slot);
}

// What lies under a cloth may be narrower than its cells, as a tail under a cape is.
static void lift_links(const covering *work)
{
    const yure_step *step = work->step;
    const yure_rig *rig = step->rig;
    for (uint32_t i = 0; i < rig->link_count; ++i) {
        const yure_particle *a = &rig->particles[rig->links[i].particles[0]];
        const yure_particle *b = &rig->particles[rig->links[i].particles[1]];
        const yure_layer *own = &rig->layers.chains[a->chain];
        for (uint32_t n = 0; n < own->over_count && can_move(step, a) && can_move(step, b); ++n) {
            const shortfall gap = shortfall_at(work, own->over[n], b->slot, a->slot, 0.5F);
            const vec3s lift =
                glms_vec3_scale(gap.normal, glm_max(glm_min(gap.amount, gap.most), 0));
            yure_add_vec3(step->next, a->slot, lift);
            yure_add_vec3(step->next, b->slot, lift);
        }
    }
}

// Lifts both ends of a bone, each by its share, since turning it about one would whip the other.
static void lift_bone(const covering *work, int32_t chain, const yure_particle *end)
{
    const yure_step *step = work->step;
    const yure_particle *start = &step->rig->particles[end->parent];
    const bool is_free = can_move(step, start);
    const float length =
        step->rig->extras[yure_row_of(end->slot)].span.of[yure_lane_of(end->slot)] * step->size;
    const float radius = step->tuned[yure_row_of(end->slot)].radius.of[yure_lane_of(end->slot)];
    const int samples =
        (int)glm_clamp(ceilf(length / glm_max(3 * radius, FLT_MIN)), 1, MOST_SAMPLES);
    // A root may be modelled under the cloth, and then its bone cannot be all outside.
    const float excused =
        samples > 1 && !is_free ? shortfall_at(work, chain, start->slot, end->slot, 0).amount : 0;
    for (int i = samples; i > 0; --i) {
        const float share = (float)i / (float)samples;
        const float rest = 1 - share;
        const shortfall gap = shortfall_at(work, chain, start->slot, end->slot, share);
        const float lift =
            glm_min(gap.amount - excused * rest, gap.most) / (share * share + rest * rest);
        if (lift <= 0)
            continue;
        yure_add_vec3(step->next, end->slot, glms_vec3_scale(gap.normal, lift * share));
        if (is_free)
            yure_add_vec3(step->next, start->slot, glms_vec3_scale(gap.normal, lift * rest));
    }
}

// Point contact has had its turn, so a particle goes only as far from `unlifted` as colliders
// allow.
static void stop_at_colliders(const yure_step *step, int32_t slot, vec3s unlifted, vec3s parent)
{
    const float radius = step->tuned[yure_row_of(slot)].radius.of[yure_lane_of(slot)];
    const vec3s lifted = yure_get_vec3(step->next, slot);
    float share = 1;
    for (uint32_t i = 0; i < step->obstacle_count; ++i) {
        const yure_obstacle *obstacle = &step->obstacles[i];
        if (obstacle->meets && !yure_has_slot(obstacle->meets, slot))
            continue;
        const float was = yure_solid_distance(&obstacle->solid, unlifted);
        const float is = yure_solid_distance(&obstacle->solid, lifted);
        if (is < radius && is < was)
            share = glm_min(share, glm_max(was - radius, 0) / (was - is));
    }
    if (share == 1)
        return;
    const vec3s way =
        yure_unit_or(glms_vec3_sub(yure_lerp(unlifted, lifted, share), parent), glms_vec3_zero());
    yure_set_vec3(step->next, slot,
                  yure_add_scaled(parent, way, glms_vec3_distance(lifted, parent)));
}

// Shapes the cloths that the active chains lie over. Returns whether there are any.
static bool shape_cloths(const yure_evaluation *in, const covering *work)
{
    const yure_rig *rig = in->rig;
    uint8_t *is_shaped = (uint8_t *)memset(in->scratch.layers.shaped, 0, rig->chain_count);
    bool has_any = false;
    for (const yure_particle *p = rig->particles; p < rig->particles + rig->particle_count; ++p) {
        const yure_layer *own = &rig->layers.chains[p->chain];
        for (uint32_t n = 0; n < own->over_count && can_move(work->step, p); ++n) {
            if (is_shaped[own->over[n]])
                continue;
            if (!has_any)
                yure_keep_active(in, work->step);
            const yure_cloth cloth = yure_cloth_of(&rig->layers, own->over[n], &work->all);
            yure_shape_cloth(&cloth, work->step->rotations, in->mirror);
            is_shaped[own->over[n]] = has_any = true;
        }
    }
    return has_any;
}

// From the roots outwards.
static void restore_lengths(const yure_step *step, const yure_vec3_row *unlifted)
{
    const yure_rig *rig = step->rig;
    for (const yure_particle *p = rig->particles; p < rig->particles + rig->particle_count; ++p) {
        if (p->parent == YURE_NONE || !yure_has_slot(step->active, p->slot))
            continue;
        const int32_t parent = rig->particles[p->parent].slot;
        const vec3s from = yure_get_vec3(step->next, parent);
        const vec3s was =
            glms_vec3_sub(yure_get_vec3(unlifted, p->slot), yure_get_vec3(unlifted, parent));
        const vec3s is = glms_vec3_sub(yure_get_vec3(step->next, p->slot), from);
        const float length = glms_vec3_norm(was);
        if (glms_vec3_eqv(was, is))
            continue;
        if (!can_move(step, p) || length <= step->shortest) {
            yure_set_vec3(step->next, p->slot, glms_vec3_add(from, was));
            continue;
        }
        const vec3s way = yure_unit_or(is, glms_vec3_divs(was, length));
        yure_set_vec3(step->next, p->slot, yure_add_scaled(from, way, length));
        if (!rig->rules.swept)
            stop_at_colliders(step, p->slot, yure_get_vec3(unlifted, p->slot), from);
    }
}

void yure_lie_over(const yure_evaluation *in, yure_step *step)
{
    const yure_rig *rig = in->rig;
    const yure_vec3_row *unlifted = in->scratch.layers.solved;
    const covering work = {step,
                           {.rows = in->scratch.layers.cells, .points = unlifted},
                           rig->rules.units_per_meter * step->size};
    if (!shape_cloths(in, &work))
        return;
    lift_links(&work);
    for (const yure_particle *p = rig->particles; p < rig->particles + rig->particle_count; ++p) {
        const yure_layer *own = &rig->layers.chains[p->chain];
        for (uint32_t n = 0; n < own->over_count && can_move(step, p); ++n)
            lift_bone(&work, own->over[n], p);
    }
    restore_lengths(step, unlifted);
}
