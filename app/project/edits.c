/* Reads what commits did to functions: first which files each changed, then every version of each
 * file, once, and then the differences. */
#include "project/past.h"

#include "inspection/risk.h"
#include "project/parallel.h"

typedef struct {
    ObjectId blob;
    GArray *prints; /* NULL if the repository lacks it */
} Version;

typedef struct {
    const char *path;
    GPtrArray *versions; /* newest first, the order in which git stores their differences */
    GHashTable *by_blob;
} File;

typedef struct {
    PastCommit **commits;
    const Settings *settings;
    GPtrArray *changes; /* for each commit, an array of FileChange or NULL */
    GPtrArray *files;
    GHashTable *by_path;
    GCancellable *cancellable;
} Reading;

static void array_unref(gpointer array)
{
    if (array)
        g_array_unref(array);
}

static void version_free(gpointer version)
{
    array_unref(((Version *)version)->prints);
    g_free(version);
}

static void file_free(gpointer data)
{
    File *file = data;

    g_hash_table_unref(file->by_blob);
    g_ptr_array_unref(file->versions);
    g_free(file);
}

static gboolean is_wanted(const char *path, gconstpointer settings)
{
    return (g_str_has_suffix(path, "/") || language_of_path(path) != LANGUAGE_OTHER) &&
           (!settings || settings_leave_out(settings, path, NULL) == LEFT_IN);
}

static void list_changes(gpointer data, guint index, Repo *repo)
{
    Reading *reading = data;
    const PastCommit *commit = reading->commits[index];

    reading->changes->pdata[index] =
        commit->parents->len > 1
            ? g_array_new(FALSE, FALSE, sizeof(FileChange))
            : repo_changed_files(repo, &commit->id, is_wanted, reading->settings);
}

static void want_version(Reading *reading, const char *path, const ObjectId *blob)
{
    File *file = g_hash_table_lookup(reading->by_path, path);

    if (!file) {
        file = g_new(File, 1);
        *file = (File){path, g_ptr_array_new_with_free_func(version_free),
                       g_hash_table_new(object_id_hash, object_id_equal)};
        g_hash_table_insert(reading->by_path, (char *)path, file);
        g_ptr_array_add(reading->files, file);
    }
    if (object_id_is_zero(blob) || g_hash_table_contains(file->by_blob, blob))
        return;
    Version *version = g_memdup2(&(Version){*blob, NULL}, sizeof(Version));
    g_ptr_array_add(file->versions, version);
    g_hash_table_add(file->by_blob, version);
}

/* The first is measured before it is unpacked, and so is any that follows a huge one. */
static GBytes *read_text(Repo *repo, const char *path, const ObjectId *blob, gboolean *wary)
{
    if (*wary && repo_blob_size(repo, blob) > SCAN_MAX_BYTES)
        return g_bytes_new(NULL, 0);
    GBytes *text = repo_read(repo, &(TreeFile){(char *)path, *blob}, NULL);
    *wary = text && g_bytes_get_size(text) > SCAN_MAX_BYTES;
    return text;
}

static void read_versions(gpointer data, guint index, Repo *repo)
{
    const Reading *reading = data;
    const File *file = reading->files->pdata[index];
    g_autoptr(PrintReader) reader = print_reader_new(language_of_path(file->path));
    gboolean wary = TRUE;

    for (guint i = 0; i < file->versions->len && !g_cancellable_is_cancelled(reading->cancellable);
         i++) {
        Version *version = file->versions->pdata[i];
        g_autoptr(GBytes) text = read_text(repo, file->path, &version->blob, &wary);

        if (text)
            version->prints =
                print_reader_read(reader, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    }
}

static gboolean find_prints(const File *file, const ObjectId *blob, const GArray **prints)
{
    const Version *version = g_hash_table_lookup(file->by_blob, blob);

    *prints = version ? version->prints : NULL;
    return !version || version->prints;
}

static void compare_versions(gpointer data, guint index, Repo *unused)
{
    const Reading *reading = data;
    const GArray *changes = reading->changes->pdata[index];
    PastCommit *commit = reading->commits[index];

    if (!changes)
        return;
    g_autofree FileEdit *edits = g_new(FileEdit, changes->len);
    for (guint i = 0; i < changes->len; i++) {
        const FileChange *change = &g_array_index(changes, FileChange, i);
        const File *file = g_hash_table_lookup(reading->by_path, change->path);

        edits[i].path = change->path;
        if (!find_prints(file, &change->before, &edits[i].before) ||
            !find_prints(file, &change->after, &edits[i].after))
            return;
    }
    commit->edits = lineage_compare(edits, changes->len);
    commit->fix = commit->edits->len > 0 && message_tells_of_fix(commit->message);
    g_clear_pointer(&commit->message, g_free);
}

gboolean edits_read(Repo *repo, PastCommit **commits, guint count, const Settings *settings,
                    const Progress *progress, GError **error)
{
    enum { NEIGHBOURS = 32 }; /* share most of their trees */
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(array_unref);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(file_free);
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {commits, settings, changes, files, by_path, progress->cancellable};

    g_ptr_array_set_size(changes, (int)count);
    if (!parallel_run(
            &(Parallel){list_changes, &reading, count, NEIGHBOURS, repo, progress, 0, .to = 0.2},
            error))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        const GArray *changed = changes->pdata[i];
        for (guint k = 0; changed && k < changed->len; k++) {
            const FileChange *change = &g_array_index(changed, FileChange, k);
            want_version(&reading, change->path, &change->after);
            want_version(&reading, change->path, &change->before);
        }
    }
    return parallel_run(
               &(Parallel){read_versions, &reading, files->len, 1, repo, progress, 0.2, .to = 0.95},
               error) &&
           parallel_run(&(Parallel){compare_versions, &reading, count, NEIGHBOURS, NULL, progress,
                                    0.95, .to = 1},
                        error);
}
