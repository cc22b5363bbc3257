/* Booking meetings, inviting to them, and saying when rework is due. */
#include "project/calendar.h"

#include "inspection/invitation.h"
#include "inspection/when.h"
#include "inspection/wording.h"
#include "project/clashes.h"
#include "report/module.h"

/* The data of a `schedule` entry. What the request leaves out stays as it was, or is the default.
 */
static json_t *booking_data(const Inspection *inspection, const Request *request, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    const Booking fresh = {.minutes = booking_minutes(&inspection->policy, inspection->code_lines)};
    int number = 0;
    const Booking *former =
        request->booking ? inspection_find_booking(inspection, request->booking, &number, error)
                         : &fresh;
    g_autoptr(GDateTime) time = NULL;

    if (!former || (request->at && !(time = when_read_time(request->at, now, error))))
        return NULL;
    if (!time && !former->at) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "A booking needs its date and time, such as “tomorrow 14:00”.");
        return NULL;
    }
    g_autofree char *at = time ? g_date_time_format(time, "%FT%T%:z") : g_strdup(former->at);
    const char *venue = request->venue ? request->venue : former->venue;
    json_t *data = json_pack("{ss si ss* sb}", "at", at, "minutes", former->minutes, "place",
                             venue && *venue && !g_str_equal(venue, "-") ? venue : NULL, "overview",
                             request->overview);
    data_set_number(data, "minutes", request->minutes);
    return data_set_number(data, "booking", request->booking);
}

static gboolean find_clashes(Project *project, Event *event, GError **error)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(GPtrArray) others =
        project_open_store(project, FALSE, error)
            ? store_events(project->store, event->starts - LONGEST_EVENT_SECONDS,
                           event->starts + (gint64)event->minutes * 60, error)
            : NULL;

    if (others)
        event_find_clashes(event, others, NULL, zone);
    return others != NULL;
}

static void remark_on_clashes(Outcome *outcome, const Event *event)
{
    g_auto(GStrv) lines = g_strsplit(event->clashes ? event->clashes : "", "\n", 0);

    for (GStrv line = lines; *line; line++)
        outcome_remark(outcome, "%s", *line);
}

static char *describe_booking(const Booking *booking, GDateTime *now)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(booking->at, NULL);
    g_autofree char *said = when_say_time(time, now);
    g_autofree char *length = words_for_minutes(booking->minutes);

    return g_strdup_printf("%s, for %s", said, length);
}

/* Gives the booking's number, or 0. */
static int book(Change *change, Outcome *outcome, GError **error)
{
    const Inspection *inspection = change->inspection;
    json_t *data = booking_data(inspection, change->request, error);
    const int moved = (int)json_integer_value(json_object_get(data, "booking"));

    if (!data || !change_append(change, ACT_SCHEDULE, data, error))
        return 0;
    const int number = moved ? moved : (int)inspection->bookings->len;
    const Booking *booking = inspection->bookings->pdata[number - 1];
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *said = describe_booking(booking, now);
    g_autoptr(GPtrArray) events = events_new();
    Event *event = events_add_booking(events, inspection, booking, number);

    outcome_remark(outcome, "The %s is %sbooked for %s.%s",
                   term_name(&event_kind_terms, event->kind), moved ? "now " : "", said,
                   moved ? " A new invitation replaces the old one." : "");
    if (event->starts < g_date_time_to_unix(now))
        outcome_remark(outcome, "That is a time that has passed.");
    if (!find_clashes(change->project, event, error))
        return 0;
    remark_on_clashes(outcome, event);
    return number;
}

gboolean change_book_if_asked(Change *change, Outcome *outcome, GError **error)
{
    const Request *request = change->request;

    if (request->at && *request->at)
        return book(change, outcome, error) != 0;
    if (request->minutes || request->venue)
        outcome_remark(outcome, "No meeting is booked, since no time was given.");
    return TRUE;
}

gboolean change_warn_of_clashes(Change *change, Outcome *outcome, GError **error)
{
    g_autoptr(GPtrArray) events = inspection_events(change->inspection);

    for (guint i = 0; i < events->len; i++) {
        Event *event = events->pdata[i];
        if (event->starts < g_get_real_time() / G_USEC_PER_SEC)
            continue;
        if (!find_clashes(change->project, event, error))
            return FALSE;
        remark_on_clashes(outcome, event);
    }
    return TRUE;
}

void change_remind_of_invitations(const Change *change, Outcome *outcome)
{
    const Inspection *inspection = change->inspection;
    const Entry *last = inspection->entries->pdata[inspection->entries->len - 1];
    const gint64 now = g_get_real_time() / G_USEC_PER_SEC;

    for (guint i = 0; i < inspection->bookings->len && !inspection->practice; i++) {
        const Booking *booking = inspection->bookings->pdata[i];
        const gboolean stands = booking_stands(inspection, (int)i + 1);

        if (booking->cancelled || booking->entry == last || unix_time_of(booking->at) < now ||
            (stands && inspection->phase > PHASE_MEETING) ||
            booking_revision(inspection, (int)i + 1, &(int){0}) != last)
            continue;
        g_autofree char *time = words_for_time(booking->at);
        outcome_remark(
            outcome,
            stands
                ? "Booking %u, on %s, has another team now. A new invitation replaces the old one."
                : "Booking %u, on %s, is off. Its invitation now takes it out of calendars.",
            i + 1, time);
    }
}

gboolean project_schedule(Project *project, const Request *request, Outcome *outcome,
                          GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_SCHEDULE, error);
    const int number = change ? book(change, outcome, error) : 0;

    if (number && !request->booking)
        outcome->created = g_strdup_printf("%d", number);
    return number && change_commit(change, outcome, error);
}

GPtrArray *project_try_booking(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, request->inspection, error);
    g_autoptr(json_t) data = inspection ? booking_data(inspection, request, error) : NULL;
    g_autoptr(GPtrArray) events = events_new();

    if (!data)
        return NULL;
    const json_int_t minutes = json_integer_value(json_object_get(data, "minutes"));
    const Booking booking = {.at = json_string_value(json_object_get(data, "at")),
                             .minutes = (int)MAX(minutes, 1)};
    Event *event = events_add_booking(events, inspection, &booking,
                                      (int)json_integer_value(json_object_get(data, "booking")));
    return find_clashes(project, event, error) ? g_steal_pointer(&events) : NULL;
}

gboolean project_unschedule(Project *project, const Request *request, Outcome *outcome,
                            GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_UNSCHEDULE, error);
    int number = 0;
    const Booking *booking =
        change ? inspection_find_booking(change->inspection,
                                         request->booking ? request->booking : "", &number, error)
               : NULL;

    if (!booking ||
        !change_append(change, ACT_UNSCHEDULE, json_pack("{si}", "booking", number), error))
        return FALSE;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *said = describe_booking(booking, now);
    outcome_remark(outcome,
                   "Cancelled the booking on %s. Its invitation now takes it out of calendars.",
                   said);
    return change_commit(change, outcome, error);
}

gboolean project_set_due(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *today = g_date_time_format(now, "%F");
    g_autofree char *day = when_read_day(request->day ? request->day : "", now, error);

    if (!day || !change_simply(project, request, ACT_SET_DUE, json_pack("{ss}", "day", day),
                               outcome, error))
        return FALSE;
    g_autofree char *said = when_say_day(day);
    outcome_remark(outcome, "Rework is due on %s%s.", said,
                   g_strcmp0(day, today) < 0 ? ", which has passed" : "");
    return TRUE;
}

static const Participant *find_recipient(const Inspection *inspection, const char *typed,
                                         GError **error)
{
    g_autofree char *person = person_named(inspection, typed, error);
    const Participant *participant = person ? inspection_participant(inspection, person) : NULL;

    if (person && !participant)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "%s has never taken part in this inspection, and so was not invited.", person);
    return participant;
}

GString *project_invitation(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, request->inspection, error);
    const Participant *recipient = NULL;
    int number = 0;

    if (!inspection ||
        (request->booking &&
         !inspection_find_booking(inspection, request->booking, &number, error)) ||
        (request->person && !(recipient = find_recipient(inspection, request->person, error))))
        return NULL;
    if (inspection->bookings->len == 0) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "No meeting is booked, so there is nothing to invite to. The moderator books "
                    "one with “fagan schedule”.");
        return NULL;
    }
    const Module *module = module_load(error);
    return module ? module->write_ics(inspection, number, recipient, error) : NULL;
}

gboolean project_save_invitation(Project *project, const Request *request, Outcome *outcome,
                                 GError **error)
{
    g_autoptr(GString) text = project_invitation(project, request, error);

    return text && save_output(request, "invitation", text->str, text->len, outcome, error);
}
