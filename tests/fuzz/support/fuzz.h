/// What the libFuzzer targets, fuzz_NAME.c, share.
#ifndef YURE_TESTS_FUZZ_SUPPORT_FUZZ_H
#define YURE_TESTS_FUZZ_SUPPORT_FUZZ_H

#include <yure/config.h>
#include <yure/yure.h>

// libFuzzer's interface.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/// Reports a broken promise as a crash, so that libFuzzer keeps the input.
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/// A yure_warn_fn that requires a message fit for a terminal. Errors go through it too.
void fuzz_check_message(void *user, const char *message);

/// Whether a call succeeded. A failure must have set its code and a message.
bool fuzz_succeeded(yure_result result, const yure_error *error);

/// A source of these bytes, whose warnings are checked.
yure_source fuzz_source(const void *bytes, size_t size);

/// The path of a file that holds these bytes, until the next call.
const char *fuzz_file(const uint8_t *data, size_t size);

/// A custom mutator that mostly changes JSON value by value, since few changes of bytes leave it
/// valid. Anything else goes to libFuzzer's own.
size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t capacity, unsigned seed);

#endif
