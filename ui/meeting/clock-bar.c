/* The time, the progress and the pace, above the code. */
#include "meeting/console-private.h"

#include "inspection/clock.h"
#include "inspection/task.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>
#include <math.h>

static char *say_progress(FaganConsole *self, double pace)
{
    const Inspection *inspection = console_inspection(self);
    const int read = reading_is_finished(self->reading)
                         ? inspection->code_lines
                         : agenda_lines_before(inspection, self->reading->at);
    GString *text = g_string_new(NULL);

    g_string_printf(text, _("%d of %d lines read"), MIN(read, inspection->code_lines),
                    inspection->code_lines);
    if (!isnan(pace))
        g_string_append_printf(text, _(" · %.0f an hour, plan %d"), pace,
                               inspection->policy.value[POLICY_PACE]);
    else if (inspection_running_meeting(inspection))
        g_string_append(text, _(" · pace not measured yet"));
    return g_string_free(text, FALSE);
}

static const char *say_no_meeting(const Inspection *inspection)
{
    if (!inspection_has_phase(inspection, PHASE_MEETING))
        return _("Desk check");
    if (inspection->meetings->len == 0)
        return _("No meeting yet");
    return task_next(inspection) == TASK_START_MEETING ? _("Adjourned") : _("Meeting ended");
}

gboolean console_show_clock(gpointer data)
{
    FaganConsole *self = data;

    if (!self->reading)
        return G_SOURCE_CONTINUE;
    const Inspection *inspection = console_inspection(self);
    const gboolean running = inspection_running_meeting(inspection) != NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    const MeetingClock clock = running ? meeting_clock(inspection, self->reading->at, now)
                                       : (MeetingClock){.limit = 1, .pace = NAN};
    g_autofree char *time = g_strdup_printf(_("%d:%02d of %d:%02d"), clock.minutes / 60,
                                            clock.minutes % 60, clock.limit / 60, clock.limit % 60);
    g_autofree char *progress = say_progress(self, clock.pace);
    g_autofree char *advice = meeting_clock_advice(&clock, &inspection->policy);

    gtk_label_set_text(self->time, running ? time : say_no_meeting(inspection));
    gtk_progress_bar_set_fraction(self->gauge, MIN((double)clock.minutes / clock.limit, 1));
    gtk_widget_set_visible(GTK_WIDGET(self->gauge), running);
    label_show(self->progress, inspection->phase <= PHASE_MEETING ? progress : NULL);
    if (g_strcmp0(gtk_label_get_text(self->advice), advice ? advice : "") != 0)
        label_show(self->advice, advice);
    return G_SOURCE_CONTINUE;
}
