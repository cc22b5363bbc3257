/* The fields that planning and changing a plan share. */
#pragma once

#include "forms/form.h"

/* An entry with a button, of that name, that lists the offers. */
GtkEditable *form_add_offered(FaganForm *form, const Field *field, GPtrArray *offers,
                              const char *name);

GtkEditable *form_add_role(FaganForm *form, Kind kind, Role role, const char *person,
                           GPtrArray *people);

/* Inspectors, required or optional. There is always an empty row for one more. Returns what holds
 * the rows. */
GtkWidget *form_add_inspectors(FaganForm *form, GPtrArray *people);

/* The code to inspect: the request's `scope`, shown by the names in its `words` if it has those,
 * and an entry that adds to it. The form's own request must not have that scope. */
void form_add_scope(FaganForm *form, const Request *request, GPtrArray *code);

/* Files to attach. */
void form_add_documents(FaganForm *form, FaganSession *session);

/* An entry criterion, which counts from 0, beside its answers. Their values are "NUMBER=ANSWER". */
GtkWidget *criterion_row_new(const Inspection *inspection, guint index, FaganChoice **answers);
void criterion_show_answer(FaganChoice *answers, const Inspection *inspection, guint index);
