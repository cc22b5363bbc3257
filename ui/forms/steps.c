#include "forms/steps.h"

#include "inspection/phases.h"
#include "inspection/task.h"
#include "inspection/wording.h"
#include "widgets/parts.h"

static FaganForm *step_form_new(gpointer parent, FaganSession *session, Purpose purpose)
{
    const Request request = fagan_session_request(session);

    return fagan_form_new(parent, session, purpose, &request);
}

void ask_advance(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    const gboolean closes = phase_next(inspection) == PHASE_CLOSED;
    g_autofree char *title = header_case(task_advance_words(inspection));
    g_autoptr(GPtrArray) obstacles = phase_obstacles(inspection);

    if (fagan_session_is_busy(session))
        return;
    fagan_session_settle(session);
    FaganForm *form = step_form_new(
        parent, session, (Purpose){title, closes ? "Seal the Record" : "Go On", project_advance});
    if (closes)
        fagan_form_add_text(
            form, "Closing seals the record. After it, only an addendum can be added.", NULL);
    if (phase_freezes_rework(inspection))
        fagan_form_add_entry(form, &(Field){.label = "Reworked revision",
                                            .slot = SLOT(revision),
                                            .hint = "The latest fix's commit"});
    if (closes && obstacles->len == 0)
        fagan_form_present(form);
    else
        fagan_form_attempt(form);
}

void ask_submit(gpointer parent, FaganSession *session)
{
    const Record *record = fagan_session_record(session);
    const Inspection *inspection = record->inspection;
    FaganForm *form = step_form_new(parent, session,
                                    (Purpose){"Submit Your Preparation", "Submit", project_submit});
    g_autofree char *hint = g_strdup_printf(
        "About %d were planned", policy_minutes(&inspection->policy, inspection->code_lines));
    int unanswered = 0;

    fagan_session_settle(session);
    for (guint i = 0; i < inspection->questions->len; i++)
        unanswered += g_array_index(record->viewer->answers, int, i) == UNSET;
    g_autofree char *reminder = g_strdup_printf("You have not answered %d checklist question%s.",
                                                unanswered, plural(unanswered));
    fagan_form_add_text(
        form, "Your drafts become part of the record, and can no longer be changed.", NULL);
    if (unanswered > 0)
        fagan_form_add_text(form, reminder, "notice");
    fagan_form_add_entry(
        form, &(Field){.label = "Minutes spent",
                       .slot = SLOT(minutes),
                       .hint = record->viewer->submitted ? "Since you last submitted" : hint});
    fagan_form_present(form);
}

void ask_start_meeting(gpointer parent, FaganSession *session)
{
    const Record *record = fagan_session_record(session);
    const GPtrArray *participants = record->inspection->participants;
    FaganForm *form = step_form_new(parent, session,
                                    (Purpose){"Start the Meeting", "Start", project_start_meeting});
    const char *label = "Present";

    for (guint i = 0; i < participants->len; i++) {
        const Participant *participant = participants->pdata[i];
        if (participant == record->viewer)
            continue;
        fagan_form_add_check(form,
                             &(Field){.label = label,
                                      .slot = SLOT(absent),
                                      .hint = participant->name,
                                      .if_empty = participant->person},
                             TRUE);
        label = "";
    }
    fagan_form_present(form);
}

void ask_end_meeting(gpointer parent, FaganSession *session)
{
    const Meeting *meeting = inspection_running_meeting(fagan_session_record(session)->inspection);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *minutes = g_strdup_printf("%d", meeting_minutes_at(meeting, now));
    FaganForm *form =
        step_form_new(parent, session, (Purpose){"End the Meeting", "End", project_end_meeting});

    fagan_form_add_entry(form, &(Field){.label = "Minutes",
                                        .slot = SLOT(minutes),
                                        .initial = minutes,
                                        .hint = "By the clock"});
    fagan_form_present(form);
}

void ask_verdict(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    const Participant *named = inspection_holder(inspection, ROLE_VERIFIER);
    const Verdict likely = inspection_count_defects(inspection, DEFECTS_UNSETTLED) > 0
                               ? VERDICT_REWORK
                               : VERDICT_ACCEPT;
    FaganForm *form =
        step_form_new(parent, session, (Purpose){"Give the Verdict", "Record", project_verdict});
    FaganChoice *verdict = fagan_choice_new();
    FaganChoice *verifier = fagan_choice_new();

    fagan_form_add_text(
        form,
        "Accept the code as it is; have it reworked and the fixes verified; or have "
        "it reworked and inspected again.",
        NULL);
    fagan_choice_add_terms(verdict, &verdict_terms);
    fagan_form_add_choice(form,
                          &(Field){.label = "Verdict",
                                   .slot = SLOT(verdict),
                                   .initial = term_name(&verdict_terms, inspection->verdict == UNSET
                                                                            ? (int)likely
                                                                            : inspection->verdict)},
                          verdict);
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (participant->roles & BIT(ROLE_MODERATOR))
            fagan_choice_add(verifier, named ? participant->person : NULL, participant->name);
        else if (!(participant->roles & BIT(ROLE_AUTHOR)))
            fagan_choice_add(verifier, participant->person, participant->name);
    }
    fagan_form_add_choice(form,
                          &(Field){.label = "Verifier",
                                   .slot = SLOT(verifier),
                                   .initial = named ? named->person : NULL},
                          verifier);
    fagan_form_present(form);
}

void ask_cancel(gpointer parent, FaganSession *session)
{
    FaganForm *form = step_form_new(
        parent, session, (Purpose){"Cancel the Inspection", "End Unfinished", project_cancel});

    fagan_form_add_text(form, "Its record stays, and nothing more can be done in it.", NULL);
    fagan_form_add_entry(form, &(Field){.label = "Reason", .slot = SLOT(reason)});
    fagan_form_present(form);
}

void ask_addendum(gpointer parent, FaganSession *session)
{
    FaganForm *form =
        step_form_new(parent, session, (Purpose){"Add an Addendum", "Add", project_addendum});

    fagan_form_add_paragraph(form, &(Field){.label = "Text", .slot = SLOT(text)});
    fagan_form_present(form);
}

static void on_export_chosen(GtkNativeDialog *chooser, int response, FaganSession *session)
{
    g_autoptr(GtkNativeDialog) finished = chooser;
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(finished))
                                : NULL;

    if (!file || !fagan_session_record(session))
        return;
    Request request = fagan_session_request(session);
    request.output = g_file_peek_path(file);
    if (!request.output)
        fagan_session_tell(session, "That place is not on this computer. Choose a local folder.");
    else
        fagan_form_attempt(fagan_form_new(gtk_native_dialog_get_transient_for(finished), session,
                                          (Purpose){"Export the Report", "Export", project_export},
                                          &request));
}

void ask_export(gpointer parent, FaganSession *session)
{
    g_autofree char *name = g_strdup_printf("inspection-%.*s.html", SHORT_ID,
                                            fagan_session_request(session).inspection);
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new("Export the Report", GTK_WINDOW(gtk_widget_get_root(parent)),
                                    GTK_FILE_CHOOSER_ACTION_SAVE, "Export", NULL);

    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_export_chosen), session, 0);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
