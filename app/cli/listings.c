/* The commands that print. */
#include "cli/command.h"

#include "inspection/wording.h"
#include "project/survey.h"
#include "report/text.h"

#include <string.h>

enum { TOP_ROWS = 25 };

static gboolean is_format(const Request *request, const char *format)
{
    return strcmp(request->format ? request->format : "table", format) == 0;
}

static gboolean write_table(const Table *table, const Request *request, GString *out)
{
    if (is_format(request, "csv"))
        table_write_csv(table, out);
    else if (is_format(request, "json"))
        table_write_json(table, out);
    else
        text_write_table(table, out);
    return TRUE;
}

/* How many of a long listing's rows the format shows. */
static guint rows_shown(const Request *request, guint rows)
{
    return is_format(request, "table") ? MIN(rows, TOP_ROWS) : rows;
}

static gboolean write_top(const Table *table, guint rows, const Request *request, GString *out)
{
    write_table(table, request, out);
    if (table_rows(table) < rows)
        g_string_append_printf(out, "… and %u more, which --format csv lists.\n",
                               rows - table_rows(table));
    return TRUE;
}

static void tell_problems(const Survey *survey)
{
    for (guint i = 0; i < survey->files->len; i++) {
        const SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        if (file->problem)
            tell("%s: %s measured: %s", file->file.path,
                 file->functions && file->functions->len ? "partly" : "not", file->problem);
    }
}

static void add_function(Table *table, const SurveyRow *row)
{
    table_text(table, row->in->file.path);
    table_text(table, row->function->name);
    table_number(table, row->function->line);
    table_number(table, row->function->last_line);
    table_number(table, row->function->complexity);
    table_number(table, row->function->code_lines);
}

// clang-format off
#define FUNCTION_COLUMNS \
    {"path", COLUMN_TEXT}, {"function", COLUMN_TEXT}, {"line", COLUMN_NUMBER}, \
    {"end_line", COLUMN_NUMBER}, {"complexity", COLUMN_NUMBER}, {"code_lines", COLUMN_NUMBER}
// clang-format on

gboolean print_metrics(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {FUNCTION_COLUMNS, {0}};
    g_autoptr(Survey) survey = survey_disk(request->scope, error);
    g_autoptr(Table) table = table_new(columns);

    if (!survey)
        return FALSE;
    tell_problems(survey);
    for (guint i = 0; i < survey->rows->len; i++)
        add_function(table, &g_array_index(survey->rows, SurveyRow, i));
    return write_table(table, request, out);
}

gboolean print_rank(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {FUNCTION_COLUMNS, {"status", COLUMN_TEXT}, {0}};
    g_autoptr(Survey) survey = project_survey(project, request, NULL, error);
    g_autoptr(Table) table = table_new(columns);
    const Order order =
        request->order ? term_parse(&order_terms, request->order, NULL) : ORDER_COMPLEXITY;

    if (!survey)
        return FALSE;
    tell_problems(survey);
    g_autoptr(GPtrArray) rows =
        survey_order(survey, order, order != ORDER_NAME && order != ORDER_PATH, NULL);
    for (guint i = 0; i < rows_shown(request, rows->len); i++) {
        const SurveyRow *row = rows->pdata[i];
        add_function(table, row);
        table_text(table, term_name(&status_terms, row->status));
    }
    return write_top(table, rows->len, request, out);
}

gboolean print_list(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {{"id", COLUMN_TEXT},        {"title", COLUMN_TEXT},
                                     {"kind", COLUMN_TEXT},      {"practice", COLUMN_FLAG},
                                     {"phase", COLUMN_TEXT},     {"lines", COLUMN_NUMBER},
                                     {"defects", COLUMN_NUMBER}, {"unsettled", COLUMN_NUMBER},
                                     {"waiting", COLUMN_TEXT},   {0}};
    g_autoptr(GPtrArray) list = project_list(project, error);
    g_autoptr(Table) table = table_new(columns);
    const gboolean for_people = is_format(request, "table");

    if (!list)
        return FALSE;
    if (list->len == 0 && for_people) {
        tell("There are no inspections yet. “fagan practice” plans one to learn on.");
        return TRUE;
    }
    for (guint i = 0; i < list->len; i++) {
        const Summary *summary = list->pdata[i];
        table_take(table, g_strndup(summary->id, for_people ? SHORT_ID : strlen(summary->id)));
        table_text(table, summary->title);
        table_text(table, term_name(&kind_terms, summary->kind));
        table_flag(table, summary->practice);
        table_text(table, term_name(&phase_terms, summary->phase));
        table_number(table, summary->code_lines);
        table_number(table, summary->defects);
        table_number(table, summary->unsettled);
        table_text(table, summary->waiting);
    }
    return write_table(table, request, out);
}

gboolean print_people(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {
        {"commits", COLUMN_NUMBER}, {"in_scope", COLUMN_NUMBER}, {"person", COLUMN_TEXT}, {0}};
    g_autoptr(GPtrArray) people = project_people(project, request, error);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; people && i < rows_shown(request, people->len); i++) {
        const Contributor *contributor = people->pdata[i];
        table_number(table, contributor->commits);
        table_number(table, request->scope ? contributor->touches : UNSET);
        table_text(table, contributor->person);
    }
    return people && write_top(table, people->len, request, out);
}

gboolean print_checklists(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {
        {"name", COLUMN_TEXT}, {"questions", COLUMN_NUMBER}, {"title", COLUMN_TEXT}, {0}};
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) checklists = project_checklists(project, problems);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; i < problems->len; i++)
        tell("%s", (const char *)problems->pdata[i]);
    for (guint i = 0; i < checklists->len; i++) {
        const Checklist *checklist = checklists->pdata[i];
        table_text(table, checklist->name);
        table_number(table, (int)checklist->questions->len);
        table_text(table, checklist->title);
    }
    return write_table(table, request, out);
}

static void write_defect_log(const Inspection *inspection, GString *out)
{
    static const Column columns[] = {{"label", COLUMN_TEXT},
                                     {"state", COLUMN_TEXT},
                                     {"path", COLUMN_TEXT},
                                     {"line", COLUMN_NUMBER},
                                     {"severity", COLUMN_TEXT},
                                     {"text", COLUMN_TEXT},
                                     {0}};
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        const Place place = defect->finding.place;
        table_text(table, defect->label);
        table_text(table, term_name(&defect_state_terms, defect->state));
        table_text(table, place.path);
        table_number(table, place.first ? place.first : UNSET);
        table_text(table, term_name(&severity_terms, defect->finding.severity));
        table_text(table, defect->finding.text);
    }
    table_write_csv(table, out);
}

gboolean print_show(Project *project, const Request *request, GString *out, GError **error)
{
    g_autoptr(Record) record = project_show(project, request, error);

    if (record && is_format(request, "csv"))
        write_defect_log(record->inspection, out);
    else if (record)
        report_write(record, is_format(request, "json") ? REPORT_JSON : REPORT_TEXT,
                     DETAIL_FINDINGS, out);
    return record != NULL;
}

gboolean print_source(Project *project, const Request *request, GString *out, GError **error)
{
    g_autoptr(Document) document = project_listing(project, request, error);

    if (document)
        text_write(document, out);
    return document != NULL;
}

gboolean print_report(Project *project, const Request *request, GString *out, GError **error)
{
    if (request->output && strcmp(request->output, "-") != 0)
        return perform(project, project_export, request, out, error);
    g_autoptr(GString) report = project_report(project, request, error);
    if (report)
        g_string_append_len(out, report->str, (gssize)report->len);
    return report != NULL;
}
