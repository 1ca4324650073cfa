// The header's check, against libraries of other versions.
#define yure_version pretended_version
#include <criterion/criterion.h>
#include <stdio.h>
#include <yure/yure.h>

static char version[40];

const char *pretended_version(void)
{
    return version;
}

static bool matches(int major_change, int minor_change)
{
    (void)snprintf(version, sizeof version, "%d.%d.7", YURE_VERSION_MAJOR + major_change,
                   YURE_VERSION_MINOR + minor_change);
    return yure_version_matches();
}

Test(version, the_library_may_be_newer_but_not_older_or_of_another_major_version)
{
    cr_expect(matches(0, 0) && matches(0, 10));
    cr_expect(!matches(0, -1) && !matches(1, 0) && !matches(-1, 5));
}
