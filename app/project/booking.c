/* Booking meetings. */
#include "project/calendar.h"

#include "project/change.h"

#include <string.h>

/* Takes ISO 8601 with or without seconds and offset, and a space for the T. */
static char *read_time(const char *typed, GError **error)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^\\s*([12]\\d{3}-\\d\\d-\\d\\d)[T ]+(\\d?\\d):(\\d\\d)(?::\\d\\d)? "
                    "?(Z|[+-]\\d\\d(?::?\\d\\d)?)?\\s*$",
                    0, 0, NULL);
    g_autofree char *upper = g_ascii_strup(typed, -1);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GTimeZone) local = g_time_zone_new_local();
    g_auto(GStrv) parts =
        g_regex_match(pattern, upper, 0, &match) ? g_match_info_fetch_all(match) : NULL;
    g_autofree char *full =
        parts ? g_strdup_printf("%sT%s%s:%s:00%s", parts[1], parts[2][1] ? "" : "0", parts[2],
                                parts[3], parts[4] ? parts[4] : "")
              : NULL;
    g_autoptr(GDateTime) time = full ? g_date_time_new_from_iso8601(full, local) : NULL;
    g_autofree char *result = time ? g_date_time_format(time, "%Y-%m-%dT%H:%M:%S%:z") : NULL;

    if (!result)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "“%s” is not a date and time. Write it as 2027-03-01 10:00.", typed);
    else if (strncmp(result, full, strlen("2027-03-01T10:00")) != 0)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "The clocks go forward past “%s”. Choose another time.", typed);
    else
        return g_steal_pointer(&result);
    return NULL;
}

static gboolean book(Change *change, Outcome *outcome, GError **error)
{
    const Request *request = change->request;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();

    if (!request->at || !request->minutes)
        return refuse(error, FAGAN_ERROR_INVALID, "A booking needs its %s.",
                      request->at ? "length in minutes" : "date and time");
    g_autofree char *at = read_time(request->at, error);
    if (!at)
        return FALSE;
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(at, NULL);
    if (g_date_time_compare(time, now) < 0)
        outcome_remark(outcome, "The meeting is booked for a time that has passed.");
    json_t *data = json_pack("{ss ss* sb}", "at", at, "place",
                             request->venue && *request->venue ? request->venue : NULL, "overview",
                             request->overview);
    data_set_number(data, "minutes", request->minutes);
    return change_append(change, ACT_SCHEDULE, data_set_number(data, "booking", request->booking),
                         error);
}

gboolean change_book_if_asked(Change *change, Outcome *outcome, GError **error)
{
    const Request *request = change->request;

    if (request->at && *request->at)
        return book(change, outcome, error);
    if (request->minutes || request->venue)
        outcome_remark(outcome, "No meeting is booked, since no time was given.");
    return TRUE;
}

gboolean project_schedule(Project *project, const Request *request, Outcome *outcome,
                          GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_SCHEDULE, error);

    return change && book(change, outcome, error) && change_commit(change, outcome, error);
}
