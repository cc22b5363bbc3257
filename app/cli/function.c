/* The command that shows all that is known of one function. */
#include "cli/rows.h"

#include "inspection/wording.h"
#include "project/dossier.h"
#include "report/columns.h"
#include "report/text.h"

static void add_callees(Table *table, const Dossier *dossier)
{
    for (guint i = 0; i < dossier->callees->len; i++) {
        const Callee *callee = &g_array_index(dossier->callees, Callee, i);
        table_text(table, callee->row ? callee->row->in->file.path : NULL);
        table_text(table, callee->name);
        table_number(table, callee->row ? callee->row->function->line : UNSET);
    }
}

static void add_history(Table *table, const Dossier *dossier, gboolean brief)
{
    for (guint i = 0; i < dossier->history->len; i++) {
        const Revision *revision = &g_array_index(dossier->history, Revision, i);
        const Commit *commit = revision->commit;

        table_take(table, brief ? g_strndup(commit->id, SHORT_ID) : g_strdup(commit->id));
        table_take(table, words_for_day(commit->time));
        table_take(table, g_ascii_strdown(revision_label(revision), -1));
        table_text(table, commit->summary);
    }
}

/* Tables under headings or, as JSON, an object of them. */
static void write_dossier(const Dossier *dossier, gboolean json, Screen screen, GString *out)
{
    static const Column rank_columns[] = {RANK_COLUMNS, {0}};
    static const Column place_columns[] = {PLACE_COLUMNS, {0}};
    static const Column history_columns[] = {{"commit", COLUMN_TEXT},
                                             {"date", COLUMN_TEXT},
                                             {"kind", COLUMN_TEXT},
                                             {"summary", COLUMN_TEXT},
                                             {0}};
    static const char *const names[] = {"figures", "calls", "callers", "history"};
    g_autoptr(Table) figures = table_new(rank_columns);
    g_autoptr(Table) calls = table_new(place_columns);
    g_autoptr(Table) callers = table_new(place_columns);
    g_autoptr(Table) history = table_new(history_columns);
    const Table *const tables[] = {figures, calls, callers, history};

    table_add_ranked(figures, dossier->survey, dossier->row, FALSE);
    add_callees(calls, dossier);
    for (guint i = 0; i < dossier->callers->len; i++)
        table_add_place(callers, dossier->callers->pdata[i]);
    add_history(history, dossier, !json);
    if (json) {
        for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
            g_string_append_printf(out, "%s\"%s\": ", i ? ", " : "{", names[i]);
            table_write_json(tables[i], out);
        }
        g_string_append_c(out, '}');
        return;
    }
    g_autoptr(Document) document =
        document_new(dossier->row->function->name, survey_why(dossier->survey, dossier->row));
    Table *facts = document_add_facts(document);
    for (guint i = 0; i + 1 < figures->n_columns; i++) {
        const char *cell = table_cell(figures, 0, i);
        facts_add(facts, rank_columns[i].name, "%s", cell ? cell : "-");
    }
    text_write(document, screen, out);
    for (gsize i = 1; i < G_N_ELEMENTS(names); i++) {
        if (table_rows(tables[i]) == 0)
            continue;
        g_string_append_printf(out, "\n== %c%s\n", g_ascii_toupper(*names[i]), names[i] + 1);
        columns_write(tables[i], screen, out);
    }
}

gboolean print_function(Project *project, const Request *request, GString *out, GError **error)
{
    g_autoptr(GPtrArray) dossiers =
        project_explain(project, request, meter_follow("Reading the history"), error);
    const gboolean json = is_format(request, "json");

    if (!dossiers)
        return FALSE;
    tell_problems(((const Dossier *)dossiers->pdata[0])->survey);
    for (guint i = 0; i < dossiers->len; i++) {
        if (json || i > 0)
            g_string_append(out, json ? (i ? ",\n" : "[") : "\n");
        write_dossier(dossiers->pdata[i], json, request->screen, out);
    }
    g_string_append(out, json ? "]\n" : "");
    return TRUE;
}
