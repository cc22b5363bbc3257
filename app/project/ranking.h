/* What is asked of a survey: its rows in some order, why each stands where it does, how much is
 * inspected, what to inspect in the time there is, and what policy still requires. */
#pragma once

#include "project/survey.h"

/* Those from ORDER_COMPLEXITY on are figures, which every row has a number for. */
typedef enum {
    ORDER_RISK,
    ORDER_NAME,
    ORDER_PATH,
    ORDER_STATUS,
    ORDER_COMPLEXITY,
    ORDER_LINES,
    ORDER_COGNITIVE,
    ORDER_NESTING,
    ORDER_COMMENTS,
    ORDER_PARAMETERS,
    ORDER_RETURNS,
    ORDER_GOTOS,
    ORDER_CALLS,
    ORDER_CALLERS,
    ORDER_CHANGES,
    ORDER_FIXES,
    ORDER_UNTESTED, /* complexity, times the percentage of its lines that no test ran */
    N_ORDERS,
} Order;

extern const Terms order_terms;

/* UNSET if it is not measured. */
int row_figure(const SurveyRow *row, Order figure);

/* The rows that were asked about and whose name or path has every word of `search`, in any letter
 * case. The array borrows them. */
GPtrArray *survey_order(const Survey *survey, Order order, gboolean descending, const char *search);

/* "complexity 28; changed 14 times this year, 3 of them fixes" */
char *survey_why(const Survey *survey, const SurveyRow *row);

/* "Inspected: 12% of the code, and 30% of the risk." Of the rows that were asked about. */
char *survey_describe_inspected(const Survey *survey);

/* Why policy wants this function inspected, or NULL if it does not, or has what it wants. */
char *survey_requirement(const Survey *survey, const SurveyRow *row);

/* budget.c: the functions that most deserve that many code lines of reading, in sittings that
 * policy allows. An array of arrays that borrow SurveyRows, each in reading order. */
GPtrArray *survey_propose(const Survey *survey, int lines);

/* Its size, its share of the risk and its cost, as a sentence. */
char *survey_describe_proposal(const Survey *survey, const GPtrArray *groups);

/* Names the functions that no proposal holds, because each is longer than a sitting; or NULL. */
char *survey_describe_too_long(const Survey *survey);

/* check.c: what stands in the way of a release. */
typedef struct {
    Survey *survey;
    GPtrArray *wanting; /* SurveyRow: policy requires it, and it is neither inspected nor waived */

    /* SurveyFile, with only a path and a problem: it may hide what policy requires, and is neither
     * inspected nor waived whole. */
    GPtrArray *unmeasured;
    GPtrArray *unmatched; /* char *: must_inspect patterns that name no file */
    GPtrArray *remarks;   /* sentences that the user should read */
} Check;

/* With the request's `since`, only the functions and files that are new or changed since then. */
Check *project_check(Project *project, const Request *request, GError **error);
void check_free(Check *check);

/* If not, the error says what to do. */
gboolean check_passes(const Check *check, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Check, check_free)
