/* Where frozen lines are in a later text. When in doubt they are lost, not guessed at. */
#include "inspection/record.h"

#include <glib/gi18n.h>
#include <string.h>

/* Outside a function, a longer run of changed lines says too little of where one line went. */
enum { LONGEST_REWRITE = 12 };

static const Term fates[] = {[FATE_SAME] = {"same", N_("Unchanged")},
                             [FATE_CHANGED] = {"changed", N_("Changed")},
                             [FATE_DELETED] = {"deleted", N_("Deleted")},
                             [FATE_LOST] = {"lost", N_("Not found")}};

const Terms fate_terms = {"fate", fates, G_N_ELEMENTS(fates)};

static const Whereabouts lost = {.fate = FATE_LOST};

const Heir *record_file_heir(const RecordFile *file, int line)
{
    for (guint i = 0; i < file->heirs->len; i++) {
        const Heir *heir = &g_array_index(file->heirs, Heir, i);
        if (heir->from.first <= line && line <= heir->from.last)
            return heir;
    }
    return NULL;
}

static Place shifted(Place place, int by)
{
    return (Place){place.path, place.first + by, place.last + by};
}

static Whereabouts follow(Place place, const GArray *hunks, Source *source)
{
    Whereabouts now = {FATE_SAME, place_follow(place, hunks), source, NULL};

    now.place.path = source->path;
    for (guint i = 0; i < hunks->len; i++) {
        if (place.first == 0 || place_touched_by(place, &g_array_index(hunks, Hunk, i)))
            now.fate = now.place.last < now.place.first ? FATE_DELETED : FATE_CHANGED;
    }
    return now;
}

static Whereabouts follow_in_function(const RecordFile *file, const Heir *heir, Place place)
{
    place.last = MIN(place.last, heir->from.last);
    Whereabouts now = heir->hunks
                          ? follow(shifted(place, 1 - heir->from.first), heir->hunks, heir->source)
                          : follow(place, file->hunks, heir->source);
    if (heir->hunks) {
        now.place = shifted(now.place, heir->to.first - 1);
        now.moved = heir;
    }
    /* A run of changed lines may reach into the functions beside it. */
    now.place.first = MAX(now.place.first, heir->to.first);
    now.place.last = MAX(MIN(now.place.last, heir->to.last), now.place.first - 1);
    if (now.place.last < now.place.first)
        now.fate = FATE_DELETED;
    return now;
}

static gboolean same_line(const Source *one, int line, const Source *other, int other_line)
{
    g_autofree char *a = source_line(one, line);
    g_autofree char *b = source_line(other, other_line);

    return g_str_equal(g_strstrip(a), g_strstrip(b));
}

/* The line at which the only copy of the frozen lines starts in `source`, or 0. */
static int find_only_copy(const Source *frozen, Place place, const Source *source)
{
    const int count = place.last - place.first + 1;
    g_autofree char *opening = source_line(frozen, place.first);
    int found = 0;

    if (!strstr(source->text, g_strstrip(opening)))
        return 0;
    for (int start = 1; start + count - 1 <= source->n_lines; start++) {
        int same = 0;
        while (same < count && same_line(frozen, place.first + same, source, start + same))
            same++;
        if (same == count && found)
            return 0;
        found = same == count ? start : found;
    }
    return found;
}

/* Lines that were moved by themselves, as into a new function. They must be the only ones of their
 * kind, before and after. */
static Whereabouts find_verbatim(const RecordFile *file, Place place)
{
    enum { LEAST_CHARACTERS = 16 };
    gsize characters = 0;

    for (int line = place.first; line <= place.last; line++) {
        g_autofree char *essence = line_essence(file->frozen, line);
        characters += essence ? strlen(essence) : 0;
    }
    const int first = file->reworked && characters >= LEAST_CHARACTERS
                          ? find_only_copy(file->frozen, place, file->reworked)
                          : 0;
    if (!first || !find_only_copy(file->frozen, place, file->frozen))
        return lost;
    place.path = file->reworked->path;
    return (Whereabouts){FATE_SAME, shifted(place, first - place.first), file->reworked, NULL};
}

/* Whether the lines went in a long rewrite or, as a lone brace may, match by chance within one. */
static gboolean is_swept_away(const RecordFile *file, Place place)
{
    g_autofree char *essence = line_essence(file->frozen, place.first);
    const gboolean plain = !essence && place.first == place.last;
    const Place near = {place.path, place.first - plain, place.last + plain};

    for (guint i = 0; i < file->hunks->len; i++) {
        const Hunk *hunk = &g_array_index(file->hunks, Hunk, i);
        const gboolean swallows =
            hunk->old_first <= place.first && place.last < hunk->old_first + hunk->old_count;
        if ((swallows || plain) && hunk->new_count > 0 && place_touched_by(near, hunk) &&
            MAX(hunk->old_count, hunk->new_count) > LONGEST_REWRITE + place.last - place.first)
            return TRUE;
    }
    return FALSE;
}

static Whereabouts follow_in_file(const RecordFile *file, Place place)
{
    return file->reworked && !is_swept_away(file, place)
               ? follow(place, file->hunks, file->reworked)
               : lost;
}

Whereabouts record_file_locate(const RecordFile *file, Place place)
{
    if (!file || place.first == 0)
        return file && file->reworked ? follow(place, file->hunks, file->reworked) : lost;
    const Heir *heir = record_file_heir(file, place.first);
    Whereabouts now = lost;

    if (!heir || (place.last > heir->from.last && !heir->hunks))
        now = follow_in_file(file, place);
    else if (heir->now)
        now = follow_in_function(file, heir, place);
    if (now.fate == FATE_SAME)
        return now;
    const Whereabouts copy = find_verbatim(file, place);
    return copy.source ? copy : now;
}

Whereabouts record_locate_now(const Record *record, Place place)
{
    const RecordFile *file =
        place.path ? g_hash_table_lookup(record->later ? record->later : record->files, place.path)
                   : NULL;

    if (file && !record->later && !record->inspection->reworked_commit)
        return (Whereabouts){FATE_SAME, place, file->frozen, NULL};
    Whereabouts now = record_file_locate(file, place);
    if (now.fate == FATE_LOST && file && file->reworked)
        now.place.path = file->reworked->path;
    if (now.fate == FATE_DELETED)
        now.place.first = now.place.last = MIN(now.place.first, now.source->n_lines);
    return now;
}

Place record_follow(const Record *record, Place place)
{
    return record_file_locate(record_file(record, place.path), place).place;
}

char *whereabouts_describe(Whereabouts now, Place frozen)
{
    g_autofree char *was = place_format(frozen);

    if (now.fate == FATE_LOST)
        return g_strconcat(frozen.path ? "not found; was " : "", was, NULL);
    now.place.first = MIN(now.place.first, now.source->n_lines);
    g_autofree char *place = place_format(now.place);
    return g_strconcat(now.fate == FATE_DELETED ? "deleted at " : "", place,
                       now.fate == FATE_CHANGED ? ", changed" : "", NULL);
}
