#include "inspection/calendar.h"

#include "inspection/act.h"
#include "inspection/invitation.h"
#include "inspection/person.h"
#include "inspection/task.h"
#include "inspection/when.h"
#include "inspection/wording.h"

#include <glib/gi18n.h>

G_STATIC_ASSERT(LONGEST_EVENT_SECONDS == MAX_MINUTES * 60L);

static const Term event_kinds[] = {[EVENT_OVERVIEW] = {"overview", N_("Overview")},
                                   [EVENT_MEETING] = {"meeting", N_("Meeting")},
                                   [EVENT_DUE] = {"due", N_("Rework due")}};

const Terms event_kind_terms = {"event", event_kinds, G_N_ELEMENTS(event_kinds)};

static void event_free(gpointer data)
{
    Event *event = data;

    for (guint i = 0; i < event->expected->len; i++)
        g_free(g_array_index(event->expected, Attendee, i).person);
    g_array_unref(event->expected);
    g_free(event->inspection);
    g_free(event->title);
    g_free(event->at);
    g_free(event->venue);
    g_free(event->clashes);
    g_free(event);
}

GPtrArray *events_new(void)
{
    return g_ptr_array_new_with_free_func(event_free);
}

Event *events_add(GPtrArray *events, const Event *event)
{
    Event *added = g_memdup2(event, sizeof *event);

    added->expected = g_array_new(FALSE, FALSE, sizeof(Attendee));
    g_ptr_array_add(events, added);
    return added;
}

static GQuark email_quark(const char *person)
{
    g_autofree char *email = person_email(person);

    return g_quark_from_string(email);
}

void event_expect(Event *event, const char *person)
{
    const Attendee attendee = {email_quark(person), g_strdup(person)};

    g_array_append_val(event->expected, attendee);
}

static gboolean expects(const Event *event, GQuark email)
{
    for (guint i = 0; i < event->expected->len; i++) {
        if (g_array_index(event->expected, Attendee, i).email == email)
            return TRUE;
    }
    return FALSE;
}

gboolean event_expects(const Event *event, const char *person)
{
    return expects(event, email_quark(person));
}

gint64 event_ends(const Event *event)
{
    return event->starts + (gint64)event->minutes * 60;
}

static char *format_in(GTimeZone *zone, gint64 unix_time, const char *format)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(unix_time);
    g_autoptr(GDateTime) time = utc ? g_date_time_to_timezone(utc, zone) : NULL;

    return time ? g_date_time_format(time, format) : g_strdup("?");
}

char *event_day(const Event *event, GTimeZone *zone)
{
    return event->kind == EVENT_DUE ? g_strdup(event->at) : format_in(zone, event->starts, "%F");
}

char *event_hours(const Event *event, GTimeZone *zone)
{
    g_autofree char *start = format_in(zone, event->starts, "%R");
    g_autofree char *end = format_in(zone, event_ends(event), "%R");

    return event->kind == EVENT_DUE ? NULL : g_strconcat(start, "–", end, NULL);
}

static gboolean overlaps(const Event *one, const Event *other)
{
    return one->starts < event_ends(other) && other->starts < event_ends(one) &&
           one->kind != EVENT_DUE && other->kind != EVENT_DUE && !one->practice &&
           !other->practice &&
           (one->number != other->number || !g_str_equal(one->inspection, other->inspection));
}

/* NULL if nobody is expected at both. */
static char *describe_clash(const Event *event, const Event *other, GQuark only, GTimeZone *zone)
{
    g_autoptr(GPtrArray) names = NULL;

    for (guint i = 0; i < event->expected->len; i++) {
        const Attendee *attendee = &g_array_index(event->expected, Attendee, i);
        if ((only && attendee->email != only) || !expects(other, attendee->email))
            continue;
        names = names ? names : g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(names, person_name(attendee->person));
    }
    if (!names)
        return NULL;
    g_autofree char *who = words_for_list(names);
    g_autofree char *day = event_day(other, zone);
    g_autofree char *hours = event_hours(other, zone);
    g_autofree char *what =
        g_str_equal(event->inspection, other->inspection)
            ? g_strdup_printf("booking %d of this inspection", other->number)
            : g_strdup_printf("the %s of “%s” (%.*s)", term_name(&event_kind_terms, other->kind),
                              other->title, SHORT_ID, other->inspection);
    return g_strdup_printf("%s %s double-booked: %s is on %s, %s.", who,
                           names->len == 1 ? "is" : "are", what, day, hours);
}

void event_find_clashes(Event *event, const GPtrArray *others, const char *person, GTimeZone *zone)
{
    enum { MOST_NAMED = 3 };
    const GQuark only = person ? email_quark(person) : 0;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(0, g_free, TRUE);

    for (guint i = 0; event->expected->len && i < others->len && lines->len <= MOST_NAMED; i++) {
        const Event *other = others->pdata[i];
        g_autofree char *line =
            overlaps(event, other) ? describe_clash(event, other, only, zone) : NULL;
        if (line)
            g_ptr_array_add(lines, lines->len < MOST_NAMED
                                       ? g_strdelimit(g_steal_pointer(&line), "\n", ' ')
                                       : g_strdup("There are more clashes than these."));
    }
    g_free(event->clashes);
    event->clashes = lines->len ? g_strjoinv("\n", (GStrv)lines->pdata) : NULL;
}

gboolean participant_is_invited(const Participant *participant)
{
    return (participant->roles & ~BIT(ROLE_VERIFIER)) != 0;
}

static Event *add_event(GPtrArray *events, const Inspection *inspection, Event event)
{
    event.inspection = g_strdup(inspection->plan->id);
    event.title = g_strdup(inspection->title);
    event.practice = inspection->practice;
    return events_add(events, &event);
}

Event *events_add_booking(GPtrArray *events, const Inspection *inspection, const Booking *booking,
                          int number)
{
    const gboolean over = inspection->phase > (booking->overview ? PHASE_OVERVIEW : PHASE_MEETING);
    Event *event = add_event(events, inspection,
                             (Event){.number = number,
                                     .kind = booking->overview ? EVENT_OVERVIEW : EVENT_MEETING,
                                     .at = g_strdup(booking->at),
                                     .starts = unix_time_of(booking->at),
                                     .minutes = booking->minutes,
                                     .venue = g_strdup(booking->venue)});

    for (guint i = 0; !over && i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (participant_is_invited(participant) && !participant->absence)
            event_expect(event, participant->person);
    }
    return event;
}

static void add_due_date(GPtrArray *events, const Inspection *inspection)
{
    char *day = inspection_rework_due(inspection);

    if (!day)
        return;
    g_autofree char *noon = g_strconcat(day, "T12:00:00Z", NULL);
    Event *event = add_event(events, inspection,
                             (Event){.kind = EVENT_DUE, .at = day, .starts = unix_time_of(noon)});
    if (inspection->phase <= PHASE_REWORK)
        event_expect(event, inspection_holder(inspection, ROLE_AUTHOR)->person);
}

static int compare_starts(gconstpointer one, gconstpointer other)
{
    const gint64 gap = (*(Event *const *)one)->starts - (*(Event *const *)other)->starts;

    return (gap > 0) - (gap < 0);
}

GPtrArray *inspection_events(const Inspection *inspection)
{
    GPtrArray *events = events_new();

    if (inspection->phase == PHASE_CANCELLED)
        return events;
    for (guint i = 0; i < inspection->bookings->len; i++) {
        const Booking *booking = inspection->bookings->pdata[i];
        if (booking_stands(inspection, (int)i + 1))
            events_add_booking(events, inspection, booking, (int)i + 1);
    }
    add_due_date(events, inspection);
    g_ptr_array_sort(events, compare_starts);
    return events;
}

Booking *inspection_find_booking(const Inspection *inspection, const char *typed, int *number,
                                 GError **error)
{
    const guint count = inspection->bookings->len;
    guint64 read = 0;

    if (count > 0 && g_ascii_string_to_unsigned(typed, 10, 1, count, &read, NULL)) {
        *number = (int)read;
        return inspection->bookings->pdata[read - 1];
    }
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                "There is no booking %s: this inspection has %u. “fagan show” lists them.", typed,
                count);
    return NULL;
}

char *inspection_rework_due(const Inspection *inspection)
{
    const Entry *began = inspection->entered[PHASE_REWORK];
    const int days = inspection->policy.value[POLICY_REWORK_DAYS];

    if (inspection->due && (began || inspection->phase < PHASE_REWORK))
        return g_strdup(entry_text(inspection->due, "day"));
    if (!began || days == 0)
        return NULL;
    g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(began->says.time, NULL);
    g_autoptr(GDateTime) due = g_date_time_add_days(start, days);
    if (!due)
        return NULL;
    const GDate day = day_of(due);
    return day_format(&day);
}

char *inspection_task_due(const Inspection *inspection)
{
    const Task task = task_next(inspection);

    if (task == TASK_FIX || inspection->phase == PHASE_REWORK)
        return inspection_rework_due(inspection);
    if (inspection->phase >= PHASE_MEETING && task != TASK_START_MEETING)
        return NULL;

    /* All before a meeting is due by it. Each one that was held has used up a booking. */
    g_autoptr(GPtrArray) events = inspection_events(inspection);
    guint held = inspection->meetings->len;
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        if (event->kind == EVENT_MEETING
                ? held-- == 0
                : event->kind == EVENT_OVERVIEW && inspection->phase == PHASE_PLANNING)
            return g_strdup(event->at);
    }
    return NULL;
}

int booking_minutes(const Policy *policy, int lines)
{
    enum { QUARTER = 15 };
    const int quarters = MAX(1, (policy_minutes(policy, lines) + QUARTER - 1) / QUARTER);

    return MIN(quarters * QUARTER, policy->value[POLICY_MAX_MEETING_MINUTES]);
}
