#include "rework/forms.h"

#include "forms/findings.h"
#include "project/planning.h"
#include "project/rework.h"
#include "rework/fix-form.h"
#include "sharing/forms.h"

#include <glib/gi18n.h>

static void add_ticket(FaganForm *form)
{
    fagan_form_add_entry(
        form,
        &(Field){.label = _("Ticket"), .slot = SLOT(ticket), .hint = _("Where it is tracked")});
}

FaganForm *defect_form_new(gpointer parent, FaganSession *session, const Defect *defect,
                           ActKind kind)
{
    static const Purpose purposes[N_ACTS] = {
        [ACT_WITHDRAW_DEFECT] = {N_("Withdraw %s"), N_("Withdraw"), project_withdraw_defect},
        [ACT_FIX] = {N_("Mark %s Fixed"), N_("Mark Fixed"), project_fix},
        [ACT_VERIFY] = {N_("Verify %s"), N_("Verify"), project_verify},
        [ACT_REOPEN] = {N_("Reopen %s"), N_("Reopen"), project_reopen},
        [ACT_DEFER] = {N_("Defer %s"), N_("Defer"), project_defer},
        [ACT_WAIVE] = {N_("Waive %s"), N_("Waive"), project_waive},
    };
    FaganForm *form = form_on_defect(parent, session, purpose_translated(purposes[kind]), defect);

    fagan_form_add_text(form, defect->finding.text, NULL);
    if (kind == ACT_FIX)
        fix_form_fill(form, session, defect);
    if (kind == ACT_REOPEN || kind == ACT_DEFER || kind == ACT_WAIVE)
        fagan_form_add_entry(form, &(Field){.label = _("Reason"), .slot = SLOT(reason)});
    if (kind == ACT_DEFER) {
        add_ticket(form);
        fagan_form_add_text(form, _("It comes back when this code is next inspected."),
                            "dim-label");
    }
    return form;
}

void ask_fix_mentioned(gpointer parent, FaganSession *session)
{
    if (!fagan_session_is_busy(session))
        fagan_form_attempt(
            step_form_new(parent, session,
                          (Purpose){_("Mark Them Fixed"), _("Mark Fixed"), project_fix_mentioned}));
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
    FaganForm *form = step_form_new(
        parent, session, (Purpose){_("Plan a Second Round"), _("Plan"), project_reinspect});
    if (fagan_session_record(session)->inspection->phase != PHASE_CLOSED) {
        fagan_form_add_text(
            form,
            _("This gives the verdict reinspect and closes this round, which seals its record."),
            NULL);
        add_last_sync(form, session);
    }
    fagan_form_add_text(
        form,
        _("The next round has the same team, checklists and documents. It reads what "
          "the rework changed, and brings back each deferred defect."),
        NULL);
    fagan_form_add_entry(
        form,
        &(Field){.label = _("Revision"), .slot = SLOT(revision), .hint = _("The reworked text")});
    fagan_form_add_flag(form,
                        &(Field){.label = _("Scope"),
                                 .slot = SLOT(all),
                                 .hint = _("All of it again, changed or not")},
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
    FaganForm *form = step_form_new(
        parent, session, (Purpose){_("Link an Escaped Defect"), _("Link"), project_escape});
    FaganChoice *severity = fagan_choice_new();

    fagan_form_add_text(form,
                        _("A defect that was found later, in code that this inspection read. The "
                          "closed record stays as it is, and this is added below it."),
                        "dim-label");
    fagan_form_add_paragraph(form,
                             &(Field){.label = _("Text"), .slot = SLOT(text), .if_empty = ""});
    fagan_form_add_entry(form, &(Field){.label = _("Place"),
                                        .slot = SLOT(place),
                                        .hint = _("PATH:LINE or PATH:FUNCTION, as the code is now"),
                                        .if_empty = NOTHING});
    fagan_choice_add_terms(severity, &severity_terms);
    fagan_form_add_choice(form,
                          &(Field){.label = _("Severity"),
                                   .slot = SLOT(severity),
                                   .initial = term_name(&severity_terms, SEVERITY_MAJOR)},
                          severity);
    add_ticket(form);
    fagan_form_add_entry(form,
                         &(Field){.label = _("Revision"), .slot = SLOT(revision), .hint = "HEAD"});
    g_signal_connect_swapped(form, "done", G_CALLBACK(show_escape), session);
    fagan_form_present(form);
}
