/* Reads a git repository. Nothing here writes to one, or runs anything from one.
 * A Repo serves one thread at a time. Commits are named by their full hexadecimal ids. */
#pragma once

#include <glib.h>

typedef struct Repo Repo;

typedef struct {
    char *id;
    char *summary;
    char *author;
    gint64 time;
} Commit;

typedef struct {
    guint8 bytes[20];
} ObjectId;

typedef struct {
    char *path;
    ObjectId blob;
} TreeFile;

/* Opens the repository that holds `directory`. */
Repo *repo_open(const char *directory, GError **error);

/* The same repository, for another thread. */
Repo *repo_reopen(const Repo *repo, GError **error);
void repo_free(Repo *repo);

/* The git directory that all of a clone's worktrees share. */
const char *repo_git_directory(const Repo *repo);

/* Ends in a slash. NULL for a bare repository. */
const char *repo_work_directory(const Repo *repo);

char *repo_name(const Repo *repo);

/* "user.name <user.email>", or NULL if no address is set. */
char *repo_user(Repo *repo);

/* `revision` is as git spells them; NULL is HEAD. */
Commit *repo_resolve(Repo *repo, const char *revision, GError **error);
void commit_free(Commit *commit);

/* Quick, but it may miss a commit that was packed since the repository was opened. */
gboolean repo_has_commit(Repo *repo, const char *commit);

/* The commit's regular files, as TreeFile, sorted by path. No symbolic link or submodule. */
GArray *repo_list_files(Repo *repo, const char *commit, GError **error);

/* Searches such a list. */
const TreeFile *tree_find(const GArray *files, const char *path);

GBytes *repo_read(Repo *repo, const TreeFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repo, repo_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Commit, commit_free)
