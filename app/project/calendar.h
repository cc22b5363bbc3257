/* Bookings, due dates, invitations, and what waits for whom. Days and times are those of this
 * computer's zone. */
#pragma once

#include "project/project.h"
#include "store/calendar.h"

/* Books; or with `booking`, changes what the request gives of that one, and restores it if it was
 * cancelled. */
UseCase project_schedule;
UseCase project_unschedule, project_set_due, project_save_invitation;

/* The Event that project_schedule() would make, with its clashes, as the one item of an array. */
GPtrArray *project_try_booking(Project *project, const Request *request, GError **error);

/* An iCalendar file: for the request's booking, or else for them all. With a `person` who has left
 * the team, it withdraws their invitation. */
GString *project_invitation(Project *project, const Request *request, GError **error);

/* The Events from the day `since` (today, unless `all`) to the day `until`, with their clashes;
 * with a `person`, only those at which they are expected. */
GPtrArray *project_calendar(Project *project, const Request *request, GError **error);

/* The actor's Duties, and the meetings still to attend, the most pressing first. */
GPtrArray *project_work(Project *project, const Request *request, GError **error);

/* Whose work there may be to look at (char *). */
GPtrArray *project_people_at_work(Project *project, GError **error);

/* A duty's deadline as "2027-03-01 10:00" or "2027-03-01", or NULL. */
char *duty_due_here(const Duty *duty);
