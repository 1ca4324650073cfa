/// Plays scenes and measures them. Each `play` function first starts a scene that has no frame yet.
#ifndef YURE_TESTS_RUNTIME_SCENES_TRIALS_H
#define YURE_TESTS_RUNTIME_SCENES_TRIALS_H

#include "characters.h"

#include <string.h>

/// Runs the statement that follows for each yure_simd that this processor has.
#define ON_EACH_BACKEND(simd)                                                     \
    for (int32_t simd = YURE_SIMD_SCALAR; yure_simd_name(simd) != NULL; (simd)++) \
        if (yure_simd_available(simd))

/// Runs the statement that follows for each yure_model.
#define FOR_EACH_MODEL(model) for (int32_t model = 0; (model) < model_count(); (model)++)
int32_t model_count(void);

/// Fails the test unless a call returns YURE_OK.
#define MUST(call)                                \
    do {                                          \
        if ((call) != YURE_OK)                    \
            cr_assert_fail("refused: %s", #call); \
    } while (0)

/// These print the figure when they fail.
#define EXPECT_BELOW(value, limit) expect_within(value, -INFINITY, limit, #value, __LINE__)
#define EXPECT_ABOVE(value, limit) expect_within(value, limit, INFINITY, #value, __LINE__)
#define EXPECT_NEAR(value, expected, tolerance) \
    expect_within((value) - (expected), -(tolerance), tolerance, #value " - " #expected, __LINE__)
void expect_within(double value, double low, double high, const char *what, int line);

/// Expects a code, and a message that has `words` in it.
#define EXPECT_REFUSED(result, error, code, words) \
    expect_refused(result, &(error), code, words, __LINE__)
void expect_refused(yure_result result, const yure_error *error, yure_result code,
                    const char *words, int line);

static const double HAIR_LENGTH = 0.4; ///< Metres.

/// Hair in metres that is about to be shaken.
scene *shaken_hair(void);

/// The most degrees by which any bone is shown off its animated direction.
double widest_swing(const scene *s);
/// The most degrees between a bone's directions in two scenes, those of `b` times `mirror`.
double widest_angle_between(const scene *a, const scene *b, vec mirror);
bool show_same_bits(const scene *a, const scene *b);
bool shows_the_animation(const scene *s);

/// The widest swing in any frame.
double play_for_swing(scene *s, double fps, double seconds);
/// The bone's highest speed in the component.
double play_for_speed(scene *s, int bone, double fps, double seconds);
/// The greatest scene_distance in any frame.
double play_for_distance(scene *a, scene *b, double fps, double seconds);
/// The widest angle between the scenes in any frame.
double play_for_angle(scene *a, scene *b, vec mirror, double fps, double seconds);

/// The bone's greatest distance from where `reference`, played at 60 fps, has it at the same time.
/// That time is the frames' sum times `time_scale`. Both scenes must be unplayed.
double play_for_drift(scene *s, scene *reference, int bone, double fps, double seconds,
                      double time_scale);

yure_tuning scene_tuning(const scene *s, uint32_t chain);
void scene_retune(scene *s, uint32_t chain, yure_tuning tuning);
/// Puts the component this many metres along X.
void scene_place(scene *s, double x);
/// Turns the component about Y.
void scene_yaw(scene *s, double degrees);

#endif
