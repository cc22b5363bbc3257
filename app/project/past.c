/* Walks the history, taking from the cache each commit that was read before. */
#include "project/past.h"

#include "inspection/risk.h"
#include "store/cache.h"

#include <string.h>

/* Goes up when a commit would be read differently, or cached in another form. */
#define PAST_VERSION 2

enum { COMMITS_AT_A_TIME = 8000 }; /* bounds the memory */
enum { MOST_WRONG_CLOCKS = 5 };    /* in a row, that the walk sees past */

/* A cached commit is this, then its parents, then its edits. */
typedef struct {
    gint64 stamp;
    guint32 fix;
    guint32 n_parents;
} Header;

static void past_commit_free(gpointer data)
{
    PastCommit *commit = data;

    g_array_unref(commit->parents);
    g_clear_pointer(&commit->edits, g_array_unref);
    g_free(commit->message);
    g_free(commit);
}

static GArray *array_of(const char *bytes, gsize length, guint size)
{
    const guint count = length / size;

    return g_array_append_vals(g_array_sized_new(FALSE, FALSE, size, count), bytes, count);
}

static PastCommit *from_cache(Cache *cache, const ObjectId *id)
{
    g_autoptr(GBytes) key = g_bytes_new_static(id, sizeof *id);
    g_autoptr(GBytes) value = cache_get(cache, key);
    gsize length = 0;
    const char *bytes = value ? g_bytes_get_data(value, &length) : NULL;
    Header header;

    if (length < sizeof header)
        return NULL;
    memcpy(&header, bytes, sizeof header);
    const guint64 start = sizeof header + (guint64)header.n_parents * sizeof(ObjectId);
    if (start > length)
        return NULL;
    const PastCommit commit = {
        *id,
        header.stamp,
        header.stamp,
        header.fix != 0,
        array_of(bytes + sizeof header, start - sizeof header, sizeof(ObjectId)),
        array_of(bytes + start, length - start, sizeof(FunctionEdit)),
        NULL};
    return g_memdup2(&commit, sizeof commit);
}

static void to_cache(Cache *cache, const PastCommit *commit)
{
    const Header header = {commit->stamp, commit->fix, commit->parents->len};
    GByteArray *bytes = g_byte_array_new();

    g_byte_array_append(bytes, (const guint8 *)&header, sizeof header);
    g_byte_array_append(bytes, (const guint8 *)commit->parents->data,
                        commit->parents->len * sizeof(ObjectId));
    g_byte_array_append(bytes, (const guint8 *)commit->edits->data,
                        commit->edits->len * sizeof(FunctionEdit));
    g_autoptr(GBytes) key = g_bytes_new(&commit->id, sizeof commit->id);
    g_autoptr(GBytes) value = g_byte_array_free_to_bytes(bytes);
    cache_put(cache, key, value);
}

static PastCommit *from_repository(Repo *repo, const ObjectId *id)
{
    g_auto(LogEntry) entry = {0};

    if (!repo_log_entry(repo, id, &entry))
        return NULL;
    const PastCommit commit = {.id = *id,
                               .stamp = entry.time,
                               .time = entry.time,
                               .parents = g_steal_pointer(&entry.parents),
                               .message = g_steal_pointer(&entry.message)};
    return g_memdup2(&commit, sizeof commit);
}

typedef struct {
    Repo *repo;
    Cache *cache;
    gint64 oldest;
    GHashTable *found; /* its id -> a PastCommit */
    Past *past;
    GCancellable *cancellable;
} Walk;

static PastCommit *look_up(const Walk *walk, const ObjectId *id)
{
    PastCommit *commit = from_cache(walk->cache, id);

    return commit ? commit : from_repository(walk->repo, id);
}

/* A commit that seems too old takes the time of a near ancestor that does not. */
static gint64 true_time(const Walk *walk, const PastCommit *commit, int reach)
{
    if (commit->stamp >= walk->oldest || reach == 0 || commit->parents->len == 0)
        return commit->stamp;
    PastCommit *parent = look_up(walk, &g_array_index(commit->parents, ObjectId, 0));
    if (!parent)
        return commit->stamp;
    const gint64 time = true_time(walk, parent, reach - 1);
    past_commit_free(parent);
    return time;
}

static void visit(Walk *walk, const ObjectId *id)
{
    if (g_hash_table_contains(walk->found, id))
        return;
    PastCommit *commit = look_up(walk, id);
    if (commit)
        commit->time = true_time(walk, commit, MOST_WRONG_CLOCKS);
    walk->past->cut_short |= !commit;
    if (commit && commit->time < walk->oldest) {
        past_commit_free(commit);
    } else if (commit) {
        g_hash_table_add(walk->found, commit);
        g_ptr_array_add(walk->past->commits, commit);
    }
}

static int newest_first(gconstpointer one, gconstpointer other, gpointer unused)
{
    const gint64 a = ((const PastCommit *)one)->time;
    const gint64 b = ((const PastCommit *)other)->time;

    return (a < b) - (a > b);
}

/* Newest first, but never a commit before one of its children, whatever their clocks said. */
static void put_in_order(Walk *walk)
{
    GPtrArray *commits = walk->past->commits;
    g_autoptr(GHashTable) children = g_hash_table_new(NULL, NULL);
    g_autoptr(GSequence) ready = g_sequence_new(NULL);

    for (guint i = 0; i < commits->len; i++) {
        const GArray *parents = ((const PastCommit *)commits->pdata[i])->parents;
        for (guint k = 0; k < parents->len; k++) {
            gpointer parent =
                g_hash_table_lookup(walk->found, &g_array_index(parents, ObjectId, k));
            g_hash_table_insert(
                children, parent,
                GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(children, parent)) + 1));
        }
    }
    g_sequence_append(ready, commits->pdata[0]);
    for (guint i = 0; !g_sequence_is_empty(ready); i++) {
        PastCommit *commit = commits->pdata[i] = g_sequence_get(g_sequence_get_begin_iter(ready));
        g_sequence_remove(g_sequence_get_begin_iter(ready));
        for (guint k = 0; k < commit->parents->len; k++) {
            gpointer parent =
                g_hash_table_lookup(walk->found, &g_array_index(commit->parents, ObjectId, k));
            const int left = GPOINTER_TO_INT(g_hash_table_lookup(children, parent)) - 1;
            g_hash_table_insert(children, parent, GINT_TO_POINTER(left));
            if (parent && left == 0)
                g_sequence_insert_sorted(ready, parent, newest_first, NULL);
        }
    }
}

static void walk_from(Walk *walk, const ObjectId *start)
{
    const GPtrArray *commits = walk->past->commits;

    visit(walk, start);
    for (guint i = 0; i < commits->len; i++) {
        if (g_cancellable_is_cancelled(walk->cancellable))
            return;
        const GArray *parents = ((const PastCommit *)commits->pdata[i])->parents;
        for (guint k = 0; k < parents->len; k++)
            visit(walk, &g_array_index(parents, ObjectId, k));
    }
    if (commits->len > 0)
        put_in_order(walk);
}

typedef struct {
    const Progress *whole;
    double from;
    double share;
} Stage;

static void report_stage(double fraction, gpointer data)
{
    const Stage *stage = data;

    if (stage->whole && stage->whole->report)
        stage->whole->report(stage->from + stage->share * fraction, stage->whole->data);
}

static gboolean read_unread(Walk *walk, const Settings *settings, const Progress *progress,
                            GError **error)
{
    g_autoptr(GPtrArray) unread = g_ptr_array_new();

    for (guint i = 0; i < walk->past->commits->len; i++) {
        if (!((const PastCommit *)walk->past->commits->pdata[i])->edits)
            g_ptr_array_add(unread, walk->past->commits->pdata[i]);
    }
    for (guint first = 0; first < unread->len; first += COMMITS_AT_A_TIME) {
        PastCommit **commits = (PastCommit **)unread->pdata + first;
        const guint count = MIN(COMMITS_AT_A_TIME, unread->len - first);
        Stage stage = {progress, (double)first / unread->len, (double)count / unread->len};
        const Progress part = {walk->cancellable, report_stage, .data = &stage};

        if (!edits_read(walk->repo, commits, count, settings, &part, error))
            return FALSE;
        for (guint i = 0; i < count; i++) {
            if (commits[i]->edits)
                to_cache(walk->cache, commits[i]);
            else
                walk->past->unreadable++;
        }
    }
    return TRUE;
}

Past *past_read(Repo *repo, const Commit *commit, const Settings *settings,
                const Progress *progress, GError **error)
{
    g_autofree char *paths = settings ? settings_describe_paths(settings) : g_strdup("everything");
    g_autofree char *subject =
        g_strdup_printf("history %d %d %s %d\n%s\n%s", PAST_VERSION, SCAN_VERSION, FAGAN_VERSION,
                        G_BYTE_ORDER, repo_git_directory(repo), paths);
    g_autoptr(Cache) cache = cache_open(subject);
    g_autoptr(GHashTable) found = g_hash_table_new(object_id_hash, object_id_equal);
    g_autoptr(Past) past = g_new0(Past, 1);
    const ObjectId start = object_id_parse(commit->id);
    Walk walk = {repo,  cache, commit->time - (gint64)(HISTORY_YEARS * SECONDS_A_YEAR),
                 found, past,  progress ? progress->cancellable : NULL};

    past->commits = g_ptr_array_new_with_free_func(past_commit_free);
    walk_from(&walk, &start);
    cache_end_reading(cache);
    if (g_cancellable_set_error_if_cancelled(walk.cancellable, error) ||
        !read_unread(&walk, settings, progress, error))
        return NULL;
    return g_steal_pointer(&past);
}

void past_free(Past *past)
{
    g_ptr_array_unref(past->commits);
    g_free(past);
}
