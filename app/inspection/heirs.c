#include "inspection/heirs.h"

#include "inspection/lineage.h"

/* Percentages of lines in common. */
enum { LIKE_ITS_NAMESAKE = 50, LIKE_A_STRANGER = 60 };

/* Past this many comparisons, no function is known again under a new name. */
enum { MOST_COMPARISONS = 250000 };

static guint count_functions(const Source *source)
{
    return source && source->scan ? source->scan->functions->len : 0;
}

Place function_extent(const Source *source, const Function *function)
{
    int first = function->first_line;

    while (first > 1 && source->scan->lines->data[first - 2] == LINE_COMMENT)
        first--;
    return (Place){source->path, first, function->last_line};
}

const Function *function_holding(const Source *source, Place place)
{
    for (guint i = 0; place.first > 0 && i < count_functions(source); i++) {
        const Function *function = scan_function(source->scan, i);
        if (place.last <= function->last_line)
            return function_extent(source, function).first <= place.first ? function : NULL;
    }
    return NULL;
}

const Function *function_named(const Source *source, const char *name, guint *count)
{
    const Function *found = NULL;
    guint namesakes = 0;

    for (guint i = 0; i < count_functions(source); i++) {
        if (g_str_equal(scan_function(source->scan, i)->name, name)) {
            found = scan_function(source->scan, i);
            namesakes++;
        }
    }
    if (count)
        *count = namesakes;
    return namesakes == 1 ? found : NULL;
}

char *line_essence(const Source *source, int line)
{
    enum { LEAST_LETTERS = 5 }; /* more than "else" has */
    g_autofree char *text = source_line(source, line);
    char *end = text;
    int letters = 0;

    for (const char *at = text; *at; at++) {
        letters += !g_ascii_ispunct(*at) && !g_ascii_isspace(*at);
        if (!g_ascii_isspace(*at))
            *end++ = *at;
    }
    *end = '\0';
    return letters >= LEAST_LETTERS ? g_steal_pointer(&text) : NULL;
}

/* A function while it is being paired. */
typedef struct Suitor {
    const Source *source;
    const Function *function;
    GArray *lines; /* the sorted hashes of its lines, once they are needed */
    struct Suitor *partner;
} Suitor;

static void suitor_clear(Suitor *suitor)
{
    g_clear_pointer(&suitor->lines, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suitor, suitor_clear)

static int compare_hashes(gconstpointer one, gconstpointer other)
{
    return (*(const guint *)one > *(const guint *)other) -
           (*(const guint *)one < *(const guint *)other);
}

static const GArray *lines_of(Suitor *suitor)
{
    if (suitor->lines)
        return suitor->lines;
    suitor->lines = g_array_new(FALSE, FALSE, sizeof(guint));
    for (int line = suitor->function->first_line; line <= suitor->function->last_line; line++) {
        g_autofree char *essence = line_essence(suitor->source, line);
        const guint hash = essence ? g_str_hash(essence) : 0;
        g_array_append_vals(suitor->lines, &hash, essence != NULL);
    }
    g_array_sort(suitor->lines, compare_hashes);
    return suitor->lines;
}

static int likeness(Suitor *one, Suitor *other)
{
    const GArray *a = lines_of(one);
    const GArray *b = lines_of(other);
    guint common = 0;

    for (guint i = 0, k = 0; i < a->len && k < b->len;) {
        const int order = compare_hashes(&g_array_index(a, guint, i), &g_array_index(b, guint, k));
        common += order == 0;
        i += order <= 0;
        k += order >= 0;
    }
    return common ? (int)(200 * common / (a->len + b->len)) : 0;
}

/* How well two functions suit each other: 0 for not at all. The order does not matter. */
typedef int Suit(Suitor *one, Suitor *other);

static int same_name(Suitor *one, Suitor *other)
{
    return g_str_equal(one->function->name, other->function->name);
}

static int same_name_and_alike(Suitor *one, Suitor *other)
{
    const int percent = same_name(one, other) ? likeness(one, other) : 0;

    return percent >= LIKE_ITS_NAMESAKE ? percent : 0;
}

static int alike(Suitor *one, Suitor *other)
{
    if (one->function->body_print == other->function->body_print)
        return 101;
    const int percent =
        MIN(one->function->code_lines, other->function->code_lines) > TOO_SHORT_TO_TELL
            ? likeness(one, other)
            : 0;
    return percent >= LIKE_A_STRANGER ? percent : 0;
}

/* NULL for a tie: a guess would put a defect on the wrong lines. */
static Suitor *favourite(Suitor *suitor, GArray *others, Suit *suit)
{
    Suitor *best = NULL;
    int most = 0;

    for (guint i = 0; i < others->len; i++) {
        Suitor *other = &g_array_index(others, Suitor, i);
        const int score = other->partner ? 0 : suit(suitor, other);
        if (score >= most)
            best = score > most ? other : NULL;
        most = MAX(most, score);
    }
    return best;
}

static void pair_favourites(GArray *before, GArray *after, Suit *suit)
{
    for (guint i = 0; i < before->len; i++) {
        Suitor *suitor = &g_array_index(before, Suitor, i);
        Suitor *other = suitor->partner ? NULL : favourite(suitor, after, suit);
        if (other && favourite(other, before, suit) == suitor) {
            suitor->partner = other;
            other->partner = suitor;
        }
    }
}

/* Twins, as in the branches of an #if, are paired in order. Returns how many pairs there are. */
static guint pair_unchanged(GArray *before, GArray *after)
{
    guint pairs = 0;

    for (guint i = 0; i < before->len; i++) {
        Suitor *suitor = &g_array_index(before, Suitor, i);
        for (guint k = 0; k < after->len && !suitor->partner; k++) {
            Suitor *other = &g_array_index(after, Suitor, k);
            if (other->partner || other->function->fingerprint != suitor->function->fingerprint)
                continue;
            suitor->partner = other;
            other->partner = suitor;
            pairs++;
        }
    }
    return pairs;
}

static GArray *suitors_of(const Source *source)
{
    GArray *suitors = g_array_new(FALSE, FALSE, sizeof(Suitor));

    g_array_set_clear_func(suitors, (GDestroyNotify)suitor_clear);
    for (guint i = 0; i < count_functions(source); i++) {
        const Suitor suitor = {.source = source, .function = scan_function(source->scan, i)};
        g_array_append_val(suitors, suitor);
    }
    return suitors;
}

static void heir_clear(gpointer data)
{
    Heir *heir = data;

    g_clear_pointer(&heir->source, source_unref);
    g_clear_pointer(&heir->hunks, g_array_unref);
}

void heir_settle(Heir *heir, Source *source, const Function *now)
{
    heir->now = now;
    heir->source = source_ref(source);
    heir->to = function_extent(source, now);
}

GArray *heirs_new(const Source *before, Source *after)
{
    GArray *heirs = g_array_new(FALSE, FALSE, sizeof(Heir));
    g_autoptr(GArray) old = suitors_of(before);
    g_autoptr(GArray) new = suitors_of(after);
    const guint64 unchanged = pair_unchanged(old, new);

    g_array_set_clear_func(heirs, heir_clear);
    pair_favourites(old, new, same_name_and_alike);
    /* Before the name alone, which may have passed to a wrapper. */
    if ((old->len - unchanged) * (new->len - unchanged) <= MOST_COMPARISONS)
        pair_favourites(old, new, alike);
    pair_favourites(old, new, same_name);
    for (guint i = 0; i < old->len; i++) {
        const Suitor *suitor = &g_array_index(old, Suitor, i);
        Heir heir = {.was = suitor->function, .from = function_extent(before, suitor->function)};
        if (suitor->partner)
            heir_settle(&heir, after, suitor->partner->function);
        g_array_append_val(heirs, heir);
    }
    return heirs;
}

static int emigrant(Suitor *one, Suitor *other)
{
    if (one->function->body_print != other->function->body_print)
        return same_name_and_alike(one, other);
    return same_name(one, other) || one->function->code_lines > TOO_SHORT_TO_TELL ? 101 : 0;
}

const Function *heir_seek(const Heir *heir, const Source *before, const Source *other)
{
    g_auto(Suitor) suitor = {.source = before, .function = heir->was};
    g_autoptr(GArray) others = suitors_of(other);
    const Suitor *found = favourite(&suitor, others, emigrant);

    return found ? found->function : NULL;
}
