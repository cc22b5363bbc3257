/* Fingerprints are taken from the frozen text each time, never stored, so a better scanner expires
 * nothing. */
#include "project/inspected.h"

#include "inspection/dates.h"
#include "inspection/waivers.h"
#include "project/internal.h"
#include "project/trace.h"

#include <string.h>

/* One inspection, as it is added. */
typedef struct {
    Inspected *inspected;
    const Inspection *inspection;
    const GArray *scope; /* Place */
    Status status;
    gboolean owed_a_round; /* so it answers only for what its rework left alone */
    gboolean is_earlier;   /* its code is no later than the commit that is asked about */
    const char *day;       /* from which it counts */
} Covering;

/* Many records freeze the same file, which is read once. */
static const RecordFile *read_file(Inspected *inspected, Project *project, const Material *material,
                                   GError **error)
{
    g_autofree char *moves = json_dumps(material->reworked_moves, JSON_COMPACT);
    g_autofree char *key =
        g_strdup_printf("%s %s\n%s %s\n%s", material->hash, material->path,
                        material->reworked_hash ? material->reworked_hash : "",
                        material->reworked_path ? material->reworked_path : "", moves ? moves : "");
    RecordFile *file = g_hash_table_lookup(inspected->files, key);

    if (!file && (file = trace_material(project, material, error)))
        g_hash_table_insert(inspected->files, g_steal_pointer(&key), file);
    return file;
}

static void cover(const Covering *covering, Source *source, const Function *function, Status status)
{
    const Inspected *inspected = covering->inspected;
    const Status known =
        GPOINTER_TO_INT(g_hash_table_lookup(inspected->texts, &function->fingerprint));

    g_hash_table_insert(inspected->texts, (gpointer)&function->fingerprint,
                        GINT_TO_POINTER(MAX(known, status)));
    const char *since = g_hash_table_lookup(inspected->days, &function->fingerprint);
    if (status == STATUS_INSPECTED && (!since || strcmp(covering->day, since) < 0))
        g_hash_table_insert(inspected->days, (gpointer)&function->fingerprint,
                            g_strdup(covering->day));
    if (!covering->is_earlier)
        return;
    if (!g_hash_table_contains(inspected->earlier, source))
        g_hash_table_insert(inspected->earlier, source, g_hash_table_new(NULL, NULL));
    g_hash_table_add(g_hash_table_lookup(inspected->earlier, source), (gpointer)function);
}

/* The text that counts is the last one frozen. */
static void cover_file(const Covering *covering, const Material *material, const RecordFile *file)
{
    Source *frozen = file->frozen;
    const Status status = covering->status;
    const gboolean reworked = covering->inspection->reworked_commit != NULL;
    const char *last_hash = reworked ? material->reworked_hash : material->hash;

    if (status == STATUS_INSPECTED && last_hash &&
        (!covering->owed_a_round || g_str_equal(last_hash, material->hash)) &&
        places_cover_file(covering->scope, frozen))
        g_hash_table_add(covering->inspected->wholes, g_strdup(last_hash));
    for (guint i = 0; frozen->scan && i < frozen->scan->functions->len; i++) {
        const Function *function = scan_function(frozen->scan, i);
        if (!places_cover_function(covering->scope, frozen, function))
            continue;
        const Heir *heir = record_file_heir(file, function->line);
        const Function *now = heir ? heir->now : NULL;
        cover(covering, frozen, function, reworked ? STATUS_NEVER : status);
        if (now)
            cover(covering, heir->source, now,
                  covering->owed_a_round && now->fingerprint != function->fingerprint ? STATUS_NEVER
                                                                                      : status);
    }
}

/* Tells which commits come after the one that is asked about. */
typedef struct {
    const Commit *asked;
    const char *until;
    char *later; /* the last that did, which spares the next one most of the walk */
} Horizon;

static gboolean is_later(Horizon *horizon, Repo *repo, const char *inspected)
{
    g_autoptr(Commit) commit = repo_resolve(repo, inspected, NULL);
    const Commit *asked = horizon->asked;

    if (!commit || g_str_equal(commit->id, asked->id) || commit->time < asked->time)
        return FALSE;
    if (!(horizon->later && repo_contains(repo, commit->id, horizon->later)) &&
        !repo_contains(repo, commit->id, asked->id))
        return FALSE;
    g_free(horizon->later);
    horizon->later = g_steal_pointer(&commit->id);
    return TRUE;
}

static gboolean add_inspection(Inspected *inspected, Project *project, Horizon *horizon,
                               const char *id, const char *last_round, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, id, error);
    g_autoptr(Inspection) later =
        g_str_equal(id, last_round) ? NULL : project_load(project, last_round, NULL);
    g_autoptr(GArray) scope = g_array_new(FALSE, FALSE, sizeof(Place));

    if (!inspection)
        return FALSE;
    for (guint i = 0; i < inspection->scope->len; i++)
        places_add(scope, ((const ScopeItem *)inspection->scope->pdata[i])->place);
    g_autofree char *day = entry_day((later ? later : inspection)->entered[PHASE_CLOSED]);
    if (horizon->until && g_strcmp0(day, horizon->until) > 0)
        return TRUE;
    const Covering covering = {inspected,
                               inspection,
                               scope,
                               inspection_confers_after_second_round(inspection),
                               inspection->verdict == VERDICT_REINSPECT,
                               !is_later(horizon, project->repo, inspection->commit),
                               day ? day : ""};
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);
    for (guint i = 0; i < paths->len; i++) {
        const Material *material = inspection_material(inspection, paths->pdata[i]);
        const RecordFile *file = read_file(inspected, project, material, error);
        if (!file)
            return FALSE;
        cover_file(&covering, material, file);
    }
    return TRUE;
}

/* The ids of the inspections that count: by themselves, or since a later round does. Each maps to
 * that round's id, or its own. */
static GHashTable *find_standing(Project *project, const GPtrArray *list)
{
    GHashTable *standing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; list && i < list->len; i++) {
        const Summary *summary = list->pdata[i];
        if (summary->confers == STATUS_NEVER)
            continue;
        g_hash_table_insert(standing, g_strdup(summary->id), summary->id);
        for (char *id = g_strdup(summary->follows); id;) {
            g_autoptr(Inspection) former = project_load(project, id, NULL);
            const gboolean stands =
                former && inspection_confers_after_second_round(former) != STATUS_NEVER;

            if (stands)
                g_hash_table_insert(standing, id, summary->id);
            else
                g_free(id);
            id = stands ? g_strdup(former->follows) : NULL;
        }
    }
    return standing;
}

static gboolean add_inspections(Inspected *inspected, Project *project, const Commit *commit,
                                const char *until, GError **error)
{
    g_autoptr(GPtrArray) list = project_list(project, error);
    g_autoptr(GHashTable) standing = find_standing(project, list);
    Horizon horizon = {commit, until, NULL};
    gboolean added = list != NULL;

    for (guint i = list ? list->len : 0; added && i-- > 0;) { /* oldest first */
        const Summary *summary = list->pdata[i];
        const char *last_round = g_hash_table_lookup(standing, summary->id);
        added = !last_round ||
                add_inspection(inspected, project, &horizon, summary->id, last_round, error);
    }
    g_free(horizon.later);
    return added;
}

static gboolean add_waiver(Inspected *inspected, Project *project, const Entry *waiver,
                           GError **error)
{
    g_autoptr(GArray) places = waiver_places(waiver);
    const Source *source = NULL;
    WaiverPart part;

    for (guint i = 0; waiver_part(waiver, i, &part); i++) {
        if (source && g_str_equal(source->path, part.place.path))
            continue;
        const RecordFile *file = read_file(
            inspected, project, &(Material){.path = part.place.path, .hash = part.hash}, error);
        if (!file)
            return FALSE;
        source = file->frozen;
        if (places_cover_file(places, source))
            g_hash_table_add(inspected->wholes, g_strdup(part.hash));
        for (guint k = 0; source->scan && k < source->scan->functions->len; k++) {
            const Function *function = scan_function(source->scan, k);
            if (places_cover_function(places, source, function))
                g_hash_table_insert(inspected->waived, (gpointer)&function->fingerprint,
                                    (gpointer)waiver);
        }
    }
    return TRUE;
}

Inspected *inspected_load(Project *project, const Commit *commit, const GPtrArray *waivers,
                          const char *until, GError **error)
{
    const Inspected empty = {
        g_hash_table_new(g_int64_hash, g_int64_equal),
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
        g_hash_table_new(g_int64_hash, g_int64_equal),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)record_file_free),
    };
    g_autoptr(Inspected) inspected = g_memdup2(&empty, sizeof empty);

    if (!add_inspections(inspected, project, commit, until, error))
        return NULL;
    for (guint i = 0; i < waivers->len; i++) {
        if (!add_waiver(inspected, project, waivers->pdata[i], error))
            return NULL;
    }
    return g_steal_pointer(&inspected);
}

void inspected_free(Inspected *inspected)
{
    g_hash_table_unref(inspected->texts);
    g_hash_table_unref(inspected->days);
    g_hash_table_unref(inspected->waived);
    g_hash_table_unref(inspected->wholes);
    g_hash_table_unref(inspected->earlier);
    g_hash_table_unref(inspected->files);
    g_free(inspected);
}
