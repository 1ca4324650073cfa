// Divides each chain that others lie over into cells, and finds which side of them is outside.
#include "compile/builder.h"

// Metres. A bone that is nearer to a cloth does not show which side the body is on.
static const float LEAST_EVIDENCE = 0.01F;

typedef struct under_chain {
    const yure_builder *builder;
    vec3s hang;    // the way that its strands go on the whole, or zero
    vec3s outside; // the middle of the chains that lie over it
} under_chain;

static bool has_bone(const yure_draft *draft)
{
    return !yure_is_pinned(draft) && draft->role != YURE_ROLE_BRIDGE;
}

static bool check_depth(yure_builder *builder)
{
    const yure_rig_def *def = builder->def;
    uint32_t *depths = YURE_TAKE(&builder->work, def->chain_count, uint32_t);
    for (bool grew = yure_has_memory(builder); grew;) {
        grew = false;
        for (uint32_t i = 0; i < def->chain_count; ++i) {
            for (uint32_t n = 0; n < def->chains[i].over_count; ++n) {
                const uint32_t depth = depths[def->chains[i].over[n]] + 1;
                grew |= depth > depths[i];
                depths[i] = depth > depths[i] ? depth : depths[i];
            }
            if (depths[i] < YURE_MAX_LAYERS)
                continue;
            yure_check_in(builder->check, "chains", (int32_t)i, def->chains[i].name);
            return yure_refuse(builder->check, YURE_ERROR_ARGUMENT, "over",
                               "leads round in a circle, or makes more than %d layers; name only "
                               "chains that lie nearer to the body",
                               YURE_MAX_LAYERS);
        }
    }
    return yure_passed(builder->check);
}

// A cell is listed as its chain and the particles at its lower corners, so that sorting puts the
// cells of a strip together.
enum { KEY_BITS = 20, KEY_MASK = (1 << KEY_BITS) - 1 };

typedef struct cell_list {
    uint64_t *keys;
    uint32_t count, capacity;
    bool *is_under; // by chain
    bool *is_woven; // by particle
} cell_list;

static void list_cell(yure_builder *builder, cell_list *list, int32_t chain, int32_t a, int32_t b)
{
    if (!list->is_under[chain])
        return;
    list->keys = (uint64_t *)yure_make_room(builder, list->keys, list->count, &list->capacity,
                                            sizeof(uint64_t));
    if (list->keys)
        list->keys[list->count++] = ((uint64_t)chain << KEY_BITS | (uint64_t)(a < b ? a : b))
                                        << KEY_BITS |
                                    (uint64_t)(a < b ? b : a);
    list->is_woven[a] = list->is_woven[b] = true;
}

// Cloth reaches up from a link between two strands to the next links above it.
static void list_cells(yure_builder *builder, cell_list *list)
{
    const yure_draft *drafts = builder->drafts;
    for (uint32_t i = 0; i < builder->link_count && yure_passed(builder->check); ++i) {
        int32_t a = builder->links[i].info.particles[0];
        int32_t b = builder->links[i].info.particles[1];
        while (a != b && has_bone(&drafts[a]) && has_bone(&drafts[b]) &&
               drafts[a].depth == drafts[b].depth && yure_passed(builder->check)) {
            list_cell(builder, list, drafts[a].chain, a, b);
            if (drafts[b].chain != drafts[a].chain && yure_passed(builder->check))
                list_cell(builder, list, drafts[b].chain, a, b);
            a = drafts[a].parent;
            b = drafts[b].parent;
            if (drafts[a].linked && drafts[b].linked)
                break;
        }
    }
    for (int32_t i = 0; i < (int32_t)builder->rig->particle_count && yure_passed(builder->check);
         ++i)
        if (has_bone(&drafts[i]) && !list->is_woven[i])
            list_cell(builder, list, drafts[i].chain, i, i);
}

static bool lies_over(const yure_chain_def *chain, int32_t other)
{
    for (uint32_t i = 0; i < chain->over_count; ++i)
        if (chain->over[i] == other)
            return true;
    return false;
}

static under_chain survey_chain(const yure_builder *builder, int32_t chain)
{
    under_chain under = {.builder = builder};
    float length = 0;
    float count = 0;
    for (uint32_t i = 0; i < builder->rig->particle_count; ++i) {
        const yure_draft *draft = &builder->drafts[i];
        if (has_bone(draft) && draft->chain == chain) {
            under.hang =
                glms_vec3_add(under.hang, glms_vec3_sub(draft->position,
                                                        builder->drafts[draft->parent].position));
            length += draft->span;
        } else if (has_bone(draft) && lies_over(yure_chain_def_at(builder, draft->chain), chain)) {
            under.outside = yure_lerp(under.outside, draft->position, 1 / ++count);
        }
    }
    // The strands of a tutu go every way.
    under.hang = glms_vec3_norm(under.hang) > length / 10 ? yure_unit_or(under.hang, under.hang)
                                                          : glms_vec3_zero();
    return under;
}

static vec3s across_hang(const under_chain *under, vec3s from, vec3s to)
{
    const vec3s way = glms_vec3_sub(to, from);
    return yure_add_scaled(way, under->hang, -glms_vec3_dot(way, under->hang));
}

// The way to a point on a chain from the body: from the farthest of the few bones above it, since
// the first may be a helper in the cloth itself.
static vec3s from_body(const under_chain *under, int32_t bone, vec3s point)
{
    const yure_rig *rig = under->builder->rig;
    const float body_width = 0.5F * rig->rules.units_per_meter;
    vec3s farthest = glms_vec3_zero();
    for (int i = 0; i < 3 && (bone = rig->bones[bone].parent) != YURE_NONE; ++i) {
        const vec3s at = yure_vec3_from(under->builder->rest[bone].translation);
        const vec3s way = across_hang(under, at, point);
        if (glms_vec3_norm2(way) > glms_vec3_norm2(farthest) &&
            (i == 0 || glms_vec3_distance(at, point) < body_width))
            farthest = way;
    }
    return farthest;
}

// A whole strip faces as its top does, since lower down it may curl.
static yure_cell cell_between(const under_chain *under, int32_t a, int32_t b)
{
    const yure_builder *builder = under->builder;
    const yure_draft *drafts = builder->drafts;
    const yure_draft *left = &drafts[a];
    const yure_draft *right = &drafts[b];
    while (has_bone(&drafts[left->parent]) && has_bone(&drafts[right->parent]) &&
           (a == b || left->parent != right->parent)) {
        left = &drafts[left->parent];
        right = &drafts[right->parent];
    }
    const vec3s top =
        yure_lerp(drafts[left->parent].position, drafts[right->parent].position, 0.5F);
    const vec3s down = glms_vec3_sub(yure_lerp(left->position, right->position, 0.5F), top);
    const vec3s normal = yure_unit_or(
        glms_vec3_cross(down, glms_vec3_sub(right->position, left->position)), glms_vec3_zero());
    vec3s out = from_body(under, drafts[left->origin].bone, top);
    const float evidence = a == b ? glms_vec3_norm(out) : fabsf(glms_vec3_dot(out, normal));
    if (evidence < LEAST_EVIDENCE * builder->rig->rules.units_per_meter)
        out = across_hang(under, top, under->outside);

    const bool faces_in = glms_vec3_dot(out, normal) < 0;
    left = &drafts[faces_in ? b : a];
    right = &drafts[faces_in ? a : b];
    const yure_draft *root = &drafts[left->root];
    const vec3s mirror = yure_signs_of(builder->rest[builder->rig->size_bone].scale);
    const float hand = mirror.x * mirror.y * mirror.z;
    if (hand < 0 && a != b) { // A step turns the normals of a mirrored character round.
        const yure_draft *first = left;
        left = right;
        right = first;
    }
    const vec3s across = yure_unit_or(glms_vec3_cross(out, down),
                                      yure_across(yure_unit_or(down, yure_vec3(0, 1, 0))));
    return (yure_cell){
        {drafts[left->parent].slot, left->slot, right->slot, drafts[right->parent].slot},
        root->slot,
        glms_vec3_mul(yure_unrotate(yure_quat_from(builder->rest[root->bone].rotation), across),
                      glms_vec3_scale(mirror, hand))};
}

// Counts each chain's cells, and fills them in once they have their memory. A chain's last cell
// also fills the rest of its row.
static void pack_cells(const yure_builder *builder, const cell_list *list)
{
    yure_layers *layers = &builder->rig->layers;
    layers->cell_rows = 0;
    for (uint32_t i = 0; i < list->count;) {
        const uint64_t chain = list->keys[i] >> 2 * KEY_BITS;
        const under_chain under = survey_chain(builder, (int32_t)chain);
        yure_layer *layer = &layers->chains[chain];
        yure_cell *cells = layers->cells ? &layers->cells[yure_slot(layers->cell_rows, 0)] : NULL;
        uint32_t count = 0;
        for (; i < list->count && list->keys[i] >> 2 * KEY_BITS == chain; ++i) {
            const uint64_t key = list->keys[i];
            if (i > 0 && key == list->keys[i - 1])
                continue;
            if (cells)
                cells[count] = cell_between(&under, (int32_t)(key >> KEY_BITS & KEY_MASK),
                                            (int32_t)(key & KEY_MASK));
            ++count;
        }
        layer->first_row = layers->cell_rows;
        layer->cell_count = count;
        layers->cell_rows += yure_rows_for(count);
        for (; cells && count % YURE_LANES != 0; ++count)
            cells[count] = cells[count - 1];
    }
}

// Narrows the gaps of two particles to that of the point at a share of the way between them.
static void narrow_gaps(const yure_builder *builder, const yure_cloth *at_rest, const yure_draft *a,
                        const yure_draft *b, float share)
{
    const yure_rig *rig = builder->rig;
    const yure_layer *own = &rig->layers.chains[a->chain];
    for (uint32_t i = 0; i < own->over_count; ++i) {
        const yure_cloth cloth = yure_cloth_of(&rig->layers, own->over[i], at_rest);
        const yure_cover cover = yure_find_cover(&cloth, yure_lerp(a->position, b->position, share),
                                                 YURE_COVER_REACH * rig->rules.units_per_meter);
        for (int end = 0; end < 2 && cover.cell; ++end) {
            const int32_t slot = (end ? b : a)->slot;
            float *gap = &rig->layers.gaps[yure_row_of(slot)].of[yure_lane_of(slot)];
            *gap = glm_min(
                *gap, yure_cover_clearance(&cover, yure_cover_radii(&cover, rig->tuned, slot)));
        }
    }
}

static bool measure_gaps(yure_builder *builder)
{
    const yure_rig *rig = builder->rig;
    const yure_layers *layers = &rig->layers;
    const yure_draft *drafts = builder->drafts;
    yure_vec3_row *points = YURE_TAKE(&builder->work, rig->state_rows, yure_vec3_row);
    yure_quat_row *rotations = YURE_TAKE(&builder->work, rig->state_rows, yure_quat_row);
    const yure_cloth all = {.rows = YURE_TAKE(&builder->work, layers->cell_rows, yure_cell_row),
                            .points = points};
    if (!yure_has_memory(builder))
        return false;
    for (const yure_draft *draft = drafts; draft < drafts + rig->particle_count; ++draft) {
        yure_set_vec3(points, draft->slot, draft->position);
        yure_set_quat(rotations, draft->slot, yure_quat_from(builder->rest[draft->bone].rotation));
        layers->gaps[yure_row_of(draft->slot)].of[yure_lane_of(draft->slot)] = YURE_MAX_MAGNITUDE;
    }
    for (int32_t chain = 0; chain < (int32_t)rig->chain_count; ++chain) {
        const yure_cloth cloth = yure_cloth_of(layers, chain, &all);
        yure_shape_cloth(&cloth, rotations, yure_signs_of(builder->rest[rig->size_bone].scale));
    }
    for (const yure_draft *draft = drafts; draft < drafts + rig->particle_count; ++draft)
        for (int twelfth = 0; twelfth <= 9 && has_bone(draft); ++twelfth) // all that steps try
            narrow_gaps(builder, &all, draft, &drafts[draft->parent], (float)twelfth / 12);
    for (uint32_t i = 0; i < builder->link_count; ++i) {
        const int32_t *ends = builder->links[i].info.particles;
        narrow_gaps(builder, &all, &drafts[ends[0]], &drafts[ends[1]], 0.5F);
    }
    return true;
}

bool yure_build_over(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    yure_layers *layers = &rig->layers;
    uint32_t total = 0;
    for (int32_t i = 0; i < (int32_t)rig->chain_count; ++i)
        total += yure_chain_def_at(builder, i)->over_count;
    if (total == 0 || !check_depth(builder))
        return yure_passed(builder->check);

    cell_list list = {.is_under = YURE_TAKE(&builder->work, rig->chain_count, bool),
                      .is_woven = YURE_TAKE(&builder->work, rig->particle_count, bool)};
    layers->chains = YURE_TAKE(&rig->pool, rig->chain_count, yure_layer);
    layers->gaps = YURE_TAKE(&rig->pool, rig->state_rows, yure_float_row);
    if (!yure_has_memory(builder))
        return false;
    for (int32_t i = 0; i < (int32_t)rig->chain_count; ++i) {
        const yure_chain_def *chain = yure_chain_def_at(builder, i);
        layers->chains[i].over_count = chain->over_count;
        for (uint32_t n = 0; n < chain->over_count; ++n) {
            layers->chains[i].over[n] = chain->over[n];
            list.is_under[chain->over[n]] = true;
        }
    }
    list_cells(builder, &list);
    if (!yure_passed(builder->check))
        return false;
    yure_sort_keys(list.keys, list.count);
    pack_cells(builder, &list);
    layers->cells = YURE_TAKE(&rig->pool, (size_t)layers->cell_rows * YURE_LANES, yure_cell);
    if (!yure_has_memory(builder))
        return false;
    pack_cells(builder, &list);
    return layers->cell_rows == 0 || measure_gaps(builder);
}
