#include "whitebox/testing.h"

#include "inspection/row.h"
#include "whitebox/answers.h"
#include "whitebox/editable.h"
#include "whitebox/lowering.h"
#include "whitebox/mutants.h"
#include "whitebox/tally.h"

static constexpr guint MOST_STEPS = 2000;

static gboolean has_integer_parameter(const Routine *routine)
{
    for (guint i = 0; i < routine->variables->len; i++) {
        const Variable *variable = routine->variables->pdata[i];
        if (variable->storage == STORAGE_PARAMETER && variable->type.kind == TYPE_INTEGER)
            return TRUE;
    }
    return FALSE;
}

/* Searching the decisions finds where the parameters are compared. */
static json_t *suggest_classes(const Routine *routine)
{
    Machine *machine = machine_new(routine);
    json_t *answer = json_object();
    const gint64 share = (gint64)GAP_SECONDS * G_USEC_PER_SEC / 2;

    machine->probing = TRUE;
    machine->deadline = g_get_monotonic_time() + share;
    if (has_integer_parameter(routine))
        answer_decisions(machine, answer);
    machine->deadline += share;
    answer_classes(machine, answer);
    return json_object_get(answer, "classes");
}

static json_t *place(const Probing *probing, int number, const char *path, const char *classes_path)
{
    json_t *classes = suggest_classes(probing->routine);
    json_t *placed = probes_place(probing, number, path, classes);

    return placed && json_dump_file(classes, classes_path, 0) == 0
               ? placed
               : refusal("Its trace could not be written. Check the room for temporary files.");
}

static json_t *read_trace(const Probing *probing, const char *path, const char *classes_path)
{
    GMappedFile *file = g_mapped_file_new(path, FALSE, NULL);
    const FaganTrace *trace = file && g_mapped_file_get_length(file) == FAGAN_TRACE_BYTES
                                  ? (const FaganTrace *)g_mapped_file_get_contents(file)
                                  : NULL;

    if (!trace || trace->steps != probing->steps->len || trace->used > FAGAN_TRACE_BYTES)
        return refusal("The tests damaged its trace.");
    if (!trace->loaded)
        return refusal("No program that the tests ran holds it.");
    if (trace->differs)
        return refusal("An #if in it goes another way than Fagan read it: the build has several "
                       "configurations, or your compiler differs from clang. Build just one.");
    return coverage_answer(probing, trace, json_load_file(classes_path, 0, NULL));
}

static json_t *answer_for(const Unit *unit, const Function *function, Asking asking, int number,
                          const char *folder)
{
    const CXCursor cursor = unit_function(unit, function);
    g_autofree char *error = unit_error(unit, function);
    g_autofree char *path = g_strdup_printf("%s/%d.trace", folder, number);
    g_autofree char *classes_path = g_strdup_printf("%s/%d.classes", folder, number);

    if (clang_Cursor_isNull(cursor))
        return refusal(error ? error : "An #if leaves it out of the build.");
    const Routine *routine = routine_read(unit, function, cursor, TO_PROBE);
    if (routine->gap)
        return refusal(routine->gap);
    const Probing *probing = probing_new(unit, routine, cursor);
    const char *obstacle = edits_obstacle(unit, probing->body);
    if (obstacle || unit_macro(unit, (Stretch){probing->body.start, probing->body.start + 1}) ||
        unit->tokens.text[probing->body.end - 1] != '}')
        return refusal(obstacle ? obstacle : "A macro makes its braces.");
    if (asking == ASK_MUTANTS)
        return mutants_find(unit, cursor);
    if (probing->steps->len > MOST_STEPS)
        return refusal("It has more than 2,000 branches and calls. Split it.");
    return asking == ASK_PROBES ? place(probing, number, path, classes_path)
                                : read_trace(probing, path, classes_path);
}

json_t *answer_testing(Unit *unit, Asking asking, const json_t *job)
{
    json_t *answers = json_array();
    const gboolean parsed = unit_parse(unit, NULL);

    for (size_t i = 0; i < row_count(job, "functions"); i++) {
        const json_t *row = row_item(job, "functions", i);

        json_array_append_new(
            answers,
            parsed ? answer_for(unit, scan_function(unit->source->scan, row_number(row, "index")),
                                asking, row_number(row, "number"), row_text(job, "folder"))
                   : refusal("The compiler could not read its file."));
    }
    return answers;
}
