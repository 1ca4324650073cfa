#include "bone_name.h"

#include <ctype.h>
#include <string.h>

/// The words of MikuMikuDance rigs, longer ones first.
static const char *const JAPANESE[][2] = {
    {"左", "left"},           {"右", "right"},
    {"手首", "wrist"},        {"足首", "ankle"},
    {"つま先", "toe"},        {"頭", "head"},
    {"首", "neck"},           {"目", "eye"},
    {"捩", "twist"},          {"ＩＫ", "ik"},
    {"親指", "thumb"},        {"人指", "index"},
    {"中指", "middle"},       {"薬指", "ring"},
    {"小指", "little"},       {"髪", "hair"},
    {"ツインテ", "twintail"}, {"ポニテ", "ponytail"},
    {"三つ編み", "braid"},    {"アホ毛", "ahoge"},
    {"スカート", "skirt"},    {"ｽｶｰﾄ", "skirt"},
    {"マント", "cape"},       {"尻尾", "tail"},
    {"しっぽ", "tail"},       {"耳", "ear"},
    {"リボン", "ribbon"},     {"ネクタイ", "necktie"},
    {"ﾈｸﾀｲ", "necktie"},      {"マフラー", "scarf"},
    {"ﾏﾌﾗｰ", "scarf"},        {"先", "end"},
};

typedef struct word_writer {
    bone_words words;
    size_t length;
} word_writer;

static void put(word_writer *writer, char c)
{
    bool repeats_space = c == ' ' && writer->words.text[writer->length - 1] == ' ';
    size_t room = sizeof writer->words.text - (c == ' ' ? 1 : 2);
    if (!repeats_space && writer->length < room)
        writer->words.text[writer->length++] = c;
}

/// Returns the bytes that it used, or 0.
static size_t put_japanese(word_writer *writer, const char *at)
{
    for (size_t i = 0; i < sizeof JAPANESE / sizeof *JAPANESE; ++i) {
        size_t length = strlen(JAPANESE[i][0]);
        if (strncmp(at, JAPANESE[i][0], length) != 0)
            continue;
        put(writer, ' ');
        for (const char *letter = JAPANESE[i][1]; *letter; ++letter)
            put(writer, *letter);
        put(writer, ' ');
        return length;
    }
    return 0;
}

bone_words bone_name_words(const char *name)
{
    word_writer writer = {{" "}, 1};
    const unsigned char *start = (const unsigned char *)bone_name_without_namespace(name);
    for (const unsigned char *at = start; *at; ++at) {
        size_t used = *at >= 0x80 ? put_japanese(&writer, (const char *)at) : 0;
        if (used) {
            at += used - 1;
        } else if (*at < 0x80 && !isalpha(*at)) {
            put(&writer, ' ');
        } else {
            if (isupper(*at) && at > start && (islower(at[-1]) || islower(at[1])))
                put(&writer, ' ');
            put(&writer, (char)tolower(*at));
        }
    }
    put(&writer, ' ');
    return writer.words;
}

static bool has_word(const bone_words *words, const char *prefix, const char *word, size_t length)
{
    size_t before = strlen(prefix);
    for (const char *at = words->text; at && at[1]; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, prefix, before) == 0 && strncmp(at + 1 + before, word, length) == 0 &&
            at[1 + before + length] == ' ')
            return true;
    return false;
}

static bool has_any(const bone_words *words, const char *prefix, const char *any_of)
{
    for (const char *word = any_of; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (has_word(words, prefix, word, length))
            return true;
        word += length;
    }
    return false;
}

/// Only these follow a lone letter, or "rear" would be a right ear.
static const char SIDED_PARTS[] = "hand wrist foot ankle toe toes thumb eye";

bool bone_words_have(const bone_words *words, const char *any_of)
{
    if (has_any(words, "", any_of) || has_any(words, "left", any_of) ||
        has_any(words, "right", any_of))
        return true;
    return (has_any(words, "l", SIDED_PARTS) && has_any(words, "l", any_of)) ||
           (has_any(words, "r", SIDED_PARTS) && has_any(words, "r", any_of));
}

body_side bone_words_side(const bone_words *words)
{
    if (strstr(words->text, " left") || strstr(words->text, " l ") ||
        has_any(words, "l", SIDED_PARTS))
        return SIDE_LEFT;
    if (strstr(words->text, " right") || strstr(words->text, " r ") ||
        has_any(words, "r", SIDED_PARTS))
        return SIDE_RIGHT;
    return SIDE_NONE;
}

const char *bone_name_without_namespace(const char *name)
{
    for (const char *at = name; *at; ++at)
        if ((*at == ':' || *at == '|') && at[1])
            name = at + 1;
    return name;
}
