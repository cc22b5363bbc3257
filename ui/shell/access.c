#include "shell/access.h"

#include "widgets/parts.h"

#include <glib/gi18n.h>

/* GTK 4.8 gives screen readers every page of a stack, and one that is out of sight may still hold
 * the drafts of whoever acted before. */
static gboolean hide_other_pages(GSignalInvocationHint *hint, guint count, const GValue *values,
                                 gpointer data)
{
    GtkWidget *shown = g_value_get_object(values);
    GtkWidget *stack = gtk_widget_get_parent(shown);

    if (!GTK_IS_STACK(stack) && !ADW_IS_VIEW_STACK(stack))
        return TRUE;
    for (GtkWidget *page = gtk_widget_get_first_child(stack); page;
         page = gtk_widget_get_next_sibling(page))
        gtk_accessible_update_state(GTK_ACCESSIBLE(page), GTK_ACCESSIBLE_STATE_HIDDEN,
                                    page != shown, -1);
    return TRUE;
}

void access_install(void)
{
    g_type_class_unref(g_type_class_ref(GTK_TYPE_WIDGET)); /* which makes its signals */
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, hide_other_pages, NULL,
                               NULL);
}

static const char *name_of_button(GtkButton *button)
{
    const char *tooltip = gtk_widget_get_tooltip_text(GTK_WIDGET(button));
    GtkWidget *child = gtk_button_get_child(button);

    if (tooltip)
        return tooltip;
    if (GTK_IS_LABEL(child))
        return gtk_label_get_text(GTK_LABEL(child));
    return g_strcmp0(gtk_button_get_icon_name(button), "go-previous-symbolic") == 0 ? _("Back")
                                                                                    : NULL;
}

void access_name_within(GtkWidget *widget)
{
    if (GTK_IS_BUTTON(widget) && name_of_button(GTK_BUTTON(widget)))
        widget_name(widget, name_of_button(GTK_BUTTON(widget)));
    else if (GTK_IS_TEXT_VIEW(widget))
        widget_name(widget, _("Text"));
    else if (GTK_IS_SEARCH_ENTRY(widget))
        widget_name(widget, _("Search"));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        access_name_within(child);
}
