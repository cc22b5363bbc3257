#include "whitebox/truth.h"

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

GArray *truth_table_new(const Fork *fork)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autofree char *unvalued = g_strnfill(fork->conditions->len, '-');

    add_rows(fork->whole, unvalued, rows);
    return rows;
}

gboolean shows_effect(const Row *one, const Row *other, guint condition)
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

Witness find_row(Machine *machine, const Fork *fork, const Row *row)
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

static void note_relation(const Expr *expr, gpointer relations)
{
    if (expr->kind == EXPR_BINARY && expr->op >= OP_LESS && expr->op <= OP_AT_LEAST)
        g_ptr_array_add(relations, (gpointer)expr);
}

GPtrArray *node_relations(const Node *node)
{
    GPtrArray *relations = g_ptr_array_new();

    expr_each(node->reached ? node->expr : NULL, note_relation, relations);
    return relations;
}
