/* The follow-up report of one inspection, and the formats that it is written in. */
#pragma once

#include "inspection/record.h"
#include "report/document.h"

typedef enum {
    DETAIL_SUMMARY,  /* the outcome, people, scope, meetings, figures and departures */
    DETAIL_FINDINGS, /* and every defect, note and checklist answer */
    DETAIL_FULL,     /* and the defects' code, and the journal */
} Detail;

typedef enum { REPORT_HTML, REPORT_TEXT, REPORT_JSON, REPORT_ICS } ReportFormat;

extern const Terms report_format_terms;

Document *report_compose(const Record *record, Detail detail);

/* The same record gives the same bytes. REPORT_ICS is the invitation, which ics.h writes. */
void report_write(const Record *record, ReportFormat format, Detail detail, GString *out);

/* Adds to `facts` what is known of one defect, from its place to its last verification. */
void report_defect_facts(const Inspection *inspection, const Defect *defect, Table *facts);

/* Adds who wrote an entry that is set aside, why it is, and what became of it. */
void report_aside_facts(const Inspection *inspection, const Aside *aside, Table *facts);

/* Adds its size, effort, pace and defects, and the estimate of those that are left. */
void report_figures(const Inspection *inspection, Table *facts);
