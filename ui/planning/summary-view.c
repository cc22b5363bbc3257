#include "planning/summary-view.h"

#include "inspection/guide.h"
#include "planning/material.h"
#include "sharing/asides.h"
#include "widgets/document-view.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { N_TOPICS = TOPIC_REST + 1 };

typedef gboolean Relevance(const Inspection *inspection);

static gboolean has_team(const Inspection *inspection)
{
    return inspection->kind != KIND_DESK_CHECK;
}

static gboolean has_booking(const Inspection *inspection)
{
    return inspection->bookings->len > 0 && inspection->phase <= PHASE_MEETING;
}

static gboolean has_former_round(const Inspection *inspection)
{
    return inspection->follows != NULL;
}

static gboolean has_next_round(const Inspection *inspection)
{
    return inspection->next_round != NULL;
}

/* The buttons beside each heading. One is in sight only while it can be used. */
static const struct {
    Topic topic;
    int act; /* that the actor must be permitted, or UNSET */
    const char *label;
    const char *action;
    Relevance *relevant; /* or NULL */
} steps[] = {
    {TOPIC_NONE, UNSET, N_("Open the Round Before"), "round.former", has_former_round},
    {TOPIC_NONE, UNSET, N_("Open the Next Round"), "round.next", has_next_round},
    {TOPIC_OUTCOME, ACT_SET_DUE, N_("Set the Due Date…"), "step.due", NULL},
    {TOPIC_OUTCOME, ACT_ADDENDUM, N_("Add an Addendum…"), "step.addendum", NULL},
    {TOPIC_OUTCOME, ACT_ESCAPE, N_("Link an Escaped Defect…"), "step.escape", NULL},
    {TOPIC_TEAM, ACT_ASSIGN, N_("Change Roles…"), "step.roles", has_team},
    {TOPIC_TEAM, ACT_EXCUSE, N_("Absence…"), "step.absence", has_team},
    {TOPIC_SCOPE, ACT_BASELINE, N_("New Baseline…"), "step.baseline", NULL},
    {TOPIC_DOCUMENTS, ACT_ATTACH, N_("Attach…"), "step.attach", NULL},
    {TOPIC_MEETINGS, UNSET, N_("Invitation…"), "step.invitation", has_booking},
    {TOPIC_MEETINGS, ACT_SCHEDULE, N_("Book…"), "step.schedule", has_team},
    {TOPIC_TESTS, ACT_RESULTS, N_("Attach Earlier Results"), "step.attach-results", NULL},
    {TOPIC_TESTS, ACT_RESULTS, N_("Import…"), "step.import-results", NULL},
    {TOPIC_TESTS, ACT_RESULTS, N_("Run…"), "step.run-tests", NULL},
};

/* For a part that the report leaves out while it is empty. */
static const struct {
    const char *heading;
    const char *text;
} empty[N_TOPICS] = {
    [TOPIC_DOCUMENTS] = {N_("Documents"),
                         N_("None yet. Code can only be wrong against something: attach "
                            "the requirements, the design or the standard it must meet.")},
    [TOPIC_MEETINGS] = {N_("Meetings"), N_("None is booked yet.")},
    [TOPIC_TESTS] = {N_("Tests"), N_("No results yet. Reading is best spent where the tests are "
                                     "weakest: run them on this code, or import their coverage.")},
};

/* Its heading and buttons outlast each change of the record, and so keep the focus. */
typedef struct {
    GtkWidget *whole;
    GtkLabel *heading;
    GtkBox *body;
} Section;

typedef struct {
    FaganSession *session;
    Section sections[N_TOPICS];
    GtkWidget *buttons[G_N_ELEMENTS(steps)];
    char *ticking; /* the inspection whose criteria are on show to be ticked, or NULL */
} Home;

static void home_free(gpointer home)
{
    g_free(((Home *)home)->ticking);
    g_free(home);
}

static GtkWidget *guide_new(const Record *record)
{
    const Inspection *inspection = record->inspection;
    GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    g_autofree char *part = guide_part(inspection, record->viewer);

    gtk_widget_add_css_class(card, "guide");
    gtk_box_append(GTK_BOX(card),
                   label_new(term_words(&phase_terms, inspection->phase), "heading"));
    gtk_box_append(GTK_BOX(card), label_new(guide_phase(inspection), NULL));
    if (!part)
        return card;
    g_autofree char *roles = terms_join(&role_terms, record->viewer->roles, _(" and "));
    g_autofree char *yours = has_team(inspection) ? g_strdup_printf(_("Your part, as %s"), roles)
                                                  : g_strdup(_("Your part"));
    gtk_box_append(GTK_BOX(card), label_new(yours, "heading"));
    gtk_box_append(GTK_BOX(card), label_new(part, NULL));
    return card;
}

/* Returns the topics that have a button in sight. */
static guint show_steps(Home *home, const Inspection *inspection)
{
    guint topics = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        const gboolean usable =
            (!steps[i].relevant || steps[i].relevant(inspection)) &&
            (steps[i].act == UNSET || fagan_session_permits(home->session, steps[i].act, NULL));

        gtk_widget_set_visible(home->buttons[i], usable);
        topics |= usable ? BIT(steps[i].topic) : 0;
    }
    return topics;
}

/* FALSE if the actor may only read them. */
static gboolean show_criteria_to_tick(Home *home, const Inspection *inspection)
{
    GtkBox *body = home->sections[TOPIC_CRITERIA].body;
    g_autofree char *former = g_steal_pointer(&home->ticking);

    if (inspection->criteria->len == 0 ||
        !fagan_session_permits(home->session, ACT_CRITERION, NULL))
        return FALSE;
    home->ticking = g_strdup(inspection->plan->id);
    if (g_strcmp0(former, home->ticking) != 0) {
        box_empty(body);
        gtk_box_append(body, criteria_card_new(home->session, inspection));
    } else {
        criteria_card_update(gtk_widget_get_first_child(GTK_WIDGET(body)), inspection);
    }
    return TRUE;
}

static void show_body(Home *home, Topic topic, const Record *record, const Document *document)
{
    GtkBox *body = home->sections[topic].body;

    if (topic == TOPIC_CRITERIA && show_criteria_to_tick(home, record->inspection))
        return;
    box_empty(body);
    if (topic == TOPIC_NONE) {
        asides_add_cards(body, home->session, record->inspection, TRUE);
        gtk_box_append(body, guide_new(record));
    }
    if (topic == TOPIC_DOCUMENTS && record->inspection->attachments->len > 0)
        gtk_box_append(body, documents_card_new(home->session, record->inspection));
    else
        document_view_add(body, document, topic);
}

static void refresh(gpointer view, const Record *record)
{
    Home *home = g_object_get_data(view, "home");
    g_autoptr(Document) document = report_compose(record, DETAIL_SUMMARY);
    const guint changeable = show_steps(home, record->inspection);

    for (Topic topic = TOPIC_NONE; topic <= TOPIC_REST; topic++) {
        const Section *section = &home->sections[topic];
        const char *heading = topic ? document_heading(document, topic) : document->title;

        show_body(home, topic, record, document);
        if (!heading && changeable & BIT(topic)) {
            heading = _(empty[topic].heading);
            gtk_box_append(section->body, label_new(_(empty[topic].text), "dim-label"));
        }
        label_show(section->heading, heading);
        gtk_widget_set_visible(section->whole, heading != NULL);
    }
    asides_add_cards(home->sections[TOPIC_REST].body, home->session, record->inspection, FALSE);
    if (record->inspection->asides->len > 0)
        gtk_widget_set_visible(home->sections[TOPIC_REST].whole, TRUE);
    gtk_box_prepend(home->sections[TOPIC_NONE].body, label_new(document->subtitle, "dim-label"));
    /* Until there is something to tell, the plan matters more than the outcome. */
    gtk_box_reorder_child_after(
        view, home->sections[TOPIC_OUTCOME].whole,
        home->sections[record->inspection->phase < PHASE_MEETING ? TOPIC_TESTS : TOPIC_NONE].whole);
}

static void open_round(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    const Record *record = fagan_session_record(session);
    const gboolean next = g_str_equal(g_action_get_name(G_ACTION(action)), "next");

    if (record)
        fagan_session_show(
            session, next ? record->inspection->next_round : record->inspection->follows, NULL);
}

static Section section_new(Home *home, Topic topic)
{
    GtkWidget *top = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    const Section section = {gtk_box_new(GTK_ORIENTATION_VERTICAL, 6),
                             GTK_LABEL(label_new(NULL, topic ? "title-4" : "title-1")),
                             GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8))};

    gtk_widget_set_hexpand(GTK_WIDGET(section.heading), TRUE);
    gtk_box_append(GTK_BOX(top), GTK_WIDGET(section.heading));
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (steps[i].topic != topic)
            continue;
        home->buttons[i] = g_object_new(GTK_TYPE_BUTTON, "label", _(steps[i].label), "action-name",
                                        steps[i].action, "valign", GTK_ALIGN_CENTER, NULL);
        gtk_box_append(GTK_BOX(top), home->buttons[i]);
    }
    gtk_widget_add_css_class(GTK_WIDGET(section.body), "blocks");
    gtk_box_append(GTK_BOX(section.whole), top);
    gtk_box_append(GTK_BOX(section.whole), GTK_WIDGET(section.body));
    return section;
}

GtkWidget *fagan_summary_view_new(FaganSession *session)
{
    static const GActionEntry rounds[] = {{.name = "former", .activate = open_round},
                                          {.name = "next", .activate = open_round}};
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    GtkWidget *view = gtk_box_new(GTK_ORIENTATION_VERTICAL, 20);
    Home *home = g_new0(Home, 1);

    home->session = session;
    g_object_set_data_full(G_OBJECT(view), "home", home, home_free);
    g_action_map_add_action_entries(G_ACTION_MAP(actions), rounds, G_N_ELEMENTS(rounds), session);
    gtk_widget_insert_action_group(view, "round", G_ACTION_GROUP(actions));
    gtk_widget_add_css_class(view, "home");
    for (Topic topic = TOPIC_NONE; topic <= TOPIC_REST; topic++) {
        home->sections[topic] = section_new(home, topic);
        gtk_box_append(GTK_BOX(view), home->sections[topic].whole);
    }
    fagan_session_watch(session, view, refresh);
    return view;
}
