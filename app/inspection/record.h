/* An inspection together with the text that it froze, as one person may see it. */
#pragma once

#include "inspection/heirs.h"
#include "inspection/inspection.h"

/* A run of lines that was changed, and not just moved. */
typedef struct {
    Hunk hunk;
    Source *source; /* that holds its new lines; borrowed. NULL if the file is gone */
} Edit;

typedef struct {
    Source *frozen;
    Source *reworked; /* NULL before the rework is frozen, or if it deleted the file */
    GArray *hunks;    /* Hunk, from frozen to reworked. A move is a deletion and an insertion */
    GArray *heirs;    /* Heir; empty if functions were not followed */
    GArray *edits;    /* Edit, in the frozen text's order */
} RecordFile;

typedef struct {
    Inspection *inspection;
    const Participant *viewer; /* NULL for someone who takes no part */
    GHashTable *files;         /* path -> RecordFile, for the scope and each file that is cited */

    char *day;         /* that it is reported as of; by default, that of its last entry */
    char *revision;    /* a commit that the report also looks at, or NULL */
    GHashTable *later; /* then like `files`, with that commit's text as the reworked one */

    /* In one that is followed to a commit: the fixes' commits that its history lacks. Else NULL. */
    GHashTable *absent_fixes;
} Record;

/* Takes the inspection. A Record is counted atomically, and does not change once it is shared. */
Record *record_new(Inspection *inspection, const Participant *viewer);
Record *record_ref(Record *record);
void record_unref(Record *record);

/* Takes the three arguments, of which the last two may be NULL. */
RecordFile *record_file_new(Source *frozen, Source *reworked, GArray *hunks);
void record_file_free(RecordFile *file);

const RecordFile *record_file(const Record *record, const char *path);

/* The paths of the scope and of all notes, defects and escapes, each once. The array borrows
 * them. */
GPtrArray *inspection_cited_paths(const Inspection *inspection);

/* Whether any of these frozen lines is in the scope. */
gboolean inspection_covers(const Inspection *inspection, Place place);

/* The Hunks of the edits whose new lines are in `source`; or with NULL, of all. */
GArray *record_file_changes(const RecordFile *file, const Source *source);

/* How many code lines of the scope in this file the rework changed, added or removed. */
int record_file_reworked_lines(const RecordFile *file, const Inspection *inspection);

/* whereabouts.c */

typedef enum {
    FATE_SAME,
    FATE_CHANGED, /* the place is what stands there now */
    FATE_DELETED, /* the place is the gap: its `last` is `first - 1` */
    FATE_LOST,    /* there is no place, and no source */
} Fate;

extern const Terms fate_terms;

/* What became of frozen lines. It borrows from the file. */
typedef struct {
    Fate fate;
    Place place;
    Source *source;
    const Heir *moved; /* their function, if that was moved */
} Whereabouts;

/* What became of the function that has this frozen line; NULL outside a function. */
const Heir *record_file_heir(const RecordFile *file, int line);

/* `file` may be NULL. */
Whereabouts record_file_locate(const RecordFile *file, Place place);

/* Where frozen lines are at the record's revision, or else in the text that it froze last. If they
 * are not found, there is a path if their file is. Deleted lines have the place of the next. */
Whereabouts record_locate_now(const Record *record, Place place);

/* Just the place, in the reworked text. */
Place record_follow(const Record *record, Place place);

/* "b.c:9, changed", "deleted at b.c:9", "not found; was a.c:7"... */
char *whereabouts_describe(Whereabouts now, Place frozen);

/* doubts.c */

/* A sentence to warn the verifier that the fix left the defect's lines alone, or NULL. */
const char *record_doubt_fix(const Record *record, const Defect *defect);

/* Whether the edit is in the function of a frozen place or, outside one, within ten lines. */
gboolean edit_is_around(const Hunk *edit, const Source *frozen, Place place);

/* Neighbouring edits in a file of the scope that belong to no defect. */
typedef struct {
    Place before; /* `last` is `first - 1` if lines were only added */
    Whereabouts after;
    int removed;
    int added;
    const char *function; /* or NULL */
    gboolean in_scope;
    const Defect *came_with; /* the first whose fix's commit made it, or NULL */
} Stray;

/* An array of Stray, which borrow from the record; those in the scope come first. */
GArray *record_strays(const Record *record);

/* Where to look for it: after the rework, unless the file is gone. It has at least one line. */
Place stray_place(const Stray *stray);

/* "2 lines removed and 1 added in parse(), by the commit that fixes D1." */
char *stray_describe(const Stray *stray);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordFile, record_file_free)
