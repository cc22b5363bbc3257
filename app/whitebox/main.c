/* `fagan-whitebox`: the only user of libclang and Z3, so that neither can harm its caller. */
#include "whitebox/answers.h"
#include "whitebox/lowering.h"
#include "whitebox/question.h"
#include "whitebox/testing.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static constexpr gsize STACK_BYTES = 512 << 20; /* a path is as deep as it is long */

/* Each kind has its share of the time, and of what the earlier ones left. */
static void answer_cases(Machine *machine, const Unit *unit, json_t *answer)
{
    static void (*const kinds[])(Machine *, json_t *) = {answer_decisions, answer_relations,
                                                         answer_loops, answer_classes};
    const gint64 deadline = machine->deadline;

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        machine->deadline =
            deadline - (gint64)(G_N_ELEMENTS(kinds) - 1 - i) * SOLVING_SECONDS * G_USEC_PER_SEC / 6;
        kinds[i](machine, answer);
    }
    answer_contract(machine->routine, unit, answer);
}

static void solve(const Unit *unit, const Routine *routine, Asking asking, json_t *answer)
{
    Machine *machine = machine_new(routine);

    if (asking == ASK_PATHS) {
        answer_basis(machine, answer);
    } else if (asking == ASK_EVERY_PATH) {
        answer_every_path(machine, answer);
    } else if (asking == ASK_FLOW) {
        answer_pairs(routine, answer);
        answer_anomalies(machine, answer);
    } else {
        answer_cases(machine, unit, answer);
    }
}

/* Warnings beside an error are mostly its echoes. */
static json_t *explain(const Unit *unit, const Function *function, Asking asking)
{
    const gboolean to_solve = asking != ASK_GRAPH && asking != ASK_EVERY_GRAPH;
    const CXCursor cursor = unit_function(unit, function);

    if (clang_Cursor_isNull(cursor)) {
        g_autofree char *error = unit_error(unit, function);
        return refusal(error ? error
                             : "The compiler finds no function there. A compile_commands.json from "
                               "a build that has it would help.");
    }
    const Routine *routine = routine_read(unit, function, cursor, to_solve ? TO_SOLVE : TO_DRAW);
    if (to_solve && routine_complexity(routine) > MOST_SOLVED_COMPLEXITY)
        return refusal(g_strdup_printf(
            "Its complexity is %d, and Fagan works out paths only up to %d. Split it.",
            routine_complexity(routine), MOST_SOLVED_COMPLEXITY));
    json_t *answer = routine_describe(routine);
    json_object_update_new(answer,
                           json_pack("{ss? ss? sb so?}", "compile_commands", unit->database,
                                     "remark", unit->remark, "forced", unit->forced, "warnings",
                                     routine->gap ? NULL : unit_warnings(unit, function)));
    if (to_solve)
        solve(unit, routine, asking, answer);
    return answer;
}

/* The function that was asked for comes first. */
static gpointer answer_question(gpointer question)
{
    const char *root = NULL;
    const char *path = NULL;
    const char *job = NULL;
    GVariant *folders = NULL;
    GVariant *files = NULL;
    int asking = 0;
    int line = 0;

    g_variant_get(question, "(i^&ay&si@as@a{ss}&s)", &asking, &root, &path, &line, &folders, &files,
                  &job);
    Unit *unit = g_variant_n_children(files) ? unit_new(root, path, folders, files) : NULL;
    const Scan *scan = unit ? unit->source->scan : NULL;
    if (scan && asking >= ASK_PROBES)
        return answer_testing(unit, asking, json_loads(job, 0, NULL));
    const Function *function = NULL;
    for (guint i = 0; scan && !function && i < scan->functions->len; i++)
        function = scan_function(scan, i)->line == line ? scan_function(scan, i) : NULL;
    if (!function || !unit_parse(unit, function))
        return json_pack("[o]", refusal("The compiler could not read its file."));
    json_t *answers = json_pack("[o]", explain(unit, function, asking));
    for (guint i = 0; asking == ASK_EVERY_GRAPH && i < scan->functions->len; i++) {
        if (scan_function(scan, i) != function &&
            !clang_Cursor_isNull(unit_function(unit, scan_function(scan, i))))
            json_array_append_new(answers, explain(unit, scan_function(scan, i), ASK_GRAPH));
    }
    return answers;
}

int main(void)
{
    GMappedFile *input =
        isatty(STDIN_FILENO) ? NULL : g_mapped_file_new_from_fd(STDIN_FILENO, FALSE, NULL);
    pthread_attr_t roomy;
    pthread_t thread;
    void *answers = NULL;

    if (!input) {
        (void)fputs("This is a part of Fagan. Use “fagan graph”.\n", stderr);
        return 2;
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    pthread_attr_init(&roomy);
    pthread_attr_setstacksize(&roomy, STACK_BYTES);
    if (pthread_create(&thread, &roomy, answer_question,
                       g_variant_new_from_bytes(G_VARIANT_TYPE(QUESTION_FORM),
                                                g_mapped_file_get_bytes(input), FALSE)) == 0)
        pthread_join(thread, &answers);
    _exit(!answers || json_dumpf(answers, stdout, JSON_COMPACT) != 0 || fflush(stdout) != 0);
}
