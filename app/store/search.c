#include "store/search.h"

#include "inspection/wording.h"
#include "store/handle.h"

#include <string.h>

enum { INDEXED_LETTERS = 3 };

typedef struct {
    const char *name;
    const char *kind;
    const char *grade;
    const char *state;
    const Finding *finding;
} Row;

/* A row that is as it was costs no write. */
static void write_row(Db *db, const char *inspection, const Row *row, const char *more)
{
    const Finding *finding = row->finding;
    g_autofree char *words =
        g_strjoin("\n", finding->text, finding->place.path ? finding->place.path : "",
                  more ? more : "", g_str_equal(row->kind, "note") ? "" : row->name, "\n",
                  NULL); /* so that the last letters too start a trigram */

    db_run(db,
           "INSERT INTO findings VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO "
           "UPDATE"
           " SET (grade, state, path, first_line, text, words) = (?4, ?5, ?6, ?7, ?8, ?9)"
           " WHERE (grade, state, first_line, words) IS NOT (?4, ?5, ?7, ?9)",
           "ttttttntt", inspection, row->name, row->kind,
           row->grade ? row->grade : term_name(&severity_terms, finding->severity), row->state,
           finding->place.path, finding->place.first, finding->text, words);
}

static void write_defect(Db *db, const char *id, const Defect *defect)
{
    g_autoptr(GString) more = g_string_new(NULL);

    for (guint i = 0; i < defect->history->len; i++) {
        const char *reason = entry_text(defect->history->pdata[i], "reason");
        const char *ticket = entry_text(defect->history->pdata[i], "ticket");
        g_string_append_printf(more, "%s\n%s\n", reason ? reason : "", ticket ? ticket : "");
    }
    write_row(db, id,
              &(Row){defect->label, "defect", NULL, term_name(&defect_state_terms, defect->state),
                     &defect->finding},
              more->str);
}

void store_write_findings(Store *store, const Inspection *inspection)
{
    Db *db = store->db;
    const char *id = inspection->plan->id;

    db_run(db,
           "DELETE FROM findings WHERE inspection = ?1 AND kind != 'escape' AND name NOT IN"
           " (SELECT id FROM notes WHERE inspection = ?1 UNION ALL SELECT label FROM defects WHERE "
           "inspection = ?1)",
           "t", id);
    db_run(db,
           "DELETE FROM findings WHERE inspection = ? AND kind = 'escape'"
           " AND CAST(substr(name, 2) AS INTEGER) > ?",
           "ti", id, (int)inspection->escapes->len);
    const int indexed = db_integer(db, "SELECT max(id) FROM findings");

    for (guint i = 0; i < inspection->notes->len; i++) {
        const Note *note = inspection->notes->pdata[i];
        const char *grade =
            note->kind == NOTE_DEFECT ? NULL : term_name(&note_kind_terms, note->kind);
        write_row(db, id,
                  &(Row){note->id, "note", grade, term_name(&note_state_terms, note->state),
                         &note->finding},
                  note->reason);
    }
    for (guint i = 0; i < inspection->defects->len; i++)
        write_defect(db, id, inspection->defects->pdata[i]);
    for (guint i = 0; i < inspection->escapes->len; i++) {
        const Escape *escape = inspection->escapes->pdata[i];
        g_autofree char *label = g_strdup_printf("E%u", i + 1);
        write_row(db, id, &(Row){label, "escape", NULL, "escaped", &escape->finding},
                  entry_text(escape->entry, "ticket"));
    }
    db_run(db,
           "INSERT INTO findings_index (rowid, words) SELECT id, words FROM findings WHERE id > ?",
           "i", indexed);
}

void store_purge_findings(Store *store)
{
    db_script(store->db, "INSERT INTO findings_index (findings_index) VALUES ('optimize')");
}

static void hit_free(gpointer data)
{
    Hit *hit = data;
    char *const texts[] = {hit->inspection, hit->title, hit->name, hit->kind,
                           hit->grade,      hit->state, hit->path, hit->text};

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(hit);
}

static char *text_at(sqlite3_stmt *query, int column)
{
    return g_utf8_make_valid(db_text(query, column), -1);
}

static gboolean holds_all(sqlite3_stmt *query, int column, const GPtrArray *folded)
{
    g_autofree char *valid = folded->len ? text_at(query, column) : NULL;
    g_autofree char *words = valid ? g_utf8_casefold(valid, -1) : NULL;

    for (guint i = 0; words && i < folded->len; i++) {
        if (!strstr(words, folded->pdata[i]))
            return FALSE;
    }
    return TRUE;
}

/* `folded` are the terms that the query has not looked for. */
static void collect(Db *db, sqlite3_stmt *query, const GPtrArray *folded, GPtrArray *hits,
                    guint most)
{
    while (hits->len < most && db_row(db, query)) {
        if (!holds_all(query, 9, folded))
            continue;
        const Hit hit = {text_at(query, 0),
                         text_at(query, 1),
                         text_at(query, 2),
                         text_at(query, 3),
                         text_at(query, 4),
                         text_at(query, 5),
                         *db_text(query, 6) ? text_at(query, 6) : NULL,
                         sqlite3_column_int(query, 7),
                         text_at(query, 8)};
        g_ptr_array_add(hits, g_memdup2(&hit, sizeof hit));
    }
}

static void add_phrase(GString *match, const char *before, const char *text)
{
    g_autoptr(GString) quoted = g_string_new(text);

    g_string_replace(quoted, "\"", "\"\"", 0);
    g_string_append_printf(match, "%s\"%s\"", match->len ? before : "", quoted->str);
}

/* A term too short for the index is sought as the trigrams that start with it. If those are many,
 * it is common, and reading the newest rows is quicker. */
static void match_short_term(Db *db, GString *match, const char *term)
{
    enum { MANY = 40 };
    g_autofree char *start = in_lower_case(term);
    g_autofree char *from = g_strdup(start);

    add_phrase(match, "", start); /* which matches nothing */
    for (int i = 0; i < MANY; i++) {
        sqlite3_stmt *query =
            db_query(db, "SELECT term FROM findings_trigrams WHERE term >= ? LIMIT 1", "t", from);
        if (!db_row(db, query) || !g_str_has_prefix(db_text(query, 0), start))
            return;
        add_phrase(match, " OR ", db_text(query, 0));
        g_free(from);
        from = g_strconcat(db_text(query, 0), "\x01", NULL);
    }
    g_string_truncate(match, 0);
}

#define COLUMNS "SELECT i.id, title, name, f.kind, grade, state, path, first_line, text, f.words"
#define VISIBLE                                                                                    \
    " CROSS JOIN inspections i ON i.id = f.inspection WHERE (NOT private OR f.kind != 'note' OR "  \
    "EXISTS"                                                                                       \
    " (SELECT 1 FROM participants WHERE inspection = i.id AND email = ?1 AND submitted NOT NULL))"

GPtrArray *store_search(Store *store, const char *const *terms, const char *email, guint most,
                        GError **error)
{
    Db *db = store->db;
    g_autoptr(GPtrArray) hits = g_ptr_array_new_with_free_func(hit_free);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) too_short = g_ptr_array_new();
    g_autoptr(GString) match = g_string_new(NULL);

    for (const char *const *term = terms; *term; term++) {
        g_ptr_array_add(all, g_utf8_casefold(*term, -1));
        if (g_utf8_strlen(*term, -1) >= INDEXED_LETTERS)
            add_phrase(match, " ", *term);
        else
            g_ptr_array_add(too_short, all->pdata[all->len - 1]);
    }
    if (match->len == 0)
        match_short_term(db, match, terms[0]);
    collect(
        db,
        db_query(db,
                 "SELECT i.id, title, d.id, 'note', ifnull(data ->> 'severity', data ->> 'kind'), "
                 "'draft', data ->> 'path', data ->> 'first',"
                 " data ->> 'text', (data ->> 'text') || char(10) || ifnull(data ->> 'path', '')"
                 " FROM drafts d CROSS JOIN inspections i ON i.id = d.inspection WHERE email = ? "
                 "AND d.kind = 'note' ORDER BY d.rowid DESC",
                 "t", email),
        all, hits, most);
    collect(
        db,
        match->len > 0
            ? db_query(db,
                       COLUMNS
                       " FROM findings_index x CROSS JOIN findings f ON f.id = x.rowid" VISIBLE
                       " AND findings_index MATCH ?2 ORDER BY x.rowid DESC",
                       "tt", email, match->str)
            : db_query(db, COLUMNS " FROM findings f" VISIBLE " ORDER BY f.id DESC", "t", email),
        too_short, hits, most);
    return db_check(db, error) ? g_steal_pointer(&hits) : NULL;
}
