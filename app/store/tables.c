/* The ordinary tables, which follow from the journal. */
#include "store/handle.h"

#include "inspection/statistics.h"
#include "inspection/task.h"
#include "store/calendar.h"
#include "store/search.h"

static void write_participant(Db *db, const char *id, const Participant *participant)
{
    g_autofree char *roles = terms_join(&role_terms, participant->roles, ", ");

    db_run(db, "INSERT INTO participants VALUES (?, ?, ?, ?, ?, ?)", "tttttn", id,
           participant->email, participant->name, roles,
           participant->submitted ? participant->submitted->says.time : NULL, participant->minutes);
}

static void write_note(Db *db, const char *id, const Note *note)
{
    const Finding *finding = &note->finding;

    db_run(db, "INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", "tttttttnntt", id,
           note->id, note->by->email, term_name(&note_kind_terms, note->kind),
           term_name(&note_state_terms, note->state), note->defect ? note->defect->label : NULL,
           finding->place.path, finding->place.first, finding->place.last,
           term_name(&severity_terms, finding->severity), finding->text);
}

static void write_defect(Db *db, const char *id, const Defect *defect)
{
    const Finding *finding = &defect->finding;

    db_run(db, "INSERT INTO defects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           "ttttttttnntttt", id, defect->label, term_name(&defect_state_terms, defect->state),
           term_name(&axis_terms[AXIS_CLASS], defect->axes[AXIS_CLASS]),
           term_name(&axis_terms[AXIS_TYPE], defect->axes[AXIS_TYPE]),
           term_name(&axis_terms[AXIS_ORIGIN], defect->axes[AXIS_ORIGIN]),
           entry_text(defect->fix, "commit"), finding->place.path, finding->place.first,
           finding->place.last, term_name(&severity_terms, finding->severity), finding->text,
           defect_carried(defect, "from"), defect_carried(defect, "from_label"));
}

void store_write_tables(Store *store, const Inspection *inspection)
{
    Db *db = store->db;
    const char *id = inspection->plan->id;
    g_autofree char *waiting = task_describe(inspection, NULL);

    db_run(db, "DELETE FROM inspections WHERE id = ?", "t", id);
    db_run(db, "INSERT INTO inspections VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           "ttttittittttiiit", id, inspection->title, term_name(&kind_terms, inspection->kind),
           term_name(&phase_terms, inspection->phase), inspection->practice, inspection->commit,
           inspection->plan->says.time, inspection->code_lines,
           term_name(&verdict_terms, inspection->verdict),
           term_name(&status_terms, inspection_confers(inspection)), waiting, inspection->follows,
           inspection_is_private(inspection), statistics_of(inspection).defects,
           inspection_count_defects(inspection, DEFECTS_UNSETTLED),
           inspection->entered[inspection->phase]->id);
    for (guint i = 0; i < inspection->participants->len; i++)
        write_participant(db, id, inspection->participants->pdata[i]);
    for (guint i = 0; i < inspection->meetings->len; i++) {
        const Meeting *meeting = inspection->meetings->pdata[i];
        db_run(db, "INSERT INTO meetings VALUES (?, ?, ?, ?, ?)", "titni", id, (int)i + 1,
               meeting->start->says.time, meeting->minutes, meeting->attendees);
    }
    for (guint i = 0; i < inspection->notes->len; i++)
        write_note(db, id, inspection->notes->pdata[i]);
    for (guint i = 0; i < inspection->defects->len; i++)
        write_defect(db, id, inspection->defects->pdata[i]);
    store_write_calendar(store, inspection);
    store_write_findings(store, inspection);
}

void store_drop_tables(Store *store, const char *inspection)
{
    db_run(store->db, "DELETE FROM inspections WHERE id = ?", "t", inspection);
    db_run(store->db, "DELETE FROM findings WHERE inspection = ?", "t", inspection);
}

static void summary_free(gpointer data)
{
    Summary *summary = data;

    g_free(summary->id);
    g_free(summary->title);
    g_free(summary->planned);
    g_free(summary->waiting);
    g_free(summary->follows);
    g_free(summary->seal);
    g_free(summary);
}

static int read_term(Db *db, sqlite3_stmt *query, int column, const Terms *terms)
{
    const int value = term_parse(terms, db_text(query, column), NULL);

    if (value == UNSET)
        db_damaged(db, "the list of inspections holds an unknown word");
    return value;
}

GPtrArray *store_list(Store *store, GError **error)
{
    Db *db = store->db;
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(summary_free);
    sqlite3_stmt *query =
        db_query(db,
                 "SELECT i.id, title, kind, phase, practice, confers, planned, code_lines,"
                 " defects, unsettled, waiting, follows, seal"
                 " FROM inspections i JOIN entries e ON e.id = i.id"
                 " ORDER BY unixepoch(planned) DESC, e.rowid DESC",
                 "");

    while (db_row(db, query)) {
        const Summary summary = {
            .id = g_strdup(db_text(query, 0)),
            .title = g_utf8_make_valid(db_text(query, 1), -1),
            .kind = read_term(db, query, 2, &kind_terms),
            .phase = read_term(db, query, 3, &phase_terms),
            .practice = sqlite3_column_int(query, 4),
            .confers = read_term(db, query, 5, &status_terms),
            .planned = g_strdup(db_text(query, 6)),
            .code_lines = sqlite3_column_int(query, 7),
            .defects = sqlite3_column_int(query, 8),
            .unsettled = sqlite3_column_int(query, 9),
            .waiting = g_utf8_make_valid(db_text(query, 10), -1),
            .follows = g_strdup((const char *)sqlite3_column_text(query, 11)),
            .seal = g_strdup(db_text(query, 12)),
        };
        g_ptr_array_add(list, g_memdup2(&summary, sizeof summary));
    }
    return db_check(db, error) ? g_steal_pointer(&list) : NULL;
}

char *store_next_round(Store *store, const char *inspection)
{
    sqlite3_stmt *query = db_query(
        store->db,
        "SELECT id FROM inspections WHERE follows = ? AND phase != 'cancelled' ORDER BY id", "t",
        inspection);
    char *id = db_row(store->db, query) ? g_strdup(db_text(query, 0)) : NULL;

    db_check(store->db, NULL);
    return id;
}

static void deferral_free(gpointer data)
{
    Deferral *deferral = data;

    g_free(deferral->inspection);
    g_free(deferral->label);
    g_free(deferral);
}

GPtrArray *store_deferrals(Store *store, const char *former, const char *own, GError **error)
{
    g_autoptr(GPtrArray) deferrals = g_ptr_array_new_with_free_func(deferral_free);
    sqlite3_stmt *query = db_query(
        store->db,
        "SELECT d.inspection, d.label FROM defects d CROSS JOIN inspections i ON i.id = "
        "d.inspection"
        " WHERE d.state = 'deferred' AND i.phase = 'closed' AND (NOT i.practice OR i.id IS ?1)"
        " AND NOT EXISTS (SELECT 1 FROM defects c JOIN inspections t ON t.id = c.inspection"
        "  WHERE c.carried_from = d.inspection AND c.carried_label = d.label"
        "  AND t.phase != 'cancelled' AND t.id IS NOT ?2 AND t.practice = i.practice)"
        " ORDER BY unixepoch(i.planned), d.inspection, d.rowid",
        "tt", former, own);

    while (db_row(store->db, query)) {
        const Deferral deferral = {g_strdup(db_text(query, 0)), g_strdup(db_text(query, 1))};
        g_ptr_array_add(deferrals, g_memdup2(&deferral, sizeof deferral));
    }
    return db_check(store->db, error) ? g_steal_pointer(&deferrals) : NULL;
}
