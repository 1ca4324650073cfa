/// Units, as opposed to size.
///
/// A definition, a skeleton and a world may each have units of their own: a rig file in metres, on
/// a skeleton in centimetres, under a scale of 0.01. Given `component_scale`, yure_rig_create works
/// them out and converts, by the rules in the manual's integrating.md. Any other scale, then or
/// later, is the character's size.
///
/// Tunings are then set and read in the definition's units. Wind, gusts and impulses are in the
/// world's. All else that a rig or a node takes or gives is in the component's.
#ifndef YURE_UNITS_H
#define YURE_UNITS_H

#include "rig.h"

/// How many of a skeleton's units probably make a metre. It goes by the size of the rest pose, and
/// by the component's scale in the world where that gives a likelier size. Bones that make no sense
/// give 1.
YURE_API float yure_guess_units(const yure_bone_def *bones, uint32_t bone_count,
                                float component_scale);

#endif
