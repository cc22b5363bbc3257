/* The address of a remote, as git takes it. */
#pragma once

#include "git/repo.h"

/* A path as an absolute one; any other URL as it is. */
char *url_resolve(const char *typed, const char *directory);

/* Without its password. */
char *url_for_display(const char *url);

/* Whether the clone has a remote of that URL. */
gboolean repo_has_remote(Repo *repo, const char *url);
