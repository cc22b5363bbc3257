/* An inspection together with the text that it froze, as one person may see it. */
#pragma once

#include "inspection/inspection.h"
#include "metrics/source.h"

typedef struct {
    Source *frozen;
    Source *reworked; /* NULL before the rework is frozen, or if it deleted the file */
    GArray *hunks;    /* Hunk, from frozen to reworked */
} RecordFile;

typedef struct {
    Inspection *inspection;
    const Participant *viewer; /* NULL for someone who takes no part */
    GHashTable *files;         /* path -> RecordFile, for the scope and each file that is cited */
} Record;

/* Takes the inspection. A Record is counted atomically, and does not change once it is shared. */
Record *record_new(Inspection *inspection, const Participant *viewer);
Record *record_ref(Record *record);
void record_unref(Record *record);

/* Takes the three arguments, of which the last two may be NULL. */
RecordFile *record_file_new(Source *frozen, Source *reworked, GArray *hunks);
void record_file_free(RecordFile *file);

const RecordFile *record_file(const Record *record, const char *path);

/* The paths of the scope and of all notes and defects, each once. The array borrows them. */
GPtrArray *inspection_cited_paths(const Inspection *inspection);

/* Where frozen lines are in the reworked text; no path if there is none. */
Place record_follow(const Record *record, Place place);

/* A sentence to warn the verifier that the rework left the defect's surroundings alone, or NULL. */
const char *record_doubt_fix(const Record *record, const Defect *defect);

/* How many code lines of the scope in this file the rework changed, added or removed. */
int record_file_reworked_lines(const RecordFile *file, const Inspection *inspection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordFile, record_file_free)
