/// Godot's importers make each ":" and "/" of a bone's name "_", and a rig that is saved there has
/// that spelling. So the three stand for one another, in every host.
#ifndef YURE_CONFIG_RIG_RIG_SPELLING_H
#define YURE_CONFIG_RIG_RIG_SPELLING_H

#include <yure/rig.h>

/// Rewrites a name or a pattern with the joiners of the bone that it starts most like. A bone's
/// exact name stays as it is.
void yure_spell_as_bones(const yure_bone_def *bones, uint32_t count, char *text);

#endif
