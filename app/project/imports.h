/* Private to this folder. */
#pragma once

#include "evidence/analysis.h"
#include "project/scope.h"

#include <sys/stat.h>

/* The file that another tool's path means, or NULL. */
const TreeFile *import_find_file(const Selection *selection, const Request *request,
                                 const char *spelled);

/* In microseconds. */
static inline gint64 time_of_change(const struct stat *status)
{
    return status->st_mtim.tv_sec * G_USEC_PER_SEC + status->st_mtim.tv_nsec / 1000;
}

/* accounts.c: stores each Account that fits its file's text, within a transaction. `models` gets
 * one Result of each kind and tool. */
gboolean import_accounts(Selection *selection, const Request *request, const GPtrArray *accounts,
                         GPtrArray *models, Outcome *outcome, GError **error);
