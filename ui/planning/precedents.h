/* The closed inspections that covered a function, as cards that open them. */
#pragma once

#include "priorities/function-list.h"
#include "session/session.h"

/* Adds a page about the list's chosen function to the stack. It is there only if there are any. */
void precedents_add_page(GtkStack *stack, FaganSession *session, FaganFunctionList *list);
