/* What the report says of an escaped defect. */
#pragma once

#include "report/report.h"

void add_escapes(Document *document, const Record *record, gboolean with_code);

/* Adds to `facts` where it was, where it was found, and who linked it. */
void report_escape_facts(const Inspection *inspection, const Escape *escape, Table *facts);
