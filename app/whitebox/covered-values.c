/* Coverage of relations, loops' rounds, and the classes of parameters and results. */
#include "whitebox/editable.h"
#include "whitebox/tally.h"

#include "inspection/row.h"

static gboolean is_marked(const Tally *tally, gsize mark)
{
    return FAGAN_AT(const guint16, tally->trace, tally->trace->marks)[mark] != 0;
}

void cover_relations(const Tally *tally)
{
    static const char *const words[] = {"less than", "equal to", "greater than"};
    static const Operator orders[] = {OP_LESS, OP_EQUAL, OP_GREATER};
    const Unit *unit = tally->probing->unit;

    for (guint i = 0; i < 3 * tally->probing->relations->len; i++) {
        const Relation *relation = tally->probing->relations->pdata[i / 3];
        const Expr *expr = relation->expr;

        if (is_marked(tally, (gsize)RELATION_MARKS * (i / 3) + 1 + i % 3)) {
            tally_hit(tally, COVER_RELATIONAL);
            continue;
        }
        const Goal goal = {.route = &(Waypoint){relation->node, NULL},
                           .length = 1,
                           .op = orders[i % 3],
                           .watched = expr};
        tally_gap(
            tally, COVER_RELATIONAL, tally_seek(tally, goal), unit_line(unit, expr->whole.start),
            "`%s` was never tried with %s %s %s", expr->text,
            unit_text(unit, (Stretch){expr->whole.start, expr->split}), words[i % 3],
            unit_text(unit, (Stretch){operator_after(unit, expr->split).end, expr->whole.end}));
    }
}

static void note_rounds(gpointer seen, guint loop, int rounds)
{
    ((guint *)seen)[loop] |= 1U << rounds;
}

static Witness seek_rounds(const Tally *tally, const Loop *loop, int rounds)
{
    const Waypoint route[] = {{loop->enter, NULL}, {loop->round, NULL}, {loop->round, NULL}};
    g_autoptr(GHashTable) barred = g_hash_table_new(NULL, NULL);

    g_hash_table_add(barred, (gpointer)loop->enter);
    g_hash_table_add(barred, (gpointer)loop->round);
    return tally_seek(tally, (Goal){.route = route,
                                    .length = 1 + rounds,
                                    .barred = barred,
                                    .leaving = rounds < 2 ? loop : NULL});
}

/* One that is never left, as in a program that exits within it, has still gone round. */
void cover_loops(const Tally *tally)
{
    static const char *const words[] = {"was never skipped", "never ran exactly once",
                                        "never ran more than once"};
    const Probing *probing = tally->probing;
    g_autofree guint *seen = g_new0(guint, probing->loops->len + 1);

    for (guint i = 0; i < tally->moves->len && probing->loops->len; i++)
        move_replay(tally, g_array_index(tally->moves, Move, i),
                    &(Onlooker){.left = note_rounds, .data = seen});
    for (guint i = 0; i < probing->loops->len; i++) {
        const Loop *loop = probing->loops->pdata[i];
        const guint64 most = FAGAN_AT(const guint64, tally->trace, tally->trace->rounds)[i];

        json_array_append_new(json_object_get(tally->answer, "loops"),
                              json_pack("{si ss sI}", "line", loop->line, "loop", loop->text,
                                        "most", (json_int_t)most));
        for (int rounds = 0; rounds <= 2; rounds++) {
            if (seen[i] >> rounds & 1 || (rounds == 2 && most >= 2))
                tally_hit(tally, COVER_LOOP);
            else
                tally_gap(tally, COVER_LOOP, seek_rounds(tally, loop, rounds), loop->line,
                          "The loop on `%s` %s", loop->text, words[rounds]);
        }
    }
}

/* A constant result needs no mark: it is there if its statement ran. -1 if nothing shows it. */
static int was_reached(const Tally *tally, const json_t *probe, const char *mark)
{
    const Node *node = routine_node(tally->probing->routine, row_number(probe, "node"));

    if (json_object_get(probe, mark))
        return is_marked(tally, row_number(probe, mark));
    if (*row_text(probe, "class") || !is_seen(tally->probing, node))
        return -1;
    for (guint i = 0; i < tally->probing->steps->len; i++) {
        if (tally->counts[i] && g_ptr_array_find(probing_step(tally->probing, i)->sure, node, NULL))
            return TRUE;
    }
    return FALSE;
}

static Witness witness_of_row(const json_t *row)
{
    const json_t *feasible = json_object_get(row, "feasible");

    return (Witness){.feasibility = json_is_true(feasible)    ? FEASIBLE
                                    : json_is_false(feasible) ? INFEASIBLE
                                                              : UNKNOWN,
                     .row = (json_t *)row};
}

static gboolean is_same_class(const json_t *one, const json_t *other)
{
    return g_str_equal(row_text(one, "subject"), row_text(other, "subject")) &&
           g_str_equal(row_text(one, "class"), row_text(other, "class")) &&
           json_equal(json_object_get(json_object_get(one, "probe"), "node"),
                      json_object_get(json_object_get(other, "probe"), "node"));
}

void cover_classes(const Tally *tally, const json_t *classes)
{
    for (size_t i = 0; i < json_array_size(classes); i++) {
        const json_t *row = json_array_get(classes, i);
        const json_t *probe = json_object_get(row, "probe");
        const int line = routine_node(tally->probing->routine, row_number(probe, "node"))->line;
        const int in_class = is_same_class(row, json_array_get(classes, i - 1))
                                 ? -1
                                 : was_reached(tally, probe, "class_mark");
        const int at_value = is_boundary(row) ? was_reached(tally, probe, "value_mark") : -1;
        const char *which =
            routine_node(tally->probing->routine, row_number(probe, "node"))->kind == NODE_RETURN
                ? " that returned here"
                : "";
        Witness any = witness_of_row(row);

        for (size_t k = i + 1;
             any.feasibility != FEASIBLE && is_same_class(row, json_array_get(classes, k)); k++)
            any = witness_of_row(json_array_get(classes, k));
        if (in_class == TRUE)
            tally_hit(tally, COVER_CLASSES);
        else if (in_class == FALSE)
            tally_gap(tally, COVER_CLASSES, any, line, "No call%s had %s in the class “%s”", which,
                      row_text(row, "subject"), row_text(row, "class"));
        if (at_value == TRUE)
            tally_hit(tally, COVER_BOUNDARIES);
        else if (at_value == FALSE)
            tally_gap(tally, COVER_BOUNDARIES, witness_of_row(row), line, "No call%s had %s at %s",
                      which, row_text(row, "subject"),
                      row_text(row, *row_text(row, "value") ? "value" : "class"));
    }
}
