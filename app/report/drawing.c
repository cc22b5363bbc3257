#include "report/drawing.h"

#include "report/text.h"

#include <math.h>

enum {
    ROW = 22,
    BAR = 14,
    LETTER = 7, /* about how wide one is */
    PLOT_HEIGHT = 250,
    LEFT = 44,
    RIGHT = 16,
    TOP = 28,
    FOOT = 40,
    TICK_ROOM = 110,
};

static void shape_clear(gpointer shape)
{
    g_free(((Shape *)shape)->text);
}

static void add(Drawing *drawing, ShapeKind kind, Ink ink, double x, double y, double dx, double dy)
{
    g_array_append_vals(drawing->shapes, &(Shape){kind, ink, x, y, dx, dy, NULL, ANCHOR_START}, 1);
}

/* Takes the text. */
static void say(Drawing *drawing, Ink ink, double x, double y, Anchor anchor, char *text)
{
    g_array_append_vals(drawing->shapes, &(Shape){SHAPE_TEXT, ink, x, y, 0, 0, text, anchor}, 1);
}

static void draw_bars(Drawing *drawing, const Chart *chart)
{
    enum { GAP = 8, COUNT_ROOM = 120, MOST_LETTERS = 18 };
    const double left = MIN(MOST_LETTERS * LETTER, drawing->width / 3);
    const double room = MAX(drawing->width - left - COUNT_ROOM, 1);
    double most = 1;

    for (guint i = 0; i < chart->data->len; i++)
        most = MAX(most, chart_datum(chart, i)->y);
    for (guint i = 0; i < chart->data->len; i++) {
        const Datum *datum = chart_datum(chart, i);
        const double top = i * ROW + (ROW - BAR) / 2.0;
        const double length = datum->y > 0 ? MAX(room * datum->y / most, 1) : 0;
        const double baseline = top + BAR - 3;

        say(drawing, INK_TEXT, left - GAP, baseline, ANCHOR_END,
            text_shorten(datum->label, (int)(left / LETTER) + 1));
        add(drawing, SHAPE_BOX, INK_SOFT, left, top, length, BAR);
        add(drawing, SHAPE_BOX, INK_ACCENT, left, top, room * datum->major / most, BAR);
        say(drawing, INK_DIM, left + length + GAP, baseline, ANCHOR_START,
            datum->major > 0 && datum->major < datum->y
                ? g_strdup_printf("%.0f (%d major)", datum->y, datum->major)
                : g_strdup_printf("%.0f%s", datum->y, datum->major > 0 ? " major" : ""));
    }
    add(drawing, SHAPE_LINE, INK_LINE, left, 0, 0, drawing->height);
}

/* From 0 to a round number, in about four round steps. */
typedef struct {
    double step;
    int steps;
    double zero; /* where 0 is */
    double length;
} Scale;

static Scale scale_for(double most, double zero, double length)
{
    static const double factors[] = {1, 2, 5, 10};
    const double rough = (most > 0 ? most : 4) / 5;
    const double power = pow(10, floor(log10(rough)));
    gsize at = 0;

    while (at + 1 < G_N_ELEMENTS(factors) && factors[at] * power < rough)
        at++;
    const double step = factors[at] * power;
    return (Scale){step, (int)ceil(rough * 5 / step), zero, length};
}

static double place_on(const Scale *scale, double value)
{
    return scale->zero + scale->length * MIN(value / (scale->step * scale->steps), 1);
}

static char *tick_of(const Scale *scale, int step)
{
    return g_strdup_printf("%g", step * scale->step);
}

/* The limits of a very small inspection are far apart, and would flatten everything else. */
static Scale draw_levels(Drawing *drawing, const Chart *chart)
{
    double most = chart->centre;
    double highest = 0;

    for (guint i = 0; i < chart->data->len; i++) {
        most = MAX(most, chart_datum(chart, i)->y);
        highest = MAX(highest, chart_datum(chart, i)->high);
    }
    const Scale scale = scale_for(CLAMP(highest, most, 2 * most), drawing->height - FOOT,
                                  TOP + FOOT - drawing->height);
    say(drawing, INK_DIM, 0, DRAWING_TEXT, ANCHOR_START, g_strdup(chart->y_name));
    for (int step = 0; step <= scale.steps; step++) {
        const double y = place_on(&scale, step * scale.step);
        add(drawing, SHAPE_LINE, step ? INK_LINE : INK_DIM, LEFT, y, drawing->width - LEFT - RIGHT,
            0);
        say(drawing, INK_DIM, LEFT - 6, y + 4, ANCHOR_END, tick_of(&scale, step));
    }
    return scale;
}

static void draw_datum(Drawing *drawing, const Chart *chart, const Datum *datum, double x, double y)
{
    enum { CROWDED = 80 };
    const double radius = chart->data->len > CROWDED ? 2 : 3.5;
    const Shape shape = {datum->flagged ? SHAPE_DIAMOND : SHAPE_DOT,
                         datum->flagged ? INK_BAD : INK_ACCENT,
                         x,
                         y,
                         .dx = datum->flagged ? radius * 1.7 : radius,
                         .text =
                             g_strdup_printf("%s: %.*f", datum->label, chart->decimals, datum->y)};

    g_array_append_val(drawing->shapes, shape);
}

static void draw_limits(Drawing *drawing, const Chart *chart, const Scale *levels, double slot)
{
    const double centre = place_on(levels, chart->centre);

    for (guint i = 0; i < chart->data->len; i++) {
        const double top = place_on(levels, chart_datum(chart, i)->high);
        add(drawing, SHAPE_BOX, INK_BAND, LEFT + i * slot, top, slot,
            place_on(levels, chart_datum(chart, i)->low) - top);
    }
    add(drawing, SHAPE_DASHES, INK_DIM, LEFT, centre, slot * chart->data->len, 0);
    say(drawing, INK_DIM, drawing->width - RIGHT, DRAWING_TEXT, ANCHOR_END,
        g_strdup_printf("Dashed: the mean, %.1f. Shaded: the limits", chart->centre));
}

static void draw_line(Drawing *drawing, const Chart *chart)
{
    const Scale levels = draw_levels(drawing, chart);
    const double slot = (drawing->width - LEFT - RIGHT) / MAX(chart->data->len, 1);
    double free_from = LEFT;

    if (chart->centre > 0)
        draw_limits(drawing, chart, &levels, slot);
    for (guint i = 1; i < chart->data->len; i++) {
        const double from = place_on(&levels, chart_datum(chart, i - 1)->y);
        add(drawing, SHAPE_LINE, INK_ACCENT, LEFT + (i - 0.5) * slot, from, slot,
            place_on(&levels, chart_datum(chart, i)->y) - from);
    }
    for (guint i = 0; i < chart->data->len; i++) {
        const Datum *datum = chart_datum(chart, i);
        const double x = LEFT + (i + 0.5) * slot;

        draw_datum(drawing, chart, datum, x, place_on(&levels, datum->y));
        if (x < free_from || x > drawing->width - TICK_ROOM / 3.0)
            continue;
        add(drawing, SHAPE_LINE, INK_DIM, x, levels.zero, 0, 4);
        say(drawing, INK_DIM, x, levels.zero + 18, ANCHOR_MIDDLE, g_strdup(datum->tick));
        free_from = x + TICK_ROOM;
    }
    say(drawing, INK_DIM, drawing->width - RIGHT, drawing->height - 4, ANCHOR_END,
        g_strdup(chart->x_name));
}

static void draw_scatter(Drawing *drawing, const Chart *chart)
{
    const Scale levels = draw_levels(drawing, chart);
    double most = chart->bound;

    for (guint i = 0; i < chart->data->len; i++)
        most = MAX(most, chart_datum(chart, i)->x);
    const Scale across = scale_for(most, LEFT, drawing->width - LEFT - RIGHT);
    for (int step = 0; step <= across.steps; step++)
        say(drawing, INK_DIM, place_on(&across, step * across.step), levels.zero + 18,
            ANCHOR_MIDDLE, tick_of(&across, step));
    say(drawing, INK_DIM, drawing->width - RIGHT, drawing->height - 4, ANCHOR_END,
        g_strdup(chart->x_name));
    if (chart->bound > 0) {
        add(drawing, SHAPE_DASHES, INK_DIM, place_on(&across, chart->bound), TOP, 0,
            -levels.length);
        say(drawing, INK_DIM, drawing->width - RIGHT, DRAWING_TEXT, ANCHOR_END,
            g_strdup_printf("Dashed: the policy's limit, %.0f", chart->bound));
    }
    for (guint i = 0; i < chart->data->len; i++) {
        const Datum *datum = chart_datum(chart, i);
        draw_datum(drawing, chart, datum, place_on(&across, datum->x), place_on(&levels, datum->y));
    }
}

double drawing_height(const Chart *chart)
{
    return chart->kind == CHART_BARS ? chart->data->len * ROW : PLOT_HEIGHT;
}

Drawing *drawing_new(const Chart *chart, double width)
{
    static void (*const drawers[])(Drawing *, const Chart *) = {
        [CHART_BARS] = draw_bars, [CHART_LINE] = draw_line, [CHART_SCATTER] = draw_scatter};
    Drawing *drawing = g_new(Drawing, 1);

    *drawing = (Drawing){g_array_new(FALSE, FALSE, sizeof(Shape)), width, drawing_height(chart)};
    g_array_set_clear_func(drawing->shapes, shape_clear);
    drawers[chart->kind](drawing, chart);
    return drawing;
}

void drawing_free(Drawing *drawing)
{
    g_array_unref(drawing->shapes);
    g_free(drawing);
}
