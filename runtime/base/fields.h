// Defaults and range checks, by the table of settings in field_table.c.
#ifndef YURE_BASE_FIELDS_H
#define YURE_BASE_FIELDS_H

#include "base/check.h"

#include <yure/field.h>

// Gives a zeroed struct of today's size the defaults of its fields.
void yure_set_defaults(void *item, yure_field_owner owner, float units_per_meter);

void yure_check_field(yure_checker *check, const void *item, const yure_field *field,
                      uint32_t bone_count);

// `within` starts each field's name in a message, as "joints." does. It may be NULL.
bool yure_check_fields(yure_checker *check, const void *item, yure_field_owner owner,
                       const char *within, uint32_t bone_count);

#endif
