/* Each person's desk in each inspection. */
#pragma once

#include "inspection/desk.h"
#include "store/store.h"

/* An empty desk, for someone who has none yet. */
Desk *store_desk(Store *store, const char *inspection, const char *email, GError **error);
void store_put_desk(Store *store, const char *inspection, const char *email, const Desk *desk);
