/* Follows each function of a survey back through the commits, under whatever name and in whatever
 * file it then had. */
#include "project/internal.h"

#include "inspection/wording.h"
#include "project/past.h"

/* A function's key at the point that the walk has reached -> its SurveyRow. */
static GHashTable *index_rows(Survey *survey)
{
    GHashTable *rows = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);

    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = survey_row(survey, i);
        const guint64 path = print_of_name(row->in->file.path);
        const guint64 name = print_of_name(row->function->name);
        guint64 key = function_key(path, name, 0);

        for (guint nth = 1; g_hash_table_contains(rows, &key); nth++)
            key = function_key(path, name, nth);
        g_hash_table_insert(rows, g_memdup2(&key, sizeof key), row);
        row->activity = (Activity){0};
    }
    return rows;
}

static int count_changes(const GArray *edits)
{
    int count = 0;

    for (guint i = 0; i < edits->len; i++)
        count += g_array_index(edits, FunctionEdit, i).kind != EDIT_MOVED;
    return count;
}

/* A row keeps its later keys too, since another branch may still use them. */
static void follow_commit(Survey *survey, GHashTable *rows, const PastCommit *commit)
{
    const GArray *edits = commit->edits;
    g_autofree SurveyRow **found = g_new(SurveyRow *, edits->len);
    Touch touch = {MAX(survey->commit->time - commit->time, 0) / SECONDS_A_YEAR, commit->fix,
                   count_changes(edits), NULL};

    for (guint i = 0; i < edits->len; i++)
        found[i] = g_hash_table_lookup(rows, &g_array_index(edits, FunctionEdit, i).key);
    for (guint i = 0; i < edits->len; i++) {
        touch.edit = &g_array_index(edits, FunctionEdit, i);
        if (touch.edit->former_key != touch.edit->key)
            g_hash_table_insert(rows, g_memdup2(&touch.edit->former_key, sizeof(guint64)),
                                found[i]);
        if (!found[i])
            continue;
        const Trace trace = {survey_index(survey, found[i]), commit->id, touch.edit->kind,
                             commit->fix};
        g_array_append_val(survey->traces, trace);
        if (touch.edit->kind != EDIT_MOVED)
            activity_add(&found[i]->activity, &touch);
    }
}

static char *describe_gaps(const Past *past)
{
    if (past->cut_short)
        return g_strdup("The history is short, as in a shallow clone, so changes are missed. "
                        "“git fetch --unshallow” brings the rest.");
    if (past->unreadable == 0)
        return NULL;
    return g_strdup_printf(
        "The history is incomplete: the files of %d commit%s are missing, as in a partial "
        "clone, so changes are missed. A full clone has them.",
        past->unreadable, plural(past->unreadable));
}

Survey *project_add_history(Project *project, const Survey *survey, const Progress *progress,
                            GError **error)
{
    g_autoptr(Past) past = past_read(project->repo, survey->commit,
                                     survey->everything ? NULL : survey->settings, progress, error);

    if (!past)
        return NULL;
    Survey *ranked = survey_copy(survey);
    g_autoptr(GHashTable) rows = index_rows(ranked);
    ranked->traces = g_array_new(FALSE, FALSE, sizeof(Trace));
    ranked->history_problem = describe_gaps(past);
    for (guint i = 0; i < past->commits->len; i++) {
        const PastCommit *commit = past->commits->pdata[i];
        if (commit->edits)
            follow_commit(ranked, rows, commit);
    }
    for (guint i = 0; ranked->history_problem && i < ranked->rows->len; i++) {
        Activity *activity = &survey_row(ranked, i)->activity;
        activity->changes = activity->changes ? activity->changes : UNSET;
    }
    survey_rank(ranked);
    return ranked;
}

Survey *project_rank(Project *project, const Request *request, const Progress *progress,
                     GError **error)
{
    g_autoptr(Survey) survey = project_survey(project, request, NULL, error);

    return survey ? project_add_history(project, survey, progress, error) : NULL;
}
