/* The tables of events and duties. */
#pragma once

#include "store/store.h"

/* Adds the inspection's rows, whose former ones are gone. */
void store_write_calendar(Store *store, const Inspection *inspection);
