#include "bvh.h"
#include "config/text.h"
#include "formats/io/asset_limits.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/// Assimp reads joints by recursion.
enum { MAX_DEPTH = 1000 };

#define SPACES " \t\n\v\f"
#define SPACES_AND_BRACES SPACES "{}"
#define SPACES_AND_COLON SPACES ":"

enum { ALL_CHANNELS = 6, POSITIONS = 0x07, ROTATIONS = 0x38 };

static const char *const CHANNEL_NAMES[ALL_CHANNELS] = {"Xposition", "Yposition", "Zposition",
                                                        "Xrotation", "Yrotation", "Zrotation"};

/// Assimp takes three rotations, or all six channels. A joint with others is given the rest.
typedef struct joint_channels {
    int count;                      ///< In the file.
    unsigned added;                 ///< A bit for each of CHANNEL_NAMES.
    double constants[ALL_CHANNELS]; ///< Their values: the joint's offset, and no turn.
} joint_channels;

typedef struct bvh_scanner {
    const char *path;
    asset_log *log;
    const char *word;
    size_t length; ///< 0 at the end of the file.
    unsigned line;
    FILE *out;
    dvec3 offset; ///< The last one read.
    joint_channels *joints;
    size_t joint_count;
    size_t channels; ///< In the file, of all joints.
} bvh_scanner;

/// Line ends are passed on, and words are not. A stop that is no space stands alone.
static void next_word(bvh_scanner *scan, const char *stops)
{
    scan->word += scan->length;
    for (; *scan->word && strchr(SPACES, *scan->word); ++scan->word) {
        if (*scan->word == '\n') {
            ++scan->line;
            (void)fputc('\n', scan->out);
        }
    }
    scan->length = strcspn(scan->word, stops);
    scan->length += scan->length == 0 && *scan->word;
}

static bool word_is(const bvh_scanner *scan, const char *keyword)
{
    return scan->length == strlen(keyword) && strncasecmp(scan->word, keyword, scan->length) == 0;
}

static bool refuse_word(const bvh_scanner *scan, const char *expected)
{
    if (scan->length == 0)
        return asset_fail(scan->log, scan->path,
                          "line %u: the file ends where %s should be. Copy or export it again.",
                          scan->line, expected);
    return asset_fail(
        scan->log, scan->path,
        "line %u: \"%.*s\" stands where %s should be. Mend it there, or export the file again.",
        scan->line, scan->length < 40 ? (int)scan->length : 40, scan->word, expected);
}

/// Spaces part a BVH's numbers, so a comma in one can only be a decimal comma.
static bool read_number(const bvh_scanner *scan, double *value)
{
    return (yure_number_parse(scan->word, scan->length, value) != YURE_NUMBER_INVALID &&
            fabs(*value) <= FLT_MAX) ||
           refuse_word(scan, "a number");
}

static bool copy_number(const bvh_scanner *scan, double *value)
{
    if (!read_number(scan, value))
        return false;
    bool plain = strspn(scan->word, "0123456789.-") >= scan->length && scan->length < 18 &&
                 scan->word[0] != '.' && scan->word[scan->length - 1] != '.';
    if (plain)
        (void)fwrite(scan->word, 1, scan->length, scan->out);
    else
        (void)fprintf(scan->out, "%.9e", *value);
    (void)fputc(' ', scan->out);
    return true;
}

static bool copy_keyword(const bvh_scanner *scan)
{
    static const char *const keywords[] = {"HIERARCHY", "ROOT",     "JOINT", "End", "Site",
                                           "OFFSET",    "CHANNELS", "{",     "}"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; ++i)
        if (word_is(scan, keywords[i]))
            return fprintf(scan->out, "%s ", keywords[i]) > 0;
    return refuse_word(scan, "a keyword such as JOINT, OFFSET or MOTION");
}

/// A name runs to the end of its line or a brace. Assimp takes one word, so spaces become "_".
static void copy_name(bvh_scanner *scan)
{
    next_word(scan, "\n{");
    size_t length = scan->length;
    while (length > 0 && strchr(SPACES, scan->word[length - 1]))
        --length;
    for (size_t i = 0; i < length; ++i)
        (void)fputc(strchr(SPACES, scan->word[i]) ? '_' : scan->word[i], scan->out);
    (void)fputc(' ', scan->out);
}

static bool copy_channels(bvh_scanner *scan)
{
    next_word(scan, SPACES);
    joint_channels joint = {*scan->word - '0', 0, {scan->offset.x, scan->offset.y, scan->offset.z}};
    if (scan->length != 1 || joint.count < 0 || joint.count > ALL_CHANNELS)
        return refuse_word(scan, "a count of up to 6 channels");
    int order[ALL_CHANNELS];
    int count = 0;
    unsigned has = 0;
    while (count < joint.count) {
        next_word(scan, SPACES_AND_BRACES);
        int kind = 0;
        while (kind < ALL_CHANNELS && (!word_is(scan, CHANNEL_NAMES[kind]) || has >> kind & 1))
            ++kind;
        if (kind == ALL_CHANNELS)
            return refuse_word(scan, "another channel, such as Xposition or Zrotation,");
        has |= 1U << kind;
        order[count++] = kind;
    }
    joint.added = (has & POSITIONS ? POSITIONS | ROTATIONS : ROTATIONS) & ~has;
    for (int kind = 0; kind < ALL_CHANNELS && count < ALL_CHANNELS; ++kind)
        if (joint.added >> kind & 1)
            order[count++] = kind;
    (void)fprintf(scan->out, "%d ", count);
    for (int i = 0; i < count; ++i)
        (void)fprintf(scan->out, "%s ", CHANNEL_NAMES[order[i]]);
    scan->joints = asset_grow(scan->joints, scan->joint_count, sizeof joint);
    scan->joints[scan->joint_count++] = joint;
    scan->channels += (size_t)joint.count;
    return true;
}

static bool copy_next_number(bvh_scanner *scan, double *value)
{
    next_word(scan, SPACES_AND_BRACES);
    return copy_number(scan, value);
}

static bool copy_arguments(bvh_scanner *scan)
{
    if (word_is(scan, "CHANNELS"))
        return copy_channels(scan);
    if (word_is(scan, "OFFSET"))
        return copy_next_number(scan, &scan->offset.x) && copy_next_number(scan, &scan->offset.y) &&
               copy_next_number(scan, &scan->offset.z);
    if (word_is(scan, "ROOT") || word_is(scan, "JOINT"))
        copy_name(scan);
    return true;
}

static bool copy_hierarchy(bvh_scanner *scan)
{
    int depth = 0;
    int nodes = 0;
    for (next_word(scan, SPACES); !word_is(scan, "MOTION"); next_word(scan, SPACES_AND_BRACES)) {
        depth += word_is(scan, "{") - word_is(scan, "}");
        nodes += word_is(scan, "{");
        if (depth > MAX_DEPTH || nodes > ASSET_MAX_NODES || scan->joint_count > ASSET_MAX_NODES)
            return asset_fail(
                scan->log, scan->path,
                "line %u: the limits are %d joints, %d deep. Export one character alone.",
                scan->line, ASSET_MAX_NODES, MAX_DEPTH);
        if (!copy_keyword(scan) || !copy_arguments(scan))
            return false;
    }
    return scan->channels > 0 || refuse_word(scan, "a joint with CHANNELS");
}

/// Leaves the scanner on the value after such words as "Frame Time:".
static bool skip_label(bvh_scanner *scan, const char *first, const char *second, const char *shown)
{
    const char *words[] = {first, second};
    for (int i = 0; i < 2 && words[i]; ++i) {
        next_word(scan, SPACES_AND_COLON);
        if (!word_is(scan, words[i]))
            return refuse_word(scan, shown);
    }
    next_word(scan, SPACES_AND_COLON);
    if (word_is(scan, ":"))
        next_word(scan, SPACES);
    return true;
}

static size_t count_words(const char *text)
{
    size_t count = 0;
    for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES), ++count)
        text += strcspn(text, SPACES);
    return count;
}

static bool copy_frame(bvh_scanner *scan)
{
    for (const joint_channels *joint = scan->joints; joint < scan->joints + scan->joint_count;
         ++joint) {
        double value = 0;
        for (int i = 0; i < joint->count; ++i)
            if (!copy_next_number(scan, &value))
                return false;
        for (int kind = 0; joint->added >> kind; ++kind)
            if (joint->added >> kind & 1)
                (void)fprintf(scan->out, "%.9g ", joint->constants[kind]);
    }
    return true;
}

/// A value too few or too many would shift all that follow onto other joints.
static bool copy_frames(bvh_scanner *scan, size_t frames)
{
    for (size_t frame = 0; frame < frames; ++frame) {
        if (!copy_frame(scan))
            return false;
        const char *after = scan->word + scan->length;
        after += strspn(after, " \t\v\f");
        if (*after && *after != '\n')
            return asset_fail(scan->log, scan->path,
                              "line %u, or the one before it, does not hold one value for each of "
                              "the %zu channels. Mend it there, or export the file again.",
                              scan->line, scan->channels);
    }
    return true;
}

static bool copy_motion(bvh_scanner *scan)
{
    size_t channels = scan->channels;
    double stated = 0;
    double frame_time = 0;
    if (!skip_label(scan, "Frames", NULL, "\"Frames:\"") || !read_number(scan, &stated) ||
        !skip_label(scan, "Frame", "Time", "\"Frame Time:\"") || !read_number(scan, &frame_time))
        return false;
    if (frame_time < 1e-5)
        return refuse_word(scan, "a frame time in seconds, such as 0.0333,");
    size_t values = count_words(scan->word + scan->length);
    size_t frames = values / channels;
    if (frames == 0)
        return asset_fail(scan->log, scan->path,
                          "line %u: no whole frame follows. Copy or export the file again.",
                          scan->line);
    if (frames > ASSET_MAX_FRAMES || frames * scan->joint_count > ASSET_MAX_KEY_NUMBERS / 4)
        return asset_fail(
            scan->log, scan->path,
            "its %zu frames pass the limit of %d frames or %d numbers. Cut it into parts.", frames,
            ASSET_MAX_FRAMES, ASSET_MAX_KEY_NUMBERS);
    (void)fprintf(scan->out, "MOTION Frames: %zu Frame Time: %.9e ", frames, frame_time);
    if (!copy_frames(scan, frames))
        return false;
    // Writers disagree by one on whether the count includes a first, added frame.
    if (values % channels != 0 || (double)frames + 1 < stated || (double)frames - 1 > stated)
        asset_warn(scan->log, scan->path,
                   "says that it has %.0f frames, but holds %zu whole ones, which are played.",
                   stated, frames);
    return true;
}

bool bvh_tidy(const char *path, byte_span text, asset_pool *pool, byte_span *tidy, asset_log *log)
{
    char *written = NULL;
    size_t size = 0;
    bvh_scanner scan = {.path = path,
                        .log = log,
                        .word = (const char *)text.data,
                        .line = 1,
                        .out = asset_present(open_memstream(&written, &size))};
    bool copied = copy_hierarchy(&scan) && copy_motion(&scan);
    free(scan.joints);
    asset_present(fclose(scan.out) == 0 ? written : NULL);
    *tidy = (byte_span){pool_adopt(pool, written), size};
    return copied;
}
