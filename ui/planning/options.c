#include "planning/options.h"

#include "inspection/guide.h"
#include "inspection/wording.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

#define USUAL_CHECKLIST "c"

static GtkCheckButton *kind_button_new(Kind kind, gboolean advised)
{
    GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *name = label_new(term_words(&kind_terms, kind), "heading");
    GtkWidget *line = label_new(guide_kind(kind), "caption");
    GtkWidget *badge = gtk_label_new(NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", card, NULL);

    badge_show(GTK_LABEL(badge), advised ? _("Advised") : NULL, "busy");
    gtk_widget_set_tooltip_text(badge,
                                _("By the ranking, for the riskiest of the ticked functions"));
    gtk_label_set_wrap(GTK_LABEL(name), FALSE);
    g_object_set(line, "width-chars", 32, "max-width-chars", 32, "hexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(heading), name);
    gtk_box_append(GTK_BOX(heading), badge);
    gtk_box_append(GTK_BOX(card), heading);
    gtk_box_append(GTK_BOX(card), line);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   term_words(&kind_terms, kind),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, guide_kind(kind), -1);
    return GTK_CHECK_BUTTON(button);
}

void form_add_kinds(FaganForm *form, const char *advised)
{
    const int advice = advised ? term_parse(&kind_terms, advised, NULL) : UNSET;
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "homogeneous", TRUE, NULL);
    GtkCheckButton *first = NULL;

    gtk_widget_add_css_class(row, "kinds");
    fagan_form_add_widget(form, row);
    for (int kind = KIND_DESK_CHECK; kind >= KIND_FORMAL; kind--) {
        GtkCheckButton *button = kind_button_new(kind, kind == advice);

        gtk_check_button_set_group(button, first);
        gtk_check_button_set_active(button, kind == (advice == UNSET ? KIND_FORMAL : advice));
        gtk_box_append(GTK_BOX(row), GTK_WIDGET(button));
        fagan_form_bind(form, &(Field){.slot = SLOT(kind), .initial = term_name(&kind_terms, kind)},
                        button);
        first = first ? first : button;
    }
}

static void name_chosen(GtkMenuButton *button)
{
    GtkWidget *list = g_object_get_data(G_OBJECT(button), "list");
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    guint questions = 0;

    for (GtkWidget *check = gtk_widget_get_first_child(list); check;
         check = gtk_widget_get_next_sibling(check)) {
        if (!gtk_check_button_get_active(GTK_CHECK_BUTTON(check)))
            continue;
        g_ptr_array_add(titles, g_object_get_data(G_OBJECT(check), "title"));
        questions += GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(check), "questions"));
    }
    g_autofree char *names = words_for_list(titles);
    g_autofree char *text =
        titles->len ? g_strdup_printf(ngettext("%s · %u question", "%s · %u questions", questions),
                                      names, questions)
                    : g_strdup(_("None"));
    gtk_label_set_text(GTK_LABEL(gtk_menu_button_get_child(button)), text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text, -1);
}

static GtkWidget *checklist_button_new(const Checklist *checklist)
{
    const guint count = checklist->questions->len;
    g_autofree char *text = g_strdup_printf(
        ngettext("%s (%u question)", "%s (%u questions)", count), checklist->title, count);
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", text, "active",
                                    g_str_equal(checklist->name, USUAL_CHECKLIST), NULL);

    g_object_set_data_full(G_OBJECT(check), "title", g_strdup(checklist->title), g_free);
    g_object_set_data(G_OBJECT(check), "questions", GUINT_TO_POINTER(count));
    return check;
}

static int usual_first_then_by_title(gconstpointer one, gconstpointer other)
{
    const Checklist *left = *(const Checklist *const *)one;
    const Checklist *right = *(const Checklist *const *)other;
    const int usual =
        g_str_equal(right->name, USUAL_CHECKLIST) - g_str_equal(left->name, USUAL_CHECKLIST);

    return usual ? usual : g_utf8_collate(left->title, right->title);
}

void form_add_checklists(FaganForm *form, GPtrArray *checklists, const GPtrArray *problems)
{
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child",
                     g_object_new(GTK_TYPE_VIEWPORT, "child", list, "scroll-to-focus", TRUE, NULL),
                     "propagate-natural-height", TRUE, "propagate-natural-width", TRUE,
                     "max-content-height", 340, "max-content-width", 480, NULL);
    GtkWidget *chosen =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "ellipsize",
                     PANGO_ELLIPSIZE_MIDDLE, "width-chars", 32, "max-width-chars", 32, NULL);
    GtkMenuButton *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child", chosen, "always-show-arrow", TRUE, "popover",
                     g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL), NULL);

    widget_name(GTK_WIDGET(button), _("Checklists"));
    gtk_widget_add_css_class(chosen, "body");
    g_object_set_data(G_OBJECT(button), "list", list);
    fagan_form_add_row(form, _("Checklists"), GTK_WIDGET(button));
    g_ptr_array_sort(checklists, usual_first_then_by_title);
    for (guint i = 0; i < checklists->len; i++) {
        const Checklist *checklist = checklists->pdata[i];
        GtkWidget *check = checklist_button_new(checklist);

        gtk_box_append(GTK_BOX(list), check);
        fagan_form_bind(form, &(Field){.slot = SLOT(checklists), .initial = checklist->name},
                        check);
        g_signal_connect_object(check, "toggled", G_CALLBACK(name_chosen), button,
                                G_CONNECT_SWAPPED);
    }
    name_chosen(button);
    for (guint i = 0; i < problems->len; i++)
        gtk_label_set_max_width_chars(fagan_form_add_text(form, problems->pdata[i], "notice"), 30);
}
