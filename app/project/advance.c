/* Advancing, which at the end of rework freezes the fixed text. */
#include "project/change.h"

#include "inspection/phases.h"
#include "inspection/statistics.h"
#include "project/follow.h"

/* The commits of the fixes that stand, less those that another of them or `holder` contains.
 * The array borrows them. */
static GPtrArray *fixes_beyond(const Change *change, const char *holder)
{
    const GPtrArray *defects = change->inspection->defects;
    g_autoptr(GPtrArray) commits = g_ptr_array_new();

    g_ptr_array_add(commits, (char *)holder);
    for (guint i = 0; i < defects->len; i++) {
        const Defect *defect = defects->pdata[i];
        if (defect_has_fix(defect))
            g_ptr_array_add(commits, (char *)entry_text(defect->fix, "commit"));
    }
    GPtrArray *tips = repo_tips(change->project->repo, commits);
    g_ptr_array_remove(tips, (char *)holder);
    return tips;
}

static Commit *chosen_revision(const Change *change, Outcome *outcome, GError **error)
{
    Commit *commit = repo_resolve(change->project->repo, change->request->revision, error);
    g_autoptr(GPtrArray) lacking = commit ? fixes_beyond(change, commit->id) : NULL;

    if (lacking && lacking->len > 0)
        outcome_remark(outcome,
                       "Commit %.8s does not descend from the fix %.8s. Check that it was rebased.",
                       commit->id, (const char *)lacking->pdata[0]);
    return commit;
}

/* The fix that holds all the others; but never a text older than the inspected one. */
static Commit *latest_fix(const Change *change, GError **error)
{
    const char *inspected = change->inspection->commit;
    g_autoptr(GPtrArray) fixes = fixes_beyond(change, inspected);
    const char *latest = fixes->len > 0 ? fixes->pdata[0] : inspected;
    g_autoptr(Commit) commit = repo_resolve(change->project->repo, latest, NULL);

    if (!commit)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "The fix's commit %.8s is gone. Fetch it or, if it was rebased, name the "
                    "revision that holds the fixes (--rev).",
                    latest);
    else if (fixes->len > 1)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "No fix's commit holds all the fixes: %.8s and %.8s are on different branches. "
                    "Merge them, and name the revision that holds them all (--rev).",
                    latest, (const char *)fixes->pdata[1]);
    else
        return g_steal_pointer(&commit);
    return NULL;
}

/* Freezes what a file became, which may be nothing. Adds to `*lines`. */
static json_t *freeze_file(Change *change, Follower *follower, const char *path, int *lines,
                           Outcome *outcome, GError **error)
{
    const RecordFile *file = follower_file(follower, path, error);
    const Source *now = file ? file->reworked : NULL;
    g_autoptr(GBytes) bytes = now ? follower_bytes(follower, file, error) : NULL;

    if (!file || (now && !bytes))
        return NULL;
    if (!now)
        outcome_remark(outcome, "“%s” is no longer there.", path);
    else if (!g_str_equal(now->path, path))
        outcome_remark(outcome, "“%s” is now “%s”.", path, now->path);
    *lines += record_file_reworked_lines(file, change->inspection);
    return json_pack("{ss ss* ss*}", "path", path, "now", now ? now->path : NULL, "hash",
                     bytes ? change_freeze(change, bytes) : NULL);
}

static json_t *freeze_rework(Change *change, const Commit *commit, Outcome *outcome, GError **error)
{
    g_autoptr(Follower) follower =
        follower_new(change->project, change->inspection, commit->id, error);
    g_autoptr(GPtrArray) paths = inspection_cited_paths(change->inspection);
    g_autoptr(json_t) files = json_array();
    int lines = 0;

    if (!follower)
        return NULL;
    outcome_remark(outcome, "Froze commit %.8s as the reworked text.", commit->id);
    for (guint i = 0; i < paths->len; i++) {
        if (json_array_append_new(
                files, freeze_file(change, follower, paths->pdata[i], &lines, outcome, error)) != 0)
            return NULL;
    }
    return json_pack("{ss si sO}", "commit", commit->id, "lines", lines, "files", files);
}

static gboolean set_rework(Change *change, json_t *data, Outcome *outcome, GError **error)
{
    const gboolean chosen = change->request->revision != NULL;
    const guint with_fix = BIT(DEFECT_FIXED) | BIT(DEFECT_VERIFIED);

    if (!phase_freezes_rework(change->inspection))
        return !chosen ||
               refuse(error, FAGAN_ERROR_PHASE, "A revision is frozen only at the end of rework.");
    if (!chosen && inspection_count_defects(change->inspection, with_fix) == 0)
        return TRUE;
    g_autoptr(Commit) commit =
        chosen ? chosen_revision(change, outcome, error) : latest_fix(change, error);
    return commit &&
           json_object_set_new(data, "rework", freeze_rework(change, commit, outcome, error)) == 0;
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
