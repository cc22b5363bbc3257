/* Which criterion subsumes which, and where a function stands in each. */
#pragma once

#include <gtk/gtk.h>
#include <jansson.h>

/* `criteria` is as `fagan cover` gives them. */
GtkWidget *criteria_chart_new(const json_t *criteria);
