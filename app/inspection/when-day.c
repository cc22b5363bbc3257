/* The day: in figures, by its month's name, or counted from today. */
#include "inspection/when-parts.h"

#define MONTH                                                                                      \
    "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"               \
    "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\.?"
#define WEEKDAY                                                                                    \
    "(mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:rs?|rsday)?|fri(?:day)?|sat(?:urday)?|"      \
    "sun(?:day)?)\\.?"
#define ORDINAL "(\\d\\d?)(?:st|nd|rd|th|\\.)?"
#define YEAR "(?:[ /-]+(\\d{4}))?"

enum { WEEK = 7 };

const char *month_name(int month)
{
    static const char *const names[] = {"January",   "February", "March",    "April",
                                        "May",       "June",     "July",     "August",
                                        "September", "October",  "November", "December"};

    return names[month - 1];
}

const char *weekday_name(int weekday)
{
    static const char *const names[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                        "Friday", "Saturday", "Sunday"};

    return names[weekday - 1];
}

/* Of a word that MONTH or WEEKDAY has matched. */
static int number_named(const char *(*name_of)(int number), const char *word)
{
    int number = 1;

    while (g_ascii_strncasecmp(name_of(number), word, 3) != 0)
        number++;
    return number;
}

char *words_for_date(const GDate *day)
{
    return g_strdup_printf("%s %d %s %d", weekday_name(g_date_get_weekday(day)),
                           g_date_get_day(day), month_name(g_date_get_month(day)),
                           g_date_get_year(day));
}

/* Without a year it is the next such day, from today on. */
static GDate date_from(Reading *reading, const char *typed_year, int month, int day)
{
    const GDate today = day_of(reading->now);
    const gboolean passed =
        month * 100 + day < (int)g_date_get_month(&today) * 100 + g_date_get_day(&today);
    const int year = *typed_year ? number_of(typed_year) : g_date_get_year(&today) + passed;
    GDate date = {0};

    if (year < FIRST_YEAR || year > LAST_YEAR)
        reading_refuse(reading, "the year must have four digits, from %d to %d", FIRST_YEAR,
                       LAST_YEAR);
    else if (!g_date_valid_month(month))
        reading_refuse(reading, "there is no month %d", month);
    else if (!g_date_valid_dmy(day, month, year))
        reading_refuse(reading, "%s %d has no day %d", month_name(month), year, day);
    else
        g_date_set_dmy(&date, day, month, year);
    return date;
}

static void doubt_days(Reading *reading, const GDate *one, const GDate *other, const char *way_out)
{
    if (reading->error)
        return;
    g_autofree char *first = words_for_date(one);
    g_autofree char *second = words_for_date(other);
    reading_doubt(reading, first, second, way_out);
}

/* With slashes or hyphens, America puts the month first, and most others the day. */
static void read_either_order(Reading *reading, int first, int second, const char *year)
{
    reading->day = second > 12 ? date_from(reading, year, first, second)
                               : date_from(reading, year, second, first);
    if (first <= 12 && second <= 12 && first != second) {
        const GDate other = date_from(reading, year, first, second);
        doubt_days(reading, &reading->day, &other, "Name the month, or put the year first.");
    }
}

void read_day_in_figures(Reading *reading)
{
    g_auto(GStrv) iso = reading_take(reading, "(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)");
    if (iso) {
        reading->day = date_from(reading, iso[1], number_of(iso[3]), number_of(iso[4]));
        return;
    }
    g_auto(GStrv) dotted = reading_take(reading, "(\\d\\d?)\\.(\\d\\d?)\\.(\\d{1,4})?");
    if (dotted) {
        reading->day = date_from(reading, dotted[3], number_of(dotted[2]), number_of(dotted[1]));
        return;
    }
    g_auto(GStrv) either = reading_take(reading, "(?|(\\d\\d?)/(\\d\\d?)(?:/(\\d{1,4}))?|"
                                                 "(\\d\\d?)-(\\d\\d?)-(\\d{1,4}))");
    if (either)
        read_either_order(reading, number_of(either[1]), number_of(either[2]), either[3]);
}

static void read_named_month(Reading *reading)
{
    static const struct {
        const char *pattern;
        int day, month, year; /* groups */
    } forms[] = {
        {"(\\d{4})[ /-]+" MONTH "[ /-]+" ORDINAL, 3, 2, 1},
        {ORDINAL "(?: +of)?[ /-]*" MONTH YEAR, 1, 2, 3},
        {MONTH "(?: +the)?[ /-]*" ORDINAL YEAR, 2, 1, 3},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(forms) && !g_date_valid(&reading->day); i++) {
        g_auto(GStrv) found = reading_take(reading, forms[i].pattern);
        if (found)
            reading->day = date_from(reading, found[forms[i].year],
                                     number_named(month_name, found[forms[i].month]),
                                     number_of(found[forms[i].day]));
    }
}

static GDate days_from_today(const Reading *reading, int days)
{
    GDate day = day_of(reading->now);

    g_date_set_julian(&day, g_date_get_julian(&day) + days);
    return day;
}

static void read_distance(Reading *reading)
{
    g_auto(GStrv) near = reading_take(reading, "(yesterday)|today|(tomorrow)");
    g_auto(GStrv) far =
        near ? NULL : reading_take(reading, "in +(?:a|(\\d{1,3})) +(?:day|(week))s?");

    if (near)
        reading->day = days_from_today(reading, (*near[2] != 0) - (*near[1] != 0));
    if (far)
        reading->day =
            days_from_today(reading, (*far[1] ? number_of(far[1]) : 1) * (*far[2] ? WEEK : 1));
}

/* People disagree on "next Friday" while this week's is ahead, and on "Friday" said on one. */
static void choose_weekday(Reading *reading, int weekday, gboolean next)
{
    const int today = g_date_time_get_day_of_week(reading->now);
    const int minute =
        g_date_time_get_hour(reading->now) * 60 + g_date_time_get_minute(reading->now);
    const gboolean passed = reading->minute >= 0 && reading->minute <= minute;
    const int ahead = weekday == today && (next || passed) ? WEEK : (weekday - today + WEEK) % WEEK;
    const GDate later = days_from_today(reading, ahead + WEEK);

    reading->day = days_from_today(reading, ahead);
    if (ahead == 0 || (next && weekday > today))
        doubt_days(reading, &reading->day, &later, "Give the date.");
}

void read_day_in_words(Reading *reading)
{
    read_named_month(reading);
    if (!g_date_valid(&reading->day))
        read_distance(reading);
    g_auto(GStrv) named = reading_take(reading, "(next +)?" WEEKDAY);
    if (!named)
        return;
    const int weekday = number_named(weekday_name, named[2]);
    if (!g_date_valid(&reading->day)) {
        choose_weekday(reading, weekday, *named[1] != 0);
    } else if (weekday != (int)g_date_get_weekday(&reading->day)) {
        g_autofree char *date = words_for_date(&reading->day);
        reading_refuse(reading, "%s is no %s", date, weekday_name(weekday));
    }
}
