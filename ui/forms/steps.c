#include "forms/steps.h"

#include "inspection/phases.h"
#include "inspection/task.h"
#include "inspection/wording.h"
#include "project/rework.h"
#include "sharing/forms.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

FaganForm *step_form_new(gpointer parent, FaganSession *session, Purpose purpose)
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
        parent, session,
        (Purpose){title, closes ? _("Seal the Record") : _("Go On"), project_advance});
    if (closes)
        fagan_form_add_text(
            form, _("Closing seals the record. Later addenda and escaped defects stand beside it."),
            NULL);
    if (closes)
        add_last_sync(form, session);
    if (phase_freezes_rework(inspection))
        fagan_form_add_entry(form, &(Field){.label = _("Reworked revision"),
                                            .slot = SLOT(revision),
                                            .hint = _("The latest fix's commit")});
    if (closes && obstacles->len == 0)
        fagan_form_present(form);
    else
        fagan_form_attempt(form);
}

void ask_cancel(gpointer parent, FaganSession *session)
{
    FaganForm *form =
        step_form_new(parent, session,
                      (Purpose){_("Cancel the Inspection"), _("End Unfinished"), project_cancel});

    fagan_form_add_text(form, _("Its record stays, and nothing more can be done in it."), NULL);
    fagan_form_add_entry(form, &(Field){.label = _("Reason"), .slot = SLOT(reason)});
    fagan_form_present(form);
}

void ask_addendum(gpointer parent, FaganSession *session)
{
    FaganForm *form =
        step_form_new(parent, session, (Purpose){_("Add an Addendum"), _("Add"), project_addendum});

    fagan_form_add_paragraph(form, &(Field){.label = _("Text"), .slot = SLOT(text)});
    fagan_form_present(form);
}
