/* Notes and defects, as cards under their lines in a text view. The cards are painted into space
 * that is left below a line: the buffer holds only source, and hundreds of cards cost no widget. */
#pragma once

#include "inspection/inspection.h"

#include <gtk/gtk.h>

typedef struct InlineNotes InlineNotes;

/* The view outlives them. */
InlineNotes *inline_notes_new(GtkTextView *view);
void inline_notes_free(InlineNotes *self);

/* Shows what is on that file: its defects, and the notes that await the scribe. Those on the file
 * as a whole stand above its first line. With no inspection, it shows none. */
void inline_notes_show(InlineNotes *self, const Inspection *inspection, const char *path);

/* Shows these mutants too, or with NULL none. They cannot be clicked. */
void inline_notes_show_survivors(InlineNotes *self, json_t *survivors);

/* Takes all cards and space away, as the buffer's text is about to be replaced. */
void inline_notes_reset(InlineNotes *self);

/* Leaves `height` free after the cards of a line, if that is not 0, and leaves one card out. */
void inline_notes_make_room(InlineNotes *self, int line, int height, const char *without);

/* Where that room starts. This and the next are in buffer coordinates. */
int inline_notes_room_top(InlineNotes *self);

/* The note's id or the defect's label, or NULL if no card is there. */
const char *inline_notes_at(InlineNotes *self, int y);

void inline_notes_paint(InlineNotes *self, GtkSnapshot *snapshot);
