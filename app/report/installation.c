#include "report/installation.h"

/* From the folder that holds the program. */
static const struct {
    const char *built;
    const char *installed;
} folders[] = {
    [INSTALLED_PARTS] = {"../app", FAGAN_PARTS},
    [INSTALLED_SCHEMAS] = {"../data", FAGAN_SCHEMAS},
    [INSTALLED_TRANSLATIONS] = {"../po", FAGAN_TRANSLATIONS},
};

char *installed_path(Installed folder, const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *here = g_path_get_dirname(program ? program : "/");
    g_autofree char *mark = g_build_filename(here, "../build.ninja", NULL);
    const gboolean built = g_file_test(mark, G_FILE_TEST_EXISTS);

    return g_build_filename(here, built ? folders[folder].built : folders[folder].installed, name,
                            NULL);
}
