/* Depth first, heading for the next waypoint. A goal is infeasible only if every way was tried. */
#include "whitebox/search.h"

static constexpr int MOST_STEPS = 20000;
static constexpr int MOST_DOUBTFUL = 3;
static constexpr int MOST_ASKED = 260; /* rounds of a loop that each need the solver */

/* Going back one step at a time never mends an early mistake, so later tries choose by chance. */
static const struct {
    int visits; /* to a branch that could go either way, besides those that the route asks for */
    guint checks;
    gboolean by_chance;
} tries[] = {{2, 30, FALSE}, {3, 30, TRUE}, {130, 300, FALSE}, {3, 30, TRUE}, {3, 30, TRUE}};

typedef struct {
    const Edge *edge;
    int stage; /* how many waypoints are passed, and one more once the loop is left */
    gboolean probes;
    int cost;
} Option;

typedef struct {
    Machine *machine;
    const Goal *goal;
    int met;               /* the stage at which the goal is */
    GHashTable *distances; /* a Node -> int * */
    GPtrArray *path;
    int *visits; /* by node */
    int *choices;
    GRand *chance;
    int most_visits;
    guint most_checks;
    guint half_checks;
    gboolean grew_late; /* more effort would likely pass more waypoints */
    int steps;
    gboolean cut; /* some way was not tried */
    const char *reason;
    int doubtful;
    Witness found;
    int furthest;
    gboolean stalled;
    int held_at; /* the furthest stage at which a loop was cut short */
} Search;

static int distance(const Search *search, const Node *from, int stage)
{
    const Routine *routine = search->machine->routine;
    const Node *target =
        stage < search->goal->length ? search->goal->route[stage].node : routine->exit;

    if (!g_hash_table_contains(search->distances, target))
        g_hash_table_insert(search->distances, (gpointer)target,
                            distances_to(routine, target, FALSE));
    return ((const int *)g_hash_table_lookup(search->distances, target))[from->id];
}

static gboolean passes(Waypoint waypoint, const Edge *edge)
{
    return waypoint.node == edge->from && (!waypoint.edge || waypoint.edge == edge);
}

static int stage_after(const Search *search, int stage, const Edge *edge)
{
    const Goal *goal = search->goal;

    if (stage == search->met)
        return stage;
    if (stage < goal->length && passes(goal->route[stage], edge))
        stage++;
    else if (goal->barred && g_hash_table_contains(goal->barred, edge->from))
        stage = passes(goal->route[0], edge);
    if (goal->leaving && stage == goal->length &&
        (edge->to->id <= goal->leaving->enter->id || edge->to->id >= goal->leaving->after->id))
        stage++;
    return stage;
}

static int compare_options(gconstpointer a, gconstpointer b)
{
    const Option *one = a;
    const Option *other = b;

    return one->stage != other->stage ? other->stage - one->stage : one->cost - other->cost;
}

static void add_option(const Search *search, GArray *options, Option option)
{
    const gboolean ends = option.stage == search->met && search->machine->midway;

    option.cost = ends ? 0 : distance(search, option.edge->to, option.stage);
    if (option.edge->never || option.cost == G_MAXINT)
        return;
    if (search->chance && option.stage < search->met)
        option.cost = g_rand_int_range(search->chance, 0, 100);
    g_array_append_val(options, option);
}

static GArray *options_new(const Search *search, const Node *node, int stage)
{
    GArray *options = g_array_new(FALSE, FALSE, sizeof(Option));

    for (guint i = 0; i < node->out->len; i++) {
        const Edge *edge = node_edge(node, i);
        const int next = stage_after(search, stage, edge);
        const gboolean probes = search->goal->op && next == search->met && stage != next;

        if (search->machine->midway && stage > 0 && next < stage)
            continue;
        add_option(search, options, (Option){edge, next, probes, 0});
        if (probes && !search->machine->midway)
            add_option(search, options, (Option){edge, stage, FALSE, 0});
    }
    g_array_sort(options, compare_options);
    return options;
}

static gboolean probe(const Search *search)
{
    Machine *machine = search->machine;
    const Goal *goal = search->goal;
    const Value subject =
        goal->parameter ? machine->parameters[goal->parameter->id] : machine->tested;

    machine->again = TRUE;
    return machine_require(machine,
                           goal->watched
                               ? value_compare(machine, goal->op, machine->left, machine->right)
                               : value_compare(machine, goal->op, subject,
                                               goal->bound->variable
                                                   ? machine->parameters[goal->bound->variable->id]
                                                   : value_constant(machine, goal->bound)),
                           TRUE);
}

static gboolean is_possible(Search *search)
{
    return machine_check(search->machine, search->reason ? NULL : &search->reason) == FEASIBLE;
}

static gboolean finish(Search *search)
{
    const Goal *goal = search->goal;
    Machine *machine = search->machine;

    if (!is_possible(search))
        return FALSE;
    if (machine->midway) {
        search->cut = TRUE;
        return TRUE;
    }
    if (goal->accepts && !goal->accepts(search->path, goal->data)) {
        search->cut = TRUE;
        return FALSE;
    }
    if (!search->found.row || !machine->now.doubt)
        search->found = witness_of_run(machine, search->path, FEASIBLE, NULL);
    return !machine->now.doubt || ++search->doubtful >= MOST_DOUBTFUL;
}

static gboolean is_spent(Search *search)
{
    const gboolean spent = search->steps > MOST_STEPS ||
                           search->machine->checks > search->most_checks ||
                           g_get_monotonic_time() > search->machine->deadline;

    search->cut |= spent;
    return spent;
}

static gboolean walk(Search *search, const Node *node, int stage);

static gboolean follow(Search *search, Option option)
{
    Machine *machine = search->machine;
    const guint before = machine->now.scopes;
    int *choices = &search->choices[option.edge->from->id];

    if ((option.probes && !probe(search)) || !machine_take(machine, option.edge))
        return FALSE;
    const gboolean chosen = machine->now.scopes > before;
    if (chosen && !is_possible(search))
        return FALSE;
    if (chosen && *choices >= search->most_visits) {
        search->cut = TRUE;
        search->held_at = MAX(search->held_at, option.stage);
        return FALSE;
    }
    const gboolean further = option.stage > search->furthest;
    if (further) {
        search->furthest = option.stage;
        search->stalled = FALSE;
        search->grew_late = search->steps > MOST_STEPS / 2 || machine->checks > search->half_checks;
    }
    *choices += chosen;
    g_ptr_array_add(search->path, (gpointer)option.edge);
    const gboolean found = walk(search, option.edge->to, option.stage);
    g_ptr_array_set_size(search->path, (int)search->path->len - 1);
    *choices -= chosen;
    return found;
}

static gboolean walk(Search *search, const Node *node, int stage)
{
    Machine *machine = search->machine;
    const Goal *goal = search->goal;
    gboolean found = FALSE;

    if ((goal->stops && stage == goal->length - 1 && node == goal->route[stage].node) ||
        (stage == search->met && (node->kind == NODE_EXIT || machine->midway)))
        return finish(search);
    search->steps++;
    if (is_spent(search))
        return FALSE;
    machine_run(machine, node, search->visits[node->id]++ > 0);
    const Machine ran = *machine;
    const Moment moment = machine_mark(machine);
    g_autoptr(GArray) options = options_new(search, node, stage);
    for (guint i = 0; !found && i < options->len && !is_spent(search); i++) {
        machine->node = node;
        machine->again = ran.again;
        machine->tested = ran.tested;
        machine->left = ran.left;
        machine->right = ran.right;
        found = follow(search, g_array_index(options, Option, i));
        machine_undo(machine, moment);
    }
    search->stalled |= !found && stage == search->furthest && !is_spent(search);
    search->visits[node->id]--;
    return found;
}

static Search run_search(Machine *machine, const Goal *goal, gboolean midway)
{
    const Routine *routine = machine->routine;
    g_autoptr(GHashTable) distances = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    g_autofree int *visits = g_new0(int, routine->nodes->len);
    g_autofree int *choices = g_new0(int, routine->nodes->len);
    Search search = {.machine = machine,
                     .goal = goal,
                     .met = goal->length + (goal->leaving != NULL),
                     .distances = distances,
                     .path = path,
                     .visits = visits,
                     .choices = choices,
                     .cut = TRUE};
    const int extra = MIN(goal->length, MOST_ASKED);

    machine->watched = goal->watched;
    for (guint i = 0; search.cut && i < (goal->hasty || midway ? 1 : G_N_ELEMENTS(tries)); i++) {
        g_autoptr(GRand) chance = tries[i].by_chance ? g_rand_new_with_seed(i) : NULL;

        search.chance = chance;
        search.most_visits = tries[i].visits + extra;
        search.most_checks =
            machine->checks + tries[i].checks + 2 * (guint)extra + routine->forks->len;
        search.half_checks = machine->checks + (search.most_checks - machine->checks) / 2;
        search.steps = 0;
        search.cut = FALSE;
        machine_start(machine, midway);
        if (walk(&search, midway ? goal->route[0].node : routine->entry, 0))
            break;
    }
    return search;
}

gboolean search_rules_out(Machine *machine, const Goal *goal)
{
    const Search search = run_search(machine, goal, TRUE);

    return !machine->routine->gap && !search.cut && !search.reason;
}

Witness search_for(Machine *machine, const Goal *goal)
{
    if (machine->routine->gap)
        return witness_new(UNKNOWN, "the graph is incomplete");
    Search search = run_search(machine, goal, FALSE);
    if (search.cut && (!search.reason || g_get_monotonic_time() > machine->deadline))
        search.reason = g_get_monotonic_time() > machine->deadline
                            ? OUT_OF_TIME
                            : "no inputs were found within the bounds of the search";
    if (!search.found.row)
        search.found = witness_new(search.reason ? UNKNOWN : INFEASIBLE, search.reason);
    search.found.furthest = search.furthest;
    search.found.stalled =
        !search.cut || (search.stalled && !search.grew_late && search.held_at < search.furthest);
    return search.found;
}

Witness find_or_rule_out(Machine *machine, const Goal *goal)
{
    return search_rules_out(machine, goal) ? witness_new(INFEASIBLE, NULL)
                                           : search_for(machine, goal);
}
