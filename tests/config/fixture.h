/// A small skeleton, and shorthands for reading rig files against it.
#ifndef YURE_TESTS_CONFIG_FIXTURE_H
#define YURE_TESTS_CONFIG_FIXTURE_H

#include "support/paths.h"
#include "support/text.h"

#include <criterion/criterion.h>
#include <string.h>
#include <yure/config.h>
#include <yure/yure.h>

/// Each strand has three bones: A0, A0 + 1 and A0 + 2. Two bones are both named "twin".
enum { HIPS, LEG_L, LEG_R, A0, B0 = A0 + 3, C0 = B0 + 3, HAIR0 = C0 + 3, TWIN = HAIR0 + 3 };
enum { FIXTURE_BONES = TWIN + 2 };

const yure_bone_def *fixture_bones(void);

yure_source fixture_source(const char *name, const void *bytes, size_t size);

/// Reads "test.rig.json", which lasts until the test ends.
yure_rig_def *fixture_read(const char *text);

/// Reads and builds it, expects a failure, and returns the error.
yure_error fixture_refusal(const char *text);

const char *fixture_write(const yure_rig_def *def);

/// tests/config/version-1.rig.json, which has every key of that version, as 1.0.0 wrote it.
const char *fixture_version_1(void);

/// The same rig as it is written today.
const char *fixture_every_key(void);

/// UTF-8 in another encoding that iconv knows.
yure_source fixture_encoded(const char *name, const char *text, const char *encoding);

#endif
