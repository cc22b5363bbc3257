/* The keys as buttons, so that they are in view and work with a pointer too. */
#include "meeting/console-private.h"

#include "widgets/parts.h"

#include <glib/gi18n.h>

static void on_clicked(GtkWidget *button, const Key *key)
{
    console_press(FAGAN_CONSOLE(gtk_widget_get_ancestor(button, FAGAN_TYPE_CONSOLE)), key->keyval);
}

static GtkWidget *button_new(const Key *key)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 4, "halign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *cap =
        g_object_new(GTK_TYPE_LABEL, "label", _(key->cap), "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "tooltip-text", _(key->tip),
                                     "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

    gtk_widget_add_css_class(cap, "cap");
    gtk_widget_add_css_class(button, "key");
    gtk_box_append(GTK_BOX(box), cap);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_KEY_SHORTCUTS,
                                   _(key->cap), -1);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), (gpointer)key);
    return button;
}

void console_build_legend(FaganConsole *self)
{
    self->buttons = g_ptr_array_new();
    for (const Key *key = console_keys; key->keyval; key++) {
        GtkWidget *button = key->row == ROW_NONE ? NULL : button_new(key);
        if (button)
            gtk_box_append(GTK_BOX(self->rows[key->row]), button);
        g_ptr_array_add(self->buttons, button);
    }
    ignore_double_clicks(self->rows[ROW_NOTE]);
}

static void show_button(FaganConsole *self, const Key *key, GtkWidget *button)
{
    GtkLabel *label =
        GTK_LABEL(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(button))));
    g_autofree char *described = key->describe ? key->describe(self, key->value) : NULL;
    const char *words = described ? described : _(key->label);
    const gboolean applies = !key->applies || key->applies(self);

    if (!g_str_equal(gtk_label_get_text(label), words)) {
        gtk_label_set_text(label, words);
        widget_name(button, words);
    }
    gtk_widget_set_sensitive(button, applies);
    if (key->row == ROW_TOP)
        gtk_widget_set_visible(button, applies);
}

static char *say_whose_name(FaganConsole *self)
{
    const Inspection *inspection = console_inspection(self);
    const Participant *scribe = inspection_holder(inspection, ROLE_SCRIBE);

    if (console_may_log(self))
        return scribe == self->reading->record->viewer
                   ? NULL
                   : g_strdup_printf(_("Logged in the name of %s"), scribe->name);
    if (act_permitted(inspection, ACT_LOG_DEFECT, scribe->person, NULL))
        return g_strdup_printf(_("%s keeps the log"), scribe->name);
    return NULL;
}

void console_show_legend(FaganConsole *self)
{
    const Defect *defect = fagan_desk_defect(self->desk);
    g_autofree char *whose = say_whose_name(self);

    for (guint i = 0; i < self->buttons->len; i++) {
        if (self->buttons->pdata[i])
            show_button(self, &console_keys[i], self->buttons->pdata[i]);
    }
    label_show(self->in_whose_name, whose);
    gtk_label_set_text(self->undone, self->news ? self->news : "");
    gtk_widget_set_visible(self->rows[ROW_NOTE],
                           console_may_log(self) && self->prompt == PROMPT_NONE);
    gtk_widget_set_visible(self->rows[ROW_TYPE], console_may_log(self));
    gtk_widget_set_visible(self->defect_rows, defect != NULL);
    if (!defect)
        return;
    g_autofree char *text = g_strdup_printf("%s · %s", defect->label, defect->finding.text);
    badge_show(self->defect_badge, term_words(&severity_terms, defect->finding.severity),
               badge_style_of_finding(&defect->finding));
    gtk_label_set_text(self->defect_text, g_strdelimit(text, "\r\n", ' '));
}
