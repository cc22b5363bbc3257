/* Equivalence classes and their boundary values, for each parameter and for the result. */
#include "whitebox/answers.h"
#include "whitebox/events.h"

static constexpr guint MOST_CLASSES = 64; /* of one subject */

typedef struct {
    Machine *machine;
    json_t *rows;
    const char *subject;
    Goal goal;
    const char *within; /* the class, as C about VALUE; NULL if that is just its value */
    const Node *use;    /* of the parameter, which a test of it should reach; or NULL */
} Partition;

static const Node *first_use(const GPtrArray *events, const Variable *parameter)
{
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        if (event->variable == parameter && event->kind == EVENT_USE)
            return event->node;
    }
    return NULL;
}

static Witness find_value(const Partition *partition, Operator op, const Expr *bound)
{
    Goal goal = partition->goal;

    goal.op = op;
    goal.bound = bound;
    if (partition->use) {
        Goal using = goal;

        using.route = &(Waypoint){partition->use, NULL};
        using.hasty = TRUE;
        const Witness witness = search_for(partition->machine, &using);
        if (witness.feasibility == FEASIBLE)
            return witness;
    }
    return search_for(partition->machine, &goal);
}

/* As C, for a probe in which VALUE is the subject. */
static char *spell_test(Type type, const char *op, gint64 value)
{
    if (type.kind == TYPE_POINTER)
        return g_strdup_printf("VALUE %s 0", op);
    return g_strdup_printf("VALUE %s (%s long long)0x%" G_GINT64_MODIFIER "xULL", op,
                           type.is_signed ? "signed" : "unsigned", value);
}

static void add_row(const Partition *partition, const char *class, const char *value,
                    const char *role, const char *test, Witness witness)
{
    json_t *row = json_pack("{ss ss ss? ss}", "subject", partition->subject, "class", class,
                            "value", value, "role", role);

    if (partition->machine->probing)
        json_object_set_new(row, "probe",
                            json_pack("{si ss ss}", "node", partition->goal.route->node->id,
                                      "value", test, "class",
                                      partition->within ? partition->within : test));
    witness_add(partition->rows, row, witness);
}

static void add_value(const Partition *partition, const char *class, Type type, gint64 value,
                      const char *role)
{
    g_autofree char *text = type_spell(type, value);

    add_row(partition, class, text, role, spell_test(type, "==", value),
            find_value(partition, OP_EQUAL, expr_constant(type, value)));
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static void add_start(GArray *starts, gint64 start, gint64 least, gint64 most)
{
    if (start > least && start <= most)
        g_array_append_val(starts, start);
}

/* The values at which a class starts. A test for zero that is not written as one counts too. */
static GArray *starts_new(const Machine *machine, const Variable *parameter, gint64 least,
                          gint64 most)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GList) cuts = g_hash_table_get_values(machine->cuts);

    g_array_append_val(starts, least);
    for (const GList *each = cuts; each; each = each->next) {
        const Expr *cut = each->data;

        if (cut->left->variable != parameter || cut->right->kind != EXPR_CONSTANT)
            continue;
        if (cut->op != OP_GREATER && cut->op != OP_AT_MOST)
            add_start(starts, cut->right->value, least, most);
        if (cut->op != OP_LESS && cut->op != OP_AT_LEAST && cut->right->value < most)
            add_start(starts, cut->right->value + 1, least, most);
    }
    g_array_sort(starts, compare_numbers);
    return starts;
}

static char *name_range(gint64 low, gint64 high, gboolean first, gboolean last)
{
    if (low == high)
        return g_strdup_printf("%" G_GINT64_FORMAT, low);
    if (first && last)
        return g_strdup("any");
    if (first || last)
        return g_strdup_printf("%" G_GINT64_FORMAT " or %s", first ? high : low,
                               first ? "less" : "more");
    return g_strdup_printf("%" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, low, high);
}

static void add_range(const Partition *whole, Type type, gint64 low, gint64 high, gboolean first,
                      gboolean last)
{
    g_autofree char *class = name_range(low, high, first, last);
    const guint64 width = (guint64)high - (guint64)low;
    const gint64 step = (gint64)MIN(width / 2, 10);
    Partition range = *whole;
    const Partition *partition = &range;

    range.within = g_strjoin(" && ", spell_test(type, ">=", low),
                             last ? NULL : spell_test(type, "<=", high), NULL);
    add_value(partition, class, type, low, first ? "least of its type" : "boundary");
    if (width > 1)
        add_value(partition, class, type,
                  first && last ? step
                                : (first ? high - step : low + (last ? step : (gint64)(width / 2))),
                  "typical");
    if (width > 0 && (type.is_signed || type.bits < 64 || !last))
        add_value(partition, class, type, high, last ? "greatest of its type" : "boundary");
}

static void add_ranges(const Partition *partition, const Variable *parameter)
{
    const Type type = parameter->type;
    const gint64 most = (gint64)(G_MAXUINT64 >> (64 - MIN(type.bits - type.is_signed, 63)));
    g_autoptr(GArray) starts =
        starts_new(partition->machine, parameter, type.is_signed ? -most - 1 : 0, most);

    for (guint i = 0; i < starts->len && i < 2 * MOST_CLASSES; i++) {
        const gboolean last = i + 1 == starts->len;
        const gint64 low = g_array_index(starts, gint64, i);

        if (last || g_array_index(starts, gint64, i + 1) > low)
            add_range(partition, type, low, last ? most : g_array_index(starts, gint64, i + 1) - 1,
                      i == 0, last);
    }
}

static void add_values(const Partition *partition, Type type)
{
    if (type.kind == TYPE_POINTER) {
        add_value(partition, "null", type, 0, "only");
        add_row(partition, "not null", NULL, "typical", spell_test(type, "!=", 0),
                find_value(partition, OP_UNEQUAL, expr_constant(type, 0)));
    }
    for (int truth = FALSE; type.is_bool && truth <= TRUE; truth++)
        add_value(partition, truth ? "true" : "false", type, truth, "only");
    for (guint i = 0; type.enumerators && i < MIN(type.enumerators->len, MOST_CLASSES); i++)
        add_value(partition, g_array_index(type.enumerators, Enumerator, i).name, type,
                  g_array_index(type.enumerators, Enumerator, i).value, "only");
}

/* Where a parameter is compared with another, it is below it, equal to it or above it. */
static void add_comparisons(const Partition *partition, const Variable *parameter)
{
    const GPtrArray *variables = partition->machine->routine->variables;
    g_autoptr(GList) cuts = g_hash_table_get_values(partition->machine->cuts);

    for (guint i = 0; i < variables->len; i++) {
        const GList *each = cuts;

        while (each && (((const Expr *)each->data)->left->variable != parameter ||
                        ((const Expr *)each->data)->right->variable != variables->pdata[i]))
            each = each->next;
        for (int k = 0; each && k < 3; k++) {
            const Operator op = (const Operator[]){OP_LESS, OP_EQUAL, OP_GREATER}[k];
            const Expr *cut = each->data;
            add_row(partition, expr_spell(expr_binary(op, int_type, cut->left, cut->right)), NULL,
                    op == OP_EQUAL ? "boundary" : "typical",
                    g_strdup_printf("VALUE %s %s", (const char *[]){"<", "==", ">"}[k],
                                    cut->right->variable->name),
                    find_value(partition, op, cut->right));
        }
    }
}

/* A result that is worked out is below zero, zero or above it; with -1 and 1 if they can be. */
static void add_computed(const Partition *partition, const Node *node, Type type)
{
    for (int sign = type.is_signed ? -1 : 0; sign <= 1; sign++) {
        g_autofree char *class = g_strdup_printf(
            "%s, on line %d", (const char *[]){"below 0", "0", "above 0"}[sign + 1], node->line);
        Witness witness = find_value(partition, OP_EQUAL, expr_constant(type, sign));
        const gboolean exact = witness.feasibility == FEASIBLE;

        if (sign && !exact)
            witness =
                find_value(partition, sign < 0 ? OP_LESS : OP_GREATER, expr_constant(type, 0));
        Partition side = *partition;
        side.within = spell_test(type, (const char *[]){"<", "==", ">"}[sign + 1], 0);
        if (witness.feasibility != INFEASIBLE)
            add_row(&side, class, json_string_value(json_object_get(witness.row, "returns")),
                    exact ? "boundary" : "typical", spell_test(type, "==", sign), witness);
    }
}

static void add_results(Machine *machine, json_t *rows)
{
    const Routine *routine = machine->routine;

    for (guint i = 0; i < routine->nodes->len && type_is_scalar(routine->result); i++) {
        const Node *node = routine_node(routine, i);
        const Partition partition = {machine,      rows,
                                     "the result", {.route = &(Waypoint){node, NULL}, .length = 1},
                                     NULL,         NULL};

        if (node->kind != NODE_RETURN || !node->reached || !node->expr)
            continue;
        if (node->expr->kind == EXPR_CONSTANT)
            add_row(&partition,
                    g_strdup_printf("%s, on line %d", expr_spell(node->expr), node->line),
                    expr_spell(node->expr), "only", "", search_for(machine, &partition.goal));
        else if (routine->result.kind == TYPE_POINTER)
            add_values(&partition, routine->result);
        else
            add_computed(&partition, node, routine->result);
    }
}

void answer_classes(Machine *machine, json_t *answer)
{
    const Routine *routine = machine->routine;
    json_t *rows = answer_list(answer, "classes");
    g_autoptr(GPtrArray) events = events_new(routine);
    g_autoptr(GPtrArray) all = events_flatten(events);
    json_auto_t *results = json_array();

    add_results(machine, results);
    for (guint i = 0; i < routine->variables->len; i++) {
        const Variable *variable = routine->variables->pdata[i];
        const Partition partition = {
            machine,
            rows,
            variable->name,
            {.route = &(Waypoint){routine->entry, NULL}, .length = 1, .parameter = variable},
            NULL,
            first_use(all, variable)};

        if (variable->storage != STORAGE_PARAMETER || !*variable->name)
            continue;
        add_values(&partition, variable->type);
        if (variable->type.kind == TYPE_INTEGER && !variable->type.is_bool &&
            !variable->type.enumerators)
            add_ranges(&partition, variable);
        add_comparisons(&partition, variable);
    }
    json_array_extend(rows, results);
}
