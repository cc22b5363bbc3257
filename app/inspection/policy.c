#include "inspection/policy.h"

#include "inspection/wording.h"

const SettingSpec setting_specs[N_SETTINGS] = {
    [POLICY_MIN_PARTICIPANTS] = {"min_participants", 3, 1, 100},
    [POLICY_MAX_LINES] = {"max_lines", 400, 1, 1000000},
    [POLICY_PACE] = {"pace", 125, 10, 100000},
    [POLICY_MAX_PACE] = {"max_pace", 200, 10, 100000},
    [POLICY_MAX_MEETING_MINUTES] = {"max_meeting_minutes", 120, 1, 1440},
    [POLICY_REINSPECT_PERCENT] = {"reinspect_percent", 5, 0, 100},
    [POLICY_MAX_COMPLEXITY] = {"max_complexity", 15, 0, 1000000},
};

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

char *policy_forecast(const Policy *policy, int lines)
{
    g_autofree char *time = words_for_minutes(policy_minutes(policy, lines));
    const int meetings = policy_meetings(policy, lines);

    return g_strdup_printf("%d code line%s: about %s of preparation each, and %d meeting%s", lines,
                           plural(lines), time, meetings, plural(meetings));
}
