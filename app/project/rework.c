/* What becomes of each defect, and advancing, which at the end of rework freezes the fixed text. */
#include "project/scope.h"

#include "git/diff.h"
#include "inspection/phases.h"
#include "inspection/statistics.h"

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

/* The distinct commits of the fixes that stand. The array borrows them. */
static GPtrArray *fix_commits(const Inspection *inspection)
{
    GPtrArray *commits = g_ptr_array_new();

    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        const char *commit = defect_has_fix(defect) ? entry_text(defect->fix, "commit") : NULL;
        if (commit && !g_ptr_array_find_with_equal_func(commits, commit, g_str_equal, NULL))
            g_ptr_array_add(commits, (char *)commit);
    }
    return commits;
}

static const char *first_lacking(Repo *repo, const char *commit, const GPtrArray *fixes)
{
    for (guint i = 0; i < fixes->len; i++) {
        if (!repo_contains(repo, commit, fixes->pdata[i]))
            return fixes->pdata[i];
    }
    return NULL;
}

/* The revision that was asked for, or else the fix that holds all the others. */
static Commit *choose_rework(const Change *change, const GPtrArray *fixes, Outcome *outcome,
                             GError **error)
{
    Repo *repo = change->project->repo;
    const char *revision = change->request->revision;

    for (guint i = 0; !change->request->revision && i < fixes->len; i++) {
        if (!revision || repo_contains(repo, fixes->pdata[i], revision))
            revision = fixes->pdata[i];
    }
    if (!change->request->revision && first_lacking(repo, revision, fixes)) {
        g_set_error(
            error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
            "No fix's commit holds all the fixes: %.8s is on another branch, or gone. Merge "
            "them, and name the revision that holds them all (--rev).",
            first_lacking(repo, revision, fixes));
        return NULL;
    }
    Commit *commit = repo_resolve(repo, revision, error);
    const char *lacking = commit ? first_lacking(repo, commit->id, fixes) : NULL;
    if (lacking)
        outcome_remark(outcome,
                       "Commit %.8s does not descend from the fix %.8s. Check that it was rebased.",
                       commit->id, lacking);
    return commit;
}

/* Freezes what a file became, which is nothing if `now` is NULL. Adds to `*lines`. */
static json_t *freeze_file(Change *change, const char *path, const TreeFile *now, int *lines,
                           GError **error)
{
    const Material original = {.path = path,
                               .hash = inspection_material(change->inspection, path)->hash};
    g_autoptr(RecordFile) file = project_record_file(change->project, &original, error);
    g_autoptr(GBytes) bytes = file && now ? scope_read(change->project, now, error) : NULL;

    if (!file || (now && !bytes))
        return NULL;
    if (bytes) {
        file->reworked = source_new(now->path, bytes);
        file->hunks = diff_lines(file->frozen->text, file->reworked->text);
    }
    *lines += record_file_reworked_lines(file, change->inspection);
    return json_pack("{ss ss* ss*}", "path", path, "now", now ? now->path : NULL, "hash",
                     bytes ? change_freeze(change, bytes) : NULL);
}

static json_t *freeze_rework(Change *change, const Commit *commit, GError **error)
{
    Repo *repo = change->project->repo;
    g_autoptr(GArray) tree = repo_list_files(repo, commit->id, error);
    g_autoptr(GPtrArray) paths = inspection_cited_paths(change->inspection);
    g_autoptr(GHashTable) renames = NULL;
    g_autoptr(json_t) files = json_array();
    int lines = 0;

    if (!tree)
        return NULL;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const TreeFile *now = tree_find(tree, path);

        if (!now && !renames)
            renames = repo_renames(repo, change->inspection->commit, commit->id);
        if (!now && g_hash_table_contains(renames, path))
            now = tree_find(tree, g_hash_table_lookup(renames, path));
        if (json_array_append_new(files, freeze_file(change, path, now, &lines, error)) != 0)
            return NULL;
    }
    return json_pack("{ss si sO}", "commit", commit->id, "lines", lines, "files", files);
}

static gboolean set_rework(Change *change, json_t *data, Outcome *outcome, GError **error)
{
    g_autoptr(GPtrArray) fixes = fix_commits(change->inspection);

    if (!phase_freezes_rework(change->inspection))
        return !change->request->revision ||
               refuse(error, FAGAN_ERROR_PHASE, "A revision is frozen only at the end of rework.");
    if (fixes->len == 0 && !change->request->revision)
        return TRUE;
    g_autoptr(Commit) commit = choose_rework(change, fixes, outcome, error);
    return commit && json_object_set_new(data, "rework", freeze_rework(change, commit, error)) == 0;
}

gboolean project_advance(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_ADVANCE, error);

    if (!change)
        return FALSE;
    const Inspection *inspection = change->inspection;
    g_autoptr(json_t) data =
        json_pack("{ss}", "to", term_name(&phase_terms, phase_next(inspection)));
    if (!set_rework(change, data, outcome, error) ||
        !change_append(change, ACT_ADVANCE, g_steal_pointer(&data), error))
        return FALSE;
    g_autofree char *advice = statistics_advise_second_round(inspection);
    if (inspection->phase != PHASE_CLOSED)
        outcome_remark(outcome, "Now in the %s phase.", term_name(&phase_terms, inspection->phase));
    if (advice && inspection->phase == PHASE_FOLLOW_UP)
        outcome_remark(outcome, "%s", advice);
    return change_commit(change, outcome, error);
}
