#include "calendar/booking.h"

#include "inspection/wording.h"
#include "project/calendar.h"
#include "widgets/offers.h"

void form_add_booking(FaganForm *form, const Policy *policy, int lines, const char *hint)
{
    g_autofree char *minutes = g_strdup_printf(
        "%d", MIN(policy_minutes(policy, lines), policy->value[POLICY_MAX_MEETING_MINUTES]));
    GtkEditable *at =
        fagan_form_add_entry(form, &(Field){.label = "When", .slot = SLOT(at), .hint = hint});

    fagan_form_add_beside(at, calendar_button_new(at));
    fagan_form_add_entry(form,
                         &(Field){.label = "Minutes", .slot = SLOT(minutes), .initial = minutes});
    fagan_form_add_entry(
        form, &(Field){.label = "Where", .slot = SLOT(venue), .hint = "A room or a link"});
}

void ask_booking(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    const Request request = fagan_session_request(session);
    FaganForm *form = fagan_form_new(
        parent, session, (Purpose){"Book a Meeting", "Book", project_schedule}, &request);

    form_add_booking(form, &inspection->policy, inspection->code_lines, "YYYY-MM-DD HH:MM");
    if (inspection->bookings->len > 0) {
        FaganChoice *moved = fagan_choice_new();
        fagan_choice_add(moved, NULL, "Nothing: it is one more");
        for (guint i = 0; i < inspection->bookings->len; i++) {
            g_autofree char *number = g_strdup_printf("%u", i + 1);
            g_autofree char *time =
                words_for_time(((const Booking *)inspection->bookings->pdata[i])->at);
            fagan_choice_add(moved, number, time);
        }
        fagan_form_add_choice(form, &(Field){.label = "Replaces", .slot = SLOT(booking)}, moved);
    }
    fagan_form_present(form);
}

void ask_due(gpointer parent, FaganSession *session)
{
}

void ask_invitation(gpointer parent, FaganSession *session)
{
}
