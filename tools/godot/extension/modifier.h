/// YureModifier3D: one node in the scene, with one yure_node.
#ifndef YURE_GODOT_MODIFIER_H
#define YURE_GODOT_MODIFIER_H

#include "chains.h"
#include "godot/extension/engine/physics.h"
#include "godot/extension/engine/skeleton.h"
#include "shared_rigs.h"

#define MODIFIER_CLASS "YureModifier3D"

enum {
    MAX_OUTSIDE_COLLIDERS = 64, ///< Near one character at once.
    LOD_UNSEEN = 1 << 20,       ///< Too far away, or off screen: past every rig's threshold.
};

/// What is built from the skeleton, the rig and the root bones. `node` is NULL if that failed.
typedef struct simulation {
    skeleton skeleton;
    shared_rig *shared;
    const yure_rig *rig;
    yure_rig_info info;
    float time_scale; ///< The rig's own, which the property multiplies.
    yure_node *node;
    void *scratch;
    gd_variant warnings; ///< A PackedStringArray, or null before the first build.

    uint32_t listed_colliders; ///< The rig's, less any mirror images.
    int32_t first_root;
    float reach;                    ///< No particle gets farther from that bone.
    uint32_t pinned[YURE_MAX_PINS]; ///< The particles that the property `pins` holds.
    uint32_t pin_count;
    gd_variant holding_bones; ///< An Array of the bones that hold chains' far ends.
} simulation;

/// The calls whose last outcome is kept, to be shown as a warning.
enum {
    REFUSED_FRAMERATE,
    REFUSED_TIME_SCALE,
    REFUSED_PRESET,
    REFUSED_WARM_UP,
    REFUSED_PIN,
    REFUSED_COLLIDERS,
    REFUSED_FRAME,
    REFUSAL_COUNT,
};

struct modifier {
    GDExtensionObjectPtr object;

    // The properties.
    gd_variant rig, rig_file, root_bones, preset;
    gd_variant reference_node, other_characters, pins, lod_distances;
    double tip_length, units_per_meter, time_scale, target_framerate, fade_distance;
    int64_t warm_up_steps, collision_mask, wind_mask;
    int64_t model; ///< Of the root bones. Read it with modifier_model.
    float wind[3];
    GDExtensionBool fade_off_screen;
    chain_list chains;

    bool is_current; ///< It is known not to come from a scene that 1.0 saved, or was brought over.
    float scale;     ///< The skeleton's in the world, from which its units follow.
    bool has_scale;  ///< That is settled: later changes are the character's size.

    simulation simulation;
    physics physics;
    bool is_stale;    ///< The simulation must be built again before it is used.
    bool has_started; ///< The chains have been placed on a pose since the last reset.
    bool teleport;    ///< For the next frame.
    bool cut;         ///< Likewise.
    int32_t lod;
    yure_error refusals[REFUSAL_COUNT];

    // For the monitors.
    yure_counters counters;
    double milliseconds;
    modifier *previous, *next; ///< Among those in the scene tree.
};

// class.c

void modifier_register_class(void);

// properties.c

void modifier_register_properties(void);
void modifier_create_properties(modifier *self);
void modifier_release_properties(modifier *self);

/// Builds again, and has the inspector list the chains anew.
void modifier_change_chains(modifier *self);

/// Hides the settings that have no effect.
GDExtensionBool modifier_adjust_property(void *instance, GDExtensionPropertyInfo *property);

// methods.c and editing.c

void modifier_register_methods(void);
void modifier_register_editing(void);

/// Holds a bone's particle at a point in the world. An error names the bone.
bool simulation_pin(const simulation *self, const char *bone, const double position[3],
                    uint32_t *particle, yure_error *error);

// old_scenes.c

void modifier_register_scene_format(void);

/// The root bones' yure_model, which depends on the version that saved the scene.
int32_t modifier_model(modifier *self);

// chain_properties.c

/// The properties chains/NAME/FIELD, which come and go with the rig.
void modifier_offer_chain_properties(GDExtensionClassCreationInfo5 *info);

// build.c

/// Has the simulation built again before its next use.
void modifier_invalidate(modifier *self);

/// Builds the simulation if it is stale. Returns its node, or NULL if there is none.
yure_node *modifier_prepare(modifier *self);

/// Hand a chain's edits, the preset, or the target framerate and time scale, to the node.
void modifier_note_edit(modifier *self, chain *edited);
void modifier_apply_tunings(modifier *self);
void modifier_apply_clock(modifier *self);

void simulation_release(simulation *self);

// source.c

/// A rig file's bytes, and what has been made of them.
typedef struct rig_source {
    char *path; ///< NULL if they stand for resources.
    gd_variant bytes;
    gd_variant
        spellings; ///< A Dictionary of the file's names, by what Godot's importers made them.
    yure_rig_file *file;
} rig_source;

/// Each leaves `file` NULL, and adds a warning, if the rig cannot be read.
rig_source source_from_file(const char *path_or_uid, const skeleton *body, gd_variant *warnings);
rig_source source_from_text(const char *text, const skeleton *body, gd_variant *warnings);

yure_source source_bytes(rig_source *self);
void source_warn(const rig_source *self, gd_variant *warnings, const char *message);
void source_release(rig_source *self);

// rig.c

/// Sets `built->rig` from its skeleton and the properties, or adds a warning that says why not.
void modifier_create_rig(modifier *self, simulation *built);

// frame.c

void modifier_find_methods(void);
void modifier_process(modifier *self, double delta_time);
void modifier_reset(modifier *self);
bool modifier_is_active(const modifier *self);

/// A frame of no time, on the pose that was last read.
yure_frame modifier_frame(const modifier *self);

/// Carries the chains to wherever the skeleton was put while the game stood still.
void modifier_resume(modifier *self);

// surroundings.c

/// What a frame points to. It needs no initialising.
typedef struct surroundings {
    yure_placement reference;
    yure_world_collider colliders[MAX_OUTSIDE_COLLIDERS];
    uint32_t collider_count;
} surroundings;

void modifier_look_around(modifier *self, surroundings *around, yure_frame *frame);
int32_t modifier_choose_lod(modifier *self);

// warnings.c

/// A PackedStringArray of all that is wrong.
gd_variant modifier_warnings(modifier *self);

/// Adds a message from gd_format to a PackedStringArray, and frees it.
void warnings_add(gd_variant *warnings, char *message);

/// Tells the editor to show the warnings again. A game has no place for them, so there `news`,
/// which may be NULL, goes to the log.
void modifier_announce(modifier *self, const char *news);

/// Keeps the outcome of a call in `kept`, and announces when it starts or stops failing.
void modifier_note(modifier *self, yure_error *kept, yure_result result, const yure_error *error);

#endif
