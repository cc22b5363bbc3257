/* Draws with Cairo. The window is built with this too. */
#pragma once

#include "report/drawing.h"

#include <pango/pangocairo.h>

void paint_choose(cairo_t *cairo, Ink ink, gboolean dark);

/* `layout` has a font of DRAWING_TEXT units. */
void paint_drawing(cairo_t *cairo, PangoLayout *layout, const Drawing *drawing, gboolean dark);
