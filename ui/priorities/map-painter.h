/* Paints a treemap. */
#pragma once

#include "priorities/function-list.h"
#include "priorities/tiles.h"

#include <gtk/gtk.h>

typedef enum { PAINT_RISK, PAINT_COMPLEXITY, PAINT_STATUS } Paint;

extern const Terms paint_terms;

/* Fills the widget with what lies in `top`. */
void map_paint(GtkWidget *widget, cairo_t *cairo, const Tile *top, Paint paint,
               FaganFunctionList *list);

/* What lies directly in `top`, as it is painted. */
GArray *map_tiles(GtkWidget *widget, const Tile *top);

/* The function that is painted at that point, or NULL. */
const SurveyRow *map_row_at(GtkWidget *widget, const Tile *top, double x, double y);

/* Markup that says what the colours mean. */
char *map_legend(Paint paint);
