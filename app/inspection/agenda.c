#include "inspection/agenda.h"

#include "inspection/judge.h"

#include <math.h>
#include <string.h>

enum {
    NEAR_LINES = 3,  /* notes this close need only some words in common */
    FAR_LINES = 30,  /* up to here they need most */
    NEIGHBOURS = 40, /* how many earlier notes each is compared with, which keeps it linear */
    STEM = 5,        /* characters, so that "overflows" meets "overflow" */
    MOST_WORDS = 60,
};

typedef struct Entrant Entrant;
struct Entrant {
    const Note *note;
    guint index; /* in reading order */
    GHashTable *words;
    Entrant *first; /* of its group */
    Entrant *next;
    guint group;
};

typedef struct {
    Entrant *one;
    Entrant *other;
    double likeness;
} Pair;

static gboolean says_nothing(const char *word)
{
    static const char *const common[] = {
        "an",   "and",  "are",  "as",    "at",    "be",    "but",  "by",     "can",  "could", "do",
        "does", "for",  "from", "has",   "have",  "here",  "if",   "in",     "into", "is",    "it",
        "its",  "line", "may",  "might", "must",  "never", "no",   "not",    "of",   "on",    "or",
        "so",   "than", "that", "the",   "then",  "there", "this", "should", "to",   "was",   "we",
        "what", "when", "why",  "will",  "would", "which", "with", NULL};

    return !word[1] || g_strv_contains(common, word);
}

static GHashTable *words_of(const Finding *finding)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) tokens = g_str_tokenize_and_fold(finding->text, NULL, NULL);

    for (char **token = tokens; *token && g_hash_table_size(words) < MOST_WORDS; token++) {
        const glong length = g_utf8_strlen(*token, -1);
        const glong singular = length - (length > 3 && g_str_has_suffix(*token, "s"));
        if (!says_nothing(*token))
            g_hash_table_add(words, g_utf8_substring(*token, 0, MIN(singular, STEM)));
    }
    if (finding->question != UNSET)
        g_hash_table_add(words, g_strdup_printf("?%d", finding->question));
    return words;
}

/* From 0, for notes that are not likely to be about the same thing, to 1. `one` comes first. */
static double likeness_of(const Entrant *one, const Entrant *other)
{
    const Place here = one->note->finding.place;
    const Place there = other->note->finding.place;
    const int gap = here.first ? MAX(there.first - here.last, 0) : (there.first ? FAR_LINES : 0);
    GHashTableIter iterator;
    gpointer word = NULL;
    int shared = 0;

    if (one->note->by == other->note->by || g_strcmp0(here.path, there.path) != 0 ||
        gap > FAR_LINES)
        return 0;
    g_hash_table_iter_init(&iterator, one->words);
    while (g_hash_table_iter_next(&iterator, &word, NULL))
        shared += g_hash_table_contains(other->words, word);
    if (shared == 0)
        return 0;
    const double cosine =
        shared / sqrt((double)g_hash_table_size(one->words) * g_hash_table_size(other->words));
    /* One word in common is often just a name from the line, which two defects may share. */
    const gboolean alike =
        gap <= NEAR_LINES ? cosine > (shared > 1 ? 0.25 : 0.5) : shared > 1 && cosine > 0.6;
    return alike ? cosine / (1 + (double)gap / NEAR_LINES) : 0;
}

static int compare_pairs(gconstpointer one, gconstpointer other)
{
    const double difference = ((const Pair *)other)->likeness - ((const Pair *)one)->likeness;

    return (difference > 0) - (difference < 0);
}

/* Nobody notes one defect twice, so groups that share a finder stay apart. */
static void join(Entrant *one, Entrant *other)
{
    Entrant *first = one->index < other->index ? one : other;
    Entrant *last = first;

    for (Entrant *a = one; a; a = a->next) {
        for (const Entrant *b = other; b; b = b->next) {
            if (a->note->by == b->note->by)
                return;
        }
    }
    while (last->next)
        last = last->next;
    last->next = first == one ? other : one;
    for (Entrant *each = last->next; each; each = each->next)
        each->first = first;
}

/* The most alike are joined first. */
static void form_groups(Entrant *entrants, guint count)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    guint groups = 0;

    for (guint i = 0; i < count; i++) {
        for (guint k = i > NEIGHBOURS ? i - NEIGHBOURS : 0; k < i; k++) {
            const Pair pair = {&entrants[k], &entrants[i], likeness_of(&entrants[k], &entrants[i])};
            if (pair.likeness > 0)
                g_array_append_val(pairs, pair);
        }
    }
    g_array_sort(pairs, compare_pairs);
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        join(pair->one->first, pair->other->first);
    }
    for (Entrant *each = entrants; each < entrants + count; each++) {
        if (each->first != each)
            each->group = each->first->group;
        else if (each->next)
            each->group = ++groups;
    }
}

/* What is missing altogether is best judged once the code has been read. */
static int turn_of(const Note *note)
{
    return note->parked ? 2 : !note->finding.place.path;
}

static int compare_entrants(gconstpointer a, gconstpointer b)
{
    const Entrant *one = *(Entrant *const *)a;
    const Entrant *other = *(Entrant *const *)b;
    const int by_turn = turn_of(one->note) - turn_of(other->note);

    return by_turn ? by_turn : (int)one->first->index - (int)other->first->index;
}

GArray *agenda_of(const Inspection *inspection)
{
    g_autoptr(GPtrArray) notes = inspection_notes_in_order(inspection);
    g_autofree Entrant *entrants = g_new0(Entrant, notes->len + 1);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    GArray *agenda = g_array_new(FALSE, FALSE, sizeof(AgendaItem));
    guint count = 0;

    for (guint i = 0; i < notes->len; i++) {
        const Note *note = notes->pdata[i];
        Entrant *entrant = &entrants[count];
        if (note->kind == NOTE_TYPO || note->state == NOTE_DRAFT)
            continue;
        *entrant = (Entrant){note, count++, words_of(&note->finding), entrant, NULL, 0};
        g_ptr_array_add(order, entrant);
    }
    form_groups(entrants, count);
    g_ptr_array_sort(order, compare_entrants);
    for (guint i = 0; i < order->len; i++) {
        const Entrant *entrant = order->pdata[i];
        const AgendaItem item = {entrant->note, entrant->group,
                                 entrant->first->note->finding.place};
        g_array_append_val(agenda, item);
        g_hash_table_unref(entrant->words);
    }
    return agenda;
}

static Place first_open_place(const Inspection *inspection)
{
    g_autoptr(GArray) agenda = agenda_of(inspection);

    for (guint i = 0; i < agenda->len; i++) {
        const Note *note = g_array_index(agenda, AgendaItem, i).note;
        if (note->state == NOTE_OPEN && note->finding.place.path)
            return note->finding.place;
    }
    return (Place){0};
}

static Place last_place_dealt_with(const Inspection *inspection, const Meeting *meeting)
{
    const GPtrArray *entries = inspection->applied;

    for (guint i = entries->len; i > 0 && entries->pdata[i - 1] != meeting->start; i--) {
        const Entry *entry = entries->pdata[i - 1];
        const char *id = entry_text(entry, "note");
        const Note *note = id ? inspection_find_note(inspection, id, NULL) : NULL;
        const Defect *defect = inspection_defect_of(inspection, entry);

        if (note && note->finding.place.path)
            return note->finding.place;
        if (defect && defect->finding.place.path && act_of_entry(entry) == ACT_LOG_DEFECT)
            return defect->finding.place;
    }
    return (Place){0};
}

Place agenda_resumes_at(const Inspection *inspection)
{
    const Meeting *running = inspection_running_meeting(inspection);
    const guint held = inspection->meetings->len - (running != NULL);
    Place place = running ? last_place_dealt_with(inspection, running) : (Place){0};

    if (held > 0 && !place.path)
        place = ((const Meeting *)inspection->meetings->pdata[held - 1])->adjourned;
    if (held > 0 && !place.path)
        place = first_open_place(inspection);
    const Place top = ((const ScopeItem *)inspection->scope->pdata[0])->place;
    return place.path ? place : (Place){top.path, top.first, top.first};
}

int agenda_lines_before(const Inspection *inspection, Place place)
{
    double lines = 0;

    for (guint i = 0; i < inspection->scope->len; i++) {
        const ScopeItem *item = inspection->scope->pdata[i];
        const int length = MAX(item->place.last - item->place.first + 1, 1);
        const int order = g_strcmp0(item->place.path, place.path);
        const int read = order == 0 ? place.first - item->place.first : (order < 0) * length;
        lines += (double)item->code_lines * CLAMP(read, 0, length) / length;
    }
    return (int)lround(lines);
}
