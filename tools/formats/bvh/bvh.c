#include "bvh.h"

#include "bvh_settle.h"
#include "config/text.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define LINE_ENDS "\r\n"
#define BLANKS " \t\v\f"
#define SPACES BLANKS LINE_ENDS

enum { AXES = 3, CHANNEL_KINDS = 2 * AXES };

static const char *const CHANNEL_NAMES[CHANNEL_KINDS] = {"Xposition", "Yposition", "Zposition",
                                                         "Xrotation", "Yrotation", "Zrotation"};

/// One CHANNELS line. A frame holds their values in the order of these lines.
typedef struct joint_channels {
    int32_t node;
    int count;
    int kinds[CHANNEL_KINDS]; ///< Indices in CHANNEL_NAMES.
    bool moves;
    float *positions, *rotations;
} joint_channels;

typedef struct bvh_reader {
    const char *word;
    size_t length; ///< 0 at the end of the file.
    unsigned line;
    yure_arena *arena;
    asset_log *log;
    skeleton_tree *skeleton;
    int32_t open; ///< The node whose braces the reader is in, or YURE_NONE.
    joint_channels *joints;
    uint32_t joint_count;
    size_t channel_count; ///< Of all joints.
} bvh_reader;

/// A stop that is no space stands alone.
static void next_word(bvh_reader *reader, const char *stops)
{
    const char *at = reader->word + reader->length;
    for (; *at && strchr(SPACES, *at); ++at)
        reader->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    reader->word = at;
    reader->length = strcspn(at, stops);
    reader->length += reader->length == 0 && *at;
}

static bool word_is(const bvh_reader *reader, const char *keyword)
{
    size_t same = 0;
    while (same < reader->length &&
           tolower((unsigned char)reader->word[same]) == tolower((unsigned char)keyword[same]))
        ++same;
    return same == reader->length && !keyword[same];
}

static bool refuse_word(const bvh_reader *reader, const char *expected)
{
    const char *path = reader->skeleton->path;
    if (reader->length == 0)
        return asset_fail(reader->log, path,
                          "line %u: the file ends where %s should be. Copy or export it again.",
                          reader->line, expected);
    const char *no_break = strstr(reader->word, "\xC2\xA0");
    if (no_break && no_break < reader->word + reader->length)
        return asset_fail(reader->log, path,
                          "line %u has no-break spaces, as text from a web page does. Replace them "
                          "with plain ones.",
                          reader->line);
    return asset_fail(
        reader->log, path,
        "line %u: \"%.*s\" stands where %s should be. Mend it there, or export the file again.",
        reader->line, reader->length < 40 ? (int)reader->length : 40, reader->word, expected);
}

static bool expect_word(bvh_reader *reader, const char *keyword, const char *shown)
{
    next_word(reader, SPACES "{}:");
    return word_is(reader, keyword) || refuse_word(reader, shown);
}

/// Spaces part a BVH's numbers, so a comma in one can only be a decimal comma.
static bool read_number(bvh_reader *reader, double *value)
{
    next_word(reader, SPACES "{}");
    return (yure_number_parse(reader->word, reader->length, value) != YURE_NUMBER_INVALID &&
            fabs(*value) <= FLT_MAX) ||
           refuse_word(reader, "a number");
}

static bool open_node(bvh_reader *reader, const char *name)
{
    if (!name || !expect_word(reader, "{", "\"{\""))
        return false;
    skeleton_tree *skeleton = reader->skeleton;
    skeleton->nodes[skeleton->node_count] =
        (skeleton_node){.name = name, .parent = reader->open, .rest = LOCAL_IDENTITY};
    reader->open = (int32_t)skeleton->node_count++;
    return true;
}

/// A name runs to the end of its line or a brace. Spaces in it become "_".
static bool open_joint(bvh_reader *reader)
{
    next_word(reader, LINE_ENDS "{");
    if (*reader->word == '{')
        reader->length = 0;
    size_t length = reader->length;
    while (length > 0 && strchr(BLANKS, reader->word[length - 1]))
        --length;
    char *name = yure_arena_string(reader->arena, reader->word, length);
    for (char *blank = name; blank && (blank = strpbrk(blank, BLANKS));)
        *blank = '_';
    return open_node(reader, name);
}

static bool open_end_site(bvh_reader *reader)
{
    char name[YURE_MAX_NAME_LENGTH];
    (void)snprintf(name, sizeof name, "EndSite_%s", reader->skeleton->nodes[reader->open].name);
    return expect_word(reader, "Site", "\"Site\"") &&
           open_node(reader, yure_arena_string(reader->arena, name, strlen(name)));
}

static bool read_channels(bvh_reader *reader)
{
    if (reader->joint_count > 0 && reader->joints[reader->joint_count - 1].node >= reader->open)
        return refuse_word(reader, "JOINT or \"}\"");
    next_word(reader, SPACES "{}");
    joint_channels joint = {.node = reader->open, .count = *reader->word - '0'};
    if (reader->length != 1 || joint.count < 0 || joint.count > CHANNEL_KINDS)
        return refuse_word(reader, "a count of up to 6 channels");
    bool has[CHANNEL_KINDS] = {0};
    for (int i = 0; i < joint.count; ++i) {
        next_word(reader, SPACES "{}");
        int kind = 0;
        while (kind < CHANNEL_KINDS && (has[kind] || !word_is(reader, CHANNEL_NAMES[kind])))
            ++kind;
        if (kind == CHANNEL_KINDS)
            return refuse_word(reader, "another channel, such as Xposition or Zrotation,");
        has[kind] = true;
        joint.kinds[i] = kind;
        joint.moves |= kind < AXES;
    }
    reader->joints[reader->joint_count++] = joint;
    reader->channel_count += (size_t)joint.count;
    return true;
}

static bool read_statement(bvh_reader *reader)
{
    if (word_is(reader, "ROOT") || word_is(reader, "JOINT"))
        return open_joint(reader);
    if (reader->open == YURE_NONE)
        return word_is(reader, "HIERARCHY") || refuse_word(reader, "ROOT or MOTION");
    skeleton_node *node = &reader->skeleton->nodes[reader->open];
    dvec3 *offset = &node->rest.translation;
    if (word_is(reader, "OFFSET"))
        return read_number(reader, &offset->x) && read_number(reader, &offset->y) &&
               read_number(reader, &offset->z);
    if (word_is(reader, "CHANNELS"))
        return read_channels(reader);
    if (word_is(reader, "End"))
        return open_end_site(reader);
    reader->open = node->parent;
    return word_is(reader, "}") || refuse_word(reader, "JOINT, OFFSET, CHANNELS or \"}\"");
}

static bool read_hierarchy(bvh_reader *reader)
{
    skeleton_tree *skeleton = reader->skeleton;
    size_t most = 0;
    for (const char *at = reader->word; (at = strchr(at, '{')); ++at)
        ++most;
    if (most > YURE_MAX_BONES)
        return asset_fail(reader->log, skeleton->path,
                          "has %zu joints, and the limit is %d. Export one character alone.", most,
                          YURE_MAX_BONES);
    skeleton->nodes = yure_arena_array(reader->arena, most, sizeof *skeleton->nodes);
    reader->joints = yure_arena_array(reader->arena, most, sizeof *reader->joints);
    if (!skeleton->nodes || !reader->joints)
        return false;
    for (next_word(reader, SPACES); reader->open != YURE_NONE || !word_is(reader, "MOTION");
         next_word(reader, SPACES "{}"))
        if (!read_statement(reader))
            return false;
    skeleton_link_children(skeleton, NULL);
    return (reader->channel_count > 0 || refuse_word(reader, "a joint with CHANNELS")) &&
           skeleton_build(skeleton, reader->arena, reader->log);
}

/// The number after a label's last word, and its colon if it has one.
static bool read_labelled(bvh_reader *reader, const char *label, const char *shown, double *value)
{
    if (!expect_word(reader, label, shown))
        return false;
    const char *after = reader->word + reader->length;
    if (after[strspn(after, BLANKS)] == ':')
        next_word(reader, ":");
    return read_number(reader, value);
}

static size_t count_words(const char *text)
{
    size_t count = 0;
    for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES), ++count)
        text += strcspn(text, SPACES);
    return count;
}

static bool add_channels(bvh_reader *reader, model_clip *clip, uint32_t frames, double frame_time)
{
    yure_arena *arena = reader->arena;
    double *times = yure_arena_array(arena, frames, sizeof *times);
    for (uint32_t frame = 0; times && frame < frames; ++frame)
        times[frame] = frame * frame_time;
    for (uint32_t i = 0; i < reader->joint_count && !arena->failed; ++i) {
        joint_channels *joint = &reader->joints[i];
        for (model_path path = joint->moves ? 0 : PATH_ROTATION; path <= PATH_ROTATION; ++path) {
            float *values = yure_arena_array(arena, frames, path_width(path) * sizeof *values);
            *(path == PATH_ROTATION ? &joint->rotations : &joint->positions) = values;
            clip_adopt_channel(
                clip, arena,
                &(model_channel){joint->node, path, KEYS_LINEAR, frames, times, values});
        }
    }
    return !arena->failed;
}

/// A position channel replaces that part of the joint's offset. Each turn is about the axis as the
/// turns before it have left it.
static bool read_key(bvh_reader *reader, const joint_channels *joint, size_t frame)
{
    static const dvec3 axes[AXES] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float position[AXES];
    dvec3_to_floats(reader->skeleton->nodes[joint->node].rest.translation, position);
    dquat rotation = DQUAT_IDENTITY;
    for (int i = 0; i < joint->count; ++i) {
        double value = 0;
        if (!read_number(reader, &value))
            return false;
        int kind = joint->kinds[i];
        if (kind < AXES)
            position[kind] = (float)value;
        else
            rotation =
                dquat_mul(rotation, dquat_about(axes[kind - AXES], value * RADIANS_PER_DEGREE));
    }
    if (joint->moves)
        memcpy(joint->positions + AXES * frame, position, sizeof position);
    float *key = joint->rotations + 4 * frame;
    dquat_to_floats(frame > 0 ? dquat_align(rotation, dquat_from_floats(key - 4)) : rotation, key);
    return true;
}

static bool read_frame(bvh_reader *reader, size_t frame)
{
    for (uint32_t i = 0; i < reader->joint_count; ++i)
        if (!read_key(reader, &reader->joints[i], frame))
            return false;
    // A value too few or too many would shift all that follow onto other joints.
    const char *after = reader->word + reader->length;
    return strchr(LINE_ENDS, after[strspn(after, BLANKS)]) ||
           asset_fail(reader->log, reader->skeleton->path,
                      "line %u, or the one before it, does not hold one value for each of the %zu "
                      "channels. Mend it there, or export the file again.",
                      reader->line, reader->channel_count);
}

static bool read_motion(bvh_reader *reader, model_clip *clip)
{
    const char *path = reader->skeleton->path;
    double stated = 0, frame_time = 0;
    if (!read_labelled(reader, "Frames", "\"Frames:\"", &stated) ||
        !expect_word(reader, "Frame", "\"Frame Time:\"") ||
        !read_labelled(reader, "Time", "\"Frame Time:\"", &frame_time))
        return false;
    if (frame_time < 1e-5)
        return refuse_word(reader, "a frame time in seconds, such as 0.0333,");
    size_t values = count_words(reader->word + reader->length);
    size_t frames = values / reader->channel_count;
    if (frames == 0)
        return asset_fail(reader->log, path,
                          "line %u: no whole frame follows. Copy or export the file again.",
                          reader->line);
    if (frames > ASSET_MAX_FRAMES || frames > ASSET_MAX_KEY_NUMBERS / 4 / reader->joint_count)
        return asset_fail(
            reader->log, path,
            "its %zu frames pass the limit of %d frames or %d numbers. Cut it into parts.", frames,
            ASSET_MAX_FRAMES, ASSET_MAX_KEY_NUMBERS);
    if (!add_channels(reader, clip, (uint32_t)frames, frame_time))
        return false;
    for (size_t frame = 0; frame < frames; ++frame)
        if (!read_frame(reader, frame))
            return false;
    // Writers disagree by one on whether the count includes a first, added frame.
    if (values % reader->channel_count != 0 || fabs((double)frames - stated) > 1)
        asset_warn(reader->log, path,
                   "says that it has %.0f frames, but holds %zu whole ones, which are played.",
                   stated, frames);
    return true;
}

bool bvh_read(const char *path, const char *text, yure_arena *arena, skeleton_tree *skeleton,
              model_clip *clip, asset_log *log)
{
    *skeleton = (skeleton_tree){.path = path, .is_capture = true};
    *clip = (model_clip){.name = "Motion", .source = YURE_NONE};
    bvh_reader reader = {.word = text,
                         .line = 1,
                         .arena = arena,
                         .log = log,
                         .skeleton = skeleton,
                         .open = YURE_NONE};
    bool read = read_hierarchy(&reader) && read_motion(&reader, clip) &&
                bvh_settle(skeleton, clip, arena, log);
    return arena->failed ? asset_fail(log, path, "there is not enough memory to read it.") : read;
}
