#include "project/rework.h"

#include "project/change.h"

/* Starts an act on the request's defect. `*data` gets its label. */
static Change *begin_on_defect(Project *project, const Request *request, ActKind kind,
                               json_t **data, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, kind, error);
    const Defect *defect =
        change ? inspection_find_defect(change->inspection, request->label, error) : NULL;

    if (!defect)
        return NULL;
    *data = json_pack("{ss ss* ss*}", "label", defect->label, "reason", request->reason, "ticket",
                      request->ticket && *request->ticket ? request->ticket : NULL);
    return g_steal_pointer(&change);
}

static gboolean act_on_defect(Project *project, const Request *request, ActKind kind,
                              Outcome *outcome, GError **error)
{
    json_t *data = NULL;
    g_autoptr(Change) change = begin_on_defect(project, request, kind, &data, error);

    return change && change_append(change, kind, data, error) &&
           change_commit(change, outcome, error);
}

gboolean project_withdraw_defect(Project *project, const Request *request, Outcome *outcome,
                                 GError **error)
{
    return act_on_defect(project, request, ACT_WITHDRAW_DEFECT, outcome, error);
}

gboolean project_verify(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    return act_on_defect(project, request, ACT_VERIFY, outcome, error);
}

gboolean project_reopen(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    return act_on_defect(project, request, ACT_REOPEN, outcome, error);
}

gboolean project_defer(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    return act_on_defect(project, request, ACT_DEFER, outcome, error);
}

gboolean project_waive(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    return act_on_defect(project, request, ACT_WAIVE, outcome, error);
}

gboolean project_fix(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(json_t) data = NULL;
    g_autoptr(Change) change = begin_on_defect(project, request, ACT_FIX, &data, error);
    g_autoptr(Commit) commit =
        change ? repo_resolve(project->repo, request->revision, error) : NULL;

    if (!commit)
        return FALSE;
    if (!change->inspection->practice &&
        repo_contains(project->repo, change->inspection->commit, commit->id))
        outcome_remark(outcome,
                       "The inspected text already has commit %.8s. If the fix is not committed "
                       "yet, commit it and mark the defect again.",
                       commit->id);
    json_object_update_new(data,
                           json_pack("{ss ss}", "commit", commit->id, "summary", commit->summary));
    data_set_number(data, "minutes", request->minutes);
    return change_append(change, ACT_FIX, g_steal_pointer(&data), error) &&
           change_commit(change, outcome, error);
}

gboolean project_addendum(Project *project, const Request *request, Outcome *outcome,
                          GError **error)
{
    return change_simply(project, request, ACT_ADDENDUM, json_pack("{ss*}", "text", request->text),
                         outcome, error);
}

GPtrArray *project_commits(Project *project, const Request *request, GError **error)
{
    enum { MOST = 40 };
    g_autoptr(Inspection) inspection = project_load(project, request->inspection, error);
    g_autoptr(Commit) head = inspection ? repo_resolve(project->repo, NULL, error) : NULL;

    return head ? repo_recent_commits(project->repo, head->id, inspection->commit, MOST) : NULL;
}
