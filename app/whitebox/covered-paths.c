/* Coverage of paths: a basis, those that take no branch twice, and those from a definition to a
 * use. */
#include "whitebox/span.h"
#include "whitebox/tally.h"

static constexpr guint MOST_PATHS = 5000;
static constexpr int MOST_TRIES = 2000000;

#define TOO_MANY "it has more than 5,000 such paths"

typedef struct {
    const Tally *tally;
    int *column; /* by step: which outcome of a decision it is, or -1. The entry is 0 */
    Span span;
} Basis;

static int *assign_columns(const Probing *probing, guint *width)
{
    int *columns = g_new0(int, probing->steps->len);

    *width = 1 + 2 * probing->decisions->len;
    for (guint i = 0; i < probing->steps->len; i++) {
        const Step *step = probing_step(probing, i);
        guint index = 0;

        columns[i] = i == 0 ? 0 : -1;
        if (!g_ptr_array_find(probing->decisions, step->site->fork, &index))
            continue;
        if (step->site->kind == NODE_SWITCH)
            columns[i] = (int)(*width)++;
        else if (step->verdict != UNSETTLED)
            columns[i] = 1 + 2 * (int)index + step->verdict;
    }
    return columns;
}

static void count_step(const Basis *basis, guint step, guint64 times, guint64 *counts)
{
    if (basis->column[step] >= 0)
        counts[basis->column[step]] += times;
}

static guint64 *count_path(const Basis *basis, const GPtrArray *path)
{
    const Probing *probing = basis->tally->probing;
    guint64 *counts = g_new0(guint64, basis->span.width);

    for (guint i = 0; i < path->len; i++) {
        const Edge *edge = path->pdata[i];
        guint index = 0;

        if (is_site(probing, edge->from) && g_ptr_array_find(edge->from->out, edge, &index))
            count_step(basis, probing->first_step[edge->from->id] + index, 1, counts);
    }
    return counts;
}

static gboolean is_new(const GPtrArray *path, gpointer basis)
{
    g_autofree guint64 *counts = count_path(basis, path);

    return span_lacks(&((const Basis *)basis)->span, counts);
}

/* The runtime has kept a basis of the calls; or where nothing folds, the tree has each. */
static void add_calls(Basis *basis)
{
    const Tally *tally = basis->tally;
    const FaganTrace *trace = tally->trace;

    for (guint i = 0; i < (tally->probing->folds ? trace->steps : tally->moves->len); i++) {
        g_autofree guint64 *counts = g_new0(guint64, basis->span.width);
        const Move *move = tally->probing->folds ? NULL : &g_array_index(tally->moves, Move, i);

        for (guint k = 0; !move && k < trace->steps; k++)
            count_step(basis, k, FAGAN_AT(const guint, trace, trace->basis)[i * trace->steps + k],
                       counts);
        if (move && move->step->ends) {
            count_step(basis, move->step->id, 1, counts);
            for (const FaganState *state = move->from; state->parent;
                 state = state_before(tally, state))
                count_step(basis, state->step, 1, counts);
        }
        if (span_add(&basis->span, counts))
            tally_hit(tally, COVER_BASIS);
    }
}

static void add_missing(Basis *basis, const GPtrArray *path, Witness witness)
{
    g_autofree guint64 *counts = path ? count_path(basis, path) : NULL;
    json_auto_t *row = json_object();

    if (!counts || !span_add(&basis->span, counts))
        return;
    routine_describe_path(path, row);
    tally_gap(basis->tally, COVER_BASIS, witness, basis->tally->probing->routine->entry->line,
              "No calls add up to the path %s", json_string_value(json_object_get(row, "route")));
}

/* The shortest paths through each edge span all paths. One that inputs can take is told first. */
void cover_basis(const Tally *tally)
{
    const Routine *routine = tally->probing->routine;
    g_autofree int *to_exit = distances_to(routine, routine->exit, FALSE);
    guint width = 0;
    g_autofree int *columns = assign_columns(tally->probing, &width);
    Basis basis = {tally, columns, span_new(width)};

    add_calls(&basis);
    for (guint i = 0; i < 2 * routine->edges->len; i++) {
        const Edge *edge = routine->edges->pdata[i % routine->edges->len];
        g_autoptr(GPtrArray) path = !edge->never && (edge->label || edge->id == 0)
                                        ? shortest_path_through(routine, edge, to_exit, FALSE)
                                        : NULL;

        if (!path || !is_new(path, &basis))
            continue;
        if (i >= routine->edges->len) {
            add_missing(&basis, path, witness_of_path(tally->machine, path));
            continue;
        }
        const Witness witness = tally_seek(tally, (Goal){.route = &(Waypoint){edge->from, edge},
                                                         .length = 1,
                                                         .hasty = TRUE,
                                                         .accepts = is_new,
                                                         .data = &basis});
        add_missing(&basis, witness.feasibility == FEASIBLE ? witness.path : NULL, witness);
    }
}

/* A path that repeats no step is known by the sum of its steps' keys. */
static guint64 key_of(guint64 number)
{
    number = (number + 1) * 0x9E3779B97F4A7C15ULL;
    number = (number ^ number >> 31) * 0xBF58476D1CE4E5B9ULL;
    return number ^ number >> 29;
}

typedef struct {
    guint64 key;
    GPtrArray *steps;
    const Event *definition; /* both are NULL for a path of the whole function */
    const Event *use;
    gboolean covered;
} Path;

typedef struct {
    const Tally *tally;
    GPtrArray *paths;
    GHashTable *by_key;
    GPtrArray *steps; /* so far */
    int tries;

    guint definition; /* whose paths are being listed */
    Move move;        /* that is being passed */
} Listing;

static gboolean is_too_long(const Listing *listing)
{
    return listing->paths->len > MOST_PATHS || listing->tries > MOST_TRIES;
}

static guint64 key_of_ends(guint definition, const Event *use)
{
    return key_of((guint64)(definition + 1) << 40 | (guint64)use->node->id << 16);
}

static void add_path(Listing *listing, guint64 key, const Event *definition, const Event *use)
{
    for (guint i = 0; i < listing->steps->len; i++)
        key += key_of(((const Step *)listing->steps->pdata[i])->id);
    if (g_hash_table_contains(listing->by_key, &key))
        return;
    Path *path = g_memdup2(
        &(Path){key, g_ptr_array_copy(listing->steps, NULL, NULL), definition, use, FALSE},
        sizeof *path);
    g_ptr_array_add(listing->paths, path);
    g_hash_table_insert(listing->by_key, &path->key, path);
}

static void note_covered(const Listing *listing, guint64 key)
{
    Path *path = g_hash_table_lookup(listing->by_key, &key);

    if (path)
        path->covered = TRUE;
}

static Listing listing_new(const Tally *tally)
{
    return (Listing){tally, g_ptr_array_new(), g_hash_table_new(g_int64_hash, g_int64_equal),
                     .steps = g_ptr_array_new()};
}

typedef void Lister(Listing *listing, const Step *step);

static void list_after(Listing *listing, const Step *step, Lister *list)
{
    const Probing *probing = listing->tally->probing;

    for (guint i = 0; i < step->next->len && !is_too_long(listing); i++) {
        const Node *site = step->next->pdata[i];

        for (guint k = 0; k < MAX(site->out->len, 1); k++) {
            listing->tries++;
            list(listing, probing_step(probing, probing->first_step[site->id] + k));
        }
    }
}

static void list_whole_paths(Listing *listing, const Step *step)
{
    if (g_ptr_array_find(listing->steps, step, NULL))
        return;
    g_ptr_array_add(listing->steps, (gpointer)step);
    if (step->ends)
        add_path(listing, 0, NULL, NULL);
    list_after(listing, step, list_whole_paths);
    g_ptr_array_set_size(listing->steps, (int)listing->steps->len - 1);
}

void cover_bounded_paths(const Tally *tally)
{
    Listing listing = listing_new(tally);

    list_whole_paths(&listing, probing_step(tally->probing, 0));
    if (is_too_long(&listing)) {
        tally_give_up(tally, COVER_PATHS, TOO_MANY);
        return;
    }
    for (guint i = 0; i < tally->moves->len; i++) {
        const Move move = g_array_index(tally->moves, Move, i);
        guint64 key = key_of(move.step->id);

        for (const FaganState *state = move.from; move.step->ends && state->parent;
             state = state_before(tally, state))
            key += key_of(state->step);
        note_covered(&listing, key);
    }
    for (guint i = 0; i < listing.paths->len; i++) {
        const Path *path = listing.paths->pdata[i];
        g_autofree char *route = words_for_steps(path->steps);

        if (path->covered)
            tally_hit(tally, COVER_PATHS);
        else
            tally_gap(tally, COVER_PATHS, tally_seek_steps(tally, NULL, path->steps, NULL),
                      tally->probing->routine->entry->line, "No call took the path %s",
                      *route ? route : "through it");
    }
}

static const Event *definition_listed(const Listing *listing)
{
    return listing->tally->probing->definitions->pdata[listing->definition];
}

static void list_use(gpointer data, const Event *use, const guint *facts)
{
    Listing *listing = data;

    if (use->variable == definition_listed(listing)->variable &&
        facts_hold_definition(listing->tally->probing, facts, listing->definition))
        add_path(listing, key_of_ends(listing->definition, use), definition_listed(listing), use);
}

static void list_du_paths(Listing *listing, const Step *step);

/* The steps of a du-path are those after its definition, up to that of its use. The step that holds
 * the definition is one of them only if that is in its site, so that the path goes on by its edge.
 */
static void pass_step(Listing *listing, const Step *step, gboolean starts)
{
    const Probing *probing = listing->tally->probing;
    const Event *definition = definition_listed(listing);
    g_autofree guint *facts = g_new0(guint, probing->words);
    const gboolean counts = !starts || definition->node == step->site;
    gboolean again = FALSE;

    facts_set_definition(probing, facts, listing->definition, !starts);
    if (counts)
        g_ptr_array_add(listing->steps, (gpointer)step);
    for (guint i = 0; i < step->sure->len && !again; i++) {
        facts_pass(probing, step->sure->pdata[i], facts,
                   &(Onlooker){.used = list_use, .data = listing});
        again = !starts && step->sure->pdata[i] == definition->node;
    }
    if (!again && facts_hold_definition(probing, facts, listing->definition))
        list_after(listing, step, list_du_paths);
    g_ptr_array_set_size(listing->steps, (int)listing->steps->len - counts);
}

static void list_du_paths(Listing *listing, const Step *step)
{
    const Event *definition = definition_listed(listing);

    for (guint i = 0; i < listing->steps->len; i++) {
        if (((const Step *)listing->steps->pdata[i])->site == step->site &&
            step->site != definition->node)
            return;
    }
    if (is_wanted(listing->tally->probing, definition->variable, step->site))
        pass_step(listing, step, FALSE);
}

/* Whether the step's nodes have the definition before the use; with no use, at all. */
static gboolean defines_first(const Step *step, const Event *definition, const Event *use)
{
    guint at = 0;
    guint until = G_MAXUINT;

    if (use)
        g_ptr_array_find(step->sure, use->node, &until);
    return g_ptr_array_find(step->sure, definition->node, &at) &&
           (at < until || (at == until && use && definition->index < use->index));
}

static void note_du_path(gpointer data, const Event *use, const guint *facts)
{
    const Listing *listing = data;
    const Tally *tally = listing->tally;

    for (guint i = 0; i < tally->probing->definitions->len; i++) {
        const Event *definition = tally->probing->definitions->pdata[i];
        const FaganState *state = listing->move.from;
        const Step *step = listing->move.step;
        guint64 key = key_of_ends(i, use);

        if (definition->variable != use->variable ||
            !facts_hold_definition(tally->probing, facts, i))
            continue;
        for (const Event *until = use; !defines_first(step, definition, until) && state->parent;
             until = NULL) {
            key += key_of(step->id);
            step = state_step(tally, state);
            state = state_before(tally, state);
        }
        note_covered(listing, key + (definition->node == step->site ? key_of(step->id) : 0));
    }
}

static Witness seek_du_path(const Tally *tally, const Path *path)
{
    const Step *last = path->steps->len ? path->steps->pdata[path->steps->len - 1] : NULL;
    const Node *start = path->definition->node;
    const Node *end = path->use->node;

    return tally_seek_steps(tally, is_site(tally->probing, start) ? NULL : start, path->steps,
                            (last ? last->site : start) == end ? NULL : end);
}

void cover_du_paths(const Tally *tally)
{
    const Probing *probing = tally->probing;
    Listing listing = listing_new(tally);

    for (; listing.definition < probing->definitions->len; listing.definition++) {
        for (guint i = 0; i < probing->steps->len; i++) {
            if (defines_first(probing_step(probing, i), definition_listed(&listing), NULL))
                pass_step(&listing, probing_step(probing, i), TRUE);
        }
    }
    if (is_too_long(&listing)) {
        tally_give_up(tally, COVER_DU_PATHS, TOO_MANY);
        return;
    }
    for (guint i = 0; i < tally->moves->len; i++) {
        listing.move = g_array_index(tally->moves, Move, i);
        move_replay(tally, listing.move, &(Onlooker){.used = note_du_path, .data = &listing});
    }
    for (guint i = 0; i < listing.paths->len; i++) {
        const Path *path = listing.paths->pdata[i];
        g_autofree char *route = words_for_steps(path->steps);

        if (path->covered)
            tally_hit(tally, COVER_DU_PATHS);
        else
            tally_gap(tally, COVER_DU_PATHS, seek_du_path(tally, path), path->use->line,
                      "%s never went from line %d to line %d%s%s", path->use->variable->name,
                      path->definition->line, path->use->line, *route ? " by " : "", route);
    }
}
