/* Inspections as rows of data, for spreadsheets and scripts. docs/reports.md has the columns. */
#pragma once

#include "inspection/record.h"
#include "report/document.h"

extern const Column defect_columns[], inspection_columns[], function_columns[];

void sheet_add_defect(Table *sheet, const Record *record, const Defect *defect);
void sheet_add_inspection(Table *sheet, const Inspection *inspection);

/* functions.c: each function of the scope, as it was inspected and after rework. */
void sheet_add_functions(Table *sheet, const Record *record);

/* tests.c: a sheet of the attached figures, if there are any. */
void add_tests_sheet(Document *document, const Inspection *inspection);

/* Gives the document all of one inspection's sheets. */
void document_add_sheets(Document *document, const Record *record);
