/* The forms for one note or one defect of the open inspection. The caller presents or attempts
 * each one. */
#pragma once

#include "forms/form.h"

/* Major, minor, question or typo: a note's kind and its severity, as one choice. */
void note_grades_add(FaganChoice *choice);
void note_set_grade(Note *note, const char *grade);

/* A note without an id is a new one. */
FaganForm *note_form_new(gpointer parent, FaganSession *session, const Note *note);

/* Deletes a draft, and offers to undo that. */
FaganForm *drop_form_new(gpointer parent, FaganSession *session, const Note *note);

/* A defect made of the note; or with no note, one that the meeting found at `place`. */
FaganForm *log_form_new(gpointer parent, FaganSession *session, const Note *note, Place place);
FaganForm *merge_form_new(gpointer parent, FaganSession *session, const Note *note);
FaganForm *reject_form_new(gpointer parent, FaganSession *session, const Note *note);
FaganForm *amend_form_new(gpointer parent, FaganSession *session, const Defect *defect);

/* Withdraws, fixes, verifies, reopens, defers or waives. */
FaganForm *defect_form_new(gpointer parent, FaganSession *session, const Defect *defect,
                           ActKind kind);
