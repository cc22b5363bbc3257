/* Which functions count as inspected. Fingerprints are taken from the frozen text each time, never
 * stored, so a better scanner expires nothing. */
#include "project/internal.h"

#include <string.h>

struct Coverage {
    GHashTable *texts; /* a fingerprint -> the best Status of that text */
    GHashTable *names; /* "path\nfunction", for each function that was ever covered */
};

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
    g_hash_table_add(coverage->names, g_strconcat(path, "\n", function->name, NULL));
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

static gboolean cover_inspection(Coverage *coverage, Project *project, const char *id,
                                 GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, id, error);
    g_autoptr(GPtrArray) paths = inspection ? inspection_cited_paths(inspection) : NULL;

    for (guint i = 0; paths && i < paths->len; i++) {
        g_autoptr(RecordFile) file =
            project_record_file(project, inspection_material(inspection, paths->pdata[i]), error);
        if (!file)
            return FALSE;
        cover_file(coverage, inspection, file);
    }
    return paths != NULL;
}

Coverage *coverage_load(Project *project, GError **error)
{
    g_autoptr(Coverage) coverage = g_new(Coverage, 1);
    g_autoptr(GPtrArray) list = project_list(project, error);

    coverage->texts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    coverage->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; list && i < list->len; i++) {
        const Summary *summary = list->pdata[i];
        if (summary->confers != STATUS_NEVER &&
            !cover_inspection(coverage, project, summary->id, error))
            return NULL;
    }
    return list ? g_steal_pointer(&coverage) : NULL;
}

Status coverage_status(const Coverage *coverage, const char *path, const Function *function)
{
    const Status status =
        GPOINTER_TO_INT(g_hash_table_lookup(coverage->texts, &function->fingerprint));

    if (status != STATUS_NEVER || g_hash_table_size(coverage->names) == 0)
        return status;
    g_autofree char *name = g_strconcat(path, "\n", function->name, NULL);
    return g_hash_table_contains(coverage->names, name) ? STATUS_CHANGED : STATUS_NEVER;
}

void coverage_free(Coverage *coverage)
{
    g_hash_table_unref(coverage->texts);
    g_hash_table_unref(coverage->names);
    g_free(coverage);
}
