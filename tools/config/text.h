/// Text as people save it. Every reader of a typed or saved file starts here.
#ifndef YURE_CONFIG_TEXT_H
#define YURE_CONFIG_TEXT_H

#include <yure/config.h>

/// Turns a file into UTF-8 with LF line ends, no byte-order mark and no zero byte but its
/// terminator. It must be UTF-8, or UTF-16 with its mark: anything else is an error that names the
/// line. Lines keep their numbers. Release the text with yure_text_release.
yure_result yure_text_decode(const yure_source *source, yure_text *text, yure_error *error);

typedef enum yure_number_status {
    YURE_NUMBER_OK,
    YURE_NUMBER_INVALID, ///< Not a number, or not a finite one.
    /// Such as "1,250", whose comma may group thousands. `value` takes it as a decimal comma.
    YURE_NUMBER_AMBIGUOUS,
} yure_number_status;

/// Reads all of `length` bytes as one number, in any locale. It allows spaces around it, a sign
/// (the typographic minus too), an exponent, and a decimal point or comma.
yure_number_status yure_number_parse(const char *chars, size_t length, double *value);

/// Reads the number at the start of a terminated string, with a decimal point only, as strtod does
/// in the C locale. Returns how many bytes it took: 0 if there is no finite number.
size_t yure_number_scan(const char *chars, double *value);

enum { YURE_NUMBER_CAPACITY = 32 };

/// Writes the fewest digits that read back as this finite float, with a decimal point.
void yure_number_format(float value, char text[YURE_NUMBER_CAPACITY]);

/// Finds the name that a misspelt one most likely meant. Start from `{.wanted = name}`, and offer
/// every candidate.
typedef struct yure_nearest {
    const char *wanted;
    const char *best; ///< NULL until a candidate is offered.
    uint32_t cost;
    const char *compared; ///< The end of `wanted`, found once.
} yure_nearest;

/// NULL and empty candidates are ignored.
void yure_nearest_offer(yure_nearest *nearest, const char *candidate);

/// Whether two names are equal but for the case of ASCII letters.
bool yure_same_ignoring_case(const char *a, const char *b);

typedef struct yure_shown {
    char text[104];
} yure_shown;

/// A user's text made fit for a message: control characters are escaped, and a long one is cut.
/// Use it in place: `printf("\"%s\"", yure_show(name).text)`.
yure_shown yure_show(const char *text);

#endif
