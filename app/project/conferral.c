#include "project/conferral.h"

#include "inspection/dates.h"
#include "project/trace.h"

typedef struct {
    const Inspection *inspection;
    const GArray *scope; /* Place */
    Status status;
    gboolean owed_a_round; /* so it answers only for what its rework left alone */
    GPtrArray *sources;    /* that have a covered function */
    GHashTable *statuses;  /* such a Function -> one more than its Status */
    GPtrArray *wholes;
} Covering;

GHashTable *frozen_files_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)record_file_free);
}

const RecordFile *frozen_files_read(GHashTable *files, Project *project, const Material *material,
                                    GError **error)
{
    g_autofree char *moves = json_dumps(material->reworked_moves, JSON_COMPACT);
    g_autofree char *key =
        g_strdup_printf("%s %s\n%s %s\n%s", material->hash, material->path,
                        material->reworked_hash ? material->reworked_hash : "",
                        material->reworked_path ? material->reworked_path : "", moves ? moves : "");
    RecordFile *file = g_hash_table_lookup(files, key);

    if (!file && (file = trace_material(project, material, error)))
        g_hash_table_insert(files, g_steal_pointer(&key), file);
    return file;
}

static void cover(const Covering *covering, Source *source, const Function *function, Status status)
{
    const int known = GPOINTER_TO_INT(g_hash_table_lookup(covering->statuses, function));

    g_hash_table_insert(covering->statuses, (gpointer)function,
                        GINT_TO_POINTER(MAX(known, (int)status + 1)));
    if (!g_ptr_array_find(covering->sources, source, NULL))
        g_ptr_array_add(covering->sources, source);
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
        g_ptr_array_add(covering->wholes, (char *)last_hash);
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

static GVariant *describe(const Covering *covering, const char *day)
{
    GVariantBuilder files;

    g_variant_builder_init(&files, G_VARIANT_TYPE("a(sa(sttii))"));
    for (guint i = 0; i < covering->sources->len; i++) {
        const Source *source = covering->sources->pdata[i];
        GVariantBuilder functions;

        g_variant_builder_init(&functions, G_VARIANT_TYPE("a(sttii)"));
        for (guint k = 0; k < source->scan->functions->len; k++) {
            const Function *function = scan_function(source->scan, k);
            g_autofree char *name = g_utf8_make_valid(function->name, -1);

            g_variant_builder_add(
                &functions, "(sttii)", name, function->fingerprint, function->body_print,
                function->code_lines,
                GPOINTER_TO_INT(g_hash_table_lookup(covering->statuses, function)) - 1);
        }
        g_variant_builder_add(&files, "(sa(sttii))", source->path, &functions);
    }
    return g_variant_ref_sink(g_variant_new(
        "(ss@asa(sa(sttii)))", covering->inspection->commit, day ? day : "",
        g_variant_new_strv((const char *const *)covering->wholes->pdata, covering->wholes->len),
        &files));
}

GVariant *conferral_new(Project *project, GHashTable *files, const char *id, const char *last_round,
                        GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, id, error);
    g_autoptr(Inspection) later =
        g_str_equal(id, last_round) ? NULL : project_load(project, last_round, NULL);
    g_autoptr(GArray) scope = g_array_new(FALSE, FALSE, sizeof(Place));
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_autoptr(GHashTable) statuses = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) wholes = g_ptr_array_new();

    if (!inspection)
        return NULL;
    for (guint i = 0; i < inspection->scope->len; i++)
        places_add(scope, ((const ScopeItem *)inspection->scope->pdata[i])->place);
    const Covering covering = {inspection,
                               scope,
                               inspection_confers_after_second_round(inspection),
                               inspection->verdict == VERDICT_REINSPECT,
                               sources,
                               statuses,
                               wholes};
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);
    for (guint i = 0; i < paths->len; i++) {
        const Material *material = inspection_material(inspection, paths->pdata[i]);
        const RecordFile *file = frozen_files_read(files, project, material, error);

        if (!file)
            return NULL;
        cover_file(&covering, material, file);
    }
    g_autofree char *day = entry_day((later ? later : inspection)->entered[PHASE_CLOSED]);
    return describe(&covering, day);
}
