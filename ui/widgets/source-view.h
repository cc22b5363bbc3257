/* Source with its overlays, wherever source is shown.
 *
 * Signals:
 *   moved  the cursor or the selection is on other lines */
#pragma once

#include "inspection/record.h"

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

Place scope_item_start(const ScopeItem *item);

/* Colours the lines that the Hunks removed from the source, or `added` to it. NULL is none. */
void fagan_source_view_show_changes(FaganSourceView *self, const GArray *hunks, gboolean added);

/* The selected lines, or the cursor's. The path is borrowed. */
Place fagan_source_view_selection(FaganSourceView *self);
