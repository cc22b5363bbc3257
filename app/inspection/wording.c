#include "inspection/wording.h"

#include <math.h>

const char *plural(gint64 count)
{
    return count == 1 ? "" : "s";
}

char *in_lower_case(const char *text)
{
    GString *lower = g_string_new(NULL);

    for (const char *p = text; *p; p = g_utf8_next_char(p))
        g_string_append_unichar(lower, g_unichar_tolower(g_unichar_toupper(g_utf8_get_char(p))));
    return g_string_free(lower, FALSE);
}

char *words_for_minutes(int minutes)
{
    if (minutes < 0)
        return g_strdup("not recorded");
    if (minutes < 60)
        return g_strdup_printf("%d min", minutes);
    if (minutes % 60 == 0)
        return g_strdup_printf("%d h", minutes / 60);
    return g_strdup_printf("%d h %d min", minutes / 60, minutes % 60);
}

char *words_for_time(const char *time)
{
    g_autoptr(GDateTime) parsed = g_date_time_new_from_iso8601(time, NULL);

    return g_date_time_format(parsed, g_date_time_get_utc_offset(parsed) ? "%Y-%m-%d %H:%M %:z"
                                                                         : "%Y-%m-%d %H:%M UTC");
}

char *words_for_day(gint64 unix_time)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(unix_time);

    return time ? g_date_time_format(time, "%Y-%m-%d") : g_strdup("no date");
}

char *words_for_list(const GPtrArray *items)
{
    enum { MOST = 8 };
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < MIN(items->len, MOST); i++) {
        if (i > 0)
            g_string_append(text, i + 1 == items->len ? " and " : ", ");
        g_string_append(text, items->pdata[i]);
    }
    if (items->len > MOST)
        g_string_append_printf(text, " and %u more", items->len - MOST);
    return g_string_free(text, FALSE);
}

char *words_for_percent(double part, double whole)
{
    const double share = 100 * part / whole;

    if (part > 0 && share < 1)
        return g_strdup("under 1%");
    return g_strdup_printf("%.0f%%", part < whole ? MIN(round(share), 99) : 100);
}
