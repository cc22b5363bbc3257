/* A list of notes, defects, inspections or anything else that reads as a heading and a text.
 * Filling it again changes only the rows that differ, and keeps the selection.
 *
 * Signals:
 *   selected   another card is selected, or none
 *   activated  (id) Enter or a double click; or one click, if the list opens its cards */
#pragma once

#include <adwaita.h>

#define FAGAN_TYPE_CARD_LIST (fagan_card_list_get_type())
G_DECLARE_FINAL_TYPE(FaganCardList, fagan_card_list, FAGAN, CARD_LIST, AdwBin)

/* All but the id may be NULL. */
typedef struct {
    const char *id;
    const char *badge;
    const char *badge_style;
    const char *heading;
    const char *state; /* at the far end of the heading */
    const char *text;
    const char *footer;
    gboolean settled; /* needs no more attention, and is dimmed */
} Card;

/* `name` is for screen readers. */
void fagan_card_list_describe(FaganCardList *self, const char *name, const char *when_empty);
void fagan_card_list_open_on_click(FaganCardList *self);

/* Cuts each card's text short after so many lines. Call it before any card is shown. */
void fagan_card_list_limit_lines(FaganCardList *self, int lines);

/* Add every card, in order, and then show them. */
void fagan_card_list_add(FaganCardList *self, const Card *card);
void fagan_card_list_show(FaganCardList *self);

/* The same, for cards about something else: the list starts at its top, with none selected. */
void fagan_card_list_show_afresh(FaganCardList *self);

/* NULL if there is no card. */
const char *fagan_card_list_first(FaganCardList *self);

/* NULL selects none. */
void fagan_card_list_select(FaganCardList *self, const char *id);
const char *fagan_card_list_selected(FaganCardList *self);
