/* The limits that a team works to. Each inspection keeps the copy it was planned with. */
#pragma once

#include <glib.h>

typedef enum {
    POLICY_MIN_PARTICIPANTS,
    POLICY_MAX_LINES,
    POLICY_PACE, /* code lines an hour */
    POLICY_MAX_PACE,
    POLICY_MAX_MEETING_MINUTES,
    POLICY_REINSPECT_PERCENT,
    POLICY_REWORK_DAYS,    /* until rework is due; 0 sets no day */
    POLICY_MAX_COMPLEXITY, /* above it, a function must be inspected or waived */
    N_SETTINGS,
} Setting;

typedef struct {
    int value[N_SETTINGS];
} Policy;

typedef struct {
    const char *name;
    int fallback;
    int least;
    int most;
    const char *label;
    const char *meaning;
} SettingSpec;

extern const SettingSpec setting_specs[N_SETTINGS];

Policy policy_default(void);

/* The minutes one person needs to read that many code lines; a meeting needs as long. */
int policy_minutes(const Policy *policy, int lines);
int policy_meetings(const Policy *policy, int lines);

/* How many code lines one person reads in that time. */
int policy_lines(const Policy *policy, double hours);

/* Reads "400" as code lines, and "2.5h" as hours. FALSE if it is neither. */
gboolean policy_read_budget(const Policy *policy, const char *typed, int *lines, GError **error);

/* "340 code lines: about 2 h 43 min of preparation each, and 2 meetings" */
char *policy_forecast(const Policy *policy, int lines);
