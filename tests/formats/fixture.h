/// Small models for tests, written as files and read back. JSON here uses ' for ".
#ifndef YURE_TESTS_FORMATS_FIXTURE_H
#define YURE_TESTS_FORMATS_FIXTURE_H

#include "formats/gltf/gltf_builder.h"
#include "formats/model/playback.h"
#include "support/paths.h"
#include "support/text.h"

/// Both the pointer and the count of a list of floats.
#define FLOATS(...) (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float)

#define EXPECT_NEAR(actual, x, y, z, tolerance) \
    expect_near(actual, (dvec3){x, y, z}, tolerance, __LINE__)

void expect_near(dvec3 actual, dvec3 expected, double tolerance, int line);

const char *fixture_quotes(const char *json);

/// Starts a document with these top-level members.
gltf_builder fixture_begin(const char *members);

/// Adds a channel to the last animation, or to a first one, "clip". The arrays are copied.
void fixture_keys(gltf_builder *builder, int32_t node, const char *path,
                  model_interpolation interpolation, const float *times, size_t key_count,
                  const float *values, size_t value_count);

/// Writes it as GLB in the test's folder, releases the builder, and returns the path.
const char *fixture_save(gltf_builder *builder, const char *name);

/// Writes glTF text with these top-level members, and returns the path.
const char *fixture_gltf(const char *name, const char *members);

/// A log whose warnings go to fixture_warnings.
asset_log fixture_log(void);

/// All so far, one to a line.
const char *fixture_warnings(void);

/// Must succeed. The model lasts until the test ends.
asset_model *fixture_load(const char *path);

/// Must fail. Returns the message.
const char *fixture_load_error(const char *path);

/// A node of a clip at a time.
local_transform fixture_local(const asset_model *model, int32_t clip, bool loop, double time,
                              const char *node);
world_transform fixture_world(const asset_model *model, int32_t clip, bool loop, double time,
                              const char *node);

double degrees_between(dquat a, dquat b);

#endif
