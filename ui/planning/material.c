#include "planning/material.h"

#include "forms/steps.h"
#include "planning/documents.h"
#include "planning/fields.h"
#include "project/planning.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

static GtkWidget *card_new(void)
{
    GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);

    gtk_widget_add_css_class(card, "card");
    return card;
}

static void on_answered(FaganChoice *answers, FaganSession *session)
{
    Request request = fagan_session_request(session);

    request.words = (const char *const[]){fagan_choice_get(answers), NULL};
    fagan_form_attempt(
        fagan_form_new(answers, session,
                       (Purpose){_("Tick the Entry Criteria"), _("Save"), project_tick}, &request));
}

GtkWidget *criteria_card_new(FaganSession *session, const Inspection *inspection)
{
    GtkWidget *card = card_new();

    for (guint i = 0; i < inspection->criteria->len; i++) {
        FaganChoice *answers = NULL;
        gtk_box_append(GTK_BOX(card), criterion_row_new(inspection, i, &answers));
        g_signal_connect(answers, "chosen", G_CALLBACK(on_answered), session);
    }
    return card;
}

void criteria_card_update(GtkWidget *card, const Inspection *inspection)
{
    guint index = 0;

    for (GtkWidget *row = gtk_widget_get_first_child(card); row;
         row = gtk_widget_get_next_sibling(row))
        criterion_show_answer(FAGAN_CHOICE(gtk_widget_get_last_child(row)), inspection, index++);
}

static void offer_to_attach_again(FaganSession *session, const Job *job)
{
    g_autofree char *text = g_strdup_printf(_("Withdrew “%s”."), job->request->name);
    Request request = *job->request;

    request.undo = TRUE;
    fagan_session_offer_undo(session, text, project_detach, &request);
}

static void withdraw_document(gpointer parent, FaganSession *session, const char *name)
{
    Request request = fagan_session_request(session);

    request.name = name;
    FaganForm *form = fagan_form_new(
        parent, session, (Purpose){_("Withdraw the Document"), _("Withdraw"), project_detach},
        &request);
    g_signal_connect_swapped(form, "done", G_CALLBACK(offer_to_attach_again), session);
    fagan_form_attempt(form);
}

typedef struct {
    const char *label;
    int act; /* that the actor must be permitted, or UNSET */
    void (*perform)(gpointer parent, FaganSession *session, const char *name);
} Use;

static void on_used(GtkWidget *button, FaganSession *session)
{
    const Use *use = g_object_get_data(G_OBJECT(button), "use");

    use->perform(button, session,
                 g_object_get_data(G_OBJECT(gtk_widget_get_parent(button)), "name"));
}

static GtkWidget *document_row_new(FaganSession *session, const Inspection *inspection,
                                   const Attachment *attachment)
{
    static const Use uses[] = {{N_("Open"), UNSET, open_document},
                               {N_("Save…"), UNSET, save_document},
                               {N_("Withdraw"), ACT_DETACH, withdraw_document}};
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    g_autofree char *size = g_format_size(attachment->size);
    g_autofree char *by = inspection_name_of(inspection, attachment->entry->says.actor);
    g_autofree char *details = g_strdup_printf(_("%s · from %s"), size, by);
    GtkWidget *aside = label_new(details, "aside");

    g_object_set_data_full(G_OBJECT(row), "name", g_strdup(attachment->name), g_free);
    g_object_set(aside, "hexpand", TRUE, "margin-start", 6, NULL);
    gtk_box_append(GTK_BOX(row), label_new(attachment->name, NULL));
    gtk_box_append(GTK_BOX(row), aside);
    for (gsize i = 0; i < G_N_ELEMENTS(uses); i++) {
        if (uses[i].act != UNSET && !fagan_session_permits(session, uses[i].act, NULL))
            continue;
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _(uses[i].label), "valign",
                                         GTK_ALIGN_CENTER, NULL);
        gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       attachment->name, -1);
        g_object_set_data(G_OBJECT(button), "use", (gpointer)&uses[i]);
        g_signal_connect(button, "clicked", G_CALLBACK(on_used), session);
        gtk_box_append(GTK_BOX(row), button);
    }
    return row;
}

GtkWidget *documents_card_new(FaganSession *session, const Inspection *inspection)
{
    GtkWidget *card = card_new();

    for (guint i = 0; i < inspection->attachments->len; i++)
        gtk_box_append(GTK_BOX(card),
                       document_row_new(session, inspection, inspection->attachments->pdata[i]));
    return card;
}
