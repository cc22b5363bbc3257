/* The commands of the calendar. */
#include "cli/listing.h"

#include "inspection/wording.h"
#include "project/calendar.h"
#include "report/text.h"

#include <string.h>

static void table_add_inspection(Table *table, const char *id, const char *title,
                                 gboolean for_people)
{
    table_take(table, g_strndup(id, for_people ? SHORT_ID : strlen(id)));
    table_text(table, title);
}

/* A terminal has no room for sentences in a table, so they follow it. */
static void write_clashes(GString *out, const char *when, const char *title, const char *clashes)
{
    if (!clashes)
        return;
    g_autoptr(GString) text = g_string_new(clashes);
    g_string_replace(text, "\n", "\n  ", 0);
    g_autofree char *whole = g_strdup_printf("\n%s, %s\n  %s\n", when, title, text->str);
    text_append_safely(out, whole);
}

static void add_event(Table *table, const Event *event, gboolean for_people, GString *after)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autofree char *day = event_day(event, zone);
    g_autofree char *hours = event_hours(event, zone);
    g_autofree char *when = g_strjoin(" ", day, hours, NULL);

    table_text(table, for_people ? when : event->at);
    table_take(table,
               g_strconcat(term_name(&event_kind_terms, event->kind),
                           for_people && event->expected->len == 0 ? " (done)" : NULL, NULL));
    table_add_inspection(table, event->inspection, event->title, for_people);
    table_number(table, event->number ? event->number : UNSET);
    table_text(table, event->venue);
    table_flag(table, event->clashes != NULL);
    if (for_people) {
        write_clashes(after, when, event->title, event->clashes);
        return;
    }
    table_number(table, event->minutes ? event->minutes : UNSET);
    table_flag(table, event->expected->len == 0);
    table_text(table, event->clashes);
}

// clang-format off
#define EVENT_COLUMNS {"at", COLUMN_TEXT}, {"kind", COLUMN_TEXT}, {"id", COLUMN_TEXT}, \
    {"title", COLUMN_TEXT}, {"booking", COLUMN_NUMBER}, {"place", COLUMN_TEXT}, {"clash", COLUMN_FLAG}
#define DUTY_COLUMNS {"due", COLUMN_TEXT}, {"overdue", COLUMN_FLAG}, {"id", COLUMN_TEXT}, \
    {"title", COLUMN_TEXT}, {"task", COLUMN_TEXT}
// clang-format on

static gboolean write_listing(const Table *table, guint rows, const char *if_none,
                              const GString *after, const Request *request, GString *out)
{
    if (rows == 0 && is_format(request, "table"))
        tell("%s", if_none);
    else
        write_top(table, rows, request, out);
    g_string_append(out, after->str);
    return TRUE;
}

static gboolean print_calendar(Project *project, const Request *request, GString *out,
                               GError **error)
{
    static const Column brief[] = {EVENT_COLUMNS, {0}};
    static const Column full[] = {EVENT_COLUMNS,
                                  {"minutes", COLUMN_NUMBER},
                                  {"over", COLUMN_FLAG},
                                  {"clashes", COLUMN_TEXT},
                                  {0}};
    const gboolean for_people = is_format(request, "table");
    g_autoptr(GPtrArray) events = project_calendar(project, request, error);
    g_autoptr(Table) table = table_new(for_people ? brief : full);
    g_autoptr(GString) after = g_string_new(NULL);

    for (guint i = 0; events && i < rows_shown(request, events->len); i++)
        add_event(table, events->pdata[i], for_people, after);
    return events &&
           write_listing(table, events->len,
                         "Nothing is booked or due then. “fagan schedule” books a meeting.", after,
                         request, out);
}

static void add_duty(Table *table, const Duty *duty, gboolean for_people, GString *after)
{
    g_autofree char *when = duty_due_here(duty);

    table_text(table, for_people ? when : duty->due);
    table_flag(table, duty->overdue);
    table_add_inspection(table, duty->inspection, duty->title, for_people);
    table_text(table, duty->task);
    if (for_people) {
        write_clashes(after, when, duty->title, duty->clashes);
        return;
    }
    table_number(table, duty->booking ? duty->booking : UNSET);
    table_text(table, duty->venue);
    table_text(table, duty->clashes);
}

static gboolean print_work(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column brief[] = {DUTY_COLUMNS, {0}};
    static const Column full[] = {DUTY_COLUMNS,
                                  {"booking", COLUMN_NUMBER},
                                  {"place", COLUMN_TEXT},
                                  {"clashes", COLUMN_TEXT},
                                  {0}};
    const gboolean for_people = is_format(request, "table");
    g_autoptr(GPtrArray) duties = project_work(project, request, error);
    g_autoptr(Table) table = table_new(for_people ? brief : full);
    g_autoptr(GString) after = g_string_new(NULL);

    for (guint i = 0; duties && i < rows_shown(request, duties->len); i++)
        add_duty(table, duties->pdata[i], for_people, after);
    return duties && write_listing(table, duties->len, "No inspection is waiting for you.", after,
                                   request, out);
}

static gboolean print_invitation(Project *project, const Request *request, GString *out,
                                 GError **error)
{
    if (request->output && strcmp(request->output, "-") != 0)
        return perform(project, project_save_invitation, request, out, error);
    g_autoptr(GString) invitation = project_invitation(project, request, error);
    if (invitation)
        g_string_append(out, invitation->str);
    return invitation != NULL;
}

// clang-format off
static const Command commands[] = {
    {"schedule", "ID [--at TIME] [--minutes N] [--place VENUE] [--overview] [--move BOOKING]",
     "Book a meeting, or change a booking (moderator)",
     "3f2a --at \"friday 10am\" --place \"Room 2\"", .use_case = project_schedule},
    {"unschedule", "ID BOOKING",
     "Cancel a booking (moderator)",
     "3f2a 1", .use_case = project_unschedule},
    {"due", "ID DAY",
     "Say by when rework is due (moderator)",
     "3f2a \"in 10 days\"", .use_case = project_set_due},
    {"invite", "ID [--booking N] [--for PERSON] [--output FILE]",
     "Write the invitation, its update or its cancellation (.ics)",
     "3f2a -o meeting.ics", .printer = print_invitation},
    {"calendar", "[--from DAY] [--until DAY] [--all] [--person PERSON]" LISTING,
     "List overviews, meetings and due dates, with clashes",
     "--until friday", .printer = print_calendar},
    {"work", LISTING,
     "List what the inspections wait for from you, and by when",
     "--as reader@example.org", .printer = print_work},
    {0},
};

static const Field fields[] = {
    {"--at", AT(at), "2027-03-01T10:00, “1 March 10am”, “friday 9:30 Europe/Paris”...", NULL},
    {"--minutes", AT(minutes), "as the size needs, if it is left out", NULL},
    {"--overview", AT(overview), "book an overview, to be held before preparation", NULL},
    {"--move", AT(booking), "the number of the booking to change; what is not given stays", NULL},
    {"BOOKING", AT(booking), "its number, as “fagan calendar” lists it", NULL},
    {"DAY", AT(day), "2027-03-01, “1 March”, friday, “in 10 days”...", NULL},
    {"--booking", AT(booking), "without it, several bookings make one calendar to import", NULL},
    {"--for", AT(person), "someone who has left the team gets a cancellation", NULL},
    {"--from", AT(since), "today, if it is left out", NULL},
    {"--until", AT(until), NULL, NULL},
    {"--all", AT(all), "the past too", NULL},
    {"--person", AT(person), "only where they are expected", NULL},
    {0},
};
// clang-format on

const CommandGroup scheduling_commands = {"Scheduling", commands, fields};
