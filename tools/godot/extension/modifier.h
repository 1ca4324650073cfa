/// YureModifier3D: one node in the scene, which owns one rig and one yure_node.
#ifndef YURE_GODOT_MODIFIER_H
#define YURE_GODOT_MODIFIER_H

#include "chains.h"
#include "skeleton.h"

/// What is built from the skeleton, the rig file and the root bones. `node` is NULL if that failed.
typedef struct simulation {
    skeleton skeleton;
    yure_rig *rig;
    yure_rig_info info;
    float time_scale; ///< The rig's own, which the property multiplies.
    yure_node *node;
    void *scratch;
    gd_variant warnings; ///< A PackedStringArray, or null before the first build.
} simulation;

struct modifier {
    GDExtensionObjectPtr object;

    // The properties.
    gd_variant rig_file, root_bones;
    double tip_length, units_per_meter, time_scale, target_framerate;
    int64_t model; ///< Of the root bones. Read it with modifier_model.
    float wind[3];
    chain_list chains;

    bool is_current; ///< It is known not to come from a scene that 1.0 saved, or was brought over.
    float scale;     ///< The skeleton's in the world, from which its units follow.
    bool has_scale;  ///< That is settled: later changes are the character's size.

    simulation simulation;
    bool is_stale;    ///< The simulation must be built again before it is used.
    bool has_started; ///< The chains have been placed on a pose since the last reset.
    bool teleport;    ///< For the next frame.
    bool cut;         ///< Likewise.
    yure_error framerate_refusal, time_scale_refusal, frame_refusal;

    // For the monitors.
    yure_counters counters;
    double milliseconds;
    modifier *previous, *next; ///< Among those in the scene tree.
};

// class.c

void modifier_register_class(void);

// properties.c and methods.c

void modifier_register_properties(void);
void modifier_register_methods(void);

/// Builds again, and has the inspector list the chains anew.
void modifier_change_chains(modifier *self);

/// Shows the root bones' names as choices, and hides the settings that have no effect.
GDExtensionBool modifier_adjust_property(void *instance, GDExtensionPropertyInfo *property);

// old_scenes.c

void modifier_register_scene_format(void);

/// The root bones' yure_model, which depends on the version that saved the scene.
int32_t modifier_model(modifier *self);

// chain_properties.c

/// The properties chains/NAME/FIELD, which come and go with the rig file.
void modifier_offer_chain_properties(GDExtensionClassCreationInfo5 *info);

// build.c

/// Has the simulation built again before its next use.
void modifier_invalidate(modifier *self);

/// Builds the simulation if it is stale. Returns its node, or NULL if there is none.
yure_node *modifier_prepare(modifier *self);

/// Hand a chain's edits, or the target framerate and time scale, to the node.
void modifier_note_edit(modifier *self, chain *edited);
void modifier_apply_clock(modifier *self);

void simulation_release(simulation *self);

// rig.c

/// Sets `built->rig` from its skeleton and the properties, or adds a warning that says why not.
void modifier_create_rig(modifier *self, simulation *built);

// frame.c

void modifier_find_methods(void);
void modifier_process(modifier *self, double delta_time);
void modifier_reset(modifier *self);
bool modifier_is_active(const modifier *self);

/// Carries the chains to wherever the skeleton was put while the game stood still.
void modifier_resume(modifier *self);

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

bool is_in_editor(void);

#endif
