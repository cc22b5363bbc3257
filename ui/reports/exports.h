/* The forms that ask what to export, and then where to. */
#pragma once

#include "forms/steps.h"

/* Of the open inspection. */
Step ask_export, ask_packet;

/* Of the project. `since` is a day, or NULL. */
void ask_follow_up(gpointer parent, FaganSession *session, const char *since);
void ask_trends(gpointer parent, FaganSession *session, const char *since);

/* Of a function, which the request names. `formats` has a bit for each Format. */
void ask_explanation(gpointer parent, FaganSession *session, Purpose purpose, Request request,
                     const char *name, guint formats);

void ask_archive_check(gpointer parent, FaganSession *session);
