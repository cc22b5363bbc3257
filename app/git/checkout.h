/* A scratch copy of a commit. It borrows the repository's objects, and writes nothing there. */
#pragma once

#include "git/repo.h"

#include <gio/gio.h>

/* With each submodule that the work tree has. `folder` must not exist. */
gboolean checkout_make(const Repo *repo, const char *commit, const char *folder,
                       GCancellable *cancellable, GError **error);
