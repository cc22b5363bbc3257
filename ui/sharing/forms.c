#include "sharing/forms.h"

#include "inspection/reach.h"
#include "session/syncer.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { MOST_CHARACTERS = 60, PATIENCE_SECONDS = 5 };

static void offer(FaganChoice *choice, const char *item, const char *name, const char *text)
{
    g_autofree char *start =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MOST_CHARACTERS));
    g_autofree char *label = g_strdelimit(g_strconcat(name, ": ", start, NULL), "\r\n", ' ');

    if (!g_str_equal(text, REMOVED_TEXT))
        fagan_choice_add(choice, item, label);
}

static gpointer try_redaction(Project *project, const Job *job, GError **error)
{
    return project_perform(project, project_redact, job->request, error);
}

static void on_tried(gpointer label, const Job *job)
{
    const Outcome *outcome = job->result;

    gtk_label_set_text(label, outcome ? outcome->remarks->pdata[0] : "");
}

static void preview(FaganForm *form, GtkLabel *label)
{
    g_autoptr(Request) typed = fagan_form_request(form);
    Request request = *typed;

    request.dry_run = TRUE;
    request.reason = "?";
    fagan_session_write(g_object_get_data(G_OBJECT(label), "session"),
                        &(Job){.work = try_redaction,
                               .free_result = (GDestroyNotify)outcome_free,
                               .request = &request,
                               .reply = on_tried,
                               .owner = label});
}

void ask_redaction(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    FaganForm *form = step_form_new(parent, session,
                                    (Purpose){_("Redact"), _("Remove for Good"), project_redact});
    FaganChoice *items = fagan_choice_new();

    fagan_choice_add(items, "", _("Everything that has the words below"));
    for (guint i = 0; i < inspection->attachments->len; i++) {
        const char *name = ((const Attachment *)inspection->attachments->pdata[i])->name;
        offer(items, name, _("Document"), name);
    }
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        offer(items, defect->label, defect->label, defect->finding.text);
    }
    for (guint i = 0; i < inspection->notes->len; i++) {
        const Note *note = inspection->notes->pdata[i];
        if (note->state != NOTE_DRAFT)
            offer(items, note->id, note->by->name, note->finding.text);
    }
    fagan_form_add_text(
        form,
        _("For a secret that should never have been here. It is deleted on every "
          "desktop, and cannot be brought back. The record shows who removed it, and "
          "why."),
        NULL);
    fagan_form_add_choice(form, &(Field){.label = _("Remove"), .slot = SLOT(item), .initial = ""},
                          items);
    fagan_form_add_entry(
        form,
        &(Field){.label = _("Words"), .slot = SLOT(text), .hint = _("Unless you chose an item")});
    fagan_form_add_entry(form, &(Field){.label = _("Reason"), .slot = SLOT(reason)});
    GtkLabel *extent = fagan_form_add_text(form, "\n\n", "heading");
    g_object_set_data(G_OBJECT(extent), "session", session);
    g_signal_connect(form, "changed", G_CALLBACK(preview), extent);
    fagan_form_present(form);
}

static void allow_close(GtkLabel *label, gboolean allowed)
{
    gtk_widget_action_set_enabled(gtk_widget_get_ancestor(GTK_WIDGET(label), FAGAN_TYPE_FORM),
                                  "form.confirm", allowed);
}

static gboolean lose_patience(gpointer label)
{
    if (gtk_widget_get_root(label))
        allow_close(label, TRUE);
    return G_SOURCE_REMOVE;
}

static void show_last_sync(GtkLabel *label)
{
    FaganSession *session = g_object_get_data(G_OBJECT(label), "session");
    const SyncState *state = fagan_syncer_state(fagan_syncer_of(session));
    const Record *record = fagan_session_record(session);

    if (state->asked || !record || !record->inspection->unheard ||
        !gtk_widget_get_root(GTK_WIDGET(label)))
        return;
    g_autofree char *unheard = words_for_unheard(record->inspection, record->inspection->unheard);
    g_autofree char *text = g_strjoin(
        " ", state->error ? _("The remote cannot be synced with just now.") : _("Synced just now."),
        unheard ? unheard : _("Everyone has been heard from in this phase."), NULL);
    gtk_label_set_text(label, text);
    gtk_widget_set_css_classes(GTK_WIDGET(label),
                               (const char *[]){unheard || state->error ? "notice" : NULL, NULL});
    allow_close(label, TRUE);
}

void add_last_sync(FaganForm *form, FaganSession *session)
{
    FaganSyncer *syncer = fagan_syncer_of(session);

    if (!fagan_session_record(session)->inspection->unheard)
        return;
    GtkLabel *label = fagan_form_add_text(form, _("Syncing first…\n\n\n"), "notice");
    g_object_set_data(G_OBJECT(label), "session", session);
    allow_close(label, FALSE);
    g_timeout_add_seconds_full(G_PRIORITY_DEFAULT, PATIENCE_SECONDS, lose_patience,
                               g_object_ref(label), g_object_unref);
    g_signal_connect_object(syncer, "changed", G_CALLBACK(show_last_sync), label,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "shown", G_CALLBACK(show_last_sync), label, G_CONNECT_SWAPPED);
    fagan_syncer_sync(syncer, NULL);
}
