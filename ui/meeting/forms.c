#include "meeting/forms.h"

#include "forms/findings.h"
#include "inspection/wording.h"
#include "project/meeting.h"

static void add_defect_fields(FaganForm *form, FaganSession *session, const Finding *finding,
                              const int *axes)
{
    static const Field fields[N_AXES] = {
        [AXIS_CLASS] = {.label = "Class", .slot = SLOT(defect_class)},
        [AXIS_TYPE] = {.label = "Type", .slot = SLOT(defect_type)},
        [AXIS_ORIGIN] = {.label = "Origin", .slot = SLOT(defect_origin)},
    };
    FaganChoice *severity = fagan_choice_new();

    add_text_and_place(form, finding);
    fagan_choice_add_terms(severity, &severity_terms);
    fagan_form_add_choice(form,
                          &(Field){.label = "Severity",
                                   .slot = SLOT(severity),
                                   .initial = term_name(&severity_terms, finding->severity)},
                          severity);
    for (Axis axis = 0; axis < N_AXES; axis++) {
        FaganChoice *choice = fagan_choice_new();
        Field field = fields[axis];

        field.initial =
            axes && axes[axis] != UNSET ? term_name(&axis_terms[axis], axes[axis]) : NOTHING;
        fagan_choice_add(choice, NOTHING, "Not set");
        fagan_choice_add_terms(choice, &axis_terms[axis]);
        fagan_form_add_choice(form, &field, choice);
    }
    add_question(form, session, finding);
}

FaganForm *log_form_new(gpointer parent, FaganSession *session, const Note *note, Place place)
{
    const Finding found = {.place = place, .severity = UNSET, .question = UNSET};
    FaganForm *form =
        form_on_note(parent, session, (Purpose){"Log a Defect", "Log", project_log_defect}, note);

    add_defect_fields(form, session, note ? &note->finding : &found, NULL);
    return form;
}

FaganForm *merge_form_new(gpointer parent, FaganSession *session, const Note *note)
{
    const GPtrArray *defects = fagan_session_record(session)->inspection->defects;
    FaganForm *form = form_on_note(
        parent, session, (Purpose){"Merge the Note", "Merge", project_amend_defect}, note);
    FaganChoice *choice = fagan_choice_new();
    const char *latest = NULL;

    for (guint i = 0; i < defects->len; i++) {
        const Defect *defect = defects->pdata[i];
        g_autofree char *label = g_strdup_printf("%s · %s", defect->label, defect->finding.text);
        fagan_choice_add(choice, defect->label, label);
        latest = defect->label;
    }
    fagan_form_add_text(form, note->finding.text, NULL);
    fagan_form_add_choice(
        form, &(Field){.label = "Same as", .slot = SLOT(label), .initial = latest}, choice);
    return form;
}

FaganForm *reject_form_new(gpointer parent, FaganSession *session, const Note *note)
{
    const gboolean asks = note->kind == NOTE_QUESTION;
    FaganForm *form = form_on_note(parent, session,
                                   (Purpose){asks ? "Answer the Question" : "Reject the Note",
                                             asks ? "Answer" : "Reject", project_reject_note},
                                   note);

    fagan_form_add_text(form, note->finding.text, NULL);
    fagan_form_add_entry(form, &(Field){.label = asks ? "Answer" : "Reason",
                                        .hint = asks ? "The reason why it is no defect" : NULL,
                                        .slot = SLOT(reason)});
    return form;
}

FaganForm *amend_form_new(gpointer parent, FaganSession *session, const Defect *defect)
{
    FaganForm *form =
        form_on_defect(parent, session, (Purpose){"Edit %s", "Save", project_amend_defect}, defect);

    add_defect_fields(form, session, &defect->finding, defect->axes);
    fagan_form_send_only_changes(form);
    return form;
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
