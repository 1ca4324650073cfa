// Links and sync bones.
#include "unreal_importer.h"

#include <math.h>

#define MATERIALS "Concrete Wood Leather Tendon Rubber Muscle Fat"

/// A link asset has other names for the same fields.
static const unreal_value *end_of(const unreal_value *link, const char *key, const char *asset_key)
{
    const unreal_value *end = unreal_field(link, key);
    return end ? end : unreal_field(link, asset_key);
}

static void add_link_list(unreal_importer *importer, const unreal_value *first, float compliance,
                          int32_t bridges)
{
    for (const unreal_value *item = first; item; item = item->next) {
        unreal_ignore(item, "ModifyBoneIndex1 ModifyBoneIndex2 Length Lambda bIsDummy");
        yure_link_def link;
        yure_link_def_init(&link, sizeof link);
        int32_t material =
            unreal_enum(importer, item, "ComplianceType", YURE_MATERIAL_LEATHER, MATERIALS);
        bool overrides = unreal_bool(importer, item, "bOverrideCompliance", false);
        link.compliance = overrides ? yure_material_compliance(material) : compliance;
        link.bridges = unreal_bool(importer, item, "bExcludeFromSubdivision", false) ? 0 : bridges;

        const unreal_value *ends[2] = {end_of(item, "Bone1", "BoneReference1"),
                                       end_of(item, "Bone2", "BoneReference2")};
        link.bones[0] = unreal_bone(importer, ends[0]);
        link.bones[1] = unreal_bone(importer, ends[1]);
        if (!unreal_bone_name(ends[0]) || !unreal_bone_name(ends[1]) ||
            (link.bones[0] == link.bones[1] && link.bones[0] != YURE_NONE))
            unreal_note(
                importer, item,
                "left out: a link without two different bones did nothing in Unreal either");
        else if (unreal_sways(importer, item, link.bones[0]) &&
                 unreal_sways(importer, item, link.bones[1]))
            *UNREAL_APPEND(importer->links) = link;
    }
}

void unreal_add_links(unreal_importer *importer)
{
    const unreal_value *settings = importer->node->settings;
    float compliance = yure_material_compliance(unreal_enum(importer, settings,
                                                            "BoneConstraintGlobalComplianceType",
                                                            YURE_MATERIAL_LEATHER, MATERIALS));
    int32_t bridges =
        (int32_t)unreal_number(importer, settings, "BoneConstraintSubdivisionCount", 0, 0, 10);
    add_link_list(importer, unreal_items(importer, settings, "BoneConstraints"), compliance,
                  bridges);
    if (importer->node->link_asset) {
        unreal_ignore(settings, "BoneConstraintsDataAsset BoneConstraintsData");
        add_link_list(importer, importer->node->link_asset->first, compliance, bridges);
        return;
    }
    unreal_value *cached = unreal_items(importer, settings, "BoneConstraintsData");
    if (cached)
        unreal_note(importer, cached->parent,
                    "taken from the node's cached copy of an asset, which may be out of date");
    add_link_list(importer, cached, compliance, bridges);
}

static void read_directions(unreal_importer *importer, const unreal_value *item,
                            yure_sync_def *sync)
{
    static const char *const keys[3] = {"ApplyDirectionX", "ApplyDirectionY", "ApplyDirectionZ"};
    static const int32_t opposites[] = {YURE_SYNC_BOTH, YURE_SYNC_NEGATIVE, YURE_SYNC_POSITIVE,
                                        YURE_SYNC_NEITHER};
    axis_map axes = importer->scene_axes;
    for (int axis = 0; axis < 3; ++axis) {
        int32_t direction = unreal_enum(importer, item, keys[axes.from[axis]], YURE_SYNC_BOTH,
                                        "Both Positive Negative None");
        sync->directions[axis] = axes.sign[axis] < 0 ? opposites[direction] : direction;
    }
}

static void note_mended_sync(unreal_importer *importer, const unreal_value *at,
                             const yure_sync_target *target)
{
    bool is_last = importer->model &&
                   importer->model->skeleton.nodes[target->bone].descendants == 0 &&
                   importer->chains.items[importer->part->first_chain].tip_length == 0;
    if (!target->include_children && !is_last)
        unreal_note(importer, at,
                    UNREAL_MENDED "the plugin left a lone target's children where they were posed, "
                                  "which stretched them. In Yure they follow it");
    if (importer->skews_lengths ||
        fabs(unreal_scale_of(importer, target->bone) / importer->space_scale - 1) > 0.01)
        unreal_note(importer, at,
                    UNREAL_MENDED "the plugin changed the length of a synced bone that is scaled "
                                  "or subdivided. In Yure it keeps its length");
}

static void read_targets(unreal_importer *importer, const unreal_value *item, yure_sync_def *sync)
{
    UNREAL_LIST(yure_sync_target) targets = {0};
    for (unreal_value *root = unreal_items(importer, item, "TargetRoots"); root;
         root = root->next) {
        unreal_ignore(root, "ChildTargets ModifyBoneIndex ScaleByLengthRateCurve PreviewBone");
        yure_sync_target target;
        yure_sync_target_init(&target, sizeof target);
        target.bone = unreal_bone(importer, unreal_field(root, "Bone"));
        target.include_children = unreal_bool(importer, root, "bIncludeChildBones", true);
        target.length_curve =
            unreal_length_curve(importer, unreal_field(root, "ScaleCurveByBoneLengthRate"), 1);
        if (!unreal_sways(importer, root, target.bone))
            continue;
        *UNREAL_APPEND(targets) = target;
        note_mended_sync(importer, root, &target);
    }
    sync->targets = targets.items ? pool_adopt(importer->pool, targets.items) : NULL;
    sync->target_count = targets.count;
}

void unreal_add_syncs(unreal_importer *importer)
{
    unreal_value *item = unreal_items(importer, importer->node->settings, "SyncBones");
    for (; item; item = item->next) {
        unreal_ignore(item, "InitialPoseLocation DeltaDistance ScaledDeltaDistance");
        yure_sync_def sync;
        yure_sync_def_init(&sync, sizeof sync);
        sync.bone = unreal_bone(importer, unreal_field(item, "Bone"));
        dvec3 scale = unreal_vector(importer, item, "GlobalScale", (dvec3){1, 1, 1});
        axis_map_sizes(importer->scene_axes, scale, 1, sync.scale);
        read_directions(importer, item, &sync);
        sync.distance_curve = unreal_curve(
            importer, unreal_field(item, "ScaleCurveByDeltaDistance"), importer->length_scale, 1);
        if (unreal_bool(importer, item, "bEnableDistanceAttenuation", false)) {
            sync.attenuation = (float)unreal_number(importer, item, "MaxAttenuationRate", 1, 0, 1);
            sync.inner_radius = unreal_length(importer, item, "AttenuationInnerRadius", 0);
            sync.outer_radius = unreal_length(importer, item, "AttenuationOuterRadius", 0);
        }
        unreal_ignore(item, "MaxAttenuationRate AttenuationInnerRadius AttenuationOuterRadius");
        read_targets(importer, item, &sync);
        if (sync.bone != YURE_NONE && sync.target_count > 0)
            *UNREAL_APPEND(importer->syncs) = sync;
        else
            unreal_note(importer, item, "left out: it has no source bone, or no target that sways");
    }
}
