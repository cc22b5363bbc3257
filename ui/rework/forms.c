#include "rework/forms.h"

#include "forms/findings.h"
#include "inspection/wording.h"
#include "project/rework.h"
#include "widgets/offers.h"

static gpointer read_commits(Project *project, const Job *job, GError **error)
{
    return project_commits(project, job->request, error);
}

static void offer_commits(gpointer entry, const Job *job)
{
    const GPtrArray *commits = job->result;

    for (guint i = 0; commits && i < commits->len; i++) {
        const Commit *commit = ((const Candidate *)commits->pdata[i])->commit;
        g_autofree char *id = g_strndup(commit->id, SHORT_ID + 4);
        g_autofree char *footer = g_strdup_printf("%.*s · %s", SHORT_ID, id, commit->author);

        offers_add(job->data, id, commit->summary, footer);
        if (i == 0 && !*gtk_editable_get_text(entry)) {
            gtk_editable_set_text(entry, id);
            gtk_editable_select_region(entry, 0, -1);
        }
    }
}

/* A hash alone is easily taken for the right one. */
static void describe_commit(GtkEditable *entry, GPtrArray *offers)
{
    const char *summary = offers_heading(offers, gtk_editable_get_text(entry));
    g_autofree char *text = summary ? g_strdup_printf("That is “%s”.", summary) : NULL;

    gtk_label_set_text(g_object_get_data(G_OBJECT(entry), "description"), text ? text : "");
}

static void add_commit(FaganForm *form, FaganSession *session)
{
    const Request request = fagan_session_request(session);
    const gboolean practice = fagan_session_record(session)->inspection->practice;
    GPtrArray *offers = offers_new();
    GtkEditable *entry =
        fagan_form_add_entry(form, &(Field){.label = "Commit",
                                            .slot = SLOT(revision),
                                            .initial = practice ? "HEAD" : NULL,
                                            .hint = "The commit that holds the fix",
                                            .if_empty = ""});

    fagan_form_add_beside(entry, offers_button_new(entry, offers, "Choose the commit"));
    GtkLabel *description = fagan_form_add_text(
        form, practice ? "In practice you need change no code: any commit will do." : "",
        "dim-label");
    g_object_set_data(G_OBJECT(entry), "description", description);
    g_signal_connect(entry, "changed", G_CALLBACK(describe_commit), offers);
    fagan_session_read(session, &(Job){.work = read_commits,
                                       .free_result = (GDestroyNotify)g_ptr_array_unref,
                                       .request = &request,
                                       .data = offers,
                                       .free_data = (GDestroyNotify)g_ptr_array_unref,
                                       .reply = offer_commits,
                                       .owner = entry});
    fagan_form_add_entry(
        form, &(Field){.label = "Minutes spent", .slot = SLOT(minutes), .hint = "If you know"});
}

FaganForm *defect_form_new(gpointer parent, FaganSession *session, const Defect *defect,
                           ActKind kind)
{
    static const Purpose purposes[N_ACTS] = {
        [ACT_WITHDRAW_DEFECT] = {"Withdraw %s", "Withdraw", project_withdraw_defect},
        [ACT_FIX] = {"Mark %s Fixed", "Mark Fixed", project_fix},
        [ACT_VERIFY] = {"Verify %s", "Verify", project_verify},
        [ACT_REOPEN] = {"Reopen %s", "Reopen", project_reopen},
        [ACT_DEFER] = {"Defer %s", "Defer", project_defer},
        [ACT_WAIVE] = {"Waive %s", "Waive", project_waive},
    };
    FaganForm *form = form_on_defect(parent, session, purposes[kind], defect);

    fagan_form_add_text(form, defect->finding.text, NULL);
    if (kind == ACT_FIX)
        add_commit(form, session);
    if (kind == ACT_REOPEN || kind == ACT_DEFER || kind == ACT_WAIVE)
        fagan_form_add_entry(form, &(Field){.label = "Reason", .slot = SLOT(reason)});
    if (kind == ACT_DEFER)
        fagan_form_add_entry(
            form, &(Field){.label = "Ticket", .slot = SLOT(ticket), .hint = "Where it is tracked"});
    return form;
}

void ask_second_round(gpointer parent, FaganSession *session)
{
}

void ask_escape(gpointer parent, FaganSession *session)
{
}
