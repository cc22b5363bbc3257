/* Each decision's truth table with a smallest MC/DC set, and each relation's three orders. */
#include "whitebox/answers.h"
#include "whitebox/truth.h"

static constexpr int MOST_TRIES = 200000;

typedef struct {
    GArray *rows;
    GPtrArray *pairs; /* for each condition that has any, a GPtrArray of Rows in twos */
    guint fewest;
    int tries;
} Cover;

static void choose_pairs(Cover *cover, guint condition, guint size)
{
    if (size >= cover->fewest || ++cover->tries > MOST_TRIES)
        return;
    if (condition == cover->pairs->len) {
        cover->fewest = size;
        for (guint i = 0; i < cover->rows->len; i++)
            g_array_index(cover->rows, Row, i).best = g_array_index(cover->rows, Row, i).chosen > 0;
        return;
    }
    const GPtrArray *pairs = cover->pairs->pdata[condition];
    for (guint added = 0; added <= 2; added++) {
        for (guint i = 0; i < pairs->len; i += 2) {
            Row *one = pairs->pdata[i];
            Row *other = pairs->pdata[i + 1];

            if ((guint)(!one->chosen + !other->chosen) != added)
                continue;
            one->chosen++;
            other->chosen++;
            choose_pairs(cover, condition + 1, size + added);
            one->chosen--;
            other->chosen--;
        }
    }
}

/* Marks the best rows, and returns the conditions whose effect no two rows show. */
static json_t *find_cover(const Fork *fork, GArray *rows)
{
    Cover cover = {rows, g_ptr_array_new(), G_MAXUINT, 0};
    json_t *unshown = json_array();

    for (guint condition = 0; condition < fork->conditions->len; condition++) {
        GPtrArray *pairs = g_ptr_array_new();

        for (guint i = 0; i < rows->len * rows->len; i++) {
            Row *one = &g_array_index(rows, Row, i / rows->len);
            Row *other = &g_array_index(rows, Row, i % rows->len);
            if (shows_effect(one, other, condition)) {
                g_ptr_array_add(pairs, one);
                g_ptr_array_add(pairs, other);
            }
        }
        if (pairs->len)
            g_ptr_array_add(cover.pairs, pairs);
        else
            json_array_append_new(
                unshown, json_string(((const Node *)fork->conditions->pdata[condition])->text));
    }
    choose_pairs(&cover, 0, 0);
    return unshown;
}

static json_t *describe_decision(Machine *machine, const Fork *fork)
{
    g_autoptr(GArray) rows = truth_table_new(fork);
    json_t *conditions = json_array();
    json_t *table = json_array();

    for (guint i = 0; i < fork->conditions->len; i++)
        json_array_append_new(conditions,
                              json_string(((const Node *)fork->conditions->pdata[i])->text));
    json_t *decision = json_pack("{si ss so so}", "line", fork->line, "decision", fork->text,
                                 "conditions", conditions, "rows", table);
    if (rows->len > MOST_ROWS) {
        json_object_set_new(decision, "too_large", json_true());
        return decision;
    }
    for (guint i = 0; i < rows->len; i++) {
        Row *row = &g_array_index(rows, Row, i);
        const Witness witness = find_row(machine, fork, row);

        row->possible = witness.feasibility != INFEASIBLE;
        witness_add(table, json_pack("{ss sb}", "values", row->values, "outcome", row->outcome),
                    witness);
    }
    json_object_set_new(decision, "no_effect", find_cover(fork, rows));
    for (guint i = 0; i < rows->len; i++)
        json_object_set_new(json_array_get(table, i), "mcdc",
                            json_boolean(g_array_index(rows, Row, i).best));
    return decision;
}

void answer_decisions(Machine *machine, json_t *answer)
{
    const GPtrArray *forks = machine->routine->forks;
    json_t *decisions = answer_list(answer, "decisions");

    for (guint i = 0; i < forks->len; i++) {
        const Fork *fork = forks->pdata[i];
        if (fork->kind != FORK_VALUE && fork->conditions->len &&
            ((const Node *)fork->conditions->pdata[0])->reached &&
            expr_bare(fork->whole)->kind != EXPR_CONSTANT)
            json_array_append_new(decisions, describe_decision(machine, fork));
    }
}

void answer_relations(Machine *machine, json_t *answer)
{
    static const struct {
        const char *name;
        Operator op;
    } orders[] = {{"less", OP_LESS}, {"equal", OP_EQUAL}, {"greater", OP_GREATER}};
    json_t *rows = answer_list(answer, "relations");

    for (guint i = 0; i < machine->routine->nodes->len; i++) {
        const Node *node = routine_node(machine->routine, i);
        g_autoptr(GPtrArray) relations = node_relations(node);

        for (guint k = 0; k < 3 * relations->len; k++) {
            const Expr *relation = relations->pdata[k / 3];
            witness_add(rows,
                        json_pack("{si ss ss}", "line", node->line, "relation",
                                  relation->text ? relation->text : expr_spell(relation), "order",
                                  orders[k % 3].name),
                        find_or_rule_out(machine, &(Goal){.route = &(Waypoint){node, NULL},
                                                          .length = 1,
                                                          .op = orders[k % 3].op,
                                                          .watched = relation}));
        }
    }
}
