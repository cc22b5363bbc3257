/* Coverage of statements, decisions and conditions. */
#include "whitebox/answers.h"
#include "whitebox/tally.h"
#include "whitebox/truth.h"

#include "inspection/row.h"

#define IN_A_MACRO "it is in a macro, where no probe can go"

static Witness seek_node(const Tally *tally, const Node *node, const Edge *edge)
{
    return tally_seek(tally, (Goal){.route = &(Waypoint){node, edge}, .length = 1});
}

static guint64 *count_nodes(const Tally *tally)
{
    guint64 *counts = g_new0(guint64, tally->probing->routine->nodes->len);

    for (guint i = 0; i < tally->probing->steps->len; i++) {
        const GPtrArray *sure = probing_step(tally->probing, i)->sure;
        for (guint k = 0; k < sure->len; k++)
            counts[((const Node *)sure->pdata[k])->id] += tally->counts[i];
    }
    return counts;
}

/* A line with several statements has the count of the most frequent. */
static void count_line(const Tally *tally, int line, guint64 count)
{
    json_t *lines = json_object_get(tally->answer, "lines");
    json_t *last = json_array_get(lines, json_array_size(lines) - 1);

    if (row_number(last, "line") != line)
        json_array_append_new(lines,
                              json_pack("{si sI}", "line", line, "count", (json_int_t)count));
    else if ((guint64)json_integer_value(json_object_get(last, "count")) < count)
        json_object_set_new(last, "count", json_integer((json_int_t)count));
}

/* Without the statements within it. */
static char *heading_of(const Node *node)
{
    enum { MOST = 60 };
    g_autofree char *start = g_strchomp(g_strndup(node->statement, strcspn(node->statement, "{")));
    g_autofree char *cut = g_utf8_substring(start, 0, MIN(g_utf8_strlen(start, -1), MOST));

    return g_strconcat(cut, strlen(cut) < strlen(start) ? "…" : "", NULL);
}

void cover_statements(const Tally *tally)
{
    const Probing *probing = tally->probing;
    const Routine *routine = probing->routine;
    g_autofree guint64 *counts = count_nodes(tally);

    count_line(tally, routine->entry->line, tally->counts[0]);
    if (tally->counts[0])
        tally_hit(tally, COVER_FUNCTION);
    else
        tally_gap(tally, COVER_FUNCTION, seek_node(tally, routine->entry, NULL),
                  routine->entry->line, "%s was never called", routine->function->name);
    for (guint i = 0; i < routine->nodes->len; i++) {
        const Node *node = routine_node(routine, i);

        if (!node->statement || !probing->live[i])
            continue;
        g_autofree char *heading = heading_of(node);
        if (probing->unsure[i] && !counts[i]) {
            tally_omit(tally, node->line, heading,
                       "a macro decides whether it runs; in braces, it would be measured");
            continue;
        }
        count_line(tally, node->line, counts[i]);
        if (counts[i])
            tally_hit(tally, COVER_STATEMENT);
        else
            tally_gap(tally, COVER_STATEMENT, seek_node(tally, node, NULL), node->line,
                      "`%s` was never run", heading);
    }
}

static void cover_switch(const Tally *tally, const Node *site)
{
    static const Criterion others[] = {COVER_CONDITION, COVER_DECISION_CONDITION, COVER_MULTIPLE};

    for (guint i = 0; i < site->out->len; i++) {
        const Edge *edge = node_edge(site, i);
        const gboolean taken = tally->counts[tally->probing->first_step[site->id] + i] > 0;
        const Witness witness = taken ? (Witness){} : seek_node(tally, site, edge);

        if (taken)
            tally_hit(tally, COVER_DECISION);
        else
            tally_gap(tally, COVER_DECISION, witness, site->line, "`%s` never took %s%s",
                      site->text, edge->low ? "case " : "its ", edge->label);
        for (gsize k = 0; k < G_N_ELEMENTS(others); k++) {
            if (taken)
                tally_hit(tally, others[k]);
            else
                tally_miss(tally, others[k], witness);
        }
    }
}

static gboolean came_out(const Tally *tally, const Fork *fork, int verdict)
{
    for (guint i = 0; i < tally->probing->steps->len; i++) {
        const Step *step = probing_step(tally->probing, i);
        if (step->site->fork == fork && step->verdict == verdict && tally->counts[i])
            return TRUE;
    }
    return FALSE;
}

/* Where it leads may be reached in other ways too, such as by a break. */
static Witness seek_outcome(const Tally *tally, const Fork *fork, int verdict)
{
    Witness found = witness_new(INFEASIBLE, NULL);

    for (guint i = 0; i < tally->probing->steps->len && found.feasibility != FEASIBLE; i++) {
        const Step *step = probing_step(tally->probing, i);
        const Witness own = step->site->fork == fork && step->verdict == verdict
                                ? seek_node(tally, step->site, step->edge)
                                : found;

        found = own.feasibility == INFEASIBLE ? found : own;
    }
    return found;
}

static void cover_outcomes(const Tally *tally, const Fork *fork)
{
    for (int truth = TRUE; truth >= FALSE; truth--) {
        const gboolean seen = came_out(tally, fork, truth);
        const Witness witness = seen ? (Witness){} : seek_outcome(tally, fork, truth);

        if (seen) {
            tally_hit(tally, COVER_DECISION);
            tally_hit(tally, COVER_DECISION_CONDITION);
            continue;
        }
        tally_gap(tally, COVER_DECISION, witness, fork->line, "`%s` was never %s", fork->text,
                  truth ? "true" : "false");
        tally_miss(tally, COVER_DECISION_CONDITION, witness);
    }
}

/* The outcomes of a decision's only condition are the decision's, and are told there. */
static void cover_condition(const Tally *tally, const Node *site)
{
    const unsigned long long *counts = &tally->counts[tally->probing->first_step[site->id]];
    const gboolean alone = site->fork->conditions->len == 1;

    json_array_append_new(json_object_get(tally->answer, "conditions"),
                          json_pack("{si ss sI sI}", "line", site->line, "condition", site->text,
                                    "true", (json_int_t)counts[0], "false", (json_int_t)counts[1]));
    for (guint i = 0; i < 2; i++) {
        const Witness witness =
            counts[i] ? (Witness){} : seek_node(tally, site, node_edge(site, i));

        if (counts[i])
            tally_hit(tally, COVER_CONDITION);
        else if (alone)
            tally_miss(tally, COVER_CONDITION, witness);
        else
            tally_gap(tally, COVER_CONDITION, witness, site->line, "`%s` was never %s", site->text,
                      i ? "false" : "true");
        if (!alone && counts[i])
            tally_hit(tally, COVER_DECISION_CONDITION);
        else if (!alone)
            tally_miss(tally, COVER_DECISION_CONDITION, witness);
    }
}

static void note_value(const FaganState *from, const Step *step, gpointer values)
{
    guint index = 0;

    g_ptr_array_find(step->site->fork->conditions, step->site, &index);
    ((char *)values)[index] = *step->edge->label;
}

/* A constant has no value in the trace, and rules out the rows in which it has the other. */
static gboolean drop_constants(const Tally *tally, const Fork *fork, Row *row)
{
    for (guint i = 0; i < fork->conditions->len; i++) {
        const Node *node = fork->conditions->pdata[i];

        if (row->values[i] == '-' || is_site(tally->probing, node))
            continue;
        if (node_edge(node, row->values[i] == 'F')->never)
            return FALSE;
        row->values[i] = '-';
    }
    return TRUE;
}

/* Here a row is `chosen` if it was seen. */
static GArray *rows_seen(const Tally *tally, const Fork *fork)
{
    GArray *rows = truth_table_new(fork);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < tally->moves->len; i++) {
        const Move move = g_array_index(tally->moves, Move, i);

        if (move.step->site->fork != fork || move.step->verdict == UNSETTLED)
            continue;
        char *values = g_strnfill(fork->conditions->len, '-');
        each_condition_of(tally, move, note_value, values);
        g_hash_table_add(seen, values);
    }
    for (guint i = 0; i < rows->len; i++) {
        Row *row = &g_array_index(rows, Row, i);

        row->possible = drop_constants(tally, fork, row);
        row->chosen = row->possible && g_hash_table_contains(seen, row->values);
    }
    return rows;
}

static char *words_for_row(const Fork *fork, const Row *row)
{
    GString *words = g_string_new(NULL);

    for (guint i = 0; i < fork->conditions->len; i++) {
        if (row->values[i] != '-')
            g_string_append_printf(words, "%s`%s` %s", words->len ? ", " : "",
                                   ((const Node *)fork->conditions->pdata[i])->text,
                                   row->values[i] == 'T' ? "true" : "false");
    }
    return g_string_free(words, FALSE);
}

static void cover_rows(const Tally *tally, const Fork *fork, GArray *rows, Witness *witnesses)
{
    for (guint i = 0; i < rows->len; i++) {
        Row *row = &g_array_index(rows, Row, i);

        if (row->chosen)
            tally_hit(tally, COVER_MULTIPLE);
        if (row->chosen || !row->possible)
            continue;
        witnesses[i] = tally_may_solve(tally) ? find_row(tally->machine, fork, row)
                                              : witness_new(UNKNOWN, OUT_OF_TIME);
        row->possible = witnesses[i].feasibility != INFEASIBLE;
        if (fork->conditions->len == 1)
            tally_miss(tally, COVER_MULTIPLE, witnesses[i]);
        else
            tally_gap(tally, COVER_MULTIPLE, witnesses[i], fork->line, "This was never tried: %s",
                      words_for_row(fork, row));
    }
}

/* The inputs are for a row that is missing, from the pair that lacks the fewest. */
static void cover_effect(const Tally *tally, const Fork *fork, const GArray *rows,
                         const Witness *witnesses, guint condition)
{
    const Node *site = fork->conditions->pdata[condition];
    Witness witness = witness_new(INFEASIBLE, NULL);
    int most = -1;

    for (guint i = 0; i < rows->len * rows->len; i++) {
        const Row *one = &g_array_index(rows, Row, i / rows->len);
        const Row *other = &g_array_index(rows, Row, i % rows->len);

        if (shows_effect(one, other, condition) && one->chosen + other->chosen > most) {
            most = one->chosen + other->chosen;
            witness = witnesses[one->chosen ? i % rows->len : i / rows->len];
        }
    }
    if (most == 2)
        tally_hit(tally, COVER_MCDC);
    else if (fork->conditions->len == 1)
        tally_miss(tally, COVER_MCDC, witness);
    else
        tally_gap(tally, COVER_MCDC, witness, site->line,
                  "`%s` was never seen to decide `%s` by itself", site->text, fork->text);
}

static const char *cover_vectors(const Tally *tally, const Fork *fork)
{
    g_autoptr(GArray) rows = rows_seen(tally, fork);
    g_autofree Witness *witnesses = g_new0(Witness, rows->len);

    if (rows->len > MOST_ROWS)
        return "a decision has too many combinations of conditions";
    cover_rows(tally, fork, rows, witnesses);
    for (guint i = 0; i < fork->conditions->len; i++) {
        if (is_site(tally->probing, fork->conditions->pdata[i]))
            cover_effect(tally, fork, rows, witnesses, i);
    }
    return NULL;
}

static void omit_the_unseen(const Tally *tally)
{
    const Routine *routine = tally->probing->routine;

    for (guint i = 0; i < routine->nodes->len; i++) {
        const Node *node = routine_node(routine, i);
        g_autofree char *what =
            node->macro ? g_strconcat("the decisions of ", node->macro, NULL) : NULL;

        if (tally->probing->live[i] && node_branches(node) && !decision_at(tally->probing, node))
            tally_omit(tally, node->line, what ? what : node->text,
                       what ? IN_A_MACRO : "it is written so that no probe can go there");
    }
}

void cover_decisions(const Tally *tally)
{
    const Probing *probing = tally->probing;
    const char *vectorless = tally->trace->full ? tally->pathless : NULL;

    omit_the_unseen(tally);
    for (guint i = 0; i < probing->steps->len; i++) {
        const Node *site = probing_step(probing, i)->site;

        if (probing->first_step[site->id] == (int)i && decision_at(probing, site))
            (site->kind == NODE_SWITCH ? cover_switch : cover_condition)(tally, site);
    }
    for (guint i = 0; i < probing->decisions->len; i++) {
        if (((const Fork *)probing->decisions->pdata[i])->kind != FORK_SWITCH)
            cover_outcomes(tally, probing->decisions->pdata[i]);
    }
    for (guint i = 0; i < probing->decisions->len && !vectorless; i++) {
        if (((const Fork *)probing->decisions->pdata[i])->kind != FORK_SWITCH)
            vectorless = cover_vectors(tally, probing->decisions->pdata[i]);
    }
    if (vectorless) {
        tally_give_up(tally, COVER_MCDC, vectorless);
        tally_give_up(tally, COVER_MULTIPLE, vectorless);
    }
}
