/* Commits one at a time, and the files that each changed: what a long walk through history needs,
 * and no more. */
#pragma once

#include "git/repo.h"

typedef struct {
    gint64 time;
    GArray *parents; /* ObjectId */
    char *message;
} LogEntry;

/* An id of zeros stands for a file that does not exist. */
typedef struct {
    char *path;
    ObjectId before;
    ObjectId after;
} FileChange;

/* Whether a path is of interest. A folder's path ends in a slash. */
typedef gboolean PathFilter(const char *path, gconstpointer data);

/* FALSE if the repository does not have that commit. */
gboolean repo_log_entry(Repo *repo, const ObjectId *commit, LogEntry *entry);
void log_entry_clear(LogEntry *entry);

/* The regular files that differ from the first parent's, as FileChange. NULL if the repository
 * lacks that parent or a tree. */
GArray *repo_changed_files(Repo *repo, const ObjectId *commit, PathFilter *filter,
                           gconstpointer data);

/* Without unpacking it. -1 if the repository lacks it. */
gssize repo_blob_size(Repo *repo, const ObjectId *blob);

ObjectId object_id_parse(const char *hex);
char *object_id_format(const ObjectId *id);
gboolean object_id_is_zero(const ObjectId *id);
guint object_id_hash(gconstpointer id);
gboolean object_id_equal(gconstpointer one, gconstpointer other);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LogEntry, log_entry_clear)
