/* The parts of a report's document, as widgets. */
#pragma once

#include "report/document.h"

#include <gtk/gtk.h>

/* Replaces the box's children. Code is left to the source view. */
void document_view_fill(GtkBox *box, const Document *document);

/* Labels on the left, and their values on the right. */
GtkWidget *facts_view_new(const Table *facts);
