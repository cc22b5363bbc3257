#include "project/team-file.h"

#include "project/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

char *team_path_on_disk(const Project *project, const char *path)
{
    const char *work = repo_work_directory(project->repo);

    return work ? g_build_filename(work, path, NULL) : NULL;
}

gboolean team_path_check(const Project *project, const char *path, GError **error)
{
    g_autofree char *part = g_strdup(path);

    for (char *end = part + strlen(part); end; end = strrchr(part, '/')) {
        *end = '\0';
        g_autofree char *on_disk = team_path_on_disk(project, part);
        g_autofree char *shown = g_utf8_make_valid(part, -1);
        if (g_file_test(on_disk, G_FILE_TEST_IS_SYMLINK))
            return refuse(error, FAGAN_ERROR_INVALID,
                          "%s is a symbolic link, which Fagan does not follow. Put the file or "
                          "folder itself there.",
                          shown);
    }
    return TRUE;
}

static gboolean check_writable(const Project *project, const char *path, GError **error)
{
    if (!repo_work_directory(project->repo))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "This repository is bare, so it has no files to change. Change the team's "
                      "files in a clone, and push them.");
    return team_path_check(project, path, error);
}

TeamFile *team_file_new(const Project *project, const char *name, char *path)
{
    g_autoptr(GError) error = NULL;
    TeamFile *file = g_new0(TeamFile, 1);

    file->name = g_strdup(name);
    file->path = path;
    if (!check_writable(project, path, &error))
        file->locked = g_strdup(error->message);
    return file;
}

void team_file_fill(TeamFile *file, GBytes *text, GError *problem)
{
    g_autoptr(GError) taken = problem;

    g_clear_pointer(&file->text, g_bytes_unref);
    g_free(file->version);
    file->text = text;
    file->version = text ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, text) : g_strdup("");
    if (taken) {
        g_free(file->locked);
        file->locked = g_utf8_make_valid(taken->message, -1);
    }
}

void team_file_free(TeamFile *file)
{
    g_free(file->name);
    g_free(file->path);
    g_clear_pointer(&file->text, g_bytes_unref);
    g_free(file->version);
    g_free(file->locked);
    g_free(file->draft);
    g_free(file->draft_version);
    g_free(file);
}

gboolean team_path_exists(const Project *project, const char *path)
{
    g_autofree char *on_disk = team_path_on_disk(project, path);

    return on_disk && g_file_test(on_disk, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

GBytes *team_path_read(const Project *project, const char *path, GError **error)
{
    g_autofree char *on_disk = team_path_on_disk(project, path);

    if (!team_path_check(project, path, error))
        return NULL;
    GBytes *text = disk_read(on_disk, error);
    if (!text)
        g_prefix_error(error, "%s cannot be read: ", path);
    return text;
}

GArray *team_committed_files(Project *project, GError **error)
{
    g_autofree char *head = project_head(project);

    return head ? repo_list_files(project->repo, head, error)
                : g_array_new(FALSE, FALSE, sizeof(TreeFile));
}

static gboolean check_unchanged(const Project *project, const TeamFile *file, GError **error)
{
    if (!team_path_exists(project, file->path))
        return TRUE;
    g_autoptr(GBytes) now = team_path_read(project, file->path, error);
    return now && (g_bytes_equal(now, file->text) ||
                   refuse(error, FAGAN_ERROR_FAILED,
                          "Another program has just changed %s. Try again.", file->path));
}

/* A new file takes the place of the old, so this minds its permissions. */
static gboolean write_file(const char *on_disk, GBytes *text, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(on_disk);
    GStatBuf former;
    const gboolean exists = g_stat(on_disk, &former) == 0;

    if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0 ||
        (exists && access(on_disk, W_OK) != 0) || (!text && g_unlink(on_disk) != 0))
        return refuse(error, FAGAN_ERROR_FAILED, "%s.", g_strerror(errno));
    if (!text)
        return TRUE;
    if (!g_file_set_contents_full(
            on_disk, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text),
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error))
        return FALSE;
    if (exists)
        (void)g_chmod(on_disk, former.st_mode & 0777);
    return TRUE;
}

gboolean team_file_replace(Project *project, const TeamFile *file, GBytes *text, GError **error)
{
    if (file->locked)
        return refuse(error, FAGAN_ERROR_INVALID, "%s", file->locked);
    g_autofree char *on_disk = team_path_on_disk(project, file->path);
    const int turn = open(repo_work_directory(project->repo), O_RDONLY | O_CLOEXEC);
    if (turn >= 0) /* so that two Fagans do not both find it unchanged */
        (void)flock(turn, LOCK_EX);
    const gboolean unchanged = check_unchanged(project, file, error);
    const gboolean written = unchanged && write_file(on_disk, text, error);
    if (unchanged && !written)
        g_prefix_error(error, "%s cannot be written: ", file->path);
    if (turn >= 0)
        close(turn);
    return written;
}

void team_file_remark(const TeamFile *file, Outcome *outcome)
{
    outcome_remark(outcome,
                   "Commit %s to share the change. Inspections that are already planned keep "
                   "their own copy.",
                   file->path);
}
