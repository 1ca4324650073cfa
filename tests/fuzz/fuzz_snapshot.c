// Snapshots. The input damages a real one, and most often repairs its checksum, so that the checks
// behind the checksum are reached. A refusal must change nothing, and a restored node must play on.
#include "fuzz/support/fuzz.h"
#include "fuzz/support/stage.h"

#include "base/pool.h"

#include <stdlib.h>
#include <string.h>

enum { VARIANTS = 20 };

/// A node in mid-swing, and its snapshot.
typedef struct original {
    character character;
    yure_rig *rig;
    yure_node *node;
    uint8_t *bytes;
    size_t size;
} original;

static void play(original *o, int first, int last)
{
    static stage s;
    yure_world_collider outside;
    yure_world_collider_init(&outside, sizeof outside);
    outside.shape.radius = 0.5F;
    for (int frame = first; frame <= last; ++frame) {
        stage_frame(&s, &o->character, 0.013 * frame);
        s.frame.delta_time = 0.013;
        s.frame.colliders = &outside;
        s.frame.collider_count = 1;
        REQUIRE(stage_evaluate(&s, o->node));
    }
}

static void record(original *o, uint32_t variant)
{
    character_init(&o->character);
    define_scene(&o->character, variant);
    o->character.def.sleep.enabled = variant % 2;
    limit_work(&o->character.def);
    yure_node_def def;
    yure_node_def_init(&def, sizeof def);
    def.force_capacity = def.collider_capacity = 2;
    def.tunable_curves = variant % 3 == 0;
    REQUIRE(yure_rig_create(&o->character.def, &o->rig, NULL) == YURE_OK);
    REQUIRE(yure_node_create(o->rig, &def, &o->node, NULL) == YURE_OK);

    yure_override_def override;
    yure_override_def_init(&override, sizeof override);
    REQUIRE(yure_node_add_override(o->node, &override, NULL, NULL) == YURE_OK);
    REQUIRE(yure_node_add_gust(o->node, (float[]){1, 0, 0}, 0.1F, 1, 1, NULL, NULL) == YURE_OK);
    play(o, 0, 5);

    o->size = yure_node_snapshot_size(o->node);
    o->bytes = malloc(o->size);
    REQUIRE(yure_node_save(o->node, o->bytes, o->size, NULL) == YURE_OK);
}

static void damage(uint8_t *bytes, size_t size, fuzz_input *input)
{
    while (input->size > 0) {
        size_t offset = 4 * (take_bytes(input, 2) % (size / 4));
        uint32_t word = take_word(input);
        memcpy(bytes + offset, &word, sizeof word);
    }
}

/// A snapshot starts with a hash of the rest.
static void repair_checksum(uint8_t *bytes, size_t size)
{
    uint64_t sum = yure_hash_bytes(0, bytes + sizeof sum, size - sizeof sum);
    memcpy(bytes, &sum, sizeof sum);
}

static void try_restoring(original *o, const uint8_t *bytes, size_t size)
{
    yure_error error;
    REQUIRE(yure_node_restore(o->node, o->bytes, o->size, NULL) == YURE_OK);
    if (fuzz_succeeded(yure_node_restore(o->node, bytes, size, &error), &error)) {
        play(o, 6, 7);
        return;
    }
    uint8_t *after = malloc(o->size);
    REQUIRE(yure_node_save(o->node, after, o->size, NULL) == YURE_OK);
    REQUIRE(memcmp(after, o->bytes, o->size) == 0);
    free(after);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static original originals[VARIANTS];
    fuzz_input input = {data, size};
    uint32_t variant = take_bytes(&input, 1) % VARIANTS, treatment = take_bytes(&input, 1) % 16;
    original *o = &originals[variant];
    if (!o->node)
        record(o, variant);

    // Each copy has its exact size, so that reading past its end is noticed.
    size_t length = treatment == 1 ? take_bytes(&input, 2) % o->size + 1 : o->size;
    uint8_t *bytes = malloc(length);
    memcpy(bytes, o->bytes, length);
    if (treatment != 1)
        damage(bytes, length, &input);
    if (treatment > 2) {
        repair_checksum(bytes, length);
        // Undamaged, it must come out the same, or this target knows the checksum wrongly.
        REQUIRE(size > 2 || memcmp(bytes, o->bytes, length) == 0);
    }
    if (treatment == 0)
        try_restoring(o, data, size);
    else
        try_restoring(o, bytes, length);
    free(bytes);
    return 0;
}
