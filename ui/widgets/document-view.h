/* The parts of a report's document, as widgets. */
#pragma once

#include "report/document.h"

#include <gtk/gtk.h>

/* The first heading on that topic, or NULL. */
const char *document_heading(const Document *document, Topic topic);

/* Adds the rest of the blocks on that topic to the box. Code is left to the source view. */
void document_view_add(GtkBox *box, const Document *document, Topic topic);

/* Labels on the left, and their values on the right. */
GtkWidget *facts_view_new(const Table *facts);

/* A chart borrows its block. */
GtkWidget *block_view_new(const Block *block);
