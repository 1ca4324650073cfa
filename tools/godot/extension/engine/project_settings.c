#include "project_settings.h"

#include "class_db.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { FIXED_SUBSTEPPING, MAX_SUBSTEPS, PRESENTATION, SETTING_COUNT };

static const struct {
    property_info info;
    int32_t min, max;
} SETTINGS[SETTING_COUNT] = {
    {{.name = "animation/yure/use_fixed_substepping", .type = GD_TYPE(BOOL)}, 0, 1},
    {{.name = "animation/yure/max_substeps",
      .type = GD_TYPE(INT),
      .hint = HINT_RANGE,
      .hint_text = "1,16,1"},
     1,
     YURE_MAX_SUBSTEPS},
    {{.name = "animation/yure/presentation",
      .type = GD_TYPE(INT),
      .hint = HINT_ENUM,
      .hint_text = "Smooth,Hold"},
     YURE_PRESENTATION_SMOOTH,
     YURE_PRESENTATION_HOLD},
};

static GDExtensionObjectPtr project;
static GDExtensionMethodBindPtr get_setting;
static gd_name names[SETTING_COUNT];
static atomic_bool has_warned[SETTING_COUNT]; // Skeletons may update on several threads.

static void add_setting(int setting, gd_variant initial)
{
    const property_info *info = &SETTINGS[setting].info;
    gd_variant settings = gd_object(project), about = gd_empty(GD_TYPE(DICTIONARY));
    if (!gd_take_bool(GD_CALL(&settings, "has_setting", gd_text(info->name))))
        GD_DO(&settings, "set_setting", gd_text(info->name), gd_copy(&initial));
    GD_DO(&settings, "set_initial_value", gd_text(info->name), initial);
    GD_DO(&settings, "set_as_basic", gd_text(info->name), gd_bool(true));
    GD_DO(&about, "set", gd_text("name"), gd_text(info->name));
    GD_DO(&about, "set", gd_text("type"), gd_int(info->type));
    GD_DO(&about, "set", gd_text("hint"), gd_int(info->hint));
    GD_DO(&about, "set", gd_text("hint_string"), gd_text(info->hint_text));
    GD_DO(&settings, "add_property_info", about);
    names[setting] = gd_name_from(info->name);
}

void project_settings_register(void)
{
    project = gd_take_object(gd_singleton("ProjectSettings"));
    get_setting = gd_method_bind("ProjectSettings", "get_setting_with_override", 2760726917);
    yure_settings defaults;
    yure_settings_init(&defaults, sizeof defaults);
    add_setting(FIXED_SUBSTEPPING, gd_bool(defaults.fixed_substepping));
    add_setting(MAX_SUBSTEPS, gd_int(defaults.max_substeps));
    add_setting(PRESENTATION, gd_int(defaults.presentation));
}

void project_settings_release(void)
{
    for (int setting = 0; setting < SETTING_COUNT; ++setting)
        gd_release_name(names[setting]);
}

static void warn_once(int setting, int32_t used)
{
    if (atomic_exchange(&has_warned[setting], true))
        return;
    char *message = gd_format("The project setting %s is not a number from %d to %d, so Yure uses "
                              "%d; mend it in Project Settings",
                              SETTINGS[setting].info.name, (int)SETTINGS[setting].min,
                              (int)SETTINGS[setting].max, (int)used);
    gd_warn(message);
    free(message);
}

static int32_t read_setting(int setting, int32_t fallback)
{
    gd_variant variant = {0};
    gd.object_method_bind_ptrcall(get_setting, project,
                                  (GDExtensionConstTypePtr[]){&names[setting]}, &variant);
    const GDExtensionVariantType type = gd.variant_get_type(&variant);
    const int64_t given = gd_take_int(variant);
    const bool is_number = type == GD_TYPE(BOOL) || type == GD_TYPE(INT) || type == GD_TYPE(FLOAT);
    int32_t used = fallback;
    if (is_number && given > SETTINGS[setting].max)
        used = SETTINGS[setting].max;
    else if (is_number)
        used = given < SETTINGS[setting].min ? SETTINGS[setting].min : (int32_t)given;
    if (!is_number || used != given)
        warn_once(setting, used);
    return used;
}

yure_settings project_settings_get(void)
{
    yure_settings settings;
    yure_settings_init(&settings, sizeof settings);
    settings.fixed_substepping = read_setting(FIXED_SUBSTEPPING, settings.fixed_substepping);
    settings.max_substeps = read_setting(MAX_SUBSTEPS, settings.max_substeps);
    settings.presentation = read_setting(PRESENTATION, settings.presentation);
    return settings;
}
