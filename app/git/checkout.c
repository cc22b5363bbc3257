#include "git/checkout.h"

#include "git/program.h"

#define GIT(...)                                                                                   \
    (&(Program){(const char *const[]){"git", "-c", "core.hooksPath=/dev/null", "-c",               \
                                      "core.quotePath=false", __VA_ARGS__, NULL},                  \
                .prompting = ASK_NOBODY, .cancellable = cancellable})

static gboolean check_out(const char *source, const char *work, const char *commit,
                          const char *folder, GCancellable *cancellable, GError **error)
{
    g_autofree char *cloned = program_run(
        GIT("clone", "-q", "--shared", "--no-checkout", "--template=", "--", source, folder),
        error);
    g_autofree char *filled =
        cloned ? program_run(GIT("-C", folder, "checkout", "-q", "--detach", commit), error) : NULL;
    g_autofree char *files =
        filled ? program_run(GIT("-C", folder, "ls-files", "--stage"), error) : NULL;
    g_auto(GStrv) lines = g_strsplit(files ? files : "", "\n", 0);

    for (GStrv line = lines; work && *line; line++) {
        if (!g_str_has_prefix(*line, "160000 "))
            continue;
        g_auto(GStrv) fields = g_strsplit_set(*line, " \t", 4);
        g_autofree char *module = g_build_filename(work, fields[3], NULL);
        g_autofree char *mark = g_build_filename(module, ".git", NULL);
        g_autofree char *inner = g_build_filename(folder, fields[3], NULL);
        if (g_file_test(mark, G_FILE_TEST_EXISTS) &&
            !check_out(module, module, fields[1], inner, cancellable, error))
            return FALSE;
    }
    return files != NULL;
}

gboolean checkout_make(const Repo *repo, const char *commit, const char *folder,
                       GCancellable *cancellable, GError **error)
{
    return check_out(repo_git_directory(repo), repo_work_directory(repo), commit, folder,
                     cancellable, error);
}
