#include "planning/forecast.h"

#include "inspection/guide.h"
#include "inspection/wording.h"
#include "project/planning.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { PAUSE_MS = 200, MOST_PARTS = 200 };

typedef struct {
    FaganForm *form;
    FaganSession *session;
    GtkLabel *summary;
    GtkCheckButton *split;
    GtkWidget *offer;
    GtkLabel *parts;
    char *asked; /* what the forecast on show, or on its way, is of */
    guint pause;
    gboolean reading;
} Footer;

static void footer_free(gpointer data)
{
    Footer *footer = data;

    g_clear_handle_id(&footer->pause, g_source_remove);
    g_free(footer->asked);
    g_free(footer);
}

static void show_parts(Footer *footer, const GPtrArray *parts)
{
    const guint count = parts ? parts->len : 0;
    g_autofree char *offer = g_strdup_printf(_("Split it into %u inspections"), count);
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < MIN(count, MOST_PARTS); i++)
        g_string_append_printf(list, "%s%s", i ? "\n" : "", (const char *)parts->pdata[i]);
    if (count > MOST_PARTS)
        g_string_append_printf(list, _("\nand %u more"), count - MOST_PARTS);
    gtk_label_set_text(footer->parts, list->str);
    gtk_check_button_set_label(footer->split, offer);
    if (count < 2)
        gtk_check_button_set_active(footer->split, FALSE);
    gtk_widget_set_visible(footer->offer, count > 1);
}

static void show(Footer *footer, const char *summary, const GPtrArray *parts)
{
    g_autofree char *valid = g_utf8_make_valid(summary, -1);

    gtk_label_set_text(footer->summary, valid);
    show_parts(footer, parts);
    fagan_form_fit(footer->form);
}

static void show_forecast(Footer *footer, const Forecast *forecast, Kind kind)
{
    const Policy *policy = &fagan_session_overview(footer->session)->policy;
    g_autofree char *effort = guide_forecast(policy, kind, forecast->lines);
    g_autoptr(GString) text = g_string_append_c(g_string_new(effort), '.');

    if (forecast->carried > 0)
        g_string_append_printf(text,
                               ngettext(" %d deferred defect comes back with this code.",
                                        " %d deferred defects come back with this code.",
                                        forecast->carried),
                               forecast->carried);
    if (forecast->lines > policy->value[POLICY_MAX_LINES])
        g_string_append_printf(text, _(" That is more than the %d lines that policy allows."),
                               policy->value[POLICY_MAX_LINES]);
    show(footer, text->str, forecast->parts);
}

static gpointer read_forecast(Project *project, const Job *job, GError **error)
{
    return project_forecast(project, job->request, error);
}

static void update(Footer *footer);

static void on_read(gpointer form, const Job *job)
{
    Footer *footer = job->data;

    footer->reading = FALSE;
    if (!gtk_widget_get_visible(form))
        return;
    if (job->error)
        show(footer, job->error->message, NULL);
    else
        show_forecast(footer, job->result, term_parse(&kind_terms, job->request->kind, NULL));
    update(footer);
}

/* All that a forecast depends on. */
static char *describe(const Request *request)
{
    g_autofree char *scope = request->scope ? g_strjoinv("\n", (GStrv)request->scope) : NULL;

    return g_strjoin("\n", request->kind, request->revision ? request->revision : "",
                     request->since ? request->since : "", scope, NULL);
}

/* One is read at a time, so typing queues nothing. */
static void update(Footer *footer)
{
    g_autoptr(Request) request = fagan_form_request(footer->form);
    g_autofree char *wanted = request->kind ? describe(request) : NULL;

    if (!wanted || footer->reading || g_strcmp0(wanted, footer->asked) == 0)
        return;
    g_free(footer->asked);
    footer->asked = g_steal_pointer(&wanted);
    if (!request->scope && !request->since) {
        show(footer,
             _("Add a file or a function, or name a revision to inspect what changed since."),
             NULL);
        return;
    }
    footer->reading = TRUE;
    fagan_session_read(footer->session, &(Job){.work = read_forecast,
                                               .free_result = (GDestroyNotify)forecast_free,
                                               .request = request,
                                               .data = footer,
                                               .reply = on_read,
                                               .owner = footer->form});
}

static gboolean on_pause(gpointer data)
{
    Footer *footer = data;

    footer->pause = 0;
    if (gtk_widget_get_visible(GTK_WIDGET(footer->form)))
        update(footer);
    return G_SOURCE_REMOVE;
}

static void on_changed(Footer *footer)
{
    g_clear_handle_id(&footer->pause, g_source_remove);
    footer->pause = g_timeout_add(PAUSE_MS, on_pause, footer);
}

static GtkWidget *offer_new(Footer *footer)
{
    GtkWidget *offer = g_object_new(GTK_TYPE_BOX, "spacing", 18, "visible", FALSE, NULL);

    footer->split = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_START, NULL);
    footer->parts = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "yalign", 0.0F, "margin-top", 4,
                                 "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 40, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(footer->parts), "caption");
    gtk_box_append(GTK_BOX(offer), GTK_WIDGET(footer->split));
    gtk_box_append(GTK_BOX(offer),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", footer->parts, "hexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
                                "propagate-natural-height", TRUE, "max-content-height", 62, NULL));
    return offer;
}

void form_add_forecast(FaganForm *form, FaganSession *session)
{
    Footer *footer = g_new(Footer, 1);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);

    *footer = (Footer){.form = form, .session = session};
    g_object_set_data_full(G_OBJECT(form), "forecast", footer, footer_free);
    footer->summary = GTK_LABEL(label_new(_("Counting the lines…"), NULL));
    footer->offer = offer_new(footer);
    gtk_label_set_max_width_chars(footer->summary, 80);
    gtk_widget_add_css_class(box, "forecast");
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(footer->summary));
    gtk_box_append(GTK_BOX(box), footer->offer);
    fagan_form_add_footer(form, box);
    fagan_form_bind(form, &(Field){.slot = SLOT(split), .initial = "yes"}, footer->split);
    g_signal_connect_swapped(form, "changed", G_CALLBACK(on_changed), footer);
    g_signal_connect_swapped(form, "show", G_CALLBACK(update), footer);
}
