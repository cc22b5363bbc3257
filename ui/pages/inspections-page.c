#include "pages/inspections-page.h"

#include "inspection/wording.h"
#include "planning/planning.h"
#include "widgets/card-list.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganInspectionsPage {
    AdwBin parent;
    GtkEditable *filter;
    GtkStack *stack;
    AdwStatusPage *problem;
    FaganCardList *list;

    FaganSession *session;
};

G_DEFINE_FINAL_TYPE(FaganInspectionsPage, fagan_inspections_page, ADW_TYPE_BIN)

static void add_summary(FaganCardList *list, const Summary *summary)
{
    g_autofree char *planned = words_for_time(summary->planned);
    g_autofree char *lines = g_strdup_printf(
        ngettext("%d code line", "%d code lines", summary->code_lines), summary->code_lines);
    g_autofree char *footer = g_strdup_printf(
        ngettext("%s · %s · %d defect, %d to fix or verify · planned %s",
                 "%s · %s · %d defects, %d to fix or verify · planned %s", summary->defects),
        summary->practice ? _("Practice") : term_words(&kind_terms, summary->kind), lines,
        summary->defects, summary->unsettled, planned);
    g_autofree char *id = g_strndup(summary->id, SHORT_ID);
    const char *ended = summary->confers == STATUS_NEVER ? NULL : "good";

    fagan_card_list_add(list, &(Card){.id = summary->id,
                                      .badge = term_words(&phase_terms, summary->phase),
                                      .badge_style = summary->phase < PHASE_CLOSED ? "busy" : ended,
                                      .heading = summary->title,
                                      .state = id,
                                      .text = summary->waiting,
                                      .footer = footer});
}

static gboolean passes(const Summary *summary, const char *filter)
{
    g_autofree char *words = *filter ? g_strjoin(" ", summary->title, summary->id,
                                                 term_words(&phase_terms, summary->phase),
                                                 term_words(&kind_terms, summary->kind), NULL)
                                     : NULL;

    return !words || g_str_match_string(filter, words, TRUE);
}

static void refresh(FaganInspectionsPage *self)
{
    const Overview *overview = fagan_session_overview(self->session);

    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (!overview->list) {
        status_page_show(self->problem, _("The Records Cannot Be Read"),
                         overview->problem ? overview->problem : "");
        gtk_stack_set_visible_child_name(self->stack, "problem");
        return;
    }
    const char *filter = gtk_editable_get_text(self->filter);
    for (int ended = FALSE; ended <= TRUE; ended++) { /* what is under way comes first */
        for (guint i = 0; i < overview->list->len; i++) {
            const Summary *summary = overview->list->pdata[i];
            if ((summary->phase >= PHASE_CLOSED) == ended && passes(summary, filter))
                add_summary(self->list, summary);
        }
    }
    fagan_card_list_show(self->list);
    gtk_stack_set_visible_child_name(self->stack, overview->list->len ? "list" : "empty");
}

/* Nobody takes part in practice under their own name. */
static void open_inspection(FaganInspectionsPage *self, const char *id)
{
    const GPtrArray *list = fagan_session_overview(self->session)->list;
    gboolean practice = FALSE;

    for (guint i = 0; i < list->len; i++) {
        const Summary *summary = list->pdata[i];
        practice |= summary->practice && g_str_equal(summary->id, id);
    }
    fagan_session_show(self->session, id, practice ? term_name(&role_terms, ROLE_MODERATOR) : NULL);
}

static void practise(FaganInspectionsPage *self)
{
    start_practice(self, self->session, &(Request){0});
}

static void plan(FaganInspectionsPage *self)
{
    ask_plan(self, self->session, &(Request){0}, NULL);
}

GtkWidget *fagan_inspections_page_new(FaganSession *session)
{
    FaganInspectionsPage *self = g_object_new(FAGAN_TYPE_INSPECTIONS_PAGE, NULL);

    self->session = session;
    page_set_lead(self, self->filter);
    g_signal_connect_object(session, "listed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    return GTK_WIDGET(self);
}

static void fagan_inspections_page_class_init(FaganInspectionsPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "pages/inspections-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganInspectionsPage, filter);
    gtk_widget_class_bind_template_child(widget, FaganInspectionsPage, stack);
    gtk_widget_class_bind_template_child(widget, FaganInspectionsPage, problem);
    gtk_widget_class_bind_template_child(widget, FaganInspectionsPage, list);
    gtk_widget_class_bind_template_callback(widget, open_inspection);
    gtk_widget_class_bind_template_callback(widget, plan);
    gtk_widget_class_bind_template_callback(widget, practise);
    gtk_widget_class_bind_template_callback(widget, refresh);
}

static void fagan_inspections_page_init(FaganInspectionsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    fagan_card_list_describe(self->list, _("Inspections"),
                             _("No inspection has those words in its title, phase or kind."));
    fagan_card_list_open_on_click(self->list);
}
