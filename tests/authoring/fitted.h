/// Fits a rig to the doll through the public API, and asks about the result.
#ifndef YURE_TESTS_AUTHORING_FITTED_H
#define YURE_TESTS_AUTHORING_FITTED_H

#include "config/fixture.h"
#include "doll.h"

enum { STYLE_COUNT = 8 };

extern const doll_cloth SKIRT, CAPE, APRON;

/// The last result, until release_fit.
extern yure_fit *fit;
extern const yure_rig_def *rig;

void release_fit(void);

doll_style style_of(int index);

/// Also checks that the rig builds with no warning, and leaves the modelled pose alone.
void fit_to(yure_fit_def def);

const yure_chain_def *chain_of(const char *root);

/// With NULL, the floor. NULL if the chain meets none.
const yure_shape *met_shape(const char *root, const char *bone);

/// Expects one ring through strands `first` to `last` of a cloth, in order either way round.
void expect_ring(const char *name, int first, int last, bool open);

void dress_person(doll_style style);

#endif
