#include "rework/fix-form.h"

#include "inspection/wording.h"
#include "project/rework.h"
#include "widgets/offers.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

typedef struct {
    FaganForm *form;
    GtkEditable *entry;
    GtkLabel *description;
    GPtrArray *offers;
    GPtrArray *commits; /* Candidate, once they are read */
    GPtrArray *others;  /* GtkCheckButton, each named after its defect */
} Fields;

static void fields_free(gpointer data)
{
    Fields *fields = data;

    g_ptr_array_unref(fields->offers);
    g_clear_pointer(&fields->commits, g_ptr_array_unref);
    g_ptr_array_unref(fields->others);
    g_free(fields);
}

static const Candidate *typed_commit(const Fields *fields)
{
    enum { LEAST_DIGITS = 4 };
    const char *typed = gtk_editable_get_text(fields->entry);

    for (guint i = 0; fields->commits && strlen(typed) >= LEAST_DIGITS && i < fields->commits->len;
         i++) {
        const Candidate *candidate = fields->commits->pdata[i];
        if (g_str_has_prefix(candidate->commit->id, typed))
            return candidate;
    }
    return NULL;
}

/* A hash alone is easily taken for the right one. */
static void on_typed(Fields *fields)
{
    const Candidate *typed = typed_commit(fields);
    const char *reason = typed ? typed->reason : NULL;
    g_autofree char *text =
        typed ? g_strdup_printf(
                    _("That is “%s”. It %s."), typed->commit->summary,
                    *reason ? reason : _("neither mentions this defect nor changes code near it"))
              : NULL;

    gtk_label_set_text(fields->description, text ? text : "");
    for (guint i = 0; i < fields->others->len; i++) {
        GtkWidget *check = fields->others->pdata[i];
        if (!g_object_get_data(G_OBJECT(check), "decided")) {
            gtk_check_button_set_active(GTK_CHECK_BUTTON(check),
                                        typed &&
                                            candidate_mentions(typed, gtk_widget_get_name(check)));
            g_object_set_data(G_OBJECT(check), "decided", NULL);
        }
    }
}

/* What the author ticked or unticked stays so when the commit changes. */
static void on_ticked(GObject *check)
{
    g_object_set_data(check, "decided", check);
}

static gpointer read_commits(Project *project, const Job *job, GError **error)
{
    return project_commits(project, job->request, error);
}

static void offer_commits(gpointer form, const Job *job)
{
    Fields *fields = g_object_get_data(form, "fields");
    GPtrArray *commits = job->result;

    if (job->error)
        label_show(fields->description, job->error->message);
    if (!commits || !gtk_widget_get_visible(form))
        return;
    fields->commits = g_ptr_array_ref(commits);
    for (guint i = 0; i < commits->len; i++) {
        const Candidate *candidate = commits->pdata[i];
        g_autofree char *id = g_strndup(candidate->commit->id, SHORT_ID + 4);
        const char *reason = candidate->reason;
        g_autofree char *footer = g_strdup_printf("%.*s · %s", SHORT_ID, id,
                                                  *reason ? reason : candidate->commit->author);

        offers_add(fields->offers, id, candidate->commit->summary, footer);
        if (i == 0 && candidate->weight > 0 && !*gtk_editable_get_text(fields->entry)) {
            gtk_editable_set_text(fields->entry, id);
            gtk_editable_select_region(fields->entry, 0, -1);
        }
    }
    if (!*gtk_editable_get_text(fields->entry))
        label_show(fields->description, _("No new commit mentions this defect or changes code near "
                                          "it. Commit the fix first, or choose its commit."));
    else if (typed_commit(fields))
        on_typed(fields);
}

static void add_others(Fields *fields, const Inspection *inspection, const Defect *defect)
{
    enum { ROOM = 44 };

    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *other = inspection->defects->pdata[i];
        if (other == defect || other->state != DEFECT_OPEN)
            continue;
        g_autofree char *line = g_strndup(other->finding.text, strcspn(other->finding.text, "\n"));
        const glong length = g_utf8_strlen(line, -1);
        g_autofree char *start = g_utf8_substring(line, 0, MIN(length, ROOM));
        g_autofree char *hint =
            g_strconcat(other->label, ": ", start, length > ROOM ? "…" : "", NULL);
        GtkCheckButton *check =
            fagan_form_add_check(fields->form,
                                 &(Field){.label = fields->others->len ? "" : _("Also fixes"),
                                          .slot = SLOT(words),
                                          .initial = other->label,
                                          .hint = hint},
                                 FALSE);

        gtk_widget_set_name(GTK_WIDGET(check), other->label);
        g_signal_connect(check, "toggled", G_CALLBACK(on_ticked), NULL);
        g_ptr_array_add(fields->others, check);
    }
}

void fix_form_fill(FaganForm *form, FaganSession *session, const Defect *defect)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    enum { TWO_LINES = 38 }; /* a form that is on show does not grow */
    Request request = fagan_session_request(session);
    Fields *fields = g_new0(Fields, 1);

    *fields = (Fields){.form = form, .offers = offers_new(), .others = g_ptr_array_new()};
    g_object_set_data_full(G_OBJECT(form), "fields", fields, fields_free);
    fields->entry =
        fagan_form_add_entry(form, &(Field){.label = _("Commit"),
                                            .slot = SLOT(revision),
                                            .initial = inspection->practice ? "HEAD" : NULL,
                                            .hint = _("The commit that holds the fix"),
                                            .if_empty = ""});
    fagan_form_add_beside(fields->entry,
                          offers_button_new(fields->entry, fields->offers, _("Choose the commit")));
    fields->description = fagan_form_add_text(
        form,
        inspection->practice ? _("In practice you need change no code: any commit will do.")
                             : _("Looking for its commit…"),
        "dim-label");
    gtk_widget_set_size_request(GTK_WIDGET(fields->description), -1, TWO_LINES);
    fagan_form_add_entry(
        form,
        &(Field){.label = _("Minutes spent"), .slot = SLOT(minutes), .hint = _("If you know")});
    add_others(fields, inspection, defect);
    g_signal_connect_swapped(fields->entry, "changed", G_CALLBACK(on_typed), fields);
    request.label = defect->label;
    fagan_session_read(session, &(Job){.work = read_commits,
                                       .free_result = (GDestroyNotify)g_ptr_array_unref,
                                       .request = &request,
                                       .reply = offer_commits,
                                       .owner = form});
}
