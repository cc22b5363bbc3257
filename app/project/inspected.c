#include "project/inspected.h"

#include "inspection/waivers.h"
#include "store/cache.h"

#include <string.h>

static void earlier_file_free(gpointer data)
{
    EarlierFile *file = data;

    g_array_unref(file->functions);
    g_free(file->covered);
    g_free(file);
}

static void cover(const Inspected *inspected, const Function *function, Status status,
                  const char *day)
{
    const Status known =
        GPOINTER_TO_INT(g_hash_table_lookup(inspected->texts, &function->fingerprint));
    const char *since = g_hash_table_lookup(inspected->days, &function->fingerprint);

    g_hash_table_insert(inspected->texts, (gpointer)&function->fingerprint,
                        GINT_TO_POINTER(MAX(known, status)));
    if (status == STATUS_INSPECTED && (!since || strcmp(day, since) < 0))
        g_hash_table_insert(inspected->days, (gpointer)&function->fingerprint, (char *)day);
}

static EarlierFile *add_file(const Inspected *inspected, const char *path, GVariantIter *functions,
                             const char *day)
{
    const guint count = g_variant_iter_n_children(functions);
    EarlierFile *file = g_new(EarlierFile, 1);

    *file = (EarlierFile){path, g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Function)), count),
                          g_new0(gboolean, count + 1)};
    for (guint i = 0; i < count; i++) {
        Function *function = &g_array_index(file->functions, Function, i);
        int status = UNSET;

        g_variant_iter_next(functions, CONFERRAL_FUNCTION, &function->name, &function->fingerprint,
                            &function->body_print, &function->code_lines, &status);
        file->covered[i] = status != UNSET;
        if (file->covered[i])
            cover(inspected, function, status, day);
    }
    g_ptr_array_add(inspected->covered_files, file);
    return file;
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

static void add_conferral(const Inspected *inspected, Repo *repo, Horizon *horizon,
                          GVariant *conferral)
{
    const char *commit = NULL;
    const char *day = NULL;
    const char *text = NULL;
    g_autoptr(GVariantIter) wholes = NULL;
    g_autoptr(GVariantIter) files = NULL;
    GVariantIter *functions = NULL;

    g_variant_get(conferral, "(&s&sasa(sa(sttii)))", &commit, &day, &wholes, &files);
    if (horizon->until && strcmp(day, horizon->until) > 0)
        return;
    const gboolean is_earlier = !is_later(horizon, repo, commit);
    while (g_variant_iter_next(wholes, "&s", &text))
        g_hash_table_add(inspected->wholes, g_strdup(text));
    while (g_variant_iter_loop(files, "(&sa(sttii))", &text, &functions)) {
        EarlierFile *file = add_file(inspected, text, functions, day);

        if (is_earlier)
            g_ptr_array_add(inspected->earlier, file);
    }
}

/* A close is final, so what it confers is worked out once for each release of the scanner. */
static GVariant *recall_conferral(const Inspected *inspected, Project *project, Cache *cache,
                                  const Summary *summary, const Summary *last_round, GError **error)
{
    char *name = g_strdup_printf("%s %d %d %d %s", summary->seal, summary->confers,
                                 summary->defects, summary->unsettled, last_round->seal);
    g_autoptr(GBytes) key = g_bytes_new_take(name, strlen(name));
    g_autoptr(GBytes) value = cache_get(cache, key);

    if (!value) {
        cache_end_reading(cache);
        g_autoptr(GVariant) conferral =
            conferral_new(project, inspected->files, summary->id, last_round->id, error);

        if (!conferral)
            return NULL;
        cache_put(cache, key, value = g_variant_get_data_as_bytes(conferral));
    }
    return g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(CONFERRAL_TYPE), value, TRUE));
}

/* The ids of the inspections that count: by themselves, or since a later round does. Each maps to
 * that round's Summary, or its own. */
static GHashTable *find_standing(Project *project, const GPtrArray *list)
{
    GHashTable *standing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; list && i < list->len; i++) {
        const Summary *summary = list->pdata[i];
        if (summary->confers == STATUS_NEVER)
            continue;
        g_hash_table_insert(standing, g_strdup(summary->id), (gpointer)summary);
        for (char *id = g_strdup(summary->follows); id;) {
            g_autoptr(Inspection) former = project_load(project, id, NULL);
            const gboolean stands =
                former && inspection_confers_after_second_round(former) != STATUS_NEVER;

            if (stands)
                g_hash_table_insert(standing, id, (gpointer)summary);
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
    g_autofree char *subject = g_strdup_printf("conferrals %s %d %s", FAGAN_VERSION, SCAN_VERSION,
                                               repo_git_directory(project->repo));
    g_autoptr(Cache) cache = g_hash_table_size(standing) > 0 ? cache_open(subject) : NULL;

    for (guint i = list ? list->len : 0; added && i-- > 0;) { /* oldest first */
        const Summary *summary = list->pdata[i];
        const Summary *last_round = g_hash_table_lookup(standing, summary->id);
        GVariant *conferral =
            last_round ? recall_conferral(inspected, project, cache, summary, last_round, error)
                       : NULL;

        added = conferral || !last_round;
        if (conferral) {
            g_ptr_array_add(inspected->conferrals, conferral);
            add_conferral(inspected, project->repo, &horizon, conferral);
        }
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
        const RecordFile *file =
            frozen_files_read(inspected->files, project,
                              &(Material){.path = part.place.path, .hash = part.hash}, error);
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
        g_hash_table_new(g_int64_hash, g_int64_equal),
        g_hash_table_new(g_int64_hash, g_int64_equal),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_ptr_array_new(),
        g_ptr_array_new_with_free_func(earlier_file_free),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref),
        frozen_files_new(),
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
    g_ptr_array_unref(inspected->earlier);
    g_ptr_array_unref(inspected->covered_files);
    g_ptr_array_unref(inspected->conferrals);
    g_hash_table_unref(inspected->files);
    g_free(inspected);
}
