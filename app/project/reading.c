/* Reading the records: lists, one inspection, and its frozen text. */
#include "project/scope.h"

#include "git/diff.h"
#include "inspection/journal.h"
#include "project/trace.h"
#include "store/sharing.h"

#include <string.h>

GPtrArray *project_list(Project *project, GError **error)
{
    if (!project_open_store(project, FALSE, error))
        return NULL;
    return project->store ? store_list(project->store, error) : g_ptr_array_new();
}

void draft_fit(const Inspection *inspection, Draft *draft)
{
    const Material *material =
        inspection_material(inspection, json_string_value(json_object_get(draft->data, "path")));

    if (!material)
        json_object_del(draft->data, "path");
    if (!material || json_integer_value(json_object_get(draft->data, "last")) > material->n_lines) {
        json_object_del(draft->data, "first");
        json_object_del(draft->data, "last");
    }
}

gboolean project_add_drafts(Project *project, Inspection *inspection,
                            const Participant *participant, GError **error)
{
    g_autoptr(GPtrArray) drafts =
        store_drafts(project->store, inspection->plan->id, participant->email, error);
    g_autofree char *now = time_now();

    for (guint i = 0; drafts && i < drafts->len; i++) {
        Draft *draft = drafts->pdata[i];
        const Statement statement = {
            .kind = draft->kind, .actor = participant->person, .time = now, .data = draft->data};

        /* An answer that can no longer be submitted must not look like one that counts. */
        if (strcmp(draft->kind, act_name(ACT_NOTE)) != 0 && inspection->phase != PHASE_PREPARATION)
            continue;
        draft_fit(inspection, draft);
        if (!journal_try_draft(inspection, statement, error))
            return FALSE;
    }
    return drafts != NULL;
}

static Source *read_material(Project *project, const char *path, const char *hash, GError **error)
{
    g_autoptr(GBytes) bytes = store_material(project->store, hash, error);

    return bytes ? source_new(path, bytes) : NULL;
}

gboolean record_read_files(Record *record, Project *project, const GPtrArray *paths, GError **error)
{
    for (guint i = 0; i < paths->len; i++) {
        if (!paths->pdata[i] || record_file(record, paths->pdata[i]))
            continue;
        RecordFile *file = trace_material(
            project, inspection_material(record->inspection, paths->pdata[i]), error);
        if (!file)
            return FALSE;
        g_hash_table_insert(record->files, file->frozen->path, file);
    }
    return TRUE;
}

static Record *load_record(Project *project, const Request *request, const char *day,
                           gboolean with_drafts, GError **error)
{
    Inspection *inspection = project_load_until(project, request->inspection, day, error);

    if (!inspection)
        return NULL;
    g_autoptr(Record) record = record_new(inspection, NULL);
    g_autofree char *person = NULL;
    if ((request->actor || project->user) &&
        !(person = project_actor(project, request, inspection, error)))
        return NULL;
    record->viewer = inspection_participant(inspection, person);
    if (day) {
        g_free(record->day);
        record->day = g_strdup(day);
    }
    if (inspection->phase == PHASE_CLOSED)
        inspection->next_round = store_next_round(project->store, inspection->plan->id);
    inspection_conceal(inspection, with_drafts ? record->viewer : NULL);
    if (with_drafts && (inspection->unheard = project_unheard(project, inspection)))
        inspection->unshared = store_unshared(project->store, inspection->plan->id);
    if (with_drafts && record->viewer &&
        !project_add_drafts(project, inspection, record->viewer, error))
        return NULL;
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);
    return record_read_files(record, project, paths, error) ? g_steal_pointer(&record) : NULL;
}

Record *project_record(Project *project, const Request *request, const char *day, GError **error)
{
    return load_record(project, request, day, FALSE, error);
}

Record *project_show(Project *project, const Request *request, GError **error)
{
    return load_record(project, request, NULL, TRUE, error);
}

static gboolean is_material(gconstpointer inspection, const char *path)
{
    return inspection_material(inspection, path) != NULL;
}

static const Material *find_material(const Project *project, const Request *request,
                                     const Inspection *inspection, const char *typed)
{
    g_autofree char *path = project_path(project, request, typed, is_material, inspection);

    return inspection_material(inspection, path);
}

gboolean project_place(const Project *project, const Request *request, const Inspection *inspection,
                       Place *place, GError **error)
{
    const char *typed = request->place;
    const Material *whole = find_material(project, request, inspection, typed);
    const char *colon = whole ? NULL : strrchr(typed, ':');
    g_autofree char *path = colon ? g_strndup(typed, colon - typed) : g_strdup(typed);
    const Material *material = colon ? find_material(project, request, inspection, path) : whole;

    *place = (Place){.path = material ? material->path : NULL};
    if (!material)
        return strcmp(typed, "-") == 0 ||
               refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "“%s” is not one of this inspection's frozen files, such as “%s”.", path,
                      ((const Material *)inspection->materials->pdata[0])->path);
    if (colon && !place_parse_lines(place, colon + 1))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is not a line. Write PATH:LINE or PATH:FIRST-LAST.", colon + 1);
    return !colon || place_check(*place, material->n_lines, error);
}

/* `*source` is the file of the previous call, which the next part of a scope often shares. */
static gboolean add_listing(Project *project, Document *document, const Inspection *inspection,
                            Place place, Source **source, GError **error)
{
    if (!*source || strcmp((*source)->path, place.path) != 0) {
        g_clear_pointer(source, source_unref);
        *source = read_material(project, place.path,
                                inspection_material(inspection, place.path)->hash, error);
    }
    if (*source)
        document_add_listing(document, *source,
                             place.first ? place : (Place){NULL, 1, (*source)->n_lines});
    return *source != NULL;
}

Document *project_listing(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, request->inspection, error);
    g_autoptr(Source) source = NULL;
    Place place = {0};

    if (!inspection ||
        (request->place && !project_place(project, request, inspection, &place, error)))
        return NULL;
    g_autoptr(Document) document = document_new(
        inspection->title, g_strdup_printf("As frozen at commit %s", inspection->commit));
    if (place.path && !add_listing(project, document, inspection, place, &source, error))
        return NULL;
    for (guint i = 0; !place.path && i < inspection->scope->len; i++) {
        const ScopeItem *item = inspection->scope->pdata[i];
        if (!add_listing(project, document, inspection, item->place, &source, error))
            return NULL;
    }
    return g_steal_pointer(&document);
}
