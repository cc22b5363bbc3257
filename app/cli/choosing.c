/* The commands that help to choose code, and that check it was inspected. */
#include "cli/listing.h"

#include "inspection/error.h"
#include "inspection/waivers.h"
#include "inspection/wording.h"
#include "project/dossier.h"
#include "project/ranking.h"
#include "report/text.h"

#include <stdio.h>
#include <unistd.h>

// clang-format off
#define PLACE_COLUMNS {"path", COLUMN_TEXT}, {"function", COLUMN_TEXT}, {"line", COLUMN_NUMBER}

/* The figures are in the order of Order. */
#define FUNCTION_COLUMNS PLACE_COLUMNS, {"end_line", COLUMN_NUMBER}, \
    {"complexity", COLUMN_NUMBER}, {"code_lines", COLUMN_NUMBER}, {"cognitive", COLUMN_NUMBER}, \
    {"nesting", COLUMN_NUMBER}, {"comment_lines", COLUMN_NUMBER}, {"parameters", COLUMN_NUMBER}, \
    {"returns", COLUMN_NUMBER}, {"gotos", COLUMN_NUMBER}, {"calls", COLUMN_NUMBER}, \
    {"callers", COLUMN_NUMBER}

#define RANK_COLUMNS FUNCTION_COLUMNS, {"changes", COLUMN_NUMBER}, {"fixes", COLUMN_NUMBER}, \
    {"risk", COLUMN_NUMBER}, {"status", COLUMN_TEXT}, {"waived", COLUMN_FLAG}, \
    {"advice", COLUMN_TEXT}, {"why", COLUMN_TEXT}

/* A terminal has room for fewer. */
#define BRIEF_COLUMNS PLACE_COLUMNS, {"lines", COLUMN_NUMBER}, {"risk", COLUMN_NUMBER}, \
    {"status", COLUMN_TEXT}, {"advice", COLUMN_TEXT}, {"why", COLUMN_TEXT}
// clang-format on

static void tell_problems(const Survey *survey)
{
    for (guint i = 0; i < survey->files->len; i++) {
        const SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        if (file->problem && file->asked)
            tell("%s: %s measured: %s", file->file.path,
                 file->functions && file->functions->len ? "partly" : "not", file->problem);
    }
    if (survey->history_problem)
        tell("%s", survey->history_problem);
}

static void tell_left_out(const Survey *survey)
{
    g_autofree char *left_out = survey_describe_left_out(survey);

    if (left_out)
        tell("%s “fagan excluded” lists them, and " SETTINGS_PATH " can include them.", left_out);
}

static void show_progress(double fraction, gpointer data)
{
    int *shown = data;
    const int percent = (int)(100 * fraction);

    if (percent != *shown)
        (void)fprintf(stderr, "\rReading the history: %d%%", *shown = percent);
}

static Survey *rank_with_progress(Project *project, const Request *request, GError **error)
{
    int shown = 0;
    const Progress progress = {NULL, isatty(STDERR_FILENO) ? show_progress : NULL, &shown};
    Survey *survey = project_rank(project, request, &progress, error);

    if (shown > 0)
        (void)fputs("\r\033[K", stderr);
    return survey;
}

static void add_place(Table *table, const SurveyRow *row)
{
    table_text(table, row->in->file.path);
    table_text(table, row->function->name);
    table_number(table, row->function->line);
}

static void add_figures(Table *table, const SurveyRow *row, Order last)
{
    add_place(table, row);
    table_number(table, row->function->last_line);
    for (Order figure = ORDER_COMPLEXITY; figure <= last; figure++)
        table_number(table, row_figure(row, figure));
}

static void add_ranked(Table *table, const Survey *survey, const SurveyRow *row, gboolean brief)
{
    char score[G_ASCII_DTOSTR_BUF_SIZE];

    if (brief) {
        add_place(table, row);
        table_number(table, row->function->code_lines);
    } else {
        add_figures(table, row, ORDER_FIXES);
    }
    table_text(table, g_ascii_formatd(score, sizeof score, brief ? "%.1f" : "%.3f", row->score));
    table_text(table, term_name(&status_terms, row->status));
    if (!brief)
        table_flag(table, row->waiver != NULL);
    table_text(table, term_name(&kind_terms, row->advice));
    table_take(table, survey_why(survey, row));
}

gboolean print_metrics(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {FUNCTION_COLUMNS, {0}};
    g_autoptr(Survey) survey = survey_disk(request->scope, error);
    g_autoptr(Table) table = table_new(columns);

    if (!survey)
        return FALSE;
    tell_problems(survey);
    for (guint i = 0; i < survey->rows->len; i++)
        add_figures(table, survey_row(survey, i), ORDER_CALLERS);
    return write_table(table, request, out);
}

static gboolean write_proposal(const Survey *survey, const Request *request, GString *out)
{
    static const Column columns[] = {{"group", COLUMN_NUMBER}, RANK_COLUMNS, {0}};
    static const Column brief_columns[] = {{"group", COLUMN_NUMBER}, BRIEF_COLUMNS, {0}};
    const gboolean brief = is_format(request, "table");
    g_autoptr(Table) table = table_new(brief ? brief_columns : columns);
    g_autoptr(GPtrArray) groups =
        survey_propose(survey, (int)g_ascii_strtoll(request->budget, NULL, 10));
    int lines = 0;
    double risk = 0;

    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *rows = groups->pdata[i];
        for (guint k = 0; k < rows->len; k++) {
            const SurveyRow *row = rows->pdata[k];
            table_number(table, (int)i + 1);
            add_ranked(table, survey, row, brief);
            lines += row->function->code_lines;
            risk += row->risk;
        }
    }
    g_autofree char *time = words_for_minutes(policy_minutes(&survey->settings->policy, lines));
    if (groups->len == 0)
        tell("No function that is still to be inspected fits in %s lines.", request->budget);
    else
        tell("%u inspection%s, of %d code line%s in all: about %s of preparation each, for %.1f%% "
             "of the risk.",
             groups->len, plural(groups->len), lines, plural(lines), time, 100 * risk);
    return write_table(table, request, out);
}

static gboolean write_ranking(const Survey *survey, const Request *request, GString *out)
{
    static const Column columns[] = {RANK_COLUMNS, {0}};
    const Order order =
        request->order ? term_parse(&order_terms, request->order, NULL) : ORDER_RISK;
    const gboolean brief = is_format(request, "table");
    /* The figure that sorts a table is shown in it. */
    const gboolean figured = brief && order > ORDER_LINES;
    Column figured_columns[] = {
        {term_name(&order_terms, order), COLUMN_NUMBER}, BRIEF_COLUMNS, {0}};
    g_autoptr(Table) table = table_new(brief ? figured_columns + !figured : columns);
    g_autoptr(GPtrArray) rows =
        survey_order(survey, order, order != ORDER_NAME && order != ORDER_PATH, NULL);

    for (guint i = 0; i < rows_shown(request, rows->len); i++) {
        if (figured)
            table_number(table, row_figure(rows->pdata[i], order));
        add_ranked(table, survey, rows->pdata[i], brief);
    }
    return write_top(table, rows->len, request, out);
}

gboolean print_rank(Project *project, const Request *request, GString *out, GError **error)
{
    if (request->budget && request->order &&
        term_parse(&order_terms, request->order, NULL) != ORDER_RISK)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "A budget is always spent by risk. Leave out --by.");
    g_autoptr(Survey) survey = rank_with_progress(project, request, error);
    if (!survey)
        return FALSE;
    g_autofree char *inspected = survey_describe_inspected(survey);
    tell_problems(survey);
    tell_left_out(survey);
    tell("%s", inspected);
    return request->budget ? write_proposal(survey, request, out)
                           : write_ranking(survey, request, out);
}

gboolean print_excluded(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {{"path", COLUMN_TEXT}, {"reason", COLUMN_TEXT}, {0}};
    g_autoptr(Survey) survey = project_survey(project, request, NULL, error);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; survey && i < survey->files->len; i++) {
        const SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        if (file->left) {
            table_text(table, file->file.path);
            table_text(table, term_name(&left_terms, file->left));
        }
    }
    return survey && write_table(table, request, out);
}

gboolean print_check(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {PLACE_COLUMNS,
                                     {"complexity", COLUMN_NUMBER},
                                     {"status", COLUMN_TEXT},
                                     {"why", COLUMN_TEXT},
                                     {0}};
    g_autoptr(Check) check = project_check(project, request, error);
    g_autoptr(Table) table = table_new(columns);

    if (!check)
        return FALSE;
    tell_problems(check->survey);
    tell_left_out(check->survey);
    for (guint i = 0; i < check->wanting->len; i++) {
        const SurveyRow *row = check->wanting->pdata[i];
        add_place(table, row);
        table_number(table, row->function->complexity);
        table_text(table, term_name(&status_terms, row->status));
        table_take(table, survey_requirement(check->survey, row));
    }
    const guint wanting = check->wanting->len;
    const guint unmeasured = check->unmeasured->len;
    if (wanting > 0 || !is_format(request, "table"))
        write_table(table, request, out);
    if (wanting > 0)
        return refuse(error, FAGAN_ERROR_RULE,
                      "Policy requires %u more function%s to be inspected. Plan that, or use "
                      "“fagan waive”.%s",
                      wanting, plural(wanting),
                      request->since ? "" : " --since REV checks only what has changed.");
    if (unmeasured > 0)
        return refuse(error, FAGAN_ERROR_RULE,
                      "The check cannot pass while %u file%s that it needs, such as “%s”, cannot "
                      "be measured.",
                      unmeasured, plural(unmeasured),
                      ((const SurveyFile *)check->unmeasured->pdata[0])->file.path);
    tell("Every function that policy requires is inspected or waived.");
    return TRUE;
}

gboolean print_waivers(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {{"id", COLUMN_TEXT},     PLACE_COLUMNS,
                                     {"by", COLUMN_TEXT},     {"time", COLUMN_TEXT},
                                     {"reason", COLUMN_TEXT}, {0}};
    g_autoptr(GPtrArray) waivers = project_waivers(project, error);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; waivers && i < waivers->len; i++) {
        const Entry *waiver = waivers->pdata[i];
        WaiverPart part;

        for (guint k = 0; waiver_part(waiver, k, &part); k++) {
            table_take(table, is_format(request, "table") ? g_strndup(waiver->id, SHORT_ID)
                                                          : g_strdup(waiver->id));
            table_text(table, part.place.path);
            table_text(table, part.function);
            table_number(table, part.place.first);
            table_text(table, waiver->says.actor);
            table_text(table, waiver->says.time);
            table_text(table, entry_text(waiver, "reason"));
        }
    }
    return waivers && write_table(table, request, out);
}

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
static void write_dossier(const Dossier *dossier, gboolean json, GString *out)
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

    add_ranked(figures, dossier->survey, dossier->row, FALSE);
    add_callees(calls, dossier);
    for (guint i = 0; i < dossier->callers->len; i++)
        add_place(callers, dossier->callers->pdata[i]);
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
    text_write(document, out);
    for (gsize i = 1; i < G_N_ELEMENTS(names); i++) {
        if (table_rows(tables[i]) == 0)
            continue;
        g_string_append_printf(out, "\n== %c%s\n", g_ascii_toupper(*names[i]), names[i] + 1);
        text_write_table(tables[i], out);
    }
}

gboolean print_function(Project *project, const Request *request, GString *out, GError **error)
{
    g_autoptr(GPtrArray) dossiers = project_explain(project, request, NULL, error);
    const gboolean json = is_format(request, "json");

    if (!dossiers)
        return FALSE;
    tell_problems(((const Dossier *)dossiers->pdata[0])->survey);
    for (guint i = 0; i < dossiers->len; i++) {
        if (json || i > 0)
            g_string_append(out, json ? (i ? ",\n" : "[") : "\n");
        write_dossier(dossiers->pdata[i], json, out);
    }
    g_string_append(out, json ? "]\n" : "");
    return TRUE;
}
