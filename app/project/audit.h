/* Checking each journal of some records: hashes, signatures, files and tables. Private to this
 * folder. */
#pragma once

#include "inspection/wording.h"
#include "project/internal.h"

typedef struct {
    Project *project;
    const char *expected; /* a closing hash, until an inspection proves to have it */
    Outcome *outcome;

    GPtrArray *faults;            /* sentences */
    gboolean mendable;            /* some are in the tables, which can be written anew */
    char outranked[SHORT_ID + 1]; /* the inspection in which that close lost to another */
    int inspections;
    int entries;
    int signatures;
    Store *scratch; /* private */
} Audit;

Audit audit_new(Project *project, const char *expected, Outcome *outcome);
void audit_clear(Audit *audit);

#define add_fault(audit, ...) g_ptr_array_add((audit)->faults, g_strdup_printf(__VA_ARGS__))

gboolean audit_journals(Audit *audit, GError **error);

/* FALSE if there are faults, or the hash was not found. `subject` is "The records", and `advice`
 * says what to do about faults. */
gboolean audit_passes(const Audit *audit, const char *subject, const char *advice, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Audit, audit_clear)
