/* A report's chart, as a widget. Pointing at a dot names it. */
#pragma once

#include "report/document.h"

#include <gtk/gtk.h>

/* It borrows the block, a chart, for as long as it is shown. */
GtkWidget *chart_view_new(const Block *block);
