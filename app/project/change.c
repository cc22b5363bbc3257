#include "project/change.h"

#include "inspection/journal.h"
#include "inspection/person.h"
#include "inspection/revision.h"
#include "inspection/task.h"
#include "project/clashes.h"
#include "store/sharing.h"

#include <string.h>

static Change *change_new(Project *project, const Request *request)
{
    Change *change = g_new0(Change, 1);

    change->project = project;
    change->request = request;
    change->materials =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    return change;
}

Change *change_open(Project *project, const Request *request, GError **error)
{
    g_autoptr(Change) change = change_new(project, request);

    if (!project_open_store(project, FALSE, error) ||
        (project->store && !store_begin(project->store, error)) ||
        !(change->inspection = project_load(project, request->inspection, error)) ||
        !(change->actor = project_actor(project, request, change->inspection, error)))
        return NULL;
    change->participant = inspection_participant(change->inspection, change->actor);
    change->stored = change->inspection->entries->len;
    change->revisions = change->inspection->revisions->len;
    change->departures = change->inspection->departures->len;
    return g_steal_pointer(&change);
}

Change *change_begin(Project *project, const Request *request, ActKind kind, GError **error)
{
    g_autoptr(Change) change = change_open(project, request, error);

    return change && act_permitted(change->inspection, kind, change->actor, error)
               ? g_steal_pointer(&change)
               : NULL;
}

Change *change_begin_new(Project *project, const Request *request, GError **error)
{
    g_autoptr(Change) change = change_new(project, request);

    change->inspection = inspection_new();
    change->actor = project_actor(project, request, NULL, error);
    return change->actor ? g_steal_pointer(&change) : NULL;
}

void change_free(Change *change)
{
    if (change->project->store)
        store_rollback(change->project->store);
    g_clear_pointer(&change->inspection, inspection_free);
    g_hash_table_unref(change->materials);
    g_free(change->actor);
    g_free(change->key.key);
    g_free(change->key.path);
    g_free(change->fingerprint);
    g_free(change);
}

char *time_now(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();

    return g_date_time_format(now, "%Y-%m-%dT%H:%M:%S%:z");
}

Statement change_statement(const Change *change, ActKind kind, json_t *data, const char *time)
{
    const char *user = change->project->user;

    return (Statement){
        .kind = act_name(kind),
        .actor = change->actor,
        .entered_by = user && !person_same(user, change->actor) ? user : NULL,
        .time = time,
        .override = change->request->override,
        .key = change->fingerprint,
        .proof = change->proof,
        .data = data,
    };
}

gboolean change_append(Change *change, ActKind kind, json_t *data, GError **error)
{
    g_autoptr(json_t) taken = data;
    g_autofree char *now = time_now();
    const gboolean practice = kind == ACT_PLAN ? json_is_true(json_object_get(data, "practice"))
                                               : change->inspection->practice;

    return (practice || change_find_key(change, error)) &&
           journal_append(change->inspection, change_statement(change, kind, taken, now), error);
}

const char *change_freeze(Change *change, GBytes *bytes)
{
    char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    gpointer kept = NULL;

    g_hash_table_insert(change->materials, g_strdup(hash), g_bytes_ref(bytes));
    g_hash_table_lookup_extended(change->materials, hash, &kept, NULL);
    g_free(hash);
    return kept;
}

static void store_one_material(gpointer hash, gpointer bytes, gpointer store)
{
    store_add_material(store, hash, bytes);
}

/* The commits by which other clones will know the project. Noting HEAD at each change lets a clone
 * of a rewritten history find it too. */
static GPtrArray *new_landmarks(const Change *change)
{
    Repo *repo = change->project->repo;

    if (change->stored == 0)
        return repo_landmarks(repo, change->inspection->commit);
    GPtrArray *landmarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Commit) head = repo_resolve(repo, NULL, NULL);
    if (head)
        g_ptr_array_add(landmarks, g_strdup(head->id));
    return landmarks;
}

static gboolean store_new_entries(const Change *change, Outcome *outcome, GError **error)
{
    Project *project = change->project;
    const Inspection *inspection = change->inspection;
    const GPtrArray *entries = inspection->entries;
    g_autoptr(Entry) last = change_sign(change, entries->pdata[entries->len - 1], error);
    g_autoptr(Remote) remote = store_remote(project->store);
    GError *failure = NULL;

    if (!last)
        return FALSE;
    for (guint i = change->stored; i < entries->len; i++)
        project_add_entry(project, i + 1 < entries->len ? entries->pdata[i] : last,
                          !inspection->practice);
    outcome->to_share = remote && !inspection->practice;
    if (inspection->redactions->len == 0) {
        store_write_tables(project->store, inspection);
        return TRUE;
    }
    g_autoptr(GPtrArray) stored = project_entries(project, inspection->plan->id, &failure);
    g_autoptr(Inspection) redacted [[maybe_unused]] =
        stored ? project_refold(project, inspection->plan->id, stored, &failure) : NULL;
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

gboolean change_commit(Change *change, Outcome *outcome, GError **error)
{
    Project *project = change->project;
    const Inspection *inspection = change->inspection;
    const gboolean is_new = change->stored == 0;
    g_autoptr(GPtrArray) landmarks = new_landmarks(change);

    if (is_new && !(project_open_store(project, TRUE, error) && store_begin(project->store, error)))
        return FALSE;
    store_remember(project->store, repo_git_directory(project->repo), landmarks);
    g_hash_table_foreach(change->materials, store_one_material, project->store);
    if (inspection->entries->len > change->stored) {
        if (!store_new_entries(change, outcome, error))
            return FALSE;
        change_remind_of_invitations(change, outcome);
        outcome->next =
            task_describe(inspection, inspection_participant(inspection, change->actor));
    }
    for (guint i = change->revisions; i < inspection->revisions->len; i++) {
        g_autofree char *words = words_for_revision(inspection, inspection->revisions->pdata[i]);
        outcome_remark(outcome, "%s.", words);
    }
    for (guint i = change->departures; i < inspection->departures->len; i++)
        outcome_remark(outcome, "Recorded as a departure from policy: %s",
                       ((const Obstacle *)inspection->departures->pdata[i])->cause);
    return store_commit(project->store, error);
}

gboolean change_simply(Project *project, const Request *request, ActKind kind, json_t *data,
                       Outcome *outcome, GError **error)
{
    g_autoptr(json_t) taken = data;
    g_autoptr(Change) change = change_begin(project, request, kind, error);

    return change && change_append(change, kind, g_steal_pointer(&taken), error) &&
           change_commit(change, outcome, error);
}

/* Takes `value`. */
static json_t *data_set(json_t *data, const char *key, const char *typed, json_t *value)
{
    if (typed && (!*typed || strcmp(typed, "-") == 0))
        json_object_del(data, key);
    else if (typed)
        json_object_set_new(data, key, value ? value : json_string(typed));
    return data;
}

json_t *data_set_number(json_t *data, const char *key, const char *typed)
{
    g_autofree char *digits = g_strstrip(g_strdup(typed ? typed : ""));
    gint64 number = 0;
    const gboolean valid = g_ascii_string_to_signed(digits, 10, G_MININT, G_MAXINT, &number, NULL);

    return data_set(data, key, typed ? digits : NULL, valid ? json_integer(number) : NULL);
}

json_t *data_set_term(json_t *data, const char *key, const Terms *terms, const char *typed)
{
    const int value = typed ? term_parse(terms, typed, NULL) : UNSET;

    return data_set(data, key, typed, value == UNSET ? NULL : json_string(term_name(terms, value)));
}

void data_set_place(json_t *data, Place place)
{
    if (place.path)
        json_object_set_new(data, "path", json_string(place.path));
    if (place.first) {
        json_object_set_new(data, "first", json_integer(place.first));
        json_object_set_new(data, "last", json_integer(place.last));
    }
}

json_t *change_finding(const Change *change, const Finding *finding, GError **error)
{
    const Request *request = change->request;
    Place place = finding->place;

    if (request->place &&
        !project_place(change->project, request, change->inspection, &place, error))
        return NULL;
    json_t *data = json_pack("{ss* ss*}", "text", request->text ? request->text : finding->text,
                             "severity", term_name(&severity_terms, finding->severity));
    data_set_place(data, place);
    if (finding->question != UNSET)
        json_object_set_new(data, "question", json_integer(finding->question));
    data_set_number(data, "question", request->question);
    return data_set_term(data, "severity", &severity_terms, request->severity);
}

json_t *change_person(const Change *change, const char *typed, GError **error)
{
    g_autofree char *person = person_named(change->inspection, typed, error);

    return person ? json_string(person) : NULL;
}
