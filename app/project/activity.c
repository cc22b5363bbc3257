/* Follows each function of a survey back through the commits, under whatever name and in whatever
 * file it then had. */
#include "project/internal.h"

#include "inspection/wording.h"
#include "project/past.h"

/* What a key stands for, at the point that the walk back through the commits has reached. */
typedef struct {
    guint64 key;
    SurveyRow *row;   /* NULL if no function of the survey is known to have had this key */
    gboolean vacated; /* the row had another by then, but a branch may still use this one */
    GSList *waiting;  /* SurveyRow **: the owners of edits that were met while `row` was NULL */
} Slot;

static void slot_free(gpointer slot)
{
    g_slist_free(((Slot *)slot)->waiting);
    g_free(slot);
}

static Slot *find_slot(GHashTable *slots, guint64 key)
{
    Slot *slot = g_hash_table_lookup(slots, &key);

    if (!slot)
        g_hash_table_add(slots, slot = g_memdup2(&(Slot){.key = key}, sizeof(Slot)));
    return slot;
}

static GHashTable *index_rows(Survey *survey)
{
    GHashTable *slots = g_hash_table_new_full(g_int64_hash, g_int64_equal, slot_free, NULL);
    g_autoptr(GHashTable) namesakes = g_hash_table_new(NULL, NULL); /* the first's Slot -> count */

    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = survey_row(survey, i);
        const guint64 path = print_of_name(row->in->file.path);
        const guint64 name = print_of_name(row->function->name);
        Slot *slot = find_slot(slots, function_key(path, name, 0));

        if (slot->row) {
            const guint nth = GPOINTER_TO_UINT(g_hash_table_lookup(namesakes, slot)) + 1;
            g_hash_table_insert(namesakes, slot, GUINT_TO_POINTER(nth));
            slot = find_slot(slots, function_key(path, name, nth));
        }
        slot->row = row;
        row->activity = (Activity){0};
    }
    return slots;
}

static void find_owner(Slot *slot, const FunctionEdit *edit, SurveyRow **owner)
{
    *owner = slot->row;
    slot->vacated |= edit->former_key != edit->key;
    if (edit->kind == EDIT_WRITTEN || edit->former_key != edit->key)
        g_clear_slist(&slot->waiting, NULL);
    else if (!slot->row)
        slot->waiting = g_slist_prepend(slot->waiting, owner);
}

/* Edits wait for this when a branch changed a function after another had moved it. */
static void occupy(Slot *slot, SurveyRow *row)
{
    for (const GSList *link = slot->waiting; link; link = link->next)
        *(SurveyRow **)link->data = row;
    g_clear_slist(&slot->waiting, NULL);
    slot->row = row;
    slot->vacated = FALSE;
}

/* Sets the row, if any, that each of a commit's edits belongs to, and steps back over them. A
 * function that was removed and later put back in the same place keeps its history. */
static void step_back(GHashTable *slots, const GArray *edits, SurveyRow **owners)
{
    for (guint i = 0; i < edits->len; i++) {
        const FunctionEdit *edit = &g_array_index(edits, FunctionEdit, i);
        if (edit->kind != EDIT_REMOVED)
            find_owner(find_slot(slots, edit->key), edit, &owners[i]);
    }
    for (guint i = 0; i < edits->len; i++) {
        const FunctionEdit *edit = &g_array_index(edits, FunctionEdit, i);
        Slot *slot = edit->kind == EDIT_REMOVED ? g_hash_table_lookup(slots, &edit->key) : NULL;

        if (slot && slot->vacated)
            occupy(slot, NULL);
        else if (edit->former_key != edit->key)
            occupy(find_slot(slots, edit->former_key), owners[i]);
    }
}

static void count_commit(Survey *survey, const PastCommit *commit, SurveyRow *const *owners)
{
    Touch touch = {(double)MAX(survey->commit->time - commit->time, 0) / SECONDS_A_YEAR,
                   commit->fix, NULL};

    for (guint i = 0; i < commit->edits->len; i++) {
        if (!owners[i])
            continue;
        touch.edit = &g_array_index(commit->edits, FunctionEdit, i);
        const Trace trace = {survey_index(survey, owners[i]), commit->id, touch.edit->kind,
                             commit->fix};
        g_array_append_val(survey->traces, trace);
        if (touch.edit->kind != EDIT_MOVED)
            activity_add(&owners[i]->activity, owners[i]->function, &touch);
    }
}

static void follow(Survey *survey, const GPtrArray *commits)
{
    g_autoptr(GHashTable) slots = index_rows(survey);
    g_autoptr(GPtrArray) owners = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < commits->len; i++) {
        const GArray *edits = ((const PastCommit *)commits->pdata[i])->edits;

        g_ptr_array_add(owners, edits ? g_new0(SurveyRow *, edits->len) : NULL);
        if (edits)
            step_back(slots, edits, owners->pdata[i]);
    }
    for (guint i = 0; i < commits->len; i++) {
        const PastCommit *commit = commits->pdata[i];
        if (commit->edits)
            count_commit(survey, commit, owners->pdata[i]);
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
    ranked->traces = g_array_new(FALSE, FALSE, sizeof(Trace));
    ranked->history_problem = describe_gaps(past);
    follow(ranked, past->commits);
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
    const Progress silent = {.cancellable = progress ? progress->cancellable : NULL};
    g_autoptr(Survey) survey = project_survey(project, request, &silent, error);

    return survey ? project_add_history(project, survey, progress, error) : NULL;
}
