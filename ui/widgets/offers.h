/* Buttons that stand beside an entry, and offer what might be typed into it. */
#pragma once

#include <gtk/gtk.h>

/* An array that owns what is offered: texts, each with two lines that describe it. */
GPtrArray *offers_new(void);
void offers_add(GPtrArray *offers, const char *text, const char *heading, const char *footer);

/* A list to search. It keeps a reference to `offers`, which may be filled later. */
GtkWidget *offers_button_new(GtkEditable *entry, GPtrArray *offers, const char *name);

/* A calendar, which sets the date and, in an entry that is `timed`, keeps the time of day. */
GtkWidget *calendar_button_new(GtkEditable *entry, gboolean timed);

/* Adds an item whose label is plain text, and whose action takes `target`. */
void menu_add_choice(GMenu *menu, const char *label, const char *action, const char *target);
