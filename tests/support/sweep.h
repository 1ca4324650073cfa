/// How much of a long sweep, over seeds, headings or hours, a build runs.
#ifndef YURE_TESTS_SUPPORT_SWEEP_H
#define YURE_TESTS_SUPPORT_SWEEP_H

/// `for (int i = 0; i < SWEEP(200); i++)`. The sanitizers are several times slower, and judge code
/// that the first few cases already run, so they get a tenth.
#ifdef YURE_TEST_SANITIZED
#define SWEEP(count) (((count) + 9) / 10)
#else
#define SWEEP(count) (count)
#endif

#endif
