/* Paths from the entry to the exit: a basis, or all the simple ones. */
#include "whitebox/answers.h"
#include "whitebox/span.h"

static constexpr guint MOST_PATHS = 256;
static constexpr int MOST_THOROUGH =
    15; /* complexity, past which a second way is sought only briefly */

typedef struct {
    const Routine *routine;
    Span span; /* with a count for each arrow */
    json_t *paths;
} Basis;

static guint64 *count_arrows(const Basis *basis, const GPtrArray *path)
{
    guint64 *counts = g_new0(guint64, basis->span.width + 1);

    for (guint i = 0; i < path->len; i++) {
        const Edge *edge = path->pdata[i];
        if (edge->arrow >= 0)
            counts[edge->arrow]++;
    }
    return counts;
}

static gboolean is_independent(const GPtrArray *path, gpointer basis)
{
    g_autofree guint64 *counts = count_arrows(basis, path);

    return span_lacks(&((const Basis *)basis)->span, counts);
}

static void add_path(json_t *paths, Witness witness)
{
    witness_add(paths, json_pack("{si}", "path", (int)json_array_size(paths) + 1), witness);
}

static void extend(Basis *basis, const GPtrArray *path, Witness witness)
{
    g_autofree guint64 *counts = count_arrows(basis, path);

    if (span_add(&basis->span, counts))
        add_path(basis->paths, witness);
}

/* First each branch that no path has taken, and then each again, for a new way to take it. */
static void add_feasible(Basis *basis, Machine *machine)
{
    const Routine *routine = basis->routine;
    g_autofree gboolean *done = g_new0(gboolean, routine->edges->len);
    g_autofree gboolean *taken = g_new0(gboolean, routine->edges->len);
    g_autoptr(GArray) doubtful = g_array_new(FALSE, FALSE, sizeof(Witness));

    for (guint i = 0;
         i < 2 * routine->arrows->len && basis->span.rank < routine_complexity(routine); i++) {
        const Edge *edge = routine->arrows->pdata[i % routine->arrows->len];
        const gboolean again = i >= routine->arrows->len;

        if ((i > 0 && !edge->label) || edge->never || done[edge->id] || (taken[edge->id] && !again))
            continue;
        const Witness witness = search_for(
            machine, &(Goal){.route = &(Waypoint){edge->from, edge},
                             .length = 1,
                             .hasty = again && routine_complexity(routine) > MOST_THOROUGH,
                             .accepts = is_independent,
                             .data = basis});
        done[edge->id] = witness.feasibility != FEASIBLE;
        if (witness.feasibility != FEASIBLE) {
            if (witness.path)
                g_array_append_val(doubtful, witness);
            continue;
        }
        extend(basis, witness.path, witness);
        for (guint k = 0; k < witness.path->len; k++)
            taken[((const Edge *)witness.path->pdata[k])->id] = TRUE;
    }
    for (guint i = 0; i < doubtful->len; i++)
        extend(basis, g_array_index(doubtful, Witness, i).path,
               g_array_index(doubtful, Witness, i));
}

/* The shortest paths through each edge span all paths. */
static void add_the_rest(Basis *basis, Machine *machine)
{
    const Routine *routine = basis->routine;
    g_autofree int *to_exit = distances_to(routine, routine->exit, TRUE);

    for (guint i = 0; i < routine->arrows->len && basis->span.rank < routine_complexity(routine);
         i++) {
        const Edge *edge = routine->arrows->pdata[i];
        g_autoptr(GPtrArray) path = shortest_path_through(routine, edge, to_exit, TRUE);

        if (path && is_independent(path, basis))
            extend(basis, path, witness_of_path(machine, path));
    }
}

void answer_basis(Machine *machine, json_t *answer)
{
    const Routine *routine = machine->routine;
    const gint64 deadline = machine->deadline;
    Basis basis = {routine, span_new(routine->arrows->len), answer_list(answer, "paths")};

    machine->deadline -= (deadline - g_get_monotonic_time()) / 4;
    add_feasible(&basis, machine);
    machine->deadline = deadline;
    add_the_rest(&basis, machine);
}

typedef struct {
    Machine *machine;
    GPtrArray *path;
    const int *to_exit;
    json_t *paths;
} Listing;

/* FALSE if it had to stop. */
static gboolean list_paths(const Listing *listing, const Node *node)
{
    gboolean whole = g_get_monotonic_time() < listing->machine->deadline;

    if (node->kind == NODE_EXIT) {
        if (json_array_size(listing->paths) == MOST_PATHS)
            return FALSE;
        add_path(listing->paths, witness_of_path(listing->machine, listing->path));
    }
    for (guint i = 0; whole && i < node->out->len; i++) {
        const Edge *edge = node_edge(node, i);

        if (listing->to_exit[edge->to->id] == G_MAXINT ||
            (edge->label && g_ptr_array_find(listing->path, edge, NULL)))
            continue;
        g_ptr_array_add(listing->path, (gpointer)edge);
        whole = list_paths(listing, edge->to);
        g_ptr_array_set_size(listing->path, (int)listing->path->len - 1);
    }
    return whole;
}

void answer_every_path(Machine *machine, json_t *answer)
{
    const Routine *routine = machine->routine;
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    g_autofree int *to_exit = distances_to(routine, routine->exit, TRUE);
    const Listing listing = {machine, path, to_exit, answer_list(answer, "paths")};

    json_object_set_new(answer, "more_paths", json_boolean(!list_paths(&listing, routine->entry)));
}
