#include "checklists/question.h"

#include "project/team.h"

#include <glib/gi18n.h>

typedef struct {
    FaganSession *session;
    GPtrArray *used; /* char *: the titles of the inspection's checklists */
} Asking;

static void asking_free(gpointer data)
{
    g_ptr_array_unref(((Asking *)data)->used);
    g_free(data);
}

static gpointer read_checklists(Project *project, const Job *job, GError **error)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);

    return project_checklists(project, problems);
}

/* It starts at a checklist that the inspection used, since that one lacked the question. */
static void add_choice(FaganForm *form, const GPtrArray *checklists, GPtrArray *used)
{
    FaganChoice *choice = fagan_choice_new();
    const char *initial = NULL;

    for (guint i = 0; i < checklists->len; i++) {
        const Checklist *checklist = checklists->pdata[i];

        fagan_choice_add(choice, checklist->name, checklist->title);
        if (!initial && g_ptr_array_find_with_equal_func(used, checklist->title, g_str_equal, NULL))
            initial = checklist->name;
    }
    fagan_form_add_choice(
        form,
        &(Field){.label = _("Checklist"), .slot = SLOT(name), .initial = initial ? initial : "c"},
        choice);
}

void form_add_question(FaganForm *form, const char *label)
{
    fagan_form_add_entry(form, &(Field){.label = label,
                                        .slot = SLOT(text),
                                        .hint = _("Ask it so that yes is the good answer")});
}

static void show_form(gpointer parent, const Job *job)
{
    const Asking *asking = job->data;
    const Request *request = job->request;

    if (!job->result)
        return;
    g_autofree char *title = g_strdup_printf(_("Add a Question from %s"), request->label);
    FaganForm *form =
        fagan_form_new(parent, asking->session, (Purpose){title, _("Add"), project_add_question},
                       &(Request){.inspection = request->inspection, .label = request->label});
    GtkLabel *finding = fagan_form_add_text(form, request->text, NULL);
    g_object_set(finding, "lines", 6, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    form_add_question(form, _("Question"));
    add_choice(form, job->result, asking->used);
    fagan_form_add_text(
        form,
        _("Inspections planned from now on will ask it. This one keeps its checklist "
          "as it was."),
        "dim-label");
    fagan_form_present(form);
}

void ask_question(gpointer parent, FaganSession *session, const char *label, const char *text)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    const Asking asking = {session, g_ptr_array_new_with_free_func(g_free)};

    for (guint i = 0; i < inspection->checklists->len; i++)
        g_ptr_array_add(asking.used, g_strdup(inspection->checklists->pdata[i]));
    fagan_session_read(session, &(Job){.work = read_checklists,
                                       .free_result = (GDestroyNotify)g_ptr_array_unref,
                                       .request = &(Request){.inspection = inspection->plan->id,
                                                             .label = label,
                                                             .text = text},
                                       .data = g_memdup2(&asking, sizeof asking),
                                       .free_data = asking_free,
                                       .reply = show_form,
                                       .owner = gtk_widget_get_root(parent)});
}
