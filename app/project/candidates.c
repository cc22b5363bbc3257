#include "project/candidates.h"

#include "git/log.h"
#include "git/rebase.h"
#include "inspection/wording.h"
#include "project/follow.h"

#include <string.h>

enum { MOST_COMMITS = 500, MOST_COMPARED = 40 };

/* Weights. Each is more than all the lesser ones together. */
enum { TOUCH = 2, MENTION = 4 };

static gboolean same_edit(const Edit *one, const Edit *other)
{
    gboolean same = one->hunk.old_first == other->hunk.old_first &&
                    one->hunk.old_count == other->hunk.old_count &&
                    one->hunk.new_count == other->hunk.new_count;

    for (int i = 0; same && i < one->hunk.new_count; i++) {
        g_autofree char *a = source_line(one->source, one->hunk.new_first + i);
        g_autofree char *b = source_line(other->source, other->hunk.new_first + i);
        same = g_str_equal(a, b);
    }
    return same;
}

static void add_edits_not_in(json_t *runs, const RecordFile *file, const RecordFile *other)
{
    for (guint i = 0; i < file->edits->len; i++) {
        const Edit *edit = &g_array_index(file->edits, Edit, i);
        gboolean shared = FALSE;

        for (guint k = 0; k < other->edits->len && !shared; k++)
            shared = same_edit(edit, &g_array_index(other->edits, Edit, k));
        if (!shared)
            json_array_append_new(runs,
                                  json_pack("{ss si si}", "path", file->frozen->path, "first",
                                            edit->hunk.old_first, "count", edit->hunk.old_count));
    }
}

json_t *commit_changes(Project *project, const Inspection *inspection, const char *commit,
                       const GPtrArray *only)
{
    g_autofree char *revision = g_strconcat(commit, "^", NULL);
    g_autoptr(Commit) parent = repo_resolve(project->repo, revision, NULL);
    g_autoptr(Follower) old = parent ? follower_new(project, inspection, parent->id, NULL) : NULL;
    g_autoptr(Follower) new = old ? follower_new(project, inspection, commit, NULL) : NULL;

    if (!new)
        return NULL;
    follower_search_only(old, only);
    follower_search_only(new, only);
    const Record *before = follower_record(old, NULL);
    const Record *after = before ? follower_record(new, NULL) : NULL;
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);
    json_t *runs = after ? json_array() : NULL;

    for (guint i = 0; after && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        add_edits_not_in(runs, record_file(after, path), record_file(before, path));
        add_edits_not_in(runs, record_file(before, path), record_file(after, path));
    }
    return runs;
}

/* As a word of its own: neither D12 nor 3D1 is D1. */
static gboolean has_word(const char *text, const char *word)
{
    for (const char *at = text; (at = strstr(at, word)); at++) {
        const char before = at > text ? at[-1] : ' ';
        const char after = at[strlen(word)];
        if (!g_ascii_isalnum(before) && before != '_' && !g_ascii_isalnum(after) && after != '_')
            return TRUE;
    }
    return FALSE;
}

static void candidate_free(gpointer data)
{
    Candidate *candidate = data;

    commit_free(candidate->commit);
    g_ptr_array_unref(candidate->mentions);
    g_ptr_array_unref(candidate->touches);
    g_ptr_array_unref(candidate->nears);
    g_free(candidate->reason);
    g_free(candidate->patch);
    g_free(candidate);
}

typedef enum { FAR, NEAR, AT_ITS_LINES } Nearness;

static Nearness nearness(const Record *record, Place place, const json_t *runs)
{
    Nearness found = FAR;

    for (size_t i = 0; i < json_array_size(runs); i++) {
        const char *path = NULL;
        Hunk run = {0};

        json_unpack(json_array_get(runs, i), "{ss si si}", "path", &path, "first", &run.old_first,
                    "count", &run.old_count);
        if (g_strcmp0(path, place.path) != 0)
            continue;
        if (place_touched_by(place, &run))
            return AT_ITS_LINES;
        if (edit_is_around(&run, record_file(record, path)->frozen, place))
            found = NEAR;
    }
    return found;
}

static gboolean lists(GPtrArray *labels, const char *label)
{
    return g_ptr_array_find_with_equal_func(labels, label, g_str_equal, NULL);
}

gboolean candidate_mentions(const Candidate *candidate, const char *label)
{
    return lists(candidate->mentions, label);
}

static int candidate_weight(const Candidate *candidate, const char *label)
{
    return MENTION * lists(candidate->mentions, label) + TOUCH * lists(candidate->touches, label) +
           lists(candidate->nears, label);
}

static void add_reason(GString *text, GPtrArray *labels, const char *label, const char *words)
{
    g_autofree char *list = label ? g_strdup(label) : words_for_list(labels);

    if (label ? lists(labels, label) : labels->len > 0)
        g_string_append_printf(text, "%s%s %s", text->len ? "; " : "", words, list);
}

static char *candidate_reason(const Candidate *candidate, const char *label)
{
    GString *text = g_string_new(NULL);

    add_reason(text, candidate->mentions, label, "mentions");
    add_reason(text, candidate->touches, label, "changes the lines of");
    add_reason(text, candidate->nears, label, "changes code near");
    return g_string_free(text, FALSE);
}

/* Takes the commit. `runs` may be NULL. */
static Candidate *candidate_new(Repo *repo, Commit *commit, const Record *record,
                                const json_t *runs)
{
    const ObjectId id = object_id_parse(commit->id);
    const GPtrArray *defects = record->inspection->defects;
    Candidate candidate = {.commit = commit,
                           .mentions = g_ptr_array_new_with_free_func(g_free),
                           .touches = g_ptr_array_new_with_free_func(g_free),
                           .nears = g_ptr_array_new_with_free_func(g_free)};
    g_auto(LogEntry) entry = {0};

    repo_log_entry(repo, &id, &entry);
    for (guint i = 0; i < defects->len; i++) {
        const Defect *defect = defects->pdata[i];
        const Nearness near = nearness(record, defect->finding.place, runs);
        if (near != FAR)
            g_ptr_array_add(near == NEAR ? candidate.nears : candidate.touches,
                            g_strdup(defect->label));
        if (entry.message && has_word(entry.message, defect->label))
            g_ptr_array_add(candidate.mentions, g_strdup(defect->label));
    }
    candidate.weight =
        (int)(candidate.mentions->len + candidate.touches->len + candidate.nears->len);
    candidate.patch = candidate.weight ? repo_commit_patch(repo, commit->id) : NULL;
    candidate.reason = candidate_reason(&candidate, NULL);
    return g_memdup2(&candidate, sizeof candidate);
}

/* The paths that the defects' code had, and has. The array borrows them. */
static GPtrArray *defect_paths(const Record *record)
{
    const GPtrArray *defects = record->inspection->defects;
    GPtrArray *paths = g_ptr_array_new();

    for (guint i = 0; i < defects->len; i++) {
        const Place place = ((const Defect *)defects->pdata[i])->finding.place;
        const char *now = record_follow(record, place).path;
        if (place.path && !lists(paths, place.path))
            g_ptr_array_add(paths, (char *)place.path);
        if (now && !lists(paths, now))
            g_ptr_array_add(paths, (char *)now);
    }
    return paths;
}

static gboolean leads_to_paths(const char *path, gconstpointer data)
{
    const GPtrArray *paths = data;

    for (guint i = 0; i < paths->len; i++) {
        if (g_str_has_suffix(path, "/") ? g_str_has_prefix(paths->pdata[i], path)
                                        : g_str_equal(paths->pdata[i], path))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *find_candidates(Project *project, const Inspection *inspection, const char *revision,
                           GError **error)
{
    g_autoptr(Commit) tip = repo_resolve(project->repo, revision, error);
    g_autoptr(Follower) follower = tip ? follower_new(project, inspection, tip->id, error) : NULL;
    const Record *record = follower ? follower_record(follower, error) : NULL;
    int compared = 0;

    if (!record)
        return NULL;
    g_autoptr(GPtrArray) paths = defect_paths(record);
    g_autoptr(GDateTime) planned = g_date_time_new_from_iso8601(inspection->plan->says.time, NULL);
    g_autoptr(GPtrArray) commits = repo_commits_since(project->repo, tip->id, inspection->commit,
                                                      g_date_time_to_unix(planned), MOST_COMMITS);
    GPtrArray *candidates = g_ptr_array_new_with_free_func(candidate_free);
    for (guint i = 0; i < commits->len; i++) {
        Commit *commit = commits->pdata[i];
        const ObjectId id = object_id_parse(commit->id);
        g_autoptr(GArray) files = repo_changed_files(project->repo, &id, leads_to_paths, paths);
        g_autoptr(json_t) runs = files && files->len > 0 && compared++ < MOST_COMPARED
                                     ? commit_changes(project, inspection, commit->id, paths)
                                     : NULL;
        g_ptr_array_add(candidates, candidate_new(project->repo, commit, record, runs));
    }
    g_ptr_array_set_free_func(commits, NULL);
    return candidates;
}

/* After a reopening, the commit that was sent back still mentions the defect. */
static gboolean was_tried(const Defect *defect, const Candidate *candidate)
{
    for (guint i = 0; i < defect->history->len; i++) {
        const Entry *entry = defect->history->pdata[i];
        if (g_strcmp0(entry_text(entry, "commit"), candidate->commit->id) == 0 ||
            (candidate->patch && g_strcmp0(entry_text(entry, "patch"), candidate->patch) == 0))
            return TRUE;
    }
    return FALSE;
}

static int best_first(gconstpointer one, gconstpointer other)
{
    return (*(Candidate *const *)other)->weight - (*(Candidate *const *)one)->weight;
}

GPtrArray *project_commits(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, request->inspection, error);
    const Defect *defect = inspection && request->label
                               ? inspection_find_defect(inspection, request->label, error)
                               : NULL;

    if (!inspection || (request->label && !defect))
        return NULL;
    GPtrArray *candidates = find_candidates(project, inspection, request->revision, error);
    if (!candidates || !defect)
        return candidates;
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = candidates->pdata[i];
        g_free(candidate->reason);
        candidate->reason = candidate_reason(candidate, defect->label);
        /* A fix that was sent back is not the one to offer first. */
        candidate->weight =
            MIN(candidate_weight(candidate, defect->label),
                defect->state == DEFECT_OPEN && was_tried(defect, candidate) ? 1 : G_MAXINT);
    }
    g_ptr_array_sort(candidates, best_first);
    return candidates;
}

const Candidate *candidates_mentioning(const GPtrArray *candidates, const Defect *defect)
{
    const Candidate *best = NULL;

    for (guint i = 0; defect->state == DEFECT_OPEN && i < candidates->len; i++) {
        const Candidate *candidate = candidates->pdata[i];
        if (was_tried(defect, candidate))
            break;
        if (candidate_mentions(candidate, defect->label) &&
            (!best || (candidate_weight(best, defect->label) == MENTION &&
                       candidate_weight(candidate, defect->label) > MENTION)))
            best = candidate;
    }
    return best;
}
