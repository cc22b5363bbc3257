#include "widgets/parts.h"

#include <glib/gi18n.h>

GtkWidget *label_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

void label_show(GtkLabel *label, const char *text)
{
    gtk_label_set_text(label, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

void badge_show(GtkLabel *badge, const char *text, const char *style)
{
    label_show(badge, text);
    gtk_widget_set_css_classes(GTK_WIDGET(badge), (const char *[]){"badge", style, NULL});
}

const char *badge_style_of_band(Band band)
{
    static const char *const styles[N_BANDS] = {"simple", "moderate", "complex", "severe"};

    return styles[band];
}

const char *badge_style_of_status(Status status)
{
    static const char *const styles[] = {NULL, "complex", "busy", "good"};

    return styles[status];
}

const char *badge_style_of_finding(const Finding *finding)
{
    return term_name(&severity_terms, finding->severity);
}

void status_page_show(AdwStatusPage *page, const char *title, const char *description)
{
    g_autofree char *valid = g_utf8_make_valid(description, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);

    adw_status_page_set_title(page, title);
    adw_status_page_set_description(page, markup);
}

void widget_name(GtkWidget *widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void menu_button_show(GtkMenuButton *button, const char *label)
{
    gtk_menu_button_set_label(button, label);
    widget_name(GTK_WIDGET(button), label);
}

typedef struct {
    guint32 time;
    double x;
    double y;
} Press;

/* A gesture forgets its count when a button takes the click, so this goes by the events. */
static gboolean swallow_second_press(GtkEventController *controller, GdkEvent *event, Press *last)
{
    Press press = {.time = gdk_event_get_time(event)};
    int time = 0;
    int distance = 0;

    if (gdk_event_get_event_type(event) != GDK_BUTTON_PRESS)
        return FALSE;
    gdk_event_get_position(event, &press.x, &press.y);
    g_object_get(gtk_settings_get_default(), "gtk-double-click-time", &time,
                 "gtk-double-click-distance", &distance, NULL);
    if (press.time - last->time < (guint32)time &&
        MAX(ABS(press.x - last->x), ABS(press.y - last->y)) <= distance)
        return TRUE;
    *last = press;
    return FALSE;
}

void ignore_double_clicks(GtkWidget *buttons)
{
    GtkEventController *events = gtk_event_controller_legacy_new();
    Press *last = g_new0(Press, 1);

    g_object_set_data_full(G_OBJECT(events), "last", last, g_free);
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect(events, "event", G_CALLBACK(swallow_second_press), last);
    gtk_widget_add_controller(buttons, events);
}

void page_set_lead(gpointer page, gpointer control)
{
    g_object_set_data(page, "lead", control);
}

GtkWidget *page_lead(gpointer page)
{
    return g_object_get_data(page, "lead");
}

void box_empty(GtkBox *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}

char *text_view_text(GtkTextView *view)
{
    char *text = NULL;

    g_object_get(gtk_text_view_get_buffer(view), "text", &text, NULL);
    return g_strstrip(text);
}

const char *term_words(const Terms *terms, int value)
{
    return value == UNSET ? NULL : _(term_label(terms, value));
}

char *words_for_figure(int figure)
{
    return figure == NOT_MEASURED ? g_strdup(_("not measured")) : g_strdup_printf("%d", figure);
}

char *header_case(const char *words)
{
    g_auto(GStrv) each = g_strsplit(words, " ", 0);

    for (GStrv word = each; *word; word++) {
        if (!g_strv_contains((const char *const[]){"the", "to", NULL}, *word))
            **word = g_ascii_toupper(**word);
    }
    return g_strjoinv(" ", each);
}

gboolean text_renew(char **kept, const char *text)
{
    if (g_strcmp0(*kept, text) == 0)
        return FALSE;
    g_free(*kept);
    *kept = g_strdup(text);
    return TRUE;
}

GtkWidget *line_button_new(const char *text)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", text, "has-frame", FALSE, NULL);

    g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "xalign", 0.0F, "ellipsize",
                 PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
    gtk_widget_add_css_class(button, "line-button");
    return button;
}
