/* Editing one of the team's files as text. A draft keeps what is not saved: its first line is the
 * version that the edit began from, and the rest is the text. */
#include "project/team-file.h"

#include "inspection/lines.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

static char *drafts_folder(const Project *project)
{
    const char *work = repo_work_directory(project->repo);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, work ? work : "", -1);

    return g_build_filename(g_get_user_state_dir(), "fagan", "unsaved", hash, NULL);
}

static char *draft_path(const Project *project, const char *name)
{
    g_autofree char *folder = drafts_folder(project);

    return name ? g_strdup_printf("%s/%s.md", folder, name)
                : g_build_filename(folder, "config", NULL);
}

static void read_draft(const Project *project, TeamFile *file)
{
    g_autofree char *path = draft_path(project, file->name);
    g_autofree char *kept = NULL;
    const char *text = g_file_get_contents(path, &kept, NULL, NULL) ? strchr(kept, '\n') : NULL;

    if (!text)
        return;
    file->draft_version = g_strndup(kept, text - kept);
    file->draft = g_utf8_make_valid(text + 1, -1);
}

static void discard_draft(const Project *project, const char *name)
{
    g_autofree char *path = draft_path(project, name);

    (void)g_unlink(path);
}

gboolean project_draft_team_file(Project *project, const Request *request, Outcome *outcome,
                                 GError **error)
{
    if (request->undo) {
        discard_draft(project, request->name);
        return TRUE;
    }
    g_autofree char *path = draft_path(project, request->name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *kept = g_strconcat(request->revision, "\n", request->text, NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return refuse(error, FAGAN_ERROR_FAILED, "Unsaved edits cannot be kept in %s: %s.", folder,
                      g_strerror(errno));
    return g_file_set_contents_full(path, kept, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

TeamFile *project_settings_to_edit(Project *project)
{
    TeamFile *file = settings_file(project);

    read_draft(project, file);
    return file;
}

GPtrArray *project_checklists_to_edit(Project *project)
{
    GPtrArray *files = project_checklist_files(project);
    g_autofree char *folder = drafts_folder(project);
    g_autoptr(GDir) drafts = g_dir_open(folder, 0, NULL);

    for (const char *base; drafts && (base = g_dir_read_name(drafts));) {
        g_autofree char *name = checklist_name(base);
        if (g_str_has_suffix(base, ".md") && !team_files_find(files, name))
            g_ptr_array_add(files, checklist_file_new(project, files, name));
    }
    for (guint i = 0; i < files->len; i++)
        read_draft(project, files->pdata[i]);
    return files;
}

static TeamFile *open_checklist(Project *project, const char *name)
{
    g_autoptr(GPtrArray) files = project_checklist_files(project);
    guint index = 0;

    return g_ptr_array_find(files, team_files_find(files, name), &index)
               ? g_ptr_array_steal_index(files, index)
               : checklist_file_new(project, files, name);
}

/* An editor shows bytes that are not UTF-8 as a sign, which must not take their place. */
static gboolean check_nothing_lost(const TeamFile *file, const char *edited, GError **error)
{
    const char *sign = strstr(edited, REPLACEMENT_CHARACTER);
    int line = 1;

    if (!sign ||
        g_utf8_validate_len(g_bytes_get_data(file->text, NULL), g_bytes_get_size(file->text), NULL))
        return TRUE;
    for (const char *p = edited; p < sign; p++)
        line += *p == '\n';
    return refuse(error, FAGAN_ERROR_INVALID,
                  "Line %d has " REPLACEMENT_CHARACTER " for a character that was not UTF-8. "
                  "Type it again.",
                  line);
}

static gboolean check_sense(const TeamFile *file, GBytes *text, GError **error)
{
    g_autoptr(Checklist) checklist = file->name ? checklist_parse(file->name, text, error) : NULL;
    g_autoptr(Settings) settings =
        file->name ? NULL
                   : settings_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);

    return checklist || settings;
}

static TeamFile *open_as_seen(Project *project, const Request *request, GError **error)
{
    g_autoptr(TeamFile) file =
        request->name ? open_checklist(project, request->name) : settings_file(project);

    if (file->locked)
        g_set_error_literal(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, file->locked);
    else if (g_strcmp0(file->version, request->revision) != 0)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                    "%s has changed on disk in the meantime, so it was left as it is.", file->path);
    else
        return g_steal_pointer(&file);
    return NULL;
}

gboolean project_save_team_file(Project *project, const Request *request, Outcome *outcome,
                                GError **error)
{
    g_autoptr(TeamFile) file = open_as_seen(project, request, error);
    g_autoptr(GBytes) text = file ? lines_as_before(request->text, file->text) : NULL;

    if (!file || !check_nothing_lost(file, request->text, error) ||
        !check_sense(file, text, error) || !team_file_replace(project, file, text, error))
        return FALSE;
    discard_draft(project, file->name);
    team_file_remark(file, outcome);
    return TRUE;
}

static gboolean restore_checklist(Project *project, const Request *request, GError **error)
{
    g_autoptr(TeamFile) file = team_file_new(project, request->name, g_strdup(request->value));
    g_autoptr(GBytes) text = g_bytes_new(request->text, strlen(request->text));

    team_file_fill(file, g_bytes_new(NULL, 0), NULL);
    return team_file_replace(project, file, text, error);
}

gboolean project_delete_checklist(Project *project, const Request *request, Outcome *outcome,
                                  GError **error)
{
    if (request->undo)
        return restore_checklist(project, request, error);
    g_autoptr(TeamFile) file = open_as_seen(project, request, error);
    if (file && !g_utf8_validate_len(g_bytes_get_data(file->text, NULL),
                                     g_bytes_get_size(file->text), NULL))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "%s is not UTF-8, so deleting it could not be undone. Delete the file "
                      "yourself.",
                      file->path);
    return file && team_file_replace(project, file, NULL, error);
}
