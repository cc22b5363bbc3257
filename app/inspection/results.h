/* What one tool's run of the tests showed of one file's text. docs/coverage.md has the fields. */
#pragma once

#include "inspection/inspection.h"
#include "metrics/source.h"

/* The tool of `cover` and `mutate`. */
#define OWN_TOOL "Fagan"

typedef enum { RESULT_COVERAGE, RESULT_MUTANTS, N_RESULT_KINDS } ResultKind;

extern const Terms result_kind_terms;

/* A branch is an outcome of a condition. `effects` are what the tool's own MC/DC asks for. */
typedef struct {
    gint64 count;
    gint64 line;
    gint32 branches;
    gint32 taken;
    gint32 effects;
    gint32 shown;
} LineCount;

typedef struct {
    /* "kind", "tool", "path", "text_hash", and "made" in microseconds; "build", "test" and
     * "commit", or "files". Unless it is imported coverage, "functions" has the "line" of each that
     * was tried. */
    json_t *row;
    GArray *lines; /* LineCount, in order */
    gboolean attached;
} Result;

Result *result_new(ResultKind kind, const char *tool, const Source *source, gint64 made);
void result_free(Result *result);

gint64 result_made(const Result *result);

/* An array that owns its Results. */
GPtrArray *result_array_new(void);

/* One row with its lines, which only has what is in those Functions; and back. */
json_t *result_to_json(const Result *result, const GPtrArray *functions);
Result *result_from_json(json_t *row);

/* Whether they are of one kind and tool, and if they were measured, by the same tests. */
gboolean results_go_together(const Result *one, const Result *other);

/* Takes over what an older one of the same text has about the functions that it did not try. */
void result_inherit(Result *result, const Result *older, const Source *source);

/* The function's row in "functions", or NULL. */
const json_t *result_tried(const Result *result, const Function *function);

/* Its LineCounts, as rows. */
json_t *result_lines(const Result *result, const Function *function);

/* The percentage of the function's counted lines that ran, or UNSET if none is counted. */
int lines_percent_run(const GArray *lines, const Function *function);

/* "figures" by name, each with "covered" and "total", and for mutants "survivors"; or else "why" it
 * is not measured. NULL if the result does not speak of the function. */
json_t *result_measure(const Result *result, const Function *function);

/* results-view.c: all that some Results, newest first, say of a function. `inspection` may be NULL.
 */
json_t *results_about(const GPtrArray *results, const Source *source, const Function *function,
                      const Inspection *inspection);

/* mutants.c */

typedef enum { MUTANT_UNTRIED, MUTANT_UNREACHED, MUTANT_SURVIVED, MUTANT_KILLED } MutantFate;

MutantFate mutant_fate(const json_t *mutant);

/* One of mutation-testing-elements as a row of "id", "line", "operator", "status", and its lines as
 * one, "before" and "after". NULL if it has no place in the text. */
json_t *mutant_read(const Source *source, const json_t *element);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)
