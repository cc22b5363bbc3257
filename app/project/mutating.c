/* Runs the tests on each mutant. One build holds them all, and a file says which is switched on. */
#include "project/trial.h"

#include "evidence/copies.h"
#include "inspection/row.h"
#include "project/parallel.h"

#include <fcntl.h>
#include <unistd.h>

enum { MOST_JOBS = 16, USUAL_MEGABYTES = 2000, SLOWDOWN = 4, SPARE_MILLISECONDS = 500 };

/* A copy of the built tree, for one test run at a time. */
typedef struct {
    char *folder;
    Copy *copy;
    char *log;
    RunResult unmutated;
    gint64 microseconds; /* that this took */
} Bench;

typedef struct {
    Trial trial;
    GPtrArray *mutants; /* json_t; a mutant's number is one more than its index */
    GPtrArray *reached;
    GPtrArray *benches;
    GAsyncQueue *idle;
    int milliseconds;
    int megabytes;
    _Atomic gboolean stopped;
} Mutating;

static void bench_free(gpointer data)
{
    Bench *bench = data;

    copy_free(bench->copy);
    g_free(bench->folder);
    g_free(bench->log);
    g_free(bench);
}

static void mutating_clear(Mutating *mutating)
{
    g_ptr_array_unref(mutating->mutants);
    g_ptr_array_unref(mutating->reached);
    g_ptr_array_unref(mutating->benches);
    g_async_queue_unref(mutating->idle);
    trial_clear(&mutating->trial);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mutating, mutating_clear)

static int number_or(const char *typed, int usual)
{
    const int number = typed ? (int)g_ascii_strtoll(typed, NULL, 10) : 0;

    return number > 0 ? number : usual;
}

static gboolean check_limits(const Request *request, GError **error)
{
    const char *const limits[] = {request->jobs, request->seconds, request->megabytes};

    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (limits[i] && !g_ascii_string_to_signed(limits[i], 10, 1, G_MAXINT, NULL, NULL))
            return refuse(error, FAGAN_ERROR_INVALID,
                          "A limit is a whole number above 0, not “%s”.", limits[i]);
    }
    return TRUE;
}

/* It lies beside its copy, so that making a copy also gives that its own. */
static char *switchboard_of(const char *folder)
{
    return g_strconcat(folder, ".switches", NULL);
}

static gboolean switch_on(const Mutating *mutating, const char *folder, guint32 mutant)
{
    g_autofree char *path = switchboard_of(folder);
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const gboolean done =
        file >= 0 && ftruncate(file, (off_t)((mutating->mutants->len + 1) * sizeof mutant)) == 0 &&
        write(file, &mutant, sizeof mutant) == sizeof mutant;

    if (file >= 0)
        close(file);
    return done;
}

static void number_mutants(const Mutating *mutating, const Target *target)
{
    g_autofree char *first = g_strdup_printf("%u", mutating->mutants->len + 1);

    for (size_t i = 0; i < row_count(target->answer, "edits"); i++) {
        g_autoptr(GString) text =
            g_string_new(row_text(row_item(target->answer, "edits", i), "text"));

        g_string_replace(text, "FAGAN_FIRST", first, 1);
        json_object_set_new(row_item(target->answer, "edits", i), "text", json_string(text->str));
    }
    for (size_t i = 0; i < row_count(target->answer, "mutants"); i++) {
        json_t *mutant = row_item(target->answer, "mutants", i);

        g_ptr_array_add(mutating->mutants, mutant);
        json_object_update_new(
            mutant, json_pack("{si ss}", "number", mutating->mutants->len, "status", "NoCoverage"));
    }
}

static gboolean build(const Mutating *mutating, GError **error)
{
    const Trial *trial = &mutating->trial;
    g_autofree char *path = switchboard_of(trial->changed);
    g_autofree char *quoted = g_strescape(path, NULL);

    for (guint i = 0; i < trial->targets->len; i++)
        number_mutants(mutating, &g_array_index(trial->targets, Target, i));
    g_autofree char *preamble =
        g_strdup_printf("#define FAGAN_SWITCHBOARD \"%s\"\n#define FAGAN_MUTANTS %u\n", quoted,
                        mutating->mutants->len + 1);
    trial_say(trial, "Building with the mutants");
    switch_on(mutating, trial->changed, 0);
    return trial_build(trial, preamble, (const char *const[]){"mapping.h", "switching.h", NULL},
                       "mutants", error);
}

/* Each run finds the copy as the build left it. */
static RunResult test(const Mutating *mutating, Bench *bench, guint32 mutant)
{
    g_autofree char *temporary = g_strconcat(bench->folder, ".tmp", NULL);

    remove_wholly(temporary);
    if (!copy_renew(bench->copy) || !switch_on(mutating, bench->folder, mutant))
        return RUN_STOPPED;
    Run run = trial_test_in(&mutating->trial, bench->folder);
    const gint64 start = g_get_monotonic_time();
    run.log = mutant ? NULL : bench->log;
    run.milliseconds = mutating->milliseconds;
    run.megabytes = mutating->megabytes;
    const RunResult result = run_command(&run);
    bench->microseconds = g_get_monotonic_time() - start;
    g_strfreev(run.environment);
    return result;
}

static void try_bench(gpointer data, guint item, Repo *repo)
{
    const Mutating *mutating = data;
    Bench *bench = mutating->benches->pdata[item];

    bench->unmutated = test(mutating, bench, 0);
}

/* A mutant that the build itself reaches could change what is built, which one build cannot show.
 */
static void note_reached(const Mutating *mutating, const char *folder, const char *status)
{
    g_autofree char *path = switchboard_of(folder);
    g_autofree guint32 *marks = NULL;
    gsize length = 0;

    g_file_get_contents(path, (char **)&marks, &length, NULL);
    for (guint i = 0; i < mutating->mutants->len && (i + 1) * sizeof *marks < length; i++) {
        if (!marks[i + 1] ||
            !g_str_equal(row_text(mutating->mutants->pdata[i], "status"), "NoCoverage"))
            continue;
        json_object_set_new(mutating->mutants->pdata[i], "status", json_string(status));
        if (g_str_equal(status, "Pending"))
            g_ptr_array_add(mutating->reached, mutating->mutants->pdata[i]);
    }
}

/* With no mutant on, and all at once: which shows what is reached, and how long a run takes. */
static gboolean try_benches(Mutating *mutating, GError **error)
{
    const Trial *trial = &mutating->trial;
    const guint jobs = MIN((guint)number_or(trial->request->jobs, MOST_JOBS),
                           MIN(g_get_num_processors(), MOST_JOBS));
    gint64 longest = 0;

    trial_say(trial, "Testing with no mutant on");
    note_reached(mutating, trial->changed, "Ignored");
    for (guint i = 1; i <= jobs; i++) {
        char *folder = g_strdup_printf("%s/copy-%03u", trial->scratch, i);
        const Bench bench = {folder, copy_new(trial->changed, folder),
                             g_strconcat(folder, ".log", NULL), RUN_STOPPED, 0};
        g_ptr_array_add(mutating->benches, g_memdup2(&bench, sizeof bench));
    }
    if (!parallel_run(&(Parallel){try_bench, mutating, jobs, 1, NULL, trial->progress, 0, 1, TRUE},
                      error))
        return FALSE;
    for (guint i = 0; i < jobs; i++) {
        Bench *bench = mutating->benches->pdata[i];

        if (bench->unmutated != RUN_PASSED)
            return trial_refuse(
                bench->unmutated, bench->log,
                bench->unmutated == RUN_TOO_LARGE
                    ? "The test command needs more than the limit on memory. Raise --memory."
                    : "The test command passes on the code as it is, but fails in a build that "
                      "holds the mutants, with none on. If the tests cannot run side by side, use "
                      "--jobs 1.",
                error);
        longest = MAX(longest, bench->microseconds);
        note_reached(mutating, bench->folder, "Pending");
        g_async_queue_push(mutating->idle, bench);
    }
    mutating->milliseconds =
        trial->request->seconds ? 1000 * MIN(number_or(trial->request->seconds, 1), G_MAXINT / 1000)
                                : (int)(SLOWDOWN * longest / 1000) + SPARE_MILLISECONDS;
    return TRUE;
}

static void try_mutant(gpointer data, guint item, Repo *repo)
{
    static const char *const statuses[] = {"Survived", "Killed", "Timeout", "Killed", "Pending"};
    Mutating *mutating = data;
    json_t *mutant = mutating->reached->pdata[item];
    Bench *bench = g_async_queue_pop(mutating->idle);
    const RunResult result =
        mutating->stopped ? RUN_STOPPED : test(mutating, bench, row_number(mutant, "number"));

    if (result == RUN_STOPPED)
        mutating->stopped = TRUE;
    json_object_update_new(
        mutant, json_pack("{ss ss*}", "status", statuses[result], "reason",
                          result == RUN_TOO_LARGE ? "It passed the limit on memory." : NULL));
    g_async_queue_push(mutating->idle, bench);
}

json_t *project_mutate(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_auto(Mutating) mutating = {.mutants = g_ptr_array_new(),
                                 .reached = g_ptr_array_new(),
                                 .benches = g_ptr_array_new_with_free_func(bench_free),
                                 .idle = g_async_queue_new(),
                                 .megabytes = number_or(request->megabytes, USUAL_MEGABYTES)};

    if (!check_limits(request, error) || !trial_begin(&mutating.trial, project, request, error) ||
        !trial_ask(&mutating.trial, ASK_MUTANTS, error) || !build(&mutating, error) ||
        !try_benches(&mutating, error))
        return NULL;
    trial_say(&mutating.trial, "Testing the mutants");
    if (!parallel_run(&(Parallel){try_mutant, &mutating, mutating.reached->len, 1, NULL,
                                  request->progress, 0, 1, TRUE},
                      error))
        return NULL;
    if (!mutating.stopped)
        return trial_report_mutants(&mutating.trial, mutating.milliseconds, mutating.megabytes,
                                    outcome);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                "The run was stopped, or had no room for temporary files.");
    return NULL;
}
