#include "project/trial.h"

#include "evidence/copies.h"
#include "evidence/editing.h"
#include "git/checkout.h"
#include "inspection/row.h"
#include "project/parallel.h"
#include "report/installation.h"

#include <glib/gstdio.h>

static constexpr guint MOST_FUNCTIONS = 5000;
static constexpr guint IN_A_QUESTION =
    6; /* functions, so that a file's can be solved side by side */

static GCancellable *cancellable_of(const Trial *trial)
{
    return trial->progress ? trial->progress->cancellable : NULL;
}

void trial_say(const Trial *trial, const char *doing)
{
    if (trial->progress && trial->progress->stage)
        trial->progress->stage(doing, trial->progress->data);
}

/* The text that is changed has had whatever is not UTF-8 replaced. */
static const char *obstacle_in(const Source *source)
{
    if (source->scan->cpp)
        return "It is C++, and only C is probed.";
    return strstr(source->text, "\uFFFD") ? "Its file is not UTF-8." : NULL;
}

static gboolean add_targets(Trial *trial, const Source *source, const char *root, GError **error)
{
    g_autoptr(GPtrArray) functions = selection_functions(trial->selection, source);
    Subject *subject = functions->len ? subject_new(trial->selection, source, 0, error) : NULL;

    if (!subject)
        return functions->len == 0;
    g_free(subject->root);
    subject->root = g_strdup(root);
    g_ptr_array_add(trial->subjects, subject);
    for (guint i = 0; i < functions->len; i++) {
        const Target target = {
            subject, (const Function *)functions->pdata[i] - scan_function(source->scan, 0),
            json_pack("{ss*}", "refusal", obstacle_in(source))};
        g_array_append_val(trial->targets, target);
    }
    return TRUE;
}

static gboolean choose_targets(Trial *trial, Project *project, const char *root, GError **error)
{
    if (!(trial->selection = selection_to_test(project, trial->request, error)))
        return FALSE;
    g_autoptr(GPtrArray) sources = selection_sources(trial->selection);
    for (guint i = 0; i < sources->len && trial->targets->len <= MOST_FUNCTIONS; i++) {
        if (!add_targets(trial, sources->pdata[i], root, error))
            return FALSE;
    }
    if (trial->targets->len > MOST_FUNCTIONS)
        return refuse(error, FAGAN_ERROR_INVALID, "That is more than %u functions. Choose a part.",
                      MOST_FUNCTIONS);
    return trial->targets->len > 0 ||
           refuse(error, FAGAN_ERROR_INVALID,
                  "That code has no C function. Name a file or a function that has.");
}

static Run run_in(const Trial *trial, const char *folder, const char *command)
{
    g_autofree char *temporary = g_strconcat(folder, ".tmp", NULL);
    char **environment = g_environ_setenv(g_get_environ(), "TMPDIR", temporary, TRUE);

    g_mkdir(temporary, 0700);
    environment = g_environ_unsetenv(environment, "PWD");
    for (const char *const *name = git_local_variables; *name; name++)
        environment = g_environ_unsetenv(environment, *name);
    return (Run){trial->warden, command, folder, .environment = environment,
                 .cancellable = cancellable_of(trial)};
}

Run trial_test_in(const Trial *trial, const char *folder)
{
    return run_in(trial, folder, trial->request->test);
}

gboolean trial_refuse(RunResult result, const char *log, const char *cause, GError **error)
{
    g_autofree char *output = result == RUN_STOPPED ? NULL : run_last_lines(log);

    if (!output) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "The run was stopped.");
        return FALSE;
    }
    return refuse(error, FAGAN_ERROR_FAILED, "%s %s\n%s", cause,
                  *output ? "Its output ends:" : "It printed nothing.", output);
}

gboolean trial_require(const Trial *trial, Run run, const char *cause, GError **error)
{
    g_autofree char *log = g_build_filename(trial->scratch, "log", NULL);

    run.log = log;
    const RunResult result = run_command(&run);
    g_strfreev(run.environment);
    return result == RUN_PASSED || trial_refuse(result, log, cause, error);
}

static gboolean check_out(const Trial *trial, const char *folder, GError **error)
{
    if (checkout_make(trial->selection->project->repo, trial->selection->commit->id, folder,
                      cancellable_of(trial), error))
        return TRUE;
    g_prefix_error(error, "No scratch copy could be made: ");
    return FALSE;
}

static gboolean try_unchanged(const Trial *trial, const char *plain, GError **error)
{
    g_autofree char *compilers = g_build_filename(trial->scratch, "compilers", NULL);
    g_autofree char *path = g_strconcat(compilers, ":", g_getenv("PATH"), NULL);
    g_autofree char *database = g_build_filename(plain, "compile_commands.json", NULL);

    trial_say(trial, "Building the code as it is");
    g_mkdir(compilers, 0700);
    if (!check_out(trial, plain, error) || !compilers_intercept(compilers, error))
        return FALSE;
    Run build = run_in(trial, plain, trial->request->build);
    build.environment = g_environ_setenv(build.environment, "PATH", path, TRUE);
    /* A hit in the cache would keep the stand-ins from seeing the flags. */
    build.environment = g_environ_setenv(build.environment, "CCACHE_DISABLE", "1", TRUE);
    build.environment =
        g_environ_setenv(build.environment, "CMAKE_EXPORT_COMPILE_COMMANDS", "1", FALSE);
    if (!trial_require(trial, build,
                       "The build fails before any change, in a fresh copy of the committed code.",
                       error))
        return FALSE;
    trial_say(trial, "Testing the code as it is");
    if (!trial_require(trial, trial_test_in(trial, plain),
                       "The test command fails before any change.", error))
        return FALSE;
    compilers_write_database(compilers, database);
    return TRUE;
}

static gboolean is_given(const char *command)
{
    return command && command[strspn(command, " \t\n")];
}

gboolean trial_begin(Trial *trial, Project *project, const Request *request, GError **error)
{
    g_autofree char *scratch = g_dir_make_tmp("fagan-XXXXXX", error);

    *trial = (Trial){request,
                     request->progress,
                     .subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref),
                     .targets = g_array_new(FALSE, FALSE, sizeof(Target)),
                     .warden = installed_path(INSTALLED_PARTS, WARDEN_FILE),
                     .scratch = scratch ? realpath(scratch, NULL) : NULL};
    if (!scratch)
        return FALSE;
    if (!is_given(request->build) || !is_given(request->test))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "Give a command that builds the code, and one that tests it.");
    g_autofree char *plain = g_build_filename(trial->scratch, "plain", NULL);
    trial->changed = g_build_filename(trial->scratch, "copy-000", NULL);
    return choose_targets(trial, project, plain, error) && try_unchanged(trial, plain, error);
}

void trial_clear(Trial *trial)
{
    if (trial->scratch)
        remove_wholly(trial->scratch);
    for (guint i = 0; trial->targets && i < trial->targets->len; i++)
        json_decref(g_array_index(trial->targets, Target, i).answer);
    g_clear_pointer(&trial->targets, g_array_unref);
    g_clear_pointer(&trial->subjects, g_ptr_array_unref);
    g_clear_pointer(&trial->selection, selection_free);
    g_free(trial->warden);
    g_free(trial->scratch);
    g_free(trial->changed);
}

typedef struct {
    Trial *trial;
    Asking asking;
    json_t *jobs;
} Asked;

static Target *target_of(const Trial *trial, const json_t *job, size_t index)
{
    return &g_array_index(trial->targets, Target,
                          row_number(row_item(job, "functions", index), "number"));
}

static void ask_job(gpointer data, guint item, Repo *repo)
{
    const Asked *asked = data;
    const json_t *job = json_array_get(asked->jobs, item);
    g_autofree char *text = json_dumps(job, 0);
    g_autofree char *output =
        subject_run_helper(target_of(asked->trial, job, 0)->subject, 0, asked->asking, text,
                           cancellable_of(asked->trial), NULL);
    g_autoptr(json_t) answers = output ? json_loads(output, 0, NULL) : NULL;

    for (size_t i = 0; i < row_count(job, "functions"); i++) {
        Target *target = target_of(asked->trial, job, i);

        json_decref(target->answer);
        target->answer =
            answers ? json_incref(json_array_get(answers, i))
                    : json_pack("{ss}", "refusal", "Its analysis crashed, or took too long.");
    }
}

gboolean trial_ask(Trial *trial, Asking asking, GError **error)
{
    g_autoptr(json_t) jobs = json_array();
    json_t *job = NULL;

    for (guint i = 0; i < trial->targets->len; i++) {
        const Target *target = &g_array_index(trial->targets, Target, i);

        if (target_is_refused(target))
            continue;
        if (!job || target_of(trial, job, 0)->subject != target->subject ||
            (asking != ASK_MUTANTS && row_count(job, "functions") == IN_A_QUESTION))
            json_array_append_new(
                jobs, job = json_pack("{ss s[]}", "folder", trial->scratch, "functions"));
        json_array_append_new(json_object_get(job, "functions"),
                              json_pack("{si si}", "index", target->index, "number", i));
    }
    return parallel_run(&(Parallel){ask_job, &(Asked){trial, asking, jobs}, json_array_size(jobs),
                                    1, NULL, trial->progress, 0, 1, TRUE},
                        error);
}

static gboolean write_changed(const Trial *trial, const Subject *subject, const char *opening,
                              GError **error)
{
    g_autoptr(GString) prologue = g_string_new(opening);
    g_autoptr(json_t) edits = json_array();
    g_autofree char *path = g_build_filename(trial->changed, subject->source->path, NULL);

    g_string_append_printf(prologue, "#ifndef FAGAN_FILE_%u\n#define FAGAN_FILE_%u\n",
                           g_str_hash(path), g_str_hash(path));
    for (guint i = 0; i < trial->targets->len; i++) {
        const Target *target = &g_array_index(trial->targets, Target, i);

        if (target->subject == subject) {
            g_string_append(prologue, row_text(target->answer, "prologue"));
            json_array_extend(edits, json_object_get(target->answer, "edits"));
        }
    }
    if (json_array_size(edits) == 0)
        return TRUE;
    g_autofree char *text = edits_apply(strrchr(path, '/') + 1, subject->source->text, edits,
                                        g_string_append(prologue, "#endif")->str);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, error);
}

gboolean trial_build(const Trial *trial, const char *preamble, const char *const *headers,
                     const char *what, GError **error)
{
    g_autoptr(GString) opening = g_string_new(preamble);
    g_autofree char *cause = g_strdup_printf(
        "The build fails with %s in the code. Leave the function that it names out of the scope.",
        what);

    for (; *headers; headers++) {
        g_autofree char *name = g_strconcat("/org/fagan/app/whitebox/runtime/", *headers, NULL);
        g_autoptr(GBytes) header = g_resources_lookup_data(name, 0, NULL);
        g_string_append(opening, g_bytes_get_data(header, NULL));
    }
    if (!check_out(trial, trial->changed, error))
        return FALSE;
    for (guint i = 0; i < trial->subjects->len; i++) {
        if (!write_changed(trial, trial->subjects->pdata[i], opening->str, error))
            return FALSE;
    }
    return trial_require(trial, run_in(trial, trial->changed, trial->request->build), cause, error);
}
