#include "inspection/error.h"
#include "inspection/when-parts.h"

#include <string.h>

enum { MOST_BYTES = 200 };

GStrv reading_take(Reading *reading, const char *pattern)
{
    if (reading->error)
        return NULL;
    g_autofree char *bounded = g_strconcat("(?<![a-z0-9])(?:", pattern, ")(?![a-z0-9])", NULL);
    g_autoptr(GRegex) regex = g_regex_new(bounded, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;

    if (!g_regex_match(regex, reading->rest, 0, &match))
        return NULL;
    const int count = g_regex_get_capture_count(regex) + 1;
    GStrv groups = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        groups[i] =
            i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup("");
    g_match_info_fetch_pos(match, 0, &start, &end);
    memset(reading->rest + start, ' ', end - start);
    return groups;
}

void reading_refuse(Reading *reading, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!reading->error)
        g_set_error(&reading->error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "“%s” is not a date%s: %s. Write it as 2027-03-01%s.", reading->typed,
                    reading->timed ? " and time" : "", cause,
                    reading->timed ? " 10:00, 1 March 10am or tomorrow 14:00"
                                   : ", 1 March or in 10 days");
}

void reading_doubt(Reading *reading, const char *one, const char *other, const char *way_out)
{
    if (!reading->error)
        g_set_error(&reading->error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "“%s” is ambiguous: it could be %s, or %s. %s", reading->typed, one, other,
                    way_out);
}

int number_of(const char *digits)
{
    return (int)g_ascii_strtoll(digits, NULL, 10);
}

/* Brings what can be written in several ways to one, and parts what is joined. */
static char *tidy(const char *typed)
{
    static const char *const rewrites[][2] = {
        {"\\s|\\x{a0}|\\x{202f}|[,()\\[\\]]", " "},
        {"\\x{2212}", "-"},
        {"^ *(\\d{4})(\\d\\d)(\\d\\d)(?=t| |$)", "\\1-\\2-\\3"},
        {"(?<=\\d)t(\\d\\d)(\\d\\d)(?:\\d\\d)?(?!\\d)", "t\\1:\\2"},
        {"(?<=\\d)t(\\d\\d?:\\d\\d)(?::[0-5]\\d(?:\\.\\d+)?)?", " 0\\1 "},
        {"(?<![\\d:+-])(\\d\\d?:\\d\\d):[0-5]\\d(?:\\.\\d+)?", "\\1 "},
        {"(?<=[\\d ])([ap])\\.m\\.?", "\\1m"},
        {"(?<=\\d)(z|utc|gmt)", " \\1"},
    };
    char *text = g_ascii_strdown(typed, -1);

    for (gsize i = 0; i < G_N_ELEMENTS(rewrites); i++) {
        g_autoptr(GRegex) regex = g_regex_new(rewrites[i][0], 0, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace(regex, before, -1, 0, rewrites[i][1], 0, NULL);
    }
    return text;
}

static void set_clock(Reading *reading, const char *hours, const char *minutes, const char *half)
{
    enum { EARLIEST_USUAL_HOUR = 7 };
    const int hour = number_of(hours);
    const int minute = number_of(minutes);

    if (minute > 59 || hour > (*half ? 12 : 23) || (*half && hour == 0)) {
        reading_refuse(reading, "no clock shows %d:%02d%s", hour, minute, half);
    } else if (!*half && !hours[1] && hour > 0 && hour < EARLIEST_USUAL_HOUR) {
        g_autofree char *early = g_strdup_printf("%02d:%02d", hour, minute);
        g_autofree char *late = g_strdup_printf("%d:%02d", hour + 12, minute);
        reading_doubt(reading, early, late, "Write one of those, or add am or pm.");
    }
    reading->minute = (*half ? hour % 12 + (*half == 'p' ? 12 : 0) : hour) * 60 + minute;
}

/* 10:00-11:00 is a time and its offset to ISO 8601, and an hour's meeting to everyone else. */
static void doubt_range(Reading *reading)
{
    g_autofree char *before = g_strdup(reading->rest);
    g_auto(GStrv) range = reading_take(
        reading, "((\\d\\d?)(?:(?:[:.h]\\d\\d)? ?[ap]m|[:.h]\\d\\d|h))-((\\d\\d?)(?:[:.]\\d\\d)?)");

    if (range && (!range[4][1] || number_of(range[4]) >= number_of(range[2]))) {
        g_autofree char *span = g_strdup_printf("from %s until %s", range[1], range[3]);
        g_autofree char *offset = g_strdup_printf("%s at UTC-%s", range[1], range[3]);
        reading_doubt(reading, span, offset,
                      "Give the start alone, or put a space before the offset.");
    }
    g_strlcpy(reading->rest, before, strlen(before) + 1);
}

static void read_clock(Reading *reading)
{
    /* Each gives hours, minutes, and am or pm. Three digits are an ISO hour, with tidy()'s zero. */
    static const char *const clocks[] = {
        "(?<![+:])(\\d\\d?|0\\d\\d)[:.h](\\d\\d)(?: *([ap]m))?",
        "(\\d\\d?)() *([ap]m)",
        "(\\d\\d?)()()(?:h| o'clock)",
        "at +(\\d\\d?)()()",
    };

    doubt_range(reading);
    for (gsize i = 0; reading->minute < 0 && i < G_N_ELEMENTS(clocks); i++) {
        g_auto(GStrv) clock = reading_take(reading, clocks[i]);
        if (clock)
            set_clock(reading, clock[1], clock[2], clock[3]);
    }
    g_auto(GStrv) word =
        reading->minute < 0 ? reading_take(reading, "noon|midday|(midnight)") : NULL;
    if (word && *word[1])
        reading_doubt(reading, "the start of that day", "its end", "Write 00:00 or 23:59.");
    else if (word)
        reading->minute = 12 * 60;
}

static void check_nothing_left(Reading *reading)
{
    for (GStrv filler; (filler = reading_take(reading, "at|on|the|of|by|this|(?<= )[-@](?= )"));)
        g_strfreev(filler);
    const char *left = g_strstrip(reading->rest);
    if (*left)
        reading_refuse(reading, "“%.*s” is not understood", (int)strcspn(left, " "), left);
    if (!g_date_valid(&reading->day))
        reading_refuse(reading, "it names no day");
    if (reading->timed && reading->minute < 0)
        reading_refuse(reading, "it has no time of day");
}

static gboolean reading_begin(Reading *reading, const char *typed, GDateTime *now, GError **error)
{
    if (strlen(typed) > MOST_BYTES || !g_utf8_validate(typed, -1, NULL))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "That is not a date and time, which is at most %d bytes of UTF-8 text.",
                      MOST_BYTES);
    reading->typed = typed;
    reading->rest = tidy(typed);
    reading->now = now;
    reading->minute = -1;
    return TRUE;
}

static void reading_end(Reading *reading, GError **error)
{
    g_free(reading->rest);
    if (reading->error)
        g_propagate_error(error, reading->error);
}

GDateTime *when_read_time(const char *typed, GDateTime *now, GError **error)
{
    Reading reading = {.timed = TRUE};
    Zone zone = {0};

    if (!reading_begin(&reading, typed, now, error))
        return NULL;
    read_zone_name(&reading, &zone);
    read_day_in_figures(&reading);
    read_clock(&reading);
    read_offset(&reading, &zone);
    read_day_in_words(&reading);
    read_abbreviation(&reading, &zone);
    check_nothing_left(&reading);
    GDateTime *time = reading.error ? NULL : zone_find_moment(&reading, &zone);
    g_clear_pointer(&zone.named, g_time_zone_unref);
    g_free(zone.abbreviation);
    reading_end(&reading, error);
    return time;
}

char *when_read_day(const char *typed, GDateTime *now, GError **error)
{
    Reading reading = {0};

    if (!reading_begin(&reading, typed, now, error))
        return NULL;
    read_day_in_figures(&reading);
    read_day_in_words(&reading);
    check_nothing_left(&reading);
    reading_end(&reading, error);
    return reading.error ? NULL : day_format(&reading.day);
}

char *day_format(const GDate *day)
{
    return g_strdup_printf("%04d-%02d-%02d", g_date_get_year(day), g_date_get_month(day),
                           g_date_get_day(day));
}

GDate day_of(GDateTime *time)
{
    GDate day = {0};

    g_date_set_dmy(&day, g_date_time_get_day_of_month(time), g_date_time_get_month(time),
                   g_date_time_get_year(time));
    return day;
}

static char *say_moment(GDateTime *time, const char *clock_format)
{
    const GDate day = day_of(time);
    g_autofree char *date = words_for_date(&day);
    g_autofree char *clock = g_date_time_format(time, clock_format);

    return g_strconcat(date, ", ", clock, NULL);
}

char *when_say_time(GDateTime *time, GDateTime *now)
{
    const GTimeSpan offset = g_date_time_get_utc_offset(time);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(time, g_date_time_get_timezone(now));
    g_autofree char *there = say_moment(time, offset ? "%R %:z" : "%R UTC");

    if (!local || g_date_time_get_utc_offset(local) == offset)
        return g_steal_pointer(&there);
    g_autofree char *here =
        g_date_time_get_day_of_month(local) == g_date_time_get_day_of_month(time)
            ? g_date_time_format(local, "%R")
            : say_moment(local, "%R");
    return g_strdup_printf("%s (%s here)", there, here);
}

char *when_say_day(const char *day)
{
    g_autofree char *noon = g_strconcat(day, "T12:00:00Z", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(noon, NULL);

    if (!time)
        return g_strdup(day);
    const GDate date = day_of(time);
    return words_for_date(&date);
}
