/* A text view that shades whole lines. A tag's paragraph background will not do: GTK 4.8 leaves it
 * off empty lines, and can carry it over to lines that do not have the tag. */
#pragma once

#include "widgets/inline-notes.h"

#include <gtksourceview/gtksource.h>

#define FAGAN_TYPE_SHADED_TEXT (fagan_shaded_text_get_type())
G_DECLARE_FINAL_TYPE(FaganShadedText, fagan_shaded_text, FAGAN, SHADED_TEXT, GtkSourceView)

/* The last is a veil over the text. The others lie under it. */
typedef enum {
    SHADE_READ,
    SHADE_PATH,
    SHADE_PLACE,
    SHADE_REMOVED,
    SHADE_ADDED,
    SHADE_OUTSIDE,
    N_SHADES
} Shade;

void fagan_shaded_text_clear(FaganShadedText *self, Shade shade);

/* They are painted over everything else. */
InlineNotes *fagan_shaded_text_notes(FaganShadedText *self);

/* Lines count from 1. */
void fagan_shaded_text_add(FaganShadedText *self, Shade shade, int first, int last);
