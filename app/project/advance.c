/* Advancing, which at the end of rework freezes the fixed text. */
#include "project/change.h"

#include "git/rebase.h"
#include "inspection/phases.h"
#include "inspection/reach.h"
#include "inspection/statistics.h"
#include "inspection/wording.h"
#include "project/follow.h"

/* The end of rework, as it is worked out. */
typedef struct {
    Change *change;
    Outcome *outcome;
    GPtrArray *fixes; /* the commits of the fixes that stand, as they are now; borrowed */
    json_t *rebased;
} Freeze;

/* Replaces each fix's commit by what a rebase made of it, towards `tip`. */
static void find_fixes(Freeze *freeze, const char *tip)
{
    const GPtrArray *defects = freeze->change->inspection->defects;
    g_autoptr(GPtrArray) named = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (guint i = 0; i < defects->len; i++) {
        const Defect *defect = defects->pdata[i];
        if (defect_has_fix(defect))
            g_ptr_array_add(named, (char *)entry_text(defect->fix, "commit"));
    }
    for (guint i = 0; i < defects->len; i++) {
        const Defect *defect = defects->pdata[i];
        if (!defect_has_fix(defect))
            continue;
        const CommitMark mark = {
            entry_text(defect->fix, "commit"), entry_text(defect->fix, "summary"),
            entry_text(defect->fix, "stamp"), entry_text(defect->fix, "patch")};
        g_autofree char *twin = repo_find_rebased(freeze->change->project->repo, &mark, tip,
                                                  (const char *const *)named->pdata);
        if (twin)
            json_object_set_new(freeze->rebased, mark.id, json_string(twin));
    }
    for (guint i = 0; i < named->len; i++) {
        const char *twin = json_string_value(json_object_get(freeze->rebased, named->pdata[i]));
        g_ptr_array_add(freeze->fixes, twin ? (char *)twin : named->pdata[i]);
    }
    const size_t count = json_object_size(freeze->rebased);
    if (count > 0)
        outcome_remark(freeze->outcome, "Found %zu rebased fix commit%s again.", count,
                       plural((gint64)count));
}

/* The fixes, less those that another of them or `holder` contains. The array borrows them. */
static GPtrArray *fixes_beyond(const Freeze *freeze, const char *holder)
{
    g_autoptr(GPtrArray) commits = g_ptr_array_copy(freeze->fixes, NULL, NULL);

    g_ptr_array_insert(commits, 0, (char *)holder);
    GPtrArray *tips = repo_tips(freeze->change->project->repo, commits);
    g_ptr_array_remove(tips, (char *)holder);
    return tips;
}

static Commit *chosen_revision(Freeze *freeze, GError **error)
{
    const Change *change = freeze->change;
    Commit *commit = repo_resolve(change->project->repo, change->request->revision, error);

    if (!commit)
        return NULL;
    find_fixes(freeze, commit->id);
    g_autoptr(GPtrArray) lacking = fixes_beyond(freeze, commit->id);
    if (lacking->len > 0)
        outcome_remark(freeze->outcome,
                       "Commit %.8s does not descend from the fix %.8s. Check that it was rebased.",
                       commit->id, (const char *)lacking->pdata[0]);
    return commit;
}

/* The fix that holds all the others; but never a text older than the inspected one. */
static Commit *latest_fix(Freeze *freeze, GError **error)
{
    const Change *change = freeze->change;
    const char *inspected = change->inspection->commit;
    g_autofree char *head = project_head(change->project);

    find_fixes(freeze, head);
    g_autoptr(GPtrArray) fixes = fixes_beyond(freeze, inspected);
    const char *latest = fixes->len > 0 ? fixes->pdata[0] : inspected;
    g_autoptr(Commit) commit = repo_resolve(change->project->repo, latest, NULL);

    if (!commit)
        g_set_error(
            error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
            "The fix's commit %.8s is not in this clone. Fetch it or, if it was squashed, name the "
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

/* The follower has just read the file, so this does not fail. */
static const char *freeze_text(Change *change, const Follower *follower, const Source *source)
{
    g_autoptr(GBytes) bytes =
        repo_read(change->project->repo, tree_find(follower_tree(follower), source->path), NULL);

    return bytes ? change_freeze(change, bytes) : NULL;
}

/* Freezes what a file became, which may be nothing, and the files that its functions went to. */
static json_t *freeze_file(const Freeze *freeze, const Follower *follower, const RecordFile *file)
{
    const Source *now = file->reworked;
    const char *path = file->frozen->path;
    g_autoptr(json_t) moves = json_array();

    if (!now)
        outcome_remark(freeze->outcome, "“%s” is no longer there.", path);
    else if (!g_str_equal(now->path, path))
        outcome_remark(freeze->outcome, "“%s” is now “%s”.", path, now->path);
    for (guint i = 0; i < file->heirs->len; i++) {
        const Heir *heir = &g_array_index(file->heirs, Heir, i);
        if (!heir->now || heir->source == now)
            continue;
        json_array_append_new(moves,
                              json_pack("{si ss si ss*}", "from", heir->was->line, "now",
                                        heir->to.path, "line", heir->now->line, "hash",
                                        freeze_text(freeze->change, follower, heir->source)));
        if (inspection_covers(freeze->change->inspection, heir->from))
            outcome_remark(freeze->outcome, "%s() is now in “%s”.", heir->was->name, heir->to.path);
    }
    return json_pack("{ss ss* ss* sO*}", "path", path, "now", now ? now->path : NULL, "hash",
                     now ? freeze_text(freeze->change, follower, now) : NULL, "moves",
                     json_array_size(moves) > 0 || !now ? moves : NULL);
}

static json_t *freeze_rework(const Freeze *freeze, Follower *follower, const Commit *commit,
                             GError **error)
{
    const Inspection *inspection = freeze->change->inspection;
    const Record *record = follower_record(follower, error);
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);
    int lines = 0;

    if (!record)
        return NULL;
    outcome_remark(freeze->outcome, "Froze commit %.8s as the reworked text.", commit->id);
    json_t *files = json_array();
    for (guint i = 0; i < paths->len; i++) {
        const RecordFile *file = record_file(record, paths->pdata[i]);
        json_array_append_new(files, freeze_file(freeze, follower, file));
        lines += record_file_reworked_lines(file, inspection);
    }
    return json_pack("{ss si so sO*}", "commit", commit->id, "lines", lines, "files", files,
                     "rebased", json_object_size(freeze->rebased) ? freeze->rebased : NULL);
}

static void remark_on_doubts(const Record *record, Outcome *outcome)
{
    const GPtrArray *defects = record->inspection->defects;
    g_autoptr(GArray) strays = record_strays(record);
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < defects->len; i++) {
        const Defect *defect = defects->pdata[i];
        const char *doubt = record_doubt_fix(record, defect);
        if (doubt && defect->state == DEFECT_FIXED)
            outcome_remark(outcome, "%s: %s", defect->label, doubt);
    }
    for (guint i = 0; i < strays->len; i++)
        g_ptr_array_add(places, place_format(stray_place(&g_array_index(strays, Stray, i))));
    g_autofree char *list = words_for_list(places);
    if (strays->len > 0)
        outcome_remark(outcome, "%u %s to no defect: %s.", strays->len,
                       strays->len == 1 ? "edit belongs" : "edits belong", list);
}

/* Takes `data`. */
static gboolean advance_with_rework(Change *change, json_t *data, Outcome *outcome, GError **error)
{
    g_autoptr(json_t) taken = data;
    g_autoptr(GPtrArray) fixes = g_ptr_array_new();
    g_autoptr(json_t) rebased = json_object();
    Freeze freeze = {change, outcome, fixes, rebased};
    g_autoptr(Commit) commit =
        change->request->revision ? chosen_revision(&freeze, error) : latest_fix(&freeze, error);
    g_autoptr(Follower) follower =
        commit ? follower_new(change->project, change->inspection, commit->id, error) : NULL;

    if (!follower ||
        json_object_set_new(data, "rework", freeze_rework(&freeze, follower, commit, error)) != 0 ||
        !change_append(change, ACT_ADVANCE, g_steal_pointer(&taken), error))
        return FALSE;
    remark_on_doubts(follower_record(follower, NULL), outcome);
    return TRUE;
}

static void remark_on_open_defects(const Inspection *inspection, Outcome *outcome)
{
    g_autoptr(GPtrArray) open = inspection_labels(inspection, BIT(DEFECT_OPEN));
    g_autofree char *list = words_for_list(open);

    if (open->len > 0)
        outcome_remark(outcome, "%s %s still open.", list, open->len == 1 ? "is" : "are");
}

/* What they have not shared yet would come after the close. */
static void note_unheard(const Change *change, json_t *data, Outcome *outcome)
{
    g_autoptr(GPtrArray) unheard = project_unheard(change->project, change->inspection);
    g_autofree char *words = unheard ? words_for_unheard(change->inspection, unheard) : NULL;

    if (!words)
        return;
    json_object_set_new(data, "unheard", json_array());
    for (guint i = 0; i < unheard->len; i++)
        json_array_append_new(json_object_get(data, "unheard"),
                              json_string(((const Participant *)unheard->pdata[i])->email));
    outcome_remark(outcome, "%s", words);
}

static gboolean advance(Change *change, Outcome *outcome, GError **error)
{
    const Inspection *inspection = change->inspection;
    const gboolean chosen = change->request->revision != NULL;
    const gboolean freezes = phase_freezes_rework(inspection);
    const guint with_fix = BIT(DEFECT_FIXED) | BIT(DEFECT_VERIFIED);

    if (chosen && !freezes)
        return refuse(error, FAGAN_ERROR_PHASE, "A revision is frozen only at the end of rework.");
    json_t *data = json_pack("{ss}", "to", term_name(&phase_terms, phase_next(inspection)));
    if (phase_next(inspection) == PHASE_CLOSED)
        note_unheard(change, data, outcome);
    return freezes && (chosen || inspection_count_defects(inspection, with_fix) > 0)
               ? advance_with_rework(change, data, outcome, error)
               : change_append(change, ACT_ADVANCE, data, error);
}

gboolean project_advance(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_ADVANCE, error);

    if (!change || !advance(change, outcome, error))
        return FALSE;
    const Inspection *inspection = change->inspection;
    g_autofree char *advice = statistics_advise_second_round(inspection);
    if (inspection->phase != PHASE_CLOSED)
        outcome_remark(outcome, "Now in the %s phase.", term_name(&phase_terms, inspection->phase));
    if (inspection->phase == PHASE_FOLLOW_UP)
        remark_on_open_defects(inspection, outcome);
    if (advice && inspection->phase == PHASE_FOLLOW_UP)
        outcome_remark(outcome, "%s", advice);
    return change_commit(change, outcome, error);
}
