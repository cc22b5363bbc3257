#include "preparation/forms.h"

#include "forms/findings.h"
#include "inspection/wording.h"
#include "project/preparation.h"

void note_grades_add(FaganChoice *choice)
{
    fagan_choice_add_terms(choice, &severity_terms);
    for (NoteKind kind = NOTE_QUESTION; kind <= NOTE_TYPO; kind++)
        fagan_choice_add(choice, term_name(&note_kind_terms, kind),
                         term_label(&note_kind_terms, kind));
}

void note_set_grade(Note *note, const char *grade)
{
    note->finding.severity = term_parse(&severity_terms, grade, NULL);
    note->kind =
        note->finding.severity == UNSET ? term_parse(&note_kind_terms, grade, NULL) : NOTE_DEFECT;
}

static const char *grade_of(const Note *note)
{
    return note->kind == NOTE_DEFECT ? term_name(&severity_terms, note->finding.severity)
                                     : term_name(&note_kind_terms, note->kind);
}

static void split_grade(FaganForm *form, Request *request)
{
    Note note = {0};

    if (!request->kind)
        return;
    note_set_grade(&note, request->kind);
    request->kind = term_name(&note_kind_terms, note.kind);
    request->severity =
        note.kind == NOTE_DEFECT ? term_name(&severity_terms, note.finding.severity) : NOTHING;
}

FaganForm *note_form_new(gpointer parent, FaganSession *session, const Note *note)
{
    FaganForm *form = form_on_note(parent, session,
                                   note->id ? (Purpose){"Edit the Note", "Save", project_edit_note}
                                            : (Purpose){"Add a Note", "Add", project_add_note},
                                   note);
    FaganChoice *grades = fagan_choice_new();

    add_text_and_place(form, &note->finding);
    note_grades_add(grades);
    fagan_form_add_choice(
        form, &(Field){.label = "Kind", .slot = SLOT(kind), .initial = grade_of(note)}, grades);
    add_question(form, session, &note->finding);
    if (note->id)
        fagan_form_send_only_changes(form);
    g_signal_connect(form, "checking", G_CALLBACK(split_grade), NULL);
    return form;
}

static void offer_note_back(FaganForm *form, const Job *job, FaganSession *session)
{
    fagan_session_offer_undo(session, "Deleted the note.", project_add_note, job->request);
}

FaganForm *drop_form_new(gpointer parent, FaganSession *session, const Note *note)
{
    g_autofree char *place = place_text(note->finding.place);
    g_autofree char *question = question_text(&note->finding);
    Request request = fagan_session_request(session);

    /* The request carries the whole note, so that it can also write it again. */
    request.note = note->id;
    request.place = place ? place : NOTHING;
    request.question = question;
    request.text = note->finding.text;
    request.kind = term_name(&note_kind_terms, note->kind);
    request.severity = term_name(&severity_terms, note->finding.severity);
    FaganForm *form = fagan_form_new(
        parent, session, (Purpose){"Delete the Note", "Delete", project_drop_note}, &request);
    g_signal_connect(form, "done", G_CALLBACK(offer_note_back), session);
    return form;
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
