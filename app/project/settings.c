/* Finding the team's settings. */
#include "project/internal.h"

#include "project/disk.h"

static GBytes *read_in_tree(Project *project, const GArray *tree, GError **error)
{
    const TreeFile *file = tree_find(tree, SETTINGS_PATH);

    return file ? repo_read(project->repo, file, error) : g_bytes_new(NULL, 0);
}

/* A bare repository has them only in its commits, and so may a sparse checkout. */
static GBytes *read_committed(Project *project, GError **error)
{
    g_autofree char *head = project_head(project);

    if (!head)
        return g_bytes_new(NULL, 0);
    g_autoptr(GArray) tree = repo_list_files(project->repo, head, error);
    return tree ? read_in_tree(project, tree, error) : NULL;
}

static GBytes *read_text(Project *project, GError **error)
{
    const char *work = repo_work_directory(project->repo);
    g_autofree char *path = work ? g_build_filename(work, SETTINGS_PATH, NULL) : NULL;
    g_autofree char *folder = work ? g_path_get_dirname(path) : NULL;

    if (!work)
        return read_committed(project, error);
    /* An error would quote a line of whatever the link leads to. */
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
        (g_file_test(folder, G_FILE_TEST_IS_SYMLINK) && g_file_test(path, G_FILE_TEST_EXISTS))) {
        g_set_error(
            error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
            SETTINGS_PATH
            " is behind a symbolic link, which Fagan does not follow. Put the file itself there.");
        return NULL;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return read_committed(project, error);
    GBytes *text = disk_read(path, error);
    if (!text)
        g_prefix_error(error, SETTINGS_PATH " cannot be read: ");
    return text;
}

/* Takes the text, which is NULL after an error. */
static Settings *parse(GBytes *text, GError **error)
{
    g_autoptr(GBytes) taken = text;

    return taken ? settings_parse(g_bytes_get_data(taken, NULL), g_bytes_get_size(taken), error)
                 : NULL;
}

Settings *project_settings(Project *project, GError **error)
{
    return parse(read_text(project, error), error);
}

gboolean tree_has_settings(Project *project, const GArray *tree, const Settings *settings)
{
    g_autoptr(Settings) committed = parse(read_in_tree(project, tree, NULL), NULL);

    return committed && settings_equal(committed, settings);
}
