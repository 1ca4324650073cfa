#include "fixture.h"

#include <iconv.h>
#include <stdlib.h>

const yure_bone_def *fixture_bones(void)
{
    static const char *const names[FIXTURE_BONES] = {
        "hips", "leg_l", "leg_r", "a0",     "a1",     "a2",   "b0",   "b1",  "b2",
        "c0",   "c1",    "c2",    "hair_0", "hair_1", "髪_2", "twin", "twin"};
    static yure_bone_def bones[FIXTURE_BONES];
    for (int i = 0; i < FIXTURE_BONES; ++i) {
        yure_bone_def_init(&bones[i], sizeof bones[i]);
        bool hangs = i >= A0 && i < TWIN && (i - A0) % 3 != 0;
        bones[i].name = names[i];
        bones[i].parent = hangs ? i - 1 : HIPS;
        bones[i].rest.translation[hangs ? 1 : 0] = hangs ? -0.1F : 0.1F * (float)i;
    }
    bones[HIPS].parent = YURE_NONE;
    return bones;
}

yure_source fixture_source(const char *name, const void *bytes, size_t size)
{
    yure_source source;
    yure_source_init(&source, sizeof source);
    source.name = name;
    source.bytes = bytes;
    source.byte_count = size;
    return source;
}

static void *allocate_kept(void *user, size_t size, size_t alignment)
{
    (void)user;
    return test_keep(aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment));
}

static void leave(void *user, void *memory, size_t size)
{
    (void)user, (void)memory, (void)size;
}

yure_rig_def *fixture_read(const char *text)
{
    yure_source source = fixture_source("test.rig.json", text, strlen(text));
    source.allocator = (yure_allocator){allocate_kept, leave, NULL};
    yure_rig_file *file = NULL;
    yure_error error;
    cr_assert_eq(yure_rig_file_read(&source, fixture_bones(), FIXTURE_BONES, &file, &error),
                 YURE_OK, "%s", error.message);
    return yure_rig_file_def(file);
}

yure_error fixture_refusal(const char *text)
{
    yure_source source = fixture_source("test.rig.json", text, strlen(text));
    yure_rig *rig = NULL;
    yure_error error = {0};
    yure_result result = yure_rig_load(&source, fixture_bones(), FIXTURE_BONES, &rig, &error);
    cr_assert_neq(result, YURE_OK, "accepted: %.200s", text);
    cr_assert_eq((int32_t)result, error.code);
    cr_assert_null(rig);
    return error;
}

const char *fixture_write(const yure_rig_def *def)
{
    yure_text text;
    yure_error error;
    cr_assert_eq(yure_rig_file_write(def, &text, &error), YURE_OK, "%s", error.message);
    const char *kept = test_format("%s", text.bytes);
    yure_text_release(&text);
    return kept;
}

const char *fixture_version_1(void)
{
    return test_read_file(test_checkout_path("tests/config/version-1.rig.json"), NULL);
}

const char *fixture_every_key(void)
{
    return fixture_write(fixture_read(fixture_version_1()));
}

yure_source fixture_encoded(const char *name, const char *text, const char *encoding)
{
    size_t left = strlen(text), capacity = 4 * left + 4, room = capacity;
    char *bytes = test_keep(malloc(capacity)), *out = bytes, *in = (char *)text;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    cr_assert_eq(iconv(converter, &in, &left, &out, &room), 0, "%s", encoding);
    iconv_close(converter);
    return fixture_source(name, bytes, capacity - room);
}
