#include "project/ranking.h"

#include "inspection/wording.h"
#include "project/internal.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

static const Term orders[N_ORDERS] = {
    {"risk", N_("Risk")},
    {"name", N_("Function")},
    {"path", N_("File")},
    {"status", N_("Status")},
    {"complexity", N_("Complexity")},
    {"lines", N_("Lines")},
    {"cognitive", N_("Cognitive")},
    {"nesting", N_("Nesting")},
    {"comments", N_("Comments")},
    {"parameters", N_("Parameters")},
    {"returns", N_("Returns")},
    {"gotos", N_("Gotos")},
    {"calls", N_("Calls")},
    {"callers", N_("Callers")},
    {"changes", N_("Changes")},
    {"fixes", N_("Fixes")},
    {"untested", N_("Untested")},
};

const Terms order_terms = {"order", orders, N_ORDERS};

int row_figure(const SurveyRow *row, Order figure)
{
    const Function *function = row->function;
    const int figures[N_ORDERS] = {
        [ORDER_STATUS] = row->status,
        [ORDER_COMPLEXITY] = function->complexity,
        [ORDER_LINES] = function->code_lines,
        [ORDER_COGNITIVE] = function->cognitive,
        [ORDER_NESTING] = function->nesting,
        [ORDER_COMMENTS] = function->comment_lines,
        [ORDER_PARAMETERS] = function->parameters,
        [ORDER_RETURNS] = function->returns,
        [ORDER_GOTOS] = function->gotos,
        [ORDER_CALLS] = (int)function->n_calls,
        [ORDER_CALLERS] = row->callers,
        [ORDER_CHANGES] = row->activity.changes,
        [ORDER_FIXES] = row->activity.changes == UNSET ? UNSET : row->activity.fixes,
        [ORDER_UNTESTED] = row->tested == UNSET
                               ? UNSET
                               : (100 - row->tested) * MIN(function->complexity, G_MAXINT / 100),
    };

    return figures[figure];
}

static Surroundings sum_rows(const SurveyRow *rows, guint count)
{
    Surroundings sum = {0};

    for (guint i = 0; i < count; i++) {
        sum.weight += rows[i].activity.weight;
        sum.complexity += rows[i].function->complexity;
    }
    return sum;
}

static void set_risks(Survey *survey)
{
    const guint count = survey->rows->len;
    const Surroundings project = sum_rows(survey_row(survey, 0), count);
    Surroundings file = {0};
    double risk = 0;
    double lines = 0;

    for (guint i = 0; i < count; i++) {
        SurveyRow *row = survey_row(survey, i);

        if (i == 0 || row->in != row[-1].in)
            file = sum_rows(row, row->in->functions->len);
        risk += row->risk = risk_of(&row->activity, row->function, file, project);
        lines += row->function->code_lines + LINES_TO_TURN;
    }
    for (guint i = 0; i < count; i++) {
        SurveyRow *row = survey_row(survey, i);

        row->risk /= risk;
        row->score = row->risk * lines / (row->function->code_lines + LINES_TO_TURN);
    }
}

static int riskiest_first(gconstpointer a, gconstpointer b)
{
    const SurveyRow *one = *(SurveyRow *const *)a;
    const SurveyRow *other = *(SurveyRow *const *)b;

    return (one->score < other->score) - (one->score > other->score);
}

/* What is inspected goes last, but leaves the advice for the rest as it was. */
void survey_rank(Survey *survey)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_sized_new(survey->rows->len);
    double lines = 0;
    double riskier = 0;
    guint next[2] = {0}; /* the rank for a row that is not inspected, and for one that is */

    if (survey->rows->len == 0)
        return;
    set_risks(survey);
    for (guint i = 0; i < survey->rows->len; i++) {
        g_ptr_array_add(rows, survey_row(survey, i));
        lines += survey_row(survey, i)->function->code_lines;
        next[TRUE] += survey_row(survey, i)->status != STATUS_INSPECTED;
    }
    g_ptr_array_sort(rows, riskiest_first);
    for (guint i = 0; i < rows->len; i++) {
        SurveyRow *row = rows->pdata[i];
        const gboolean inspected = row->status == STATUS_INSPECTED;
        g_autofree char *required = survey_requirement(survey, row);
        const Kind advice = required ? KIND_FORMAL : risk_advice(riskier / lines);

        row->rank = next[inspected]++;
        row->advice = inspected ? UNSET : (int)advice;
        riskier += row->function->code_lines;
    }
}

/* A row with its key beside it, since fetching that for each comparison is most of a sort. */
typedef struct {
    const SurveyRow *row;
    const char *name; /* or else `key` orders it */
    gint64 key;
} Keyed;

static Keyed key_row(const Survey *survey, const SurveyRow *row, Order order)
{
    switch (order) {
    case ORDER_RISK:
        return (Keyed){row, .key = -(gint64)row->rank};
    case ORDER_NAME:
        return (Keyed){row, .name = row->function->name};
    case ORDER_PATH:
        return (Keyed){row, .key = row->in - (const SurveyFile *)survey->files->data};
    default:
        return (Keyed){row, .key = row_figure(row, order)};
    }
}

static int compare_keys(gconstpointer a, gconstpointer b, gpointer descending)
{
    const Keyed *one = descending ? b : a;
    const Keyed *other = descending ? a : b;

    return one->name ? g_ascii_strcasecmp(one->name, other->name)
                     : (one->key > other->key) - (one->key < other->key);
}

static gboolean has_words(const SurveyRow *row, GStrv words)
{
    while (*words &&
           (strcasestr(row->function->name, *words) || strcasestr(row->in->file.path, *words)))
        words++;
    return !*words;
}

GPtrArray *survey_order(const Survey *survey, Order order, gboolean descending, const char *search)
{
    g_autoptr(GArray) keyed = g_array_sized_new(FALSE, FALSE, sizeof(Keyed), survey->rows->len);
    g_auto(GStrv) words = g_strsplit_set(search ? search : "", " :", 0);
    GPtrArray *rows = g_ptr_array_sized_new(survey->rows->len);

    for (guint i = 0; i < survey->rows->len; i++) {
        const SurveyRow *row = survey_row(survey, i);

        if (row->in->asked && has_words(row, words)) {
            const Keyed item = key_row(survey, row, order);
            g_array_append_val(keyed, item);
        }
    }
    /* It is stable, so ties stay in file order. */
    g_array_sort_with_data(keyed, compare_keys, GINT_TO_POINTER(descending));
    for (guint i = 0; i < keyed->len; i++)
        g_ptr_array_add(rows, (gpointer)g_array_index(keyed, Keyed, i).row);
    return rows;
}

char *survey_why(const Survey *survey, const SurveyRow *row)
{
    g_autofree char *activity = activity_describe(&row->activity, survey->history_problem != NULL);
    const char *also = row->in->must_inspect ? "; policy names its path" : "";
    g_autofree char *tested =
        row->tested == UNSET ? g_strdup("") : g_strdup_printf("%d%% tested; ", row->tested);

    return g_strdup_printf("complexity %d; %s%s%s%s", row->function->complexity, tested, activity,
                           row->status == STATUS_CHANGED ? "; differs from what was inspected" : "",
                           row->waiver ? "; waived" : also);
}

char *survey_describe_inspected(const Survey *survey)
{
    double lines[STATUS_INSPECTED + 1] = {0};
    double all_lines = 0;
    double risk = 0;
    double all_risk = 0;

    for (guint i = 0; i < survey->rows->len; i++) {
        const SurveyRow *row = survey_row(survey, i);
        if (!row->in->asked)
            continue;
        lines[row->status] += row->function->code_lines;
        all_lines += row->function->code_lines;
        risk += row->status == STATUS_INSPECTED ? row->risk : 0;
        all_risk += row->risk;
    }
    if (lines[STATUS_INSPECTED] + lines[STATUS_REVIEWED] == 0)
        return g_strdup("None of this code is inspected.");
    g_autofree char *of_code = words_for_percent(lines[STATUS_INSPECTED], all_lines);
    g_autofree char *of_risk = words_for_percent(risk, all_risk);
    g_autofree char *reviewed = words_for_percent(lines[STATUS_REVIEWED], all_lines);
    g_autofree char *more = g_strdup_printf(" Reviewed: %s of the code.", reviewed);
    return g_strdup_printf("Inspected: %s of the code, and %s of the risk.%s", of_code, of_risk,
                           lines[STATUS_REVIEWED] > 0 ? more : "");
}

char *survey_requirement(const Survey *survey, const SurveyRow *row)
{
    const int most = survey->settings->policy.value[POLICY_MAX_COMPLEXITY];

    if (row->status == STATUS_INSPECTED || row->waiver)
        return NULL;
    if (row->function->complexity > most)
        return g_strdup_printf("complexity %d is above %d", row->function->complexity, most);
    return row->in->must_inspect ? g_strdup("policy names its path") : NULL;
}
