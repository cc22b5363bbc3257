/* Settling what came late or is in conflict, and redacting. */
#include "project/sharing.h"

#include "inspection/reach.h"
#include "inspection/redaction.h"
#include "inspection/settling.h"
#include "inspection/wording.h"
#include "project/change.h"

#include <string.h>

/* The full ids of the entries to settle, in the journal's order. Applying all of them leaves out
 * a rival phase change, which is too much to do in passing. */
static GPtrArray *choose_asides(const Change *change, gboolean apply, GError **error)
{
    const Request *request = change->request;
    const GPtrArray *asides = change->inspection->asides;
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);

    for (const char *const *typed = request->words; typed && *typed; typed++) {
        Aside *aside = inspection_find_aside(change->inspection, *typed, error);
        if (!aside)
            return NULL;
        g_hash_table_add(named, aside);
    }
    for (guint i = 0; i < asides->len; i++) {
        const Aside *aside = asides->pdata[i];
        if (g_hash_table_contains(named, aside) ||
            (request->all && aside_awaits(aside) && !(apply && aside_is_seal(aside))))
            g_ptr_array_add(ids, g_strdup(aside->entry->id));
    }
    if (ids->len > 0)
        return g_steal_pointer(&ids);
    if (request->all)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    inspection_count_awaiting(change->inspection) > 0
                        ? "Only changes of phase wait. Choose one by name, or dismiss them."
                        : "Nothing waits to be settled.");
    else
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "Name the entries, which “fagan asides” lists, or give --all.");
    return NULL;
}

static gboolean settle_one(Change *change, const char *id, gboolean apply, Outcome *outcome,
                           GError **error)
{
    const Inspection *inspection = change->inspection;
    const Aside *aside = inspection_find_aside(inspection, id, NULL);
    const char *reason = change->request->reason;

    if (!aside) /* it went with a phase change that was chosen */
        return TRUE;
    g_autofree char *words = words_for_aside(inspection, aside);
    const guint defects = inspection->defects->len;
    const guint escapes = inspection->escapes->len;
    if (!change_append(change, ACT_SETTLE,
                       json_pack("{ss sb ss*}", "entry", id, "apply", apply, "reason",
                                 reason && *reason ? reason : NULL),
                       error)) {
        g_prefix_error(error, "%.*s “%s”: ", SHORT_ID, id, words);
        return FALSE;
    }
    if (!inspection_find_aside(inspection, id, NULL))
        outcome_remark(outcome, "That change of phase now stands.");
    else if (inspection->defects->len > defects)
        outcome_remark(outcome, "%.*s is now %s.", SHORT_ID, id,
                       ((const Defect *)inspection->defects->pdata[defects])->label);
    else if (inspection->escapes->len > escapes)
        outcome_remark(outcome, "The record is closed, so %.*s is now the escaped defect E%u.",
                       SHORT_ID, id, inspection->escapes->len);
    return TRUE;
}

static gboolean settle(Project *project, const Request *request, gboolean apply, Outcome *outcome,
                       GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_SETTLE, error);
    g_autoptr(GPtrArray) ids = change ? choose_asides(change, apply, error) : NULL;

    if (!ids)
        return FALSE;
    change->participant = NULL; /* which another phase change would replace */
    for (guint i = 0; i < ids->len; i++) {
        if (!settle_one(change, ids->pdata[i], apply, outcome, error))
            return FALSE;
    }
    const int left = inspection_count_awaiting(change->inspection);
    outcome_remark(outcome, "Settled %u entr%s.", ids->len, ids->len == 1 ? "y" : "ies");
    if (left > 0)
        outcome_remark(outcome, "%d more wait%s.", left, left == 1 ? "s" : "");
    return change_commit(change, outcome, error);
}

gboolean project_apply_asides(Project *project, const Request *request, Outcome *outcome,
                              GError **error)
{
    return settle(project, request, TRUE, outcome, error);
}

gboolean project_dismiss_asides(Project *project, const Request *request, Outcome *outcome,
                                GError **error)
{
    return settle(project, request, FALSE, outcome, error);
}

/* A deferred defect takes its words into later plans, and a document may be attached to several. */
static void remark_on_copies(const Change *change, const json_t *hashes, Outcome *outcome)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);

    for (size_t i = 0; i < json_array_size(hashes); i++) {
        const char *hash = json_string_value(json_array_get(hashes, i));
        g_autoptr(GPtrArray) journals = store_journals(change->project->store, "", hash, NULL);

        for (guint k = 0; journals && k < journals->len; k++) {
            g_autoptr(Inspection) other = project_load(change->project, journals->pdata[k], NULL);
            g_autofree char *id = g_strndup(journals->pdata[k], SHORT_ID);

            if (other && !g_str_equal(other->plan->id, change->inspection->plan->id) &&
                !inspection_redaction_of(other, hash) &&
                !g_ptr_array_find_with_equal_func(others, id, g_str_equal, NULL))
                g_ptr_array_add(others, g_steal_pointer(&id));
        }
    }
    g_autofree char *list = words_for_list(others);
    if (others->len > 0)
        outcome_remark(outcome, "The same is in inspection %s. Redact it there too.", list);
}

/* The texts and the documents that hold the words. */
static json_t *find_words(const Change *change, const char *words, GError **error)
{
    const Inspection *inspection = change->inspection;
    json_t *hashes = redaction_of_words(inspection, words, error);

    for (guint i = 0; hashes && i < inspection->entries->len; i++) {
        const Entry *entry = inspection->entries->pdata[i];
        const char *hash = entry_attaches(entry) ? entry_text(entry, "hash") : NULL;
        g_autoptr(GBytes) bytes = hash && store_has_material(change->project->store, hash)
                                      ? store_material(change->project->store, hash, NULL)
                                      : NULL;

        if (bytes && g_bytes_get_size(bytes) > 0 &&
            memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), words, strlen(words)))
            json_array_append_new(hashes, json_string(hash));
    }
    if (!hashes || json_array_size(hashes) > 0)
        return hashes;
    json_decref(hashes);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                "No text in this inspection holds those words, in that letter case. Look through "
                "packed documents, such as PDFs, yourself.");
    return NULL;
}

static gboolean check_redaction(const char *item, const char *words, const char *reason,
                                GError **error)
{
    if (!item == !words)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "Name a note, a defect or a document; or else give words that the texts to "
                      "be redacted contain.");
    if (words && reason && strstr(reason, words))
        return refuse(
            error, FAGAN_ERROR_INVALID,
            "The reason would put those words back in the record. Give one without them.");
    return TRUE;
}

gboolean project_redact(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    const char *item = request->item && *request->item ? request->item : NULL;
    const char *words = request->text && *request->text ? request->text : NULL;

    if (!check_redaction(item, words, request->reason, error))
        return FALSE;
    g_autoptr(Change) change = change_begin(project, request, ACT_REDACT, error);
    if (!change)
        return FALSE;
    const Inspection *inspection = change->inspection;
    g_autoptr(json_t) hashes =
        item ? redaction_of_item(inspection, item, error) : find_words(change, words, error);
    if (!hashes ||
        !change_append(change, ACT_REDACT,
                       json_pack("{sO ss*}", "hashes", hashes, "reason", request->reason), error))
        return FALSE;
    g_autofree char *what = words_for_redaction(
        inspection, inspection->redactions->pdata[inspection->redactions->len - 1]);
    g_autoptr(Remote) remote = store_remote(project->store);
    outcome_remark(outcome,
                   request->dry_run ? "This would remove the whole of %s." : "Redacted %s.", what);
    remark_on_copies(change, hashes, outcome);
    if (request->dry_run)
        return TRUE;
    outcome_remark(
        outcome,
        "Drafts, backups and exported reports keep it%s. If it is a password or a key, change it.",
        remote ? ", and so does the remote's history until that is purged" : "");
    return change_commit(change, outcome, error);
}
