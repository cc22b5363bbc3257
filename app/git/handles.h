/* libgit2's handles, and what this folder's files share. Private to it. */
#pragma once

#include "git/repo.h"

#include <git2.h>

struct Repo {
    git_repository *handle;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_blob, git_blob_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_commit, git_commit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_config, git_config_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_diff, git_diff_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_index, git_index_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_mailmap, git_mailmap_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_object, git_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb, git_odb_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb_object, git_odb_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_signature, git_signature_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree, git_tree_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree_entry, git_tree_entry_free)

/* Starts libgit2, once. */
void libgit2_start(void);

/* What “git config” prints for the options. libgit2 misses some of the files that git reads. */
char *repo_config(const Repo *repo, const char *option, const char *key);

/* Each gives NULL if it is not there. */
git_commit *repo_lookup_commit(Repo *repo, const char *commit);
git_tree *repo_lookup_tree(Repo *repo, const char *commit);

gboolean is_regular_file(const git_tree_entry *entry);
Commit *commit_describe(git_commit *commit);
