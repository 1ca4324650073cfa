// Gathers the nodes into one rig, and accounts for whatever is left over.
#include "config/text.h"
#include "unreal_importer.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

/// Run-time state that older versions leak into the text, and what only the editor uses.
#define NO_BEARING                                                                                 \
    "MergedBoneConstraints ModifyBones DeltaTime DeltaTimeOld TotalBoneLength "                    \
    "PreSkelCompTransform "                                                                        \
    "bInitPhysicsSettings ComponentPose ActualAlpha KawaiiPhysicsTag "                             \
    "bUpdatePhysicsSettingsInGame "                                                                \
    "bUseWarmUpWhenResetDynamics bSkipMirroredBoneWithExistingCollision bOverrideCollisionParams " \
    "CollisionChannelSettings bIgnoreSelfComponent IgnoreBones IgnoreBoneNamePrefix bEditing"

/// Each node had its own, but a rig has one: the first node that cares decides.
static double rig_wide(unreal_importer *importer, const char *key, double value)
{
    json_t *settled = json_object_get(importer->settled_keys, key);
    if (!settled) {
        json_object_set_new(importer->settled_keys, key, json_real(value));
        return value;
    }
    if (json_real_value(settled) != value)
        unreal_note(importer, importer->node->settings,
                    "%s: %g is not carried over, since a rig has one value, and an earlier node's "
                    "is %g. Import this node into a rig of its own to keep it",
                    key, value, json_real_value(settled));
    return json_real_value(settled);
}

/// For settings in which anything from `min` down means off.
static double rig_wide_number(unreal_importer *importer, const char *key, double fallback,
                              double min, double max)
{
    double value = unreal_number(importer, importer->node->settings, key, fallback, -HUGE_VAL, max);
    return rig_wide(importer, key, fmax(value, min));
}

/// The plugin's default is no choice of the artist's, and gives way to Yure's own detection.
static void read_threshold(unreal_importer *importer, const char *key, double fallback, double max,
                           double scale, float *threshold)
{
    double value = unreal_number(importer, importer->node->settings, key, fallback, -HUGE_VAL, max);
    if (value != fallback)
        *threshold = (float)(scale * rig_wide(importer, key, fmax(value, 0)));
}

static void read_clock(unreal_importer *importer)
{
    const unreal_value *settings = importer->node->settings;
    yure_rig_def *def = importer->def;
    def->target_framerate =
        (float)rig_wide_number(importer, "TargetFramerate", 60, 1, YURE_MAX_TARGET_FRAMERATE);
    read_threshold(importer, "TeleportDistanceThreshold", 300, 1e6, importer->length_scale,
                   &def->teleport_distance);
    read_threshold(importer, "TeleportRotationThreshold", 10, 360, 1, &def->teleport_angle);
    def->lod_threshold = (int32_t)rig_wide_number(importer, "LODThreshold", -1, -1, INT32_MAX);

    double frames = unreal_number(importer, settings, "WarmUpFrames", 0, 0, YURE_MAX_WARM_UP_STEPS);
    bool at_start = unreal_bool(importer, settings, "bNeedWarmUp", false);
    bool on_reset = unreal_bool(importer, settings, "bUseWarmUpWhenResetDynamics", true);
    def->warm_up_steps =
        (int32_t)rig_wide(importer, "WarmUpFrames", at_start || on_reset ? frames : 0);
}

static void read_link_solver(unreal_importer *importer, bool has_links)
{
    static const char *const before = "BoneConstraintIterationCountBeforeCollision";
    static const char *const after = "BoneConstraintIterationCountAfterCollision";
    static const char *const feedback = "BoneConstraintSubdivisionFeedbackScale";
    static const char *const tips = "bAutoAddChildDummyBoneConstraint";
    const unreal_value *settings = importer->node->settings;
    yure_rig_def *def = importer->def;
    if (!has_links) {
        const char *const keys[] = {before, after, feedback, tips};
        for (size_t i = 0; i < sizeof keys / sizeof keys[0]; ++i)
            unreal_ignore(settings, keys[i]);
        return;
    }
    const double most = YURE_MAX_LINK_ITERATIONS;
    def->link_iterations_before = (int32_t)rig_wide_number(importer, before, 1, 0, most);
    def->link_iterations_after = (int32_t)rig_wide_number(importer, after, 1, 0, most);
    def->bridge_feedback = (float)rig_wide_number(importer, feedback, 1, 0, 2);
    def->link_tips = rig_wide(importer, tips, unreal_bool(importer, settings, tips, true)) != 0;
}

static bool is_unset(const unreal_value *value)
{
    if (value->has_brackets)
        return !value->first;
    return !*value->text || yure_same_ignoring_case(value->text, "None") ||
           yure_same_ignoring_case(value->text, "False");
}

static void note_what_lies_elsewhere(unreal_importer *importer)
{
    static const char *const elsewhere[][2] = {
        {"LimitsDataAsset", "its colliders are in an asset. Paste them into the node's own lists"},
        {"PhysicsAssetForLimits", "its colliders are in an asset. Add them to \"colliders\""},
        {"MirrorDataTableForLimits", "its pairs are in an asset. Set \"mirror_axis\" in the rig"},
        {"BoneConstraintsDataAsset", "its links are in an asset. Copy that asset's array, and "
                                     "paste it on a line after the node"},
        {"CustomExternalForces", "they are scripts. Use yure_frame's custom_force"},
        {"bAllowWorldCollision", "the host does the sweeping. Use yure_frame's sweep_world"},
    };
    for (size_t i = 0; i < sizeof elsewhere / sizeof elsewhere[0]; ++i) {
        unreal_value *value = unreal_field(importer->node->settings, elsewhere[i][0]);
        if (!value || value->settled || is_unset(value))
            continue;
        value->settled = true;
        bool names_asset = value->text[0] != '\0' && elsewhere[i][0][0] != 'b';
        unreal_note(importer, value, "not carried over: %s%s%s", elsewhere[i][1],
                    names_asset ? ". The asset is " : "",
                    names_asset ? yure_show(value->text).text : "");
    }
    for (const unreal_value *pin = importer->node->linked; pin; pin = pin->next)
        unreal_note(importer, pin,
                    "%s: not carried over: a linked pin supplies it in play, so the text does not "
                    "hold it. If a Make Struct node feeds it, copy that too. Otherwise type its "
                    "values into the rig",
                    yure_show(pin->key).text);
}

/// Lists every field that nothing has looked up, such as a fork's own.
static void note_unknown_fields(unreal_importer *importer, const unreal_value *root)
{
    for (const unreal_value *value = root->first; value;) {
        bool known = value->seen || value->settled || !*value->key;
        if (!known && (value->first || *value->text))
            unreal_note(importer, value, "not carried over: Yure has no such setting");
        if (known && !value->settled && value->first) {
            value = value->first;
            continue;
        }
        while (!value->next && value->parent != root)
            value = value->parent;
        value = value->next;
    }
}

static bool within_limits(unreal_importer *importer)
{
    const struct {
        const char *noun;
        uint32_t count, limit;
    } lists[] = {
        {"nodes", importer->text.node_count, YURE_MAX_CHAINS},
        {"bones", importer->bones.count, YURE_MAX_BONES},
        {"chains", importer->chains.count, YURE_MAX_CHAINS},
        {"colliders", importer->colliders.count, YURE_MAX_COLLIDERS},
        {"links", importer->links.count, YURE_MAX_LINKS},
        {"sync bones", importer->syncs.count, YURE_MAX_SYNCS},
        {"forces", importer->forces.count, YURE_MAX_FORCES},
    };
    for (size_t i = 0; i < sizeof lists / sizeof lists[0] && !importer->failed; ++i)
        if (lists[i].count > lists[i].limit)
            importer->failed = !asset_fail(importer->log, importer->file,
                                           "more than the limit of %u %s. Import fewer at once",
                                           lists[i].limit, lists[i].noun);
    return !importer->failed;
}

static void add_node(unreal_importer *importer)
{
    const unreal_value *settings = importer->node->settings;
    read_clock(importer);
    unreal_add_chains(importer);
    if (importer->part->chain_count == 0)
        unreal_note(importer, settings, "it has no root bone to sway, so it makes no chain");
    unreal_add_colliders(importer);
    uint32_t earlier_links = importer->links.count;
    unreal_add_links(importer);
    read_link_solver(importer, importer->links.count > earlier_links);
    unreal_add_syncs(importer);
    unreal_add_forces(importer);
    note_what_lies_elsewhere(importer);
    unreal_ignore(settings, NO_BEARING);
}

static bool add_nodes(unreal_importer *importer)
{
    const unreal_text *text = &importer->text;
    importer->parts = pool_alloc(importer->pool, text->node_count, sizeof *importer->parts);
    for (uint32_t i = 0; i < text->node_count && within_limits(importer); ++i) {
        importer->node = &text->nodes[i];
        importer->part = &importer->parts[i];
        add_node(importer);
    }
    if (!within_limits(importer))
        return false;
    unreal_assign_colliders(importer);
    for (uint32_t i = 0; i < text->node_count; ++i) {
        importer->node = &text->nodes[i];
        note_unknown_fields(importer, importer->node->settings);
    }
    if (importer->chains.count == 0 && !importer->failed)
        return asset_fail(importer->log, importer->file, "%s",
                          importer->model ? "no node's RootBone is a bone of the model. Name the "
                                            "model that the nodes were made for"
                                          : "no node has a RootBone. Set one in Unreal, and copy "
                                            "the node again");
    return within_limits(importer);
}

#define HAND_OVER(importer, list, count_member)                                               \
    (importer)->def->list =                                                                   \
        (importer)->list.items ? pool_adopt((importer)->pool, (importer)->list.items) : NULL; \
    (importer)->def->count_member = (importer)->list.count

static void hand_over(unreal_importer *importer)
{
    HAND_OVER(importer, bones, bone_count);
    HAND_OVER(importer, chains, chain_count);
    HAND_OVER(importer, colliders, collider_count);
    HAND_OVER(importer, links, link_count);
    HAND_OVER(importer, syncs, sync_count);
    HAND_OVER(importer, forces, force_count);
    if (importer->model) {
        importer->def->bones = model_bone_defs(importer->model);
        importer->def->bone_count = importer->model->skeleton.node_count;
    }
}

static bool parse(unreal_importer *importer, const yure_source *source)
{
    yure_text decoded = {0};
    if (yure_text_decode(source, &decoded, &importer->log->error) != YURE_OK)
        return false;
    unreal_parser parser = {.file = importer->file, .pool = importer->pool, .log = importer->log};
    bool parsed = unreal_parse_text(&parser, decoded.bytes, &importer->text);
    yure_text_release(&decoded);
    return parsed && within_limits(importer);
}

bool unreal_import(const unreal_request *request, asset_pool *pool, yure_rig_def *def,
                   asset_log *log)
{
    unreal_importer importer = {.file = request->source->name ? request->source->name : "text",
                                .model = request->model,
                                .pool = pool,
                                .log = log,
                                .def = def};
    if (!parse(&importer, request->source))
        return false;
    importer.bone_names = json_object();
    importer.settled_keys = json_object();
    yure_rig_def_init(def, sizeof *def,
                      request->model ? (float)request->model->skeleton.units_per_meter : 100);
    def->contact = YURE_CONTACT_POINT;
    unreal_fit_skeleton(&importer, request);
    bool imported = add_nodes(&importer);
    hand_over(&importer);
    json_decref(importer.bone_names);
    json_decref(importer.settled_keys);
    return imported;
}
