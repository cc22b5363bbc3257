/* The forms of preparation. The caller presents or attempts each one that is returned. */
#pragma once

#include "forms/steps.h"

/* Major, minor, question or typo: a note's kind and its severity, as one choice. */
void note_grades_add(FaganChoice *choice);
void note_set_grade(Note *note, const char *grade);

/* A note without an id is a new one. */
FaganForm *note_form_new(gpointer parent, FaganSession *session, const Note *note);

/* Deletes a draft, and offers to undo that. */
FaganForm *drop_form_new(gpointer parent, FaganSession *session, const Note *note);

Step ask_submit;
