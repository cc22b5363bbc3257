/* Finding and changing the team's settings. */
#include "project/team-file.h"

static GBytes *read_in_tree(Project *project, const GArray *tree, GError **error)
{
    const TreeFile *file = tree_find(tree, SETTINGS_PATH);

    return file ? repo_read(project->repo, file, error) : g_bytes_new(NULL, 0);
}

/* A bare repository has them only in its commits, and so may a sparse checkout. */
static GBytes *read_text(Project *project, GError **error)
{
    if (team_path_exists(project, SETTINGS_PATH))
        return team_path_read(project, SETTINGS_PATH, error);
    g_autoptr(GArray) tree = team_committed_files(project, error);
    return tree ? read_in_tree(project, tree, error) : NULL;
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

TeamFile *settings_file(Project *project)
{
    TeamFile *file = team_file_new(project, NULL, g_strdup(SETTINGS_PATH));
    GError *problem = NULL;
    GBytes *text = read_text(project, &problem);

    team_file_fill(file, text, problem);
    file->own = !text || g_bytes_get_size(text) > 0;
    return file;
}

static gboolean change(Project *project, const Request *request, SettingEdit edit, Outcome *outcome,
                       GError **error)
{
    g_autoptr(TeamFile) file = settings_file(project);

    if (file->locked)
        return refuse(error, FAGAN_ERROR_INVALID, "%s", file->locked);
    g_autoptr(GBytes) text = settings_edit(file->text, edit, request->name, request->value, error);
    if (text && g_bytes_equal(text, file->text)) {
        outcome_remark(outcome, "That is how it is already.");
        return TRUE;
    }
    if (!text || !team_file_replace(project, file, text, error))
        return FALSE;
    team_file_remark(file, outcome);
    return TRUE;
}

gboolean project_set_setting(Project *project, const Request *request, Outcome *outcome,
                             GError **error)
{
    return change(project, request, EDIT_SET, outcome, error);
}

gboolean project_reset_setting(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    return change(project, request, EDIT_RESET, outcome, error);
}

gboolean project_add_to_setting(Project *project, const Request *request, Outcome *outcome,
                                GError **error)
{
    return change(project, request, EDIT_ADD, outcome, error);
}

gboolean project_remove_from_setting(Project *project, const Request *request, Outcome *outcome,
                                     GError **error)
{
    return change(project, request, EDIT_REMOVE, outcome, error);
}
