/* Source with its overlays, wherever source is shown.
 *
 * Signals:
 *   moved     the cursor or the selection is on other lines
 *   chosen    (id, presses) an inline note, or by its label a defect, was clicked
 *   followed  a word was clicked with Ctrl, and the cursor is in it */
#pragma once

#include "inspection/record.h"
#include "widgets/gutter.h"

#include <adwaita.h>

#define FAGAN_TYPE_SOURCE_VIEW (fagan_source_view_get_type())
G_DECLARE_FINAL_TYPE(FaganSourceView, fagan_source_view, FAGAN, SOURCE_VIEW, AdwBin)

/* What stands before the file's path, and names the view for screen readers. */
void fagan_source_view_set_caption(FaganSourceView *self, const char *caption);

/* Goes to the place and tints its lines. The tint then follows the cursor. */
void fagan_source_view_show(FaganSourceView *self, Source *source, Place place);

/* Shows why there is no source. */
void fagan_source_view_show_nothing(FaganSourceView *self, const char *reason);

/* Shows a place in the frozen text, dims what is out of scope and marks the findings. A place
 * without a path leaves the view where it is, or starts it at the top of the scope. */
void fagan_source_view_show_frozen(FaganSourceView *self, const Record *record, Place place);

/* The same for any file of the frozen revision. With no source, the one on show stays. */
void fagan_source_view_show_in(FaganSourceView *self, const Inspection *inspection, Source *source,
                               Place place);

/* Whether those two also show the findings under their lines, from their next call on. */
void fagan_source_view_set_inline_notes(FaganSourceView *self, gboolean shown);

/* Marks the lines of the file on show that are in an array of Place. */
void fagan_source_view_show_read(FaganSourceView *self, const GArray *read);

/* Stands the editor under a line, in place of the inline note with that id, and keeps it in sight.
 * With line 0, or once another file is shown, it stands at the foot of the view. It is on show
 * while it is visible, and the view keeps it. */
void fagan_source_view_place_editor(FaganSourceView *self, GtkWidget *editor, int line,
                                    const char *id);

/* Scrolls to the cursor, if it is out of sight. */
void fagan_source_view_reveal_cursor(FaganSourceView *self);

/* Moves it to the line, and scrolls only if that is out of sight. */
void fagan_source_view_put_cursor(FaganSourceView *self, int line);

/* Stands a widget beside the text, with a button, and F9, to show and hide it. */
void fagan_source_view_set_aside(FaganSourceView *self, GtkWidget *aside, const char *label);

/* Lights a line, unless the sign is of a finding, and marks it in the gutter. */
void fagan_source_view_sign(FaganSourceView *self, int line, Sign sign);
void fagan_source_view_clear_signs(FaganSourceView *self);

/* Each function's test results, in the gutter; and one's survivors, under their lines. Either may
 * be NULL. */
void fagan_source_view_show_results(FaganSourceView *self, json_t *results);
void fagan_source_view_show_survivors(FaganSourceView *self, json_t *survivors);

/* Both are borrowed. There may be no source. */
Source *fagan_source_view_source(FaganSourceView *self);
GtkTextView *fagan_source_view_text(FaganSourceView *self);

/* Differs between inspections, and after a new baseline. */
char *baseline_key(const Inspection *inspection);

Place scope_item_start(const ScopeItem *item);

/* Colours the lines that the Hunks removed from the source, or `added` to it. NULL is none. */
void fagan_source_view_show_changes(FaganSourceView *self, const GArray *hunks, gboolean added);

/* The selected lines, or the cursor's. The path is borrowed. */
Place fagan_source_view_selection(FaganSourceView *self);
