/* Invitations, as iCalendar files. */
#include "report/module/writers.h"

#include "inspection/calendar.h"
#include "inspection/error.h"
#include "inspection/invitation.h"
#include "inspection/wording.h"

#include <libical/ical.h>
#include <stdlib.h>

/* For a value that is not free text. */
static icalproperty *add(icalcomponent *to, icalproperty_kind kind, const char *value)
{
    icalproperty *property = icalproperty_new(kind);

    icalproperty_set_value_from_string(property, value, "NO");
    icalcomponent_add_property(to, property);
    return property;
}

/* The format has no way to write a control character, other than a tab or a line's end. */
static void add_text(icalcomponent *to, icalproperty_kind kind, const char *text)
{
    g_autofree char *plain = g_strdup(text);
    icalproperty *property = icalproperty_new(kind);

    for (char *p = plain; *p; p++)
        *p = g_ascii_iscntrl(*p) && *p != '\n' && *p != '\t' ? ' ' : *p;
    icalproperty_set_value(property, icalvalue_new_text(plain));
    icalcomponent_add_property(to, property);
}

/* In UTC, which every calendar turns into its own clocks' time, whatever the season. */
static void add_time(icalcomponent *to, icalproperty_kind kind, const char *time, int later_minutes)
{
    g_autoptr(GDateTime) utc =
        g_date_time_new_from_unix_utc(unix_time_of(time) + (gint64)later_minutes * 60);
    g_autofree char *text =
        utc ? g_date_time_format(utc, "%Y%m%dT%H%M%SZ") : g_strdup("99991231T235959Z");

    add(to, kind, text);
}

static void set(icalproperty *property, icalparameter_kind kind, const char *value)
{
    icalproperty_add_parameter(property, icalparameter_new_from_value_string(kind, value));
}

static icalproperty *add_person(icalcomponent *event, icalproperty_kind kind,
                                const Participant *participant)
{
    g_autofree char *address = g_uri_escape_string(participant->email, "@+'", FALSE);
    g_autofree char *uri = g_strconcat("mailto:", address, NULL);
    icalproperty *property = add(event, kind, uri);

    set(property, ICAL_CN_PARAMETER, participant->name);
    return property;
}

static void add_attendee(icalcomponent *event, const Participant *participant, gboolean stands)
{
    icalproperty *attendee = add_person(event, ICAL_ATTENDEE_PROPERTY, participant);
    const gboolean chairs = (participant->roles & BIT(ROLE_MODERATOR)) != 0;
    const char *role = participant->optional ? "OPT-PARTICIPANT" : "REQ-PARTICIPANT";

    role = participant->absence ? "NON-PARTICIPANT" : role;
    set(attendee, ICAL_ROLE_PARAMETER, chairs ? "CHAIR" : role);
    if (stands && chairs)
        set(attendee, ICAL_PARTSTAT_PARAMETER, "ACCEPTED");
    else if (stands && !participant->absence)
        set(attendee, ICAL_RSVP_PARAMETER, "TRUE");
}

static char *describe(const Inspection *inspection, const Booking *booking)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s %.*s%s%s.\n", term_label(&kind_terms, inspection->kind), SHORT_ID,
                    inspection->plan->id, inspection->project ? " of " : "",
                    inspection->project ? inspection->project : "");
    if (inspection->kind == KIND_FORMAL && !booking->overview)
        g_string_append(text, "Read the code in Fagan and submit your notes before the meeting.\n");
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        g_autofree char *roles =
            terms_join(&role_terms, participant->roles & ~BIT(ROLE_VERIFIER), ", ");
        if (participant_is_invited(participant))
            g_string_append_printf(text, "\n%s: %s", participant->name, roles);
    }
    return g_string_free(text, FALSE);
}

/* A cancellation goes to those who have left too, since they may hold an earlier invitation. */
static void add_people(icalcomponent *event, const Inspection *inspection, gboolean standing,
                       const Participant *leaver)
{
    add_person(event, ICAL_ORGANIZER_PROPERTY, inspection_holder(inspection, ROLE_MODERATOR));
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *each = inspection->participants->pdata[i];
        if (leaver ? each == leaver : participant_is_invited(each) || (!standing && !each->roles))
            add_attendee(event, each, standing && !leaver);
    }
}

static icalcomponent *event_new(const Inspection *inspection, int number, const Participant *leaver)
{
    const Booking *booking = inspection->bookings->pdata[number - 1];
    icalcomponent *event = icalcomponent_new(ICAL_VEVENT_COMPONENT);
    int sequence = 0;
    const Entry *revised = booking_revision(inspection, number, &sequence);
    g_autofree char *revision = g_strdup_printf("%d", sequence);
    g_autofree char *uid = g_strdup_printf("%.32s-%d@fagan", inspection->plan->id, number);
    g_autofree char *summary = g_strdup_printf(
        "%s: %s", booking->overview ? "Overview" : term_label(&kind_terms, inspection->kind),
        inspection->title);
    g_autofree char *description = describe(inspection, booking);

    add_text(event, ICAL_UID_PROPERTY, uid);
    add(event, ICAL_SEQUENCE_PROPERTY, revision);
    add_time(event, ICAL_DTSTAMP_PROPERTY, revised->says.time, 0);
    add_time(event, ICAL_DTSTART_PROPERTY, booking->at, 0);
    add_time(event, ICAL_DTEND_PROPERTY, booking->at, booking->minutes);
    if (!leaver)
        add(event, ICAL_STATUS_PROPERTY,
            booking_stands(inspection, number) ? "CONFIRMED" : "CANCELLED");
    add_text(event, ICAL_SUMMARY_PROPERTY, summary);
    if (booking->venue)
        add_text(event, ICAL_LOCATION_PROPERTY, booking->venue);
    add_text(event, ICAL_DESCRIPTION_PROPERTY, description);
    add_people(event, inspection, booking_stands(inspection, number), leaver);
    return event;
}

GString *ics_write(const Inspection *inspection, int number, const Participant *recipient,
                   GError **error)
{
    const Participant *leaver = recipient && !participant_is_invited(recipient) ? recipient : NULL;
    const int first = number ? number : 1;
    const int last = number ? number : (int)inspection->bookings->len;

    if (leaver && first != last) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "An invitation is withdrawn one booking at a time. Say which, from 1 to %d.",
                    last);
        return NULL;
    }
    icalcomponent *calendar = icalcomponent_new(ICAL_VCALENDAR_COMPONENT);
    add_text(calendar, ICAL_VERSION_PROPERTY, "2.0");
    add_text(calendar, ICAL_PRODID_PROPERTY, "-//Fagan//Fagan//EN");
    if (first == last)
        add(calendar, ICAL_METHOD_PROPERTY,
            booking_stands(inspection, first) && !leaver ? "REQUEST" : "CANCEL");
    for (int each = first; each <= last; each++)
        icalcomponent_add_component(calendar, event_new(inspection, each, leaver));
    char *written = icalcomponent_as_ical_string_r(calendar);
    GString *text = g_string_new(written);
    free(written);
    icalcomponent_free(calendar);
    return text;
}
