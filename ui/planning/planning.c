#include "planning/planning.h"

#include "calendar/booking.h"
#include "inspection/guide.h"
#include "inspection/person.h"
#include "inspection/wording.h"
#include "planning/fields.h"
#include "planning/forecast.h"
#include "planning/offering.h"
#include "planning/options.h"
#include "project/planning.h"
#include "project/team.h"
#include "widgets/offers.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { FORM_WIDTH = 940 };

/* What a plan's form starts from. Reading it takes a walk through the history. */
typedef struct {
    GPtrArray *people; /* Contributor */
    GPtrArray *checklists;
    GPtrArray *problems;
} Prospects;

typedef struct {
    FaganSession *session;
    GCallback done;
} Asking;

/* The parts of the form that come and go with the kind. */
typedef struct {
    FaganSession *session;
    GtkEditable *author;
    gboolean desk_check;
    GtkWidget *roles[ROLE_INSPECTOR + 1];
    GtkWidget *planner;
    GtkWidget *booking;
    GtkWidget *alone;
    char *title; /* made up for a plan that was given none */
} Plan;

static void prospects_free(gpointer data)
{
    Prospects *prospects = data;

    g_clear_pointer(&prospects->people, g_ptr_array_unref);
    g_ptr_array_unref(prospects->checklists);
    g_ptr_array_unref(prospects->problems);
    g_free(prospects);
}

static gpointer read_prospects(Project *project, const Job *job, GError **error)
{
    Prospects *prospects = g_new(Prospects, 1);

    prospects->problems = g_ptr_array_new_with_free_func(g_free);
    prospects->checklists = project_checklists(project, prospects->problems);
    prospects->people = project_people(project, job->request, error);
    return prospects;
}

static void plan_free(gpointer plan)
{
    g_free(((Plan *)plan)->title);
    g_free(plan);
}

static gboolean has_scope(const Request *request)
{
    return request->scope && request->scope[0];
}

/* Ticked functions are lines of one revision, so that cannot be changed here. */
static void add_material(FaganForm *form, FaganSession *session, const Request *request)
{
    GPtrArray *refs = offers_read(form, session, OFFER_REVISIONS, NULL);
    g_autofree char *revision = g_strndup(request->revision ? request->revision : "HEAD", SHORT_ID);

    GtkEditable *title =
        fagan_form_add_entry(form, &(Field){.label = _("Title"),
                                            .slot = SLOT(title),
                                            .initial = request->title,
                                            .hint = _("By default, the code's name")});
    gtk_widget_grab_focus(GTK_WIDGET(title));
    form_add_scope(form, request, offers_read(form, session, OFFER_CODE, request));
    form_add_offered(form,
                     &(Field){.label = _("Changed since"),
                              .slot = SLOT(since),
                              .hint = _("Only what differs from this branch or tag")},
                     refs, _("Choose the earlier revision"));
    if (!has_scope(request))
        form_add_offered(form,
                         &(Field){.label = _("Revision"), .slot = SLOT(revision), .hint = revision},
                         refs, _("Choose the revision"));
    form_add_documents(form, session);
}

static void add_team(FaganForm *form, Plan *plan, const GPtrArray *people, const Request *request)
{
    static const Role named[] = {ROLE_AUTHOR, ROLE_MODERATOR, ROLE_READER, ROLE_SCRIBE};
    const char *user = fagan_session_overview(plan->session)->user;
    const char *likely[ROLE_SCRIBE + 1] = {0};
    g_autoptr(GPtrArray) offers = offers_new();
    FaganChoice *planner = fagan_choice_new();

    if (people->len > 0 && has_scope(request))
        likely[ROLE_AUTHOR] = ((const Contributor *)people->pdata[0])->person;
    if (user && !(likely[ROLE_AUTHOR] && person_same(user, likely[ROLE_AUTHOR])))
        likely[ROLE_MODERATOR] = user;
    offers_add_people(offers, people, request);
    for (gsize i = 0; i < G_N_ELEMENTS(named); i++) {
        GtkEditable *entry = form_add_role(form, KIND_FORMAL, named[i], likely[named[i]], offers);

        plan->roles[named[i]] = fagan_form_row_of(entry);
        plan->author = named[i] == ROLE_AUTHOR ? entry : plan->author;
    }
    g_object_set_data_full(G_OBJECT(plan->author), "guess",
                           g_strdup(gtk_editable_get_text(plan->author)), g_free);
    plan->roles[ROLE_INSPECTOR] = form_add_inspectors(form, offers);
    fagan_choice_add(planner, "author", _("The author"));
    fagan_choice_add(planner, "moderator", _("The moderator"));
    fagan_form_add_choice(
        form, &(Field){.label = _("Plan as"), .slot = SLOT(actor), .initial = "author"}, planner);
    plan->planner = gtk_widget_get_parent(GTK_WIDGET(planner));
    plan->alone = GTK_WIDGET(fagan_form_add_text(
        form, _("The author holds every role. Leave it empty if that is you."), "aside"));
}

static void add_booking(FaganForm *form, Plan *plan)
{
    GtkBox *group = fagan_form_add_group(form);
    GtkBox *column = fagan_form_continue_in(form, group);

    form_add_booking(form, &fagan_session_overview(plan->session)->policy, 0,
                     _("The meeting; or book it later"));
    gtk_widget_set_margin_top(GTK_WIDGET(group), 8);
    plan->booking = GTK_WIDGET(group);
    fagan_form_continue_in(form, column);
}

static gboolean is_user(const Plan *plan, const char *typed)
{
    const char *user = fagan_session_overview(plan->session)->user;
    g_autofree char *person = typed ? person_parse(typed, NULL) : NULL;

    return user && person && person_same(user, person);
}

/* Whoever plans a desk check does it, unless they name someone. The history's guess is not that. */
static void follow_kind_with_author(Plan *plan, gboolean desk_check)
{
    const char *guess = g_object_get_data(G_OBJECT(plan->author), "guess");

    if (desk_check == plan->desk_check || !fagan_session_overview(plan->session)->user)
        return;
    plan->desk_check = desk_check;
    if (g_str_equal(gtk_editable_get_text(plan->author), desk_check ? guess : ""))
        gtk_editable_set_text(plan->author, desk_check ? "" : guess);
}

/* An author who plans a formal inspection may do so as its moderator, who alone can override. */
static void show_what_is_needed(FaganForm *form, Plan *plan)
{
    g_autoptr(Request) request = fagan_form_request(form);
    const int kind = request->kind ? term_parse(&kind_terms, request->kind, NULL) : UNSET;

    if (kind == UNSET) /* between one kind and the next */
        return;
    for (Role role = ROLE_MODERATOR; role <= ROLE_INSPECTOR; role++)
        gtk_widget_set_visible(plan->roles[role], (guide_roles_named(kind) & BIT(role)) != 0);
    gtk_widget_set_visible(plan->planner, kind == KIND_FORMAL && is_user(plan, request->author));
    gtk_widget_set_visible(plan->booking, kind != KIND_DESK_CHECK);
    gtk_widget_set_visible(plan->alone, kind == KIND_DESK_CHECK);
    follow_kind_with_author(plan, kind == KIND_DESK_CHECK);
}

static char *make_title(const Request *request)
{
    enum { MOST_LETTERS = 150 };
    const guint count = request->scope ? g_strv_length((GStrv)request->scope) : 0;
    g_autofree char *first = g_utf8_make_valid(count ? request->scope[0] : _("Changes"), -1);
    GString *title = g_string_new_len(
        first,
        g_utf8_offset_to_pointer(first, MIN(g_utf8_strlen(first, -1), MOST_LETTERS)) - first);

    if (count > 1)
        g_string_append_printf(title, _(" and %u more"), count - 1);
    if (request->since)
        g_string_append_printf(title, _(" since %s"), request->since);
    return g_string_free(title, FALSE);
}

/* Before there is an inspection, a role names nobody. */
static void complete(FaganForm *form, Request *request, Plan *plan)
{
    const gboolean by_author = !request->moderator || g_strcmp0(request->actor, "author") == 0;

    request->actor = by_author ? request->author : request->moderator;
    g_free(plan->title);
    plan->title = make_title(request);
    if (!request->title)
        request->title = plan->title;
}

/* Of the parts of a split plan, the first. */
static void open_planned(FaganSession *session, const Job *job)
{
    const char *created = ((const Outcome *)job->result)->created;
    const char *planner = job->request->actor;
    g_autofree char *first = g_strndup(created, strcspn(created, "\n"));

    fagan_session_show(session, first, planner ? planner : term_name(&role_terms, ROLE_MODERATOR));
}

static GtkBox *add_column(GtkWidget *columns)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);

    gtk_box_append(GTK_BOX(columns), column);
    return GTK_BOX(column);
}

static FaganForm *plan_form_new(gpointer parent, FaganSession *session, const Request *request,
                                const Prospects *prospects)
{
    FaganForm *form =
        fagan_form_new(parent, session, (Purpose){_("Plan an Inspection"), _("Plan"), project_plan},
                       &(Request){.revision = request->revision});
    GtkWidget *columns = g_object_new(GTK_TYPE_BOX, "spacing", 24, "homogeneous", TRUE, NULL);
    Plan *plan = g_new0(Plan, 1);

    plan->session = session;
    g_object_set_data_full(G_OBJECT(form), "plan", plan, plan_free);
    gtk_window_set_default_size(GTK_WINDOW(form), FORM_WIDTH, -1);
    form_add_kinds(form, request->kind);
    fagan_form_add_widget(form, columns);
    fagan_form_continue_in(form, add_column(columns));
    add_material(form, session, request);
    form_add_checklists(form, prospects->checklists, prospects->problems);
    fagan_form_add_flag(form,
                        &(Field){.label = "",
                                 .hint = _("Make entry criteria of tools’ findings"),
                                 .slot = SLOT(findings)},
                        FALSE);
    fagan_form_continue_in(form, add_column(columns));
    add_team(form, plan, prospects->people, request);
    add_booking(form, plan);
    form_add_forecast(form, session);
    show_what_is_needed(form, plan);
    g_signal_connect(form, "changed", G_CALLBACK(show_what_is_needed), plan);
    g_signal_connect(form, "checking", G_CALLBACK(complete), plan);
    return form;
}

static void present_plan(gpointer parent, const Job *job)
{
    const Asking *asking = job->data;

    gtk_widget_set_sensitive(parent, TRUE);
    if (job->error) {
        fagan_session_tell(asking->session, job->error->message);
        return;
    }
    FaganForm *form = plan_form_new(parent, asking->session, job->request, job->result);
    g_signal_connect_swapped(form, "done", G_CALLBACK(open_planned), asking->session);
    if (asking->done)
        g_signal_connect_swapped(form, "done", asking->done, parent);
    fagan_form_present(form);
}

void ask_plan(gpointer parent, FaganSession *session, const Request *request, GCallback done)
{
    gtk_widget_set_sensitive(parent, FALSE);
    fagan_session_read(session, &(Job){.work = read_prospects,
                                       .free_result = prospects_free,
                                       .request = request,
                                       .data = g_memdup2(&(Asking){session, done}, sizeof(Asking)),
                                       .free_data = g_free,
                                       .reply = present_plan,
                                       .owner = parent});
}

void start_practice(gpointer parent, FaganSession *session, const Request *request)
{
    if (fagan_session_is_busy(session))
        return;
    FaganForm *form = fagan_form_new(
        parent, session, (Purpose){_("Practise"), _("Practise"), project_practise}, request);
    g_signal_connect_swapped(form, "done", G_CALLBACK(open_planned), session);
    fagan_form_attempt(form);
}
