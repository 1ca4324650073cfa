/// YureRig, YureChain and the other resources: a class for each kind of object in a rig file, with
/// a property for each of its keys.
///
/// Like a file, a resource holds only the keys that were given. The others show what they default
/// to, which depends on a preset, the model and the units.
#ifndef YURE_GODOT_RECORD_H
#define YURE_GODOT_RECORD_H

#include "config/json.h"
#include "config/rig/rig_format.h"
#include "godot/extension/engine/fields.h"

#define RIG_CLASS "YureRig"

struct record {
    GDExtensionObjectPtr object;
    const struct record_class *of;
    gd_variant values;     ///< A Dictionary, by property name.
    float units_per_meter; ///< Of the rig that it was last seen in.
};

// record.c

void records_register(void);
void records_release(void);

/// NULL unless the value is a resource for this part of the format.
record *record_of(gd_variant *value, const rig_record *format);

/// Whether this is the rig's list of colliders, which are nodes.
bool key_lists_colliders(const rig_key *key);

/// A key's property name, to be freed. `group` may be NULL.
char *key_path(const char *group, const rig_key *key);

// record_text.c

/// A YureRig and the colliders under a modifier as a rig file, to be freed. From then on, a change
/// to any resource in it reloads the modifier.
char *rig_text(gd_variant *rig, GDExtensionObjectPtr owner, gd_variant *warnings);

/// As rig files are laid out. To be freed.
char *json_text(const yure_json *root);

#endif
