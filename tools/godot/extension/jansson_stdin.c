// Debian's static Jansson refers to `stdin` in a way that a shared library cannot hold. Only
// json_loadf does, which Yure never calls, so the link (--wrap=stdin) points it here instead.
#include <stdio.h>

FILE *__wrap_stdin;
