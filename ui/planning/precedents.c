#include "planning/precedents.h"

#include "inspection/wording.h"
#include "project/rework.h"
#include "widgets/card-list.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

typedef struct {
    FaganSession *session;
    FaganFunctionList *list;
    FaganCardList *cards;
    GtkStackPage *page;
    gboolean reading;
    gboolean outdated; /* another function was chosen while it read */
} Lookup;

static void show(Lookup *lookup, const GPtrArray *precedents)
{
    const guint count = precedents ? precedents->len : 0;
    g_autofree char *title = g_strdup_printf(_("Inspections (%u)"), count);

    for (guint i = 0; i < count; i++) {
        const Precedent *precedent = precedents->pdata[i];
        const Inspection *inspection = precedent->inspection;
        g_autofree char *closed = words_for_time(inspection->entered[PHASE_CLOSED]->says.time);
        g_autofree char *footer =
            g_strdup_printf(_("%s · closed %s"), term_words(&kind_terms, inspection->kind), closed);

        fagan_card_list_add(
            lookup->cards,
            &(Card){.id = inspection->plan->id,
                    .heading = inspection->title,
                    .state = precedent->fate == FATE_SAME ? _("This text") : _("Changed since"),
                    .footer = footer});
    }
    fagan_card_list_show_afresh(lookup->cards);
    g_object_set(lookup->page, "title", title, "visible", count > 0, NULL);
}

static gpointer read_precedents(Project *project, const Job *job, GError **error)
{
    return project_inspected(project, job->request, error);
}

static void look_up(Lookup *lookup);

static void on_read(gpointer cards, const Job *job)
{
    Lookup *lookup = job->data;

    lookup->reading = FALSE;
    if (lookup->outdated)
        look_up(lookup);
    else
        show(lookup, job->result);
}

/* It traces code through the history, so it is kept from holding up the function's source. */
static void look_up(Lookup *lookup)
{
    const SurveyRow *row = fagan_function_list_chosen(lookup->list);
    const GPtrArray *inspections = fagan_session_overview(lookup->session)->list;

    lookup->outdated = lookup->reading;
    if (lookup->reading)
        return;
    if (!row || !inspections || inspections->len == 0) {
        show(lookup, NULL);
        return;
    }
    g_autofree char *place = survey_row_scope(row);
    const Request request = {.place = place,
                             .revision = fagan_function_list_survey(lookup->list)->commit->id};
    lookup->reading = TRUE;
    fagan_session_read_at_length(lookup->session,
                                 &(Job){.work = read_precedents,
                                        .free_result = (GDestroyNotify)g_ptr_array_unref,
                                        .request = &request,
                                        .data = lookup,
                                        .reply = on_read,
                                        .owner = lookup->cards});
}

static void on_chosen(GObject *cards)
{
    look_up(g_object_get_data(cards, "lookup"));
}

static void open_inspection(FaganSession *session, const char *id)
{
    fagan_session_show(session, id, NULL);
}

void precedents_add_page(GtkStack *stack, FaganSession *session, FaganFunctionList *list)
{
    GtkWidget *cards = g_object_new(FAGAN_TYPE_CARD_LIST, NULL);
    const Lookup lookup = {.session = session,
                           .list = list,
                           .cards = FAGAN_CARD_LIST(cards),
                           .page =
                               gtk_stack_add_titled(stack, cards, "inspections", _("Inspections"))};

    g_object_set_data_full(G_OBJECT(cards), "lookup", g_memdup2(&lookup, sizeof lookup), g_free);
    gtk_stack_page_set_visible(lookup.page, FALSE);
    gtk_widget_add_css_class(cards, "tight");
    fagan_card_list_describe(lookup.cards, _("Inspections"),
                             _("No closed inspection had this code."));
    fagan_card_list_open_on_click(lookup.cards);
    g_signal_connect_swapped(cards, "activated", G_CALLBACK(open_inspection), session);
    g_signal_connect_object(list, "chosen", G_CALLBACK(on_chosen), cards, G_CONNECT_SWAPPED);
}
