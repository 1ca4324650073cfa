/// Prints timings. Contenders of one name are adjacent: the workload as it is, then on each forced
/// back end.
#ifndef YURE_CLI_BENCH_BENCH_REPORT_H
#define YURE_CLI_BENCH_BENCH_REPORT_H

#include "bench/contender.h"

void bench_print_table(const bench_contender *contenders, size_t count);
void bench_print_json(const bench_contender *contenders, size_t count);
void bench_print_lines(const bench_contender *contenders, size_t count);

#endif
