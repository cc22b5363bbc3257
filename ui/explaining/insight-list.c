#include "explaining/insight-list.h"

#include "inspection/row.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganInsightList {
    AdwBin parent;
    GtkWidget *view;
    GtkSingleSelection *selection;
    json_t *answer;
    gboolean findings;
    GArray *insights;
};

G_DEFINE_FINAL_TYPE(FaganInsightList, fagan_insight_list, ADW_TYPE_BIN)

static const Insight *insight_at(FaganInsightList *self, guint position)
{
    return self->insights && position < self->insights->len
               ? &g_array_index(self->insights, Insight, position)
               : NULL;
}

const Insight *fagan_insight_list_selected(FaganInsightList *self)
{
    return insight_at(self, gtk_single_selection_get_selected(self->selection));
}

void fagan_insight_list_show(FaganInsightList *self, json_t *answer, gboolean findings)
{
    if (answer == self->answer && findings == self->findings)
        return;
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    g_clear_pointer(&self->insights, g_array_unref);
    gtk_single_selection_set_model(self->selection, NULL);
    json_decref(self->answer);
    self->answer = json_incref(answer);
    self->findings = findings;
    self->insights = insights_new(answer, findings);
    for (guint i = 0; i < self->insights->len; i++)
        gtk_string_list_append(titles, insight_at(self, i)->title);
    gtk_single_selection_set_model(self->selection, G_LIST_MODEL(titles));
    g_signal_emit_by_name(self, "selected");
}

void fagan_insight_list_select_variable(FaganInsightList *self, const char *name, int line)
{
    for (guint i = self->insights ? self->insights->len : 0; i-- > 0;) {
        const Insight *insight = insight_at(self, i);

        if (json_object_get(insight->row, "definitions") && g_str_equal(insight->title, name) &&
            insight->line <= line) {
            gtk_single_selection_set_selected(self->selection, i);
            gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", i);
            return;
        }
    }
}

static void add_label(GtkBox *box, const char *text, const char *style)
{
    GtkWidget *label = label_new(text, style);

    g_object_set(label, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_box_append(box, label);
}

static void bind_row(FaganInsightList *self, GtkListItem *item)
{
    const guint position = gtk_list_item_get_position(item);
    const Insight *insight = insight_at(self, position);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 1));

    if (position == 0 || !g_str_equal(insight[-1].group, insight->group))
        add_label(box, insight->group, "heading");
    add_label(box, insight->title,
              insight->alarming ? "warning"
                                : (json_object_get(insight->row, "after") ? "diff" : NULL));
    if (json_object_get(insight->row, "path") && *row_text(insight->row, "condition"))
        add_label(box, row_text(insight->row, "condition"), "caption");
    if (*insight->outcome)
        add_label(box, insight->outcome, "aside");
    gtk_list_item_set_child(item, GTK_WIDGET(box));
}

static void on_selected(FaganInsightList *self)
{
    g_signal_emit_by_name(self, "selected");
}

static void on_activated(FaganInsightList *self, guint position)
{
    gtk_single_selection_set_selected(self->selection, position);
    g_signal_emit_by_name(self, "activated");
}

static void fagan_insight_list_finalize(GObject *object)
{
    FaganInsightList *self = FAGAN_INSIGHT_LIST(object);

    g_clear_pointer(&self->insights, g_array_unref);
    json_decref(self->answer);
    G_OBJECT_CLASS(fagan_insight_list_parent_class)->finalize(object);
}

static void fagan_insight_list_class_init(FaganInsightListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_insight_list_finalize;
    g_signal_new("selected", FAGAN_TYPE_INSIGHT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("activated", FAGAN_TYPE_INSIGHT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void fagan_insight_list_init(FaganInsightList *self)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    self->selection =
        g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, NULL);
    self->view = gtk_list_view_new(GTK_SELECTION_MODEL(self->selection), factory);
    g_signal_connect_object(factory, "bind", G_CALLBACK(bind_row), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->selection, "selection-changed", G_CALLBACK(on_selected), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(on_activated), self);
    gtk_widget_add_css_class(self->view, "insights");
    widget_name(self->view, _("Analysis"));
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                   "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
}
