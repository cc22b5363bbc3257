/* An inspection and its other rounds, as one zip that answers an audit by itself. Private to this
 * folder.
 *
 * Every member follows from the entries and the files that they cite. Those are first put in
 * records of their own, a shelf, and the members are made from that. So checking an archive is
 * making it again. */
#pragma once

#include "project/internal.h"
#include "report/module.h"

/* It goes up when the same entries would give other members. */
#define ARCHIVE_FORMAT 1

#define ARCHIVE_MARKER "archive.json"
#define ARCHIVE_SUMS "SHA256SUMS"

gboolean archive_write(Project *project, const char *prefix, GString *out, GError **error);

/* Empty records in memory, of no repository. */
Project *shelf_new(void);

/* The ids of an inspection's rounds, from the first. */
GPtrArray *project_rounds(Project *project, const char *id, GError **error);

/* members.c: the Members of the archive of that inspection, in order. */
GPtrArray *shelf_members(Project *shelf, const char *id, GError **error);

/* A member's line of ARCHIVE_SUMS, without its ending. */
char *member_sum(const Member *member);
