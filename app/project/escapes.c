/* From a place in today's code back to the inspections that read it. */
#include "project/rework.h"

#include "inspection/wording.h"
#include "project/follow.h"
#include "project/scope.h"
#include "project/trace.h"

#include <string.h>

/* A place as it was typed, in the code of a revision. */
typedef struct {
    Commit *commit;
    GArray *tree;
    Source *source;
    Place place;
} Sighting;

static void sighting_clear(Sighting *sighting)
{
    g_clear_pointer(&sighting->commit, commit_free);
    g_clear_pointer(&sighting->tree, g_array_unref);
    g_clear_pointer(&sighting->source, source_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sighting, sighting_clear)

static gboolean read_lines(Sighting *seen, const char *part, GError **error)
{
    guint namesakes = 0;

    if (place_parse_lines(&seen->place, part))
        return place_check(seen->place, seen->source->n_lines, error);
    const Function *function = function_named(seen->source, part, &namesakes);
    if (!function)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "“%s” has %s called “%s” at commit %.8s. Write PATH:LINE or PATH:FIRST-LAST.",
                      seen->place.path, namesakes ? "several functions" : "no function", part,
                      seen->commit->id);
    seen->place.first = function->first_line;
    seen->place.last = function->last_line;
    return TRUE;
}

static gboolean sighting_read(Sighting *seen, Project *project, const Request *request,
                              GError **error)
{
    const char *part = NULL;

    if (!(seen->commit = repo_resolve(project->repo, request->revision, error)) ||
        !(seen->tree = repo_list_files(project->repo, seen->commit->id, error)))
        return FALSE;
    g_autofree char *path = scope_split(project, request, seen->tree, request->place, &part);
    const TreeFile *file = path ? tree_find(seen->tree, path) : NULL;
    if (!file)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "“%s” is in no file of commit %.8s. Give the place as the code is now, or "
                      "name the revision that it is in (--rev).",
                      request->place, seen->commit->id);
    g_autoptr(GBytes) bytes = scope_read(project, file, error);
    if (!bytes)
        return FALSE;
    seen->source = source_new(file->path, bytes);
    seen->place = (Place){.path = seen->source->path};
    return !part || read_lines(seen, part, error);
}

/* Traces backwards, with the same pairs of functions as `forwards` found. */
static RecordFile *trace_back(const RecordFile *forwards, Source *today)
{
    const gboolean same_file =
        forwards->reworked && g_str_equal(forwards->reworked->path, today->path);
    RecordFile *back =
        trace_begin(source_ref(today), same_file ? source_ref(forwards->frozen) : NULL);

    for (guint i = 0; !same_file && i < forwards->heirs->len; i++) {
        const Heir *heir = &g_array_index(forwards->heirs, Heir, i);
        Heir *origin = heir->now && g_str_equal(heir->to.path, today->path)
                           ? (Heir *)record_file_heir(back, heir->now->line)
                           : NULL;
        if (origin && !origin->now)
            heir_settle(origin, forwards->frozen, heir->was);
    }
    trace_finish(back);
    return back;
}

static Whereabouts origin_in(const RecordFile *file, const Sighting *seen)
{
    g_autoptr(RecordFile) back = trace_back(file, seen->source);
    Whereabouts then = record_file_locate(back, seen->place);

    if (then.fate == FATE_DELETED) { /* the lines are new: take the one above the gap */
        const Function *function = function_holding(file->frozen, then.place);
        then.place.first = then.place.last = MAX(then.place.last, function ? function->line : 1);
    }
    return (Whereabouts){.fate = then.fate, .place = then.place};
}

/* Where the place was in the inspection's scope. It is lost, and no error, if it was not there. */
static gboolean find_origin(Project *project, const Inspection *inspection, const Sighting *seen,
                            Whereabouts *origin, GError **error)
{
    g_autoptr(Follower) follower = follower_new(project, inspection, seen->commit->id, error);
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);

    *origin = (Whereabouts){.fate = FATE_LOST};
    for (guint i = 0; follower && i < paths->len; i++) {
        const RecordFile *file = follower_file(follower, paths->pdata[i], error);
        if (!file)
            return FALSE;
        Whereabouts then = origin_in(file, seen);
        then.place.path = paths->pdata[i];
        if (then.fate < origin->fate && inspection_covers(inspection, then.place))
            *origin = then;
    }
    return follower != NULL;
}

static gboolean names_inspected_commit(const Inspection *inspection, const char *revision)
{
    return revision && strlen(revision) >= SHORT_ID - 1 &&
           g_str_has_prefix(inspection->commit, revision);
}

static gboolean set_origin(const Change *change, json_t *data, Outcome *outcome, GError **error)
{
    const Inspection *inspection = change->inspection;
    g_auto(Sighting) seen = {0};
    Whereabouts origin;

    if (!sighting_read(&seen, change->project, change->request, error) ||
        !find_origin(change->project, inspection, &seen, &origin, error))
        return FALSE;
    g_autofree char *now = place_format(seen.place);
    g_autofree char *then = place_format(origin.place);
    if (origin.fate == FATE_LOST)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "The code at %s was not found in this inspection's scope. “fagan inspected "
                      "%s” lists those that had it. To give a place in the inspected text, name "
                      "the revision %.8s.",
                      now, now, inspection->commit);
    if (origin.fate == FATE_DELETED)
        outcome_remark(
            outcome, "The inspected text did not have these lines yet. They came after %s.", then);
    else if (origin.fate == FATE_CHANGED && origin.place.first)
        outcome_remark(outcome, "The inspected text had other lines there, at %s.", then);
    else if (!g_str_equal(now, then))
        outcome_remark(outcome, "In the inspected text that is %s.", then);
    data_set_place(data, origin.place);
    json_object_update_new(data, json_pack("{ss ss}", "found_at", now, "commit", seen.commit->id));
    return TRUE;
}

/* The repository may no longer have the inspected commit, but the record has its text. */
static gboolean is_frozen_place(const Change *change)
{
    const Request *request = change->request;

    return !request->place || g_str_equal(request->place, "-") ||
           (names_inspected_commit(change->inspection, request->revision) &&
            project_place(change->project, request, change->inspection, &(Place){0}, NULL));
}

gboolean project_escape(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_ESCAPE, error);
    Place place = {0};

    if (!change)
        return FALSE;
    g_autoptr(json_t) data =
        json_pack("{ss* ss*}", "text", request->text, "ticket",
                  request->ticket && *request->ticket ? request->ticket : NULL);
    data_set_term(data, "severity", &severity_terms, request->severity);
    if (is_frozen_place(change)) {
        if (request->place)
            project_place(project, request, change->inspection, &place, NULL);
        data_set_place(data, place);
    } else if (!set_origin(change, data, outcome, error)) {
        return FALSE;
    }
    if (!change_append(change, ACT_ESCAPE, g_steal_pointer(&data), error))
        return FALSE;
    outcome->created = g_strdup_printf("E%u", change->inspection->escapes->len);
    g_ptr_array_insert(outcome->remarks, 0, g_strdup_printf("Linked as %s.", outcome->created));
    return change_commit(change, outcome, error);
}

/* Spares most inspections the trace: the code was in a file that has its path, has lost its own, or
 * has its function's name. */
static gboolean may_have_had(Project *project, const Inspection *inspection, const Sighting *seen)
{
    const Function *function = function_holding(seen->source, seen->place);
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);

    for (guint i = 0; i < paths->len; i++) {
        const Material *material = inspection_material(inspection, paths->pdata[i]);
        if (g_str_equal(material->path, seen->place.path) || !tree_find(seen->tree, material->path))
            return TRUE;
        g_autoptr(GBytes) text =
            function ? store_material(project->store, material->hash, NULL) : NULL;
        if (text && g_bytes_get_size(text) > 0 &&
            memmem(g_bytes_get_data(text, NULL), g_bytes_get_size(text), function->name,
                   strlen(function->name)))
            return TRUE;
    }
    return FALSE;
}

static void precedent_free(gpointer precedent)
{
    inspection_free(((Precedent *)precedent)->inspection);
    g_free(precedent);
}

static gboolean add_precedent(GPtrArray *precedents, Project *project, const char *id,
                              const Sighting *seen, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, id, error);
    Whereabouts origin = {.fate = FATE_LOST};

    if (!inspection || (may_have_had(project, inspection, seen) &&
                        !find_origin(project, inspection, seen, &origin, error)))
        return FALSE;
    if (origin.fate != FATE_LOST) {
        const Precedent precedent = {g_steal_pointer(&inspection), origin.place,
                                     MIN(origin.fate, FATE_CHANGED)};
        g_ptr_array_add(precedents, g_memdup2(&precedent, sizeof precedent));
    }
    return TRUE;
}

GPtrArray *project_inspected(Project *project, const Request *request, GError **error)
{
    g_auto(Sighting) seen = {0};
    g_autoptr(GPtrArray) precedents = g_ptr_array_new_with_free_func(precedent_free);
    g_autoptr(GPtrArray) list =
        sighting_read(&seen, project, request, error) ? project_list(project, error) : NULL;

    for (guint i = 0; list && i < list->len; i++) {
        const Summary *summary = list->pdata[i];
        if (summary->phase == PHASE_CLOSED && !summary->practice &&
            !add_precedent(precedents, project, summary->id, &seen, error))
            return NULL;
    }
    return list ? g_steal_pointer(&precedents) : NULL;
}
