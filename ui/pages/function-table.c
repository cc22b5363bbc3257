#include "pages/function-table.h"

#include "widgets/parts.h"

enum { TICK = -1 };

typedef struct {
    int order; /* an Order, or TICK */
    int width; /* 0 is as wide as it needs */
    gboolean expands;
} ColumnSpec;

static const ColumnSpec columns[] = {
    {TICK, 0, FALSE},         {ORDER_NAME, 150, TRUE}, {ORDER_COMPLEXITY, 0, FALSE},
    {ORDER_LINES, 58, FALSE}, {ORDER_PATH, 110, TRUE}, {ORDER_STATUS, 80, FALSE},
};

typedef struct {
    GtkListItem *item;
    FaganFunctionList *list;
    int order;
} Cell;

static const SurveyRow *row_of(const Cell *cell)
{
    return fagan_function_list_row(cell->list, gtk_list_item_get_position(cell->item));
}

static char *text_of(const SurveyRow *row, Order order)
{
    switch (order) {
    case ORDER_COMPLEXITY:
        return g_strdup_printf("%d", row->function->complexity);
    case ORDER_LINES:
        return g_strdup_printf("%d", row->function->code_lines);
    case ORDER_NAME:
        return g_utf8_make_valid(row->function->name, -1);
    case ORDER_PATH:
        return g_utf8_make_valid(row->in->file.path, -1);
    default:
        break;
    }
    return g_strdup(term_label(&status_terms, row->status));
}

static void draw_cell(GtkListItem *item)
{
    const Cell *cell = g_object_get_data(G_OBJECT(item), "cell");
    const SurveyRow *row = row_of(cell);
    GtkWidget *child = gtk_list_item_get_child(item);

    if (!row || !child)
        return;
    if (cell->order == TICK) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(child),
                                    fagan_function_list_is_ticked(cell->list, row));
        return;
    }
    g_autofree char *text = text_of(row, cell->order);
    if (cell->order == ORDER_COMPLEXITY)
        badge_show(GTK_LABEL(child), text,
                   badge_style_of_band(band_of_complexity(row->function->complexity)));
    else if (cell->order == ORDER_STATUS)
        gtk_label_set_text(GTK_LABEL(child), row->status == STATUS_NEVER ? "–" : text);
    else
        gtk_label_set_text(GTK_LABEL(child), text);
}

static void on_toggled(GtkCheckButton *check, const Cell *cell)
{
    const SurveyRow *row = row_of(cell);

    if (row)
        fagan_function_list_tick(cell->list, row, gtk_check_button_get_active(check));
}

static GtkWidget *cell_widget_new(Cell *cell)
{
    if (cell->order == TICK) {
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "focusable", FALSE, NULL);
        widget_name(check, "Inspect");
        g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), cell);
        g_signal_connect_object(cell->list, "ticked", G_CALLBACK(draw_cell), cell->item,
                                G_CONNECT_SWAPPED);
        return check;
    }
    if (cell->order == ORDER_COMPLEXITY)
        return g_object_new(GTK_TYPE_LABEL, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                            "width-chars", 3, NULL);
    GtkWidget *text = g_object_new(
        GTK_TYPE_LABEL, "xalign", cell->order == ORDER_LINES ? 1.0F : 0.0F, "ellipsize",
        cell->order == ORDER_PATH ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END, NULL);
    if (cell->order == ORDER_PATH)
        gtk_widget_add_css_class(text, "dim-label");
    return text;
}

static void set_up_cell(GtkListItemFactory *factory, GtkListItem *item, FaganFunctionList *list)
{
    const ColumnSpec *spec = g_object_get_data(G_OBJECT(factory), "column");
    Cell *cell = g_memdup2(&(Cell){item, list, spec->order}, sizeof(Cell));

    g_object_set_data_full(G_OBJECT(item), "cell", cell, g_free);
    gtk_list_item_set_child(item, cell_widget_new(cell));
    g_signal_connect(item, "notify::position", G_CALLBACK(draw_cell), NULL);
    g_signal_connect_object(list, "reordered", G_CALLBACK(draw_cell), item, G_CONNECT_SWAPPED);
}

static void bind_cell(GtkListItemFactory *factory, GtkListItem *item)
{
    draw_cell(item);
}

/* GTK 4.8 does not tell which header was clicked. So a column's sorter sorts nothing: it signs the
 * item that it is given, and the view turns its answer round for a descending order. */
static int sign_items(gconstpointer one, gconstpointer other, gpointer data)
{
    g_object_set_data((GObject *)one, "column", data);
    return -1;
}

Order function_table_order(GtkColumnView *view, gboolean *descending)
{
    g_autoptr(GObject) one = g_object_new(G_TYPE_OBJECT, NULL);
    g_autoptr(GObject) other = g_object_new(G_TYPE_OBJECT, NULL);

    *descending = gtk_sorter_compare(gtk_column_view_get_sorter(view), one, other) >= 0;
    const ColumnSpec *spec = g_object_get_data(one, "column");
    return spec ? spec->order : ORDER_COMPLEXITY;
}

void function_table_scroll_to(GtkColumnView *view, guint position)
{
    GtkWidget *rows = gtk_widget_get_last_child(GTK_WIDGET(view));

    gtk_widget_activate_action(rows, "list.scroll-to-item", "u", position);
}

void function_table_set_up(GtkColumnView *view, FaganFunctionList *list)
{
    for (const ColumnSpec *spec = columns; spec < columns + G_N_ELEMENTS(columns); spec++) {
        GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
        g_autoptr(GtkColumnViewColumn) column =
            gtk_column_view_column_new(term_label(&order_terms, spec->order), factory);
        g_autoptr(GtkCustomSorter) sorter = gtk_custom_sorter_new(sign_items, (gpointer)spec, NULL);

        g_object_set_data(G_OBJECT(factory), "column", (gpointer)spec);
        g_signal_connect(factory, "setup", G_CALLBACK(set_up_cell), list);
        g_signal_connect(factory, "bind", G_CALLBACK(bind_cell), NULL);
        g_object_set(column, "fixed-width", spec->width ? spec->width : -1, "expand", spec->expands,
                     "resizable", spec->expands, "sorter", spec->order == TICK ? NULL : sorter,
                     NULL);
        gtk_column_view_append_column(view, column);
        if (spec->order == ORDER_COMPLEXITY)
            gtk_column_view_sort_by_column(view, column, GTK_SORT_DESCENDING);
    }
}
