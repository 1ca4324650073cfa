#include "outputs.h"

#include "cli/console/terminal_text.h"
#include "cli/console/text_builder.h"

/// Control characters, which XML cannot hold, become escapes such as \x1b.
static const char *xml_text(asset_pool *pool, const char *raw)
{
    text_builder text;
    text_begin(&text);
    for (const char *next = pool_escape(pool, raw); *next; ++next) {
        if (*next == '<' || *next == '>' || *next == '&' || *next == '"' || *next == '\'')
            fprintf(text.stream, "&#%d;", *next);
        else
            fputc(*next, text.stream);
    }
    return text_end(&text, pool);
}

static void write_case(FILE *stream, const gate_check *check)
{
    asset_pool pool = {0};
    const char *name =
        pool_format(&pool, "%s %s", check->chain ? check->chain : "the clock",
                    check->row ? row_place(check->row, &pool) : "against the baseline");
    const char *message = xml_text(&pool, check->message);
    fprintf(stream, "    <testcase classname=\"yure.%s\" name=\"%s\">\n", check->gate,
            xml_text(&pool, name));
    if (check->failed)
        fprintf(stream, "      <failure type=\"%s\" message=\"%s\">%s.\nReplay: %s</failure>\n",
                check->gate, message, message, xml_text(&pool, check->replay));
    else if (check->excused)
        fprintf(stream, "      <skipped message=\"%s\"/>\n", message);
    else
        fprintf(stream, "      <system-out>%s</system-out>\n", message);
    fputs("    </testcase>\n", stream);
    pool_release(&pool);
}

void write_junit(FILE *stream, const comparison *results)
{
    asset_pool pool = {0};
    size_t excused = 0;
    for (size_t i = 0; i < results->check_count; ++i)
        excused += results->checks[i].excused;
    const char *counts = pool_format(&pool, "tests=\"%zu\" failures=\"%zu\" errors=\"0\"",
                                     results->check_count, results->failure_count);
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"yure compare\" %s>\n"
            "  <testsuite name=\"%s\" %s skipped=\"%zu\">\n",
            counts, xml_text(&pool, results->title), counts, excused);
    for (size_t i = 0; i < results->check_count; ++i)
        write_case(stream, &results->checks[i]);
    fputs("  </testsuite>\n</testsuites>\n", stream);
    pool_release(&pool);
}
