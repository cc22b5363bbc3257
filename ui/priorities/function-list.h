/* A survey's functions as searched, sorted, ticked and chosen. The widgets of the page share one.
 *
 * The items of the model are blank slots, and a cell shows the function at its slot's position.
 * So a new order makes no new row widgets: "reordered" has those in sight drawn again.
 *
 * Signals, in the order they come: reordered, chosen, ticked, surveyed. */
#pragma once

#include "project/ranking.h"

#define FAGAN_TYPE_FUNCTION_LIST (fagan_function_list_get_type())
G_DECLARE_FINAL_TYPE(FaganFunctionList, fagan_function_list, FAGAN, FUNCTION_LIST, GObject)

/* NULL is none. Functions that are still there stay ticked. */
void fagan_function_list_set_survey(FaganFunctionList *self, Survey *survey);
Survey *fagan_function_list_survey(FaganFunctionList *self);
void fagan_function_list_sort(FaganFunctionList *self, Order order, gboolean descending);
void fagan_function_list_search(FaganFunctionList *self, const char *words);

/* Whether the model is changing now, and with it a view's selection. */
gboolean fagan_function_list_is_reordering(FaganFunctionList *self);

/* The function whose source is shown: the first, until the user chooses. It need not be listed, and
 * then has no position. */
void fagan_function_list_choose(FaganFunctionList *self, const SurveyRow *row);
const SurveyRow *fagan_function_list_chosen(FaganFunctionList *self);
guint fagan_function_list_position(FaganFunctionList *self);

/* NULL past the end. */
const SurveyRow *fagan_function_list_row(FaganFunctionList *self, guint position);

void fagan_function_list_tick(FaganFunctionList *self, const SurveyRow *row, gboolean ticked);
void fagan_function_list_toggle(FaganFunctionList *self, const SurveyRow *row); /* or NULL */
void fagan_function_list_clear_ticks(FaganFunctionList *self);
gboolean fagan_function_list_is_ticked(FaganFunctionList *self, const SurveyRow *row);

/* The SurveyRows, in the order they were ticked. */
const GPtrArray *fagan_function_list_ticked(FaganFunctionList *self);
