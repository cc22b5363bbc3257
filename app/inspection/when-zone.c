/* The zone, and the moment that a day and a clock's time make in it. */
#include "inspection/when-parts.h"

#include "inspection/error.h"

#include <string.h>

enum { DAY_SECONDS = 24 * 60 * 60, JULIAN_1970 = 719163, MOST_OFFSET_HOURS = 14 };

/* Where each is used. One with a second place is ambiguous, except to those who live in it. */
static const struct {
    const char *names;
    const char *place;
    const char *other_place;
} abbreviations[] = {
    {"wet west", "Europe/Lisbon", NULL},
    {"cet cest", "Europe/Berlin", NULL},
    {"eet eest", "Europe/Athens", NULL},
    {"msk", "Europe/Moscow", NULL},
    {"jst", "Asia/Tokyo", NULL},
    {"kst", "Asia/Seoul", NULL},
    {"hkt", "Asia/Hong_Kong", NULL},
    {"aest aedt", "Australia/Sydney", NULL},
    {"nzst nzdt", "Pacific/Auckland", NULL},
    {"est edt", "America/New_York", NULL},
    {"mst mdt", "America/Denver", NULL},
    {"pdt", "America/Los_Angeles", NULL},
    {"pst", "America/Los_Angeles", "Asia/Manila"},
    {"cst", "America/Chicago", "Asia/Shanghai"},
    {"cdt", "America/Chicago", "America/Havana"},
    {"ast", "America/Halifax", "Asia/Riyadh"},
    {"bst", "Europe/London", "Asia/Dhaka"},
    {"ist", "Asia/Kolkata", "Europe/Dublin"},
};

/* The name comes from what was typed, which has its capitals; failing that, each word gets one. */
void read_zone_name(Reading *reading, Zone *zone)
{
    g_auto(GStrv) found = reading_take(reading, "[a-z]+(?:/[a-z][a-z0-9_+-]*){1,2}");
    const char *typed = found ? strcasestr(reading->typed, found[0]) : NULL;

    if (!found)
        return;
    g_autofree char *name = g_strndup(typed ? typed : found[0], strlen(found[0]));
    for (char *p = found[0]; *p; p++)
        *p = p == found[0] || !g_ascii_isalpha(p[-1]) ? g_ascii_toupper(*p) : *p;
    if (!(zone->named = g_time_zone_new_identifier(name)) &&
        !(zone->named = g_time_zone_new_identifier(found[0])))
        reading_refuse(reading, "there is no time zone “%s”", name);
}

void read_offset(Reading *reading, Zone *zone)
{
    g_auto(GStrv) found =
        reading_take(reading, "(?:utc|gmt)? ?([+-])(\\d\\d?)(?::?([0-5]\\d))?|utc|gmt|z");

    if (!found)
        return;
    const int minutes = number_of(found[2]) * 60 + number_of(found[3]);
    if (zone->named)
        reading_refuse(reading, "it has both a zone and an offset");
    else if (minutes > MOST_OFFSET_HOURS * 60)
        reading_refuse(reading, "no zone is %s hours from UTC", found[2]);
    else
        zone->named = g_time_zone_new_offset((*found[1] == '-' ? -60 : 60) * minutes);
}

void read_abbreviation(Reading *reading, Zone *zone)
{
    g_auto(GStrv) found = reading_take(reading, "[a-z]{2,4}t|msk");

    zone->abbreviation = found ? g_ascii_strup(found[0], -1) : NULL;
}

/* Adds each moment at which the zone's clocks show it: none, one, or two. */
static GPtrArray *moments_in(const Reading *reading, GTimeZone *zone, const char *abbreviation)
{
    const gint64 shown = ((gint64)g_date_get_julian(&reading->day) - JULIAN_1970) * DAY_SECONDS +
                         (gint64)reading->minute * 60;
    GPtrArray *moments = g_ptr_array_new_with_free_func((GDestroyNotify)g_date_time_unref);

    for (gint64 near = shown - DAY_SECONDS; near <= shown + DAY_SECONDS; near += DAY_SECONDS) {
        const int offset = g_time_zone_get_offset(
            zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, near));
        g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(shown - offset);
        g_autoptr(GDateTime) moment = g_date_time_to_timezone(utc, zone);

        if (g_date_time_get_utc_offset(moment) == offset * G_TIME_SPAN_SECOND &&
            (!abbreviation ||
             g_str_equal(abbreviation, g_date_time_get_timezone_abbreviation(moment))) &&
            !g_ptr_array_find_with_equal_func(moments, moment, g_date_time_equal, NULL))
            g_ptr_array_add(moments, g_steal_pointer(&moment));
    }
    return moments;
}

static GDateTime *moment_in(Reading *reading, GTimeZone *zone, const char *abbreviation)
{
    g_autoptr(GPtrArray) moments = moments_in(reading, zone, abbreviation);

    if (moments->len == 1)
        return g_date_time_ref(moments->pdata[0]);
    if (moments->len > 1) {
        g_autofree char *first = g_date_time_format(moments->pdata[0], "%R %:z");
        g_autofree char *second = g_date_time_format(moments->pdata[1], "%R %:z");
        reading_doubt(reading, first, second, "The clocks go back then, so add the offset.");
    }
    return NULL;
}

/* Many write CET for Berlin's clocks in summer too, so one out of season has two readings. */
static GDateTime *moment_where_used(Reading *reading, const char *abbreviation)
{
    static const char way_out[] = "Name the zone, or give its offset.";

    for (gsize i = 0; i < G_N_ELEMENTS(abbreviations); i++) {
        const char *place = abbreviations[i].place;
        g_autoptr(GTimeZone) zone = g_str_match_string(abbreviation, abbreviations[i].names, FALSE)
                                        ? g_time_zone_new_identifier(place)
                                        : NULL;
        if (!zone)
            continue;
        if (abbreviations[i].other_place) {
            reading_doubt(reading, place, abbreviations[i].other_place, way_out);
            return NULL;
        }
        GDateTime *moment = moment_in(reading, zone, abbreviation);
        g_autofree char *clocks = g_strdup_printf("the clocks of %s, which then differ", place);
        if (!moment)
            reading_doubt(reading, abbreviation, clocks, way_out);
        return moment;
    }
    reading_refuse(reading, "“%s” is not understood; a zone is named as Europe/Paris",
                   abbreviation);
    return NULL;
}

GDateTime *zone_find_moment(Reading *reading, const Zone *zone)
{
    GDateTime *moment =
        moment_in(reading, zone->named ? zone->named : g_date_time_get_timezone(reading->now),
                  zone->abbreviation);

    if (moment || reading->error)
        return moment;
    if (zone->abbreviation && !zone->named)
        return moment_where_used(reading, zone->abbreviation);
    if (zone->abbreviation)
        reading_refuse(reading, "“%s” is not the zone that it also names", zone->abbreviation);
    else
        g_set_error(&reading->error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "The clocks go forward past “%s”. Choose another time.", reading->typed);
    return NULL;
}
