/// One compiled rig for all characters whose skeleton and definition are the same.
#ifndef YURE_GODOT_SHARED_RIGS_H
#define YURE_GODOT_SHARED_RIGS_H

#include "godot/extension/engine/godot.h"

#include <yure/config.h>

typedef struct shared_rig shared_rig;

/// Finds or compiles the rig, on any thread. `def` is the file's, if there is a file. NULL if it
/// is refused.
shared_rig *shared_rig_acquire(const yure_rig_file *file, yure_rig_def *def, const char *name,
                               yure_error *error);

/// NULL is ignored.
void shared_rig_release(shared_rig *self);

const yure_rig *shared_rig_get(const shared_rig *self);

/// What compiling it warned of, as a PackedStringArray.
gd_variant shared_rig_advice(const shared_rig *self);

/// 1 over the count of its users.
double shared_rig_share(const shared_rig *self);

#endif
