#include "project/rework.h"

#include "project/change.h"
#include "project/follow.h"

/* Starts an act on the request's defect. `*data` gets its label. */
static Change *begin_on_defect(Project *project, const Request *request, ActKind kind,
                               json_t **data, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, kind, error);
    const Defect *defect =
        change ? inspection_find_defect(change->inspection, request->label, error) : NULL;

    if (!defect)
        return NULL;
    *data = json_pack("{ss ss* ss* so*}", "label", defect->label, "reason", request->reason,
                      "ticket", request->ticket && *request->ticket ? request->ticket : NULL,
                      "undo", request->undo ? json_true() : NULL);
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
    if (!request->ticket || !*request->ticket)
        outcome_remark(
            outcome,
            "It has no ticket, so only the next inspection of this code will bring it back.");
    return act_on_defect(project, request, ACT_DEFER, outcome, error);
}

gboolean project_waive(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    return act_on_defect(project, request, ACT_WAIVE, outcome, error);
}

gboolean project_addendum(Project *project, const Request *request, Outcome *outcome,
                          GError **error)
{
    return change_simply(project, request, ACT_ADDENDUM, json_pack("{ss*}", "text", request->text),
                         outcome, error);
}

Record *project_follow(Project *project, const Request *request, GError **error)
{
    Inspection *inspection = project_load(project, request->inspection, error);
    g_autoptr(Record) record = inspection ? record_new(inspection, NULL) : NULL;
    g_autoptr(Commit) commit =
        record ? repo_resolve(project->repo, request->revision, error) : NULL;

    if (!commit)
        return NULL;
    inspection_conceal(inspection, NULL);
    g_autoptr(Follower) follower = follower_new(project, inspection, commit->id, error);
    const Record *followed = follower ? follower_record(follower, error) : NULL;
    if (!followed)
        return NULL;
    g_hash_table_unref(record->files);
    record->files = g_hash_table_ref(followed->files);
    record->absent_fixes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        const char *fix =
            defect->fix && !defect->fix_frozen ? entry_text(defect->fix, "commit") : NULL;

        if (fix && !repo_contains(project->repo, commit->id, fix))
            g_hash_table_add(record->absent_fixes, (char *)fix);
    }
    return g_steal_pointer(&record);
}
