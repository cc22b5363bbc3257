#include "meeting/readiness.h"

#include "inspection/agenda.h"
#include "inspection/statistics.h"
#include "inspection/wording.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

static char *readiness_of(const Inspection *inspection, const Participant *participant)
{
    g_autofree char *time = words_for_minutes(participant->minutes);

    if (participant->submitted)
        return g_strdup_printf(
            participant->minutes == UNSET ? _("Submitted, time %s") : _("Submitted, %s"), time);
    if (!inspection_has_phase(inspection, PHASE_PREPARATION))
        return NULL;
    return g_strdup(inspection_must_prepare(inspection, participant) ? _("Has not submitted")
                                                                     : _("Need not prepare"));
}

static char *attendance_of(const Inspection *inspection, const Participant *participant)
{
    const Meeting *meeting = inspection_running_meeting(inspection);
    const char *reason = participant->absence ? entry_text(participant->absence, "reason") : NULL;
    gboolean absent = !meeting && participant->absence;

    for (Role role = ROLE_READER; meeting && role <= ROLE_SCRIBE; role++) {
        if (meeting->stand_ins[role].person == participant)
            return g_strdup_printf(_("Stands in for %s"), meeting->stand_ins[role].holder->name);
    }
    for (size_t i = 0; meeting && i < json_array_size(meeting->absent); i++)
        absent |= participant ==
                  inspection_participant(inspection,
                                         json_string_value(json_array_get(meeting->absent, i)));
    if (absent)
        return g_strjoin(": ", _("Absent"), reason, NULL);
    return g_strdup(meeting ? _("Present") : _("Expected"));
}

static GtkWidget *team_view_new(const Inspection *inspection)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 8, NULL);

    for (int i = 0; i < (int)inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (!participant->roles)
            continue;
        g_autofree char *roles = terms_join(&role_terms, participant->roles, ", ");
        g_autofree char *readiness = readiness_of(inspection, participant);
        g_autofree char *attendance = attendance_of(inspection, participant);
        const gboolean owes =
            inspection_must_prepare(inspection, participant) && !participant->submitted;

        gtk_grid_attach(GTK_GRID(grid), label_new(participant->name, "heading"), 0, i, 1, 1);
        gtk_grid_attach(GTK_GRID(grid), label_new(roles, "dim-label"), 1, i, 1, 1);
        if (readiness)
            gtk_grid_attach(GTK_GRID(grid), label_new(readiness, owes ? "warning" : NULL), 2, i, 1,
                            1);
        gtk_grid_attach(GTK_GRID(grid), label_new(attendance, NULL), 3, i, 1, 1);
    }
    gtk_widget_add_css_class(grid, "card");
    return grid;
}

static char *say_work_ahead(const Inspection *inspection)
{
    const Place start = agenda_resumes_at(inspection);
    const int lines = MAX(inspection->code_lines - agenda_lines_before(inspection, start), 0);
    const int open = inspection_open_notes(inspection);
    g_autofree char *time = words_for_minutes(policy_minutes(&inspection->policy, lines));
    g_autofree char *limit =
        words_for_minutes(inspection->policy.value[POLICY_MAX_MEETING_MINUTES]);
    g_autofree char *place = place_format(start);
    GString *text = g_string_new(NULL);

    g_string_printf(text,
                    inspection->meetings->len
                        ? ngettext("The reading resumes at %s, with %d code line to go",
                                   "The reading resumes at %s, with %d code lines to go", lines)
                        : ngettext("The reading starts at %s, with %d code line to go",
                                   "The reading starts at %s, with %d code lines to go", lines),
                    place, lines);
    if (open > 0 && !inspection_is_private(inspection))
        g_string_append_printf(text, ngettext(" and %d open note", " and %d open notes", open),
                               open);
    g_string_append_printf(text, _(". That is about %s, and a meeting stops after %s."), time,
                           limit);
    return g_string_free(text, FALSE);
}

GtkWidget *readiness_view_new(const Inspection *inspection)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
    const gboolean ahead = inspection->phase <= PHASE_MEETING && inspection->verdict == UNSET &&
                           !inspection_running_meeting(inspection);
    g_autoptr(GPtrArray) advice = statistics_advice(inspection);
    g_autofree char *work = say_work_ahead(inspection);

    gtk_widget_add_css_class(box, "readiness");
    gtk_box_append(GTK_BOX(box),
                   label_new(ahead ? _("Is Everyone Ready?") : _("Who Takes Part"), "title-2"));
    gtk_box_append(GTK_BOX(box), team_view_new(inspection));
    if (!ahead)
        return box;
    gtk_box_append(GTK_BOX(box), label_new(work, NULL));
    for (guint i = 0; i < advice->len; i++)
        gtk_box_append(GTK_BOX(box), label_new(advice->pdata[i], "notice"));
    gtk_box_append(
        GTK_BOX(box),
        label_new(inspection->phase == PHASE_MEETING
                      ? _("Press B to say who is here and who stands in, and begin. The meeting "
                          "finds defects; it does not fix them.")
                      : _("The meeting can begin once the moderator has advanced to it."),
                  "dim-label"));
    return box;
}
