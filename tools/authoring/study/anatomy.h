/// Tells a body's own bones from the rest.
#ifndef YURE_AUTHORING_STUDY_ANATOMY_H
#define YURE_AUTHORING_STUDY_ANATOMY_H

#include "study.h"

/// The last step of study_figure: the zones, the up axis, the floor and the height.
void find_anatomy(figure_study *study);

#endif
