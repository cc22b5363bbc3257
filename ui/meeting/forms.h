/* The forms of the meeting. A meeting often has one machine, so the moderator and the scribe may
 * each take the other's steps, in the other's name; the record says who entered them. */
#pragma once

#include "forms/steps.h"

/* Whether the role's holder may do that now, and the actor is the moderator or the scribe. */
gboolean may_act_for(FaganSession *session, Role role, ActKind kind);

/* A form for the role's holder, which says so if that is not the actor. `label` may be NULL. */
FaganForm *form_for_role(gpointer parent, FaganSession *session, Role role, Purpose purpose,
                         const char *label);

/* The caller presents it. */
FaganForm *amend_form_new(gpointer parent, FaganSession *session, const Defect *defect);

/* Logs a defect that starts with this text. */
void ask_defect(gpointer parent, FaganSession *session, Place place, const char *text);

/* The reader's place, for when the meeting is ended. No path takes the offer back. */
void offer_place_to_resume(FaganSession *session, Place place);

Step ask_start_meeting, ask_end_meeting;

/* verdict.c */
Step ask_verdict;
