/* Each decision's truth table with a smallest MC/DC set, and each relation's three orders. */
#include "whitebox/answers.h"

static constexpr guint MOST_ROWS = 128;
static constexpr int MOST_TRIES = 200000;

typedef struct {
    char *values; /* T, F or - for each condition */
    gboolean outcome;
    gboolean possible;
    int chosen; /* by how many conditions */
    gboolean best;
} Row;

/* The ways to evaluate `expr`, after the values so far. */
static void add_rows(const Expr *expr, const char *values, GArray *rows)
{
    if (expr->kind == EXPR_CONSTANT || expr->kind == EXPR_CONDITION) {
        for (int truth = TRUE; truth >= FALSE; truth--) {
            const Row row = {.values = g_strdup(values), .outcome = truth};

            if (expr->kind == EXPR_CONDITION)
                row.values[expr->value] = truth ? 'T' : 'F';
            if (expr->kind == EXPR_CONDITION || truth == (expr->value != 0))
                g_array_append_val(rows, row);
        }
        return;
    }
    g_autoptr(GArray) firsts = g_array_new(FALSE, FALSE, sizeof(Row));
    add_rows(expr->left, values, firsts);
    for (guint i = 0; i < firsts->len && rows->len <= MOST_ROWS; i++) {
        Row first = g_array_index(firsts, Row, i);

        first.outcome ^= expr->op == OP_NOT;
        if (expr->op != OP_NOT && first.outcome == (expr->op == OP_AND))
            add_rows(expr->right, first.values, rows);
        else
            g_array_append_val(rows, first);
    }
}

static gboolean shows_effect(const Row *one, const Row *other, guint condition)
{
    if (!one->possible || !other->possible || one->outcome == other->outcome ||
        one->values[condition] != 'T' || other->values[condition] != 'F')
        return FALSE;
    for (guint i = 0; one->values[i]; i++) {
        if (i != condition && one->values[i] != other->values[i] && one->values[i] != '-' &&
            other->values[i] != '-')
            return FALSE;
    }
    return TRUE;
}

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

static Witness find_or_rule_out(Machine *machine, const Goal *goal)
{
    return search_rules_out(machine, goal) ? witness_new(INFEASIBLE, NULL)
                                           : search_for(machine, goal);
}

static Witness find_row(Machine *machine, const Fork *fork, const Row *row)
{
    g_autoptr(GArray) route = g_array_new(FALSE, FALSE, sizeof(Waypoint));
    g_autoptr(GHashTable) barred = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < fork->conditions->len; i++) {
        const Node *node = fork->conditions->pdata[i];
        const Waypoint waypoint = {node, node_edge(node, row->values[i] == 'F')};

        g_hash_table_add(barred, (gpointer)node);
        if (row->values[i] != '-')
            g_array_append_val(route, waypoint);
    }
    return find_or_rule_out(machine, &(Goal){.route = (const Waypoint *)route->data,
                                             .length = (int)route->len,
                                             .barred = barred});
}

static json_t *describe_decision(Machine *machine, const Fork *fork)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autofree char *unvalued = g_strnfill(fork->conditions->len, '-');
    json_t *conditions = json_array();
    json_t *table = json_array();

    for (guint i = 0; i < fork->conditions->len; i++)
        json_array_append_new(conditions,
                              json_string(((const Node *)fork->conditions->pdata[i])->text));
    add_rows(fork->whole, unvalued, rows);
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

static void note_relation(const Expr *expr, gpointer relations)
{
    if (expr->kind == EXPR_BINARY && expr->op >= OP_LESS && expr->op <= OP_AT_LEAST)
        g_ptr_array_add(relations, (gpointer)expr);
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
        g_autoptr(GPtrArray) relations = g_ptr_array_new();

        expr_each(node->reached ? node->expr : NULL, note_relation, relations);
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
