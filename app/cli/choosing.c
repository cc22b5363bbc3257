/* The commands that help to choose code. */
#include "cli/rows.h"

#include "inspection/error.h"
#include "inspection/wording.h"

static gboolean print_metrics(Project *project, const Request *request, GString *out,
                              GError **error)
{
    static const Column columns[] = {FUNCTION_COLUMNS, {0}};
    static const Column brief_columns[] = {MAIN_COLUMNS, {0}};
    const gboolean brief = is_format(request, "table");
    g_autoptr(Survey) survey = survey_disk(request->scope, error);
    g_autoptr(Table) table = table_new(brief ? brief_columns : columns);

    if (!survey)
        return FALSE;
    tell_problems(survey);
    for (guint i = 0; i < survey->rows->len; i++)
        table_add_figures(table, survey_row(survey, i), brief ? ORDER_NESTING : ORDER_CALLERS);
    return write_table(table, request, out);
}

static gboolean write_proposal(const Survey *survey, const Request *request, GString *out)
{
    static const Column columns[] = {{"group", COLUMN_NUMBER}, RANK_COLUMNS, {0}};
    static const Column brief_columns[] = {{"group", COLUMN_NUMBER}, BRIEF_COLUMNS, {0}};
    const gboolean brief = is_format(request, "table");
    g_autoptr(Table) table = table_new(brief ? brief_columns : columns);
    int lines = 0;

    policy_read_budget(&survey->settings->policy, request->budget, &lines, NULL);
    g_autoptr(GPtrArray) groups = survey_propose(survey, lines);
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *rows = groups->pdata[i];
        for (guint k = 0; k < rows->len; k++) {
            table_number(table, (int)i + 1);
            table_add_ranked(table, survey, rows->pdata[k], brief);
        }
    }
    g_autofree char *summary = survey_describe_proposal(survey, groups);
    g_autofree char *too_long = survey_describe_too_long(survey);
    if (too_long)
        tell("%s", too_long);
    tell("%s", summary);
    return write_table(table, request, out);
}

static gboolean write_ranking(const Survey *survey, const Request *request, GString *out)
{
    static const Column columns[] = {RANK_COLUMNS, {0}};
    const Order order =
        request->order ? term_parse(&order_terms, request->order, NULL) : ORDER_RISK;
    const gboolean brief = is_format(request, "table");
    /* The figure that sorts a table is shown in it. */
    const gboolean figured = brief && order > ORDER_LINES && order != ORDER_UNTESTED;
    Column figured_columns[] = {
        {term_name(&order_terms, order), COLUMN_NUMBER}, BRIEF_COLUMNS, {0}};
    g_autoptr(Table) table = table_new(brief ? figured_columns + !figured : columns);
    g_autoptr(GPtrArray) rows =
        survey_order(survey, order, order != ORDER_NAME && order != ORDER_PATH, NULL);

    for (guint i = 0; i < rows_shown(request, rows->len); i++) {
        if (figured)
            table_number(table, row_figure(rows->pdata[i], order));
        table_add_ranked(table, survey, rows->pdata[i], brief);
    }
    return write_top(table, rows->len, request, out);
}

static gboolean print_rank(Project *project, const Request *request, GString *out, GError **error)
{
    if (request->budget && request->order &&
        term_parse(&order_terms, request->order, NULL) != ORDER_RISK)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "A budget is always spent by risk. Leave out --by.");
    g_autoptr(Survey) survey =
        project_rank(project, request, meter_follow("Reading the history"), error);
    if (!survey || !survey_require_files(survey, error))
        return FALSE;
    if (request->order && term_parse(&order_terms, request->order, NULL) == ORDER_UNTESTED &&
        !survey->tested)
        return refuse(
            error, FAGAN_ERROR_NOT_FOUND,
            "No coverage is known of this code. Run “fagan cover” or “fagan import” first.");
    g_autofree char *inspected = survey_describe_inspected(survey);
    tell_problems(survey);
    tell_left_out(survey);
    tell("%s", inspected);
    return request->budget ? write_proposal(survey, request, out)
                           : write_ranking(survey, request, out);
}

static gboolean print_excluded(Project *project, const Request *request, GString *out,
                               GError **error)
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

// clang-format off
static const Command commands[] = {
    {"metrics", "PATH..." LISTING,
     "Measure the functions of files or folders on disk",
     "src --format csv", .printer = print_metrics, .without_repository = TRUE},
    {"rank", "[PATH...] [--rev REV] [--by ORDER] [--budget BUDGET] [--all]" LISTING,
     "List the repository's functions, those that most deserve inspection first",
     "src --budget 10h", .printer = print_rank},
    {"function", "FUNCTION [--rev REV] [--format table|json]",
     "Show one function's figures, calls, callers and history",
     "src/frame.c:frame_decode", .printer = print_function},
    {"excluded", "[--rev REV]" LISTING,
     "List the files that are not ranked or checked",
     "--rev v2.0", .printer = print_excluded},
    {0},
};

static const Field fields[] = {
    {"PATH...", AT(scope), "files or folders", NULL},
    {"--by", AT(order), NULL, &order_terms},
    {"--budget", AT(budget), "propose inspections of that many code lines, or hours such as 10h", NULL},
    {"--all", AT(all), "rank tests, and vendored and generated code, too", NULL},
    {"FUNCTION", AT(place), "PATH:FUNCTION or PATH:LINE", NULL},
    {0},
};
// clang-format on

const CommandGroup choosing_commands = {"Choosing code", commands, fields};
