/* Finding, making and checking the file that holds a project's records. */
#include "store/handle.h"

#include "inspection/error.h"
#include "store/sharing.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define APPLICATION_ID 0x4661676E /* "Fagn" */
#define SCHEMA_VERSION 1
#define SCHEMA_RESOURCE "/org/fagan/schema/001-records.sql"

/* Flags, whose sum says how surely a file is a clone's. */
typedef enum { MATCH_NONE = 0, MATCH_DIRECTORY = 1, MATCH_COMMIT = 2 } Match;

static gboolean fail_with_errno(const char *path, GError **error)
{
    const char *cause = g_strerror(errno);
    g_autofree char *shown = g_filename_display_name(path);

    return refuse(error, FAGAN_ERROR_FAILED,
                  "Records cannot be kept in “%s”: %s. Check its permissions, or set XDG_DATA_HOME "
                  "to another folder.",
                  shown, cause);
}

Db *records_open(const char *path, GError **error)
{
    g_autoptr(Db) db = db_open(path);
    const int application = db_integer(db, "PRAGMA application_id");
    const int version = db_integer(db, "PRAGMA user_version");

    if (application != APPLICATION_ID || version < 1)
        db_damaged(db, "the file is not a Fagan database");
    if (!db_check(db, error))
        return NULL;
    if (version > SCHEMA_VERSION) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NEWER,
                    "The records in “%s” were written by a newer Fagan (format %d; this one reads "
                    "%d). Upgrade Fagan to open them.",
                    db->path, version, SCHEMA_VERSION);
        return NULL;
    }
    return g_steal_pointer(&db);
}

int records_match(Db *db, const Clone *clone, GError **error)
{
    g_autoptr(GBytes) directory =
        g_bytes_new_static(clone->git_directory, strlen(clone->git_directory));
    int found = MATCH_NONE;

    if (db_run(db, "SELECT 1 FROM clones WHERE git_directory = ?", "b", directory))
        found |= MATCH_DIRECTORY;
    sqlite3_stmt *landmarks =
        db_query(db, "SELECT commit_id FROM landmarks ORDER BY rowid DESC", "");
    while (!(found & MATCH_COMMIT) && db_row(db, landmarks))
        found |= clone->has_commit(clone->repo, db_text(landmarks, 0)) ? MATCH_COMMIT : MATCH_NONE;
    return db_check(db, error) ? found : MATCH_NONE;
}

/* A file that cannot be read matters only when no other is the clone's: it may be the one. */
static Db *find(const char *folder, const Clone *clone, GError **error)
{
    g_autoptr(GError) unlisted = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &unlisted);
    g_autoptr(GError) unreadable = NULL;
    g_autoptr(Db) best = NULL;
    int best_match = MATCH_NONE;

    if (!listing && !g_error_matches(unlisted, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        fail_with_errno(folder, &unreadable);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, ".db"))
            continue;
        GError **first_error = unreadable ? NULL : &unreadable;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(Db) db = records_open(path, first_error);
        const int found = db ? records_match(db, clone, first_error) : MATCH_NONE;

        if (found > best_match ||
            (best && found == best_match && strcmp(db->path, best->path) < 0)) {
            g_clear_pointer(&best, db_close);
            best = g_steal_pointer(&db);
            best_match = found;
        }
    }
    if (!best && unreadable)
        g_propagate_error(error, g_steal_pointer(&unreadable));
    return g_steal_pointer(&best);
}

void records_write_schema(Db *db, const char *id)
{
    g_autoptr(GBytes) schema = g_resources_lookup_data(SCHEMA_RESOURCE, 0, NULL);
    g_autofree char *marks = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             APPLICATION_ID, SCHEMA_VERSION);

    db_script(db, g_bytes_get_data(schema, NULL));
    db_script(db, marks);
    db_run(db, "INSERT INTO project VALUES (?, NULL)", "t", id);
}

static gboolean write_schema(const char *path, const char *id, const Clone *clone, GError **error)
{
    g_autoptr(Db) db = db_open(path);

    db_script(db, "BEGIN");
    records_write_schema(db, id);
    store_remember(&(Store){.db = db}, clone->git_directory, NULL);
    db_script(db, "COMMIT");
    return db_check(db, error);
}

/* The file gets its real name only when it is whole. */
static Db *make(const char *folder, const Clone *clone, GError **error)
{
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *path = g_strdup_printf("%s/%s.db", folder, id);
    g_autofree char *partial = g_strconcat(path, ".new", NULL);
    const int file = g_open(partial, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);

    if (file < 0) {
        fail_with_errno(folder, error);
        return NULL;
    }
    close(file);
    if (write_schema(partial, id, clone, error) &&
        (g_rename(partial, path) == 0 || fail_with_errno(folder, error)))
        return records_open(path, error);
    g_unlink(partial);
    return NULL;
}

/* The lock keeps two first plans from making two projects. */
static Db *find_or_make(const char *folder, const Clone *clone, GError **error)
{
    g_autoptr(GError) failure = NULL;
    const int lock = g_mkdir_with_parents(folder, 0700) == 0 ? g_open(folder, O_CLOEXEC, 0) : -1;

    if (lock < 0) {
        fail_with_errno(folder, error);
        return NULL;
    }
    flock(lock, LOCK_EX);
    Db *db = find(folder, clone, &failure);
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    else if (!db)
        db = make(folder, clone, error);
    close(lock);
    return db;
}

char *records_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "fagan", NULL);
}

Store *store_open(const Clone *clone, gboolean create, GError **error)
{
    g_autofree char *folder = records_folder();
    const Store store = {.db = create ? find_or_make(folder, clone, error)
                                      : find(folder, clone, error)};

    return store.db ? g_memdup2(&store, sizeof store) : NULL;
}

void store_close(Store *store)
{
    db_close(store->db);
    g_free(store);
}

void store_remember(Store *store, const char *git_directory, const GPtrArray *landmarks)
{
    g_autoptr(GBytes) directory = g_bytes_new_static(git_directory, strlen(git_directory));

    db_run(store->db, "INSERT OR IGNORE INTO clones VALUES (?)", "b", directory);
    for (guint i = 0; landmarks && i < landmarks->len; i++) {
        db_run(store->db, "INSERT OR IGNORE INTO landmarks VALUES (?)", "t", landmarks->pdata[i]);
        if (sqlite3_changes(store->db->handle) > 0)
            store_queue(store, ITEM_LANDMARK, landmarks->pdata[i]);
    }
}
