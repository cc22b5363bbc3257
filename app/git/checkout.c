#include "git/checkout.h"

#include "git/program.h"
#include "inspection/error.h"

#include <string.h>

#define GIT(...)                                                                                   \
    (&(Program){(const char *const[]){"git", "-c", "core.hooksPath=/dev/null", "-c",               \
                                      "core.quotePath=false", __VA_ARGS__, NULL},                  \
                .prompting = ASK_NOBODY, .cancellable = cancellable})

/* A clone of a shallow repository does not share its objects, and so has only its local branches.
 */
static gboolean clone_sharing(const char *source, const char *folder, GCancellable *cancellable,
                              GError **error)
{
    g_autofree char *list = g_build_filename(folder, ".git/objects/info/alternates", NULL);
    g_autofree char *cloned = program_run(
        GIT("clone", "-q", "--shared", "--no-checkout", "--template=", "--", source, folder),
        error);
    g_autofree char *objects =
        cloned ? program_run(GIT("-C", source, "rev-parse", "--path-format=absolute", "--git-path",
                                 "objects"),
                             error)
               : NULL;

    return objects && g_file_set_contents_full(list, objects, -1, 0, 0600, error);
}

/* git leaves out a file that a partial clone lacks, and still succeeds. */
static gboolean fill(const char *commit, const char *folder, GCancellable *cancellable,
                     GError **error)
{
    g_autofree char *filled =
        program_run(GIT("-C", folder, "checkout", "-q", "--detach", commit), error);
    g_autofree char *missing =
        filled ? program_run(GIT("-C", folder, "ls-files", "--deleted"), error) : NULL;

    return missing && (!*missing || refuse(error, FAGAN_ERROR_FAILED,
                                           "this partial clone has not fetched “%.*s”. Check the "
                                           "whole commit out once, or use a full clone.",
                                           (int)strcspn(missing, "\n"), missing));
}

static gboolean check_out(const char *source, const char *work, const char *commit,
                          const char *folder, GCancellable *cancellable, GError **error)
{
    const gboolean filled = clone_sharing(source, folder, cancellable, error) &&
                            fill(commit, folder, cancellable, error);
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
