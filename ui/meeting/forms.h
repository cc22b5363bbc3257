/* The forms of the meeting. The caller presents or attempts each one that is returned. */
#pragma once

#include "forms/steps.h"

/* A defect made of the note; or with no note, one that the meeting found at `place`. */
FaganForm *log_form_new(gpointer parent, FaganSession *session, const Note *note, Place place);
FaganForm *merge_form_new(gpointer parent, FaganSession *session, const Note *note);
FaganForm *reject_form_new(gpointer parent, FaganSession *session, const Note *note);
FaganForm *amend_form_new(gpointer parent, FaganSession *session, const Defect *defect);

Step ask_start_meeting, ask_end_meeting, ask_verdict;
