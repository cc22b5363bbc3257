/* Puts questions to `fagan-whitebox`, which may crash or hang without harm. */
#include "project/subjects.h"

#include "inspection/error.h"
#include "inspection/row.h"
#include "report/installation.h"

#include <unistd.h>

/* FAGAN_EXPLAIN_TIMEOUT is for a machine so slow that this is too little. */
static constexpr int PATIENCE = 3 * SOLVING_SECONDS;

char *subject_run_helper(const Subject *subject, int line, Asking asking, const char *job,
                         GCancellable *cancellable, GError **error)
{
    g_autoptr(GVariant) question = g_variant_ref_sink(
        g_variant_new("(i^aysi@as@a{ss}s)", asking, subject->root, subject->source->path, line,
                      subject->folders, subject->files, job));
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(question);
    g_autofree char *helper = installed_path(INSTALLED_PARTS, HELPER_FILE);
    const char *set = g_getenv("FAGAN_EXPLAIN_TIMEOUT");
    guint64 seconds = *job ? 4 * PATIENCE : PATIENCE;

    if (set)
        g_ascii_string_to_unsigned(set, 10, 1, G_MAXINT, &seconds, NULL);
    const Program program = {.arguments = (const char *const[]){helper, NULL},
                             .input = program_input_new(bytes),
                             .seconds = (int)seconds,
                             .cancellable = cancellable};
    char *output = program_run(&program, error);
    close(program.input);
    return output;
}

static const Function *function_named_on(const Scan *scan, int line)
{
    guint i = 0;

    while (i + 1 < scan->functions->len && scan_function(scan, i)->line != line)
        i++;
    return scan_function(scan, i);
}

/* The compiler's findings and the imported ones, in the order of their lines. */
static void complete(const Subject *subject, json_t *answer)
{
    const Function *function = function_named_on(subject->source->scan, row_number(answer, "line"));
    json_t *findings = json_array();
    size_t next = 0;

    for (size_t i = 0; i <= row_count(answer, "warnings"); i++) {
        json_t *warning = row_item(answer, "warnings", i);
        const int until = warning ? row_number(warning, "line") : function->last_line;

        for (; next < json_array_size(subject->imported) &&
               row_number(json_array_get(subject->imported, next), "line") <= until;
             next++) {
            if (row_number(json_array_get(subject->imported, next), "line") >= function->first_line)
                json_array_append_new(findings,
                                      json_deep_copy(json_array_get(subject->imported, next)));
        }
        json_object_update_new(warning,
                               json_pack("{ss ss}", "tool", "compiler", "level", "warning"));
        json_array_append(findings, warning);
    }
    json_object_del(answer, "warnings");
    json_object_update_new(answer, json_pack("{ss ss so}", "path", subject->source->path, "commit",
                                             subject->commit, "findings", findings));
}

json_t *subject_ask(const Subject *subject, int line, Asking asking, GCancellable *cancellable,
                    GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *output = subject_run_helper(subject, line, asking, "", cancellable, &failure);
    g_autoptr(json_t) answers = output ? json_loads(output, 0, NULL) : NULL;
    const char *refusal = row_text(json_array_get(answers, 0), "refusal");
    const char *name = function_named_on(subject->source->scan, line)->name;

    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    if (answers && !*refusal) {
        for (size_t i = 0; i < json_array_size(answers); i++)
            complete(subject, json_array_get(answers, i));
        return g_steal_pointer(&answers);
    }
    if (answers)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "“%s” cannot be explained. %s", name,
                    refusal);
    else if (g_error_matches(failure, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                    "A part of Fagan cannot be started. %s.", failure->message);
    else
        g_set_error(
            error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
            "The analysis of “%s” %s. Nothing is lost, and the function can still be inspected.",
            name,
            g_error_matches(failure, FAGAN_ERROR, FAGAN_ERROR_OFFLINE)
                ? "took too long, and was stopped"
                : "crashed");
    return NULL;
}
