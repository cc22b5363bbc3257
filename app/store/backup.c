#include "store/backup.h"

#include "inspection/error.h"
#include "store/handle.h"
#include "store/sharing.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static gboolean fail_at(const char *path, GError **error)
{
    const char *cause = g_strerror(errno);
    g_autofree char *shown = g_filename_display_name(path);

    return refuse(error, FAGAN_ERROR_FAILED, "“%s” cannot be written: %s. Nothing was changed.",
                  shown, cause);
}

/* It is one transaction on each side. */
static gboolean copy_pages(Db *from, Db *to, GError **error)
{
    sqlite3_backup *backup =
        to->error ? NULL : sqlite3_backup_init(to->handle, "main", from->handle, "main");

    db_note(to, backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(to->handle));
    db_note(to, sqlite3_backup_finish(backup));
    return db_check(to, error);
}

/* The new name lasts through a power cut only once its folder is synced. */
static gboolean rename_for_good(const char *from, const char *to)
{
    g_autofree char *name = g_path_get_dirname(to);

    if (g_rename(from, to) != 0)
        return FALSE;
    const int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return TRUE;
}

static gboolean copy_to_new_file(Db *from, const char *path, GError **error)
{
    g_autofree char *partial = g_strconcat(path, ".XXXXXX", NULL);
    const int file = g_mkstemp_full(partial, O_WRONLY | O_CLOEXEC, 0600);

    if (file < 0)
        return fail_at(path, error);
    close(file);
    g_autoptr(Db) to = db_open(partial);
    if (copy_pages(from, to, error) && (rename_for_good(partial, path) || fail_at(path, error)))
        return TRUE;
    g_unlink(partial);
    return FALSE;
}

static gboolean is_same_file(Db *db, const char *path)
{
    GStatBuf one;
    GStatBuf other;

    return g_stat(sqlite3_db_filename(db->handle, "main"), &one) == 0 &&
           g_stat(path, &other) == 0 && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

static char *id_of(Db *db)
{
    return store_id(&(Store){.db = db});
}

static gboolean may_replace(Store *store, const char *path)
{
    GStatBuf status;

    if (g_lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return TRUE;
    g_autoptr(Db) former = S_ISREG(status.st_mode) ? records_open(path, NULL) : NULL;
    g_autofree char *theirs = former ? id_of(former) : NULL;
    g_autofree char *ours = store_id(store);

    return g_strcmp0(theirs, ours) == 0 && !is_same_file(store->db, path);
}

gboolean store_back_up(Store *store, const char *path, GError **error)
{
    g_autofree char *shown = g_filename_display_name(path);

    if (!may_replace(store, path))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is there already, and is no backup of these records. Give a new name.",
                      shown);
    return copy_to_new_file(store->db, path, error);
}

static Db *open_backup(const Clone *clone, const char *path, GError **error)
{
    g_autofree char *shown = g_filename_display_name(path);
    g_autoptr(GError) failure = NULL;
    g_autoptr(Db) db =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? records_open(path, &failure) : NULL;
    g_autofree char *soundness =
        db ? db_string(db, db_query(db, "PRAGMA integrity_check(1)", "")) : NULL;
    g_autofree char *id = db ? id_of(db) : NULL;

    if (g_error_matches(failure, FAGAN_ERROR, FAGAN_ERROR_NEWER))
        g_propagate_error(error, g_steal_pointer(&failure));
    else if (g_strcmp0(soundness, "ok") != 0 || !id || !g_uuid_string_is_valid(id))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    db || failure ? "“%s” is damaged, or is no backup of Fagan's. Choose another."
                                  : "There is no file “%s”. Give one that “fagan backup” made.",
                    shown);
    else if (!records_match(db, clone, NULL))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "“%s” holds the records of another project. Restore it in a clone of that one.",
                    shown);
    else
        return g_steal_pointer(&db);
    return NULL;
}

static char *name_to_keep(const char *path)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S-%f");

    return g_strconcat(path, ".before-", time, NULL);
}

/* With its rollback journal, which SQLite would otherwise play into the next file of that name. */
static gboolean move_aside(const char *path, char **kept, GError **error)
{
    g_autofree char *journal = g_strconcat(path, "-journal", NULL);

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_free(*kept);
    *kept = name_to_keep(path);
    g_autofree char *kept_journal = g_strconcat(*kept, "-journal", NULL);
    (void)g_rename(journal, kept_journal);
    return g_rename(path, *kept) == 0 || fail_at(*kept, error);
}

/* Where this desktop shares, and whose list of signers it keeps to, are not undone. */
static gboolean replace_present(Store *present, Db *backup, GError **error)
{
    g_autoptr(Remote) remote = store_remote(present);
    g_autofree char *trusted = store_trusted(present);
    const gboolean known = store_check(present, NULL);

    if (!copy_pages(backup, present->db, error))
        return FALSE;
    if (!known)
        return TRUE;
    if (!store_begin(present, error))
        return FALSE;
    store_set_remote(present, remote ? &(Remote){remote->url, remote->project, NULL} : NULL);
    db_run(present->db, "UPDATE project SET trusted = ifnull(trusted, ?)", "t", trusted);
    return store_commit(present, error);
}

gboolean store_restore(Store *present, const Clone *clone, const char *path, char **kept,
                       GError **error)
{
    g_autoptr(Db) backup = open_backup(clone, path, error);

    if (!backup)
        return FALSE;
    if (present && is_same_file(present->db, path))
        return refuse(error, FAGAN_ERROR_INVALID, "That file is the records themselves.");
    if (present) {
        g_autofree char *now = g_strdup(sqlite3_db_filename(present->db->handle, "main"));

        *kept = name_to_keep(now);
        return copy_to_new_file(present->db, *kept, error) &&
               replace_present(present, backup, error);
    }
    g_autofree char *id = id_of(backup);
    g_autofree char *folder = records_folder();
    g_autofree char *target = g_strdup_printf("%s/%s.db", folder, id);
    return (g_mkdir_with_parents(folder, 0700) == 0 || fail_at(folder, error)) &&
           move_aside(target, kept, error) && copy_to_new_file(backup, target, error);
}
