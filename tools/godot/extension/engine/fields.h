/// A row of the table of settings, as a property.
#ifndef YURE_GODOT_FIELDS_H
#define YURE_GODOT_FIELDS_H

#include "class_db.h"

#include <yure/yure.h>

/// A bone's is text, which the two functions below do not convert.
GDExtensionVariantType field_type(const yure_field *field);

gd_variant field_value(const yure_field *field, const void *member);
void field_store(const yure_field *field, void *member, const gd_variant *value);

property_info field_property(const yure_field *field);

/// Adds one more entry to a hint that lists choices.
void hint_add_choice(property_info *property, const char *choice);

#endif
