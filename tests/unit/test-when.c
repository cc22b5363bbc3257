/* Days and times as people type them. "Now" is Tuesday 5 January 2027, 11:00 in Berlin. */
#include "inspection/when.h"

#include <string.h>

static GDateTime *now_in(const char *place)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(place);

    return g_date_time_new(zone, 2027, 1, 5, 11, 0, 0);
}

/* The time, or why there is none. */
static char *read_in(const char *place, const char *typed)
{
    g_autoptr(GDateTime) now = now_in(place);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDateTime) time = when_read_time(typed, now, &error);

    g_assert_true(!time != !error);
    return time ? g_date_time_format(time, "%F %T%:z") : g_strdup(error->message);
}

static void expect(const char *typed, const char *part)
{
    g_autofree char *said = read_in("Europe/Berlin", typed);

    if (g_ascii_isdigit(*said) != g_ascii_isdigit(*part) || !strstr(said, part)) {
        g_test_message("“%s” gave “%s”, not “%s”", typed, said, part);
        g_test_fail();
    }
}

static void test_ways_to_write_one_time(void)
{
    // clang-format off
    static const char *const ways[] = {
        "2027-03-01T10:00", "2027-03-01 10:00", " 2027-3-1t10:00:59.5 ", "20270301T1000",
        "20270301T100000+0100", "2027-03-01T10:00:00+01:00", "2027-03-01 10:00+01", "2027/03/01 10:00",
        "2027.03.01 10:00", "1 Mar 2027 10:00", "March 1, 2027 10am", "March 1st at 10 a.m.",
        "Mar. 1 2027, 10:00 AM", "1.3.2027 10.00", "01.03.2027, 10h", "1.3. 10h00", "1-Mar-2027 10:00",
        "10:00 1 March", "10am on Monday the 1st of March", "Mon, 01 Mar 2027 10:00:00 +0100",
        "Mon Mar 1 10:00:00 2027", "1 march at 10", "2027 Mar 1 10:00 CET", "1 March 10:00 UTC+1",
        "1 March 10:00 (Europe/Paris)", "1 March 10:00 europe/paris", "1 March 2027 - 10:00",
        "Monday 1 March 2027, 10:00 +01:00", "March\u00a01 10:00\u202fAM",
    };
    // clang-format on

    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++)
        expect(ways[i], "2027-03-01 10:00:00+01:00");
}

static void test_understood(void)
{
    static const char *const cases[][2] = {
        {"today 14:00", "2027-01-05 14:00"},
        {"tomorrow noon", "2027-01-06 12:00"},
        {"tomorrow 12am", "2027-01-06 00:00"},
        {"tomorrow 12:30pm", "2027-01-06 12:30"},
        {"tomorrow 03:30", "2027-01-06 03:30"},
        {"2027-01-06T3:30", "2027-01-06 03:30"},
        {"friday 9:30", "2027-01-08 09:30"},
        {"this Fri 2.15pm", "2027-01-08 14:15"},
        {"tuesday 9:30", "2027-01-12 09:30"},
        {"next tuesday 14:00", "2027-01-12 14:00"},
        {"next monday 9:30", "2027-01-11 09:30"},
        {"in 2 weeks at 10", "2027-01-19 10:00"},
        {"4 Jan 10:00", "2028-01-04 10:00"},
        {"13/02/2027 10:00", "2027-02-13 10:00"},
        {"02/13/2027 10:00", "2027-02-13 10:00"},
        {"02-02-2027 10:00", "2027-02-02 10:00"},
        {"1 July 10:00", "2027-07-01 10:00:00+02:00"},
        {"1 July 2090 10:00", "2090-07-01 10:00:00+02:00"},
        {"1 July 10:00z", "2027-07-01 10:00:00+00:00"},
        {"1 July 10am EDT", "2027-07-01 10:00:00-04:00"},
        {"1 July 10:00 Asia/Kathmandu", "2027-07-01 10:00:00+05:45"},
        {"1 July 10:00 America/Port-au-Prince", "2027-07-01 10:00:00-04:00"},
        {"2027-07-01 10:00-03:30", "2027-07-01 10:00:00-03:30"},
        {"2027-07-01 10:00 -11:00", "2027-07-01 10:00:00-11:00"},
        {"2027-07-01T10:00-11:00", "2027-07-01 10:00:00-11:00"},
        {"2027-10-31 02:30 CEST", "2027-10-31 02:30:00+02:00"},
        {"2027-10-31 02:30 +01:00", "2027-10-31 02:30:00+01:00"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        expect(cases[i][0], cases[i][1]);
    g_autofree char *at_home = read_in("Asia/Shanghai", "1 March 10:00 CST");
    g_assert_cmpstr(at_home, ==, "2027-03-01 10:00:00+08:00");
}

static void test_refused(void)
{
    static const char *const cases[][2] = {
        {"01/02/2027 10:00", "be Monday 1 February 2027, or Saturday 2 January 2027"},
        {"1-2-2027 10:00", "ambiguous"},
        {"2027-10-31 02:30", "be 02:30 +02:00, or 02:30 +01:00"},
        {"2027-11-07 01:30 America/New_York", "be 01:30 -04:00, or 01:30 -05:00"},
        {"1 March 10:00 CST", "be America/Chicago, or Asia/Shanghai"},
        {"1 July 10:00 CET", "be CET, or the clocks of Europe/Berlin"},
        {"tomorrow 3:30", "be 03:30, or 15:30"},
        {"tuesday 14:00", "be Tuesday 5 January 2027, or Tuesday 12 January 2027"},
        {"next friday 14:00", "be Friday 8 January 2027, or Friday 15 January 2027"},
        {"tomorrow 10:00-11:00", "be from 10:00 until 11:00, or 10:00 at UTC-11:00"},
        {"friday midnight", "ambiguous"},
        {"2027-03-28 02:30", "clocks go forward"},
        {"2027-02-29 10:00", "February 2027 has no day 29"},
        {"2027-13-01 10:00", "no month 13"},
        {"1.3.27 10:00", "four digits"},
        {"Friday 1 March 2027 10:00", "Monday 1 March 2027 is no Friday"},
        {"tomorrow 24:00", "no clock shows 24:00"},
        {"tomorrow 13pm", "no clock shows"},
        {"tomorrow", "no time of day"},
        {"10:00", "names no day"},
        {"", "names no day"},
        {"tomorrow 10:00 or so", "“or” is not understood"},
        {"tomorrow 10:00 11:00", "“11:00” is not understood"},
        {"tomorrow 10:00 - 11:00", "not understood"},
        {"tomorrow 10am-11am", "not understood"},
        {"tomorrow 10-11am", "not understood"},
        {"tomorrow 9am-10", "be from 9am until 10"},
        {"tomorrow 11:30-1", "be from 11:30 until 1"},
        {"1 March 10:00 last", "“LAST” is not understood"},
        {"1 March 10:00 Mars/Olympus", "no time zone “Mars/Olympus”"},
        {"1 March 10:00 +15", "no zone is 15 hours"},
        {"1 March 10:00 +01 Asia/Tokyo", "both a zone and an offset"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        expect(cases[i][0], cases[i][1]);
}

static void test_days(void)
{
    static const char *const cases[][2] = {
        {"2027/03/01", "2027-03-01"}, {"by friday", "2027-01-08"}, {"in 10 days", "2027-01-15"},
        {"in a week", "2027-01-12"},  {"5 Jan", "2027-01-05"},     {"yesterday", "2027-01-04"},
        {"1/2/2027", NULL},           {"tomorrow 10:00", NULL},    {"March", NULL},
    };
    g_autoptr(GDateTime) now = now_in("Pacific/Auckland");

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *day = when_read_day(cases[i][0], now, NULL);
        g_assert_cmpstr(day, ==, cases[i][1]);
    }
}

static void test_said_back(void)
{
    g_autoptr(GDateTime) now = now_in("America/New_York");
    g_autoptr(GDateTime) time = when_read_time("1 March 9:00 Asia/Tokyo", now, NULL);
    g_autofree char *said = when_say_time(time, now);

    g_assert_cmpstr(said, ==,
                    "Monday 1 March 2027, 09:00 +09:00 (Sunday 28 February 2027, 19:00 here)");
}

/* Any moment, written in any way in any zone, is read as that moment; or, in an hour that the
 * clocks repeat, is refused with that moment among its readings. */
static void test_round_trip(void)
{
    static const char *const places[] = {"UTC",
                                         "Europe/London",
                                         "America/St_Johns",
                                         "Australia/Lord_Howe",
                                         "America/Santiago",
                                         "Pacific/Apia"};
    static const char *const formats[] = {"%FT%T%:z",           "%F %R",
                                          "%F %R %z",           "%Y/%m/%d %-l:%M %p",
                                          "%-d %b %Y %H.%M",    "%R %A %-d %B %Y",
                                          "%B %-d, %Y %I:%M%P", "%-d.%-m.%Y %Hh%M",
                                          "%Y%m%dT%H%M%S%z",    "%a, %d %b %Y %T %z"};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    int repeated = 0;

    for (int run = 0; run < 1500; run++) {
        const char *place = places[g_rand_int_range(random, 0, G_N_ELEMENTS(places))];
        g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(place);
        const gint64 london_goes_back = 1824944400;
        const gint64 minutes = run % 4 ? g_rand_int_range(random, 0, 60 * 24 * 365 * 30)
                                       : g_rand_int_range(random, -90, 90);
        g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(london_goes_back + minutes * 60);
        g_autoptr(GDateTime) time = g_date_time_to_timezone(utc, zone);
        g_autofree char *typed =
            g_date_time_format(time, formats[g_rand_int_range(random, 0, G_N_ELEMENTS(formats))]);
        g_autofree char *read = read_in(place, typed);
        const gboolean twice = strstr(read, "clocks go back") != NULL;
        g_autofree char *wanted = g_date_time_format(time, twice ? "%R %:z" : "%F %T%:z");

        repeated += twice;
        g_assert_cmpstr(twice && strstr(read, wanted) ? wanted : read, ==, wanted);
    }
    g_assert_cmpint(repeated, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/when/ways-to-write-one-time", test_ways_to_write_one_time);
    g_test_add_func("/when/understood", test_understood);
    g_test_add_func("/when/refused", test_refused);
    g_test_add_func("/when/days", test_days);
    g_test_add_func("/when/said-back", test_said_back);
    g_test_add_func("/when/round-trip", test_round_trip);
    return g_test_run();
}
