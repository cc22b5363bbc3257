/* The parts of a report. Each adds nothing where it has nothing to say. Private to this folder. */
#pragma once

#include "report/report.h"

/* "Reader, 2027-03-01 10:00 UTC", and who entered it if that was someone else. */
char *words_for_entry(const Inspection *inspection, const Entry *entry);

/* One that has only its title, its foot and its day. */
Document *document_about(const Record *record);

/* answer.c */
void add_answer(Document *document, const Record *record);

/* corrections.c */
void add_corrections(Document *document, const Record *record);

/* functions.c */
void add_functions(Document *document, const Record *record);

/* summary.c */
void add_headlines(Document *document, const Record *record);
void add_outcome(Document *document, const Record *record);
void add_figures(Document *document, const Record *record);
void add_effort_and_charts(Document *document, const Record *record);
void add_estimate(Document *document, const Record *record);
void add_departures(Document *document, const Record *record);

/* afterwords.c */
void add_trouble(Table *facts, const Inspection *inspection); /* between the desktops */
void add_afterwords(Document *document, const Record *record, gboolean with_asides);

/* plan.c */
void add_participants(Document *document, const Record *record);
void add_scope(Document *document, const Record *record);
void add_meetings(Document *document, const Record *record);
void add_criteria(Document *document, const Record *record);
void add_documents(Document *document, const Record *record);
void add_revisions(Document *document, const Record *record);

/* findings.c */
void add_defects(Document *document, const Record *record, gboolean with_code);
void add_notes(Document *document, const Record *record);
void add_checklist(Document *document, const Record *record);

/* tests.c */
void add_tests(Document *document, const Record *record, gboolean full);

/* sealing.c */
void add_signatures(Document *document, const Record *record);
void add_journal(Document *document, const Record *record);
