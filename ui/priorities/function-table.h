/* The functions as a table, which any figure can sort. */
#pragma once

#include "priorities/function-list.h"
#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_FUNCTION_TABLE (fagan_function_table_get_type())
G_DECLARE_FINAL_TYPE(FaganFunctionTable, fagan_function_table, FAGAN, FUNCTION_TABLE, AdwBin)

GtkWidget *fagan_function_table_new(FaganFunctionList *list);
