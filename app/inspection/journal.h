/* An inspection's entries form a graph, like commits, and its state is a pure fold of that graph.
 * The same set of entries gives the same state, in whatever order they arrived. */
#pragma once

#include "inspection/graph.h"
#include "inspection/inspection.h"

/* The last is the most that its entries, times its forks and merges, may come to. */
enum { JOURNAL_MAX_ENTRIES = 20000, JOURNAL_MAX_SEALS = 500, JOURNAL_MAX_TANGLE = 4000000 };

/* Refuses a journal that would take too long to fold. */
gboolean journal_check_size(const Graph *graph, GError **error);

/* Folds the entries of one inspection. Entries that change nothing are listed in `asides`.
 * Fails only if there is no valid plan among them. */
Inspection *journal_fold(const GPtrArray *entries, GError **error);

/* Makes an entry that follows everything in the journal, and applies it. The statement's
 * `inspection` and `parents` are filled in here, and its `override` is kept only if a gate is in
 * the way. Returns the entry, which the inspection owns; or NULL, having changed nothing.
 * An entry that settles two phase changes replaces every part of the state. */
const Entry *journal_append(Inspection *inspection, Statement statement, GError **error);

/* Shows a draft in a view made for its writer, by the same rules that will judge it when it is
 * submitted, but as NOTE_DRAFT and outside the journal. */
gboolean journal_try_draft(Inspection *inspection, Statement statement, GError **error);
