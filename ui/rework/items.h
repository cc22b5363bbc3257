/* What the Fixes tab lists: defects, edits that belong to none, typos and escaped defects. */
#pragma once

#include "report/table.h"
#include "rework/comparison.h"
#include "widgets/card-list.h"

typedef struct {
    char *id;
    const char *name; /* what it is called, in place of an id that is no label */
    char *text;
    const char *doubt;
    Compared code;

    /* It is at most one of these. */
    const Defect *defect;
    const Escape *escape;
    const Note *typo;
    Stray *stray;
    gboolean absent; /* its fix is not in HEAD */
} Item;

/* An array that owns its Items, which borrow from the records. `head` may be NULL. */
GPtrArray *items_new(const Record *record, const Record *head);

void items_show(const GPtrArray *items, FaganCardList *list);
void item_add_facts(const Item *item, Table *facts);

/* What its reader should be warned of, or NULL. */
const char *item_warning(const Item *item);

/* The index of the first item from `start` that waits for the author, or for whoever `verifies`.
 * After the last fix, a verifier is shown the edits that belong to none. */
guint items_next_waiting(const GPtrArray *items, guint start, gboolean verifies);

/* Goes on from the item `in_hand` if it was dealt with since the `former` record, or back to one
 * whose verification was undone. */
guint items_after_moves(const GPtrArray *items, guint in_hand, const Record *former,
                        gboolean verifies);
