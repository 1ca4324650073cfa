// No slip on the command line loses a file.
#include "cli/strand_model.h"
#include "cli/tool.h"
#include "formats/fixture.h"

#include <sys/stat.h>
#include <unistd.h>

#define SCENE "strand.glb --rig strand.rig.json"
#define PLAY SCENE " --seconds 0.1 --fps 30"

/// Each takes a path, and writes a file of its own kind.
static const char *const WRITERS[] = {
    "simulate " PLAY " -o",
    "simulate " PLAY " --trace",
    "compare " PLAY " --html",
    "compare " PLAY " --junit",
    "bake " PLAY " -o",
    "rig " SCENE " -o",
    "compare " PLAY " --save-baseline",
};
enum { WRITER_COUNT = sizeof WRITERS / sizeof WRITERS[0] };

static test_run run(const char *words, const char *more)
{
    return tool_shell(test_format("exec yure %s %s", words, more));
}

static const char *checksums(void)
{
    return tool_output(tool_shell("find . -type f | sort | xargs cksum"));
}

static void write_scene(void)
{
    strand_model("strand.glb", PLAIN_STRAND);
    strand_rig("");
}

Test(cli_outputs, each_replaces_its_own_earlier_result_and_no_other_kind)
{
    write_scene();
    for (int i = 0; i < WRITER_COUNT; ++i) {
        test_write_text(test_format("out%d", i), ""); // As mktemp leaves it.
        for (int again = 0; again < 2; ++again)
            tool_output(run(WRITERS[i], test_format("out%d", i)));
    }
    tool_output(tool_shell("cp strand.glb model.glb"));
    test_write_text("notes.md", "Columns: frame,time,steps,bone,x,y,z,qx,qy,qz,qw\n");
    const char *before = checksums();
    for (int i = 0; i < WRITER_COUNT; ++i) {
        for (int other = 0; other < WRITER_COUNT; ++other)
            if (other != i)
                EXPECT_REFUSAL(run(WRITERS[i], test_format("out%d", other)), "--force");
        EXPECT_REFUSAL(run(WRITERS[i], "model.glb"), "model.glb", "--force");
        EXPECT_REFUSAL(run(WRITERS[i], "notes.md"), "notes.md", "--force");
    }
    cr_expect_str_eq(checksums(), before);
    for (int i = 0; i < WRITER_COUNT; ++i) {
        test_write_text("notes.md", "notes");
        tool_output(run(WRITERS[i], "notes.md --force"));
        cr_expect_str_neq(test_read_file(test_temp_path("notes.md"), NULL), "notes");
    }
}

Test(cli_outputs, an_input_is_safe_however_it_is_spelt_even_from_force)
{
    write_scene();
    test_write_text("dt.txt", "0.02\n");
    test_write_text("game.ini", "");
    tool_output(tool_shell("mkdir in; ln -s strand.glb soft; ln strand.glb hard; ln -s . here;"
                           "cp strand.glb motion.glb; yure simulate " PLAY " -o a.csv"));
    const char *before = checksums();
    const char *const spellings[] = {
        "./strand.glb", "in/../strand.glb", "here/strand.glb", "$PWD//strand.glb", "soft", "hard"};
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; ++i)
        EXPECT_REFUSAL(run("compare " PLAY " --force --html", spellings[i]), "destroy an input");
    const char *const slips[] = {
        "simulate " SCENE " -o strand.rig.json",
        "simulate --frame-times dt.txt -o dt.txt",
        "simulate --settings game.ini --trace game.ini",
        "bake " SCENE " --motion motion.glb -o motion.glb",
        "compare --csv dt.txt a.csv --junit a.csv",
        "rig --from-unreal dt.txt -o dt.txt",
        "rig strand.glb --chain b0 -o strand.glb",
        "simulate " SCENE " >>strand.rig.json",
    };
    for (size_t i = 0; i < sizeof slips / sizeof slips[0]; ++i)
        EXPECT_REFUSAL(run(slips[i], "--force"), "destroy an input");
    cr_expect_str_eq(checksums(), before);
}

Test(cli_outputs, a_models_buffers_and_images_are_safe)
{
    test_write_text("skin.png", "\x89PNG picture");
    test_write_text("mesh.bin", "vertices");
    fixture_gltf("m.gltf", "'nodes': [{'name': 'a'}], 'buffers': [{'uri': 'mesh.bin'}],"
                           "'images': [{'uri': 'skin.png'}]");
    const char *before = checksums();
    EXPECT_REFUSAL(run("bake m.gltf --chain a -o", "mesh.bin"), "mesh.bin");
    EXPECT_REFUSAL(run("simulate m.gltf --chain a -o", "skin.png"), "skin.png");
    EXPECT_REFUSAL(run("bake m.gltf --chain a --force -o", "skin.png"), "a part of m.gltf");
    EXPECT_REFUSAL(run("rig m.gltf --chain a --force -o", "mesh.bin"), "a part of m.gltf");
    cr_expect_str_eq(checksums(), before);
}

Test(cli_outputs, two_cannot_share_a_path_that_does_not_exist_yet)
{
    tool_output(tool_shell("mkdir in; ln -s . here; ln -s ../out in/dangling"));
    const char *const spellings[] = {"out", "./out", "in/../out", "here/out", "in/dangling", "OUT"};
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; ++i)
        EXPECT_REFUSAL(run("compare --force --html out --junit", spellings[i]), "own path");
    EXPECT_REFUSAL(run("simulate -o out --trace", "./out"), "own path");
    EXPECT_REFUSAL(run("simulate --trace", "-"), "own path");
    EXPECT_REFUSAL(run("compare --json --junit", "/dev/stdout"), "own path");
    EXPECT_REFUSAL(run("compare --html out", ">out"), "own path");
    tool_output(
        run("compare --seconds 0.1 --fps 30 --html /dev/null --trace /dev/null", ">/dev/null"));
}

Test(cli_outputs, the_refusal_comes_before_any_work)
{
    test_write_text("hero.glb", "a model");
    EXPECT_REFUSAL(run("compare missing.glb --html", "hero.glb"), "hero.glb", "--force");
    EXPECT_REFUSAL(run("bake missing.glb -o", "hero.glb"), "hero.glb", "--force");
}

Test(cli_outputs, a_tuned_rig_is_replaced_only_by_force)
{
    const char *words = "rig --chain tail_0 -o r.json", *path = test_temp_path("r.json");
    tool_output(run(words, ""));
    const char *fresh = test_read_file(path, NULL), *tuned = replaced(fresh, "tail_0", "tail_1");
    test_write_text("r.json", tuned);
    EXPECT_REFUSAL(run(words, ""), "r.json", "--force");
    EXPECT_REFUSAL(run("rig --rig r.json -o r.json", ""), "--force");
    tool_output(run("rig --rig r.json -o r.json", "--force"));
    EXPECT_TEXT(test_read_file(path, NULL), "tail_1");
    tool_output(run(words, "--force"));
    cr_expect_str_eq(test_read_file(path, NULL), fresh);
}

Test(cli_outputs, a_bake_that_has_become_a_model_is_kept)
{
    write_scene();
    tool_output(run("bake " PLAY " -o", "edited.glb"));
    tool_output(tool_shell("cp edited.glb only.glb"));
    tool_output(run("bake only.glb --chain b0 --seconds 0.1 --force -o", "only.glb"));
    EXPECT_REFUSAL(run("bake " PLAY " -o", "only.glb"), "--force");

    // As an editor that keeps extras would save it, with a mesh added.
    gltf_builder builder;
    gltf_document *document = fixture_load(test_temp_path("edited.glb"))->document;
    builder_init(&builder, json_deep_copy(document->root));
    builder_add_bytes(&builder, document->buffers[0]);
    builder_add_view(&builder, (byte_span){(const uint8_t *)"vertices", 8}, GLTF_OTHER_DATA);
    fixture_save(&builder, "edited.glb");
    EXPECT_REFUSAL(run("bake " PLAY " -o", "edited.glb"), "--force");
}

Test(cli_outputs, a_failed_gate_keeps_the_baseline_but_writes_the_reports)
{
    write_scene();
    tool_output(run("compare " PLAY " --save-baseline", "b.json"));
    const char *approved = test_read_file(test_temp_path("b.json"), NULL);
    const char *const failing[] = {"--legacy --tolerance 0 --html r.html",
                                   "--wind 0,0,30 --baseline b.json --force"};
    for (size_t i = 0; i < 2; ++i) {
        test_run failed = run("compare " SCENE " --fps 30 --save-baseline b.json", failing[i]);
        cr_expect_eq(failed.exit_code, 1, "%s", failed.err);
        EXPECT_TEXT(failed.err, "not saved");
        cr_expect_str_eq(test_read_file(test_temp_path("b.json"), NULL), approved);
    }
    cr_expect(test_file_exists(test_temp_path("r.html")));
}

Test(cli_outputs, a_failure_leaves_the_old_file_and_no_temporary)
{
    const char *kept = test_write_text("out/kept.html", "yesterday's");
    EXPECT_REFUSAL(RUN_YURE("compare", "--force", "--html", kept, "--chain", "nothing"), "nothing");
    test_run full = tool_shell("ulimit -f 8; yure simulate --force -o out/kept.html");
    EXPECT_REFUSAL(full, "kept.html", "cannot write");
    cr_expect_str_eq(test_read_file(kept, NULL), "yesterday's");
    cr_expect_str_eq(tool_output(tool_shell("ls -A out")), "kept.html\n");

    EXPECT_REFUSAL(RUN_YURE("compare", "--junit", "no/folder.xml"), "no/folder.xml",
                   "folder first");
    EXPECT_REFUSAL(tool_shell("yure simulate >/dev/full"), "standard output");
}

Test(cli_outputs, a_replaced_file_keeps_its_link_and_its_mode)
{
    const char *target = test_temp_path("target.csv");
    cr_assert_eq(symlink("target.csv", test_temp_path("link.csv")), 0);
    cr_expect_str_empty(tool_output(RUN_YURE("simulate", "--seconds", "0", "-o", "link.csv")));
    cr_assert_eq(chmod(target, 0640), 0);
    tool_output(RUN_YURE("simulate", "--seconds", "0.1", "-o", "link.csv"));
    EXPECT_TEXT(test_read_file(target, NULL), "\n6,0.1,");
    struct stat status;
    cr_assert_eq(stat(target, &status), 0);
    cr_expect_eq(status.st_mode & 0777, 0640);
}

Test(cli_outputs, force_replaces_a_file_when_an_input_is_a_bvh)
{
    test_write_text("r.json", "old");
    tool_output(
        RUN_YURE("rig", test_case_path("six.bvh"), "--chain", "*", "--force", "-o", "r.json"));
    EXPECT_TEXT(test_read_file(test_temp_path("r.json"), NULL), "chains");
}
