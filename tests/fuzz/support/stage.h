/// Turns a fuzzer's bytes into choices and numbers, and plays the character of tests/cross.
#ifndef YURE_TESTS_FUZZ_SUPPORT_STAGE_H
#define YURE_TESTS_FUZZ_SUPPORT_STAGE_H

#include "cross/character.h"

/// Past its end it reads as zeros.
typedef struct fuzz_input {
    const uint8_t *data;
    size_t size;
} fuzz_input;

uint32_t take_bytes(fuzz_input *input, int count);

/// The bits of a float or an integer: a usual value, an extreme one, or any.
uint32_t take_word(fuzz_input *input);

float take_float(fuzz_input *input);

/// Applies the definition of one of the cross suite's scenes.
void define_scene(character *c, uint32_t choice);

/// Lowers the counts that are valid but would take minutes, such as 36,000 warm-up steps.
void limit_work(yure_rig_def *def);

/// A frame and all that it points to, but its scratch.
typedef struct stage {
    yure_frame frame;
    yure_settings settings;
    yure_transform pose[BONE_COUNT], out[BONE_COUNT];
} stage;

/// Sets up a sixtieth of a second of running, which ends at `time`.
void stage_frame(stage *s, const character *c, double time);

/// Evaluates the frame, and requires either an error or a finite pose.
bool stage_evaluate(stage *s, yure_node *node);

#endif
