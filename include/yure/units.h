/// Units, as opposed to size.
///
/// A definition, a skeleton and a world may each have units of their own: a rig file in metres, on
/// a skeleton in centimetres, under a scale of 0.01. Given `component_scale`, yure_rig_create works
/// them out and converts:
///
/// - The skeleton's are the definition's `units_per_meter`. They are yure_guess_units' instead if
///   the definition states none, or if a scale on the component or on the bones shows that it was
///   written for another component.
/// - A definition that states no units is in metres, unless most of its lengths and forces are only
///   plausible in the skeleton's.
/// - The world's are `world_units_per_meter`. Without it they are metres if the component's scale
///   brings the skeleton nearer to metres, and otherwise the skeleton's.
/// - A gravity of 9.8 is the Earth's, and a radius of 0.03 is 3 cm, unless definition, skeleton and
///   world all share the units that the definition states.
///
/// Any other scale, then or later, is the character's size, and it sways alike at any size.
/// Tunings are set and read in the definition's units. Wind, gusts and impulses are in the world's.
/// All else that a rig or a node takes or gives is in the component's.
#ifndef YURE_UNITS_H
#define YURE_UNITS_H

#include "rig.h"

/// How many of a skeleton's units probably make a metre. It goes by the size of the rest pose, and
/// by the component's scale in the world where that gives a likelier size. Bones that make no sense
/// give 1.
YURE_API float yure_guess_units(const yure_bone_def *bones, uint32_t bone_count,
                                float component_scale);

#endif
