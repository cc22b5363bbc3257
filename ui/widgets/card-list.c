#include "widgets/card-list.h"

#include "widgets/parts.h"
#include "widgets/trickle.h"

/* A card is kept as one array of texts, which is quick to compare. An empty one is not shown. */
typedef enum { ID, BADGE, BADGE_STYLE, HEADING, STATE, TEXT, FOOTER, ROW_STYLE, N_PARTS } Part;

struct _FaganCardList {
    AdwBin parent;
    GtkListView *view;
    GtkLabel *empty;
    GtkSingleSelection *selection;
    GListStore *cards;
    FaganTrickle *trickle; /* between those and the selection, which keeps it */
    GPtrArray *coming;
    gboolean filling;
    int lines; /* of a text, at most; 0 is any number */
};

G_DEFINE_FINAL_TYPE(FaganCardList, fagan_card_list, ADW_TYPE_BIN)

static const char *const *parts_of(gpointer card)
{
    return g_object_get_data(card, "parts");
}

static const char *const *parts_at(FaganCardList *self, guint position)
{
    g_autoptr(GObject) card = g_list_model_get_item(G_LIST_MODEL(self->cards), position);

    return card ? parts_of(card) : NULL;
}

static void set_up_row(FaganCardList *self, GtkListItem *item)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    GtkWidget *top = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *text = label_new(NULL, NULL);
    GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "ellipsize",
                                      PANGO_ELLIPSIZE_MIDDLE, NULL);
    GtkWidget *state = gtk_label_new(NULL);

    if (self->lines > 0)
        g_object_set(text, "lines", self->lines, "ellipsize", PANGO_ELLIPSIZE_END,
                     "single-line-mode", TRUE, NULL);
    gtk_widget_add_css_class(heading, "heading");
    gtk_widget_add_css_class(state, "aside");
    gtk_box_append(GTK_BOX(top), g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, NULL));
    gtk_box_append(GTK_BOX(top), heading);
    gtk_box_append(GTK_BOX(top), state);
    gtk_box_append(GTK_BOX(row), top);
    gtk_box_append(GTK_BOX(row), text);
    gtk_box_append(GTK_BOX(row), label_new(NULL, "aside"));
    gtk_list_item_set_child(item, row);
}

static void bind_row(FaganCardList *self, GtkListItem *item)
{
    const char *const *parts = parts_of(gtk_list_item_get_item(item));
    GtkWidget *row = gtk_list_item_get_child(item);
    GtkWidget *top = gtk_widget_get_first_child(row);
    GtkWidget *badge = gtk_widget_get_first_child(top);

    badge_show(GTK_LABEL(badge), parts[BADGE], *parts[BADGE_STYLE] ? parts[BADGE_STYLE] : NULL);
    label_show(GTK_LABEL(gtk_widget_get_next_sibling(badge)), parts[HEADING]);
    label_show(GTK_LABEL(gtk_widget_get_last_child(top)), parts[STATE]);
    label_show(GTK_LABEL(gtk_widget_get_next_sibling(top)), parts[TEXT]);
    label_show(GTK_LABEL(gtk_widget_get_last_child(row)), parts[FOOTER]);
    gtk_widget_set_css_classes(row, (const char *[]){"vertical", parts[ROW_STYLE], NULL});
}

static void on_selected(FaganCardList *self)
{
    if (!self->filling)
        g_signal_emit_by_name(self, "selected");
}

static void on_activated(FaganCardList *self, guint position)
{
    g_autofree char *id = g_strdup(parts_at(self, position)[ID]);

    g_signal_emit_by_name(self, "activated", id);
}

void fagan_card_list_describe(FaganCardList *self, const char *name, const char *when_empty)
{
    widget_name(GTK_WIDGET(self->view), name);
    gtk_label_set_text(self->empty, when_empty);
}

void fagan_card_list_open_on_click(FaganCardList *self)
{
    gtk_list_view_set_single_click_activate(self->view, TRUE);
}

void fagan_card_list_limit_lines(FaganCardList *self, int lines)
{
    self->lines = lines;
}

void fagan_card_list_add(FaganCardList *self, const Card *card)
{
    const char *const parts[N_PARTS] = {
        card->id,    card->badge, card->badge_style, card->heading,
        card->state, card->text,  card->footer,      card->settled ? "settled" : "unsettled"};
    GStrv copy = g_new0(char *, N_PARTS + 1);
    GObject *item = g_object_new(G_TYPE_OBJECT, NULL);

    for (Part part = 0; part < N_PARTS; part++)
        copy[part] =
            part == ID ? g_strdup(card->id) : g_utf8_make_valid(parts[part] ? parts[part] : "", -1);
    g_object_set_data_full(item, "parts", copy, (GDestroyNotify)g_strfreev);
    g_ptr_array_add(self->coming, item);
}

static guint position_of(FaganCardList *self, const char *id)
{
    for (guint i = 0; id && i < g_list_model_get_n_items(G_LIST_MODEL(self->cards)); i++) {
        if (g_str_equal(parts_at(self, i)[ID], id))
            return i;
    }
    return GTK_INVALID_LIST_POSITION;
}

static void select_position(FaganCardList *self, guint position)
{
    fagan_trickle_reach(self->trickle, position);
    gtk_single_selection_set_selected(self->selection, position);
}

/* Replaces each run of cards that differs, between the cards that stay. */
static void splice_differences(FaganCardList *self)
{
    const GPtrArray *coming = self->coming;
    g_autoptr(GHashTable) had = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) old = g_ptr_array_new_with_free_func(g_object_unref);
    guint old_done = 0;
    guint done = 0;

    for (GObject *card; (card = g_list_model_get_item(G_LIST_MODEL(self->cards), old->len));) {
        g_ptr_array_add(old, card);
        g_hash_table_insert(had, (char *)parts_of(card)[ID], GUINT_TO_POINTER(old->len));
    }
    for (guint i = 0; i < coming->len; i++) {
        const char *const *parts = parts_of(coming->pdata[i]);
        const guint after = GPOINTER_TO_UINT(g_hash_table_lookup(had, parts[ID]));

        if (after <= old_done || !g_strv_equal(parts, parts_of(old->pdata[after - 1])))
            continue;
        if (after - 1 > old_done || i > done)
            g_list_store_splice(self->cards, done, after - 1 - old_done, coming->pdata + done,
                                i - done);
        old_done = after;
        done = i + 1;
    }
    if (old->len > old_done || coming->len > done)
        g_list_store_splice(self->cards, done, old->len - old_done,
                            coming->len > done ? coming->pdata + done : NULL, coming->len - done);
}

void fagan_card_list_show(FaganCardList *self)
{
    g_autofree char *selected = g_strdup(fagan_card_list_selected(self));

    self->filling = TRUE;
    splice_differences(self);
    select_position(self, position_of(self, selected));
    self->filling = FALSE;
    gtk_widget_set_visible(GTK_WIDGET(self->empty), self->coming->len == 0);
    g_ptr_array_set_size(self->coming, 0);
}

void fagan_card_list_show_afresh(FaganCardList *self)
{
    self->filling = TRUE;
    g_list_store_remove_all(self->cards);
    fagan_card_list_show(self);
    if (fagan_card_list_first(self))
        gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", 0);
}

const char *fagan_card_list_first(FaganCardList *self)
{
    const char *const *parts = parts_at(self, 0);

    return parts ? parts[ID] : NULL;
}

void fagan_card_list_select(FaganCardList *self, const char *id)
{
    const guint position = position_of(self, id);

    select_position(self, position);
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", position);
}

const char *fagan_card_list_selected(FaganCardList *self)
{
    gpointer card = gtk_single_selection_get_selected_item(self->selection);

    return card ? parts_of(card)[ID] : NULL;
}

static void fagan_card_list_finalize(GObject *object)
{
    g_object_unref(FAGAN_CARD_LIST(object)->cards);
    g_ptr_array_unref(FAGAN_CARD_LIST(object)->coming);
    G_OBJECT_CLASS(fagan_card_list_parent_class)->finalize(object);
}

static void fagan_card_list_class_init(FaganCardListClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_card_list_finalize;
    g_signal_new("selected", FAGAN_TYPE_CARD_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("activated", FAGAN_TYPE_CARD_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "widgets/card-list.ui");
    gtk_widget_class_bind_template_child(widget, FaganCardList, view);
    gtk_widget_class_bind_template_child(widget, FaganCardList, empty);
    gtk_widget_class_bind_template_child(widget, FaganCardList, selection);
    gtk_widget_class_bind_template_callback(widget, set_up_row);
    gtk_widget_class_bind_template_callback(widget, bind_row);
    gtk_widget_class_bind_template_callback(widget, on_selected);
    gtk_widget_class_bind_template_callback(widget, on_activated);
}

static void fagan_card_list_init(FaganCardList *self)
{
    self->cards = g_list_store_new(G_TYPE_OBJECT);
    self->coming = g_ptr_array_new_with_free_func(g_object_unref);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(FaganTrickle) trickle = self->trickle = fagan_trickle_new(G_LIST_MODEL(self->cards));
    gtk_single_selection_set_model(self->selection, G_LIST_MODEL(trickle));
}
