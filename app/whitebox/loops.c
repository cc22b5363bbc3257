/* Tests that take each loop a chosen number of rounds. */
#include "whitebox/answers.h"

static constexpr int MOST_ROUNDS = 1100; /* past which a loop is taken to have no greatest count */
static constexpr int MOST_SCANNED = 32;  /* up to which every count is tried, to find gaps */
static constexpr int TYPICAL = 5;

static void add_waypoints(GArray *route, const Node *node, int count)
{
    for (int i = 0; i < count; i++)
        g_array_append_val(route, ((Waypoint){node, NULL}));
}

/* With an `other` loop, within this one or after it, that has as many rounds each time. */
static Witness find_rounds(Machine *machine, const Loop *loop, int rounds, const Loop *other)
{
    const gboolean nested = other && other->enter->id < loop->after->id;
    g_autoptr(GArray) route = g_array_new(FALSE, FALSE, sizeof(Waypoint));
    g_autoptr(GHashTable) barred = g_hash_table_new(NULL, NULL);

    add_waypoints(route, loop->enter, 1);
    for (int i = 0; i < rounds; i++) {
        add_waypoints(route, loop->round, 1);
        if (other && (nested || i == rounds - 1)) {
            add_waypoints(route, other->enter, 1);
            add_waypoints(route, other->round, rounds);
        }
    }
    for (guint i = 0; i < 2; i++) {
        const Loop *each = i && other ? other : loop;
        g_hash_table_add(barred, (gpointer)each->enter);
        g_hash_table_add(barred, (gpointer)each->round);
    }
    return search_for(machine, &(Goal){.route = (const Waypoint *)route->data,
                                       .length = (int)route->len,
                                       .barred = barred,
                                       .leaving = other && !nested ? other : loop,
                                       .hasty = rounds > MOST_SCANNED});
}

/* -1 if none is found. */
static int find_most(Machine *machine, const Loop *loop)
{
    g_autoptr(GArray) route = g_array_new(FALSE, FALSE, sizeof(Waypoint));
    g_autoptr(GHashTable) barred = g_hash_table_new(NULL, NULL);

    add_waypoints(route, loop->enter, 1);
    add_waypoints(route, loop->round, MOST_ROUNDS);
    g_hash_table_add(barred, (gpointer)loop->enter);
    const Witness witness = search_for(machine, &(Goal){.route = (const Waypoint *)route->data,
                                                        .length = (int)route->len,
                                                        .barred = barred,
                                                        .stops = TRUE,
                                                        .hasty = TRUE});
    return witness.stalled && !witness.path && witness.furthest > 1 ? witness.furthest - 1 : -1;
}

typedef struct {
    Machine *machine;
    const Loop *loop;
    Witness tried[MOST_ROUNDS + 2];
    GString *names[MOST_ROUNDS + 2];
} Counts;

static Feasibility try_count(Counts *counts, int rounds)
{
    if (!counts->tried[rounds].row)
        counts->tried[rounds] = find_rounds(counts->machine, counts->loop, rounds, NULL);
    return counts->tried[rounds].feasibility;
}

static void want(Counts *counts, int rounds, const char *name)
{
    if (rounds < 0)
        return;
    if (counts->names[rounds])
        g_string_append_printf(counts->names[rounds], ", %s", name);
    else
        counts->names[rounds] = g_string_new(name);
}

/* The counts between the least and the most that cannot be. */
static json_t *find_gaps(Counts *counts, int least, int most)
{
    json_t *gaps = json_array();

    for (int rounds = least + 1; most <= MOST_SCANNED && rounds < most; rounds++) {
        const gboolean excluded = try_count(counts, rounds) == INFEASIBLE;

        if (excluded)
            json_array_append_new(gaps, json_integer(rounds));
        if (excluded != (try_count(counts, rounds - 1) == INFEASIBLE) ||
            excluded != (try_count(counts, rounds + 1) == INFEASIBLE))
            want(counts, rounds, excluded ? "excluded" : "beside the excluded");
    }
    return gaps;
}

static void want_around(Counts *counts, int rounds, const char *name)
{
    g_autofree char *below = g_strconcat(name, " - 1", NULL);
    g_autofree char *above = g_strconcat(name, " + 1", NULL);

    want(counts, rounds - 1, below);
    want(counts, rounds, name);
    want(counts, rounds + 1, above);
}

static json_t *describe_tests(Counts *counts)
{
    json_t *tests = json_array();

    for (int rounds = 0; rounds < MOST_ROUNDS + 2; rounds++) {
        if (!counts->names[rounds])
            continue;
        try_count(counts, rounds);
        witness_add(tests,
                    json_pack("{si ss}", "rounds", rounds, "test", counts->names[rounds]->str),
                    counts->tried[rounds]);
    }
    return tests;
}

static json_t *describe_loop(Machine *machine, const Loop *loop)
{
    g_autofree Counts *counts = g_new0(Counts, 1);
    const int most = find_most(machine, loop);
    int least = 0;

    counts->machine = machine;
    counts->loop = loop;
    while (least < (most < 0 ? MOST_SCANNED : most) && try_count(counts, least) == INFEASIBLE)
        least++;
    want(counts, 0, "none");
    want(counts, 1, "one");
    want(counts, 2, "two");
    if (least > 0 && least != most)
        want_around(counts, least, "min");
    json_t *gaps = find_gaps(counts, least, most);
    int typical = most < 0 ? least + TYPICAL : (least + most) / 2;
    while (typical < most && try_count(counts, typical) == INFEASIBLE)
        typical++;
    want(counts, typical, "typical");
    const Feasibility beyond = most > 0 ? try_count(counts, most + 1) : FEASIBLE;
    if (beyond != FEASIBLE)
        want_around(counts, most, beyond == INFEASIBLE ? "max" : "most found");
    json_t *tests = describe_tests(counts);
    return json_pack("{si ss so so so so}", "line", loop->line, "loop", loop->text, "min",
                     try_count(counts, least) == FEASIBLE ? json_integer(least) : json_null(),
                     "max", beyond == INFEASIBLE ? json_integer(most) : json_null(), "excluded",
                     gaps, "tests", tests);
}

static int compare_loops(gconstpointer a, gconstpointer b)
{
    return (*(const Loop *const *)a)->enter->id - (*(const Loop *const *)b)->enter->id;
}

static const Loop *outer_of(const Loop *loop)
{
    do
        loop = loop->outer;
    while (loop && !loop->enter);
    return loop;
}

/* The loop around it, or else the last one before it at its level that leads to it. */
static const Loop *partner_of(const Routine *routine, guint index)
{
    const Loop *loop = routine->loops->pdata[index];
    g_autofree int *distances = distances_to(routine, loop->enter, FALSE);

    for (guint i = index; !outer_of(loop) && i-- > 0;) {
        const Loop *earlier = routine->loops->pdata[i];
        if (!outer_of(earlier) && distances[earlier->round->id] < G_MAXINT)
            return earlier;
    }
    return outer_of(loop);
}

void answer_loops(Machine *machine, json_t *answer)
{
    GPtrArray *loops = machine->routine->loops;
    json_t *rows = answer_list(answer, "loops");

    g_ptr_array_sort(loops, compare_loops);
    for (guint i = 0; i < loops->len; i++) {
        const Loop *loop = loops->pdata[i];

        if (!loop->enter->reached)
            continue;
        const Loop *partner = partner_of(machine->routine, i);
        json_t *row = describe_loop(machine, loop);
        if (partner)
            json_object_set_new(row, partner == outer_of(loop) ? "within" : "after",
                                json_integer(partner->line));
        for (int rounds = 1; partner && rounds <= 2; rounds++)
            witness_add(
                json_object_get(row, "tests"),
                json_pack("{si so}", "rounds", rounds, "test",
                          json_sprintf("%s, as many as the loop on line %d",
                                       partner == outer_of(loop) ? "nested" : "concatenated",
                                       partner->line)),
                find_rounds(machine, partner, rounds, loop));
        json_array_append_new(rows, row);
    }
}
