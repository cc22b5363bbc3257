#include "inspection/reading.h"

#include <string.h>

enum {
    LEAST_LINES = 4, /* of a passage, which ends at a blank line if it can */
    MOST_LINES = 10,
    CLOSE_BY = 3, /* a note so few lines on needs no reading before it */
};

static gboolean is_blank(const Source *source, int line)
{
    g_autofree char *text = source_line(source, line);

    return *g_strchug(text) == '\0';
}

static Place lasting(Place place)
{
    return (Place){g_intern_string(place.path), place.first, place.last};
}

static void cut_into_passages(GArray *passages, const Source *source, Place place)
{
    for (int first = MAX(place.first, 1), line = first; line <= place.last; line++) {
        const Place passage = lasting((Place){place.path, first, line});
        const int length = line - first + 1;

        if (length == 1 && is_blank(source, line)) {
            first++;
        } else if (line == place.last || length == MOST_LINES ||
                   (length >= LEAST_LINES && is_blank(source, line + 1))) {
            g_array_append_val(passages, passage);
            first = line + 1;
        }
    }
}

static const AgendaItem *item_at(const Reading *reading, int turn)
{
    return &g_array_index(reading->agenda, AgendaItem, turn);
}

const Note *reading_note(const Reading *reading)
{
    return reading->turn == UNSET ? NULL : item_at(reading, reading->turn)->note;
}

static int turn_of(const Reading *reading, const char *id)
{
    for (int turn = 0; turn < (int)reading->agenda->len; turn++) {
        if (g_strcmp0(item_at(reading, turn)->note->id, id) == 0)
            return turn;
    }
    return UNSET;
}

/* Whether it comes up as the code is read, rather than at the end. */
static gboolean is_in_line(const AgendaItem *item)
{
    return item->place.path && !item->note->parked;
}

/* The first open note from that turn on that the reader has not left behind. */
static int next_in_line(const Reading *reading, int from)
{
    for (int turn = MAX(from, 0); turn < (int)reading->agenda->len; turn++) {
        const AgendaItem *item = item_at(reading, turn);
        if (item->note->state == NOTE_OPEN && is_in_line(item) &&
            place_compare(item->place, reading->at) >= 0)
            return turn;
    }
    return UNSET;
}

static int next_open(const Reading *reading, int from)
{
    const int count = (int)reading->agenda->len;

    for (int i = 0; i < count; i++) {
        const int turn = (MAX(from, 0) + i) % count;
        if (item_at(reading, turn)->note->state == NOTE_OPEN)
            return turn;
    }
    return UNSET;
}

/* What is left of the next passage; no path at the end of the scope. */
static Place passage_ahead(const Reading *reading)
{
    const Place past = {reading->at.path, reading->at.last + 1, 0};

    for (guint i = 0; i < reading->passages->len; i++) {
        Place passage = g_array_index(reading->passages, Place, i);
        if (place_compare((Place){passage.path, passage.last, 0}, past) < 0)
            continue;
        if (passage.path == past.path)
            passage.first = MAX(passage.first, past.first);
        return passage;
    }
    return (Place){0};
}

gboolean reading_is_finished(const Reading *reading)
{
    return !passage_ahead(reading).path;
}

static void take_up(Reading *reading, int turn)
{
    if (turn == UNSET)
        return;
    const AgendaItem *item = item_at(reading, turn);
    reading->turn = turn;
    reading->reached = TRUE;
    if (item->place.path)
        reading->shown = lasting(item->note->finding.place);
    if (is_in_line(item)) {
        reading->at = lasting(item->place);
        reading->at.last = MIN(reading->at.last, reading->at.first + MOST_LINES - 1);
    }
}

/* Puts the next open note in view, and leaves the reader where they are. */
static void look_ahead(Reading *reading, int from)
{
    const int turn = next_in_line(reading, from);

    reading->turn = turn == UNSET ? next_open(reading, from) : turn;
    reading->reached = FALSE;
}

static void move_on(Reading *reading, int from)
{
    const gboolean put_off =
        from < (int)reading->agenda->len && from > 0 && !is_in_line(item_at(reading, from - 1));

    look_ahead(reading, from);
    if (reading->turn == UNSET)
        return;
    const AgendaItem *item = item_at(reading, reading->turn);
    const Place close_by = {reading->at.path, reading->at.last + CLOSE_BY, 0};
    if (reading_is_finished(reading) ||
        (reading->turn == next_in_line(reading, from) ? place_compare(item->place, close_by) <= 0
                                                      : put_off))
        take_up(reading, reading->turn);
}

/* The passage is cut short before the note of the `next` turn. */
static void read_out(Reading *reading, Place passage, int next)
{
    const Place stop = next == UNSET ? (Place){0} : lasting(item_at(reading, next)->place);

    if (stop.path == passage.path)
        passage.last = CLAMP(stop.first - 1, passage.first, passage.last);
    reading->at = reading->shown = passage;
    look_ahead(reading, 0);
}

void reading_go_on(Reading *reading)
{
    const int from = reading->reached ? reading->turn + 1 : 0;
    const int next = next_in_line(reading, from);
    const Place passage = passage_ahead(reading);

    if (next != UNSET &&
        (!passage.path || place_compare(item_at(reading, next)->place, passage) <= 0)) {
        take_up(reading, next);
    } else if (passage.path) {
        read_out(reading, passage, next);
    } else {
        reading_skip(reading);
    }
}

void reading_go_back(Reading *reading)
{
    for (guint i = reading->passages->len; i-- > 0;) {
        const Place passage = g_array_index(reading->passages, Place, i);
        if (place_compare(passage, reading->at) < 0) {
            reading_go_to_place(reading, passage);
            return;
        }
    }
}

static gboolean is_open_at(const Note *note, Place place)
{
    const Place own = note->finding.place;

    return note->state == NOTE_OPEN && !note->parked && g_strcmp0(own.path, place.path) == 0 &&
           own.first <= place.last && place.first <= own.last;
}

void reading_go_to_place(Reading *reading, Place place)
{
    reading->at = reading->shown = lasting(place);
    for (int turn = 0; turn < (int)reading->agenda->len; turn++) {
        if (is_open_at(item_at(reading, turn)->note, place)) {
            reading->turn = turn;
            reading->reached = TRUE;
            return;
        }
    }
    look_ahead(reading, 0);
}

void reading_go_to_note(Reading *reading, const char *id)
{
    take_up(reading, turn_of(reading, id));
}

void reading_step(Reading *reading, int step)
{
    const int last = (int)reading->agenda->len - 1;
    const int turn = reading->turn + (reading->reached || step < 0 ? step : 0);

    if (last >= 0)
        take_up(reading, reading->turn == UNSET ? (step < 0) * last : CLAMP(turn, 0, last));
}

void reading_skip(Reading *reading)
{
    take_up(reading, next_open(reading, reading->turn + reading->reached));
}

GPtrArray *reading_duplicates(const Reading *reading)
{
    const guint group = reading->turn == UNSET ? 0 : item_at(reading, reading->turn)->group;
    GPtrArray *notes = g_ptr_array_new();

    for (int turn = 0; group && turn < (int)reading->agenda->len; turn++) {
        if (item_at(reading, turn)->group == group && turn != reading->turn)
            g_ptr_array_add(notes, (gpointer)item_at(reading, turn)->note);
    }
    return notes;
}

void reading_update(Reading *reading, Record *record)
{
    g_autoptr(Record) former = reading->record;
    g_autoptr(GArray) former_agenda = reading->agenda;
    const Note *was = reading_note(reading);
    const int turn = reading->turn;
    const Note *now = was ? inspection_find_note(record->inspection, was->id, NULL) : NULL;
    const gboolean dealt_with = now && now->state != was->state ? now->state != NOTE_OPEN
                                                                : now && now->parked > was->parked;

    if (dealt_with)
        take_up(reading, turn);
    reading->record = record_ref(record);
    reading->agenda = agenda_of(record->inspection);
    reading->turn = now ? turn_of(reading, now->id) : UNSET;
    if (dealt_with)
        move_on(reading, now->parked != was->parked ? turn : reading->turn + 1);
    else if (reading->turn == UNSET || !reading->reached)
        look_ahead(reading, 0);
    else if (was->parked && !now->parked)
        take_up(reading, reading->turn);
}

Reading *reading_new(Record *record)
{
    const Inspection *inspection = record->inspection;
    const Place start = agenda_resumes_at(inspection);
    Reading *reading = g_new0(Reading, 1);

    reading->record = record_ref(record);
    reading->agenda = agenda_of(inspection);
    reading->passages = g_array_new(FALSE, FALSE, sizeof(Place));
    for (guint i = 0; i < inspection->scope->len; i++) {
        const Place place = ((const ScopeItem *)inspection->scope->pdata[i])->place;
        cut_into_passages(reading->passages, record_file(record, place.path)->frozen, place);
    }
    const int first = next_in_line(reading, 0);
    const Place top = ((const ScopeItem *)inspection->scope->pdata[0])->place;

    /* The record holds only the files that the scope or a finding cites. */
    reading_go_to_place(reading, record_file(record, start.path) ? start : top);
    if (first != UNSET && place_compare(reading->at, top) <= 0 &&
        place_compare(item_at(reading, first)->place, top) < 0)
        take_up(reading, first); /* on a file as a whole, or above the scope */
    const Place rest = passage_ahead(reading);
    if (!reading->reached && rest.path == reading->at.path && rest.first == reading->at.last + 1)
        read_out(reading, (Place){rest.path, reading->at.first, rest.last},
                 next_in_line(reading, 0));
    return reading;
}

void reading_free(Reading *reading)
{
    record_unref(reading->record);
    g_array_unref(reading->agenda);
    g_array_unref(reading->passages);
    g_free(reading);
}
