// Rig files, on the skeleton of tests/cross. One that builds must survive being written and read.
#include "fuzz/support/fuzz.h"
#include "fuzz/support/stage.h"

#include <string.h>

static character skeleton;

static yure_rig_file *read_file(const void *bytes, size_t size)
{
    yure_source source = fuzz_source(bytes, size);
    yure_rig_file *file = NULL;
    yure_error error;
    fuzz_succeeded(yure_rig_file_read(&source, skeleton.bones, BONE_COUNT, &file, &error), &error);
    return file;
}

static void check_round_trip(yure_rig_file *file)
{
    yure_text first = {0}, second = {0};
    REQUIRE(yure_rig_file_write(yure_rig_file_def(file), &first, NULL) == YURE_OK);
    yure_rig_file *again = read_file(first.bytes, first.byte_count);
    REQUIRE(again != NULL);
    REQUIRE(yure_rig_file_write(yure_rig_file_def(again), &second, NULL) == YURE_OK);
    REQUIRE(strcmp(first.bytes, second.bytes) == 0);
    yure_rig_file_destroy(again);
    yure_text_release(&first);
    yure_text_release(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!skeleton.def.bones)
        character_init(&skeleton);
    yure_rig_file *file = read_file(data, size);
    yure_rig *rig = NULL;
    yure_error error;
    if (file && fuzz_succeeded(yure_rig_file_create_rig(file, &rig, &error), &error))
        check_round_trip(file);
    yure_rig_destroy(rig);
    yure_rig_file_destroy(file);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}
