/* Reading the calendar, and one person's work. Both read the plain tables, and fold no journal. */
#include "project/calendar.h"

#include "inspection/person.h"
#include "inspection/when.h"
#include "project/internal.h"

#include <string.h>

#define NEVER G_MAXINT64

enum { DAY_SECONDS = 24 * 60 * 60 };

/* A day's last second on the clocks of `zone`, or a time as it is. */
static gint64 deadline_of(const char *due, GTimeZone *zone)
{
    g_autofree char *text = g_strconcat(due, strpbrk(due, "Tt ") ? "" : "T23:59:59", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, zone);

    return time ? g_date_time_to_unix(time) : NEVER;
}

/* Finds the clashes of the events that are wanted, among them all, and then drops the rest. */
static void keep_wanted(GPtrArray *events, const char *first, const char *last, const char *person,
                        GTimeZone *zone)
{
    g_autofree gboolean *wanted = g_new0(gboolean, events->len + 1);

    for (guint i = 0; i < events->len; i++) {
        Event *event = events->pdata[i];
        g_autofree char *day = event_day(event, zone);

        wanted[i] = (!first || strcmp(day, first) >= 0) && (!last || strcmp(day, last) <= 0) &&
                    (!person || event_expects(event, person));
        if (wanted[i])
            event_find_clashes(event, events, person, zone);
    }
    for (guint i = events->len; i-- > 0;) {
        if (!wanted[i])
            g_ptr_array_remove_index(events, i);
    }
}

/* Each is left NULL where the span has no bound. */
static gboolean read_span(const Request *request, char **first, char **last, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    const char *since = request->since || request->all ? request->since : "today";

    if ((since && !(*first = when_read_day(since, now, error))) ||
        (request->until && !(*last = when_read_day(request->until, now, error))))
        return FALSE;
    return !*first || !*last || strcmp(*first, *last) <= 0 ||
           refuse(error, FAGAN_ERROR_INVALID,
                  "The first day, %s, is after the last, %s. Give both, with their years.", *first,
                  *last);
}

GPtrArray *project_calendar(Project *project, const Request *request, GError **error)
{
    const gint64 margin = LONGEST_EVENT_SECONDS + 2L * DAY_SECONDS;
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autofree char *first = NULL;
    g_autofree char *last = NULL;
    g_autofree char *person = NULL;

    if (!read_span(request, &first, &last, error) ||
        (request->person && !(person = person_parse(request->person, error))) ||
        !project_open_store(project, FALSE, error))
        return NULL;
    GPtrArray *events =
        store_events(project->store, first ? deadline_of(first, zone) - margin : -NEVER,
                     last ? deadline_of(last, zone) + margin : NEVER, error);
    if (events)
        keep_wanted(events, first, last, person, zone);
    return events;
}

static void add_attendance(GPtrArray *duties, const Event *event)
{
    const Duty duty = {
        .inspection = g_strdup(event->inspection),
        .title = g_strdup(event->title),
        .practice = event->practice,
        .task = g_strconcat("attend the ", term_name(&event_kind_terms, event->kind), NULL),
        .due = g_strdup(event->at),
        .booking = event->number,
        .venue = g_strdup(event->venue),
        .clashes = g_strdup(event->clashes),
        .deadline = event->starts,
    };
    g_ptr_array_add(duties, g_memdup2(&duty, sizeof duty));
}

static int compare_deadlines(gconstpointer one, gconstpointer other)
{
    const gint64 first = (*(Duty *const *)one)->deadline;
    const gint64 second = (*(Duty *const *)other)->deadline;

    return (first > second) - (first < second);
}

GPtrArray *project_work(Project *project, const Request *request, GError **error)
{
    const gint64 now = g_get_real_time() / G_USEC_PER_SEC;
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autofree char *person = project_actor(project, request, NULL, error);

    if (!person || !project_open_store(project, FALSE, error))
        return NULL;
    g_autofree char *email = person_email(person);
    g_autoptr(GPtrArray) duties = store_duties(project->store, email, error);
    g_autoptr(GPtrArray) events =
        duties ? store_events(project->store, now - LONGEST_EVENT_SECONDS, NEVER, error) : NULL;
    if (!events)
        return NULL;
    for (guint i = 0; i < duties->len; i++) {
        Duty *duty = duties->pdata[i];
        duty->deadline = duty->due ? deadline_of(duty->due, zone) : NEVER;
        duty->overdue = duty->deadline < now;
    }
    for (guint i = 0; i < events->len; i++) {
        Event *event = events->pdata[i];
        if (event->kind == EVENT_DUE || event_ends(event) <= now || !event_expects(event, person))
            continue;
        event_find_clashes(event, events, person, zone);
        add_attendance(duties, event);
    }
    g_ptr_array_sort(duties, compare_deadlines);
    return g_steal_pointer(&duties);
}

GPtrArray *project_people_at_work(Project *project, GError **error)
{
    return project_open_store(project, FALSE, error) ? store_people_at_work(project->store, error)
                                                     : NULL;
}

char *duty_due_here(const Duty *duty)
{
    g_autoptr(GDateTime) time =
        duty->due && is_time(duty->due) ? g_date_time_new_from_unix_local(duty->deadline) : NULL;

    return time ? g_date_time_format(time, "%F %R") : g_strdup(duty->due);
}
