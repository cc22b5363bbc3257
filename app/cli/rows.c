#include "cli/rows.h"

void table_add_place(Table *table, const SurveyRow *row)
{
    table_text(table, row->in->file.path);
    table_text(table, row->function->name);
    table_number(table, row->function->line);
}

void table_add_figures(Table *table, const SurveyRow *row, Order last)
{
    table_add_place(table, row);
    table_number(table, row->function->last_line);
    for (Order figure = ORDER_COMPLEXITY; figure <= last; figure++)
        table_number(table, row_figure(row, figure));
}

void table_add_ranked(Table *table, const Survey *survey, const SurveyRow *row, gboolean brief)
{
    char score[G_ASCII_DTOSTR_BUF_SIZE];

    if (brief) {
        table_add_place(table, row);
        table_number(table, row->function->code_lines);
    } else {
        table_add_figures(table, row, ORDER_FIXES);
        table_number(table, row->tested);
    }
    table_text(table, g_ascii_formatd(score, sizeof score, brief ? "%.1f" : "%.3f", row->score));
    table_text(table, term_name(&status_terms, row->status));
    if (!brief)
        table_flag(table, row->waiver != NULL);
    table_text(table, term_name(&kind_terms, row->advice));
    table_take(table, survey_why(survey, row));
}

void tell_problems(const Survey *survey)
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

void tell_left_out(const Survey *survey)
{
    g_autofree char *left_out = survey_describe_left_out(survey);

    if (survey->idle)
        tell("%s", survey->idle);
    if (left_out)
        tell("%s “fagan excluded” lists them, and " SETTINGS_PATH " can include them.", left_out);
}
