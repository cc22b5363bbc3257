/* Insights under their groups' headings, of which one may be selected.
 *
 * Signals:
 *   selected   another one is, or none
 *   activated  Enter was pressed on it, or it was clicked twice */
#pragma once

#include "report/explanation.h"

#include <adwaita.h>

#define FAGAN_TYPE_INSIGHT_LIST (fagan_insight_list_get_type())
G_DECLARE_FINAL_TYPE(FaganInsightList, fagan_insight_list, FAGAN, INSIGHT_LIST, AdwBin)

/* The answer may be NULL. */
void fagan_insight_list_show(FaganInsightList *self, json_t *answer, gboolean findings);
const Insight *fagan_insight_list_selected(FaganInsightList *self);

/* Of several variables with that name, the last that is declared by that line. */
void fagan_insight_list_select_variable(FaganInsightList *self, const char *name, int line);
