/* Private drafts, the desk at which they are written, and submitting them. */
#pragma once

#include "inspection/desk.h"
#include "project/project.h"

/* preparation.c */

UseCase project_add_note, project_edit_note, project_drop_note, project_answer;

/* Without minutes, it takes the timer's. Either way the timer starts afresh. */
UseCase project_submit;

char *note_id_new(void);

/* For saving as one types: adds the draft with the request's id, edits it if it is there, or drops
 * it if the text is blank. */
UseCase project_save_note;

/* desk.c */

/* The actor's desk; an empty one for someone who takes no part. */
Desk *project_desk(Project *project, const Request *request, GError **error);

/* Marks the request's place as read, or with `all` the whole scope. */
UseCase project_mark_read;

/* Sets the timer to the request's minutes. */
UseCase project_set_timer;

/* Adds to the timer, and gives the desk as it then is. */
Desk *project_count_time(Project *project, const Request *request, int seconds, GError **error);
