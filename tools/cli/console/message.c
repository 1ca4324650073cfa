#include "message.h"

#include "terminal_text.h"
#include "text_builder.h"

YURE_CONFIG_PRINTF(2, 0)
static void print_line(const char *start, const char *format, va_list arguments)
{
    asset_pool pool = {0};
    const char *text = pool_format_list(&pool, format, arguments);
    fflush(stdout);
    fputs(start, stderr);
    print_text(stderr, text, 0);
    fputc('\n', stderr);
    pool_release(&pool);
}

void print_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("yure: error: ", format, arguments);
    va_end(arguments);
}

void print_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("yure: warning: ", format, arguments);
    va_end(arguments);
}

void print_file_warning(void *file, const char *message)
{
    if (file)
        print_warning("%s: %s", (const char *)file, message);
    else
        print_warning("%s", message);
}
