#include "project/gathering.h"

#include "inspection/dates.h"
#include "inspection/waivers.h"
#include "inspection/when.h"
#include "inspection/wording.h"
#include "project/inspected.h"

#include <string.h>

enum { MOST_SHARES = 12, DAY_SECONDS = 86400 };

typedef struct {
    Project *project;
    Period *period;
    const Progress *progress;
    Commit *commit; /* the code that the period ends with; NULL if there is none */
    gboolean ended; /* it was given an end, and so leaves out what came later */
    char *first;    /* the day on which the first inspection closed, or NULL */
} Gathering;

static void gathering_clear(Gathering *gathering)
{
    g_clear_pointer(&gathering->period, period_free);
    g_clear_pointer(&gathering->commit, commit_free);
    g_free(gathering->first);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gathering, gathering_clear)

/* A name that git knows is a revision, even if it could be a day. */
char *read_day(Project *project, const char *typed, Commit **commit, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(Commit) named = repo_resolve(project->repo, typed, NULL);

    if (!named) {
        char *day = when_read_day(typed, now, error);
        if (!day && !g_ascii_isdigit(*typed))
            g_prefix_error(error, "There is no such revision. ");
        return day;
    }
    char *day = words_for_day(named->time);
    if (commit)
        *commit = g_steal_pointer(&named);
    return day;
}

/* In UTC, so that a report is the same everywhere. */
static gint64 end_of(const char *day)
{
    g_autofree char *text = g_strconcat(day, "T23:59:59Z", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);

    return time ? g_date_time_to_unix(time) : 0;
}

static gboolean choose_bounds(Gathering *gathering, const Request *request, GError **error)
{
    Project *project = gathering->project;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *since = request->since ? read_day(project, request->since, NULL, error) : NULL;

    if (request->since && !since)
        return FALSE;
    g_autofree char *until = request->until
                                 ? read_day(project, request->until, &gathering->commit, error)
                                 : g_date_time_format(now, "%F");
    if (!until)
        return FALSE;
    if (since && strcmp(since, until) > 0)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "The period would start on %s, after its end on %s. Give an earlier start.",
                      since, until);
    gathering->period = period_new(project->name, since, until);
    gathering->ended = request->until != NULL;
    if (request->revision) {
        g_clear_pointer(&gathering->commit, commit_free);
        return (gathering->commit = repo_resolve(project->repo, request->revision, error)) != NULL;
    }
    g_autofree char *head = gathering->commit ? NULL : project_head(project);
    if (head)
        gathering->commit =
            repo_commit_by(project->repo, head, gathering->ended ? end_of(until) : G_MAXINT64);
    return TRUE;
}

static Inspection *load(const Gathering *gathering, const char *id, GError **error)
{
    return project_load_until(gathering->project, id,
                              gathering->ended ? gathering->period->until : NULL, error);
}

static gboolean add_defects(Gathering *gathering, const char *id, GError **error)
{
    Inspection *inspection = load(gathering, id, error);

    if (!inspection)
        return FALSE;
    g_autoptr(Record) record = record_new(inspection, NULL);
    g_autoptr(GPtrArray) defects = period_outstanding(gathering->period, inspection);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();

    g_free(record->day);
    record->day = g_strdup(gathering->period->until);
    for (guint i = 0; i < defects->len; i++)
        g_ptr_array_add(paths, (char *)((const Defect *)defects->pdata[i])->finding.place.path);
    if (!record_read_files(record, gathering->project, paths, error) ||
        (gathering->commit && defects->len > 0 &&
         !record_follow_to(record, gathering->project, gathering->commit->id, error)))
        return FALSE;
    for (guint i = 0; i < defects->len; i++)
        sheet_add_defect(gathering->period->defects, record, defects->pdata[i]);
    return TRUE;
}

/* `owing` gets its id if it has defects that may be outstanding. */
static gboolean add_inspection(Gathering *gathering, const char *id, GPtrArray *owing,
                               GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Inspection) inspection = load(gathering, id, &failure);

    if (!inspection && failure->code != FAGAN_ERROR_NOT_FOUND)
        g_propagate_error(error, g_steal_pointer(&failure));
    if (!inspection)
        return failure != NULL; /* it was planned later */
    g_autoptr(GPtrArray) defects = period_outstanding(gathering->period, inspection);
    g_autofree char *closed = entry_day(inspection->entered[PHASE_CLOSED]);
    if (closed && (!gathering->first || strcmp(closed, gathering->first) < 0)) {
        g_free(gathering->first);
        gathering->first = g_steal_pointer(&closed);
    }
    period_add(gathering->period, inspection);
    if (defects->len > 0)
        g_ptr_array_add(owing, (char *)id);
    return TRUE;
}

static gboolean is_cancelled(const Gathering *gathering, GError **error)
{
    return gathering->progress &&
           g_cancellable_set_error_if_cancelled(gathering->progress->cancellable, error);
}

static gboolean add_inspections(Gathering *gathering, gboolean follow_up, GError **error)
{
    g_autoptr(GPtrArray) list = project_list(gathering->project, error);
    g_autoptr(GPtrArray) owing = g_ptr_array_new();

    for (guint i = list ? list->len : 0; i-- > 0;) {
        const Summary *summary = list->pdata[i];
        if (is_cancelled(gathering, error) ||
            !(summary->practice || add_inspection(gathering, summary->id, owing, error)))
            return FALSE;
    }
    for (guint i = 0; follow_up && i < owing->len; i++) {
        if (!add_defects(gathering, owing->pdata[i], error))
            return FALSE;
    }
    return list != NULL;
}

static void add_share(Gathering *gathering, const Inspected *inspected, const Survey *survey,
                      const char *day)
{
    int lines = 0;
    int read = 0;

    for (guint i = 0; i < survey->rows->len; i++) {
        const Function *function = survey_row(survey, i)->function;
        const char *since = g_hash_table_lookup(inspected->days, &function->fingerprint);

        lines += function->code_lines;
        read += since && strcmp(since, day) <= 0 ? function->code_lines : 0;
    }
    if (lines > 0)
        period_add_share(gathering->period, day, survey->commit->id, lines, read);
}

/* Evenly, from the day before the first close. A day whose code cannot be read is left out. */
static gboolean add_shares(Gathering *gathering, const Inspected *inspected, GError **error)
{
    const Period *period = gathering->period;
    const gint64 last = end_of(period->until);
    const gint64 first =
        MAX(end_of(gathering->first) - DAY_SECONDS, period->since ? end_of(period->since) : 0);
    const gint64 days = MAX(last - first, 0) / DAY_SECONDS;
    const gint64 steps = MIN(days, MOST_SHARES - 1);
    g_autoptr(Survey) survey = NULL;

    for (gint64 step = steps; step >= 0 && !is_cancelled(gathering, NULL); step--) {
        const gint64 time = last - (step ? days * step / steps : 0) * DAY_SECONDS;
        g_autofree char *day = words_for_day(time);
        g_autoptr(Commit) commit = repo_commit_by(gathering->project->repo, gathering->commit->id,
                                                  step ? time : G_MAXINT64);

        if (commit && !(survey && g_str_equal(survey->commit->id, commit->id))) {
            g_clear_pointer(&survey, survey_unref);
            survey =
                project_measure(gathering->project, &(Request){.revision = commit->id}, NULL, NULL);
        }
        if (commit && survey)
            add_share(gathering, inspected, survey, day);
    }
    return !is_cancelled(gathering, error);
}

static void add_functions(Gathering *gathering, const Inspected *inspected)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Survey) survey = project_measure(
        gathering->project, &(Request){.revision = gathering->commit->id}, NULL, &failure);

    if (!survey || !survey_require_files(survey, &failure) || survey->rows->len == 0) {
        gathering->period->unmeasured =
            g_strdup(failure ? failure->message : "It has no functions.");
        return;
    }
    survey_apply_inspected(survey, inspected);
    for (guint i = 0; i < survey->rows->len; i++) {
        const SurveyRow *row = survey_row(survey, i);
        period_add_function(gathering->period, row->in->file.path, row->function, row->status,
                            entry_text(row->waiver, "reason"));
    }
}

static gboolean add_code(Gathering *gathering, gboolean follow_up, GError **error)
{
    if (!gathering->commit) {
        gathering->period->unmeasured = g_strdup("The repository has no commit by that day.");
        return TRUE;
    }
    const char *until = gathering->ended ? gathering->period->until : NULL;
    const Trust *trust = project_trust(gathering->project, error);
    g_autoptr(GPtrArray) earlier = trust && until ? entries_until(trust->entries, until) : NULL;
    g_autoptr(GPtrArray) waivers =
        trust ? waivers_standing(earlier ? earlier : trust->entries) : NULL;
    g_autoptr(Inspected) inspected =
        waivers ? inspected_load(gathering->project, gathering->commit, waivers, until, error)
                : NULL;

    if (!inspected)
        return FALSE;
    gathering->period->commit = g_strdup(gathering->commit->id);
    if (follow_up)
        add_functions(gathering, inspected);
    return !gathering->first || add_shares(gathering, inspected, error);
}

Period *project_period(Project *project, const Request *request, gboolean follow_up,
                       const Progress *progress, GError **error)
{
    g_auto(Gathering) gathering = {.project = project, .progress = progress};
    g_autoptr(Settings) settings = project_settings(project, error);

    if (!settings || !choose_bounds(&gathering, request, error))
        return NULL;
    gathering.period->fastest = settings->policy.value[POLICY_MAX_PACE];
    return request->dry_run || (add_inspections(&gathering, follow_up, error) &&
                                add_code(&gathering, follow_up, error))
               ? g_steal_pointer(&gathering.period)
               : NULL;
}
