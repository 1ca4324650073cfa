#include "config/text.h"
#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *decoded(yure_source source)
{
    yure_text text;
    cr_assert_eq(yure_text_decode(&source, &text, NULL), YURE_OK);
    const char *kept = test_format("%s", text.bytes);
    yure_text_release(&text);
    return kept;
}

Test(config_text, reads_utf8_and_marked_utf16)
{
    const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    const char *text = "; 揺れものの設定です\nname=é😀\n";
    cr_expect_str_eq(decoded(fixture_encoded("t", text, "UTF-8")), text);
    for (int e = 0; e < 3; ++e)
        cr_expect_str_eq(
            decoded(fixture_encoded("t", test_format("\xEF\xBB\xBF%s", text), encodings[e])), text);
}

Test(config_text, names_the_line_and_the_mend_for_any_other_encoding)
{
    const struct {
        yure_source source;
        const char *message;
    } cases[] = {
        {fixture_encoded("t", "a\n髪", "CP932"),
         "t:2: this line is not UTF-8, and may be Shift-JIS"},
        {fixture_encoded("t", "a\r\nb\r\ntête", "CP1252"), "t:3: this line is not UTF-8"},
        {fixture_source("t", "\xED\xA0\x80", 3), "t:1: this line is not UTF-8"},
        {fixture_source("t", "\xFF\xFE\x3D\xD8x\0", 6), "t:1: this line is not UTF-8"},
        {fixture_encoded("t", "ab", "UTF-16LE"), "UTF-16 with no byte-order mark"},
        {fixture_encoded("t", "ab", "UTF-32"), "text in UTF-32"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; ++i) {
        yure_text text = {0};
        yure_error error;
        cr_assert_eq(yure_text_decode(&cases[i].source, &text, &error), YURE_ERROR_FORMAT);
        EXPECT_TEXT(error.message, cases[i].message);
        EXPECT_TEXT(error.message, " as UTF-8");
    }
}

Test(config_text, makes_every_line_end_one_newline)
{
    const char text[] = "a\r\nb\rc\r\r\nd\n\r\ne\x1A";
    cr_expect_str_eq(decoded(fixture_source("t", text, sizeof text)), "a\nb\nc\nd\n\ne");
}

Test(config_text, refuses_binary_data_with_its_line)
{
    const char bytes[] = "some text\nand then \0 more";
    yure_source source = fixture_source("t.bin", bytes, sizeof bytes - 1);
    yure_text text = {0};
    yure_error error;
    cr_assert_eq(yure_text_decode(&source, &text, &error), YURE_ERROR_FORMAT);
    EXPECT_TEXT(error.message, "t.bin:2: this is binary data");
    cr_expect_null(text.bytes);
}

Test(config_text, parses_numbers_as_people_type_them)
{
    const struct {
        const char *text;
        yure_number_status status;
        double value;
    } cases[] = {
        {" 0.016 ", YURE_NUMBER_OK, 0.016}, {"0,016", YURE_NUMBER_OK, 0.016},
        {"16,67", YURE_NUMBER_OK, 16.67},   {"−1,5E-2", YURE_NUMBER_OK, -0.015},
        {"+.5", YURE_NUMBER_OK, 0.5},       {"1,250", YURE_NUMBER_AMBIGUOUS, 1.25},
        {"1,2,3", YURE_NUMBER_INVALID, 7},  {"1,250.5", YURE_NUMBER_INVALID, 7},
        {"nan", YURE_NUMBER_INVALID, 7},    {"1e999", YURE_NUMBER_INVALID, 7},
        {"0x10", YURE_NUMBER_INVALID, 7},   {"", YURE_NUMBER_INVALID, 7},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; ++i) {
        double value = 7;
        const char *text = cases[i].text;
        cr_expect_eq(yure_number_parse(text, strlen(text), &value), cases[i].status, "%s", text);
        cr_expect_eq(value, cases[i].value, "%s", text);
    }
}

Test(config_text, floats_survive_being_written_and_agree_with_strtod)
{
    for (uint32_t bits = 1; bits < 0x7F800000U; bits += 104729) {
        float value;
        memcpy(&value, &bits, sizeof value);
        char text[YURE_NUMBER_CAPACITY];
        yure_number_format(-value, text);
        double read = 0;
        if (yure_number_scan(text, &read) != strlen(text) || read != strtod(text, NULL) ||
            (float)read != -value)
            cr_assert_fail("%s for %a", text, value);
    }
    const char *shortest[] = {"0", "0.1", "-9.8", "1200", "0.00001", "1.5e-6", "4e-11", "1e9"};
    for (size_t i = 0; i < sizeof shortest / sizeof shortest[0]; ++i) {
        char text[YURE_NUMBER_CAPACITY];
        yure_number_format(strtof(shortest[i], NULL), text);
        cr_expect_str_eq(text, shortest[i]);
    }
}

Test(config_text, suggests_the_name_that_was_meant)
{
    const char *names[] = {"mixamorig:Head", "Hips", "tail_1", "tail_12", "ear_1_l", "Hand.L"};
    const char *cases[][2] = {{"head", "mixamorig:Head"},
                              {"tial_1", "tail_1"},
                              {"Tail12", "tail_12"},
                              {"hand_l", "Hand.L"}};
    for (int c = 0; c < 4; ++c) {
        yure_nearest nearest = {.wanted = cases[c][0]};
        for (int i = 0; i < 6; ++i)
            yure_nearest_offer(&nearest, names[i]);
        cr_expect_str_eq(nearest.best, cases[c][1]);
    }
}

Test(config_text, shown_names_are_short_and_cannot_command_a_terminal)
{
    cr_expect_str_eq(yure_show("a\x1B[2J\xC2\x9B髪").text, "a\\x1b[2J\\x9b髪");
    const char *name = "";
    for (int i = 0; i < 100; ++i)
        name = test_format("%s髪", name);
    EXPECT_TEXT(yure_show(name).text, "髪...");
}
