/* Measures coverage with probes. */
#include "project/trial.h"

#include "inspection/row.h"

json_t *project_cover(Project *project, const Request *request, const Progress *progress,
                      GError **error)
{
    g_auto(Trial) trial = {};

    if (!trial_begin(&trial, project, request, progress, error))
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
    return json_pack("{ss ss ss so}", "commit", trial.selection->commit->id, "build",
                     request->build, "test", request->test, "functions", functions);
}
