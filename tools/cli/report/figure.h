/// What the page draws around the chains: the built-in body, or a model's bones and colliders.
#ifndef YURE_CLI_REPORT_FIGURE_H
#define YURE_CLI_REPORT_FIGURE_H

#include "cli/measure/comparison.h"

#include <jansson.h>

/// A rounded cone. Each end is a point in a node's space, or with YURE_NONE in the component's.
typedef struct figure_part {
    int32_t nodes[2];
    dvec3 points[2];
    double radii[2]; ///< In the component's units.
    uint32_t color;
} figure_part;

typedef struct figure {
    figure_part *parts;
    size_t part_count;
} figure;

/// Recordings have no body.
figure figure_make(comparison *results);

dvec3 figure_place(const figure_part *part, int end, const scene_player *player);

/// The parts, and the layout's points and links.
json_t *figure_to_json(const figure *body, const comparison *results);

#endif
