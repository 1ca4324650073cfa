#include "bench_report.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

static bool is_variant(const bench_contender *contenders, size_t index)
{
    return index > 0 && strcmp(contenders[index].name, contenders[index - 1].name) == 0;
}

static double least(const bench_contender *contender)
{
    return contender->runs[0];
}

static double median(const bench_contender *contender)
{
    return contender->runs[contender->run_count / 2];
}

static const char *backend(const bench_contender *contender)
{
    return yure_simd_name(contender->counters.simd);
}

static double bytes_per_bone(const bench_contender *contender)
{
    return (double)contender->counters.bytes / contender->simulated_bones;
}

// Simulated seconds in a second of one core, for all of the contender's characters.
static double real_time_factor(const bench_contender *contender)
{
    double loop_seconds = 0;
    for (uint32_t i = 0; i < contender->loop.frame_count; ++i)
        loop_seconds += contender->loop.delta_times[i];
    return loop_seconds / contender->loop.frame_count /
           (least(contender) * 1e-9 * contender->simulated_bones * contender->characters);
}

static void print_backends(const bench_contender *contenders, size_t count)
{
    const bench_contender *scalar = NULL;
    for (size_t i = 0; i < count; ++i) {
        if (!is_variant(contenders, i))
            continue;
        if (!scalar)
            printf("\nOn each back end, and times as fast as scalar");
        if (!is_variant(contenders, i - 1)) {
            scalar = &contenders[i];
            printf("\n%-16s", scalar->name);
        }
        printf("  %6s %6.1f (%.1fx)", backend(&contenders[i]), least(&contenders[i]),
               scalar ? least(scalar) / least(&contenders[i]) : 1);
    }
    printf("%s", scalar ? "\n" : "");
}

void bench_print_table(const bench_contender *contenders, size_t count)
{
    printf("Nanoseconds per simulated bone and frame, over %u runs\n", contenders->run_count);
    printf("%-16s %8s %8s %10s  %-8s %s\n", "Workload", "least", "median", "real time", "back end",
           "");
    for (size_t i = 0; i < count; ++i) {
        const bench_contender *each = &contenders[i];
        if (!is_variant(contenders, i))
            printf("%-16s %8.1f %8.1f %9.0fx  %-8s %s\n", each->name, least(each), median(each),
                   real_time_factor(each), backend(each), each->description);
    }
    print_backends(contenders, count);
    printf("\nA node of %s takes %.0f bytes per bone, and its rig builds in %.2f ms.\n",
           contenders->name, bytes_per_bone(contenders), contenders->build_seconds * 1e3);
}

void bench_print_json(const bench_contender *contenders, size_t count)
{
    json_t *workloads = json_array();
    json_t *backends = NULL;
    for (size_t i = 0; i < count; ++i) {
        const bench_contender *each = &contenders[i];
        if (is_variant(contenders, i)) {
            json_object_set_new(backends, backend(each), json_real(least(each)));
            continue;
        }
        backends = json_object();
        json_array_append_new(
            workloads,
            json_pack("{ss sf sf sf ss si sf sf so}", "name", each->name, "ns_per_bone_frame",
                      least(each), "median_ns_per_bone_frame", median(each), "real_time_factor",
                      real_time_factor(each), "simd", backend(each), "bones",
                      (int)each->simulated_bones, "node_bytes_per_bone", bytes_per_bone(each),
                      "rig_build_ms", each->build_seconds * 1e3, "backends", backends));
    }
    json_t *root = json_pack("{so}", "workloads", workloads);
    json_dumpf(root, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(5));
    json_decref(root);
    printf("\n");
}

void bench_print_lines(const bench_contender *contenders, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        const bench_contender *each = &contenders[i];
        if (is_variant(contenders, i)) {
            printf("%s/%s %.3f\n", each->name, backend(each), least(each));
            continue;
        }
        printf("%s %.3f\n", each->name, least(each));
        printf("%s/bones %u\n", each->name, each->simulated_bones);
        printf("%s/bytes %.1f\n", each->name, bytes_per_bone(each));
        printf("%s/build-ms %.3f\n", each->name, each->build_seconds * 1e3);
        if (each->characters > 1)
            continue;
        printf("%s/median-frame-us %.2f\n", each->name, bench_frame_seconds(each, 0.5) * 1e6);
        printf("%s/worst-frame-us %.2f\n", each->name, bench_frame_seconds(each, 1) * 1e6);
    }
}
