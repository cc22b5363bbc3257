/* The controls for one setting. Each change is written at once, and can be undone. */
#pragma once

#include "session/session.h"

/* A row for a list box. What is typed counts at Enter, or when the focus or the page is left. */
GtkWidget *number_row_new(FaganSession *session, Setting setting);
void number_row_show(GtkWidget *row, int value);

/* A titled group, with a row for each value and one to add another. */
GtkWidget *list_group_new(FaganSession *session, int list);
void list_group_show(GtkWidget *group, const Settings *settings);
