#include "project/dossier.h"

#include "project/scope.h"

static void clear_callee(gpointer callee)
{
    g_free(((Callee *)callee)->name);
}

static void clear_revision(gpointer revision)
{
    commit_free(((Revision *)revision)->commit);
}

static GArray *read_history(Project *project, const Survey *survey, const SurveyRow *row)
{
    GArray *history = g_array_new(FALSE, FALSE, sizeof(Revision));

    g_array_set_clear_func(history, clear_revision);
    for (guint i = 0; survey->traces && i < survey->traces->len; i++) {
        const Trace *trace = &g_array_index(survey->traces, Trace, i);
        g_autofree char *id =
            trace->row == survey_index(survey, row) ? object_id_format(&trace->commit) : NULL;
        const Revision revision = {id ? repo_resolve(project->repo, id, NULL) : NULL, trace->kind,
                                   trace->fix};

        if (revision.commit)
            g_array_append_val(history, revision);
    }
    return history;
}

Dossier *project_dossier(Project *project, Survey *survey, const SurveyRow *row, GError **error)
{
    g_autoptr(GBytes) text = repo_read(project->repo, &row->in->file, error);

    if (!text)
        return NULL;
    const Dossier dossier = {survey_ref(survey),
                             row,
                             source_new(row->in->file.path, text),
                             survey_callees(survey, row, text),
                             survey_callers(survey, row),
                             read_history(project, survey, row)};
    g_array_set_clear_func(dossier.callees, clear_callee);
    return g_memdup2(&dossier, sizeof dossier);
}

void dossier_free(Dossier *dossier)
{
    g_array_unref(dossier->history);
    g_ptr_array_unref(dossier->callers);
    g_array_unref(dossier->callees);
    source_unref(dossier->source);
    survey_unref(dossier->survey);
    g_free(dossier);
}

static gboolean is_named(const SurveyRow *row, const char *part)
{
    Place lines = {0};

    if (!place_parse_lines(&lines, part))
        return function_answers_to(row->function, part);
    return row->function->first_line <= lines.first && lines.last <= row->function->last_line;
}

GPtrArray *project_explain(Project *project, const Request *request, const Progress *progress,
                           GError **error)
{
    g_autoptr(Commit) commit = repo_resolve(project->repo, request->revision, error);
    g_autoptr(GArray) tree = commit ? repo_list_files(project->repo, commit->id, error) : NULL;
    const char *part = NULL;
    g_autofree char *path =
        tree ? scope_split(project, request, tree, request->place, &part) : NULL;
    g_autoptr(GPtrArray) dossiers = g_ptr_array_new_with_free_func((GDestroyNotify)dossier_free);

    if (!tree)
        return NULL;
    if (path && part) {
        const Request of_file = {.revision = commit->id,
                                 .scope = (const char *const[]){path, NULL}};
        g_autoptr(Survey) survey = project_rank(project, &of_file, progress, error);

        if (!survey)
            return NULL;
        for (guint i = 0; i < survey->rows->len; i++) {
            const SurveyRow *row = survey_row(survey, i);
            Dossier *dossier = NULL;

            if (!row->in->asked || !is_named(row, part))
                continue;
            if (!(dossier = project_dossier(project, survey, row, error)))
                return NULL;
            g_ptr_array_add(dossiers, dossier);
        }
    }
    if (dossiers->len > 0)
        return g_steal_pointer(&dossiers);
    g_set_error(
        error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
        "“%s” names no function at commit %.8s. Give PATH:FUNCTION, as “fagan rank” lists them.",
        request->place, commit->id);
    return NULL;
}

const char *revision_label(const Revision *revision)
{
    static const char *const labels[] = {
        [EDIT_MOVED] = "Moved", [EDIT_CHANGED] = "Change", [EDIT_WRITTEN] = "Written"};

    return revision->fix && revision->kind == EDIT_CHANGED ? "Fix" : labels[revision->kind];
}
