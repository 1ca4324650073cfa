// Draws each panel as a multiple exposure, over a graph of its tip's distance from the pose.
#include "pictures.h"

enum { COLUMNS = 3, WIDTH = 260, HEIGHT = 260, ROOT_Y = 48, GRAPH_Y = 215, MARGIN = 30 };

static const double strand_pixels = 300, graph_pixels = 100; // to a metre

static void write_strand(FILE *file, const char *style, const point *joints)
{
    fprintf(file, "<polyline class=\"%s\" points=\"", style);
    for (int i = 0; i < JOINTS; i++)
        fprintf(file, "%.1f,%.1f ", strand_pixels * joints[i].x, -strand_pixels * joints[i].y);
    fputs("\"/>", file);
}

static void write_disc(FILE *file, const char *style, point center, double pixels)
{
    fprintf(file, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>", style,
            strand_pixels * center.x, -strand_pixels * center.y, pixels);
}

static void write_exposures(FILE *file, const picture_def *picture, const recording *run)
{
    const int root_x = picture->staging == STAGING_LEVEL ? WIDTH / 2 - 60 : WIDTH / 2;
    fprintf(file, "<g transform=\"translate(%d %d)\">", root_x, ROOT_Y);
    if (picture->ball_radius > 0)
        write_disc(file, "ball", picture->ball, strand_pixels * picture->ball_radius);
    for (int frame = 0; frame < FRAMES; frame += 3)
        write_strand(file, "past", run->joints[frame]);
    write_strand(file, "last", run->joints[FRAMES]);
    for (int i = 0; i < JOINTS; i++)
        write_disc(file, "joint", run->joints[FRAMES][i], 3);
    fputs("</g>\n", file);
}

static void write_graph(FILE *file, staging_kind staging, const recording *run)
{
    const bool falls = staging == STAGING_LEVEL;
    const int axis = falls ? GRAPH_Y - 20 : GRAPH_Y;
    fprintf(file, "<path class=\"axis\" d=\"M%d %dH%d\"/>", MARGIN, axis, WIDTH - MARGIN);
    fprintf(file, "<text class=\"note\" x=\"%d\" y=\"%d\">0</text>", MARGIN - 10, axis + 4);
    fprintf(file, "<text class=\"note\" x=\"%d\" y=\"%d\">%d s</text>", WIDTH - MARGIN + 14,
            axis + 4, FRAMES / FPS);
    fputs("<polyline class=\"graph\" points=\"", file);
    for (int frame = 0; frame <= FRAMES; frame++) {
        const point tip = run->joints[frame][JOINTS - 1];
        fprintf(file, "%.1f,%.1f ", MARGIN + (WIDTH - 2.0 * MARGIN) * frame / FRAMES,
                axis - graph_pixels * (falls ? tip.y : tip.x));
    }
    fputs("\"/>\n", file);
}

void write_svg(FILE *file, const picture_def *picture, const recording *recordings, int count)
{
    const int width = WIDTH * (count < COLUMNS ? count : COLUMNS);
    const int height = HEIGHT * ((count + COLUMNS - 1) / COLUMNS);
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\">\n"
            "<style>text{font:14px sans-serif;text-anchor:middle;fill:#222}\n"
            "polyline{fill:none;stroke-linejoin:round}.note{font-size:11px;fill:#666}\n"
            ".past{stroke:#2a6fbb;opacity:.3}.last{stroke:#123;stroke-width:2.5}.joint{fill:#123}\n"
            ".ball{fill:#f2c078}.axis{stroke:#bbb}.graph{stroke:#c2452d;stroke-width:1.5}</style>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            width, height, width, height);
    for (int i = 0; i < count; i++) {
        fprintf(file, "<g transform=\"translate(%d %d)\"><text x=\"%d\" y=\"22\">%s</text>\n",
                WIDTH * (i % COLUMNS), HEIGHT * (i / COLUMNS), WIDTH / 2, picture->panels[i].label);
        write_exposures(file, picture, &recordings[i]);
        write_graph(file, picture->staging, &recordings[i]);
        fputs("</g>\n", file);
    }
    fputs("</svg>\n", file);
}
