/* The follow-up report of one inspection. */
#pragma once

#include "inspection/record.h"
#include "report/format.h"

typedef enum {
    DETAIL_SUMMARY,  /* the outcome, people, scope, meetings, figures and departures */
    DETAIL_FINDINGS, /* and every defect, note and checklist answer */
    DETAIL_FULL,     /* and the answer, charts, the defects' code, and the journal */
} Detail;

Document *report_compose(const Record *record, Detail detail);

/* In full, with what that format is written from: blocks, sheets or data. */
Document *report_for(const Record *record, Format format);

/* packet.c: the listing and the checklist, for reading on paper. */
Document *packet_compose(const Record *record);

/* Adds to `facts` what is known of one defect, from its place to its last verification. */
void report_defect_facts(const Inspection *inspection, const Defect *defect, Table *facts);

/* Adds who wrote an entry that is set aside, why it is, and what became of it. */
void report_aside_facts(const Inspection *inspection, const Aside *aside, Table *facts);

/* Adds its size, effort, pace and defects, and the estimate of those that are left. */
void report_figures(const Inspection *inspection, Table *facts);
