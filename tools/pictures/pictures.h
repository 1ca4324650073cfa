/// The pictures of docs/tuning.md. Each panel is one run of the solver, seen from the side.
#ifndef YURE_TOOLS_PICTURES_PICTURES_H
#define YURE_TOOLS_PICTURES_PICTURES_H

#include <stdio.h>
#include <yure/yure.h>

enum { JOINTS = 6, FRAMES = 120, FPS = 60, MOST_PANELS = 6, MOST_CHANGES = 1 };

typedef enum staging_kind {
    STAGING_SIDESTEP, ///< The strand hangs from a bone that steps 20 cm to the right.
    STAGING_RUN,      ///< It hangs from a character who runs to the right, and stops.
    STAGING_LEVEL,    ///< It is modelled level, and left to gravity.
} staging_kind;

/// A value for a number of yure_tuning.
typedef struct change {
    const char *field;
    float value;
} change;

typedef struct panel_def {
    const char *label;
    const char *preset;
    change changes[MOST_CHANGES];
    yure_curve stiffness_curve;
    int32_t contact;
} panel_def;

typedef struct point {
    float x, y; ///< Metres from the strand's root.
} point;

typedef struct picture_def {
    const char *name;
    staging_kind staging;
    point ball; ///< A sphere collider, if it has a radius.
    float ball_radius;
    panel_def panels[MOST_PANELS]; ///< Until one has no label.
} picture_def;

typedef struct recording {
    point joints[FRAMES + 1][JOINTS];
} recording;

yure_result record_panel(const picture_def *picture, const panel_def *panel, recording *out,
                         yure_error *error);

/// `recordings` has one for each of the `count` panels.
void write_svg(FILE *file, const picture_def *picture, const recording *recordings, int count);

#endif
