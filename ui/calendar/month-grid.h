/* Six weeks of days, each with its first events. It is one stop for Tab; the arrows move in it.
 *
 * Signals:
 *   moved      another day is selected, perhaps of another month
 *   activated  Enter was pressed, or the selected day was clicked */
#pragma once

#include "inspection/calendar.h"

#include <adwaita.h>

#define FAGAN_TYPE_MONTH_GRID (fagan_month_grid_get_type())
G_DECLARE_FINAL_TYPE(FaganMonthGrid, fagan_month_grid, FAGAN, MONTH_GRID, GtkBox)

GDate fagan_month_grid_first_day(FaganMonthGrid *self);
GDate fagan_month_grid_selected(FaganMonthGrid *self);

void fagan_month_grid_select(FaganMonthGrid *self, GDate day);
void fagan_month_grid_go_to_today(FaganMonthGrid *self);
void fagan_month_grid_turn(FaganMonthGrid *self, int months);

/* Keeps a reference to the Events, which are in order. */
void fagan_month_grid_show(FaganMonthGrid *self, GPtrArray *events);

/* The selected day's Events, borrowed. */
const GPtrArray *fagan_month_grid_agenda(FaganMonthGrid *self);
