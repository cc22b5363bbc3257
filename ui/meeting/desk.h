/* The scribe's desk: turns each of the scribe's deeds into requests, and can take them back.
 * Each deed reads the record on show, so the caller waits until the session is not busy. */
#pragma once

#include "inspection/reading.h"
#include "meeting/undo.h"

#define FAGAN_TYPE_DESK (fagan_desk_get_type())
G_DECLARE_FINAL_TYPE(FaganDesk, fagan_desk, FAGAN, DESK, GObject)

/* The signal "refused" (message) tells of a deed that was not recorded. */
FaganDesk *fagan_desk_new(FaganSession *session, Reading *reading);

/* The defect that is classified: the one last logged, merged into or chosen. Or NULL. */
const Defect *fagan_desk_defect(FaganDesk *self);
void fagan_desk_choose_defect(FaganDesk *self, const char *label);

/* What the note in hand would be merged into: a defect that was chosen since the note came up, or
 * else the one that its likely duplicate became, or else the defect in hand. */
const Defect *fagan_desk_merge_target(FaganDesk *self);

/* Of the note in hand. */
void fagan_desk_accept(FaganDesk *self, gboolean with_duplicates);
void fagan_desk_merge(FaganDesk *self);
void fagan_desk_park(FaganDesk *self);
void fagan_desk_restore(FaganDesk *self);

void fagan_desk_reject(FaganDesk *self, const char *note, const char *reason);

/* A defect that the meeting found. It starts as a minor one. */
void fagan_desk_log(FaganDesk *self, Place place, const char *text);

/* Of the defect in hand. A `term` of UNSET takes the classification away. */
void fagan_desk_toggle_severity(FaganDesk *self);
void fagan_desk_classify(FaganDesk *self, Axis axis, int term);
void fagan_desk_edit(FaganDesk *self, GtkWidget *parent);
void fagan_desk_withdraw(FaganDesk *self);

/* "accepting a note", "classifying D3"...; NULL if there is nothing to undo. */
const char *fagan_desk_last_deed(FaganDesk *self);
void fagan_desk_undo(FaganDesk *self);
