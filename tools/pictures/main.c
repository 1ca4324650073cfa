// Writes each picture into the current folder, as tuning-NAME.svg.
#include "pictures.h"

/// A panel that sets one member of the tuning, and says so.
#define WITH(field, value) #field " " #value, .changes[0] = {#field, (float)(value) },
#define PRESET(name) #name, .preset = #name

static const yure_key SOFT_TIP[] = {{.at = 0, .value = 1}, {.at = 1, .value = 0.05F}};
static const yure_key SOFT_ROOT[] = {{.at = 0.2F, .value = 0.05F}, {.at = 0.4F, .value = 1}};

static const picture_def PICTURES[] = {
    {"presets", STAGING_SIDESTEP,
     .panels = {{PRESET(hair)},
                {PRESET(skirt)},
                {PRESET(tail)},
                {PRESET(ear)},
                {PRESET(strap)},
                {PRESET(jiggle)}}},
    {"damping", STAGING_SIDESTEP,
     .panels = {{WITH(damping, 0.01)}, {WITH(damping, 0.07)}, {WITH(damping, 0.3)}}},
    {"stiffness", STAGING_LEVEL,
     .panels = {{WITH(stiffness, 0.002)}, {WITH(stiffness, 0.015)}, {WITH(stiffness, 0.1)}}},
    {"curves", STAGING_LEVEL,
     .panels = {{WITH(stiffness, 0.1)},
                {"times 1 at the root, 0.05 at the tip", .changes = {{"stiffness", 0.1F}},
                 .stiffness_curve = {SOFT_TIP, 2}},
                {"times 0.05 on the first bone", .changes = {{"stiffness", 0.1F}},
                 .stiffness_curve = {SOFT_ROOT, 2}}}},
    {"compensation", STAGING_LEVEL,
     .panels = {{WITH(gravity_compensation, 0)},
                {WITH(gravity_compensation, 0.7)},
                {WITH(gravity_compensation, 1)}}},
    {"world-damping", STAGING_RUN,
     .panels = {{WITH(world_damping_location, 0)},
                {WITH(world_damping_location, 0.8)},
                {WITH(world_damping_location, 0.95)}}},
    {"limit", STAGING_RUN,
     .panels = {{WITH(limit_angle, 0)}, {WITH(limit_angle, 30)}, {WITH(limit_angle, 10)}}},
    {"contact", STAGING_LEVEL, .ball = {0.038F, -0.027F}, .ball_radius = 0.018F,
     .panels = {{"point, radius 0.01", .changes = {{"radius", 0.01F}}},
                {"point, radius 0.04", .changes = {{"radius", 0.04F}}},
                {"swept, radius 0.01", .changes = {{"radius", 0.01F}},
                 .contact = YURE_CONTACT_SWEPT}}},
};

static bool draw(const picture_def *picture)
{
    recording recordings[MOST_PANELS];
    yure_error error;
    int count = 0;
    for (; count < MOST_PANELS && picture->panels[count].label; count++)
        if (record_panel(picture, &picture->panels[count], &recordings[count], &error) != YURE_OK) {
            fprintf(stderr, "error: %s: %s\n", picture->name, error.message);
            return false;
        }
    char path[64];
    snprintf(path, sizeof path, "tuning-%s.svg", picture->name);
    FILE *file = fopen(path, "w");
    if (file)
        write_svg(file, picture, recordings, count);
    if (file && fclose(file) == 0)
        return true;
    perror(path);
    return false;
}

int main(void)
{
    for (size_t i = 0; i < sizeof PICTURES / sizeof *PICTURES; i++)
        if (!draw(&PICTURES[i]))
            return 1;
    return 0;
}
