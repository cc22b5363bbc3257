#include "store/cache.h"

#include "inspection/error.h"
#include "store/db.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

enum { BUSY_MILLISECONDS = 1000, UNUSED_DAYS = 90 };

struct Cache {
    char *path;
    Db *db;
    GPtrArray *unwritten; /* GBytes: a key, its value, a key... */
};

static int checksum(GBytes *key, GBytes *value)
{
    return (int)((g_bytes_hash(key) * 31 + g_bytes_hash(value)) & G_MAXINT);
}

static void connect_to(Cache *cache)
{
    /* Only a new file is opened here, since closing one drops the locks that SQLite has on it. */
    const int file = g_open(cache->path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);

    if (file >= 0)
        close(file);
    cache->db = db_open(cache->path);
    if (!cache->db->error)
        sqlite3_busy_timeout(cache->db->handle, BUSY_MILLISECONDS);
    db_script(cache->db,
              "PRAGMA synchronous = OFF;"
              "CREATE TABLE IF NOT EXISTS results"
              " (key BLOB PRIMARY KEY, value BLOB NOT NULL, checksum INTEGER NOT NULL) STRICT;"
              "BEGIN");
}

/* One wrong bit in its header makes a database read-only. */
static gboolean is_damaged(const Cache *cache)
{
    return g_error_matches(cache->db->error, FAGAN_ERROR, FAGAN_ERROR_DAMAGED) ||
           sqlite3_errcode(cache->db->handle) == SQLITE_READONLY;
}

/* Other clones, settings and releases leave files behind. */
static void remove_unused(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    const gint64 oldest = (g_get_real_time() - UNUSED_DAYS * G_TIME_SPAN_DAY) / G_USEC_PER_SEC;

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;

        if (g_str_has_suffix(name, ".cache") && g_stat(path, &status) == 0 &&
            status.st_mtime < oldest)
            g_unlink(path);
    }
}

Cache *cache_open(const char *subject)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "fagan", NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, subject, -1);
    Cache *cache = g_new(Cache, 1);

    cache->path = g_strdup_printf("%s/%.32s.cache", folder, name);
    cache->unwritten = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_mkdir_with_parents(folder, 0700);
    if (g_utime(cache->path, NULL) != 0)
        remove_unused(folder);
    connect_to(cache);
    return cache;
}

GBytes *cache_get(Cache *cache, GBytes *key)
{
    sqlite3_stmt *query =
        db_query(cache->db, "SELECT value, checksum FROM results WHERE key = ?", "b", key);
    g_autoptr(GBytes) value = db_row(cache->db, query) ? db_bytes(query, 0) : NULL;

    return value && sqlite3_column_int(query, 1) == checksum(key, value) ? g_steal_pointer(&value)
                                                                         : NULL;
}

void cache_end_reading(Cache *cache)
{
    if (!cache->db->error && db_check(cache->db, NULL) &&
        !sqlite3_get_autocommit(cache->db->handle))
        db_script(cache->db, "COMMIT");
}

void cache_put(Cache *cache, GBytes *key, GBytes *value)
{
    g_ptr_array_add(cache->unwritten, g_bytes_ref(key));
    g_ptr_array_add(cache->unwritten, g_bytes_ref(value));
}

static void write_out(Cache *cache)
{
    GBytes **items = (GBytes **)cache->unwritten->pdata;

    if (cache->db->error || cache->unwritten->len == 0)
        return;
    cache_end_reading(cache);
    db_script(cache->db, "BEGIN IMMEDIATE");
    for (guint i = 0; i < cache->unwritten->len; i += 2)
        db_run(cache->db, "INSERT OR REPLACE INTO results VALUES (?, ?, ?)", "bbi", items[i],
               items[i + 1], checksum(items[i], items[i + 1]));
    db_script(cache->db, "COMMIT");
}

void cache_close(Cache *cache)
{
    write_out(cache);
    if (is_damaged(cache)) {
        db_close(cache->db);
        g_unlink(cache->path);
        connect_to(cache);
        write_out(cache);
    }
    db_close(cache->db);
    g_ptr_array_unref(cache->unwritten);
    g_free(cache->path);
    g_free(cache);
}
