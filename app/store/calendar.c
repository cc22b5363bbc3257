#include "store/calendar.h"

#include "inspection/settling.h"
#include "inspection/task.h"
#include "store/handle.h"

static void write_event(Db *db, const Event *event)
{
    g_autofree char *starts = g_strdup_printf("%" G_GINT64_FORMAT, event->starts);
    g_autoptr(GString) people = g_string_new(NULL);

    for (guint i = 0; i < event->expected->len; i++)
        g_string_append_printf(people, "%s%s", i ? "\n" : "",
                               g_array_index(event->expected, Attendee, i).person);
    db_run(db, "INSERT INTO events VALUES (?, ?, ?, ?, CAST(? AS INTEGER), ?, ?, nullif(?, ''))",
           "titttntt", event->inspection, event->number, term_name(&event_kind_terms, event->kind),
           event->at, starts, event->minutes, event->venue, people->str);
}

void store_write_calendar(Store *store, const Inspection *inspection)
{
    g_autoptr(GPtrArray) events = inspection_events(inspection);
    g_autofree char *due = inspection_task_due(inspection);

    for (guint i = 0; i < events->len; i++)
        write_event(store->db, events->pdata[i]);
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (task_is_for(inspection, participant))
            db_run(store->db, "INSERT INTO duties VALUES (?, ?, ?, ?)", "tttt",
                   inspection->plan->id, participant->email, task_words(inspection), due);
    }
    if (inspection_count_awaiting(inspection) > 0)
        db_run(store->db, "INSERT INTO duties VALUES (?, ?, ?, NULL)", "ttt", inspection->plan->id,
               inspection_holder(inspection, ROLE_MODERATOR)->email,
               "settle what came late or is in conflict");
}

/* NULL stays NULL. */
static char *copy_text(sqlite3_stmt *query, int column)
{
    const char *text = db_text(query, column);

    return *text ? g_utf8_make_valid(text, -1) : NULL;
}

static void read_event(Db *db, sqlite3_stmt *query, GPtrArray *events)
{
    const int kind = term_parse(&event_kind_terms, db_text(query, 4), NULL);
    g_auto(GStrv) people = g_strsplit(db_text(query, 9), "\n", 0);
    Event *event = events_add(events, &(Event){.inspection = g_strdup(db_text(query, 0)),
                                               .title = g_utf8_make_valid(db_text(query, 1), -1),
                                               .practice = sqlite3_column_int(query, 2),
                                               .number = sqlite3_column_int(query, 3),
                                               .kind = kind,
                                               .at = g_utf8_make_valid(db_text(query, 5), -1),
                                               .starts = sqlite3_column_int64(query, 6),
                                               .minutes = sqlite3_column_int(query, 7),
                                               .venue = copy_text(query, 8)});

    if (kind == UNSET)
        db_damaged(db, "the calendar holds an unknown word");
    for (GStrv person = people; *person; person++)
        event_expect(event, *person);
}

GPtrArray *store_events(Store *store, gint64 from, gint64 until, GError **error)
{
    g_autoptr(GPtrArray) events = events_new();
    g_autofree char *first = g_strdup_printf("%" G_GINT64_FORMAT, from);
    g_autofree char *last = g_strdup_printf("%" G_GINT64_FORMAT, until);

    if (!store)
        return g_steal_pointer(&events);
    sqlite3_stmt *query =
        db_query(store->db,
                 "SELECT id, title, practice, number, e.kind, at, starts, minutes, place, expected"
                 " FROM events e JOIN inspections ON id = inspection"
                 " WHERE starts BETWEEN CAST(? AS INTEGER) AND CAST(? AS INTEGER)"
                 " ORDER BY starts, title, id, number",
                 "tt", first, last);
    while (db_row(store->db, query))
        read_event(store->db, query, events);
    return db_check(store->db, error) ? g_steal_pointer(&events) : NULL;
}

static void duty_free(gpointer data)
{
    Duty *duty = data;

    g_free(duty->inspection);
    g_free(duty->title);
    g_free(duty->task);
    g_free(duty->due);
    g_free(duty->venue);
    g_free(duty->clashes);
    g_free(duty);
}

GPtrArray *store_duties(Store *store, const char *email, GError **error)
{
    g_autoptr(GPtrArray) duties = g_ptr_array_new_with_free_func(duty_free);

    if (!store)
        return g_steal_pointer(&duties);
    sqlite3_stmt *query = db_query(store->db,
                                   "SELECT id, title, practice, task, due"
                                   " FROM duties JOIN inspections ON id = inspection"
                                   " WHERE email = ? ORDER BY unixepoch(planned), title, id",
                                   "t", email);
    while (db_row(store->db, query)) {
        const Duty duty = {.inspection = g_strdup(db_text(query, 0)),
                           .title = g_utf8_make_valid(db_text(query, 1), -1),
                           .practice = sqlite3_column_int(query, 2),
                           .task = g_utf8_make_valid(db_text(query, 3), -1),
                           .due = copy_text(query, 4)};
        g_ptr_array_add(duties, g_memdup2(&duty, sizeof duty));
    }
    return db_check(store->db, error) ? g_steal_pointer(&duties) : NULL;
}

GPtrArray *store_people_at_work(Store *store, GError **error)
{
    g_autoptr(GPtrArray) people = g_ptr_array_new_with_free_func(g_free);

    if (!store)
        return g_steal_pointer(&people);
    sqlite3_stmt *query =
        db_query(store->db,
                 "SELECT iif(min(nullif(name, email)) IS NULL, email,"
                 " min(nullif(name, email)) || ' <' || email || '>') AS person"
                 " FROM inspections JOIN participants ON inspection = id"
                 " WHERE phase NOT IN ('closed', 'cancelled') AND NOT practice AND roles != ''"
                 " GROUP BY email ORDER BY person COLLATE NOCASE",
                 "");
    while (db_row(store->db, query))
        g_ptr_array_add(people, g_utf8_make_valid(db_text(query, 0), -1));
    return db_check(store->db, error) ? g_steal_pointer(&people) : NULL;
}
