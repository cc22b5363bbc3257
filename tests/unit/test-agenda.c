/* The order of a meeting's notes, and the reader's way through the code. */
#include "fixture.h"

#include "inspection/reading.h"

enum { SCOPE_LINES = 450 };

static void note_at(Inspection *inspection, const char *person, const char *id, int line,
                    const char *text)
{
    act(inspection, person, ACT_NOTE,
        "{'id':'%s','kind':'defect','severity':'minor','text':'%s','path':'a.c','first':%d,'last':%"
        "d}",
        id, text, line, line);
}

/* The ids in order, each with its group if it has one. */
static void assert_agenda(const Inspection *inspection, const char *expected)
{
    g_autoptr(GArray) agenda = agenda_of(inspection);
    g_autoptr(GString) found = g_string_new(NULL);

    for (guint i = 0; i < agenda->len; i++) {
        const AgendaItem *item = &g_array_index(agenda, AgendaItem, i);
        g_string_append_printf(found, "%s%s%.0u", i ? " " : "", item->note->id, item->group);
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_duplicates_come_together(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    act(inspection, READER, ACT_NOTE, "{'id':'z','kind':'question','text':'Where are the tests?'}");
    act(inspection, READER, ACT_NOTE, "{'id':'t','kind':'typo','text':'Teh','path':'a.c'}");
    note_at(inspection, READER, "a", 10, "The buffer leaks when realloc fails");
    note_at(inspection, SCRIBE, "b", 10, "length can be negative");
    note_at(inspection, MODERATOR, "c", 10, "length is compared with the wrong limit");
    note_at(inspection, INSPECTOR, "d", 12, "Leak of the old buffer on failure");
    note_at(inspection, SCRIBE, "e", 30, "Buffer leaks if realloc fails");
    note_at(inspection, MODERATOR, "f", 200, "The buffer leaks when realloc fails");
    note_at(inspection, MODERATOR, "g", 201, "The buffer leaks when realloc fails");
    assert_agenda(inspection, "a1 d1 e1 b c f g z");

    log_defect(inspection, "major", "'a'");
    act(inspection, SCRIBE, ACT_REJECT_NOTE, "{'note':'b','reason':'No'}");
    assert_agenda(inspection, "a1 d1 e1 b c f g z");
    act(inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'d'}");
    assert_agenda(inspection, "a1 e1 b c f g z d1");
    assert_refused(INVALID, inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'t'}");
    assert_refused(INVALID, inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'a'}");
}

static void test_a_running_meeting_resumes_at_its_last_note(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    note_at(inspection, READER, "a", 40, "Skipped");
    note_at(inspection, READER, "b", 90, "Rejected");
    act(inspection, MODERATOR, ACT_START_MEETING, "{}");
    g_assert_cmpint(agenda_resumes_at(inspection).first, ==, 1);
    act(inspection, SCRIBE, ACT_REJECT_NOTE, "{'note':'b','reason':'No'}");
    g_assert_cmpint(agenda_resumes_at(inspection).first, ==, 90);
    act(inspection, MODERATOR, ACT_END_MEETING, "{'minutes':9}");
    g_assert_cmpint(agenda_resumes_at(inspection).first, ==, 40);
}

/* Every seventh line is blank. */
static Record *record_of(const Inspection *inspection)
{
    Record *record = record_new(fork_of(inspection), NULL);
    GString *text = g_string_new(NULL);

    for (int line = 1; line <= 500; line++)
        g_string_append(text, line % 7 ? "x\n" : "\n");
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    RecordFile *file = record_file_new(source_new("a.c", bytes), NULL, NULL);
    g_hash_table_insert(record->files, file->frozen->path, file);
    return record;
}

static Inspection *inspection_with_notes(GRand *random)
{
    static const char *const people[] = {MODERATOR, READER, SCRIBE, INSPECTOR};
    static const char *const texts[] = {"Leaks the buffer", "Off by one", "Buffer leaks here"};
    Inspection *inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    for (int i = g_rand_int_range(random, 0, 30); i > 0; i--) {
        g_autofree char *id = g_strdup_printf("n%02d", i);
        note_at(inspection, people[g_rand_int_range(random, 0, 4)], id,
                g_rand_int_range(random, 1, i % 2 ? 40 : 500),
                texts[g_rand_int_range(random, 0, 3)]);
    }
    act(inspection, READER, ACT_NOTE, "{'id':'file','kind':'question','text':'Why?','path':'a.c'}");
    act(inspection, READER, ACT_NOTE, "{'id':'none','kind':'question','text':'Where?'}");
    return inspection;
}

static void deal_with(Inspection *inspection, Reading *reading, gboolean park)
{
    const Note *note = reading_note(reading);

    act(inspection, SCRIBE, park && !note->parked ? ACT_PARK_NOTE : ACT_REJECT_NOTE,
        "{'note':'%s','reason':'No'}", note->id);
    g_autoptr(Record) record = record_of(inspection);
    reading_update(reading, record);
}

/* With one key to read on, every note comes up, and little code is passed over on the way. */
static void hold_meeting(GRand *random)
{
    g_autoptr(Inspection) inspection = inspection_with_notes(random);
    g_autoptr(Record) record = record_of(inspection);
    g_autoptr(Reading) reading = reading_new(record);
    int read = 0;

    for (int keys = 0; inspection_open_notes(inspection) > 0 || !reading_is_finished(reading);
         keys++) {
        const Note *note = reading_note(reading);
        const gboolean up = note && reading->reached && note->state == NOTE_OPEN;

        g_assert_cmpint(keys, <, 400);
        g_assert_cmpint(MIN(reading->at.first, SCOPE_LINES), <=, read + 3);
        read = MAX(read, reading->at.last);
        if (up && (note->parked || !note->finding.place.path))
            g_assert_true(reading_is_finished(reading));
        if (up && g_rand_int_range(random, 0, 5) > 0)
            deal_with(inspection, reading, g_rand_int_range(random, 0, 4) == 0);
        else
            reading_go_on(reading);
    }
}

static void test_the_reading_misses_nothing(void)
{
    for (guint32 seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        hold_meeting(random);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/agenda/duplicates-come-together", test_duplicates_come_together);
    g_test_add_func("/agenda/a-running-meeting-resumes-at-its-last-note",
                    test_a_running_meeting_resumes_at_its_last_note);
    g_test_add_func("/agenda/the-reading-misses-nothing", test_the_reading_misses_nothing);
    return g_test_run();
}
