/* How often the tests ran each line. It takes no room where that is not known. */
#pragma once

#include <gtksourceview/gtksource.h>
#include <jansson.h>

#define FAGAN_TYPE_HEAT_GUTTER (fagan_heat_gutter_get_type())
G_DECLARE_FINAL_TYPE(FaganHeatGutter, fagan_heat_gutter, FAGAN, HEAT_GUTTER,
                     GtkSourceGutterRenderer)

/* `results` is a list with each function's, or NULL. */
void fagan_heat_gutter_show(FaganHeatGutter *self, json_t *results);
