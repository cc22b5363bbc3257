#include "testing/forms.h"

#include "forms/chooser.h"
#include "inspection/row.h"
#include "project/explaining.h"
#include "project/testing.h"
#include "testing/run-window.h"

#include <glib/gi18n.h>

void ask_test_run(gpointer parent, FaganSession *session)
{
    const Request request = fagan_session_request(session);

    run_window_present(parent, session, &request, NULL);
}

void ask_results_import(gpointer parent, FaganSession *session)
{
    const Request request = fagan_session_request(session);

    ask_files(parent, session, (Purpose){_("Import Test Results"), _("Import"), project_import},
              &request);
}

void ask_results_attachment(gpointer parent, FaganSession *session)
{
    fagan_form_attempt(step_form_new(
        parent, session, (Purpose){_("Attach Test Results"), _("Attach"), project_attach_results}));
}

void ask_equivalent(gpointer parent, FaganSession *session, const json_t *survivor)
{
    Request request = fagan_session_request(session);
    g_autofree char *diff =
        g_strdup_printf("- %s\n+ %s", row_text(survivor, "before"), row_text(survivor, "after"));

    request.item = row_text(survivor, "id");
    request.undo = json_is_object(json_object_get(survivor, "equivalent"));
    FaganForm *form =
        fagan_form_new(parent, session,
                       (Purpose){_("Equivalent Mutant"), request.undo ? _("Unmark") : _("Mark"),
                                 project_mark_equivalent},
                       &request);
    fagan_form_add_text(form, diff, "monospace");
    if (request.undo) {
        fagan_form_attempt(form);
        return;
    }
    fagan_form_add_text(
        form,
        _("An equivalent mutant behaves as the code does for every input, so no test could kill "
          "it. It leaves the score, and the report gives your reason."),
        "dim-label");
    fagan_form_add_entry(form, &(Field){.label = _("Reason"), .slot = SLOT(reason)});
    fagan_form_present(form);
}
