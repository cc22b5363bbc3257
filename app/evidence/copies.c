#include "evidence/copies.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct Copy {
    char *original;
    char *folder;
    GHashTable *stamps; /* a path in the copy -> its struct stat when it was as it should be */
};

Copy *copy_new(const char *original, const char *folder)
{
    const Copy copy = {g_strdup(original), g_strdup(folder),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};

    return g_memdup2(&copy, sizeof copy);
}

void copy_free(Copy *copy)
{
    g_free(copy->original);
    g_free(copy->folder);
    g_hash_table_unref(copy->stamps);
    g_free(copy);
}

void remove_wholly(const char *path)
{
    struct stat status;

    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && chmod(path, S_IRWXU) == 0) {
        g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);

        for (const char *name; listing && (name = g_dir_read_name(listing));) {
            g_autofree char *inner = g_build_filename(path, name, NULL);
            remove_wholly(inner);
        }
    }
    (void)remove(path);
}

static void redirect(const Copy *copy, char *bytes, gsize length)
{
    const gsize size = strlen(copy->original);

    for (char *at = bytes; (at = memmem(at, length - (at - bytes), copy->original, size));
         at += size)
        memcpy(at, copy->folder, size); // NOLINT(bugprone-not-null-terminated-result)
}

/* With its times, so that the build tool sees nothing to do. */
static gboolean copy_file(const Copy *copy, const char *from, const char *to,
                          const struct stat *status)
{
    g_autofree char *bytes = S_ISLNK(status->st_mode) ? g_file_read_link(from, NULL) : NULL;
    gsize length = bytes ? strlen(bytes) : 0;

    if (!bytes && !g_file_get_contents(from, &bytes, &length, NULL))
        return FALSE;
    redirect(copy, bytes, length);
    if (S_ISLNK(status->st_mode))
        return symlink(bytes, to) == 0;
    return g_file_set_contents_full(to, bytes, (gssize)length, 0, (int)(status->st_mode & ALLPERMS),
                                    NULL) &&
           utimensat(AT_FDCWD, to, (struct timespec[]){status->st_atim, status->st_mtim}, 0) == 0;
}

static gboolean is_untouched(const Copy *copy, const char *path)
{
    const struct stat *known = g_hash_table_lookup(copy->stamps, path);
    struct stat now;

    return known && lstat(path, &now) == 0 && now.st_mode == known->st_mode &&
           (S_ISDIR(now.st_mode) || (now.st_ino == known->st_ino && now.st_size == known->st_size &&
                                     now.st_mtim.tv_sec == known->st_mtim.tv_sec &&
                                     now.st_mtim.tv_nsec == known->st_mtim.tv_nsec));
}

static gboolean renew(Copy *copy, const char *from, const char *to);

static gboolean renew_folder(Copy *copy, const char *from, const char *to)
{
    g_autoptr(GDir) had = g_dir_open(to, 0, NULL);
    g_autoptr(GDir) wanted = g_dir_open(from, 0, NULL);
    gboolean done = had && wanted;

    for (const char *name; done && (name = g_dir_read_name(had));) {
        g_autofree char *path = g_build_filename(to, name, NULL);
        if (!g_hash_table_contains(copy->stamps, path))
            remove_wholly(path);
    }
    for (const char *name; done && (name = g_dir_read_name(wanted));) {
        g_autofree char *original = g_build_filename(from, name, NULL);
        g_autofree char *path = g_build_filename(to, name, NULL);
        done = renew(copy, original, path);
    }
    return done;
}

static gboolean renew(Copy *copy, const char *from, const char *to)
{
    struct stat status;

    if (!is_untouched(copy, to)) {
        remove_wholly(to);
        if (lstat(from, &status) != 0)
            return FALSE;
        if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode))
            return TRUE;
        if (!(S_ISDIR(status.st_mode) ? mkdir(to, status.st_mode | S_IRWXU) == 0
                                      : copy_file(copy, from, to, &status)) ||
            lstat(to, &status) != 0)
            return FALSE;
        g_hash_table_insert(copy->stamps, g_strdup(to), g_memdup2(&status, sizeof status));
    }
    return !S_ISDIR(((const struct stat *)g_hash_table_lookup(copy->stamps, to))->st_mode) ||
           renew_folder(copy, from, to);
}

gboolean copy_renew(Copy *copy)
{
    return renew(copy, copy->original, copy->folder);
}
