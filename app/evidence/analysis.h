/* Reads what other tools wrote: analysers' findings, coverage and mutants. */
#pragma once

#include "evidence/account.h"

constexpr int MOST_FINDINGS = 500000;
constexpr gsize MOST_MEGABYTES = 200; /* of JSON or XML */
constexpr gsize MOST_LCOV_MEGABYTES = 1000;

/* All that some files say. */
typedef struct {
    /* Rows of "tool", "path", "line", "rule", "level" and "message". The path is as the file spells
     * it, and is "" with line 0 for a finding that has no place. */
    json_t *findings;
    GPtrArray *accounts;
    GHashTable *index; /* private */
    gint64 written;    /* when the file that is read next was, in microseconds; set by the caller */
} Analysis;

Analysis *analysis_new(void);
void analysis_free(Analysis *analysis);

/* Adds a file of any known format, which may be gzipped. An error's message is a clause. */
gboolean analysis_read(Analysis *analysis, GBytes *bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)
