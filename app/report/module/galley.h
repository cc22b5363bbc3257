/* Rows of text, broken into pages. Nothing is painted until all is placed, so that each page can
 * say how many there are. The unit is a point, and x counts from the left margin. */
#pragma once

#include "report/drawing.h"
#include "report/format.h"
#include "report/module/type.h"

enum { MOST_CELLS = 10, NO_INK = N_INKS };

typedef struct {
    const Text *text;
    double x;
    Ink ink;
} Cell;

typedef struct {
    Cell cells[MOST_CELLS];
    guint n_cells;
    double padding; /* above and below */
    double least;   /* height */
    double indent;  /* of its ground and its rule */
    Ink ground;     /* or NO_INK */
    Ink rule;       /* below it; or NO_INK */
} Row;

typedef struct {
    Typecase *typecase;
    double width;      /* between the margins */
    Ink stripe;        /* down the left of whatever is put; or NO_INK */
    const Row *header; /* that each new page starts with; or NULL */

    double y; /* private, from here on */
    double paper_width;
    double paper_height;
    GPtrArray *pages;
} Galley;

Galley *galley_new(Paper paper);
void galley_free(Galley *galley);

static inline Row row_new(double padding)
{
    return (Row){.padding = padding, .ground = (Ink)NO_INK, .rule = (Ink)NO_INK};
}

void row_add(Row *row, const Text *text, double x, Ink ink);
double row_height(const Row *row);

/* A short row goes whole to the next page if it must, and a long one breaks between its lines. */
void galley_put(Galley *galley, const Row *row);

/* Turns the page unless there is that much room. */
void galley_need(Galley *galley, double height);

/* Leaves room, but not at the top of a page. */
void galley_skip(Galley *galley, double height);

/* A box from the present place down. It takes no room. */
void galley_box(Galley *galley, Ink ink, double x, double width, double height);

/* Takes the drawing, which is scaled to the galley's width. */
void galley_draw(Galley *galley, Drawing *drawing);

/* Lists the present place in the reader's outline. */
void galley_bookmark(Galley *galley, const char *name);

gboolean galley_write(Galley *galley, const Document *document, GString *out, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Galley, galley_free)
