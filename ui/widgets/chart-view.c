#include "widgets/chart-view.h"

#include "report/columns.h"
#include "report/module/paint.h"
#include "report/text.h"
#include "widgets/parts.h"

#include <math.h>

enum { NEAR = 12, MOST_SPOKEN = 2000 };

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer chart)
{
    g_autoptr(Drawing) drawing = drawing_new(chart, width);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(area), NULL);
    g_autoptr(PangoFontDescription) font = pango_font_description_new();

    pango_font_description_set_absolute_size(font, DRAWING_TEXT * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    paint_drawing(cairo, layout, drawing,
                  adw_style_manager_get_dark(adw_style_manager_get_default()));
}

static gboolean name_nearest(GtkWidget *area, int x, int y, gboolean by_keyboard,
                             GtkTooltip *tooltip, const Chart *chart)
{
    g_autoptr(Drawing) drawing = drawing_new(chart, gtk_widget_get_width(area));
    double least = NEAR;

    for (guint i = 0; i < drawing->shapes->len; i++) {
        const Shape *shape = &g_array_index(drawing->shapes, Shape, i);
        const double distance = hypot(shape->x - x, shape->y - y);

        if (shape->kind == SHAPE_TEXT || !shape->text || distance >= least)
            continue;
        least = distance;
        gtk_tooltip_set_text(tooltip, shape->text);
    }
    return least < NEAR;
}

GtkWidget *chart_view_new(const Block *block)
{
    GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_IMG, "content-height",
                                   (int)drawing_height(block->chart), "has-tooltip", TRUE, NULL);
    g_autoptr(Table) figures = chart_table(block->chart);
    g_autoptr(GString) text = g_string_new(NULL);

    columns_write(figures, (Screen){}, text);
    g_autofree char *spoken = text_shorten(text->str, MOST_SPOKEN);
    widget_name(area, block->text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   spoken, -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, block->chart, NULL);
    g_signal_connect(area, "query-tooltip", G_CALLBACK(name_nearest), block->chart);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
    gtk_box_append(GTK_BOX(card), label_new(block->text, "heading"));
    gtk_box_append(GTK_BOX(card), area);
    return card;
}
