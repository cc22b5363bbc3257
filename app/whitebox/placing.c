/* Writes a function's probes as C. Each evaluates its operands once, and adds no line. */
#include "whitebox/editable.h"
#include "whitebox/probing.h"
#include "whitebox/runtime/trace.h"

#include "inspection/row.h"

#include <unistd.h>

enum { LAYER_RESULT, LAYER_BRANCH, LAYER_RELATION };

typedef struct {
    const Probing *probing;
    int number;
    const FaganTrace *layout;
    json_t *edits;
    GString *prologue;
    json_t *classes;
} Placing;

static guint reserve(FaganTrace *layout, gsize bytes)
{
    const guint offset = layout->used;

    layout->used += (bytes + 7) / 8 * 8;
    return offset;
}

static FaganTrace lay_out(const Probing *probing, gsize marks)
{
    const gsize steps = probing->steps->len;
    FaganTrace layout = {.steps = steps, .words = probing->words};

    reserve(&layout, sizeof layout + steps * sizeof *layout.counts);
    layout.masks = reserve(&layout, steps * (1 + 3 * (gsize)probing->words) * sizeof(guint));
    layout.weights = reserve(&layout, steps * sizeof(guint));
    layout.stamps = reserve(&layout, steps * sizeof(guint));
    layout.rounds = reserve(&layout, probing->loops->len * sizeof(guint64));
    layout.marks = reserve(&layout, marks * sizeof(guint16));
    layout.basis = reserve(&layout, probing->folds ? steps * steps * sizeof(guint) : 0);
    layout.chains = reserve(&layout, FAGAN_CHAINS * sizeof(guint));
    layout.root = reserve(&layout, sizeof(FaganState) + (steps + probing->words) * sizeof(guint));
    layout.state_size = layout.used - layout.root;
    return layout;
}

/* The rest of the file is a hole, which takes no room until it is used. */
static gboolean write_trace(const Placing *placing, const char *path)
{
    const Probing *probing = placing->probing;
    g_autofree FaganTrace *trace = g_malloc0(placing->layout->stamps);
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);

    *trace = *placing->layout;
    for (guint i = 0; i < trace->steps; i++) {
        facts_write_masks(probing, probing_step(probing, i),
                          FAGAN_AT(guint, trace, trace->masks) + (gsize)i * (1 + 3 * trace->words));
        FAGAN_AT(guint, trace, trace->weights)[i] = g_rand_int_range(chance, 1, G_MAXINT32);
    }
    return g_file_set_contents_full(path, (const char *)trace, trace->stamps, 0, 0600, NULL) &&
           truncate(path, FAGAN_TRACE_BYTES) == 0;
}

static void write_effects(const Placing *placing, const Step *step)
{
    const Probing *probing = placing->probing;
    g_autoptr(GString) effects = g_string_new(NULL);

    for (guint i = 0; i < step->sure->len * probing->loops->len; i++) {
        const guint index = i % probing->loops->len;
        const Node *node = step->sure->pdata[i / probing->loops->len];
        const Loop *loop = probing->loops->pdata[index];

        if (node == loop->enter)
            g_string_append_printf(effects, " call->rounds[%u] = 0;", index);
        if (node == loop->round)
            g_string_append_printf(effects, " fagan_round(call, %u, %zu);", index,
                                   placing->layout->rounds + index * sizeof(guint64));
    }
    if (probing->folds && step->ends)
        g_string_append(effects, " fagan_finish(call);");
    if (effects->len > 0)
        g_string_append_printf(placing->prologue, "    if (step == %u) {%s }\n", step->id,
                               effects->str);
}

/* The function is inlined at every step, so few steps may have a line of their own in it. */
static void write_prologue(const Placing *placing, const char *path)
{
    const Probing *probing = placing->probing;
    g_autofree char *quoted = g_strescape(path, NULL);

    g_string_append_printf(
        placing->prologue,
        "FAGAN_DECLARE(%d, \"%s\")\n"
        "FAGAN_QUICK void fagan_%d(FaganCall *call, unsigned step, int decides)\n{\n"
        "    fagan_step(call, step);\n",
        placing->number, quoted, placing->number);
    if (probing->folds)
        g_string_append_printf(placing->prologue, "    if (decides) fagan_count(call, step, %u);\n",
                               placing->layout->weights);
    for (guint i = 0; i < probing->steps->len; i++)
        write_effects(placing, probing_step(probing, i));
    g_string_append_printf(placing->prologue, "}\nFAGAN_END(%d, %u)\n", placing->number,
                           probing->steps->len - 1);
}

/* The basis is by decisions, and so counts only the steps that settle one. */
static char *spell_step(const Placing *placing, const Node *site, guint edge)
{
    const Step *step =
        probing_step(placing->probing, placing->probing->first_step[site->id] + edge);

    return g_strdup_printf("fagan_%d(&fagan_call, %u, %d)", placing->number, step->id,
                           step->verdict != UNSETTLED || site->kind == NODE_SWITCH);
}

static gsize mark_offset(const Placing *placing, gsize mark)
{
    return placing->layout->marks + mark * sizeof(guint16);
}

gboolean is_boundary(const json_t *row)
{
    return !g_str_equal(row_text(row, "role"), "typical") &&
           !g_str_equal(row_text(row, "role"), "only");
}

/* Statements that mark the classes and boundaries of the subjects at a node. A result is `fagan_v`.
 * Rows that have the same test share a mark. */
static char *spell_classes(const Placing *placing, const Node *node)
{
    GString *code = g_string_new(NULL);
    json_auto_t *marks = json_object();

    for (size_t i = 0; i < 2 * json_array_size(placing->classes); i++) {
        json_t *row = json_array_get(placing->classes, i / 2);
        json_t *probe = json_object_get(row, "probe");
        g_autoptr(GString) test = g_string_new(row_text(probe, i % 2 ? "value" : "class"));
        const gsize mark = (gsize)RELATION_MARKS * placing->probing->relations->len + i;

        if (row_number(probe, "node") != node->id || test->len == 0 || (i % 2 && !is_boundary(row)))
            continue;
        g_string_replace(test, "VALUE ",
                         node->kind == NODE_ENTRY ? g_strconcat(row_text(row, "subject"), " ", NULL)
                                                  : "fagan_v ",
                         0);
        if (!json_object_get(marks, test->str)) {
            json_object_set_new(marks, test->str, json_integer((json_int_t)mark));
            g_string_append_printf(code, "if (%s) FAGAN_MARK(%zu); ", test->str,
                                   mark_offset(placing, mark));
        }
        json_object_set(probe, i % 2 ? "value_mark" : "class_mark",
                        json_object_get(marks, test->str));
    }
    return g_string_free(code, FALSE);
}

static void place_entry(const Placing *placing)
{
    const Probing *probing = placing->probing;

    edits_insert(placing->edits, probing->body.start + 1,
                 g_strdup_printf(" FAGAN_ENTER(%d, %u, %u, %u, %s) ", placing->number,
                                 placing->layout->root, probing->folds ? probing->steps->len : 1,
                                 MAX(probing->loops->len, 1),
                                 spell_classes(placing, probing->routine->entry)));
}

/* The value is tested as the function returns it. */
static void place_result(const Placing *placing, const Node *node)
{
    const Type type = placing->probing->routine->result;
    const char *size = type.bits <= 8    ? "char"
                       : type.bits <= 16 ? "short"
                       : type.bits <= 32 ? "int"
                                         : "long long";
    g_autofree char *integer = g_strconcat(type.is_signed ? "signed " : "unsigned ", size, NULL);
    const gboolean editable = editables_hold(placing->probing->editables, node->stretch) &&
                              !node->macro && type.bits <= 64;
    g_autofree char *tests = editable ? spell_classes(placing, node) : NULL;

    if (tests && *tests)
        edits_wrap(placing->edits, node->stretch, LAYER_RESULT,
                   g_strdup_printf(" __extension__({ %s fagan_v = (", type.kind == TYPE_POINTER
                                                                          ? "__auto_type"
                                                                      : type.is_bool ? "_Bool"
                                                                                     : integer),
                   g_strdup_printf("); %sfagan_v; })", tests));
}

static void place_switch(const Placing *placing, const Node *site)
{
    GString *after = g_string_new("); switch (fagan_s) { ");

    for (guint i = 0; i < site->out->len; i++) {
        const Edge *edge = node_edge(site, i);

        if (edge->low)
            g_string_append_printf(after,
                                   "case FAGAN_CASE(0x%" G_GINT64_MODIFIER
                                   "x) ... FAGAN_CASE(0x%" G_GINT64_MODIFIER "x)",
                                   edge->low->value, edge->high->value);
        g_string_append_printf(after, "%s: %s; break; ", edge->low ? "" : "default",
                               spell_step(placing, site, i));
    }
    edits_wrap(placing->edits, site->stretch, LAYER_BRANCH,
               g_strdup("__extension__({ __auto_type fagan_s = +("),
               g_string_free(g_string_append(after, "} fagan_s; })"), FALSE));
}

/* A + makes an ordinary value of a bit-field. */
static void place_relation(const Placing *placing, guint index)
{
    const Unit *unit = placing->probing->unit;
    const Expr *expr = ((const Relation *)placing->probing->relations->pdata[index])->expr;
    const Stretch op = operator_after(unit, expr->split);
    const char *plus = expr->left->type.kind == TYPE_INTEGER ? "+" : "";

    edits_wrap(placing->edits, expr->whole, LAYER_RELATION,
               g_strdup_printf(" __extension__({ __auto_type fagan_l%u = %s(", index, plus),
               g_strdup_printf("); FAGAN_ORDER(%zu, fagan_l%u, %s, fagan_r%u); })",
                               mark_offset(placing, (gsize)RELATION_MARKS * index), index,
                               unit_text(unit, op), index));
    edits_replace(placing->edits, op,
                  g_strdup_printf("); __auto_type fagan_r%u = %s(", index, plus));
}

/* The user's compiler may not take the branch of an #if that was read here. Each branch says if it
 * is taken, and the lines are then numbered as they were. */
static char *watch_branches(const Placing *placing)
{
    const Unit *unit = placing->probing->unit;
    const Tokens *tokens = &unit->tokens;
    GString *differs = g_string_new("0");

    for (int i = unit_token(unit, placing->probing->body.start);
         i < unit_token(unit, placing->probing->body.end); i++) {
        const TokenKind kind = tokens->at[i].kind;

        if (kind < TOKEN_PP_IF)
            continue;
        while (tokens_kind(tokens, i + 1) == TOKEN_PP_TEXT)
            i++;
        const Token *next = &tokens->at[i + 1];
        if (kind != TOKEN_PP_ENDIF && next->kind < TOKEN_PP_ELSE) {
            g_string_append_printf(differs, " || %sdefined fagan_in_%d_%d",
                                   unit_skips(unit, next->offset) ? "" : "!", placing->number, i);
            edits_insert(placing->edits, next->offset,
                         g_strdup_printf("\n#define fagan_in_%d_%d", placing->number, i));
        }
        edits_insert(placing->edits, next->offset, g_strdup_printf("\n#line %d\n", next->line));
    }
    return g_string_free(differs, FALSE);
}

static void place_site(const Placing *placing, const Node *node)
{
    if (node->kind == NODE_CONDITION)
        edits_wrap(placing->edits, node->stretch, LAYER_BRANCH, g_strdup("(("),
                   g_strdup_printf(") ? (%s, 1) : (%s, 0))", spell_step(placing, node, 0),
                                   spell_step(placing, node, 1)));
    else if (node->kind == NODE_SWITCH)
        place_switch(placing, node);
    else if (node->statement)
        edits_insert(placing->edits, node->stretch.start,
                     g_strdup_printf("%s; ", spell_step(placing, node, 0)));
}

json_t *probes_place(const Probing *probing, int number, const char *path, json_t *classes)
{
    const Routine *routine = probing->routine;
    const gsize marks =
        (gsize)RELATION_MARKS * probing->relations->len + 2 * json_array_size(classes);
    const FaganTrace layout = lay_out(probing, marks);
    const Placing placing = {probing, number, &layout, json_array(), g_string_new(NULL), classes};

    if (!write_trace(&placing, path))
        return NULL;
    write_prologue(&placing, path);
    place_entry(&placing);
    edits_insert(
        placing.edits, probing->body.end,
        g_strdup_printf(
            "\n#if %s\nFAGAN_ANNOUNCE(%d, 1)\n#else\nFAGAN_ANNOUNCE(%d, 0)\n#endif\n#line %d\n",
            watch_branches(&placing), number, number,
            unit_line(probing->unit, probing->body.end - 1)));
    for (guint i = 0; i < routine->nodes->len; i++) {
        const Node *node = routine_node(routine, i);

        if (is_site(probing, node))
            place_site(&placing, node);
        if (node->kind == NODE_RETURN && probing->live[i])
            place_result(&placing, node);
    }
    for (guint i = 0; i < probing->relations->len; i++)
        place_relation(&placing, i);
    return json_pack("{ss so}", "prologue", placing.prologue->str, "edits", placing.edits);
}
