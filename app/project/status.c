/* Which functions count as inspected. Fingerprints are taken from the frozen text each time, never
 * stored, so a better scanner expires nothing. */
#include "project/internal.h"

#include "inspection/waivers.h"

#include <string.h>

typedef struct {
    GHashTable *texts;  /* a fingerprint -> the best Status of that text */
    GHashTable *waived; /* a fingerprint -> its waiver */

    /* By which a function that was covered is known again, once it has changed. */
    GHashTable *bodies;
    GHashTable *places;  /* "path\nfunction" */
    gboolean is_earlier; /* the inspection at hand is of code no later than the survey's */
} Coverage;

static gboolean in_scope(const Inspection *inspection, const char *path, const Function *function)
{
    int covered = function->first_line - 1;

    /* The scope is in order, so neighbouring ranges add up. */
    for (guint i = 0; i < inspection->scope->len; i++) {
        const Place place = ((const ScopeItem *)inspection->scope->pdata[i])->place;
        if (strcmp(place.path, path) == 0 && place.first <= covered + 1)
            covered = MAX(covered, place.last);
    }
    return covered >= function->last_line;
}

static void cover(Coverage *coverage, const char *path, const Function *function, Status status)
{
    const Status known =
        GPOINTER_TO_INT(g_hash_table_lookup(coverage->texts, &function->fingerprint));

    g_hash_table_insert(coverage->texts, g_memdup2(&function->fingerprint, sizeof(guint64)),
                        GINT_TO_POINTER(MAX(known, status)));
    if (!coverage->is_earlier)
        return;
    g_hash_table_add(coverage->places, g_strconcat(path, "\n", function->name, NULL));
    if (function->code_lines > TOO_SHORT_TO_TELL)
        g_hash_table_add(coverage->bodies, g_memdup2(&function->body_print, sizeof(guint64)));
}

/* What `function` became: its namesake where its lines went or, if it was moved, its only one. */
static const Function *reworked_function(const RecordFile *file, const Function *function)
{
    const Place now =
        place_follow((Place){NULL, function->first_line, function->last_line}, file->hunks);
    const Function *namesake = NULL;
    int count = 0;

    for (guint i = 0; file->reworked->scan && i < file->reworked->scan->functions->len; i++) {
        const Function *other = scan_function(file->reworked->scan, i);
        if (strcmp(other->name, function->name) != 0)
            continue;
        if (other->first_line <= now.last && other->last_line >= now.first)
            return other;
        namesake = other;
        count++;
    }
    for (guint i = 0; i < file->frozen->scan->functions->len; i++)
        count += strcmp(scan_function(file->frozen->scan, i)->name, function->name) == 0;
    return count == 2 ? namesake : NULL;
}

/* The text that counts is the last one frozen. */
static void cover_file(Coverage *coverage, const Inspection *inspection, const RecordFile *file)
{
    const Source *frozen = file->frozen;
    const Status status = inspection_confers(inspection);

    for (guint i = 0; frozen->scan && i < frozen->scan->functions->len; i++) {
        const Function *function = scan_function(frozen->scan, i);
        if (!in_scope(inspection, frozen->path, function))
            continue;
        const Function *now = file->reworked ? reworked_function(file, function) : NULL;
        cover(coverage, frozen->path, function,
              inspection->reworked_commit ? STATUS_NEVER : status);
        if (now)
            cover(coverage, file->reworked->path, now, status);
    }
}

static gboolean cover_inspection(Coverage *coverage, Project *project, const Survey *survey,
                                 const char *id, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, id, error);
    g_autoptr(GPtrArray) paths = inspection ? inspection_cited_paths(inspection) : NULL;

    g_autoptr(Commit) commit =
        inspection ? repo_resolve(project->repo, inspection->commit, NULL) : NULL;

    coverage->is_earlier = !commit || g_str_equal(commit->id, survey->commit->id) ||
                           commit->time < survey->commit->time ||
                           !repo_contains(project->repo, commit->id, survey->commit->id);
    for (guint i = 0; paths && i < paths->len; i++) {
        g_autoptr(RecordFile) file =
            project_record_file(project, inspection_material(inspection, paths->pdata[i]), error);
        if (!file)
            return FALSE;
        cover_file(coverage, inspection, file);
    }
    return paths != NULL;
}

static gboolean cover_waiver(Coverage *coverage, Project *project, const Entry *waiver,
                             GError **error)
{
    g_autoptr(RecordFile) file = NULL;
    WaiverPart part;

    for (guint i = 0; waiver_part(waiver, i, &part); i++) {
        if (!file || strcmp(file->frozen->path, part.place.path) != 0) {
            g_clear_pointer(&file, record_file_free);
            file = project_record_file(
                project, &(Material){.path = part.place.path, .hash = part.hash}, error);
        }
        if (!file)
            return FALSE;
        const Scan *scan = file->frozen->scan;
        for (guint k = 0; scan && k < scan->functions->len; k++) {
            const Function *function = scan_function(scan, k);
            if (part.place.first <= function->first_line && function->last_line <= part.place.last)
                g_hash_table_insert(coverage->waived,
                                    g_memdup2(&function->fingerprint, sizeof(guint64)),
                                    (gpointer)waiver);
        }
    }
    return TRUE;
}

static gboolean load(Coverage *coverage, Project *project, Survey *survey, GError **error)
{
    g_autoptr(GPtrArray) list = project_list(project, error);

    if (!list || !(survey->waivers = project_waivers(project, error)))
        return FALSE;
    for (guint i = 0; i < list->len; i++) {
        const Summary *summary = list->pdata[i];
        if (summary->confers != STATUS_NEVER &&
            !cover_inspection(coverage, project, survey, summary->id, error))
            return FALSE;
    }
    for (guint i = 0; i < survey->waivers->len; i++) {
        if (!cover_waiver(coverage, project, survey->waivers->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

/* Takes the places that are still there out of the coverage, which leaves those that are gone. */
static void mark_changed_in_place(Coverage *coverage, Survey *survey)
{
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = survey_row(survey, i);
        g_autofree char *place = g_strconcat(row->in->file.path, "\n", row->function->name, NULL);
        const gboolean was_here = g_hash_table_contains(coverage->places, place);

        if (was_here || g_hash_table_contains(coverage->bodies, &row->function->body_print))
            row->status = MAX(row->status, STATUS_CHANGED);
        if (was_here)
            g_ptr_array_add(seen, g_steal_pointer(&place));
    }
    for (guint i = 0; i < seen->len; i++)
        g_hash_table_remove(coverage->places, seen->pdata[i]);
}

/* A function that has left its file is taken to be the only one of its name. */
static void mark_changed_elsewhere(const Coverage *coverage, Survey *survey)
{
    g_autoptr(GHashTable) only = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter gone;
    gpointer place = NULL;

    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = survey_row(survey, i);
        g_hash_table_insert(only, row->function->name,
                            g_hash_table_contains(only, row->function->name) ? NULL : row);
    }
    g_hash_table_iter_init(&gone, coverage->places);
    while (g_hash_table_iter_next(&gone, &place, NULL)) {
        SurveyRow *row = g_hash_table_lookup(only, strrchr(place, '\n') + 1);
        if (row)
            row->status = MAX(row->status, STATUS_CHANGED);
    }
}

gboolean survey_set_status(Survey *survey, Project *project, GError **error)
{
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) waived = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) bodies = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Coverage coverage = {texts, waived, bodies, places, FALSE};

    if (!load(&coverage, project, survey, error))
        return FALSE;
    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = survey_row(survey, i);
        row->status = GPOINTER_TO_INT(g_hash_table_lookup(texts, &row->function->fingerprint));
        row->waiver = g_hash_table_lookup(waived, &row->function->fingerprint);
    }
    if (g_hash_table_size(places) > 0)
        mark_changed_in_place(&coverage, survey);
    if (g_hash_table_size(places) > 0)
        mark_changed_elsewhere(&coverage, survey);
    return TRUE;
}
