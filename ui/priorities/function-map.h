/* The functions as a treemap, with the way back out of it and a choice of colours. */
#pragma once

#include "priorities/function-list.h"
#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_FUNCTION_MAP (fagan_function_map_get_type())
G_DECLARE_FINAL_TYPE(FaganFunctionMap, fagan_function_map, FAGAN, FUNCTION_MAP, AdwBin)

GtkWidget *fagan_function_map_new(FaganFunctionList *list);
