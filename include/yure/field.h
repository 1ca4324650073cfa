/// Each setting's range, default, unit and help, for inspectors, bindings and file readers.
#ifndef YURE_FIELD_H
#define YURE_FIELD_H

#include "base.h"

/// The structs whose members are described.
typedef enum yure_field_owner {
    YURE_FIELDS_TUNING = 1,  ///< yure_tuning
    YURE_FIELDS_RIG,         ///< yure_rig_def
    YURE_FIELDS_CHAIN,       ///< yure_chain_def, apart from its tuning
    YURE_FIELDS_JOINT,       ///< yure_joint_def
    YURE_FIELDS_COLLIDER,    ///< yure_collider_def
    YURE_FIELDS_LINK,        ///< yure_link_def
    YURE_FIELDS_SYNC,        ///< yure_sync_def
    YURE_FIELDS_SYNC_TARGET, ///< yure_sync_target
    YURE_FIELDS_FORCE,       ///< yure_force_def
    YURE_FIELDS_PROJECT,     ///< yure_settings
} yure_field_owner;

/// A tuning has only the first four.
typedef enum yure_field_type {
    YURE_FIELD_FLOAT,
    YURE_FIELD_VECTOR,     ///< Three floats, each within the range.
    YURE_FIELD_BOOL,       ///< An int32_t, 0 or 1.
    YURE_FIELD_CHOICE,     ///< An int32_t, the index of one of `choices`.
    YURE_FIELD_INTEGER,    ///< An int32_t.
    YURE_FIELD_SWITCH,     ///< A bool.
    YURE_FIELD_QUATERNION, ///< Four floats.
    YURE_FIELD_BONE,       ///< An int32_t: a bone's index or, unless it is required, YURE_NONE.
} yure_field_type;

typedef enum yure_unit {
    YURE_UNIT_NONE,
    YURE_UNIT_LENGTH,       ///< The component's units.
    YURE_UNIT_SPEED,        ///< Those units a second.
    YURE_UNIT_ACCELERATION, ///< Those units a second squared.
    YURE_UNIT_SECONDS,
    YURE_UNIT_DEGREES,
    YURE_UNIT_TURN_SPEED, ///< Degrees a second.
    YURE_UNIT_HERTZ,
} yure_unit;

/// One member that holds a plain value. Names, lists and curves have no field.
typedef struct yure_field {
    const char *name; ///< Its key in files. A dot puts it in a group, as in "sleep.speed".
    int32_t type;     ///< A yure_field_type.
    uint32_t offset;  ///< Bytes into its owner. Skip a field that lies past your struct's size.
    float min, max;   ///< YURE_MAX_MAGNITUDE or more stands for no bound worth showing.
    const char *const *choices; ///< For a choice: its names, then NULL.
    bool is_length;             ///< Whether the value scales with the units.
    int32_t unit;               ///< A yure_unit.
    const char *help;           ///< Whole sentences of plain text, for a tooltip.
    /// The default, as many numbers as the type has. A length is in metres; a negative one is a
    /// code, such as -1 for automatic, and is not scaled.
    double initial[4];
    uint32_t kinds; ///< A bit for each yure_shape_kind or yure_link_kind that has it. 0: all.
    bool required;  ///< Whether the default is of no use, so that a file must give a value.
} yure_field;

/// A field of a yure_field_owner, in the order for a panel. NULL past the last.
YURE_API const yure_field *yure_field_at(int32_t owner, uint32_t index);

#endif
