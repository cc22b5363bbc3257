/* Measures coverage with probes. */
#include "project/trial.h"

#include "inspection/row.h"

static void count_function(Account *account, const json_t *function)
{
    for (size_t i = 0; i < row_count(function, "lines"); i++) {
        const json_t *line = row_item(function, "lines", i);
        account_count(account, row_number(line, "line"), 1,
                      json_integer_value(json_object_get(line, "count")));
    }
    for (guint32 i = 0; i < row_count(function, "conditions"); i++) {
        const json_t *condition = row_item(function, "conditions", i);
        const gint64 yes = json_integer_value(json_object_get(condition, "true"));
        const gint64 no = json_integer_value(json_object_get(condition, "false"));
        gboolean counted = FALSE;

        for (size_t k = 0; k < row_count(function, "lines"); k++)
            counted |=
                row_number(row_item(function, "lines", k), "line") == row_number(condition, "line");
        if (!counted && (i == 0 || row_number(row_item(function, "conditions", i - 1), "line") !=
                                       row_number(condition, "line")))
            account_count(account, row_number(condition, "line"), 1, yes + no);
        account_outcomes(account, row_number(condition, "line"), MARK_BRANCH, i,
                         (yes > 0) + (no > 0), 2);
    }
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
