#include "forms/findings.h"

#include "inspection/wording.h"
#include "widgets/offers.h"

#define NOTHING "-" /* how a request takes a value away */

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

static char *place_text(Place place)
{
    return place.path ? place_format(place) : NULL;
}

static char *question_text(const Finding *finding)
{
    return finding->question == UNSET ? g_strdup(NOTHING)
                                      : g_strdup_printf("%d", finding->question);
}

static void add_text_and_place(FaganForm *form, const Finding *finding)
{
    g_autofree char *place = place_text(finding->place);

    fagan_form_add_paragraph(
        form,
        &(Field){.label = "Text", .slot = SLOT(text), .initial = finding->text, .if_empty = ""});
    fagan_form_add_entry(form, &(Field){.label = "Place",
                                        .slot = SLOT(place),
                                        .initial = place,
                                        .hint = "Nowhere: something is missing",
                                        .if_empty = NOTHING});
}

static void add_question(FaganForm *form, FaganSession *session, const Finding *finding)
{
    const GPtrArray *questions = fagan_session_record(session)->inspection->questions;
    g_autofree char *initial = question_text(finding);

    if (questions->len == 0)
        return;
    FaganChoice *choice = fagan_choice_new();
    fagan_choice_add(choice, NOTHING, "No question");
    for (guint i = 0; i < questions->len; i++) {
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        g_autofree char *label =
            g_strdup_printf("%s. %s", number, ((const Question *)questions->pdata[i])->text);
        fagan_choice_add(choice, number, label);
    }
    fagan_form_add_choice(
        form, &(Field){.label = "Checklist", .slot = SLOT(question), .initial = initial}, choice);
}

static FaganForm *form_on_note(gpointer parent, FaganSession *session, Purpose purpose,
                               const Note *note)
{
    const char *const notes[] = {note ? note->id : NULL, NULL};
    Request request = fagan_session_request(session);

    request.note = notes[0];
    request.notes = notes;
    return fagan_form_new(parent, session, purpose, &request);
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

static FaganForm *form_on_defect(gpointer parent, FaganSession *session, Purpose purpose,
                                 const Defect *defect)
{
    g_autofree char *title = g_strdup_printf(purpose.title, defect->label);
    Request request = fagan_session_request(session);

    request.label = defect->label;
    purpose.title = title;
    return fagan_form_new(parent, session, purpose, &request);
}

FaganForm *amend_form_new(gpointer parent, FaganSession *session, const Defect *defect)
{
    FaganForm *form =
        form_on_defect(parent, session, (Purpose){"Edit %s", "Save", project_amend_defect}, defect);

    add_defect_fields(form, session, &defect->finding, defect->axes);
    fagan_form_send_only_changes(form);
    return form;
}

static gpointer read_commits(Project *project, const Job *job, GError **error)
{
    return project_commits(project, job->request, error);
}

static void offer_commits(gpointer entry, const Job *job)
{
    const GPtrArray *commits = job->result;

    for (guint i = 0; commits && i < commits->len; i++) {
        const Commit *commit = commits->pdata[i];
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
