/// What the parts of the Unreal importer share.
///
/// Getters take a struct, which may be NULL, and a key. A missing field gives the default. A
/// damaged one sets `failed` and gives the default too, so callers check once, at the end.
#ifndef YURE_FORMATS_UNREAL_UNREAL_IMPORTER_H
#define YURE_FORMATS_UNREAL_UNREAL_IMPORTER_H

#include "unreal.h"
#include "unreal_text.h"

/// A change of axes: the model's axis i is `sign[i]` times Unreal's axis `from[i]`.
typedef struct axis_map {
    int from[3];
    float sign[3];
} axis_map;

/// A growing array of the definition.
#define UNREAL_LIST(type) \
    struct {              \
        type *items;      \
        uint32_t count;   \
    }
#define UNREAL_APPEND(list)                                                       \
    ((list).items = asset_grow((list).items, (list).count, sizeof *(list).items), \
     &(list).items[(list).count++])

/// The plugin moves a particle by the scene wind's Speed in every step. Unreal gives that number no
/// unit. Taken as this many centimetres a second, a node answers wind as any chain does by default.
#define UNREAL_WIND_SPEED_UNIT 600.0

/// Opens the note of a difference that is meant.
#define UNREAL_MENDED "Yure mends a fault here, so the motion differs: "

/// What one node became.
typedef struct unreal_part {
    uint32_t first_chain, chain_count;
    uint32_t first_collider, collider_count;
} unreal_part;

typedef struct unreal_importer {
    const char *file;
    asset_model *model; ///< May be NULL.
    asset_pool *pool;
    asset_log *log;
    bool failed;
    uint32_t note_count, missing_bone_count;

    unreal_text text;
    const unreal_node *node; ///< The one being imported, or NULL.
    unreal_part *parts;      ///< By node.
    unreal_part *part;       ///< The present node's.
    struct json_t *bone_names, *settled_keys;
    const unreal_part **swayed_by; ///< With a model, by bone: the last node to sway it, or NULL.
    bool *is_excluded;             ///< Likewise, from the chain that is being added.

    double length_scale; ///< The model's units in a centimetre.
    double bone_scale;   ///< Of most of the skeleton in Unreal.
    double model_scale;  ///< Of those same bones in the model.
    double space_scale;  ///< Centimetres in a unit of the present node's simulation space.
    bool skews_lengths;  ///< Whether the plugin mismeasured the present node's chains.
    axis_map scene_axes, bone_axes;
    const world_transform *rest; ///< With a model.

    yure_rig_def *def;
    UNREAL_LIST(yure_bone_def) bones; ///< Without a model.
    UNREAL_LIST(yure_chain_def) chains;
    UNREAL_LIST(yure_collider_def) colliders;
    UNREAL_LIST(yure_link_def) links;
    UNREAL_LIST(yure_sync_def) syncs;
    UNREAL_LIST(yure_force_def) forces;
} unreal_importer;

// unreal_fields.c

/// Warns with the line, the node and the path of `at`, which may be NULL.
void unreal_note(unreal_importer *importer, const unreal_value *at, const char *format, ...)
    YURE_CONFIG_PRINTF(3, 4);

/// Fails the import: `at` is not what is `expected`.
void unreal_refuse(unreal_importer *importer, const unreal_value *at, const char *expected);

/// Marks fields, parted by spaces, as having no bearing on the motion.
void unreal_ignore(const unreal_value *parent, const char *keys);

/// The first item of an array.
unreal_value *unreal_items(unreal_importer *importer, const unreal_value *parent, const char *key);

unreal_value *unreal_struct(unreal_importer *importer, const unreal_value *parent, const char *key);

/// A value outside the range is clamped, with a note.
double unreal_number(unreal_importer *importer, const unreal_value *parent, const char *key,
                     double fallback, double min, double max);

/// A size in the model's units, from those of the simulation space. Negative counts as 0.
float unreal_length(unreal_importer *importer, const unreal_value *parent, const char *key,
                    double fallback);

bool unreal_bool(unreal_importer *importer, const unreal_value *parent, const char *key,
                 bool fallback);

/// The index of the value among names that are parted by spaces.
int32_t unreal_enum(unreal_importer *importer, const unreal_value *parent, const char *key,
                    int32_t fallback, const char *names);

/// In Unreal's axes.
dvec3 unreal_vector(unreal_importer *importer, const unreal_value *parent, const char *key,
                    dvec3 fallback);

dquat unreal_rotator(unreal_importer *importer, const unreal_value *parent, const char *key);

/// From a value that holds `Keys`, directly or under `EditorCurveData`, scaled along both axes.
yure_curve unreal_curve(unreal_importer *importer, const unreal_value *curve, double at_scale,
                        double value_scale);

/// A factor from a chain's root to its tip, with a note if the plugin read it askew.
yure_curve unreal_length_curve(unreal_importer *importer, const unreal_value *curve,
                               double value_scale);

// unreal_skeleton.c

/// Settles units and axes, and says what it assumed.
void unreal_fit_skeleton(unreal_importer *importer, const unreal_request *request);

/// The name in a `(BoneName="...")`; NULL if there is none.
const char *unreal_bone_name(const unreal_value *reference);

/// YURE_NONE for no name; and, with a note, for one that the model lacks.
int32_t unreal_bone(unreal_importer *importer, const unreal_value *reference);

/// The bones of an array that the model has.
const int32_t *unreal_bones(unreal_importer *importer, const unreal_value *parent, const char *key,
                            uint32_t *count);

/// The bone's scale in Unreal, which is 1 for YURE_NONE.
double unreal_scale_of(const unreal_importer *importer, int32_t bone);

/// Whether the present node simulates the bone. Without a model, it may be any.
bool unreal_owns(const unreal_importer *importer, int32_t bone);

/// The same, with a note if not.
bool unreal_sways(unreal_importer *importer, const unreal_value *at, int32_t bone);

/// A node's BoneForwardAxis, in Unreal's axes.
dvec3 unreal_forward_axis(unreal_importer *importer, const unreal_value *settings);

void axis_map_vector(axis_map map, dvec3 vector, double scale, float out[3]);

/// For factors and extents, which have no sign to change.
void axis_map_sizes(axis_map map, dvec3 sizes, double scale, float out[3]);

// Each adds the present node's share to the rig.

void unreal_add_chains(unreal_importer *importer);
void unreal_add_colliders(unreal_importer *importer);
void unreal_add_links(unreal_importer *importer);
void unreal_add_syncs(unreal_importer *importer);
void unreal_add_forces(unreal_importer *importer);

/// The colliders' fields of a node, in the order in which the plugin meets them. NULL past the
/// last.
const char *unreal_collider_list(size_t index);

/// Once all nodes are in: gives each chain its node's colliders, and those that are shared with it.
void unreal_assign_colliders(unreal_importer *importer);

#endif
