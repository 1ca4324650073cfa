/// Yure's counters in the debugger's Monitors tab, each summed over the modifiers in the tree.
#ifndef YURE_GODOT_MONITORS_H
#define YURE_GODOT_MONITORS_H

#include "modifier.h"

void monitors_register(void);
void monitors_remove(void);

/// Nodes enter and leave the tree on the main thread only, where monitors are read too.
void monitors_include(modifier *added);
void monitors_exclude(modifier *removed);

/// Zeroes what a modifier did in its last frame, since no other will come for a while.
void monitors_pause(modifier *paused);

/// One modifier's share, as a Dictionary.
gd_variant monitors_of(const modifier *one);

#endif
