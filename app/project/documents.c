/* The documents that are circulated with the code. The record keeps each one's bytes. */
#include "project/plan.h"

#include "inspection/redaction.h"
#include "project/layout.h"

#include <errno.h>
#include <sys/stat.h>

static GBytes *read_document(const char *path, GError **error)
{
    g_autofree char *shown = g_filename_display_name(path);
    g_autoptr(GError) failure = NULL;
    struct stat status;
    const char *refusal = NULL;
    char *bytes = NULL;
    gsize length = 0;

    if (stat(path, &status) != 0)
        refusal = g_strerror(errno);
    else if (!S_ISREG(status.st_mode))
        refusal = "it is not a file. Name the files one by one";
    else if (status.st_size > MAX_MATERIAL_BYTES)
        refusal = "it is larger than 100 MB. Attach the part that matters";
    else if (!g_file_get_contents(path, &bytes, &length, &failure))
        refusal = failure->message;
    if (refusal)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "“%s” cannot be attached: %s.", shown,
                    refusal);
    return refusal ? NULL : g_bytes_new_take(bytes, length);
}

gboolean change_attach_files(Change *change, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (const char *const *path = change->request->files; path && *path; path++) {
        g_autoptr(GBytes) bytes = read_document(*path, error);

        if (!bytes)
            return FALSE;
        g_autofree char *name = g_filename_display_basename(*path);
        if (!g_hash_table_add(names, g_strdup(name)))
            return refuse(error, FAGAN_ERROR_INVALID,
                          "Two of the documents are named “%s”. Rename one.", name);
        if (!change_append(change, ACT_ATTACH,
                           json_pack("{ss ss si}", "name", name, "hash",
                                     change_freeze(change, bytes), "size",
                                     (int)g_bytes_get_size(bytes)),
                           error))
            return FALSE;
    }
    return TRUE;
}

gboolean project_attach(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_ATTACH, error);

    if (!change)
        return FALSE;
    if (!request->files || !request->files[0])
        return refuse(error, FAGAN_ERROR_INVALID, "Choose a file to attach.");
    for (const char *const *path = request->files; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path);
        if (!inspection_attachment(change->inspection, name))
            outcome_remark(outcome, "Attached “%s”.", name);
    }
    return change_attach_files(change, error) && change_commit(change, outcome, error);
}

static gboolean attach_again(Change *change, const char *name, GError **error)
{
    const Inspection *inspection = change->inspection;

    for (guint i = inspection->entries->len; !inspection_attachment(inspection, name) && i-- > 0;) {
        const Entry *entry = inspection->entries->pdata[i];
        if (act_of_entry(entry) == ACT_ATTACH && g_strcmp0(entry_text(entry, "name"), name) == 0 &&
            !inspection_sets_aside(inspection, entry))
            return change_append(change, ACT_ATTACH, json_incref(entry->says.data), error);
    }
    return refuse(error, FAGAN_ERROR_NOT_FOUND, "No document “%s” was withdrawn.", name);
}

gboolean project_detach(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_DETACH, error);

    if (!change)
        return FALSE;
    if (!request->undo)
        outcome_remark(outcome, "The record keeps a withdrawn document.");
    return (request->undo ? attach_again(change, request->name, error)
                          : change_append(change, ACT_DETACH,
                                          json_pack("{ss*}", "name", request->name), error)) &&
           change_commit(change, outcome, error);
}

GBytes *project_document(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, request->inspection, error);
    const Attachment *attachment =
        inspection ? inspection_attachment(inspection, request->name) : NULL;

    if (inspection && !attachment)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "This inspection has no document “%s”. “fagan show” lists those it has.",
                    request->name);
    if (!attachment)
        return NULL;
    if (inspection_redaction_of(inspection, attachment->hash))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "“%s” was redacted. The report says by whom, and why.", request->name);
    else if (!store_has_material(project->store, attachment->hash))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "“%s” is missing from the remote. It comes when a desktop that has it syncs.",
                    request->name);
    else
        return store_material(project->store, attachment->hash, error);
    return NULL;
}

gboolean project_save_document(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autoptr(GBytes) bytes = project_document(project, request, error);

    return bytes && save_output(request, "document", g_bytes_get_data(bytes, NULL),
                                g_bytes_get_size(bytes), outcome, error);
}
