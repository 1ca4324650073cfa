#include "support/text.h"

#include "support/paths.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

void test_expect_text(const char *text, const char *part, const char *file, int line)
{
    cr_expect_not_null(strstr(text, part), "%s:%d: no \"%s\" in: %s", file, line, part, text);
}

size_t count_in(const char *text, const char *part)
{
    size_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        ++count;
    return count;
}

const char *replaced(const char *text, const char *old, const char *with)
{
    cr_assert(strstr(text, old), "no \"%s\" to replace", old);
    char *result = NULL;
    size_t size = 0, length = strlen(old);
    FILE *stream = open_memstream(&result, &size);
    while (*text) {
        bool found = *text == *old && strncmp(text, old, length) == 0;
        fwrite(found ? with : text, 1, found ? strlen(with) : 1, stream);
        text += found ? length : 1;
    }
    fclose(stream);
    return test_keep(result);
}

void collect_warning(void *user, const char *message)
{
    const char **lines = user;
    *lines = test_format("%s%s\n", *lines, message);
}
