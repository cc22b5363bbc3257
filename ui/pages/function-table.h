/* The columns of the table of functions. */
#pragma once

#include "pages/function-list.h"

#include <gtk/gtk.h>

/* Gives a view of `list` its columns, sorted by complexity. */
void function_table_set_up(GtkColumnView *view, FaganFunctionList *list);

void function_table_scroll_to(GtkColumnView *view, guint position);

/* The order that the column headers ask for. */
Order function_table_order(GtkColumnView *view, gboolean *descending);
