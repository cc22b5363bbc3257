/* What the parts of preparation share about notes and the desk, and the forms of this stage. */
#pragma once

#include "forms/steps.h"
#include "widgets/source-view.h"

/* Major, minor, question or typo: a note's kind and its severity, as one choice. */
void note_grades_add(FaganChoice *choice);
void note_set_grade(Note *note, const char *grade);
const char *note_grade(const Note *note);

/* `extent` is "lines", which are the selected ones, "file" or "nothing". A file that the record
 * does not hold gives no place, and the user is told why. */
Place place_for_note(FaganSession *session, FaganSourceView *source, const char *extent);

/* A copy of `about` that holds the whole note, for project_save_note(). */
Request *note_request(const Request *about, const Note *note);

/* Deletes a draft, and offers to undo that. */
void drop_note(gpointer parent, FaganSession *session, const Note *note);

/* Reads the actor's Desk, after every change that was asked for. */
void load_desk(FaganSession *session, gpointer owner,
               void (*reply)(gpointer owner, const Job *job));

/* Whether the job's inspection and actor are still those on show. */
gboolean job_is_current(FaganSession *session, const Job *job);

Step ask_submit;
