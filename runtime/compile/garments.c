// Finds the garments in the rest pose, and their limbs.
#include "compile/builder.h"

// The strands that links join, and the panels of one chain that slits part.
typedef struct fabric {
    const int32_t *particles; // parents first
    uint32_t count;
    vec3s center, axes[3];
    float waist; // its mean radius
    uint32_t root_count;
} fabric;

static bool is_root(const yure_builder *builder, int32_t particle)
{
    return builder->drafts[particle].role == YURE_ROLE_ROOT;
}

static vec3s place_in(const fabric *cloth, vec3s point)
{
    const vec3s offset = glms_vec3_sub(point, cloth->center);
    return yure_vec3(glms_vec3_dot(offset, cloth->axes[0]), glms_vec3_dot(offset, cloth->axes[1]),
                     glms_vec3_dot(offset, cloth->axes[2]));
}

static void measure_waist(const yure_builder *builder, fabric *cloth)
{
    vec3s sum = glms_vec3_zero();
    vec3s down = glms_vec3_zero();
    for (uint32_t i = 0; i < cloth->count; ++i) {
        const yure_draft *draft = &builder->drafts[cloth->particles[i]];
        cloth->root_count += draft->role == YURE_ROLE_ROOT;
        if (draft->role == YURE_ROLE_ROOT)
            sum = glms_vec3_add(sum, draft->position);
        else
            down = glms_vec3_add(
                down, glms_vec3_sub(draft->position, builder->drafts[draft->parent].position));
    }
    const float roots = (float)cloth->root_count;
    cloth->center = glms_vec3_scale(sum, 1 / roots);
    cloth->axes[2] = yure_unit_or(down, yure_vec3(0, 0, 1));
    cloth->axes[0] = yure_across(cloth->axes[2]);
    cloth->axes[1] = glms_vec3_cross(cloth->axes[2], cloth->axes[0]);
    cloth->waist = 0;
    for (uint32_t i = 0; i < cloth->count; ++i)
        if (is_root(builder, cloth->particles[i]))
            cloth->waist +=
                glms_vec3_distance(builder->drafts[cloth->particles[i]].position, cloth->center) /
                roots;
}

// Each corner is the root farthest from those before it. False if they lie near one line.
static bool find_corners(const yure_builder *builder, const fabric *cloth, yure_garment *garment)
{
    vec3s corners[3] = {cloth->center, cloth->center, cloth->center};
    float farthest = 0;
    for (int k = 0; k < 3; ++k) {
        const vec3s from = corners[0];
        const vec3s side = k < 2 ? glms_vec3_zero()
                                 : yure_unit_or(glms_vec3_sub(corners[1], from), glms_vec3_zero());
        farthest = 0;
        for (uint32_t i = 0; i < cloth->count; ++i) {
            const yure_draft *root = &builder->drafts[cloth->particles[i]];
            const vec3s offset = glms_vec3_sub(root->position, from);
            const float distance =
                glms_vec3_norm(yure_add_scaled(offset, side, -glms_vec3_dot(offset, side)));
            if (root->role != YURE_ROLE_ROOT || root->first_child == YURE_NONE ||
                !(distance > farthest))
                continue;
            farthest = distance;
            corners[k] = root->position;
            garment->corners[k] = root->slot;
            garment->under_corners[k] = builder->drafts[root->first_child].slot;
        }
    }
    vec3s frame[3];
    yure_frame_of(corners, frame);
    if (glms_vec3_dot(frame[2], cloth->axes[2]) < 0)
        frame[2] = glms_vec3_negate(frame[2]);
    for (int axis = 0; axis < 3; ++axis)
        for (int k = 0; k < 3; ++k)
            garment->axes[axis].raw[k] = glms_vec3_dot(cloth->axes[axis], frame[k]);
    return farthest > cloth->waist / 4;
}

static bool descends(const yure_rig *rig, int32_t bone, int32_t ancestor)
{
    while (bone != YURE_NONE && bone != ancestor)
        bone = rig->bones[bone].parent;
    return bone != YURE_NONE;
}

// A limb moves apart from the waist, and every part of the cloth meets it.
static bool may_be_limb(const yure_builder *builder, const fabric *cloth, uint32_t collider)
{
    const yure_draft_collider *draft = &builder->colliders[collider];
    bool may = yure_form_is(draft->solid.form, YURE_BOUNDED | YURE_SPANS) &&
               draft->bone != YURE_NONE && builder->rig->bones[draft->bone].particle == YURE_NONE;
    for (uint32_t i = 0; i < cloth->count && may; ++i) {
        const yure_draft *root = &builder->drafts[cloth->particles[i]];
        may = root->role != YURE_ROLE_ROOT ||
              (yure_rig_chain_meets(builder->rig, (uint32_t)root->chain, collider) &&
               !descends(builder->rig, root->bone, draft->bone));
    }
    return may;
}

// Whether cloth lies beyond a line from `top` to `bottom` in each of eight directions. A coat that
// is open at the front counts, and a cape does not. A limb that is raised across the body brings
// cloth from up to the waist's width above it.
static bool surrounds(const yure_builder *builder, const fabric *cloth, vec3s top, vec3s bottom)
{
    uint32_t sides = 0;
    for (uint32_t i = 0; i < cloth->count; ++i) {
        const yure_draft *draft = &builder->drafts[cloth->particles[i]];
        const vec3s at = place_in(cloth, draft->position);
        if (at.z < top.z - 2 * cloth->waist ||
            place_in(cloth, builder->drafts[draft->parent].position).z > bottom.z)
            continue;
        const vec3s out = glms_vec3_sub(
            at, yure_lerp(top, bottom, glm_clamp_zo((at.z - top.z) / (bottom.z - top.z))));
        const float reaches[4] = {out.x, out.y, out.x + out.y, out.x - out.y};
        for (uint32_t k = 0; k < 4; ++k)
            sides |= (reaches[k] > 0 ? 1U : 0) << k | (reaches[k] < 0 ? 16U : 0) << k;
    }
    return sides == 0xFF;
}

static void join_limbs(const yure_builder *builder, yure_garment *garment)
{
    const yure_rig *rig = builder->rig;
    for (uint32_t i = 0; i < garment->limb_count; ++i) {
        yure_limb *limb = &garment->limbs[i];
        for (int32_t bone = rig->bones[rig->colliders[limb->collider].bone].parent;
             bone != YURE_NONE && limb->above == YURE_NONE; bone = rig->bones[bone].parent)
            for (int32_t k = 0; k < (int32_t)garment->limb_count; ++k)
                if (rig->colliders[garment->limbs[k].collider].bone == bone)
                    limb->above = k;
        limb->top = limb->above == YURE_NONE ? YURE_FAR_UP : limb->top;
    }
}

// It reaches three quarters of the way to the next root, so both rise over a limb between them.
static vec3s band_at(const fabric *cloth, vec3s root)
{
    const vec3s way = glms_vec3_cross(cloth->axes[2], glms_vec3_sub(root, cloth->center));
    return glms_vec3_scale(way, 1.5F * GLM_PIf / (float)cloth->root_count);
}

// A mesh's top row often follows its roots only in part, so they go further than the limb needs.
// None may move at rest.
static float find_waist_margin(const yure_builder *builder, const fabric *cloth,
                               const yure_solid *limb)
{
    float margin = 0.4F * limb->radius;
    for (uint32_t i = 0; i < cloth->count; ++i) {
        if (!is_root(builder, cloth->particles[i]))
            continue;
        const vec3s at = builder->drafts[cloth->particles[i]].position;
        float radius = 0;
        const vec3s out = yure_limb_to_band(limb, at, band_at(cloth, at), &radius);
        margin = glm_min(margin, 0.999F * glms_vec3_norm(out) - radius);
    }
    return margin;
}

static void list_roots(const yure_builder *builder, const fabric *cloth, yure_waist_root *roots)
{
    for (uint32_t i = 0; i < cloth->count; ++i) {
        const yure_draft *draft = &builder->drafts[cloth->particles[i]];
        const vec3s aside = band_at(cloth, draft->position);
        if (draft->role == YURE_ROLE_ROOT)
            *roots++ = (yure_waist_root){
                draft->slot,
                {glms_vec3_dot(aside, cloth->axes[0]), glms_vec3_dot(aside, cloth->axes[1])}};
    }
}

static void find_limbs(const yure_builder *builder, const fabric *cloth, yure_garment *garment)
{
    for (uint32_t i = 0; i < builder->rig->collider_count && garment->limb_count < YURE_MOST_LIMBS;
         ++i) {
        if (!may_be_limb(builder, cloth, i))
            continue;
        const yure_transform *bone = &builder->rest[builder->colliders[i].bone];
        const yure_solid solid = yure_transform_solid(builder->colliders[i].solid, bone, 1);
        const vec3s ends[2] = {place_in(cloth, solid.origin),
                               place_in(cloth, glms_vec3_add(solid.origin, solid.axis))};
        const uint32_t runs_back = ends[1].z < ends[0].z;
        const vec3s top = ends[runs_back];
        const vec3s bottom = ends[!runs_back];
        const float upright = (bottom.z - top.z) / glms_vec3_norm(solid.axis);
        if (!(upright > GLM_SQRT1_2f) || !surrounds(builder, cloth, top, bottom))
            continue;
        // A raised limb starts from the waist's middle, and cloth from its edge.
        garment->limbs[garment->limb_count++] =
            (yure_limb){.collider = (int32_t)i,
                        .above = YURE_NONE,
                        .runs_back = runs_back,
                        .top = top.z,
                        .bottom = bottom.z,
                        .carries = bottom.z - cloth->waist / 2,
                        .raised = (1 - upright) * (1 - upright) / 4,
                        .waist_margin = find_waist_margin(builder, cloth, &solid)};
    }
    join_limbs(builder, garment);
}

static void place_particles(yure_builder *builder, const fabric *cloth)
{
    const yure_rig *rig = builder->rig;
    for (uint32_t i = 0; i < cloth->count; ++i) {
        yure_draft *draft = &builder->drafts[cloth->particles[i]];
        const yure_draft *parent = &builder->drafts[draft->parent];
        const vec3s root = place_in(cloth, builder->drafts[draft->root].position);
        const vec3s at = place_in(cloth, draft->position);
        const vec3s above = place_in(cloth, parent->position);
        const vec3s out = yure_unit_or(yure_vec3(root.x, root.y, 0), yure_vec3(1, 0, 0));
        const vec3s way = yure_unit_or(glms_vec3_sub(at, above), glms_vec3_zero());
        const float aside = way.y * out.x - way.x * out.y;
        draft->worn = (yure_wearing){rig->garments.count + 1, out,
                                     is_root(builder, draft->parent) ? YURE_FAR_UP : above.z, at.z};
        // A hook, a frill or a spiral was modelled outside the range that drape.inl allows.
        draft->hangs = way.z > 0.1F && fabsf(aside) < 0.35F && glms_vec3_dot(way, out) > -0.6F;
    }
}

// Returns each linked particle after the number of its fabric, in order.
static uint64_t *sort_by_fabric(yure_builder *builder, uint32_t *count)
{
    const yure_rig *rig = builder->rig;
    uint64_t *keys = YURE_TAKE(&builder->work, rig->particle_count, uint64_t);
    // Each holds a particle plus 1.
    int32_t *leaders = YURE_TAKE(&builder->work, rig->island_count, int32_t);
    int32_t *chain_leaders = YURE_TAKE(&builder->work, rig->chain_count, int32_t);
    for (int32_t i = 0; i < (int32_t)rig->particle_count && yure_has_memory(builder); ++i) {
        const yure_draft *draft = &builder->drafts[i];
        int32_t *leader = &leaders[draft->island];
        int32_t *first = &chain_leaders[draft->chain];
        if (!rig->islands[draft->island].has_links || draft->role == YURE_ROLE_BRIDGE)
            continue;
        *first = *first ? *first : i + 1;
        const yure_draft *other = &builder->drafts[*first - 1];
        if (*leader == 0 && leaders[other->island] &&
            rig->bones[other->bone].parent == rig->bones[draft->bone].parent)
            *leader = leaders[other->island];
        *leader = *leader ? *leader : i + 1;
        keys[(*count)++] = (uint64_t)*leader << 32U | (uint32_t)i;
    }
    yure_sort_keys(keys, *count);
    return keys;
}

static bool keep_garments(yure_builder *builder, const yure_garment *found)
{
    yure_rig *rig = builder->rig;
    yure_garments *garments = &rig->garments;
    garments->list = YURE_TAKE(&rig->pool, garments->count, yure_garment);
    garments->rows = YURE_TAKE(&rig->pool, rig->tree_rows, yure_garment_row);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < garments->count; ++i)
        garments->list[i] = found[i];
    for (uint32_t i = 0; i < builder->link_count; ++i)
        builder->links[i].is_cloth |=
            builder->drafts[builder->links[i].info.particles[0]].worn.garment > 0;
    return true;
}

bool yure_build_garments(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    if (!rig->rules.swept || builder->link_count == 0 || rig->collider_count == 0)
        return true;
    uint32_t count = 0;
    uint32_t root_count = 0;
    const uint64_t *keys = sort_by_fabric(builder, &count);
    int32_t *particles = YURE_TAKE(&builder->work, count, int32_t);
    yure_garment *found = YURE_TAKE(&builder->work, rig->island_count + 1, yure_garment);
    rig->garments.roots =
        YURE_TAKE(&rig->pool, (size_t)rig->root_rows * YURE_LANES, yure_waist_root);
    rig->garments.wearers =
        YURE_TAKE(&rig->pool, (size_t)rig->collider_count * rig->state_rows, uint8_t);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && keys[end] >> 32U == keys[first] >> 32U; ++end)
            particles[end] = (int32_t)(uint32_t)keys[end];
        fabric cloth = {.particles = particles + first, .count = end - first};
        yure_garment *garment = &found[rig->garments.count];
        measure_waist(builder, &cloth);
        if (find_corners(builder, &cloth, garment))
            find_limbs(builder, &cloth, garment);
        if (garment->limb_count == 0)
            continue;
        place_particles(builder, &cloth);
        garment->first_root = root_count;
        garment->root_count = cloth.root_count;
        list_roots(builder, &cloth, rig->garments.roots + root_count);
        root_count += cloth.root_count;
        ++rig->garments.count;
    }
    return keep_garments(builder, found);
}
