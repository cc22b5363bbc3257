/* Measures coverage with probes. */
#include "project/trial.h"

#include "inspection/row.h"

static gint64 figure_of(const json_t *row, const char *name)
{
    return json_integer_value(json_object_get(row, name));
}

/* A line has the count of its busiest part, which for a loop is its test. */
static void count_function(Account *account, const json_t *function)
{
    const int first = row_number(function, "line");
    const int n_lines = row_number(function, "end_line") - first + 1;
    g_autofree gint64 *past = g_new0(gint64, n_lines); /* one more than the count; 0 for none */

    for (size_t i = 0; i < row_count(function, "lines"); i++) {
        const json_t *line = row_item(function, "lines", i);
        past[CLAMP(row_number(line, "line") - first, 0, n_lines - 1)] =
            figure_of(line, "count") + 1;
    }
    for (guint32 i = 0; i < row_count(function, "conditions"); i++) {
        const json_t *condition = row_item(function, "conditions", i);
        const gint64 yes = figure_of(condition, "true");
        const gint64 no = figure_of(condition, "false");
        const int at = CLAMP(row_number(condition, "line") - first, 0, n_lines - 1);

        past[at] = MAX(past[at], yes + no + 1);
        account_outcomes(account, first + at, MARK_BRANCH, i, (yes > 0) + (no > 0), 2);
    }
    for (int i = 0; i < n_lines; i++)
        account_count(account, first + i, 1, past[i] - 1);
}

/* `functions` has a row for each target. */
static void keep(const Trial *trial, const json_t *functions, Outcome *outcome)
{
    g_autoptr(GPtrArray) accounts = trial_accounts_new(trial);

    for (guint i = 0, next = 0; i < accounts->len; i++) {
        Account *account = accounts->pdata[i];

        account->functions = json_array();
        for (; next < trial->targets->len &&
               g_array_index(trial->targets, Target, next).subject == trial->subjects->pdata[i];
             next++) {
            json_t *function = json_copy(json_array_get(functions, next));

            count_function(account, function);
            json_object_del(function, "lines");
            json_array_append_new(account->functions, function);
        }
    }
    trial_keep(trial, accounts, outcome);
}

json_t *project_cover(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_auto(Trial) trial = {};

    if (!trial_begin(&trial, project, request, error))
        return NULL;
    trial_say(&trial, "Placing the probes");
    if (!trial_ask(&trial, ASK_PROBES, error))
        return NULL;
    trial_say(&trial, "Building with probes");
    if (!trial_build(&trial, "", (const char *const[]){"trace.h", "mapping.h", "tracing.h", NULL},
                     "probes", error))
        return NULL;
    trial_say(&trial, "Testing with probes");
    if (!trial_require(&trial, trial_test_in(&trial, trial.changed),
                       "The test command passes without probes, but fails with them, so nothing "
                       "that they show can be trusted.",
                       error))
        return NULL;
    trial_say(&trial, "Finding the gaps");
    if (!trial_ask(&trial, ASK_COVERAGE, error))
        return NULL;
    json_t *functions = json_array();
    for (guint i = 0; i < trial.targets->len; i++) {
        const Target *target = &g_array_index(trial.targets, Target, i);
        json_t *row = json_pack(
            "{ss ss si si sb so}", "path", target->subject->source->path, "function",
            target_function(target)->name, "line", target_function(target)->line, "end_line",
            target_function(target)->last_line, "measured", !target_is_refused(target), "reason",
            target_is_refused(target) ? json_string(row_text(target->answer, "refusal"))
                                      : json_null());

        if (!target_is_refused(target))
            json_object_update(row, target->answer);
        json_array_append_new(functions, row);
    }
    keep(&trial, functions, outcome);
    return json_pack("{ss ss ss so}", "commit", trial.selection->commit->id, "build",
                     request->build, "test", request->test, "functions", functions);
}
