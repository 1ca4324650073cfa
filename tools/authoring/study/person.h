/// Finds a human in a skeleton whose names do not tell, such as Rigify's, which has no "head".
#ifndef YURE_AUTHORING_STUDY_PERSON_H
#define YURE_AUTHORING_STUDY_PERSON_H

#include "authoring/skeleton.h"

/// A copy with roles, if it stands on two legs and has two arms and a head. Otherwise, and when
/// memory has run out, the skeleton itself.
const skeleton_tree *as_person(const skeleton_tree *skeleton, yure_arena *arena);

#endif
