#include "report/ics.h"

#include "inspection/calendar.h"
#include "inspection/error.h"
#include "inspection/invitation.h"
#include "inspection/wording.h"

#include <dlfcn.h>
#include <libical/ical.h>
#include <stdlib.h>

/* libical is loaded when it is needed. Linked, it and ICU would add 1.5 ms to every command. */
// clang-format off
#define EACH_FUNCTION(DO) \
    DO(component_new) DO(component_free) DO(component_add_component) DO(component_add_property) \
    DO(component_as_ical_string_r) DO(property_new) DO(property_set_value) \
    DO(property_set_value_from_string) DO(property_add_parameter) DO(value_new_text) \
    DO(parameter_new_from_value_string)
#define DECLARE(name) __typeof__(ical##name) *(name);
#define LOAD(name) && (*(void **)&ical->name = dlsym(library, "ical" #name))

typedef struct { EACH_FUNCTION(DECLARE) } Ical;
// clang-format on

static gboolean ical_load(Ical *ical, GError **error)
{
    g_autofree char *name = g_strdup_printf("libical.so.%d", ICAL_MAJOR_VERSION);
    void *library = dlopen(name, RTLD_LAZY);

    return (library EACH_FUNCTION(LOAD)) ||
           refuse(error, FAGAN_ERROR_FAILED, "Invitations need libical: %s. Install it.",
                  dlerror());
}

/* For a value that is not free text. */
static icalproperty *add(const Ical *ical, icalcomponent *to, icalproperty_kind kind,
                         const char *value)
{
    icalproperty *property = ical->property_new(kind);

    ical->property_set_value_from_string(property, value, "NO");
    ical->component_add_property(to, property);
    return property;
}

/* The format has no way to write a control character, other than a tab or a line's end. */
static void add_text(const Ical *ical, icalcomponent *to, icalproperty_kind kind, const char *text)
{
    g_autofree char *plain = g_strdup(text);
    icalproperty *property = ical->property_new(kind);

    for (char *p = plain; *p; p++)
        *p = g_ascii_iscntrl(*p) && *p != '\n' && *p != '\t' ? ' ' : *p;
    ical->property_set_value(property, ical->value_new_text(plain));
    ical->component_add_property(to, property);
}

/* In UTC, which every calendar turns into its own clocks' time, whatever the season. */
static void add_time(const Ical *ical, icalcomponent *to, icalproperty_kind kind, const char *time,
                     int later_minutes)
{
    g_autoptr(GDateTime) utc =
        g_date_time_new_from_unix_utc(unix_time_of(time) + (gint64)later_minutes * 60);
    g_autofree char *text =
        utc ? g_date_time_format(utc, "%Y%m%dT%H%M%SZ") : g_strdup("99991231T235959Z");

    add(ical, to, kind, text);
}

static void set(const Ical *ical, icalproperty *property, icalparameter_kind kind,
                const char *value)
{
    ical->property_add_parameter(property, ical->parameter_new_from_value_string(kind, value));
}

static icalproperty *add_person(const Ical *ical, icalcomponent *event, icalproperty_kind kind,
                                const Participant *participant)
{
    g_autofree char *address = g_uri_escape_string(participant->email, "@+'", FALSE);
    g_autofree char *uri = g_strconcat("mailto:", address, NULL);
    icalproperty *property = add(ical, event, kind, uri);

    set(ical, property, ICAL_CN_PARAMETER, participant->name);
    return property;
}

static void add_attendee(const Ical *ical, icalcomponent *event, const Participant *participant,
                         gboolean stands)
{
    icalproperty *attendee = add_person(ical, event, ICAL_ATTENDEE_PROPERTY, participant);
    const gboolean chairs = (participant->roles & BIT(ROLE_MODERATOR)) != 0;
    const char *role = participant->optional ? "OPT-PARTICIPANT" : "REQ-PARTICIPANT";

    role = participant->absence ? "NON-PARTICIPANT" : role;
    set(ical, attendee, ICAL_ROLE_PARAMETER, chairs ? "CHAIR" : role);
    if (stands && chairs)
        set(ical, attendee, ICAL_PARTSTAT_PARAMETER, "ACCEPTED");
    else if (stands && !participant->absence)
        set(ical, attendee, ICAL_RSVP_PARAMETER, "TRUE");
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
static void add_people(const Ical *ical, icalcomponent *event, const Inspection *inspection,
                       gboolean standing, const Participant *leaver)
{
    add_person(ical, event, ICAL_ORGANIZER_PROPERTY, inspection_holder(inspection, ROLE_MODERATOR));
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *each = inspection->participants->pdata[i];
        if (leaver ? each == leaver : participant_is_invited(each) || (!standing && !each->roles))
            add_attendee(ical, event, each, standing && !leaver);
    }
}

static icalcomponent *event_new(const Ical *ical, const Inspection *inspection, int number,
                                const Participant *leaver)
{
    const Booking *booking = inspection->bookings->pdata[number - 1];
    icalcomponent *event = ical->component_new(ICAL_VEVENT_COMPONENT);
    int sequence = 0;
    const Entry *revised = booking_revision(inspection, number, &sequence);
    g_autofree char *revision = g_strdup_printf("%d", sequence);
    g_autofree char *uid = g_strdup_printf("%.32s-%d@fagan", inspection->plan->id, number);
    g_autofree char *summary = g_strdup_printf(
        "%s: %s", booking->overview ? "Overview" : term_label(&kind_terms, inspection->kind),
        inspection->title);
    g_autofree char *description = describe(inspection, booking);

    add_text(ical, event, ICAL_UID_PROPERTY, uid);
    add(ical, event, ICAL_SEQUENCE_PROPERTY, revision);
    add_time(ical, event, ICAL_DTSTAMP_PROPERTY, revised->says.time, 0);
    add_time(ical, event, ICAL_DTSTART_PROPERTY, booking->at, 0);
    add_time(ical, event, ICAL_DTEND_PROPERTY, booking->at, booking->minutes);
    if (!leaver)
        add(ical, event, ICAL_STATUS_PROPERTY,
            booking_stands(inspection, number) ? "CONFIRMED" : "CANCELLED");
    add_text(ical, event, ICAL_SUMMARY_PROPERTY, summary);
    if (booking->venue)
        add_text(ical, event, ICAL_LOCATION_PROPERTY, booking->venue);
    add_text(ical, event, ICAL_DESCRIPTION_PROPERTY, description);
    add_people(ical, event, inspection, booking_stands(inspection, number), leaver);
    return event;
}

GString *ics_write(const Inspection *inspection, int number, const Participant *recipient,
                   GError **error)
{
    const Participant *leaver = recipient && !participant_is_invited(recipient) ? recipient : NULL;
    const int first = number ? number : 1;
    const int last = number ? number : (int)inspection->bookings->len;
    Ical ical = {0};

    if (leaver && first != last) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "An invitation is withdrawn one booking at a time. Say which, from 1 to %d.",
                    last);
        return NULL;
    }
    if (!ical_load(&ical, error))
        return NULL;
    icalcomponent *calendar = ical.component_new(ICAL_VCALENDAR_COMPONENT);
    add_text(&ical, calendar, ICAL_VERSION_PROPERTY, "2.0");
    add_text(&ical, calendar, ICAL_PRODID_PROPERTY, "-//Fagan//Fagan//EN");
    if (first == last)
        add(&ical, calendar, ICAL_METHOD_PROPERTY,
            booking_stands(inspection, first) && !leaver ? "REQUEST" : "CANCEL");
    for (int each = first; each <= last; each++)
        ical.component_add_component(calendar, event_new(&ical, inspection, each, leaver));
    char *written = ical.component_as_ical_string_r(calendar);
    GString *text = g_string_new(written);
    free(written);
    ical.component_free(calendar);
    return text;
}
