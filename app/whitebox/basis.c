/* Paths from the entry to the exit: a basis, or all the simple ones. */
#include "whitebox/answers.h"

static constexpr guint MOST_PATHS = 256;
static constexpr int MOST_THOROUGH =
    15; /* complexity, past which a second way is sought only briefly */

/* Paths that are independent modulo a prime are independent, and no fraction arises. */
static constexpr guint64 PRIME = 2147483647;

typedef struct {
    const Routine *routine;
    guint width;    /* a count for each arrow */
    guint64 **rows; /* by the column that each starts in, or NULL */
    int rank;
    json_t *paths;
} Basis;

/* Returns the column where what is left of the path starts, or -1 if nothing is. */
static int reduce(const Basis *basis, const GPtrArray *path, guint64 *counts)
{
    for (guint i = 0; i < path->len; i++) {
        const Edge *edge = path->pdata[i];
        if (edge->arrow >= 0)
            counts[edge->arrow]++;
    }
    for (guint column = 0; column < basis->width; column++) {
        const guint64 *row = basis->rows[column];
        const guint64 factor = counts[column];

        if (factor && !row)
            return (int)column;
        for (guint k = column; factor && k < basis->width; k++)
            counts[k] = (counts[k] * row[column] + (PRIME - row[k]) * factor) % PRIME;
    }
    return -1;
}

static gboolean is_independent(const GPtrArray *path, gpointer basis)
{
    g_autofree guint64 *counts = g_new0(guint64, ((const Basis *)basis)->width);

    return reduce(basis, path, counts) >= 0;
}

static void add_path(json_t *paths, Witness witness)
{
    witness_add(paths, json_pack("{si}", "path", (int)json_array_size(paths) + 1), witness);
}

static void extend(Basis *basis, const GPtrArray *path, Witness witness)
{
    guint64 *counts = g_new0(guint64, basis->width);
    const int column = reduce(basis, path, counts);

    if (column < 0)
        return;
    basis->rows[column] = counts;
    basis->rank++;
    add_path(basis->paths, witness);
}

/* First each branch that no path has taken, and then each again, for a new way to take it. */
static void add_feasible(Basis *basis, Machine *machine)
{
    const Routine *routine = basis->routine;
    g_autofree gboolean *done = g_new0(gboolean, routine->edges->len);
    g_autofree gboolean *taken = g_new0(gboolean, routine->edges->len);
    g_autoptr(GArray) doubtful = g_array_new(FALSE, FALSE, sizeof(Witness));

    for (guint i = 0; i < 2 * routine->arrows->len && basis->rank < routine_complexity(routine);
         i++) {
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

/* FALSE if there is no way. */
static gboolean go_straight(GPtrArray *path, const Node *from, const int *distances)
{
    if (distances[from->id] == G_MAXINT)
        return FALSE;
    while (distances[from->id] > 0) {
        guint next = 0;

        while (distances[node_edge(from, next)->to->id] >= distances[from->id])
            next++;
        g_ptr_array_add(path, from->out->pdata[next]);
        from = node_edge(from, next)->to;
    }
    return TRUE;
}

/* The shortest paths through each edge span all paths. */
static void add_the_rest(Basis *basis, Machine *machine)
{
    const Routine *routine = basis->routine;
    g_autofree int *to_exit = distances_to(routine, routine->exit, TRUE);

    for (guint i = 0; i < routine->arrows->len && basis->rank < routine_complexity(routine); i++) {
        const Edge *edge = routine->arrows->pdata[i];
        g_autofree int *to_edge = distances_to(routine, edge->from, TRUE);
        g_autoptr(GPtrArray) path = g_ptr_array_new();

        go_straight(path, routine->entry, to_edge);
        g_ptr_array_add(path, (gpointer)edge);
        if (go_straight(path, edge->to, to_exit) && is_independent(path, basis))
            extend(basis, path, witness_of_path(machine, path));
    }
}

void answer_basis(Machine *machine, json_t *answer)
{
    const Routine *routine = machine->routine;
    const gint64 deadline = machine->deadline;
    Basis basis = {routine, routine->arrows->len, g_new0(guint64 *, routine->arrows->len + 1), 0,
                   answer_list(answer, "paths")};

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
