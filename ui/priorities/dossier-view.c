#include "priorities/dossier-view.h"

#include "explaining/pane.h"
#include "forms/form.h"
#include "inspection/person.h"
#include "inspection/wording.h"
#include "planning/precedents.h"
#include "project/dossier.h"
#include "widgets/card-list.h"
#include "widgets/parts.h"
#include "widgets/source-view.h"

#include <glib/gi18n.h>

enum { MOST_CARDS = 60 };

struct _FaganDossierView {
    AdwBin parent;
    FaganSourceView *source;
    FaganExplainPane *explain;
    int list_width; /* before it was narrowed for an explanation */
    GtkWidget *details;
    GtkLabel *figures;
    GtkWidget *policy;
    GtkLabel *standing;
    GtkButton *waive;
    GtkStack *lists;
    FaganCardList *history;
    FaganCardList *calls;
    FaganCardList *callers;

    FaganSession *session;
    FaganFunctionList *list;
    gboolean reading;
    char *shown; /* the SCOPE that the source was last moved to */
};

G_DEFINE_FINAL_TYPE(FaganDossierView, fagan_dossier_view, ADW_TYPE_BIN)

/* A row, and the survey that keeps it alive on the worker's thread. */
typedef struct {
    Survey *survey;
    const SurveyRow *row;
} HeldRow;

static void held_row_free(gpointer held)
{
    survey_unref(((HeldRow *)held)->survey);
    g_free(held);
}

static gpointer read_dossier(Project *project, const Job *job, GError **error)
{
    const HeldRow *held = job->data;

    return project_dossier(project, held->survey, held->row, error);
}

static void show_figures(FaganDossierView *self, const SurveyRow *row)
{
    g_autoptr(GString) markup = g_string_new(NULL);

    for (Order figure = ORDER_COMPLEXITY; figure <= ORDER_GOTOS; figure++) {
        g_autofree char *number = words_for_figure(row_figure(row, figure));
        g_string_append_printf(markup, "%s<span alpha='65%%'>%s</span>\u00a0<b>%s</b>",
                               markup->len ? "    " : "", term_words(&order_terms, figure), number);
    }
    gtk_label_set_markup(self->figures, markup->str);
}

static void show_standing(FaganDossierView *self, const Dossier *dossier)
{
    const Entry *waiver = dossier->row->waiver;
    g_autofree char *required = survey_requirement(dossier->survey, dossier->row);
    g_autofree char *by = waiver ? person_name(waiver->says.actor) : NULL;
    g_autofree char *text =
        waiver ? g_strdup_printf(_("Waived by %s: %s"), by, entry_text(waiver, "reason"))
               : g_strdup_printf(_("Policy requires an inspection: %s."), required);

    gtk_widget_set_visible(self->policy, waiver || required);
    gtk_label_set_text(self->standing, text);
    gtk_button_set_label(self->waive, waiver ? _("Revoke…") : _("Waive…"));
}

static void finish_list(FaganDossierView *self, FaganCardList *cards, const char *name, int count,
                        const char *when_empty)
{
    g_autofree char *title =
        count == UNSET ? g_strdup(name) : g_strdup_printf("%s (%d)", name, count);
    g_autofree char *more =
        g_strdup_printf(_("And %d more, which “fagan function” lists."), count - MOST_CARDS);

    if (count > MOST_CARDS)
        fagan_card_list_add(cards, &(Card){.id = "more", .footer = more});
    fagan_card_list_describe(cards, name, when_empty);
    fagan_card_list_show_afresh(cards);
    gtk_stack_page_set_title(gtk_stack_get_page(self->lists, GTK_WIDGET(cards)), title);
}

static void show_history(FaganDossierView *self, const Dossier *dossier)
{
    const gboolean measured = dossier->row->activity.changes != UNSET;

    for (guint i = 0; i < MIN(dossier->history->len, MOST_CARDS); i++) {
        const Revision *revision = &g_array_index(dossier->history, Revision, i);
        const Commit *commit = revision->commit;
        g_autofree char *day = words_for_day(commit->time);
        g_autofree char *footer =
            g_strdup_printf("%s · %.*s · %s", day, SHORT_ID, commit->id, commit->author);

        fagan_card_list_add(
            self->history,
            &(Card){.id = commit->id,
                    .badge = revision_label(revision),
                    .badge_style = revision->fix && revision->kind == EDIT_CHANGED ? "major" : NULL,
                    .heading = commit->summary,
                    .footer = footer});
    }
    finish_list(self, self->history, _("History"), measured ? (int)dossier->history->len : UNSET,
                measured ? _("Its code has not changed for three years.")
                         : _("The history is not measured."));
}

/* A card's id is its row's index, or for a function that has no row, its name. */
static void add_function(FaganCardList *cards, const Survey *survey, const SurveyRow *row,
                         const char *name)
{
    g_autofree char *id = row ? g_strdup_printf("%u", survey_index(survey, row)) : g_strdup(name);

    fagan_card_list_add(cards, &(Card){.id = id,
                                       .heading = name,
                                       .footer = row ? row->in->file.path : NULL,
                                       .settled = !row});
}

static void show_calls(FaganDossierView *self, const Dossier *dossier)
{
    for (guint i = 0; i < MIN(dossier->callees->len, MOST_CARDS); i++) {
        const Callee *callee = &g_array_index(dossier->callees, Callee, i);
        add_function(self->calls, dossier->survey, callee->row, callee->name);
    }
    for (guint i = 0; i < MIN(dossier->callers->len, MOST_CARDS); i++) {
        const SurveyRow *caller = dossier->callers->pdata[i];
        add_function(self->callers, dossier->survey, caller, caller->function->name);
    }
    finish_list(self, self->calls, _("Calls"), (int)dossier->callees->len,
                _("It calls nothing by name."));
    finish_list(self, self->callers, _("Callers"), (int)dossier->callers->len,
                _("No ranked function calls it by name."));
}

/* An explanation needs their room. */
static void show_details(FaganDossierView *self)
{
    gtk_widget_set_visible(self->details,
                           self->shown && !gtk_widget_get_visible(GTK_WIDGET(self->explain)));
}

static void make_room(FaganDossierView *self)
{
    enum { ROOM_FOR_ALL = 1100 }; /* pixels, for the list, the source and the explanation */
    GtkPaned *panes = GTK_PANED(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_PANED));
    const gboolean explaining = gtk_widget_get_visible(GTK_WIDGET(self->explain));

    if (explaining)
        self->list_width = gtk_paned_get_position(panes);
    gtk_paned_set_position(panes, explaining ? 0 : self->list_width);
    gtk_widget_set_visible(gtk_paned_get_start_child(panes),
                           !explaining || gtk_widget_get_width(GTK_WIDGET(panes)) >= ROOM_FOR_ALL);
    show_details(self);
}

/* The source stays where it was scrolled to when only the history has come. */
static void show_dossier(FaganDossierView *self, const Dossier *dossier)
{
    const int line = dossier->row->function->line;
    g_autofree char *scope = survey_row_scope(dossier->row);
    g_autofree char *former = self->shown;

    self->shown = g_strconcat(dossier->survey->commit->id, scope, NULL);
    fagan_explain_pane_set_commit(self->explain, dossier->survey->commit->id);
    if (g_strcmp0(former, self->shown) != 0)
        fagan_source_view_show(self->source, dossier->source, (Place){NULL, line, line});
    show_details(self);
    show_figures(self, dossier->row);
    show_standing(self, dossier);
    show_history(self, dossier);
    show_calls(self, dossier);
}

static void show_nothing(FaganDossierView *self, const char *reason)
{
    g_clear_pointer(&self->shown, g_free);
    fagan_source_view_show_nothing(self->source, reason);
    show_details(self);
}

static void on_chosen(FaganDossierView *self);

static void on_read(gpointer owner, const Job *job)
{
    FaganDossierView *self = owner;

    self->reading = FALSE;
    if (((const HeldRow *)job->data)->row != fagan_function_list_chosen(self->list))
        on_chosen(self);
    else if (job->error)
        show_nothing(self, job->error->message);
    else
        show_dossier(self, job->result);
}

/* One is read at a time, so holding an arrow key down queues nothing. */
static void on_chosen(FaganDossierView *self)
{
    const SurveyRow *row = fagan_function_list_chosen(self->list);

    if (!row)
        show_nothing(self, "");
    if (!row || self->reading)
        return;
    const HeldRow held = {survey_ref(fagan_function_list_survey(self->list)), row};
    self->reading = TRUE;
    fagan_session_read(self->session, &(Job){.work = read_dossier,
                                             .free_result = (GDestroyNotify)dossier_free,
                                             .data = g_memdup2(&held, sizeof held),
                                             .free_data = held_row_free,
                                             .reply = on_read,
                                             .owner = self});
}

static void go_to_function(FaganDossierView *self, const char *id)
{
    const Survey *survey = fagan_function_list_survey(self->list);
    guint64 index = 0;

    if (!self->reading &&
        g_ascii_string_to_unsigned(id, 10, 0, survey->rows->len - 1, &index, NULL))
        fagan_function_list_choose(self->list, survey_row(survey, index));
}

static void ask_waiver(FaganDossierView *self)
{
    const SurveyRow *row = fagan_function_list_chosen(self->list);
    g_autofree char *scope = survey_row_scope(row);
    g_autofree char *name = g_utf8_make_valid(row->function->name, -1);
    g_autofree char *text = g_strdup_printf(
        row->waiver ? _("The release check will require %s again, and whatever was waived with it.")
                    : _("%s will pass the release check uninspected, until its code changes."),
        name);
    const Request request = {.revision = fagan_function_list_survey(self->list)->commit->id,
                             .waiver = row->waiver ? row->waiver->id : NULL,
                             .scope = (const char *const[]){scope, NULL}};
    FaganForm *form = fagan_form_new(
        self, self->session,
        row->waiver ? (Purpose){_("Revoke the Waiver"), _("Revoke"), project_revoke_waiver}
                    : (Purpose){_("Waive the Inspection"), _("Waive"), project_waive_functions},
        &request);

    fagan_form_add_text(form, text, NULL);
    fagan_form_add_entry(form, &(Field){.label = _("Reason"), .slot = SLOT(reason)});
    fagan_form_add_entry(form, &(Field){.label = _("By"),
                                        .slot = SLOT(actor),
                                        .hint = _("Name <email>"),
                                        .initial = fagan_session_overview(self->session)->user});
    fagan_form_present(form);
}

GtkWidget *fagan_dossier_view_new(FaganSession *session, FaganFunctionList *list)
{
    FaganDossierView *self = g_object_new(FAGAN_TYPE_DOSSIER_VIEW, NULL);

    self->session = session;
    self->explain = fagan_explain_pane_new(session, self->source);
    g_signal_connect_swapped(self->explain, "notify::visible", G_CALLBACK(make_room), self);
    self->list = list;
    g_signal_connect_object(list, "chosen", G_CALLBACK(on_chosen), self, G_CONNECT_SWAPPED);
    precedents_add_page(self->lists, session, list);
    return GTK_WIDGET(self);
}

static void fagan_dossier_view_finalize(GObject *object)
{
    g_free(FAGAN_DOSSIER_VIEW(object)->shown);
    G_OBJECT_CLASS(fagan_dossier_view_parent_class)->finalize(object);
}

static void fagan_dossier_view_class_init(FaganDossierViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_dossier_view_finalize;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "priorities/dossier-view.ui");
    gtk_widget_class_bind_template_child(widget, FaganDossierView, source);
    gtk_widget_class_bind_template_child(widget, FaganDossierView, details);
    gtk_widget_class_bind_template_child(widget, FaganDossierView, figures);
    gtk_widget_class_bind_template_child(widget, FaganDossierView, policy);
    gtk_widget_class_bind_template_child(widget, FaganDossierView, standing);
    gtk_widget_class_bind_template_child(widget, FaganDossierView, waive);
    gtk_widget_class_bind_template_child(widget, FaganDossierView, lists);
    gtk_widget_class_bind_template_child(widget, FaganDossierView, history);
    gtk_widget_class_bind_template_child(widget, FaganDossierView, calls);
    gtk_widget_class_bind_template_child(widget, FaganDossierView, callers);
    gtk_widget_class_bind_template_callback(widget, ask_waiver);
    gtk_widget_class_bind_template_callback(widget, go_to_function);
}

static void fagan_dossier_view_init(FaganDossierView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    fagan_source_view_set_caption(self->source, _("Source"));
    fagan_card_list_open_on_click(self->calls);
    fagan_card_list_open_on_click(self->callers);
}
