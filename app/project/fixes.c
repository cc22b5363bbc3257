/* Marking defects fixed. */
#include "project/candidates.h"

#include "git/log.h"
#include "git/rebase.h"
#include "inspection/wording.h"
#include "project/change.h"

static gboolean any_path(const char *path, gconstpointer data)
{
    return TRUE;
}

/* For the verifier of a defect that has no place, or whose fix lies elsewhere. */
static char *words_for_files(Repo *repo, const Commit *commit)
{
    const ObjectId id = object_id_parse(commit->id);
    g_autoptr(GArray) files = repo_changed_files(repo, &id, any_path, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; files && i < files->len; i++)
        g_ptr_array_add(paths, g_utf8_make_valid(g_array_index(files, FileChange, i).path, -1));
    return paths->len > 0 ? words_for_list(paths) : NULL;
}

/* What every fix by this commit records, while the repository still has it. */
static json_t *describe_fix(const Change *change, const Commit *commit)
{
    g_autofree char *stamp = repo_commit_stamp(change->project->repo, commit->id);
    g_autofree char *patch = repo_commit_patch(change->project->repo, commit->id);
    g_autofree char *files = words_for_files(change->project->repo, commit);

    return json_pack("{ss ss ss* ss* ss* so*}", "commit", commit->id, "summary", commit->summary,
                     "files", files, "stamp", stamp, "patch", patch, "changed",
                     commit_changes(change->project, change->inspection, commit->id, NULL));
}

static gboolean mark_fixed(Change *change, const char *label, json_t *fix, GError **error)
{
    const Defect *defect = inspection_find_defect(change->inspection, label, error);

    if (!defect)
        return FALSE;
    json_object_set_new(fix, "label", json_string(defect->label));
    return change_append(change, ACT_FIX, json_deep_copy(fix), error);
}

gboolean project_fix(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_FIX, error);
    g_autoptr(Commit) commit =
        change ? repo_resolve(project->repo, request->revision, error) : NULL;

    if (!commit)
        return FALSE;
    if (!change->inspection->practice &&
        repo_contains(project->repo, change->inspection->commit, commit->id))
        outcome_remark(outcome,
                       "Marked fixed, but the inspected text already has commit %.8s. If the fix "
                       "is not committed yet, commit it and mark the defect again.",
                       commit->id);
    g_autoptr(json_t) fix = describe_fix(change, commit);
    if (!mark_fixed(change, request->label, data_set_number(fix, "minutes", request->minutes),
                    error))
        return FALSE;
    json_object_del(fix, "minutes"); /* they are for all together, and count once */
    for (const char *const *label = request->words; label && *label; label++) {
        if (!mark_fixed(change, *label, fix, error))
            return FALSE;
    }
    return change_commit(change, outcome, error);
}

gboolean project_fix_mentioned(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_FIX, error);
    g_autoptr(GPtrArray) candidates =
        change ? find_candidates(project, change->inspection, request->revision, error) : NULL;

    if (!candidates)
        return FALSE;
    for (guint i = 0; i < change->inspection->defects->len; i++) {
        const Defect *defect = change->inspection->defects->pdata[i];
        const Candidate *best = candidates_mentioning(candidates, defect);
        g_autoptr(json_t) fix = best ? describe_fix(change, best->commit) : NULL;

        if (!best)
            continue;
        if (!mark_fixed(change, defect->label, fix, error))
            return FALSE;
        outcome_remark(outcome, "%s is fixed by %.8s “%s”.", defect->label, best->commit->id,
                       best->commit->summary);
    }
    if (outcome->remarks->len == 0)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "No new commit mentions an open defect. Put its label, such as D1, in the "
                      "commit's message, or name the commit yourself.");
    return change_commit(change, outcome, error);
}
