// Orders the bones, composes the rest pose, and lists the bones that a frame touches.
#include "compile/builder.h"

static int32_t next_depth_first(const yure_builder *builder, int32_t bone)
{
    if (builder->first_child[bone] != YURE_NONE)
        return builder->first_child[bone];
    while (bone != YURE_NONE && builder->next_sibling[bone] == YURE_NONE)
        bone = builder->rig->bones[bone].parent;
    return bone == YURE_NONE ? YURE_NONE : builder->next_sibling[bone];
}

// Returns the first bone without a parent.
static int32_t copy_bones(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    int32_t first_top = YURE_NONE;
    for (uint32_t i = 0; i < rig->bone_count; ++i)
        builder->first_child[i] = YURE_NONE;
    for (int32_t i = (int32_t)rig->bone_count - 1; i >= 0; --i) {
        const yure_bone_def *def = &builder->def->bones[i];
        rig->bones[i] = (yure_bone){.name = yure_keep_name(builder, def->name),
                                    .parent = def->parent,
                                    .max_lod = def->max_lod == YURE_NONE ? INT32_MAX : def->max_lod,
                                    .particle = YURE_NONE,
                                    .rest = def->rest};
        yure_quat_to(yure_quat_unit(yure_quat_from(def->rest.rotation)),
                     rig->bones[i].rest.rotation);
        int32_t *first = def->parent == YURE_NONE ? &first_top : &builder->first_child[def->parent];
        builder->next_sibling[i] = *first;
        *first = i;
    }
    return first_top;
}

static bool refuse_cycle(yure_builder *builder, const uint8_t *reached)
{
    const yure_rig *rig = builder->rig;
    int32_t bone = 0;
    while (reached[bone])
        ++bone;
    for (uint32_t i = 0; i < rig->bone_count; ++i) // Far enough up to be in the loop itself.
        bone = rig->bones[bone].parent;
    return yure_refuse(builder->check, YURE_ERROR_BONE, "bones",
                       "%s is its own ancestor; give it another parent",
                       yure_bone_label(rig, bone).text);
}

static void compose_rest(yure_builder *builder, int32_t index)
{
    yure_bone *bone = &builder->rig->bones[index];
    yure_transform *rest = &builder->rest[index];
    *rest = bone->rest;
    if (bone->parent != YURE_NONE) {
        const int32_t parent_lod = builder->rig->bones[bone->parent].max_lod;
        bone->max_lod = parent_lod < bone->max_lod ? parent_lod : bone->max_lod;
        *rest = yure_compose(&builder->rest[bone->parent], &bone->rest);
    }
    yure_check_in(builder->check, "bones", index, NULL);
    yure_check_vector(builder->check, "rest (with its parents')", rest->translation);
    yure_check_vector(builder->check, "rest (with its parents')", rest->scale);
    yure_check_in(builder->check, NULL, YURE_NONE, NULL);
}

bool yure_build_skeleton(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    const uint32_t count = rig->bone_count = builder->def->bone_count;
    rig->bones = YURE_TAKE(&rig->pool, count, yure_bone);
    builder->order = YURE_TAKE(&builder->work, count, int32_t);
    builder->first_child = YURE_TAKE(&builder->work, count, int32_t);
    builder->next_sibling = YURE_TAKE(&builder->work, count, int32_t);
    builder->rest = YURE_TAKE(&builder->work, count, yure_transform);
    uint8_t *reached = YURE_TAKE(&builder->work, count, uint8_t);
    if (!yure_has_memory(builder))
        return false;

    uint32_t ordered = 0;
    for (int32_t bone = copy_bones(builder); bone != YURE_NONE;
         bone = next_depth_first(builder, bone)) {
        builder->order[ordered++] = bone;
        reached[bone] = true;
        compose_rest(builder, bone);
    }
    return ordered == count ? yure_passed(builder->check) : refuse_cycle(builder, reached);
}

enum { READ = 1, WRITTEN = 2, SUPPORT = 4 };

// The lowest bone above the first tree that has as many of the trees under it as any.
static int32_t find_size_bone(const yure_builder *builder, uint32_t *trees_under)
{
    const yure_rig *rig = builder->rig;
    for (uint32_t i = rig->bone_count; i-- > 0;) {
        const yure_bone *bone = &rig->bones[builder->order[i]];
        const bool is_root =
            bone->particle != YURE_NONE && builder->drafts[bone->particle].role == YURE_ROLE_ROOT;
        if (bone->parent != YURE_NONE)
            trees_under[bone->parent] += trees_under[builder->order[i]] + is_root;
    }
    int32_t best = builder->drafts[0].bone;
    for (int32_t bone = best; bone != YURE_NONE; bone = rig->bones[bone].parent)
        if (trees_under[bone] > trees_under[best])
            best = bone;
    return best;
}

static void mark_uses(const yure_builder *builder, uint8_t *uses)
{
    const yure_rig *rig = builder->rig;
    for (uint32_t i = 0; i < builder->draft_count; ++i) {
        const yure_draft *draft = &builder->drafts[i];
        const int32_t parent = rig->bones[draft->bone].parent;
        uses[draft->bone] |= READ | WRITTEN;
        if (draft->detached && parent != YURE_NONE)
            uses[parent] |= READ | SUPPORT;
    }
    for (uint32_t row = 0; row < rig->mount_rows; ++row)
        FOR_EACH_BIT (lane, ~rig->mounts[row].unmounted & YURE_ALL_LANES)
            uses[rig->mounts[row].offsets[lane] / YURE_TRANSFORM_FLOATS] |= READ | SUPPORT;
    uses[rig->size_bone] |= READ | SUPPORT;
    for (uint32_t i = rig->bone_count; i-- > 0;) {
        const int32_t parent = rig->bones[builder->order[i]].parent;
        if (parent != YURE_NONE)
            uses[parent] |= uses[builder->order[i]] & (READ | SUPPORT);
    }
}

static int32_t *list_bones(yure_builder *builder, const uint8_t *uses, int use, uint32_t *count)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < builder->rig->bone_count; ++i)
        total += (uses[i] & use) != 0;
    int32_t *list = YURE_TAKE(&builder->rig->pool, total, int32_t);
    for (uint32_t i = 0; list && i < builder->rig->bone_count; ++i)
        if (uses[builder->order[i]] & use)
            list[(*count)++] = builder->order[i];
    return list;
}

bool yure_build_bone_lists(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    uint8_t *uses = YURE_TAKE(&builder->work, rig->bone_count, uint8_t);
    uint32_t *trees_under = YURE_TAKE(&builder->work, rig->bone_count, uint32_t);
    if (!yure_has_memory(builder))
        return false;

    rig->size_bone = find_size_bone(builder, trees_under);
    rig->per_rest_size = yure_per_amount(yure_girth(builder->rest[rig->size_bone].scale));
    rig->per_rest_thickness = yure_per_amount(yure_thickness(builder->rest[rig->size_bone].scale));
    mark_uses(builder, uses);
    rig->read_bones = list_bones(builder, uses, READ, &rig->read_count);
    rig->written_bones = list_bones(builder, uses, WRITTEN, &rig->written_count);
    rig->support_bones = list_bones(builder, uses, SUPPORT, &rig->support_count);
    rig->lowest_lod = INT32_MAX;
    for (uint32_t i = 0; i < rig->bone_count; ++i)
        if (uses[i] && rig->bones[i].max_lod < rig->lowest_lod)
            rig->lowest_lod = rig->bones[i].max_lod;
    return yure_has_memory(builder);
}
