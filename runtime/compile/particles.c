// Walks the skeleton and turns the chains' bones into particles, with tips and subdivisions.
#include "compile/builder.h"

// What the chains say about one bone, and what the walk has made of it.
typedef struct bone_use {
    int32_t claim;               // the chain that lists it as a root, or as a joint with a tail
    int32_t owner;               // the claim of the nearest bone at or above it
    int32_t head;                // the joint before it
    const yure_joint_def *joint; // its own, if it is a joint with a tail
    int32_t carrier;             // the particle of the nearest simulated bone at or above it
    bool excluded;
    bool ends_in_tip; // whether it is a last joint, with a tip for its tail
    bool spreads;     // whether its children sway without being listed
    int32_t children; // that are not excluded
    bool aimed;       // whether a particle hangs from it yet
} bone_use;

static bool claim(yure_builder *builder, bone_use *uses, int32_t bone, int32_t chain)
{
    if (uses[bone].claim != YURE_NONE) {
        yure_warn(builder, "chains[%d]: %s is listed already; it is simulated once, by chains[%d]",
                  (int)chain, yure_bone_label(builder->rig, bone).text, (int)uses[bone].claim);
        return false;
    }
    uses[bone].claim = chain;
    return true;
}

static void claim_joints(yure_builder *builder, bone_use *uses, int32_t index)
{
    const yure_chain_def *chain = yure_chain_def_at(builder, index);
    const bool has_tip = chain->tip_length > 0;
    if (chain->joint_count == 1 && !has_tip)
        yure_warn(builder, "chains[%d]: one joint alone is only a tail, so nothing sways; add more",
                  (int)index);
    for (uint32_t i = 0; i + !has_tip < chain->joint_count; ++i) {
        const yure_joint_def *joint = &chain->joints[i];
        if (!claim(builder, uses, joint->bone, index))
            continue;
        uses[joint->bone].joint = joint;
        uses[joint->bone].ends_in_tip = i + 1 == chain->joint_count;
        if (!uses[joint->bone].ends_in_tip)
            uses[chain->joints[i + 1].bone].head = joint->bone;
    }
}

static void read_chains(yure_builder *builder, bone_use *uses)
{
    const yure_rig *rig = builder->rig;
    for (uint32_t bone = 0; bone < rig->bone_count; ++bone)
        uses[bone].claim = uses[bone].head = YURE_NONE;
    for (int32_t index = 0; index < (int32_t)rig->chain_count; ++index) {
        const yure_chain_def *chain = yure_chain_def_at(builder, index);
        for (uint32_t i = 0; i < chain->root_count; ++i)
            claim(builder, uses, chain->roots[i], index);
        claim_joints(builder, uses, index);
    }
    for (uint32_t i = 0; i < rig->bone_count; ++i) {
        bone_use *use = &uses[builder->order[i]];
        const int32_t parent = rig->bones[builder->order[i]].parent;
        use->owner =
            use->claim != YURE_NONE || parent == YURE_NONE ? use->claim : uses[parent].owner;
    }
    for (int32_t index = 0; index < (int32_t)rig->chain_count; ++index) {
        const yure_chain_def *chain = yure_chain_def_at(builder, index);
        for (uint32_t i = 0; i < chain->excluded_count; ++i) {
            const int32_t parent = rig->bones[chain->excluded[i]].parent;
            if (parent != YURE_NONE && uses[parent].owner == index)
                uses[chain->excluded[i]].excluded = true;
            else
                yure_warn(builder, "chains[%d]: excluding %s does nothing; it is not under a root",
                          (int)index, yure_bone_label(rig, chain->excluded[i]).text);
        }
    }
    for (uint32_t bone = 0; bone < rig->bone_count; ++bone)
        if (rig->bones[bone].parent != YURE_NONE)
            uses[rig->bones[bone].parent].children += !uses[bone].excluded;
}

static int32_t count_subdivisions(const yure_builder *builder, const yure_chain_def *chain,
                                  float length)
{
    const float most = 50;
    const float tiny = 1e-6F * builder->def->units_per_meter;
    // Under swept contact the whole bone collides, and these would only let it fold and shorten.
    const bool needless =
        chain->subdivision_collision_only && builder->def->contact == YURE_CONTACT_SWEPT;
    if (chain->subdivisions == 0 || needless || length <= tiny)
        return 0;
    const yure_curve curve = chain->curves[YURE_SETTING_RADIUS];
    float thinnest = glm_min(yure_read_factor(curve, 0), yure_read_factor(curve, 1));
    for (uint32_t i = 0; i < curve.key_count; ++i)
        if (curve.keys[i].at > 0 && curve.keys[i].at < 1)
            thinnest = glm_min(thinnest, curve.keys[i].value);
    const float radius = chain->tuning.radius * thinnest;
    if (!chain->subdivision_by_radius || radius <= tiny)
        return chain->subdivisions;
    return (int32_t)glm_clamp(ceilf(length / (2 * radius)) - 1, (float)chain->subdivisions, most);
}

static const yure_role ROLES[] = {[YURE_MODEL_KAWAII] = YURE_ROLE_SWAYING,
                                  [YURE_MODEL_VRM] = YURE_ROLE_SPRING,
                                  [YURE_MODEL_STRAND] = YURE_ROLE_STRAND};

// Starts a particle under the particle of a bone, with the settings of that bone's owner.
static yure_draft draft_under(const yure_builder *builder, const bone_use *uses, int32_t above,
                              vec3s position)
{
    const yure_draft *over = &builder->drafts[above];
    const bone_use *use = &uses[over->bone];
    const bool restarts = use->claim != YURE_NONE && use->claim != over->chain;
    const float span = glms_vec3_distance(position, over->position);
    return (yure_draft){.role = ROLES[yure_chain_def_at(builder, use->owner)->model],
                        .bone = over->bone,
                        .chain = use->owner,
                        .parent = above,
                        .above = above,
                        .root = over->root,
                        .origin = restarts ? above : over->origin,
                        .depth = over->depth + 1,
                        .position = position,
                        .length = (restarts ? 0 : over->length) + span,
                        .span = span,
                        .joint = use->joint};
}

// Adds `end`, after the subdivisions that lead to it.
static int32_t add_segment(yure_builder *builder, yure_draft end)
{
    const yure_chain_def *chain = yure_chain_def_at(builder, end.chain);
    const int32_t count = end.is_automatic ? 0 : count_subdivisions(builder, chain, end.span);
    const float whole = end.span;
    yure_draft part = end;
    part.kind = YURE_PARTICLE_SUBDIVISION;
    part.role = chain->subdivision_collision_only ? YURE_ROLE_PLACED : end.role;
    part.bone = builder->drafts[end.above].bone;
    part.below = (int32_t)builder->draft_count + count;
    part.tip_offset = glms_vec3_zero();
    part.span = end.span = whole / (float)(count + 1);
    for (int32_t i = 1; i <= count; ++i) {
        part.fraction = (float)i / (float)(count + 1);
        part.position = yure_lerp(builder->drafts[end.above].position, end.position, part.fraction);
        part.length = end.length - whole * (1 - part.fraction);
        end.parent = part.parent = yure_add_draft(builder, &part);
        end.depth = ++part.depth;
    }
    return yure_add_draft(builder, &end);
}

static void add_tip(yure_builder *builder, const bone_use *uses, int32_t bone, float length)
{
    const yure_transform *rest = &builder->rest[bone];
    const int32_t parent = builder->rig->bones[bone].parent;
    const vec3s position = yure_vec3_from(rest->translation);
    const vec3s axis = yure_vec3_from(yure_chain_def_at(builder, uses[bone].owner)->tip_axis);
    vec3s direction = yure_transform_vector(rest, axis);
    if (yure_is_zero(axis) && parent != YURE_NONE)
        direction = glms_vec3_sub(position, yure_vec3_from(builder->rest[parent].translation));
    const vec3s along_y = yure_rotate(yure_quat_from(rest->rotation), yure_vec3(0, 1, 0));
    const vec3s reach = glms_vec3_scale(yure_unit_or(direction, along_y), length);

    yure_draft tip = draft_under(builder, uses, uses[bone].carrier, glms_vec3_add(position, reach));
    tip.kind = YURE_PARTICLE_TIP;
    tip.is_automatic =
        tip.role == YURE_ROLE_STRAND && yure_chain_def_at(builder, tip.chain)->tip_length == 0;
    tip.tip_offset = yure_untransform_vector(rest, reach);
    add_segment(builder, tip);
}

// A chain's root is fixed to its parent, unless it is all that its parent can aim at. A VRM bone
// aims at its first child, whichever that is, and carries the others by itself.
static bool sways_with_parent(const yure_builder *builder, const bone_use *uses, int32_t bone)
{
    const int32_t parent = builder->rig->bones[bone].parent;
    if (parent == YURE_NONE || !uses[parent].spreads || uses[bone].excluded)
        return false;
    return uses[bone].claim == YURE_NONE || uses[parent].children == 1 ||
           yure_chain_def_at(builder, uses[parent].owner)->model == YURE_MODEL_VRM;
}

static void add_tip_if_last(yure_builder *builder, const bone_use *uses, int32_t bone)
{
    const float lone_root_tip = 0.07F; // metres, as VRM gives its last bones
    for (int32_t child = builder->first_child[bone]; child != YURE_NONE;
         child = builder->next_sibling[child])
        if (sways_with_parent(builder, uses, child))
            return;
    const yure_chain_def *chain = yure_chain_def_at(builder, uses[bone].owner);
    const int32_t parent = builder->rig->bones[bone].parent;
    // A last bone may have flesh on it, or only mark where flesh ends. Half a bone serves both.
    float length = 0;
    if (chain->model == YURE_MODEL_STRAND && chain->pin_to == YURE_NONE && parent != YURE_NONE)
        length = glms_vec3_distance(yure_vec3_from(builder->rest[bone].translation),
                                    yure_vec3_from(builder->rest[parent].translation)) /
                 2;
    if (uses[bone].claim != YURE_NONE)
        length = glm_max(length, lone_root_tip * builder->def->units_per_meter);
    if (chain->tip_length > 0 || length > 0)
        add_tip(builder, uses, bone, chain->tip_length > 0 ? chain->tip_length : length);
}

static int32_t add_root(yure_builder *builder, const bone_use *uses, int32_t bone, int32_t carrier)
{
    const int32_t self = (int32_t)builder->draft_count;
    const bool rides = carrier != YURE_NONE;
    const yure_draft root = {.kind = YURE_PARTICLE_ROOT,
                             .role = rides ? YURE_ROLE_RIDER : YURE_ROLE_ROOT,
                             .bone = bone,
                             .chain = uses[bone].claim,
                             .parent = rides ? carrier : self,
                             .above = rides ? carrier : self,
                             .root = rides ? builder->drafts[carrier].root : self,
                             .origin = self,
                             .depth = rides ? builder->drafts[carrier].depth + 2 : 0,
                             .detached = true,
                             .position = yure_vec3_from(builder->rest[bone].translation)};
    return yure_add_draft(builder, &root);
}

static int32_t add_bone(yure_builder *builder, bone_use *uses, int32_t bone, int32_t carrier)
{
    const int32_t over = builder->drafts[carrier].bone;
    yure_draft draft =
        draft_under(builder, uses, carrier, yure_vec3_from(builder->rest[bone].translation));
    draft.kind = YURE_PARTICLE_BONE;
    draft.bone = bone;
    draft.detached = builder->rig->bones[bone].parent != over;
    if (draft.role == YURE_ROLE_SPRING && uses[over].aimed) {
        draft.role = YURE_ROLE_RIDER;
        ++draft.depth; // It waits for the swing of the child that its parent aims at.
    }
    uses[over].aimed = true;
    return add_segment(builder, draft);
}

static void visit_bone(yure_builder *builder, bone_use *uses, int32_t bone)
{
    yure_rig *rig = builder->rig;
    bone_use *use = &uses[bone];
    const int32_t parent = rig->bones[bone].parent;
    const int32_t carrier = parent == YURE_NONE ? YURE_NONE : uses[parent].carrier;
    const bool inherits = sways_with_parent(builder, uses, bone);
    use->carrier = carrier;
    if (use->head != YURE_NONE &&
        (carrier == YURE_NONE || builder->drafts[carrier].bone != use->head)) {
        yure_check_in(builder->check, "chains", uses[use->head].claim, NULL);
        yure_refuse(builder->check, YURE_ERROR_BONE, "joints",
                    "%s must lie under %s, with no other simulated bone between them",
                    yure_bone_label(rig, bone).text, yure_bone_label(rig, use->head).text);
        return;
    }
    if (inherits || use->head != YURE_NONE)
        use->carrier = add_bone(builder, uses, bone, carrier);
    else if (use->claim != YURE_NONE)
        use->carrier = add_root(builder, uses, bone, carrier);
    else
        return;
    rig->bones[bone].particle = use->carrier;
    use->spreads = use->claim != YURE_NONE ? use->joint == NULL : inherits;
    if (use->ends_in_tip && yure_passed(builder->check))
        add_tip(builder, uses, bone, yure_chain_def_at(builder, use->owner)->tip_length);
    else if (use->spreads && yure_passed(builder->check))
        add_tip_if_last(builder, uses, bone);
}

// Fills in what depends on a particle's descendants.
static bool relate_particles(yure_builder *builder)
{
    yure_draft *drafts = builder->drafts;
    float *longest = YURE_TAKE(&builder->work, builder->draft_count, float);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < builder->draft_count; ++i) {
        drafts[i].first_child = drafts[i].next_sibling = YURE_NONE;
        if (!drafts[i].is_automatic) // or curves would no longer end at the last bone
            longest[drafts[i].origin] = glm_max(longest[drafts[i].origin], drafts[i].length);
    }
    for (int32_t i = (int32_t)builder->draft_count - 1; i >= 0; --i) {
        yure_draft *draft = &drafts[i];
        yure_draft *parent = &drafts[draft->parent];
        draft->length_rate =
            draft->length > 0 ? draft->length / glm_max(longest[draft->origin], draft->length) : 0;
        builder->rig->reach = glm_max(builder->rig->reach, draft->length);
        builder->rig->extent = glm_max(builder->rig->extent, glms_vec3_norm(draft->position));
        if (draft->role == YURE_ROLE_ROOT || draft->role == YURE_ROLE_RIDER)
            continue;
        draft->next_sibling = parent->first_child;
        parent->first_child = i;
        parent->height = draft->height >= parent->height ? draft->height + 1 : parent->height;
    }
    return true;
}

// A root's own swing is always the identity, so aiming there leaves a bone unturned.
static int32_t find_aim(const yure_builder *builder, int32_t index)
{
    const yure_draft *draft = &builder->drafts[index];
    const int32_t child = draft->first_child;
    if (child == YURE_NONE && draft->role != YURE_ROLE_SWAYING && draft->role != YURE_ROLE_STRAND)
        return index;
    if (child != YURE_NONE && builder->drafts[child].next_sibling == YURE_NONE)
        return child;
    if (!builder->def->turn_all_bones)
        return draft->root;
    return child != YURE_NONE ? child : builder->drafts[draft->above].aim;
}

bool yure_build_particles(yure_builder *builder)
{
    const yure_rig *rig = builder->rig;
    bone_use *uses = YURE_TAKE(&builder->work, rig->bone_count, bone_use);
    if (!yure_has_memory(builder))
        return false;
    read_chains(builder, uses);
    for (uint32_t i = 0; i < rig->bone_count && yure_passed(builder->check); ++i)
        visit_bone(builder, uses, builder->order[i]);
    if (builder->draft_count == 0)
        yure_refuse(builder->check, YURE_ERROR_BONE, "chains", "none has a bone that can sway");
    if (!yure_passed(builder->check) || !relate_particles(builder))
        return false;
    for (int32_t i = 0; i < (int32_t)builder->draft_count; ++i) {
        yure_draft *draft = &builder->drafts[i];
        if (draft->role == YURE_ROLE_RIDER)
            draft->below = builder->drafts[draft->parent].aim;
        else if (draft->kind != YURE_PARTICLE_SUBDIVISION)
            draft->below = i;
        draft->aim = find_aim(builder, i);
    }
    return true;
}

bool yure_build_followers(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    int32_t *carriers = YURE_TAKE(&builder->work, rig->bone_count, int32_t);
    rig->particle_count = builder->draft_count;
    for (uint32_t i = 0; i < rig->bone_count && yure_has_memory(builder); ++i) {
        const int32_t bone = builder->order[i];
        const yure_bone *info = &rig->bones[bone];
        const bool inherits = info->particle == YURE_NONE && info->parent != YURE_NONE;
        const int32_t carrier = carriers[bone] = inherits ? carriers[info->parent] : info->particle;
        if (!inherits || carrier == YURE_NONE)
            continue;
        const yure_draft *over = &builder->drafts[carrier];
        const yure_draft follower = {.kind = YURE_PARTICLE_BONE,
                                     .role = YURE_ROLE_FOLLOWER,
                                     .bone = bone,
                                     .chain = over->chain,
                                     .parent = carrier,
                                     .above = carrier,
                                     .below = over->aim,
                                     .aim = over->aim,
                                     .root = over->root};
        yure_add_draft(builder, &follower);
    }
    return yure_passed(builder->check);
}
