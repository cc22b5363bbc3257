#include "inspection/statistics.h"

#include "inspection/agenda.h"
#include "inspection/judge.h"
#include "inspection/task.h"

#include <math.h>

static void add_minutes(int *total, int minutes)
{
    if (minutes > 0)
        *total = MAX(*total, 0) + minutes;
}

static double ratio(double amount, double per)
{
    return per > 0 ? amount / per : NAN;
}

/* Where the last meeting stopped, if that was short of the end. */
static Place left_unread(const Inspection *inspection)
{
    const GPtrArray *meetings = inspection->meetings;

    return meetings->len ? ((const Meeting *)meetings->pdata[meetings->len - 1])->adjourned
                         : (Place){};
}

static int lines_read_together(const Inspection *inspection)
{
    const Place unread = left_unread(inspection);

    return unread.path ? agenda_lines_before(inspection, unread) : inspection->code_lines;
}

static void measure_effort(const Inspection *inspection, Statistics *figures)
{
    int timed = 0;

    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        add_minutes(&figures->preparation_minutes, participant->minutes);
        timed += participant->minutes != UNSET;
        figures->untimed += participant->submitted && participant->minutes == UNSET;
        figures->independent += participant->independent;
    }
    for (guint i = 0; i < inspection->meetings->len; i++) {
        const Meeting *meeting = inspection->meetings->pdata[i];
        add_minutes(&figures->meeting_minutes, meeting->minutes);
        add_minutes(&figures->meeting_person_minutes, meeting->minutes * meeting->attendees);
    }
    figures->preparation_pace = ratio(60.0 * figures->lines * timed, figures->preparation_minutes);
    figures->meeting_pace =
        inspection_running_meeting(inspection) || task_next(inspection) == TASK_START_MEETING
            ? NAN /* not all the lines are read yet */
            : ratio(60.0 * lines_read_together(inspection), figures->meeting_minutes);

    /* Part of the effort would give a cost that is too low, so it gives none. */
    const gboolean complete =
        figures->untimed == 0 && !inspection_running_meeting(inspection) &&
        (timed > 0 || !inspection_has_phase(inspection, PHASE_PREPARATION)) &&
        (figures->meeting_minutes != UNSET || !inspection_has_phase(inspection, PHASE_MEETING));
    const int minutes =
        MAX(figures->preparation_minutes, 0) + MAX(figures->meeting_person_minutes, 0);
    figures->hours_per_major = complete ? ratio(minutes / 60.0, figures->majors) : NAN;
}

/* How many people found the defect independently; `*finder` is one of them. */
static int count_captures(const Defect *defect, const Participant **finder)
{
    g_autoptr(GHashTable) finders = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < defect->notes->len; i++) {
        const Note *note = defect->notes->pdata[i];
        if (note->independent && note->by->independent) {
            g_hash_table_add(finders, (gpointer)note->by);
            *finder = note->by;
        }
    }
    return (int)g_hash_table_size(finders);
}

/* Capture-recapture: the first-order jackknife, or Chapman's estimator for two people. */
static double estimate_total(const Inspection *inspection, int people)
{
    const Participant *one = NULL;
    int shared = 0;
    int alone = 0;
    int by_one = 0;

    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        const Participant *finder = NULL;
        const int captures = defect->carried ? 0 : count_captures(defect, &finder);

        shared += captures > 1;
        if (captures == 1) {
            one = one ? one : finder;
            alone++;
            by_one += finder == one;
        }
    }
    if (shared == 0)
        return NAN;
    if (people == 2)
        return (shared + by_one + 1.0) * (shared + alone - by_one + 1.0) / (shared + 1.0) - 1.0;
    return shared + alone + alone * (people - 1.0) / people;
}

Statistics statistics_of(const Inspection *inspection)
{
    Statistics figures = {
        .lines = inspection->code_lines,
        .preparation_minutes = UNSET,
        .meeting_minutes = UNSET,
        .meeting_person_minutes = UNSET,
        .rework_minutes = UNSET,
    };
    const gboolean logged = inspection->verdict != UNSET || inspection->entered[PHASE_REWORK];

    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        figures.defects += !defect->carried;
        figures.majors += !defect->carried && defect->finding.severity == SEVERITY_MAJOR;
        for (guint k = 0; k < defect->history->len; k++) {
            const Entry *entry = defect->history->pdata[k];
            const json_t *minutes = json_object_get(entry->says.data, "minutes");
            if (act_of_entry(entry) == ACT_FIX)
                add_minutes(&figures.rework_minutes, (int)json_integer_value(minutes));
        }
    }
    figures.density =
        logged || figures.defects ? ratio(1000.0 * figures.defects, figures.lines) : NAN;
    measure_effort(inspection, &figures);
    figures.reworked_percent = inspection->reworked_lines == UNSET
                                   ? NAN
                                   : ratio(100.0 * inspection->reworked_lines, figures.lines);
    figures.estimated_total = estimate_total(inspection, figures.independent);
    figures.estimated_left =
        isnan(figures.estimated_total) ? NAN : MAX(figures.estimated_total - figures.defects, 0.0);
    return figures;
}

static void advise_on_pace(GPtrArray *advice, const char *what, double pace, int most)
{
    if (pace > most)
        g_ptr_array_add(advice, g_strdup_printf("%s went at %.0f lines an hour. Above %d, defects "
                                                "are likely to be missed.",
                                                what, pace, most));
}

char *statistics_advise_second_round(const Inspection *inspection)
{
    const double percent = statistics_of(inspection).reworked_percent;
    const int most = inspection->policy.value[POLICY_REINSPECT_PERCENT];

    if (!(percent > most) || inspection->kind != KIND_FORMAL ||
        inspection->verdict == VERDICT_REINSPECT)
        return NULL;
    return g_strdup_printf(
        "Rework changed %.1f%% of the lines. Above %d%%, a second inspection is advised.", percent,
        most);
}

static GPtrArray *advise(const Inspection *inspection, gboolean meetings_over)
{
    GPtrArray *advice = g_ptr_array_new_with_free_func(g_free);
    const Statistics figures = statistics_of(inspection);
    const int most = inspection->policy.value[POLICY_MAX_PACE];
    char *second_round = statistics_advise_second_round(inspection);

    advise_on_pace(advice, "Preparation", figures.preparation_pace, most);
    if (meetings_over)
        advise_on_pace(advice, "The meeting", figures.meeting_pace, most);
    if (meetings_over && left_unread(inspection).path) {
        g_autofree char *place = place_format(left_unread(inspection));
        g_ptr_array_add(advice, g_strdup_printf("The last meeting stopped at %s, after about %d of "
                                                "%d code lines. A verdict stands for all of them.",
                                                place, lines_read_together(inspection),
                                                inspection->code_lines));
    }
    if (second_round)
        g_ptr_array_add(advice, second_round);
    return advice;
}

GPtrArray *statistics_advice(const Inspection *inspection)
{
    return advise(inspection, inspection->verdict != UNSET);
}

GPtrArray *statistics_advice_on_verdict(const Inspection *inspection)
{
    return advise(inspection, !inspection_running_meeting(inspection));
}

void statistics_limits(double mean, int lines, double *low, double *high)
{
    const double reach = 3 * sqrt(mean / (lines / 1000.0));

    *low = MAX(mean - reach, 0);
    *high = mean + reach;
}
