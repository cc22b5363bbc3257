/* Text that is shaped and broken into lines, for paper. The unit is a point. */
#pragma once

#include <pango/pangocairo.h>

typedef enum {
    FONT_TITLE,
    FONT_FIGURE,
    FONT_HEADING,
    FONT_SUBHEADING,
    FONT_LEAD,
    FONT_BODY,
    FONT_CELL,
    FONT_HEADER,
    FONT_SMALL,
    FONT_CODE,
    FONT_CHART, /* in a drawing's units */
    N_FONTS,
} Font;

typedef struct {
    PangoLayoutLine *glyphs;
    float x;
    float baseline; /* these two are from the top of the text */
    float bottom;
} TextLine;

typedef struct {
    PangoLayout *layout;
    double width;
    double height;
    guint n_lines;
    TextLine lines[];
} Text;

typedef struct Typecase Typecase;

Typecase *typecase_new(void);
void typecase_free(Typecase *typecase);

/* The typecase owns it, and sets each text only once. */
const Text *typecase_set(Typecase *typecase, Font font, const char *text, double width);

/* An empty layout, for the caller to free. */
PangoLayout *typecase_layout(Typecase *typecase, Font font);

/* How many of the characters that were set no font has. */
int typecase_unknown(const Typecase *typecase);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Typecase, typecase_free)
