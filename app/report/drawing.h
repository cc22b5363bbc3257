/* A chart as plain shapes, so that a page, a PDF and the window show the same one. The unit is a
 * pixel, and text is DRAWING_TEXT of them high. No meaning rests on colour alone. */
#pragma once

#include "report/chart.h"

enum { DRAWING_TEXT = 12 };

typedef enum {
    INK_TEXT,
    INK_DIM,
    INK_LINE,
    INK_ACCENT,
    INK_SOFT, /* the accent, paler */
    INK_BAND, /* and paler still */
    INK_GOOD,
    INK_PENDING,
    INK_BAD,
    INK_TINT, /* these three are grounds for text */
    INK_MARK,
    INK_ADDED,
    N_INKS,
} Ink;

typedef enum {
    SHAPE_BOX,
    SHAPE_LINE,
    SHAPE_DASHES,
    SHAPE_DOT,
    SHAPE_DIAMOND,
    SHAPE_TEXT
} ShapeKind;

typedef enum { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } Anchor;

typedef struct {
    ShapeKind kind;
    Ink ink;
    double x; /* of a corner, an end or the centre; for text, y is the baseline */
    double y;
    double dx; /* to the other corner or end; or the radius */
    double dy;
    char *text; /* of a dot or a diamond, what it stands for */
    Anchor anchor;
} Shape;

typedef struct {
    GArray *shapes;
    double width;
    double height;
} Drawing;

Drawing *drawing_new(const Chart *chart, double width);
void drawing_free(Drawing *drawing);

/* Whatever the width. */
double drawing_height(const Chart *chart);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drawing, drawing_free)
