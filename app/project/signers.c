/* The list of who may sign. */
#include "project/sharing.h"

#include "inspection/keys.h"
#include "inspection/person.h"
#include "inspection/waivers.h"
#include "inspection/wording.h"
#include "project/change.h"

#include <gio/gio.h>
#include <string.h>

enum { MAX_FILE_BYTES = 1000000 };

Trust *project_signers(Project *project, GError **error)
{
    if (!project_trust(project, error))
        return NULL;
    g_clear_pointer(&project->trust_stamp, g_free);
    return g_steal_pointer(&project->trust);
}

static char *read_small_file(const char *path, gsize *length, GError **error)
{
    g_autofree char *shown = g_filename_display_name(path);
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;

    *length = file ? g_mapped_file_get_length(file) : 0;
    if (file && *length <= MAX_FILE_BYTES)
        return g_string_free(g_string_new_len(g_mapped_file_get_contents(file), (gssize)*length),
                             FALSE);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                "“%s” is no file of keys that can be read, within 1 MB. Check its path.", shown);
    return NULL;
}

static char *read_key(const char *typed, GError **error)
{
    g_autofree char *key = key_read(typed ? typed : "", NULL);
    const gboolean is_path =
        !key && typed && *typed && !strstr(typed, "AAAA") && !strchr(typed, '\n');
    g_autofree char *text = is_path ? read_small_file(typed, &(gsize){0}, error) : NULL;

    if (is_path && !text)
        return NULL;
    return key_read(text ? text : (typed ? typed : ""), error);
}

static Change *begin(Project *project, const Request *request, GError **error)
{
    g_autoptr(Change) change = change_begin_new(project, request, error);

    return change && project_open_store(project, TRUE, error) && store_begin(project->store, error)
               ? g_steal_pointer(&change)
               : NULL;
}

/* The latest entries of each journal that has `holding` in it, or of all; practice aside. */
static json_t *cover_journals(Project *project, const char *prefix, const char *holding,
                              GError **error)
{
    g_autoptr(GPtrArray) journals = store_journals(project->store, prefix, holding, error);
    g_autoptr(json_t) covers = json_object();

    if (journals && !*prefix)
        g_ptr_array_add(journals, g_strdup(PROJECT_JOURNAL));
    for (guint i = 0; journals && i < journals->len; i++) {
        g_autoptr(GPtrArray) entries = store_entries(project->store, journals->pdata[i], error);
        if (!entries)
            return NULL;
        g_autoptr(Graph) graph = graph_new(entries);
        if (graph->placed > 0 &&
            !json_is_true(json_object_get(graph_node(graph, 0)->entry->says.data, "practice")))
            json_object_set_new(covers, journals->pdata[i], graph_heads(graph, NULL));
    }
    return journals ? g_steal_pointer(&covers) : NULL;
}

static gboolean finish(Change *change, Outcome *outcome, GError **error)
{
    Store *store = change->project->store;
    g_autoptr(Remote) remote = store_remote(store);

    outcome->to_share = remote != NULL;
    store_remember(store, repo_git_directory(change->project->repo), NULL);
    return project_refold_all(change->project, error) && store_commit(store, error);
}

gboolean project_start_signing(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autofree char *key = request->key ? read_key(request->key, error) : NULL;
    g_autoptr(Change) change = key || !request->key ? begin(project, request, error) : NULL;
    const Trust *trust = change ? project_trust(project, error) : NULL;

    if (!trust)
        return FALSE;
    if (trust->starts->len > 0 && !request->afresh)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "This project has its signers already. If every keeper's key is lost, "
                      "--afresh begins another list, which each desktop must then choose.");
    json_t *covers =
        change_use_key(change, key, error) ? cover_journals(project, "", NULL, error) : NULL;
    g_autoptr(Entry) start =
        covers
            ? change_add_to_project(change, ENTRY_START_SIGNING,
                                    json_pack("{ss so}", "key", change->key.key, "covers", covers),
                                    error)
            : NULL;
    if (!start)
        return FALSE;
    store_set_trusted(project->store, start->id);
    outcome->created = g_strdup(start->id);
    outcome_remark(outcome,
                   "From now on, only signed entries count. Yours are signed with %s. Add each "
                   "colleague's key: until then, they can record nothing.",
                   change->fingerprint);
    return finish(change, outcome, error);
}

static const Signer *own_signer(const Change *change, const Trust *trust)
{
    g_autoptr(GPtrArray) own = trust_keys_of(trust, change->actor);
    const Signer *found = NULL;

    for (guint i = 0; i < own->len; i++) {
        const Signer *signer = own->pdata[i];
        if (g_str_equal(signer->fingerprint, change->fingerprint) && (!found || signer->keeper))
            found = signer;
    }
    return found;
}

/* The signers, as long as the actor has a key among them and, if `keeper`, is one. */
static const Trust *trust_to_change(Change *change, gboolean keeper, GError **error)
{
    const Trust *trust =
        change_find_key(change, error) ? project_trust(change->project, error) : NULL;
    const Signer *own = trust && trust->start ? own_signer(change, trust) : NULL;

    if (trust && !trust->start)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "This project has no signers yet. “fagan signers start” makes you the first.");
    else if (trust && (!own || (keeper && !own->keeper)))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_ROLE,
                    "Only a keeper can do that, under their own name. “fagan signers” names them.");
    else
        return trust;
    return NULL;
}

/* Takes `data`. */
static gboolean record(Change *change, const Trust *trust, const char *kind, json_t *data,
                       GError **error)
{
    json_object_set_new(data, "start", json_string(trust->start->id));
    g_autoptr(Entry) entry = change_add_to_project(change, kind, data, error);

    return entry != NULL;
}

static gboolean add_signer(Change *change, const char *person, const char *key, Outcome *outcome,
                           GError **error)
{
    const Trust *trust = trust_to_change(change, TRUE, error);
    g_autoptr(GPtrArray) theirs = trust ? trust_keys_of(trust, person) : NULL;
    g_autofree char *fingerprint = key_fingerprint(key);
    const gboolean keeper = change->request->keeper;

    if (!trust)
        return FALSE;
    for (guint i = 0; i < trust->signers->len; i++) {
        const Signer *signer = trust->signers->pdata[i];
        if (!signer->removed && g_str_equal(signer->key, key) &&
            !person_same(signer->person, person))
            return refuse(error, FAGAN_ERROR_INVALID,
                          "That is the key of %s. Ask %s for one of their own.", signer->person,
                          person);
    }
    for (guint i = 0; i < theirs->len; i++) {
        const Signer *signer = theirs->pdata[i];
        if (g_str_equal(signer->key, key) && signer->keeper >= keeper) {
            outcome_remark(outcome, "%s has that key already.", person);
            return TRUE;
        }
    }
    outcome_remark(outcome, "%s signs with %s%s.", person, fingerprint,
                   keeper ? ", and is a keeper" : "");
    return record(change, trust, ENTRY_ADD_SIGNER,
                  json_pack("{ss ss sb}", "person", person, "key", key, "keeper", keeper), error);
}

gboolean project_add_signer(Project *project, const Request *request, Outcome *outcome,
                            GError **error)
{
    g_autofree char *person = person_parse(request->person ? request->person : "", error);
    g_autofree char *key = person ? read_key(request->key, error) : NULL;
    g_autoptr(Change) change = key ? begin(project, request, error) : NULL;

    return change && add_signer(change, person, key, outcome, error) &&
           finish(change, outcome, error);
}

gboolean project_import_signers(Project *project, const Request *request, Outcome *outcome,
                                GError **error)
{
    gsize length = 0;
    g_autofree char *text = read_small_file(request->file, &length, error);
    g_autoptr(GPtrArray) signers = text ? allowed_signers_read(text, length, error) : NULL;

    if (signers && signers->len == 0)
        return refuse(
            error, FAGAN_ERROR_INVALID,
            "The file names nobody. Write an email address and a public key on each line.");
    g_autoptr(Change) change = signers ? begin(project, request, error) : NULL;
    for (guint i = 0; change && i < signers->len; i++) {
        const AllowedSigner *signer = signers->pdata[i];
        if (!add_signer(change, signer->email, signer->key, outcome, error))
            return FALSE;
    }
    return change && finish(change, outcome, error);
}

static gboolean is_named(const Signer *signer, const char *typed)
{
    return !signer->removed &&
           (g_str_equal(signer->fingerprint, typed) || person_same(signer->person, typed));
}

/* The last that is named, so that someone who removes themselves can sign until the end. */
static const Signer *next_to_remove(const Change *change, const Trust *trust)
{
    const Signer *found = NULL;

    for (guint i = trust->signers->len; i-- > 0;) {
        const Signer *signer = trust->signers->pdata[i];
        if (is_named(signer, change->request->person) &&
            (!found || found == own_signer(change, trust)))
            found = signer;
    }
    return found;
}

static gboolean check_removal(const Change *change, const Trust *trust, const Signer *target,
                              GError **error)
{
    const Signer *own = own_signer(change, trust);
    guint own_rank = 0;
    guint target_rank = 0;
    int keepers = 0;

    for (guint i = 0; i < trust->signers->len; i++) {
        const Signer *signer = trust->signers->pdata[i];
        keepers += signer->keeper && !signer->removed && signer != target;
        own_rank = signer == own ? i : own_rank;
        target_rank = signer == target ? i : target_rank;
    }
    if (keepers == 0)
        return refuse(error, FAGAN_ERROR_RULE, "That is the last keeper's key. Add another first.");
    return g_str_equal(target->fingerprint, change->fingerprint) ||
           (own && own->keeper && own_rank < target_rank) ||
           refuse(error, FAGAN_ERROR_ROLE,
                  "A key is removed by its owner, or by a keeper who is listed above it.");
}

static gboolean remove_one(Change *change, const Trust *trust, const Signer *signer,
                           Outcome *outcome, GError **error)
{
    json_t *covers = check_removal(change, trust, signer, error)
                         ? cover_journals(change->project, "", signer->fingerprint, error)
                         : NULL;

    if (!covers)
        return FALSE;
    outcome_remark(outcome, "Removed the key %s of %s. What it has signed so far still counts.",
                   signer->fingerprint, signer->person);
    return record(change, trust, ENTRY_REMOVE_SIGNER,
                  json_pack("{ss so ss*}", "signer", signer->added->id, "covers", covers, "reason",
                            change->request->reason),
                  error);
}

gboolean project_remove_signer(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autoptr(Change) change = begin(project, request, error);
    const Trust *trust = change ? trust_to_change(change, FALSE, error) : NULL;
    const Signer *signer = trust ? next_to_remove(change, trust) : NULL;

    if (trust && !signer)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "“%s” is no signer's address or fingerprint. “fagan signers” lists them.",
                      request->person);
    /* Bounded, should a removal have no effect. */
    for (guint left = trust ? trust->signers->len : 0; signer && left > 0; left--) {
        trust = remove_one(change, trust, signer, outcome, error) ? project_trust(project, error)
                                                                  : NULL;
        signer = trust ? next_to_remove(change, trust) : NULL;
    }
    return trust && finish(change, outcome, error);
}

static int count_unproven(Project *project, const char *journal, GError **error)
{
    g_autoptr(GPtrArray) entries = project_entries(project, journal, error);
    int count = 0;

    for (guint i = 0; entries && i < entries->len; i++)
        count += entry_lacks_proof(entries->pdata[i]);
    if (entries && count == 0)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "No entry of that inspection lacks a signature.");
    return count;
}

gboolean project_accept_unsigned(Project *project, const Request *request, Outcome *outcome,
                                 GError **error)
{
    g_autoptr(Change) change = begin(project, request, error);
    g_autoptr(json_t) covers = change && trust_to_change(change, TRUE, error)
                                   ? cover_journals(project, request->inspection, NULL, error)
                                   : NULL;

    if (!covers)
        return FALSE;
    if (!*request->inspection || json_object_size(covers) != 1)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "“%s” is not the start of just one inspection's id. “fagan remote” shows "
                      "those whose plan is not applied.",
                      request->inspection);
    const int count =
        count_unproven(project, json_object_iter_key(json_object_iter(covers)), error);
    if (count == 0)
        return FALSE;
    outcome_remark(outcome, "%d unsigned entr%s, as claimed.", count,
                   count == 1 ? "y now counts" : "ies now count");
    return record(change, project_trust(project, NULL), ENTRY_ACCEPT_UNSIGNED,
                  json_pack("{sO}", "covers", covers), error) &&
           finish(change, outcome, error);
}

gboolean project_choose_signers(Project *project, const Request *request, Outcome *outcome,
                                GError **error)
{
    g_autoptr(Change) change = begin(project, request, error);
    const Trust *trust = change ? project_trust(project, error) : NULL;
    const Entry *chosen = NULL;
    int count = 0;

    if (!trust)
        return FALSE;
    for (guint i = 0; i < trust->starts->len; i++) {
        const Entry *start = trust->starts->pdata[i];
        if (g_str_has_prefix(start->id, request->item)) {
            chosen = start;
            count++;
        }
    }
    if (count != 1 || strlen(request->item) < SHORT_ID)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "Give at least %d characters of one list's id. “fagan signers” shows them.",
                      SHORT_ID);
    store_set_trusted(project->store, chosen->id);
    outcome_remark(outcome, "This desktop now keeps to the list that %s began with %s.",
                   chosen->says.actor, chosen->says.key);
    return project_refold_all(project, error) && store_commit(project->store, error);
}
