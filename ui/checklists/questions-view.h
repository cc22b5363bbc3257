/* A checklist to read: its title, and its numbered questions under their headings. */
#pragma once

#include "inspection/checklist.h"

#include <gtk/gtk.h>

GtkTextView *questions_view_new(void);

/* NULL empties it. */
void questions_view_show(GtkTextView *view, const Checklist *checklist);

/* Scrolls to the question that is at, or last before, that line of the Markdown. */
void questions_view_follow(GtkTextView *view, int line);
