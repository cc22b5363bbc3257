#include "inspection/policy.h"

#include "inspection/error.h"
#include "inspection/wording.h"

#include <glib/gi18n.h>

// clang-format off
const SettingSpec setting_specs[N_SETTINGS] = {
    [POLICY_MIN_PARTICIPANTS] = {"min_participants", 3, 1, 100,
        N_("Fewest participants"), N_("People that a formal inspection needs, the author included")},
    [POLICY_MAX_LINES] = {"max_lines", 400, 1, 1000000,
        N_("Largest inspection"), N_("Code lines in one inspection, without blanks and comments")},
    [POLICY_PACE] = {"pace", 125, 10, 100000,
        N_("Planned pace"), N_("Code lines an hour, for forecasts of preparation and meetings")},
    [POLICY_MAX_PACE] = {"max_pace", 200, 10, 100000,
        N_("Fastest pace"), N_("Code lines an hour above which reading draws a warning")},
    [POLICY_MAX_MEETING_MINUTES] = {"max_meeting_minutes", 120, 1, 1440,
        N_("Longest meeting"), N_("Minutes after which a meeting should adjourn")},
    [POLICY_REINSPECT_PERCENT] = {"reinspect_percent", 5, 0, 100,
        N_("Second round above"), N_("Percent of the lines that rework may change without a second round")},
    [POLICY_REWORK_DAYS] = {"rework_days", 7, 0, 365,
        N_("Time for rework"), N_("Days until the author's rework is due; 0 sets no day")},
    [POLICY_MAX_COMPLEXITY] = {"max_complexity", 15, 0, 1000000,
        N_("Complexity limit"), N_("Above it, a function must be inspected or waived")},
};
// clang-format on

Policy policy_default(void)
{
    Policy policy = {0};

    for (int i = 0; i < N_SETTINGS; i++)
        policy.value[i] = setting_specs[i].fallback;
    return policy;
}

int policy_minutes(const Policy *policy, int lines)
{
    const int pace = policy->value[POLICY_PACE];

    return (int)MAX(((gint64)lines * 60 + pace / 2) / pace, lines > 0);
}

int policy_meetings(const Policy *policy, int lines)
{
    const int longest = policy->value[POLICY_MAX_MEETING_MINUTES];

    return (policy_minutes(policy, lines) + longest - 1) / longest;
}

int policy_lines(const Policy *policy, double hours)
{
    return (int)MIN(hours * policy->value[POLICY_PACE], G_MAXINT);
}

gboolean policy_read_budget(const Policy *policy, const char *typed, int *lines, GError **error)
{
    guint64 number = 0;

    if (g_ascii_string_to_unsigned(typed, 10, 0, G_MAXINT, &number, NULL))
        *lines = (int)number;
    else if (g_regex_match_simple("^[0-9]{1,9}(\\.[0-9]+)? ?h(ours?)?$", typed,
                                  G_REGEX_CASELESS | G_REGEX_RAW, 0))
        *lines = policy_lines(policy, g_ascii_strtod(typed, NULL));
    else
        return refuse(error, FAGAN_ERROR_INVALID,
                      "A budget is a whole number of code lines, or hours such as 2.5h; not “%s”.",
                      typed);
    return TRUE;
}

char *policy_forecast(const Policy *policy, int lines)
{
    g_autofree char *time = words_for_minutes(policy_minutes(policy, lines));
    const int meetings = policy_meetings(policy, lines);

    return g_strdup_printf("%d code line%s: about %s of preparation each, and %d meeting%s", lines,
                           plural(lines), time, meetings, plural(meetings));
}
