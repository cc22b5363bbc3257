#include "preparation/forms.h"

#include "forms/findings.h"
#include "inspection/wording.h"
#include "project/preparation.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

void note_grades_add(FaganChoice *choice)
{
    fagan_choice_add_terms(choice, &severity_terms);
    for (NoteKind kind = NOTE_QUESTION; kind <= NOTE_TYPO; kind++)
        fagan_choice_add(choice, term_name(&note_kind_terms, kind),
                         term_words(&note_kind_terms, kind));
}

void note_set_grade(Note *note, const char *grade)
{
    note->finding.severity = term_parse(&severity_terms, grade, NULL);
    note->kind =
        note->finding.severity == UNSET ? term_parse(&note_kind_terms, grade, NULL) : NOTE_DEFECT;
}

const char *note_grade(const Note *note)
{
    return note->kind == NOTE_DEFECT ? term_name(&severity_terms, note->finding.severity)
                                     : term_name(&note_kind_terms, note->kind);
}

Place place_for_note(FaganSession *session, FaganSourceView *source, const char *extent)
{
    const Place lines = fagan_source_view_selection(source);

    if (g_str_equal(extent, "nothing"))
        return (Place){0};
    if (inspection_material(fagan_session_record(session)->inspection, lines.path))
        return g_str_equal(extent, "file") ? (Place){.path = lines.path} : lines;
    fagan_session_tell(session,
                       _("This file is not frozen in the record, so the note has no place."));
    return (Place){0};
}

Request *note_request(const Request *about, const Note *note)
{
    g_autofree char *place = place_text(note->finding.place);
    g_autofree char *question = question_text(&note->finding);
    Request request = *about;

    request.note = note->id;
    request.place = place ? place : NOTHING;
    request.question = question;
    request.text = note->finding.text;
    request.kind = term_name(&note_kind_terms, note->kind);
    request.severity = note->kind == NOTE_DEFECT ? note_grade(note) : NOTHING;
    return request_copy(&request);
}

static void offer_note_back(FaganForm *form, const Job *job, FaganSession *session)
{
    fagan_session_offer_undo(session, _("Deleted the note."), project_save_note,
                             g_object_get_data(G_OBJECT(form), "note"));
}

/* It saves a blank text, as the note may never have been stored. */
void drop_note(gpointer parent, FaganSession *session, const Note *note)
{
    Request blank = fagan_session_request(session);
    Request *whole = note_request(&blank, note);

    blank.note = note->id;
    blank.text = "";
    FaganForm *form = fagan_form_new(
        parent, session, (Purpose){_("Delete the Note"), _("Delete"), project_save_note}, &blank);
    g_object_set_data_full(G_OBJECT(form), "note", whole, (GDestroyNotify)request_free);
    g_signal_connect(form, "done", G_CALLBACK(offer_note_back), session);
    fagan_form_attempt(form);
}

static gpointer read_desk(Project *project, const Job *job, GError **error)
{
    return project_desk(project, job->request, error);
}

void load_desk(FaganSession *session, gpointer owner, void (*reply)(gpointer owner, const Job *job))
{
    const Request request = fagan_session_request(session);

    fagan_session_write(session, &(Job){.work = read_desk,
                                        .free_result = (GDestroyNotify)desk_free,
                                        .request = &request,
                                        .reply = reply,
                                        .owner = owner});
}

gboolean job_is_current(FaganSession *session, const Job *job)
{
    if (!fagan_session_record(session))
        return FALSE;
    const Request now = fagan_session_request(session);
    return g_str_equal(now.inspection, job->request->inspection) &&
           g_strcmp0(now.actor, job->request->actor) == 0;
}

static void fill_minutes(gpointer entry, const Job *job)
{
    const int minutes = job->result ? desk_minutes(job->result) : 0;
    g_autofree char *text = g_strdup_printf("%d", minutes);

    if (minutes == 0 || *gtk_editable_get_text(entry))
        return;
    gtk_editable_set_text(entry, text);
    gtk_editable_select_region(entry, 0, -1);
}

void ask_submit(gpointer parent, FaganSession *session)
{
    const Record *record = fagan_session_record(session);
    const Inspection *inspection = record->inspection;
    FaganForm *form = step_form_new(
        parent, session, (Purpose){_("Submit Your Preparation"), _("Submit"), project_submit});
    g_autofree char *hint = g_strdup_printf(
        _("About %d were planned"), policy_minutes(&inspection->policy, inspection->code_lines));
    int unanswered = 0;

    fagan_session_settle(session);
    for (guint i = 0; i < inspection->questions->len; i++)
        unanswered += g_array_index(record->viewer->answers, int, i) == UNSET;
    g_autofree char *reminder =
        g_strdup_printf(ngettext("You have not answered %d checklist question. Someone must answer "
                                 "each before the inspection closes.",
                                 "You have not answered %d checklist questions. Someone must "
                                 "answer each before the inspection closes.",
                                 unanswered),
                        unanswered);
    fagan_form_add_text(
        form, _("Your drafts become part of the record, and can no longer be changed."), NULL);
    if (unanswered > 0)
        fagan_form_add_text(form, reminder, "notice");
    GtkEditable *minutes = fagan_form_add_entry(
        form, &(Field){.label = _("Minutes spent"),
                       .slot = SLOT(minutes),
                       .hint = record->viewer->submitted ? _("Since you last submitted") : hint,
                       .if_empty = NOTHING});
    load_desk(session, minutes, fill_minutes);
    fagan_form_present(form);
}
