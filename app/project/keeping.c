/* Keeps the results of a run. */
#include "project/trial.h"

#include "inspection/row.h"
#include "project/attaching.h"
#include "store/results.h"

GPtrArray *trial_accounts_new(const Trial *trial)
{
    GPtrArray *accounts = g_ptr_array_new_with_free_func((GDestroyNotify)account_free);

    for (guint i = 0; i < trial->subjects->len; i++)
        g_ptr_array_add(
            accounts,
            account_new(OWN_TOOL, ((const Subject *)trial->subjects->pdata[i])->source->path, 0));
    return accounts;
}

static gboolean settle_run(const Trial *trial, const GPtrArray *accounts, GPtrArray *results,
                           GError **error)
{
    const gint64 now = g_get_real_time();

    for (guint i = 0; i < accounts->len; i++) {
        Result *result = account_settle(
            accounts->pdata[i], ((const Subject *)trial->subjects->pdata[i])->source, now, error);

        if (!result)
            return FALSE;
        g_ptr_array_add(results, result);
    }
    return TRUE;
}

static gboolean store_run(const Trial *trial, const GPtrArray *results, GError **error)
{
    Project *project = trial->selection->project;

    if (!project_open_store(project, TRUE, error) || !store_begin(project->store, error))
        return FALSE;
    for (guint i = 0; i < results->len; i++) {
        Result *result = results->pdata[i];
        const Source *source = ((const Subject *)trial->subjects->pdata[i])->source;
        g_autoptr(GPtrArray) older = store_results(project->store, row_text(result->row, "path"),
                                                   row_text(result->row, "text_hash"), NULL);

        json_object_update_new(result->row, json_pack("{ss ss ss}", "build", trial->request->build,
                                                      "test", trial->request->test, "commit",
                                                      trial->selection->commit->id));
        for (guint k = 0; older && k < older->len; k++) {
            if (results_go_together(result, older->pdata[k]))
                result_inherit(result, older->pdata[k], source);
        }
        store_add_result(project->store, result);
    }
    return store_commit(project->store, error);
}

static void tell_refusals(const Trial *trial, Outcome *outcome)
{
    const Target *first = NULL;
    int count = 0;

    for (guint i = 0; i < trial->targets->len; i++) {
        if (target_is_refused(&g_array_index(trial->targets, Target, i)) && count++ == 0)
            first = &g_array_index(trial->targets, Target, i);
    }
    if (first)
        outcome_remark(outcome, "Not measured: %d of %u functions, such as %s. %s", count,
                       trial->targets->len, target_function(first)->name,
                       row_text(first->answer, "refusal"));
}

/* Most often it is a test that was just written. */
static void warn_of_edits(const Selection *selection, Outcome *outcome)
{
    Repo *repo = selection->project->repo;

    for (guint i = 0; repo_work_directory(repo) && i < selection->tree->len; i++) {
        const TreeFile *file = &g_array_index(selection->tree, TreeFile, i);
        g_autoptr(GBytes) bytes =
            language_of_path(file->path) != LANGUAGE_OTHER ? repo_read(repo, file, NULL) : NULL;
        g_autoptr(Source) source = bytes ? source_new_with(file->path, bytes, SCAN_PLAIN) : NULL;

        if (source && warn_of_edit(selection, source, outcome))
            return;
    }
}

void trial_keep(const Trial *trial, const GPtrArray *accounts, Outcome *outcome)
{
    const Request *request = trial->request;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) results = result_array_new();

    tell_refusals(trial, outcome);
    if (!request->revision && !request->inspection)
        warn_of_edits(trial->selection, outcome);
    if (!settle_run(trial, accounts, results, &error) || !store_run(trial, results, &error))
        outcome_remark(outcome, "The results are not kept. %s", error->message);
    else if (request->inspection && request->scope && *request->scope)
        outcome_remark(outcome,
                       "The results are not attached, since you named a scope of your own.");
    else if (request->inspection && !attach_results(trial->selection->project, request,
                                                    results->pdata[0], outcome, &error))
        outcome_remark(outcome, "The results are not attached. %s", error->message);
}
