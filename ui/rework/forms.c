#include "rework/forms.h"

#include "forms/findings.h"
#include "project/planning.h"
#include "project/rework.h"
#include "rework/fix-form.h"
#include "sharing/forms.h"

static const Field ticket = {
    .label = "Ticket", .slot = SLOT(ticket), .hint = "Where it is tracked"};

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
        fix_form_fill(form, session, defect);
    if (kind == ACT_REOPEN || kind == ACT_DEFER || kind == ACT_WAIVE)
        fagan_form_add_entry(form, &(Field){.label = "Reason", .slot = SLOT(reason)});
    if (kind == ACT_DEFER) {
        fagan_form_add_entry(form, &ticket);
        fagan_form_add_text(form, "It comes back when this code is next inspected.", "dim-label");
    }
    return form;
}

void ask_fix_mentioned(gpointer parent, FaganSession *session)
{
    if (!fagan_session_is_busy(session))
        fagan_form_attempt(step_form_new(
            parent, session, (Purpose){"Mark Them Fixed", "Mark Fixed", project_fix_mentioned}));
}

const char *second_round_of(FaganSession *session)
{
    const GPtrArray *list = fagan_session_overview(session)->list;

    for (guint i = 0; list && i < list->len; i++) {
        const Summary *summary = list->pdata[i];
        if (summary->phase != PHASE_CANCELLED &&
            g_strcmp0(summary->follows, fagan_session_request(session).inspection) == 0)
            return summary->id;
    }
    return NULL;
}

static void open_round(FaganSession *session, const Job *job)
{
    fagan_session_show(session, ((const Outcome *)job->result)->created, job->request->actor);
}

void ask_second_round(gpointer parent, FaganSession *session)
{
    if (second_round_of(session)) {
        fagan_session_show(session, second_round_of(session), fagan_session_request(session).actor);
        return;
    }
    FaganForm *form =
        step_form_new(parent, session, (Purpose){"Plan a Second Round", "Plan", project_reinspect});
    if (fagan_session_record(session)->inspection->phase != PHASE_CLOSED) {
        fagan_form_add_text(
            form, "This gives the verdict reinspect and closes this round, which seals its record.",
            NULL);
        add_last_sync(form, session);
    }
    fagan_form_add_text(form,
                        "The next round has the same team, checklists and documents. It reads what "
                        "the rework changed, and brings back each deferred defect.",
                        NULL);
    fagan_form_add_entry(
        form, &(Field){.label = "Revision", .slot = SLOT(revision), .hint = "The reworked text"});
    fagan_form_add_flag(
        form,
        &(Field){.label = "Scope", .slot = SLOT(all), .hint = "All of it again, changed or not"},
        FALSE);
    g_signal_connect_swapped(form, "done", G_CALLBACK(open_round), session);
    fagan_form_present(form);
}

static void show_escape(FaganSession *session, const Job *job)
{
    fagan_session_show_finding(session, job->request->inspection,
                               ((const Outcome *)job->result)->created);
}

void ask_escape(gpointer parent, FaganSession *session)
{
    FaganForm *form =
        step_form_new(parent, session, (Purpose){"Link an Escaped Defect", "Link", project_escape});
    FaganChoice *severity = fagan_choice_new();

    fagan_form_add_text(form,
                        "A defect that was found later, in code that this inspection read. The "
                        "closed record stays as it is, and this is added below it.",
                        "dim-label");
    fagan_form_add_paragraph(form, &(Field){.label = "Text", .slot = SLOT(text), .if_empty = ""});
    fagan_form_add_entry(form, &(Field){.label = "Place",
                                        .slot = SLOT(place),
                                        .hint = "PATH:LINE or PATH:FUNCTION, as the code is now",
                                        .if_empty = NOTHING});
    fagan_choice_add_terms(severity, &severity_terms);
    fagan_form_add_choice(form,
                          &(Field){.label = "Severity",
                                   .slot = SLOT(severity),
                                   .initial = term_name(&severity_terms, SEVERITY_MAJOR)},
                          severity);
    fagan_form_add_entry(form, &ticket);
    fagan_form_add_entry(form,
                         &(Field){.label = "Revision", .slot = SLOT(revision), .hint = "HEAD"});
    g_signal_connect_swapped(form, "done", G_CALLBACK(show_escape), session);
    fagan_form_present(form);
}
