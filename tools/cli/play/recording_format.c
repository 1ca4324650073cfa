#include "recording_format.h"

#include <csv.h>
#include <stdbool.h>
#include <string.h>

/// Apostrophes are skipped too, so that a name that starts with one reads back as itself.
static bool looks_like_formula(const char *name)
{
    name += strspn(name, " '");
    return *name && strchr("=+-@\t\r\n", *name);
}

const char *recording_name_cell(asset_pool *pool, const char *name)
{
    size_t length = strlen(name);
    char *guarded = pool_alloc(pool, length + 2, 1);
    length = (size_t)sprintf(guarded, "%s%s", looks_like_formula(name) ? "'" : "", name);
    if (!strpbrk(guarded, ",;\"\t\r\n") && guarded[0] != ' ' && guarded[length - 1] != ' ')
        return guarded;
    size_t size = csv_write(NULL, 0, guarded, length);
    char *quoted = pool_alloc(pool, size + 1, 1);
    csv_write(quoted, size, guarded, length);
    return quoted;
}

const char *recording_cell_name(const char *cell)
{
    return cell[0] == '\'' && looks_like_formula(cell) ? cell + 1 : cell;
}
