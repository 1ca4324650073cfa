#include "fuzz/support/stage.h"

#include "cross/play.h"
#include "fuzz/support/fuzz.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

uint32_t take_bytes(fuzz_input *input, int count)
{
    uint32_t value = 0;
    for (int i = 0; i < count && input->size > 0; ++i, --input->size)
        value |= (uint32_t)*input->data++ << 8 * i;
    return value;
}

uint32_t take_word(fuzz_input *input)
{
    static const float extremes[] = {0,   -0.0F, 1,    -1,   1e-40F, 1e-20F, 1e-7F,    1e-3F,
                                     180, 360,   1e4F, 1e8F, -1e8F,  3e38F,  INFINITY, NAN};
    uint32_t kind = take_bytes(input, 1) % 4;
    if (kind == 0)
        return take_bytes(input, 4);
    uint32_t byte = take_bytes(input, 1), word;
    if (kind == 1)
        return byte % (BONE_COUNT + 3) - 2;
    float value = kind == 2 ? ((float)byte - 64) / 64 : extremes[byte % COUNT_OF(extremes)];
    memcpy(&word, &value, sizeof word);
    return word;
}

float take_float(fuzz_input *input)
{
    uint32_t word = take_word(input);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

void define_scene(character *c, uint32_t choice)
{
    const scene *s = rig_scenes;
    for (; choice > 0; --choice)
        s = s[1].name ? s + 1 : rig_scenes;
    if (s->define)
        s->define(c);
}

static void lower(int32_t *count, int32_t most, int32_t limit)
{
    if (*count > most && *count <= limit)
        *count = most;
}

void limit_work(yure_rig_def *def)
{
    lower(&def->warm_up_steps, 3, YURE_MAX_WARM_UP_STEPS);
    lower(&def->link_iterations_before, 4, YURE_MAX_LINK_ITERATIONS);
    lower(&def->link_iterations_after, 4, YURE_MAX_LINK_ITERATIONS);
    lower(&def->auto_substeps.min, 4, YURE_MAX_MICRO_STEPS);
    lower(&def->auto_substeps.max, 4, YURE_MAX_MICRO_STEPS);
}

void stage_frame(stage *s, const character *c, double time)
{
    yure_settings_init(&s->settings, sizeof s->settings);
    yure_frame_init(&s->frame, sizeof s->frame);
    character_pose(c, time, YURE_POSE_COMPONENT, s->pose);
    s->frame.delta_time = 1 / 60.0;
    s->frame.component = character_placement(time);
    s->frame.settings = &s->settings;
    s->frame.pose = s->pose;
    s->frame.out_pose = s->out;
    s->frame.bone_count = BONE_COUNT;
}

/// The largest magnitude in a pose, or NaN if it has one.
static float largest(const yure_transform *pose)
{
    float numbers[BONE_COUNT * sizeof(yure_transform) / (sizeof(float))], most = 0;
    memcpy(numbers, pose, sizeof numbers);
    for (size_t i = 0; i < COUNT_OF(numbers); ++i)
        if (isnan(numbers[i]) || fabsf(numbers[i]) > most)
            most = fabsf(numbers[i]);
    return most;
}

bool stage_evaluate(stage *s, yure_node *node)
{
    yure_error error;
    memset(s->out, 0, sizeof s->out);
    s->frame.scratch_size = yure_node_scratch_size(node);
    s->frame.scratch = malloc(s->frame.scratch_size);
    bool evaluated = fuzz_succeeded(yure_node_evaluate(node, &s->frame, &error), &error);
    free(s->frame.scratch);

    // Bones that only follow a chain are moved unchecked, so a NaN in one comes back in that frame.
    if (evaluated)
        REQUIRE(largest(s->out) <= FLT_MAX || !(largest(s->pose) <= YURE_MAX_MAGNITUDE));
    else
        REQUIRE(largest(s->out) == 0);
    return evaluated;
}
