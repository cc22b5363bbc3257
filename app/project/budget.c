/* Spends a budget of lines on the functions that deserve it most. */
#include "project/ranking.h"

#include "inspection/wording.h"

/* A function is quicker to turn to when its file is being read anyway. */
#define LINES_TO_TURN_NEARBY (LINES_TO_TURN / 2.0)

typedef struct {
    const SurveyRow *row;
    double worth;
} Bid;

static int best_first(gconstpointer a, gconstpointer b, gpointer unused)
{
    const Bid *one = a;
    const Bid *other = b;

    if (one->worth != other->worth)
        return one->worth < other->worth ? 1 : -1;
    return (one->row > other->row) - (one->row < other->row);
}

static gboolean is_candidate(const SurveyRow *row)
{
    return row->in->asked && row->status != STATUS_INSPECTED;
}

static gboolean is_too_long(const Survey *survey, const SurveyRow *row)
{
    return row->function->code_lines > survey->settings->policy.value[POLICY_MAX_LINES];
}

static void bid(GSequence *bids, const SurveyRow *row, double turning)
{
    const Bid offer = {row, row->risk / (row->function->code_lines + turning)};

    if (is_candidate(row))
        g_sequence_insert_sorted(bids, g_memdup2(&offer, sizeof offer), best_first, NULL);
}

/* Whether each row is chosen. */
static gboolean *choose(const Survey *survey, int lines)
{
    gboolean *chosen = g_new0(gboolean, survey->rows->len);
    g_autoptr(GSequence) bids = g_sequence_new(g_free);
    g_autoptr(GHashTable) opened = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < survey->rows->len; i++)
        bid(bids, survey_row(survey, i), LINES_TO_TURN);
    while (lines > 0 && !g_sequence_is_empty(bids)) {
        const SurveyRow *row = ((const Bid *)g_sequence_get(g_sequence_get_begin_iter(bids)))->row;
        const GArray *functions = row->in->functions;

        g_sequence_remove(g_sequence_get_begin_iter(bids));
        if (chosen[survey_index(survey, row)] || row->function->code_lines > lines ||
            is_too_long(survey, row))
            continue;
        chosen[survey_index(survey, row)] = TRUE;
        lines -= row->function->code_lines;
        if (!g_hash_table_add(opened, (gpointer)row->in))
            continue;
        const SurveyRow *first = row - (row->function - (const Function *)functions->data);
        for (guint i = 0; i < functions->len; i++)
            bid(bids, first + i, LINES_TO_TURN_NEARBY);
    }
    return chosen;
}

static guint best_rank(const GPtrArray *rows)
{
    guint best = G_MAXUINT;

    for (guint i = 0; i < rows->len; i++)
        best = MIN(best, ((const SurveyRow *)rows->pdata[i])->rank);
    return best;
}

static int riskiest_first(gconstpointer one, gconstpointer other)
{
    return best_rank(*(GPtrArray *const *)one) < best_rank(*(GPtrArray *const *)other) ? -1 : 1;
}

static int lines_chosen_in_file(const SurveyRow *first, const gboolean *chosen)
{
    int lines = 0;

    for (guint i = 0; i < first->in->functions->len; i++)
        lines += chosen[i] ? first[i].function->code_lines : 0;
    return lines;
}

/* Files come in the order of their paths, so neighbours meet. One is split only if it must be. */
GPtrArray *survey_propose(const Survey *survey, int lines)
{
    const int most = survey->settings->policy.value[POLICY_MAX_LINES];
    g_autofree gboolean *chosen = choose(survey, lines);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    int filled = 0;
    int coming = 0; /* the lines that should go into the same group as the next row */

    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = survey_row(survey, i);

        if (i == 0 || row->in != row[-1].in)
            coming = lines_chosen_in_file(row, chosen + i);
        if (!chosen[i])
            continue;
        if (groups->len == 0 || filled + MAX(coming, row->function->code_lines) > most) {
            g_ptr_array_add(groups, g_ptr_array_new());
            filled = 0;
        }
        g_ptr_array_add(groups->pdata[groups->len - 1], row);
        filled += row->function->code_lines;
        coming = 0;
    }
    g_ptr_array_sort(groups, riskiest_first);
    return groups;
}

char *survey_describe_too_long(const Survey *survey)
{
    g_autoptr(GPtrArray) rows = survey_order(survey, ORDER_RISK, TRUE, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < rows->len; i++) {
        const SurveyRow *row = rows->pdata[i];
        if (is_candidate(row) && is_too_long(survey, row))
            g_ptr_array_add(names, g_strconcat(row->in->file.path, ":", row->function->name, NULL));
    }
    if (names->len == 0)
        return NULL;
    g_autofree char *list = words_for_list(names);
    return g_strdup_printf("Too long for one inspection of %d lines, and so not proposed: %s.",
                           survey->settings->policy.value[POLICY_MAX_LINES], list);
}
