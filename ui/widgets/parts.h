/* Small widgets that pages and forms are put together from. No text here is markup. */
#pragma once

#include "inspection/inspection.h"
#include "metrics/scan.h"

#include <adwaita.h>

/* Starts at the left, and wraps. `style` is a CSS class, or NULL. */
GtkWidget *label_new(const char *text, const char *style);

/* Hides the label if there is no text. */
void label_show(GtkLabel *label, const char *text);

/* A few letters on a colour. Its `style` is "major", "minor", "good", "busy", a band's or
 * NULL. */
void badge_show(GtkLabel *badge, const char *text, const char *style);
const char *badge_style_of_band(Band band);
const char *badge_style_of_status(Status status);
const char *badge_style_of_finding(const Finding *finding);

void status_page_show(AdwStatusPage *page, const char *title, const char *description);

/* What a screen reader calls a control that has no text of its own. */
void widget_name(GtkWidget *widget, const char *name);

/* Sets its label and, which GTK 4.8 does not, its name. */
void menu_button_show(GtkMenuButton *button, const char *label);

/* For what holds buttons that move on to the next thing, which a second click would act on unseen.
 */
void ignore_double_clicks(GtkWidget *buttons);

/* The control that takes the focus when someone comes to the page; NULL if none is named. */
void page_set_lead(gpointer page, gpointer control);
GtkWidget *page_lead(gpointer page);

void box_empty(GtkBox *box);

/* Without the space around it. */
char *text_view_text(GtkTextView *view);

/* term_label(), translated. */
const char *term_words(const Terms *terms, int value);

/* The number, or "not measured". */
char *words_for_figure(int figure);

/* "Go to the Meeting", from "go to the meeting". */
char *header_case(const char *words);

/* Keeps a copy of `text` in `*kept`. TRUE if that is a change. */
gboolean text_renew(char **kept, const char *text);

/* A flat button with one line of text, which starts at the left and may be cut short. */
GtkWidget *line_button_new(const char *text);
