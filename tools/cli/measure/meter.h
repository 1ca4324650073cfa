/// Measures drift and judder: a run's chain ends against the reference's, frame by frame.
#ifndef YURE_CLI_MEASURE_METER_H
#define YURE_CLI_MEASURE_METER_H

#include "layout.h"
#include "measures.h"
#include "track.h"

typedef struct meter meter;

/// `reference` holds the layout's ends. `results`, one for each chain, start as not measured.
meter *meter_start(const sway_layout *layout, const track *reference, chain_measures *results);

/// `positions` holds all of the layout's points.
void meter_add(meter *gauge, moment now, const dvec3 *positions);

/// Completes the results, and frees the meter.
void meter_finish(meter *gauge);

/// A distance in percent of the length of the tree that a point is in.
double drift_percent(const sway_layout *layout, uint32_t point, dvec3 position, dvec3 wanted);

/// Appends the ends among `positions` to a reference.
void reference_add(track *reference, const sway_layout *layout, double time,
                   const dvec3 *positions);

#endif
