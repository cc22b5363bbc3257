/* A run of the user's tests on changed code, in scratch copies. Private to this folder. */
#pragma once

#include "evidence/account.h"
#include "evidence/running.h"
#include "project/subjects.h"
#include "project/testing.h"

typedef struct {
    Subject *subject;
    guint index;    /* in its file's scan */
    json_t *answer; /* the helper's latest; or a "refusal" */
} Target;

typedef struct {
    const Request *request;
    const Progress *progress;
    Selection *selection;
    GPtrArray *subjects;
    GArray *targets; /* each file's are together */
    char *warden;
    char *scratch;
    char *changed; /* the copy that gets the changes */
} Trial;

/* Chooses the functions, and builds and tests the code as it is, which shows how it is compiled. */
gboolean trial_begin(Trial *trial, Project *project, const Request *request, GError **error);

/* Removes the copies. */
void trial_clear(Trial *trial);

void trial_say(const Trial *trial, const char *doing);

/* Asks about each target that has no refusal yet. A target's number is its index. */
gboolean trial_ask(Trial *trial, Asking asking, GError **error);

/* Copies the code with each answer's "prologue" and "edits", after a `preamble` and the runtime's
 * `headers`, and builds it. `what` names the changes in messages. */
gboolean trial_build(const Trial *trial, const char *preamble, const char *const *headers,
                     const char *what, GError **error);

/* The test command in a folder, with temporary files of its own. The caller frees its environment.
 */
Run trial_test_in(const Trial *trial, const char *folder);

/* Runs it, and frees its environment. If it fails, the error has the cause and its output. */
gboolean trial_require(const Trial *trial, Run run, const char *cause, GError **error);

/* Says why a run stopped the trial, with the end of its output. Always FALSE. */
gboolean trial_refuse(RunResult result, const char *log, const char *cause, GError **error);

/* An array with an empty Account for each subject. */
GPtrArray *trial_accounts_new(const Trial *trial);

/* keeping.c: stores the Account of each subject, and attaches them. What goes wrong is a remark,
 * since the run is worth showing regardless. */
void trial_keep(const Trial *trial, const GPtrArray *accounts, Outcome *outcome);

/* mutant-report.c: keeps the mutants that were tried under those limits, and gives their report. */
json_t *trial_report_mutants(const Trial *trial, int milliseconds, int megabytes, Outcome *outcome);

static inline const Function *target_function(const Target *target)
{
    return scan_function(target->subject->source->scan, target->index);
}

static inline gboolean target_is_refused(const Target *target)
{
    return json_object_get(target->answer, "refusal") != NULL;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)
