/* Finding the team's settings. */
#include "project/internal.h"

#include "project/disk.h"

/* A bare repository has them only in its commits. */
static GBytes *read_committed(Project *project, GError **error)
{
    g_autofree char *head = project_head(project);
    g_autoptr(GArray) tree = head ? repo_list_files(project->repo, head, NULL) : NULL;
    const TreeFile *file = tree ? tree_find(tree, SETTINGS_PATH) : NULL;

    return file ? repo_read(project->repo, file, error) : g_bytes_new(NULL, 0);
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
    GBytes *text =
        g_file_test(path, G_FILE_TEST_EXISTS) ? disk_read(path, error) : g_bytes_new(NULL, 0);
    if (!text)
        g_prefix_error(error, SETTINGS_PATH " cannot be read: ");
    return text;
}

Settings *project_settings(Project *project, GError **error)
{
    g_autoptr(GBytes) text = read_text(project, error);

    return text ? settings_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), error)
                : NULL;
}
