#include "priorities/function-table.h"

#include "widgets/parts.h"
#include "widgets/trickle.h"

#include <glib/gi18n.h>

typedef enum {
    CELL_TICK,
    CELL_FUNCTION,
    CELL_RISK,
    CELL_FIGURE,
    CELL_TESTED,
    CELL_LINES,
    CELL_ADVICE,
    CELL_PATH,
    N_CELLS
} CellKind;

typedef struct {
    const char *title;
    int order; /* UNSET where the column does not sort, or sorts by the chosen figure */
    int width;
} ColumnSpec;

/* The last one is never shown. It is there to sort by. */
static const ColumnSpec columns[N_CELLS] = {
    {NULL, UNSET, -1},
    {N_("Function"), ORDER_NAME, 200},
    {N_("Risk"), ORDER_RISK, 54},
    {NULL, UNSET, 84},
    {N_("Tested"), ORDER_UNTESTED, 62},
    {N_("Lines"), ORDER_LINES, 46},
    {N_("Advice"), ORDER_STATUS, 92},
    {NULL, ORDER_PATH, -1},
};

static const Order offered[] = {ORDER_COMPLEXITY, ORDER_COGNITIVE, ORDER_NESTING,  ORDER_CHANGES,
                                ORDER_FIXES,      ORDER_CALLS,     ORDER_CALLERS,  ORDER_PARAMETERS,
                                ORDER_RETURNS,    ORDER_GOTOS,     ORDER_COMMENTS, ORDER_PATH};

struct _FaganFunctionTable {
    AdwBin parent;
    GtkBox *orders;
    GtkColumnView *view;
    GtkLabel *no_match;
    GtkSingleSelection *selection;

    FaganFunctionList *list;
    FaganTrickle *trickle; /* between it and the selection, which keeps it */
    GPtrArray *stale;      /* GtkListItem: cells out of sight that are yet to be drawn again */
    guint drawing;
    GtkColumnViewColumn *columns[N_CELLS];
    GtkColumnViewColumn *sorted_by;
    Order figure;       /* that its column shows */
    gboolean following; /* the selection is being made to follow the list */
};

G_DEFINE_FINAL_TYPE(FaganFunctionTable, fagan_function_table, ADW_TYPE_BIN)

typedef struct {
    GtkListItem *item;
    FaganFunctionTable *table;
    CellKind kind;
    GtkLabel *labels[3];
} Cell;

static const SurveyRow *row_of(const Cell *cell)
{
    return fagan_function_list_row(cell->table->list, gtk_list_item_get_position(cell->item));
}

static void set_valid_text(GtkLabel *label, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    gtk_label_set_text(label, valid);
}

static void draw_figure(GtkLabel *label, const SurveyRow *row, Order figure)
{
    const int number = row_figure(row, figure);
    g_autofree char *text = words_for_figure(number);

    if (figure == ORDER_COMPLEXITY) {
        badge_show(label, text, badge_style_of_band(band_of_complexity(number)));
        return;
    }
    gtk_label_set_text(label, text);
    gtk_widget_set_css_classes(GTK_WIDGET(label),
                               (const char *[]){number == UNSET ? "aside" : "numeric", NULL});
}

/* It is coloured by the complexity that no test ran. */
static void draw_tested(GtkLabel *label, const SurveyRow *row)
{
    g_autofree char *text =
        row->tested == UNSET ? g_strdup("–") : g_strdup_printf("%d%%", row->tested);
    const int untested = row_figure(row, ORDER_UNTESTED) / 100;

    badge_show(label, text,
               untested >= 5 || row->tested == 0 ? (untested >= 10 ? "major" : "minor")
                                                 : (row->tested == 100 ? "good" : NULL));
    if (row->tested == UNSET)
        gtk_widget_set_css_classes(GTK_WIDGET(label), (const char *[]){"aside", NULL});
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), row->tested == UNSET
                                                       ? _("Not measured")
                                                       : _("Of its lines, as tests ran them"));
}

static void draw_advice(const Cell *cell, const SurveyRow *row)
{
    static const char *const advice[] = {N_("Formal"), N_("Walkthrough"), N_("Desk check")};
    const char *status =
        row->status == STATUS_NEVER ? NULL : term_words(&status_terms, row->status);

    label_show(cell->labels[0], row->advice == UNSET ? NULL : _(advice[row->advice]));
    badge_show(cell->labels[1], status || !row->waiver ? status : _("Waived"),
               badge_style_of_status(row->status));
}

static void draw_cell(GtkListItem *item)
{
    const Cell *cell = g_object_get_data(G_OBJECT(item), "cell");
    FaganFunctionList *list = cell->table->list;
    const SurveyRow *row = gtk_list_item_get_child(item) ? row_of(cell) : NULL;
    g_autofree char *text = NULL;

    if (!row)
        return;
    if (cell->kind == CELL_TICK) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(gtk_list_item_get_child(item)),
                                    fagan_function_list_is_ticked(list, row));
    } else if (cell->kind == CELL_FUNCTION) {
        set_valid_text(cell->labels[0], row->function->name);
        gtk_label_set_ellipsize(cell->labels[0], strstr(row->function->name, "::")
                                                     ? PANGO_ELLIPSIZE_START
                                                     : PANGO_ELLIPSIZE_END);
        set_valid_text(cell->labels[1], row->in->file.path);
        text = survey_why(fagan_function_list_survey(list), row);
        gtk_label_set_text(cell->labels[2], text);
    } else if (cell->kind == CELL_RISK) {
        text = g_strdup_printf("%.1f×", row->score);
        gtk_label_set_text(cell->labels[0], text);
    } else if (cell->kind == CELL_TESTED) {
        draw_tested(cell->labels[0], row);
    } else if (cell->kind == CELL_ADVICE) {
        draw_advice(cell, row);
    } else {
        draw_figure(cell->labels[0], row,
                    cell->kind == CELL_LINES ? ORDER_LINES : cell->table->figure);
    }
}

static gboolean draw_stale_cells(gpointer data)
{
    enum { AT_A_TIME = 100 };
    FaganFunctionTable *self = data;

    for (int i = 0; i < AT_A_TIME && self->stale->len > 0; i++) {
        g_autoptr(GtkListItem) item = g_ptr_array_steal_index(self->stale, self->stale->len - 1);
        draw_cell(item);
    }
    self->drawing = self->stale->len > 0 ? self->drawing : 0;
    return self->drawing != 0;
}

static void draw_cell_again(GtkListItem *item)
{
    FaganFunctionTable *self = ((const Cell *)g_object_get_data(G_OBJECT(item), "cell"))->table;

    if (!gtk_list_item_get_child(item) || gtk_widget_get_mapped(gtk_list_item_get_child(item))) {
        draw_cell(item);
        return;
    }
    g_ptr_array_add(self->stale, g_object_ref(item));
    if (!self->drawing)
        self->drawing = g_idle_add(draw_stale_cells, self);
}

static void on_toggled(GtkCheckButton *check, const Cell *cell)
{
    const SurveyRow *row = row_of(cell);

    if (row)
        fagan_function_list_tick(cell->table->list, row, gtk_check_button_get_active(check));
}

static GtkLabel *add_label(GtkBox *box, const char *style, PangoEllipsizeMode ellipsize)
{
    GtkLabel *label =
        g_object_new(GTK_TYPE_LABEL, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_BASELINE,
                     "ellipsize", ellipsize, "css-classes", (const char *[]){style, NULL}, NULL);

    gtk_box_append(box, GTK_WIDGET(label));
    return label;
}

static GtkWidget *cell_widget_new(Cell *cell)
{
    if (cell->kind == CELL_TICK) {
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "focusable", FALSE, NULL);
        widget_name(check, _("Inspect"));
        g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), cell);
        g_signal_connect_object(cell->table->list, "ticked", G_CALLBACK(draw_cell), cell->item,
                                G_CONNECT_SWAPPED);
        return check;
    }
    if (cell->kind != CELL_FUNCTION && cell->kind != CELL_ADVICE) {
        cell->labels[0] = g_object_new(GTK_TYPE_LABEL, "halign", GTK_ALIGN_CENTER, "valign",
                                       GTK_ALIGN_CENTER, "width-chars", 3, NULL);
        return GTK_WIDGET(cell->labels[0]);
    }
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                               GTK_ALIGN_CENTER, NULL);
    if (cell->kind == CELL_ADVICE) {
        cell->labels[0] = add_label(box, "caption", PANGO_ELLIPSIZE_NONE);
        cell->labels[1] = add_label(box, NULL, PANGO_ELLIPSIZE_NONE);
        return GTK_WIDGET(box);
    }
    GtkBox *top = g_object_new(GTK_TYPE_BOX, "spacing", 8, NULL);
    gtk_box_append(box, GTK_WIDGET(top));
    cell->labels[0] = add_label(top, "heading", PANGO_ELLIPSIZE_END);
    cell->labels[1] = add_label(top, "aside", PANGO_ELLIPSIZE_START);
    gtk_label_set_width_chars(cell->labels[1], 9); /* most of a file's name */
    gtk_label_set_xalign(cell->labels[1], 0);
    cell->labels[2] = add_label(box, "aside", PANGO_ELLIPSIZE_END);
    return GTK_WIDGET(box);
}

static void set_up_cell(GtkListItemFactory *factory, GtkListItem *item, FaganFunctionTable *self)
{
    const ColumnSpec *spec = g_object_get_data(G_OBJECT(factory), "column");
    Cell *cell = g_memdup2(&(Cell){item, self, spec - columns, {NULL}}, sizeof(Cell));

    g_object_set_data_full(G_OBJECT(item), "cell", cell, g_free);
    gtk_list_item_set_child(item, cell_widget_new(cell));
    g_signal_connect(item, "notify::position", G_CALLBACK(draw_cell), NULL);
    g_signal_connect_object(self->list, "reordered", G_CALLBACK(draw_cell_again), item,
                            G_CONNECT_SWAPPED);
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

/* GTK 4.8 leaves the arrow on the former column unless the order is cleared first. */
static void sort_by(FaganFunctionTable *self, GtkColumnViewColumn *column, GtkSortType direction)
{
    self->sorted_by = column;
    gtk_column_view_sort_by_column(self->view, NULL, direction);
    gtk_column_view_sort_by_column(self->view, column, direction);
}

static void on_sorted(FaganFunctionTable *self)
{
    g_autoptr(GObject) one = g_object_new(G_TYPE_OBJECT, NULL);
    g_autoptr(GObject) other = g_object_new(G_TYPE_OBJECT, NULL);
    const gboolean descending =
        gtk_sorter_compare(gtk_column_view_get_sorter(self->view), one, other) >= 0;
    const ColumnSpec *spec = g_object_get_data(one, "column");
    gsize i = 0;

    if (!spec)
        return;
    const Order order = spec->order == UNSET ? self->figure : (Order)spec->order;
    for (GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->orders)); button;
         button = gtk_widget_get_next_sibling(button))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), offered[i++] == order);
    /* A number's first click should bring the highest to the top. */
    GtkColumnViewColumn *column = self->columns[spec - columns];
    const gboolean turn =
        column != self->sorted_by && !descending && order != ORDER_NAME && order != ORDER_PATH;
    self->sorted_by = column;
    if (turn)
        sort_by(self, column, GTK_SORT_DESCENDING);
    else
        fagan_function_list_sort(self->list, order, descending);
}

static void on_order_clicked(FaganFunctionTable *self, GtkWidget *button)
{
    gsize i = 0;

    while ((button = gtk_widget_get_prev_sibling(button)))
        i++;
    if (offered[i] == ORDER_PATH) {
        sort_by(self, self->columns[CELL_PATH], GTK_SORT_ASCENDING);
        return;
    }
    self->figure = offered[i];
    gtk_column_view_column_set_title(self->columns[CELL_FIGURE],
                                     term_words(&order_terms, self->figure));
    sort_by(self, self->columns[CELL_FIGURE], GTK_SORT_DESCENDING);
}

static void on_selected(FaganFunctionTable *self)
{
    if (!self->following && !fagan_function_list_is_reordering(self->list))
        fagan_function_list_choose(
            self->list, fagan_function_list_row(
                            self->list, gtk_single_selection_get_selected(self->selection)));
}

static void explain_emptiness(FaganFunctionTable *self)
{
    const Survey *survey = fagan_function_list_survey(self->list);
    const char *reason = NULL;

    if (survey && survey->rows->len == 0)
        reason = survey_require_files(survey, NULL)
                     ? _("These files define no function.")
                     : _("Every file is left out. The button at the top right can rank them too.");
    else if (!fagan_function_list_row(self->list, 0))
        reason =
            _("No ranked function has all those words in its name or path. “Plan an Inspection” "
              "takes any other file.");
    label_show(self->no_match, reason);
}

static void follow_choice(FaganFunctionTable *self)
{
    const guint position = fagan_function_list_position(self->list);
    GtkWidget *rows = gtk_widget_get_last_child(GTK_WIDGET(self->view));

    self->following = TRUE;
    fagan_trickle_reach(self->trickle, position);
    gtk_single_selection_set_selected(self->selection, position);
    self->following = FALSE;
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(rows, "list.scroll-to-item", "u", position);
    explain_emptiness(self);
}

static void offer_tested(FaganFunctionTable *self)
{
    const Survey *survey = fagan_function_list_survey(self->list);

    gtk_column_view_column_set_visible(self->columns[CELL_TESTED], survey && survey->tested);
}

static void toggle_row(FaganFunctionTable *self, guint position)
{
    fagan_function_list_toggle(self->list, fagan_function_list_row(self->list, position));
}

static void add_column(FaganFunctionTable *self, CellKind kind)
{
    const ColumnSpec *spec = &columns[kind];
    GtkListItemFactory *factory = kind == CELL_PATH ? NULL : gtk_signal_list_item_factory_new();
    g_autoptr(GtkColumnViewColumn) column =
        gtk_column_view_column_new(kind == CELL_FIGURE ? term_words(&order_terms, self->figure)
                                   : spec->title       ? _(spec->title)
                                                       : NULL,
                                   factory);
    g_autoptr(GtkCustomSorter) sorter = gtk_custom_sorter_new(sign_items, (gpointer)spec, NULL);

    if (factory) {
        g_object_set_data(G_OBJECT(factory), "column", (gpointer)spec);
        g_signal_connect(factory, "setup", G_CALLBACK(set_up_cell), self);
        g_signal_connect(factory, "bind", G_CALLBACK(bind_cell), NULL);
    }
    g_object_set(column, "fixed-width", spec->width, "expand", kind == CELL_FUNCTION, "visible",
                 kind != CELL_PATH && kind != CELL_TESTED, "sorter",
                 kind == CELL_TICK ? NULL : sorter, NULL);
    gtk_column_view_append_column(self->view, column);
    self->columns[kind] = column;
}

GtkWidget *fagan_function_table_new(FaganFunctionList *list)
{
    FaganFunctionTable *self = g_object_new(FAGAN_TYPE_FUNCTION_TABLE, NULL);

    self->list = list;
    g_autoptr(FaganTrickle) trickle = self->trickle = fagan_trickle_new(G_LIST_MODEL(list));
    gtk_single_selection_set_model(self->selection, G_LIST_MODEL(trickle));
    for (CellKind kind = 0; kind < N_CELLS; kind++)
        add_column(self, kind);
    for (gsize i = 0; i < G_N_ELEMENTS(offered); i++) {
        GtkWidget *button = gtk_toggle_button_new_with_label(term_words(&order_terms, offered[i]));
        gtk_widget_add_css_class(button, "flat");
        gtk_widget_set_tooltip_text(button, _("Sort by this"));
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_order_clicked), self);
        gtk_box_append(self->orders, button);
    }
    sort_by(self, self->columns[CELL_RISK], GTK_SORT_DESCENDING);
    g_signal_connect_swapped(gtk_column_view_get_sorter(self->view), "changed",
                             G_CALLBACK(on_sorted), self);
    g_signal_connect_object(list, "chosen", G_CALLBACK(follow_choice), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(list, "reordered", G_CALLBACK(offer_tested), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

/* Taking the view apart changes its order and its selection. */
static void fagan_function_table_dispose(GObject *object)
{
    FaganFunctionTable *self = FAGAN_FUNCTION_TABLE(object);

    if (adw_bin_get_child(ADW_BIN(self))) {
        g_signal_handlers_disconnect_by_data(gtk_column_view_get_sorter(self->view), self);
        g_signal_handlers_disconnect_by_data(self->selection, self);
        g_clear_handle_id(&self->drawing, g_source_remove);
        g_clear_pointer(&self->stale, g_ptr_array_unref);
        adw_bin_set_child(ADW_BIN(self), NULL);
    }
    G_OBJECT_CLASS(fagan_function_table_parent_class)->dispose(object);
}

static void fagan_function_table_class_init(FaganFunctionTableClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = fagan_function_table_dispose;
    gtk_widget_class_set_template_from_resource(widget,
                                                UI_RESOURCES "priorities/function-table.ui");
    gtk_widget_class_bind_template_child(widget, FaganFunctionTable, orders);
    gtk_widget_class_bind_template_child(widget, FaganFunctionTable, view);
    gtk_widget_class_bind_template_child(widget, FaganFunctionTable, no_match);
    gtk_widget_class_bind_template_child(widget, FaganFunctionTable, selection);
    gtk_widget_class_bind_template_callback(widget, on_selected);
    gtk_widget_class_bind_template_callback(widget, toggle_row);
}

static void fagan_function_table_init(FaganFunctionTable *self)
{
    self->figure = ORDER_COMPLEXITY;
    self->stale = g_ptr_array_new_with_free_func(g_object_unref);
    gtk_widget_init_template(GTK_WIDGET(self));
}
