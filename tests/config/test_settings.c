#include "fixture.h"
#include "support/heap.h"

#define PLUGIN "[/Script/KawaiiPhysics.KawaiiPhysicsDeveloperSettings]"

static yure_settings defaults(void)
{
    yure_settings settings;
    yure_settings_init(&settings, sizeof settings);
    return settings;
}

static yure_source ini(const char *text)
{
    return fixture_source("Game.ini", text, strlen(text));
}

static yure_settings read_ini(yure_source source)
{
    yure_settings settings = defaults();
    yure_error error;
    cr_assert_eq(yure_settings_read(&source, &settings, &error), YURE_OK, "%s", error.message);
    return settings;
}

Test(config_settings, reads_its_own_section_as_people_type_it)
{
    yure_settings settings = read_ini(ini("[ yure ] ; ours\n"
                                          "  fixed_substepping = off\n"
                                          "\tMAXSUBSTEPS: \"8\" # more\n"
                                          "\n; a comment\n// another\n"
                                          "Presentation=hold;cheap\n"
                                          "Simd = SSE2\n"
                                          "[Other]\nMaxSubsteps=99\nnot a setting"));
    cr_expect(!settings.fixed_substepping && settings.max_substeps == 8);
    cr_expect(settings.presentation == YURE_PRESENTATION_HOLD && settings.simd == YURE_SIMD_SSE2);
}

Test(config_settings, reads_the_plugins_section_of_an_unreal_project)
{
    const char *text =
        test_format("; 設定\r\n[/Script/Engine.PhysicsSettings]\r\nMaxSubsteps=600\r\n"
                    "+Profiles=(Name=\"%*s[Yure]\")\r\n\r\n" PLUGIN "\r\n"
                    "McpCommentPrefix=%*s\r\nbusefixedsubstepping=FALSE\r\n"
                    "MaxSubsteps=9\r\nBridgeDummyWarningThreshold=200",
                    100000, "", 500, "x");
    const char *encodings[] = {"UTF-8", "UTF-16", "CP932"}; // Our own keys are all ASCII.
    for (int i = 0; i < 3; ++i) {
        yure_settings settings = read_ini(fixture_encoded("Engine.ini", text, encodings[i]));
        cr_expect(!settings.fixed_substepping && settings.max_substeps == 9, "%s", encodings[i]);
    }
}

Test(config_settings, its_own_section_wins_key_by_key)
{
    yure_settings settings = read_ini(
        ini("[Yure]\nMaxSubsteps=2\n" PLUGIN "\nMaxSubsteps=9\nbUseFixedSubstepping=False"));
    cr_expect(settings.max_substeps == 2 && !settings.fixed_substepping);
}

Test(config_settings, a_bad_line_is_named_and_nothing_changes)
{
    const char *cases[][2] = {
        {"MaxSubsteps=0", "MaxSubsteps is \"0\"; use a whole number from 1 to 16"},
        {"MaxSubsteps=17", "MaxSubsteps is \"17\""},
        {"MaxSubsteps=2,5", "MaxSubsteps is \"2,5\""},
        {"MaxSubsteps=", "MaxSubsteps is \"\""},
        {"Presentation=fast", "Presentation is \"fast\"; use one of Smooth, Hold"},
        {"MaxSubstep=3", "unknown key \"MaxSubstep\" in [Yure]; did you mean \"MaxSubsteps\"?"},
        {"MaxSubsteps 3", "\"MaxSubsteps 3\" is not a setting"},
        {PLUGIN "\nMaxSubsteps=17", "MaxSubsteps is \"17\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; ++i) {
        yure_source source = ini(test_format("[Yure]\r\nFixedSubstepping=0\r\n%s", cases[i][0]));
        yure_settings settings = defaults();
        yure_error error;
        cr_assert_neq(yure_settings_read(&source, &settings, &error), YURE_OK);
        int line = strchr(cases[i][0], '\n') ? 4 : 3;
        EXPECT_TEXT(error.message, test_format("Game.ini:%d: %s", line, cases[i][1]));
        cr_expect(settings.fixed_substepping);
    }
}

Test(config_settings, doubtful_files_get_a_warning)
{
    const char *cases[][2] = {
        {"\nMaxSubsteps=8", "Game.ini:2: there is no section [Yure]"},
        {"[Yure]\nMaxSubsteps=8\nMaxSubsteps=4", "Game.ini:3: MaxSubsteps is given twice"}};
    for (int i = 0; i < 2; ++i) {
        const char *warnings = "";
        yure_source source = ini(cases[i][0]);
        source.warn = collect_warning;
        source.warn_user = (void *)&warnings;
        cr_expect_eq(read_ini(source).max_substeps, 4);
        EXPECT_TEXT(warnings, cases[i][1]);
    }
}

static void expect_saved(const yure_source *existing, yure_source expected)
{
    yure_settings settings = defaults();
    settings.max_substeps = 12;
    yure_text text;
    cr_assert_eq(yure_settings_write(&settings, existing, &text, NULL), YURE_OK);
    cr_expect(text.byte_count == expected.byte_count &&
                  memcmp(text.bytes, expected.bytes, text.byte_count) == 0,
              "%s", text.bytes);
    cr_expect_eq(read_ini(fixture_source("saved", text.bytes, text.byte_count)).max_substeps, 12);
    yure_text_release(&text);
}

#define SECTION "[Yure]\nFixedSubstepping=True\nMaxSubsteps=12\nPresentation=Smooth\nSimd=auto\n"

Test(config_settings, saving_adds_a_section_and_keeps_bytes_that_it_cannot_read)
{
    expect_saved(NULL, ini(SECTION));
    yure_source shift_jis = ini(PLUGIN "\nMaxSubsteps=3 ; \x97\x68\x82\xEA");
    expect_saved(&shift_jis, ini(PLUGIN "\nMaxSubsteps=3 ; \x97\x68\x82\xEA\n\n" SECTION));
}

Test(config_settings, saving_changes_only_the_values_in_any_encoding)
{
    const char *before = "\xEF\xBB\xBF[A]\r\nMaxSubsteps=1\r\n[yure]\r\n; 揺れ\r\n"
                         " max_substeps = 4 ; why\r\nSimd=sse2\r\n\r\n; about B\r\n[B]\r\nx=1";
    const char *after = "\xEF\xBB\xBF[A]\r\nMaxSubsteps=1\r\n[yure]\r\n; 揺れ\r\n"
                        " max_substeps = 12 ; why\r\nSimd=auto\r\nFixedSubstepping=True\r\n"
                        "Presentation=Smooth\r\n\r\n; about B\r\n[B]\r\nx=1";
    const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (int i = 0; i < 3; ++i) {
        yure_source existing = fixture_encoded("Game.ini", before, encodings[i]);
        expect_saved(&existing, fixture_encoded("", after, encodings[i]));
    }
}

Test(config_settings, saving_finds_a_section_behind_the_mark_of_a_joined_file)
{
    yure_source joined = ini("[Yure]\nMaxSubsteps=1\n\xEF\xBB\xBF[B]\nSimd=x\n");
    expect_saved(&joined, ini("[Yure]\nMaxSubsteps=12\nFixedSubstepping=True\nPresentation=Smooth\n"
                              "Simd=auto\n\xEF\xBB\xBF[B]\nSimd=x\n"));
}

Test(config_settings, saving_refuses_bad_settings_and_binary_files)
{
    yure_settings settings = defaults();
    yure_source binary = fixture_source("model.glb", "glTF\2\0\0\0\xF0\x12\x99\x88", 12);
    yure_text text = {0};
    cr_expect_eq(yure_settings_write(&settings, &binary, &text, NULL), YURE_ERROR_FORMAT);
    settings.max_substeps = 17;
    cr_expect_eq(yure_settings_write(&settings, NULL, &text, NULL), YURE_ERROR_RANGE);
    cr_expect_null(text.bytes);
}

Test(config_settings, survives_every_failed_allocation)
{
    for (size_t fail_at = 1;; ++fail_at) {
        test_heap heap = {.fail_at = fail_at};
        yure_source source = ini("[Yure]\nMaxSubsteps=2\n");
        source.allocator = test_heap_allocator(&heap);
        yure_settings settings = defaults();
        yure_text text = {0};
        yure_result result = yure_settings_read(&source, &settings, NULL);
        if (result == YURE_OK)
            result = yure_settings_write(&settings, &source, &text, NULL);
        yure_text_release(&text);
        cr_assert_eq(heap.live_blocks, 0);
        cr_assert_eq(result, heap.requests < fail_at ? YURE_OK : YURE_ERROR_OUT_OF_MEMORY);
        if (result == YURE_OK)
            break;
    }
}
