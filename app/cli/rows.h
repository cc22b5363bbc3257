/* A survey's rows as the cells of a table, and what to tell of a survey. */
#pragma once

#include "cli/listing.h"
#include "project/ranking.h"

// clang-format off
#define PLACE_COLUMNS {"path", COLUMN_TEXT}, {"function", COLUMN_TEXT}, {"line", COLUMN_NUMBER}

/* The figures are in the order of Order. */
#define MAIN_COLUMNS PLACE_COLUMNS, {"end_line", COLUMN_NUMBER}, \
    {"complexity", COLUMN_NUMBER}, {"code_lines", COLUMN_NUMBER}, {"cognitive", COLUMN_NUMBER}, \
    {"nesting", COLUMN_NUMBER}

#define FUNCTION_COLUMNS MAIN_COLUMNS, {"comment_lines", COLUMN_NUMBER}, \
    {"parameters", COLUMN_NUMBER}, {"returns", COLUMN_NUMBER}, {"gotos", COLUMN_NUMBER}, \
    {"calls", COLUMN_NUMBER}, {"callers", COLUMN_NUMBER}

#define RANK_COLUMNS FUNCTION_COLUMNS, {"changes", COLUMN_NUMBER}, {"fixes", COLUMN_NUMBER}, \
    {"tested", COLUMN_NUMBER}, {"risk", COLUMN_NUMBER}, {"status", COLUMN_TEXT}, \
    {"waived", COLUMN_FLAG}, {"advice", COLUMN_TEXT}, {"why", COLUMN_TEXT}

/* A terminal has room for fewer. */
#define BRIEF_COLUMNS PLACE_COLUMNS, {"lines", COLUMN_NUMBER}, {"risk", COLUMN_NUMBER}, \
    {"status", COLUMN_TEXT}, {"advice", COLUMN_TEXT}, {"why", COLUMN_TEXT}
// clang-format on

/* PLACE_COLUMNS */
void table_add_place(Table *table, const SurveyRow *row);

/* FUNCTION_COLUMNS, as far as the figure `last`. */
void table_add_figures(Table *table, const SurveyRow *row, Order last);

/* RANK_COLUMNS, or BRIEF_COLUMNS. */
void table_add_ranked(Table *table, const Survey *survey, const SurveyRow *row, gboolean brief);

void tell_problems(const Survey *survey);
void tell_left_out(const Survey *survey);
