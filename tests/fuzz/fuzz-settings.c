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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_parse((const char *)data, size, &error);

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
    return 0;
}
