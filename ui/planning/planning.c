#include "planning/planning.h"

#include "calendar/booking.h"
#include "inspection/person.h"
#include "inspection/wording.h"
#include "project/planning.h"
#include "project/team.h"
#include "widgets/offers.h"

#define PERSON_HINT "Name <email>"

/* What a plan's form offers. Reading it takes a walk through the history. */
typedef struct {
    GPtrArray *people; /* Contributor */
    GPtrArray *checklists;
    GPtrArray *problems;
} Prospects;

typedef struct {
    FaganSession *session;
    int lines;
    GCallback done;
} Asking;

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

static GPtrArray *offer_people(const GPtrArray *people)
{
    GPtrArray *offers = offers_new();

    for (guint i = 0; i < people->len; i++) {
        const Contributor *contributor = people->pdata[i];
        g_autofree char *name = person_name(contributor->person);
        g_autofree char *email = person_email(contributor->person);
        g_autofree char *footer = g_strdup_printf(
            "%s · %d recent commit%s, %d to these files", email, contributor->commits,
            plural(contributor->commits), contributor->touches);
        offers_add(offers, contributor->person, name, footer);
    }
    return offers;
}

static GtkEditable *add_person(FaganForm *form, Role role, gsize slot, const char *initial)
{
    g_autofree char *name = g_strdup_printf("Choose the %s", term_name(&role_terms, role));
    GtkEditable *entry = fagan_form_add_entry(
        form, &(Field){.label = term_label(&role_terms, role),
                       .slot = slot,
                       .initial = initial,
                       .hint = role == ROLE_INSPECTOR ? "Anyone else who inspects" : PERSON_HINT});

    fagan_form_add_beside(
        entry, offers_button_new(entry, g_object_get_data(G_OBJECT(form), "people"), name));
    return entry;
}

/* There is always one empty row for one more. */
static void follow_with(FaganForm *form, GtkEditable *previous, GtkEditable *entry,
                        GCallback add_next)
{
    g_signal_handlers_disconnect_by_data(previous, form);
    fagan_form_move_below(form, previous);
    g_signal_connect_swapped(entry, "changed", add_next, form);
}

static void add_inspector(FaganForm *form, GtkEditable *previous)
{
    follow_with(form, previous, add_person(form, ROLE_INSPECTOR, SLOT(inspectors), NULL),
                G_CALLBACK(add_inspector));
}

static void add_scope(FaganForm *form, GtkEditable *previous)
{
    const Field field = {.label = "Add a file",
                         .slot = SLOT(scope),
                         .hint = "PATH or PATH:FIRST-LAST, in any language"};

    follow_with(form, previous, fagan_form_add_entry(form, &field), G_CALLBACK(add_scope));
}

static void add_team(FaganForm *form, const GPtrArray *people, const char *user)
{
    const char *author = people->len ? ((const Contributor *)people->pdata[0])->person : NULL;
    const gboolean user_wrote = user && author && person_same(user, author);
    FaganChoice *planner = fagan_choice_new();

    g_object_set_data_full(G_OBJECT(form), "people", offer_people(people),
                           (GDestroyNotify)g_ptr_array_unref);
    fagan_form_add_text(form, "Team", "heading");
    add_person(form, ROLE_AUTHOR, SLOT(author), author);
    add_person(form, ROLE_MODERATOR, SLOT(moderator), user_wrote ? NULL : user);
    add_person(form, ROLE_READER, SLOT(reader), NULL);
    add_inspector(form, add_person(form, ROLE_SCRIBE, SLOT(scribe), NULL));
    fagan_choice_add(planner, "moderator", "The moderator");
    fagan_choice_add(planner, "author", "The author");
    fagan_form_add_choice(form,
                          &(Field){.label = "Plan as",
                                   .slot = SLOT(actor),
                                   .initial = user_wrote ? "author" : "moderator"},
                          planner);
}

static void add_checklists(FaganForm *form, const Prospects *prospects)
{
    for (guint i = 0; i < prospects->checklists->len; i++) {
        const Checklist *checklist = prospects->checklists->pdata[i];
        const guint count = checklist->questions->len;
        g_autofree char *text =
            g_strdup_printf("%s (%u question%s)", checklist->title, count, plural(count));
        fagan_form_add_check(form,
                             &(Field){.label = i == 0 ? "Checklists" : "",
                                      .slot = SLOT(checklists),
                                      .initial = checklist->name,
                                      .hint = text},
                             g_str_equal(checklist->name, "c"));
    }
    for (guint i = 0; i < prospects->problems->len; i++)
        fagan_form_add_text(form, prospects->problems->pdata[i], "notice");
}

/* Before there is an inspection, a role names nobody. */
static void name_planner(FaganForm *form, Request *request)
{
    request->actor = g_str_equal(request->actor, "author") ? request->author : request->moderator;
}

static void open_planned(FaganSession *session, const Job *job)
{
    const char *planner = job->request->actor;

    fagan_session_show(session, ((const Outcome *)job->result)->created,
                       planner ? planner : term_name(&role_terms, ROLE_MODERATOR));
}

static void present_plan(gpointer parent, const Job *job)
{
    const Asking *asking = job->data;
    const Prospects *prospects = job->result;
    const Overview *overview = fagan_session_overview(asking->session);

    gtk_widget_set_sensitive(parent, TRUE);
    if (job->error) {
        fagan_session_tell(asking->session, job->error->message);
        return;
    }
    g_autofree char *forecast = policy_forecast(&overview->policy, asking->lines);
    Request request = *job->request;
    request.title = NULL;
    FaganForm *form = fagan_form_new(
        parent, asking->session, (Purpose){"Plan an Inspection", "Plan", project_plan}, &request);
    fagan_form_add_text(form, asking->lines ? forecast : "No function is ticked.", "dim-label");
    add_scope(form, fagan_form_add_entry(form, &(Field){.label = "Title",
                                                        .slot = SLOT(title),
                                                        .initial = job->request->title}));
    add_checklists(form, prospects);
    add_team(form, prospects->people, overview->user);
    fagan_form_add_text(form, "Meeting", "heading");
    form_add_booking(form, &overview->policy, asking->lines, "YYYY-MM-DD HH:MM, or book it later");
    g_signal_connect(form, "checking", G_CALLBACK(name_planner), NULL);
    g_signal_connect_swapped(form, "done", G_CALLBACK(open_planned), asking->session);
    g_signal_connect_swapped(form, "done", asking->done, parent);
    fagan_form_present(form);
}

void ask_plan(gpointer parent, FaganSession *session, const Request *request, int lines,
              GCallback done)
{
    gtk_widget_set_sensitive(parent, FALSE);
    fagan_session_read(session,
                       &(Job){.work = read_prospects,
                              .free_result = prospects_free,
                              .request = request,
                              .data = g_memdup2(&(Asking){session, lines, done}, sizeof(Asking)),
                              .free_data = g_free,
                              .reply = present_plan,
                              .owner = parent});
}

void start_practice(gpointer parent, FaganSession *session, const Request *request)
{
    if (fagan_session_is_busy(session))
        return;
    FaganForm *form = fagan_form_new(parent, session,
                                     (Purpose){"Practise", "Practise", project_practise}, request);
    g_signal_connect_swapped(form, "done", G_CALLBACK(open_planned), session);
    fagan_form_attempt(form);
}
