#include "whitebox/tally.h"

#include "inspection/row.h"
#include "whitebox/answers.h"
#include "whitebox/question.h"

static constexpr int MOST_GAPS = 25; /* that are told, of one criterion */

const FaganState *state_before(const Tally *tally, const FaganState *state)
{
    return state->parent ? FAGAN_AT(const FaganState, tally->trace, state->parent) : NULL;
}

static gboolean can_follow(const Tally *tally, const FaganState *from, const Step *step)
{
    return from->parent ? g_ptr_array_find(state_step(tally, from)->next, step->site, NULL)
                        : step->id == 0;
}

/* The second return from one may restore the call's place in the trace, and so leave no sign. */
static void note_setjmp(const Expr *expr, gpointer tally)
{
    if (expr->kind == EXPR_CALL && g_str_has_suffix(expr->text, "setjmp"))
        ((Tally *)tally)->pathless = "it calls setjmp";
}

static void read_moves(Tally *tally)
{
    const FaganTrace *trace = tally->trace;

    for (guint at = trace->root; at < trace->used; at += trace->state_size) {
        const FaganState *state = FAGAN_AT(const FaganState, trace, at);

        for (guint i = 0; i < trace->steps; i++) {
            const Move move = {state, probing_step(tally->probing, i)};

            if (state->next[i])
                g_array_append_val(tally->moves, move);
            if (state->next[i] && !can_follow(tally, state, move.step))
                tally->pathless = "its steps came in another order than its text has, as with "
                                  "longjmp, or with decisions in two arguments of a call";
        }
    }
    for (guint i = 0; i < tally->probing->routine->nodes->len; i++)
        expr_each(routine_node(tally->probing->routine, i)->expr, note_setjmp, tally);
    if (trace->full)
        tally->pathless = "its calls took more different paths than the trace has room for";
}

void each_condition_of(const Tally *tally, Move move, ConditionVisitor *visit, gpointer data)
{
    const Fork *fork = move.step->site->fork;

    visit(move.from, move.step, data);
    for (const FaganState *state = move.from; state->parent && fork->kind != FORK_SWITCH;
         state = state_before(tally, state)) {
        const Step *step = state_step(tally, state);

        if (step->site->fork == fork && step->verdict == UNSETTLED)
            visit(state_before(tally, state), step, data);
        else if (step->site->fork == fork ||
                 step->site->id < ((const Node *)fork->conditions->pdata[0])->id ||
                 step->site->id > move.step->site->id)
            break;
    }
}

void move_replay(const Tally *tally, Move move, const Onlooker *onlooker)
{
    g_autofree guint *facts = g_new0(guint, tally->trace->words + 1);

    memcpy(facts, FAGAN_FACTS(tally->trace, move.from), tally->trace->words * sizeof *facts);
    for (guint i = 0; i < move.step->sure->len; i++)
        facts_pass(tally->probing, move.step->sure->pdata[i], facts, onlooker);
}

gboolean tally_may_solve(const Tally *tally)
{
    return g_get_monotonic_time() < tally->machine->deadline;
}

Witness tally_seek(const Tally *tally, Goal goal)
{
    if (!tally_may_solve(tally))
        return witness_new(UNKNOWN, OUT_OF_TIME);
    return goal.leaving || goal.accepts ? search_for(tally->machine, &goal)
                                        : find_or_rule_out(tally->machine, &goal);
}

Witness tally_seek_steps(const Tally *tally, const Node *start, const GPtrArray *steps,
                         const Node *end)
{
    g_autoptr(GArray) route = g_array_new(FALSE, FALSE, sizeof(Waypoint));
    g_autoptr(GHashTable) barred = g_hash_table_new(NULL, NULL);

    if (!tally_may_solve(tally))
        return witness_new(UNKNOWN, OUT_OF_TIME);
    if (start)
        g_array_append_val(route, ((Waypoint){start, NULL}));
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (step->edge)
            g_array_append_val(route, ((Waypoint){step->site, step->edge}));
    }
    if (end)
        g_array_append_val(route, ((Waypoint){end, NULL}));
    for (guint i = 0; i < tally->probing->steps->len; i++)
        g_hash_table_add(barred, (gpointer)probing_step(tally->probing, i)->site);
    return tally_seek(tally, (Goal){.route = (const Waypoint *)route->data,
                                    .length = (int)route->len,
                                    .barred = barred,
                                    .hasty = TRUE});
}

static json_t *figures_of(const Tally *tally, Criterion criterion)
{
    return json_object_get(json_object_get(tally->answer, "criteria"), criterion_names[criterion]);
}

static void add_one(const Tally *tally, Criterion criterion, const char *figure)
{
    json_t *figures = figures_of(tally, criterion);

    json_object_set_new(figures, figure, json_integer(row_number(figures, figure) + 1));
}

void tally_hit(const Tally *tally, Criterion criterion)
{
    add_one(tally, criterion, "covered");
    add_one(tally, criterion, "total");
}

/* Code that cannot run, or a branch that cannot be taken, is a fault of the code, and so counts. */
static gboolean counts_the_infeasible(Criterion criterion)
{
    return criterion <= COVER_MCDC || criterion == COVER_BASIS;
}

void tally_miss(const Tally *tally, Criterion criterion, Witness witness)
{
    if (witness.feasibility == INFEASIBLE)
        add_one(tally, criterion, "infeasible");
    if (witness.feasibility != INFEASIBLE || counts_the_infeasible(criterion))
        add_one(tally, criterion, "total");
}

void tally_gap(const Tally *tally, Criterion criterion, Witness witness, int line,
               const char *format, ...)
{
    static const char *const kept[] = {"feasible", "reason", "inputs", "given", "returns", "stops"};
    const json_t *figures = figures_of(tally, criterion);
    va_list arguments;

    tally_miss(tally, criterion, witness);
    if ((witness.feasibility == INFEASIBLE && !counts_the_infeasible(criterion)) ||
        row_number(figures, "told") >= MOST_GAPS)
        return;
    add_one(tally, criterion, "told");
    va_start(arguments, format);
    json_t *gap = json_pack("{ss si so}", "criterion", criterion_names[criterion], "line", line,
                            "text", json_vsprintf(format, arguments));
    va_end(arguments);
    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        json_object_set(gap, kept[i], json_object_get(witness.row, kept[i]));
    json_array_append_new(json_object_get(tally->answer, "gaps"), gap);
}

void tally_give_up(const Tally *tally, Criterion criterion, const char *reason)
{
    json_object_set_new(
        json_object_get(tally->answer, "criteria"), criterion_names[criterion],
        json_pack("{sn sn sn ss}", "covered", "total", "infeasible", "reason", reason));
}

void tally_omit(const Tally *tally, int line, const char *what, const char *reason)
{
    json_t *list = json_object_get(tally->answer, "not_measured");
    json_auto_t *row = json_pack("{si ss ss}", "line", line, "what", what, "reason", reason);

    if (!json_equal(row, json_array_get(list, json_array_size(list) - 1)))
        json_array_append(list, row);
}

char *words_for_steps(const GPtrArray *steps)
{
    GString *words = g_string_new(NULL);

    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (step->edge && step->edge->label)
            g_string_append_printf(words, "%s%d%s%s", words->len ? " " : "", step->site->line,
                                   step->site->kind == NODE_SWITCH ? ":" : "", step->edge->label);
    }
    return g_string_free(words, FALSE);
}

static void cover_in_order(const Tally *tally, const json_t *classes)
{
    static const Criterion of_paths[] = {
        COVER_LOOP,   COVER_BASIS,    COVER_PATHS,    COVER_DEFS, COVER_C_USES,
        COVER_P_USES, COVER_C_SOME_P, COVER_P_SOME_C, COVER_USES, COVER_DU_PATHS};

    cover_statements(tally);
    cover_decisions(tally);
    cover_relations(tally);
    cover_classes(tally, classes);
    for (gsize i = 0; tally->pathless && i < G_N_ELEMENTS(of_paths); i++)
        tally_give_up(tally, of_paths[i], tally->pathless);
    if (tally->pathless)
        return;
    cover_loops(tally);
    cover_pairs(tally);
    cover_basis(tally);
    cover_bounded_paths(tally);
    cover_du_paths(tally);
}

json_t *coverage_answer(const Probing *probing, const FaganTrace *trace, const json_t *classes)
{
    Tally tally = {probing,
                   trace,
                   machine_new(probing->routine),
                   trace->counts,
                   g_array_new(FALSE, FALSE, sizeof(Move)),
                   NULL,
                   json_pack("{s{} s[] s[] s[] s[] s[]}", "criteria", "gaps", "not_measured",
                             "lines", "conditions", "loops")};

    for (Criterion criterion = 0; criterion < N_CRITERIA; criterion++)
        json_object_set_new(json_object_get(tally.answer, "criteria"), criterion_names[criterion],
                            json_pack("{si si si}", "covered", 0, "total", 0, "infeasible", 0));
    read_moves(&tally);
    json_object_set_new(tally.answer, "calls", json_integer((json_int_t)tally.counts[0]));
    tally.machine->deadline = g_get_monotonic_time() + (gint64)GAP_SECONDS * G_USEC_PER_SEC;
    cover_in_order(&tally, classes);
    for (Criterion criterion = 0; criterion < N_CRITERIA; criterion++)
        json_object_del(figures_of(&tally, criterion), "told");
    return tally.answer;
}
