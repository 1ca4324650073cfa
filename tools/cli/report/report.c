#include "report.h"

#include "reels.h"
#include "still.h"

#include <string.h>

static const char PAGE[] = {
#include "cli/report/page.html.inc"
};
static const char STYLE[] = {
#include "cli/report/page.css.inc"
};

/// One module, once its imports are left out. So each import takes one line, a file follows those
/// that it imports, and no two share a top-level name.
static const char *const SCRIPTS[] = {
    (const char[]){
#include "cli/report/data.js.inc"
    },
    (const char[]){
#include "cli/report/dom.js.inc"
    },
    (const char[]){
#include "cli/report/grades.js.inc"
    },
    (const char[]){
#include "cli/report/camera.js.inc"
    },
    (const char[]){
#include "cli/report/stage.js.inc"
    },
    (const char[]){
#include "cli/report/still.js.inc"
    },
    (const char[]){
#include "cli/report/charts.js.inc"
    },
    (const char[]){
#include "cli/report/results.js.inc"
    },
    (const char[]){
#include "cli/report/page.js.inc"
    },
};

static void write_scripts(FILE *stream)
{
    for (size_t i = 0; i < sizeof SCRIPTS / sizeof SCRIPTS[0]; ++i) {
        for (const char *line = SCRIPTS[i]; *line;) {
            size_t length = strcspn(line, "\n");
            if (strncmp(line, "import ", strlen("import ")) != 0)
                fprintf(stream, "%.*s\n", (int)length, line);
            line += length + (line[length] == '\n');
        }
    }
}

/// With no "<" left in the data, no name can end its element or open another.
static int write_without_markup(const char *json, size_t size, void *stream)
{
    for (size_t i = 0; i < size; ++i) {
        if (json[i] == '<')
            fputs("\\u003c", stream);
        else
            putc_unlocked(json[i], stream);
    }
    return 0;
}

/// Writes the page from `*rest` up to a marker, and moves past that.
static void write_until(FILE *stream, const char **rest, const char *marker)
{
    const char *found = strstr(*rest, marker);
    fwrite(*rest, 1, (size_t)(found - *rest), stream);
    *rest = found + strlen(marker);
}

bool report_write(FILE *stream, comparison *results)
{
    figure body = figure_make(results);
    json_t *data = json_pack("{s:o, s:f, s:f, s:o}", "results", comparison_to_json(results),
                             "tolerance", results->tolerance, "referenceFps",
                             results->reference_rate.fps, "figure", figure_to_json(&body, results));
    bool filmed = reels_film(data, results, &body) && still_take(data, results);
    if (filmed) {
        const char *rest = PAGE;
        write_until(stream, &rest, "/* style */");
        fputs(STYLE, stream);
        write_until(stream, &rest, "\"data\"");
        json_dump_callback(data, write_without_markup, stream,
                           JSON_COMPACT | JSON_REAL_PRECISION(9));
        write_until(stream, &rest, "/* scripts */");
        write_scripts(stream);
        fputs(rest, stream);
    }
    json_decref(data);
    return filmed;
}
