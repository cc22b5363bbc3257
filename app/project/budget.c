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

/* Every candidate bids once, and again for more when its file is opened. */
typedef struct {
    GArray *first; /* Bid, best first */
    guint next;
    GSequence *again; /* Bid */
} Auction;

static Bid bid_of(const SurveyRow *row, double turning)
{
    return (Bid){row, row->risk / (row->function->code_lines + turning)};
}

static void bid_again(const Auction *auction, const SurveyRow *opener)
{
    const GArray *functions = opener->in->functions;
    const SurveyRow *first = opener - (opener->function - (const Function *)functions->data);

    for (guint i = 0; i < functions->len; i++) {
        const Bid bid = bid_of(first + i, LINES_TO_TURN_NEARBY);

        if (is_candidate(bid.row))
            g_sequence_insert_sorted(auction->again, g_memdup2(&bid, sizeof bid), best_first, NULL);
    }
}

/* NULL once there are none. */
static const SurveyRow *take_best(Auction *auction)
{
    GSequenceIter *top = g_sequence_get_begin_iter(auction->again);
    const Bid *again = g_sequence_iter_is_end(top) ? NULL : g_sequence_get(top);
    const Bid *first = auction->next < auction->first->len
                           ? &g_array_index(auction->first, Bid, auction->next)
                           : NULL;

    if (again && (!first || best_first(again, first, NULL) < 0)) {
        const SurveyRow *row = again->row;
        g_sequence_remove(top);
        return row;
    }
    auction->next++;
    return first ? first->row : NULL;
}

/* Whether each row is chosen. */
static gboolean *choose(const Survey *survey, int lines)
{
    gboolean *chosen = g_new0(gboolean, survey->rows->len);
    g_autoptr(GArray) first = g_array_new(FALSE, FALSE, sizeof(Bid));
    g_autoptr(GSequence) again = g_sequence_new(g_free);
    g_autoptr(GHashTable) opened = g_hash_table_new(NULL, NULL);
    Auction auction = {first, 0, again};

    for (guint i = 0; i < survey->rows->len; i++) {
        const Bid bid = bid_of(survey_row(survey, i), LINES_TO_TURN);

        if (is_candidate(bid.row))
            g_array_append_val(first, bid);
    }
    g_array_sort_with_data(first, best_first, NULL);
    for (const SurveyRow *row; lines > 0 && (row = take_best(&auction));) {
        if (chosen[survey_index(survey, row)] || row->function->code_lines > lines ||
            is_too_long(survey, row))
            continue;
        chosen[survey_index(survey, row)] = TRUE;
        lines -= row->function->code_lines;
        if (g_hash_table_add(opened, (gpointer)row->in))
            bid_again(&auction, row);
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

static int lines_of(const GPtrArray *rows)
{
    int lines = 0;

    for (guint i = 0; i < rows->len; i++)
        lines += ((const SurveyRow *)rows->pdata[i])->function->code_lines;
    return lines;
}

static gboolean start_in_one_folder(const GPtrArray *one, const GPtrArray *other)
{
    g_autofree char *a = g_path_get_dirname(((const SurveyRow *)one->pdata[0])->in->file.path);
    g_autofree char *b = g_path_get_dirname(((const SurveyRow *)other->pdata[0])->in->file.path);

    return g_str_equal(a, b);
}

static int in_reading_order(gconstpointer a, gconstpointer b)
{
    const SurveyRow *one = *(SurveyRow *const *)a;
    const SurveyRow *other = *(SurveyRow *const *)b;

    return (one > other) - (one < other);
}

/* Each group, in the order of their paths, joins one a little before it that has room. */
static GPtrArray *join_groups(GPtrArray *taken, int most, gboolean within_folders)
{
    enum { NEARBY = 30 };
    g_autoptr(GPtrArray) groups = taken;
    GPtrArray *joined = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

    for (guint i = 0; i < groups->len; i++) {
        GPtrArray *group = groups->pdata[i];
        const int room = most - lines_of(group);
        GPtrArray *host = NULL;

        for (guint back = 1; !host && back <= MIN(joined->len, NEARBY); back++) {
            GPtrArray *other = joined->pdata[joined->len - back];
            if (lines_of(other) <= room && (!within_folders || start_in_one_folder(group, other)))
                host = other;
        }
        if (host)
            g_ptr_array_extend(host, group, NULL, NULL);
        else
            g_ptr_array_add(joined, g_ptr_array_ref(group));
    }
    return joined;
}

/* A file is split only if it must be. Files of one folder join first, and then whatever fits. */
GPtrArray *survey_propose(const Survey *survey, int lines)
{
    const int most = survey->settings->policy.value[POLICY_MAX_LINES];
    g_autofree gboolean *chosen = choose(survey, lines);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const SurveyFile *file = NULL;
    int filled = 0;

    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = survey_row(survey, i);

        if (!chosen[i])
            continue;
        if (row->in != file || filled + row->function->code_lines > most) {
            g_ptr_array_add(groups, g_ptr_array_new());
            file = row->in;
            filled = 0;
        }
        g_ptr_array_add(groups->pdata[groups->len - 1], row);
        filled += row->function->code_lines;
    }
    groups = join_groups(join_groups(groups, most, TRUE), most, FALSE);
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_sort(groups->pdata[i], in_reading_order);
    g_ptr_array_sort(groups, riskiest_first);
    return groups;
}

char *survey_describe_proposal(const Survey *survey, const GPtrArray *groups)
{
    int lines = 0;
    double risk = 0;

    if (groups->len == 0)
        return g_strdup("No function that is still to be inspected fits in that budget.");
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *rows = groups->pdata[i];
        lines += lines_of(rows);
        for (guint k = 0; k < rows->len; k++)
            risk += ((const SurveyRow *)rows->pdata[k])->risk;
    }
    g_autofree char *time = words_for_minutes(policy_minutes(&survey->settings->policy, lines));
    return g_strdup_printf(
        "%u inspection%s, of %d code line%s in all, with %.1f%% of the risk: about %s of "
        "preparation for each person, and as long in meetings.",
        groups->len, plural(groups->len), lines, plural(lines), 100 * risk, time);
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
