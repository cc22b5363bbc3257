#include "project/disk.h"

#include "inspection/error.h"
#include "metrics/scan.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

GBytes *disk_read(const char *path, GError **error)
{
    struct stat status;
    const char *refusal = NULL;
    char *text = NULL;
    gsize length = 0;

    if (stat(path, &status) != 0 || (S_ISDIR(status.st_mode) && access(path, R_OK) != 0))
        refusal = g_strerror(errno);
    else if (!S_ISREG(status.st_mode))
        refusal = "it is not a regular file";
    else if (status.st_size > SCAN_MAX_BYTES)
        refusal = scan_refusal(NULL, status.st_size);
    if (refusal) {
        g_set_error_literal(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, refusal);
        return NULL;
    }
    return g_file_get_contents(path, &text, &length, error) ? g_bytes_new_take(text, length) : NULL;
}

/* Links to folders are not followed, so the walk ends. */
static void add_folder(GPtrArray *files, const char *folder)
{
    DIR *listing = opendir(folder);

    if (!listing) {
        g_ptr_array_add(files, g_strdup(folder));
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        const gboolean is_source = language_of_path(name) != LANGUAGE_OTHER;
        struct stat status;

        if ((entry->d_type == DT_REG && !is_source) || strcmp(name, ".") == 0 ||
            strcmp(name, "..") == 0 || strcmp(name, ".git") == 0)
            continue;
        g_autofree char *path =
            strcmp(folder, ".") != 0 ? g_build_filename(folder, name, NULL) : g_strdup(name);
        if (entry->d_type != DT_REG && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            add_folder(files, path);
        else if (is_source)
            g_ptr_array_add(files, g_steal_pointer(&path));
    }
    closedir(listing);
}

/* Keeps the first spelling of each path. */
static void drop_repeats(GPtrArray *files)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *here = g_get_current_dir();
    guint kept = 0;

    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = g_steal_pointer(&files->pdata[i]);
        if (g_hash_table_add(seen, g_canonicalize_filename(path, here)))
            files->pdata[kept++] = g_steal_pointer(&path);
    }
    g_ptr_array_set_size(files, (int)kept);
}

static int compare_paths(gconstpointer one, gconstpointer other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

GPtrArray *disk_list_sources(const char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

    for (const char *const *path = paths; *path; path++) {
        struct stat status = {0};

        if (stat(*path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
            g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                        "There is no file or folder “%s”.", *path);
            return NULL;
        }
        if (S_ISDIR(status.st_mode))
            add_folder(files, *path);
        else
            g_ptr_array_add(files, g_strdup(*path));
    }
    if (files->len == 0) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "There are no C or C++ files there.");
        return NULL;
    }
    if (paths[1])
        drop_repeats(files);
    g_ptr_array_sort(files, compare_paths);
    return g_steal_pointer(&files);
}
