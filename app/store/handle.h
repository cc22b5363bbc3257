/* What this folder's files share. Private to it. */
#pragma once

#include "store/db.h"
#include "store/store.h"

struct Store {
    Db *db;
    gboolean held;
};
