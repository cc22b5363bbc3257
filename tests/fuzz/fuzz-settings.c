/* Any bytes as the team's settings. */
#include "target.h"

#include "inspection/error.h"
#include "inspection/settings.h"

/* The history is read by folders, and the check trusts that what policy names is measured. */
static void check_paths(const Settings *settings)
{
    static const char *const paths[][2] = {{"src/", "src/crypto/aes.c"},
                                           {"legacy/", "legacy/a/b1.c"},
                                           {"tests/", "tests/harness/\xff.gen.c"}};

    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        const Left left = settings_leave_out(settings, paths[i][1], NULL);

        if (settings_name(settings, PATHS_MUST_INSPECT, paths[i][1]))
            g_assert_cmpint(left, ==, LEFT_IN);
        if (settings_leave_out(settings, paths[i][0], NULL) != LEFT_IN)
            g_assert_cmpint(left, !=, LEFT_IN);
    }
}

/* Adding a value and removing it again changes no setting. */
static void check_edit(GBytes *text, const Settings *settings, const char *name)
{
    g_autoptr(GBytes) added = settings_edit(text, EDIT_ADD, name, "new#1", NULL);
    g_autoptr(GBytes) removed =
        added ? settings_edit(added, EDIT_REMOVE, name, "new#1", NULL) : NULL;

    if (!added)
        return;
    g_autoptr(Settings) again =
        settings_parse(g_bytes_get_data(removed, NULL), g_bytes_get_size(removed), NULL);
    g_assert_true(settings_equal(again, settings));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_parse((const char *)data, size, &error);
    g_autoptr(GBytes) text = g_bytes_new_static(data, size);
    g_autoptr(GBytes) mended = settings_edit(text, EDIT_SET, "pace", "100", NULL);

    g_assert_true(mended || !settings || size > SETTINGS_MAX_BYTES - 20);
    if (!settings) {
        g_assert_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID);
        g_assert_true(g_str_has_prefix(error->message, SETTINGS_PATH));
        assert_utf8(error->message);
        return 0;
    }
    g_assert_no_error(error);
    for (Setting setting = 0; setting < N_SETTINGS; setting++) {
        g_assert_cmpint(settings->policy.value[setting], >=, setting_specs[setting].least);
        g_assert_cmpint(settings->policy.value[setting], <=, setting_specs[setting].most);
    }
    g_autofree char *paths = settings_describe_paths(settings);
    assert_utf8(paths);
    check_paths(settings);
    for (guint i = 0; i < settings->criteria->len; i++)
        assert_utf8(settings->criteria->pdata[i]);
    for (int list = 0; list < N_LISTS; list++)
        check_edit(text, settings, list_specs[list].name);
    return 0;
}
