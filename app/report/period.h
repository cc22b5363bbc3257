/* What a project's inspections came to over some time: its trends, and its follow-up report.
 * Practice is never added. Nothing here is about a person, but for whom a defect waits. */
#pragma once

#include "inspection/statistics.h"
#include "report/sheets.h"
#include "report/tally.h"

/* An inspection that has agreed its defects. */
typedef struct {
    const char *title;
    const char *day;
    Kind kind;
    gboolean second_round;
    Statistics figures;
} Digest;

/* What one checklist question has found. */
typedef struct {
    const char *text;
    int asked;
    Count found;
} Yield;

typedef struct {
    char *project;
    char *since; /* days; NULL is from the first */
    char *until;
    int fastest; /* the pace above which policy warns */

    /* The code at `commit`: all its code lines in functions, by Status; and those that are waived.
     */
    char *commit;
    int lines[STATUS_INSPECTED + 1];
    int waived;
    char *unmeasured; /* why there are no such figures, or NULL */

    /* Sheets. */
    Table *inspections; /* that were under way in the period */
    Table *defects;     /* that are outstanding at its end, whenever they were found */
    Table *escapes;
    Table *functions; /* that are inspected, reviewed, changed or waived */
    Table *shares;

    GArray *digests;
    GHashTable *yields;  /* a question's text -> Yield */
    GHashTable *carried; /* "INSPECTION LABEL" of each deferral that a later inspection took up */
    Tally tally;
    GStringChunk *texts;
} Period;

Period *period_new(const char *project, const char *since, const char *until);
void period_free(Period *period);

/* In the order in which they were planned. One from before the period still adds its escapes. */
void period_add(Period *period, const Inspection *inspection);

/* Its Defects that belong in the follow-up report, in an array that borrows them. A deferral that a
 * later inspection took up belongs only there, which is known once all are added. */
GPtrArray *period_outstanding(const Period *period, const Inspection *inspection);

void period_add_function(Period *period, const char *path, const Function *function, Status status,
                         const char *waived_because);

/* How many of the code lines at a commit had been inspected by that day. */
void period_add_share(Period *period, const char *day, const char *commit, int lines,
                      int inspected);

/* A document with the period's title and foot, and then with its data. `kind` names it there. */
Document *period_document(const Period *period, const char *title);
void period_finish(const Period *period, Document *document, const char *kind);

/* Gives the document a copy of one of the period's sheets. */
Table *document_copy_sheet(Document *document, const char *name, const Table *sheet);

/* "The parser (1a2b3c4d)" */
char *words_for_inspection(const char *title, const char *id);

/* trends.c. The sections are also the end of the follow-up report. */
Document *trends_compose(const Period *period);
void trends_add_sections(const Period *period, Document *document);

/* follow-up.c */
Document *follow_up_compose(const Period *period);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Period, period_free)
