#include "report/module/galley.h"

#include "inspection/error.h"
#include "report/module/paint.h"
#include "report/text.h"

#include <cairo-pdf.h>

enum {
    SIDE = 54,
    HEAD = 54,
    FOOT = 62,
    STRIPE = 2,
    SHORT_ROW = 90,   /* which is never broken */
    LEAST_PIECE = 30, /* of a longer one */
    MOST_LETTERS = 200,
};

typedef struct {
    Ink ink;
    double x;
    double y;
    double width;
    double height;
} Box;

typedef struct {
    PangoLayoutLine *glyphs; /* or */
    Drawing *drawing;        /* or */
    char *bookmark;
    double x;
    double y;
    Ink ink;
} Mark;

typedef struct {
    GArray *boxes;
    GArray *marks;
} Page;

static void mark_clear(gpointer data)
{
    Mark *mark = data;

    g_clear_pointer(&mark->drawing, drawing_free);
    g_free(mark->bookmark);
}

static void page_free(gpointer data)
{
    Page *page = data;

    g_array_unref(page->boxes);
    g_array_unref(page->marks);
    g_free(page);
}

static Page *last_page(const Galley *galley)
{
    return galley->pages->pdata[galley->pages->len - 1];
}

static double room_left(const Galley *galley)
{
    return galley->paper_height - HEAD - FOOT - galley->y;
}

static void turn_page(Galley *galley)
{
    const Page page = {g_array_new(FALSE, FALSE, sizeof(Box)),
                       g_array_new(FALSE, FALSE, sizeof(Mark))};

    g_array_set_clear_func(page.marks, mark_clear);
    g_ptr_array_add(galley->pages, g_memdup2(&page, sizeof page));
    galley->y = 0;
    if (galley->header)
        galley_put(galley, galley->header);
}

Galley *galley_new(Paper paper)
{
    static const double sizes[][2] = {[PAPER_A4] = {595.28, 841.89}, [PAPER_LETTER] = {612, 792}};
    Galley *galley = g_new(Galley, 1);

    *galley = (Galley){.typecase = typecase_new(),
                       .width = sizes[paper][0] - 2 * SIDE,
                       .stripe = (Ink)NO_INK,
                       .paper_width = sizes[paper][0],
                       .paper_height = sizes[paper][1],
                       .pages = g_ptr_array_new_with_free_func(page_free)};
    turn_page(galley);
    return galley;
}

void galley_free(Galley *galley)
{
    g_ptr_array_unref(galley->pages);
    typecase_free(galley->typecase);
    g_free(galley);
}

/* One that goes on from a recent one lengthens that, since viewers show a seam between two. */
void galley_box(Galley *galley, Ink ink, double x, double width, double height)
{
    enum { RECENT = 4 };
    GArray *boxes = last_page(galley)->boxes;

    if ((int)ink == NO_INK)
        return;
    for (guint back = 1; back <= MIN(boxes->len, RECENT); back++) {
        Box *box = &g_array_index(boxes, Box, boxes->len - back);
        if (box->ink == ink && box->x == x && box->width == width &&
            G_APPROX_VALUE(box->y + box->height, galley->y, 0.01)) {
            box->height += height;
            return;
        }
    }
    g_array_append_vals(boxes, &(Box){ink, x, galley->y, width, height}, 1);
}

static void advance(Galley *galley, double height)
{
    galley_box(galley, galley->stripe, 0, STRIPE, height);
    galley->y += height;
}

void galley_need(Galley *galley, double height)
{
    if (height > room_left(galley) && galley->y > 0)
        turn_page(galley);
}

void galley_skip(Galley *galley, double height)
{
    if (galley->y > 0)
        advance(galley, CLAMP(room_left(galley), 0, height));
}

void row_add(Row *row, const Text *text, double x, Ink ink)
{
    row->cells[row->n_cells++] = (Cell){text, x, ink};
}

double row_height(const Row *row)
{
    double height = 0;

    for (guint i = 0; i < row->n_cells; i++)
        height = MAX(height, row->cells[i].text->height);
    return MAX(height + 2 * row->padding, row->least);
}

/* Puts the lines from `*next` on that fit, and at least one. Returns their height. */
static double put_lines(Galley *galley, const Cell *cell, double padding, guint *next)
{
    const TextLine *lines = cell->text->lines;
    const guint first = *next;
    const double top = first > 0 ? lines[first - 1].bottom : 0;
    const double room = room_left(galley) - 2 * padding + 0.01;

    for (; *next < cell->text->n_lines && (*next == first || lines[*next].bottom - top <= room);
         ++*next) {
        const Mark mark = {lines[*next].glyphs, .x = cell->x + lines[*next].x,
                           .y = galley->y + padding + lines[*next].baseline - top,
                           .ink = cell->ink};
        if (mark.glyphs->length > 0)
            g_array_append_val(last_page(galley)->marks, mark);
    }
    return *next > first ? lines[*next - 1].bottom - top : 0;
}

void galley_put(Galley *galley, const Row *row)
{
    const double whole = row_height(row);
    guint next[MOST_CELLS] = {0};

    galley_need(galley, whole <= SHORT_ROW ? whole : LEAST_PIECE + 2 * row->padding);
    for (gboolean more = TRUE; more;) {
        double height = 0;

        more = FALSE;
        for (guint i = 0; i < row->n_cells; i++) {
            const double taken = put_lines(galley, &row->cells[i], row->padding, &next[i]);
            height = MAX(height, taken);
            more |= next[i] < row->cells[i].text->n_lines;
        }
        height = MAX(height + 2 * row->padding, row->least);
        galley_box(galley, row->ground, row->indent, galley->width - row->indent, height);
        advance(galley, height);
        if (more)
            turn_page(galley);
    }
    galley_box(galley, row->rule, row->indent, galley->width - row->indent, 0.5);
}

void galley_draw(Galley *galley, Drawing *drawing)
{
    const double height = drawing->height * galley->width / drawing->width;

    galley_need(galley, height);
    g_array_append_vals(last_page(galley)->marks, &(Mark){.drawing = drawing, .y = galley->y}, 1);
    advance(galley, height);
}

void galley_bookmark(Galley *galley, const char *name)
{
    g_array_append_vals(last_page(galley)->marks,
                        &(Mark){.bookmark = text_shorten(name, MOST_LETTERS), .y = galley->y}, 1);
}

static void paint_mark(Galley *galley, cairo_t *cairo, const Mark *mark, guint page)
{
    if (mark->glyphs) {
        paint_choose(cairo, mark->ink, FALSE);
        cairo_move_to(cairo, mark->x, mark->y);
        pango_cairo_show_layout_line(cairo, mark->glyphs);
    } else if (mark->drawing) {
        g_autoptr(PangoLayout) layout = typecase_layout(galley->typecase, FONT_CHART);
        const double scale = galley->width / mark->drawing->width;

        cairo_save(cairo);
        cairo_new_path(cairo);
        cairo_translate(cairo, 0, mark->y);
        cairo_scale(cairo, scale, scale);
        paint_drawing(cairo, layout, mark->drawing, FALSE);
        cairo_restore(cairo);
    } else {
        g_autofree char *link =
            g_strdup_printf("page=%u pos=[0 %d]", page + 1, (int)mark->y + HEAD);
        cairo_pdf_surface_add_outline(cairo_get_target(cairo), CAIRO_PDF_OUTLINE_ROOT,
                                      mark->bookmark, link, 0);
    }
}

static void paint_foot(Galley *galley, cairo_t *cairo, const char *foot, guint page)
{
    g_autofree char *number = g_strdup_printf("Page %u of %u", page + 1, galley->pages->len);
    const Text *left = typecase_set(galley->typecase, FONT_SMALL, foot, galley->width);
    const Text *right = typecase_set(galley->typecase, FONT_SMALL, number, galley->width);
    const double y = galley->paper_height - HEAD - FOOT / 2.0;

    paint_mark(galley, cairo, &(Mark){left->lines[0].glyphs, .y = y, .ink = INK_DIM}, page);
    paint_mark(
        galley, cairo,
        &(Mark){right->lines[0].glyphs, .x = galley->width - right->width, .y = y, .ink = INK_DIM},
        page);
}

static void paint_page(Galley *galley, cairo_t *cairo, const Page *page, guint number)
{
    cairo_new_path(cairo);
    for (guint i = 0; i < page->boxes->len; i++) {
        const Box *box = &g_array_index(page->boxes, Box, i);

        paint_choose(cairo, box->ink, FALSE);
        cairo_rectangle(cairo, box->x, box->y, box->width, box->height);
        cairo_fill(cairo);
    }
    for (guint i = 0; i < page->marks->len; i++)
        paint_mark(galley, cairo, &g_array_index(page->marks, Mark, i), number);
}

static cairo_status_t append(void *out, const unsigned char *bytes, unsigned length)
{
    g_string_append_len(out, (const char *)bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

gboolean galley_write(Galley *galley, const Document *document, GString *out, GError **error)
{
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(append, out, galley->paper_width, galley->paper_height);
    cairo_t *cairo = cairo_create(surface);
    g_autofree char *title = text_shorten(document->title, MOST_LETTERS);
    g_autofree char *made =
        g_strconcat(document->day ? document->day : "1970-01-01", "T00:00:00Z", NULL);

    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Fagan");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, made);
    cairo_translate(cairo, SIDE, HEAD);
    for (guint page = 0; page < galley->pages->len; page++) {
        paint_page(galley, cairo, galley->pages->pdata[page], page);
        paint_foot(galley, cairo, document->foot, page);
        cairo_show_page(cairo);
    }
    cairo_surface_finish(surface);
    const cairo_status_t status =
        cairo_status(cairo) ? cairo_status(cairo) : cairo_surface_status(surface);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return !status || refuse(error, FAGAN_ERROR_FAILED, "The PDF cannot be made: %s. Try HTML.",
                             cairo_status_to_string(status));
}
