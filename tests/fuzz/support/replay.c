// Stands in for libFuzzer, so that the sanitizers' build can run a target on the files it is given.
#include "fuzz/support/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

// NOLINTNEXTLINE(readability-non-const-parameter): only linked, since nothing is mutated here.
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity)
{
    (void)data, (void)capacity;
    return size;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; ++i) {
        fprintf(stderr, "replaying %s\n", argv[i]);
        struct stat status;
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(file && fstat(fileno(file), &status) == 0);
        const size_t size = (size_t)status.st_size;
        uint8_t *bytes = malloc(size); // No larger, so that reading past the end is noticed.
        REQUIRE(fread(bytes, 1, size, file) == size);
        fclose(file);
        LLVMFuzzerTestOneInput(bytes, size);
        free(bytes);
    }
    return 0;
}
