/* Entries, their judgement and the fold. A mutated hash would only ever be a missing parent, so the
 * input is a script, and the entries are linked here. Each line is one of:
 *
 *     PARENTS ACTOR KIND DATA    PARENTS has a digit for each, counting entries backwards;
 *                                a `!` among them overrides, and a `?` names a missing entry
 *     {...}                      the first line of an entry
 */
#include "target.h"

#include "inspection/error.h"
#include "inspection/journal.h"
#include "invariants.h"

#include <string.h>

enum { MAX_ENTRIES = 64 };

static Entry *read_bytes(const char *text, gsize length)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, length);
    g_autoptr(GError) error = NULL;
    Entry *entry = entry_parse(bytes, &error);

    g_assert_true((entry != NULL) != (error != NULL));
    assert_utf8(entry ? entry->says.actor : error->message);
    return entry;
}

static Entry *read_line(const char *line, const GPtrArray *earlier)
{
    g_auto(GStrv) fields = g_strsplit(line, " ", 4);
    g_autoptr(json_t) data = g_strv_length(fields) == 4 ? json_loads(fields[3], 0, NULL) : NULL;
    g_autoptr(json_t) parents = json_array();

    if (!data)
        return NULL;
    for (const char *p = fields[0]; *p; p++) {
        const int back = g_ascii_digit_value(*p);
        if (back >= 1 && back <= (int)earlier->len)
            json_array_append_new(
                parents, json_string(((const Entry *)earlier->pdata[earlier->len - back])->id));
        else if (*p == '?')
            json_array_append_new(parents, json_string("missing"));
    }
    const Statement statement = {
        .kind = fields[2],
        .inspection = earlier->len ? ((const Entry *)earlier->pdata[0])->id : NULL,
        .actor = fields[1],
        .time = "2027-03-01T10:00:00Z",
        .override = strchr(fields[0], '!') ? "No time" : NULL,
        .parents = parents,
        .data = data,
    };
    return entry_new(&statement, NULL);
}

/* Typing the last entry again, after all the others, gives what a fold of the result gives. */
static void check_append(Inspection *inspection, const Entry *last, GRand *random)
{
    g_autofree char *before = state_text(inspection);

    if (journal_append(inspection, last->says, NULL)) {
        assert_sound(inspection);
        /* The fold lists entries with a missing parent last, so only their order would differ. */
        if (!strstr(before, "that it follows is missing"))
            assert_folds_alike(inspection, random);
        return;
    }
    g_autofree char *after = state_text(inspection);
    g_assert_cmpstr(after, ==, before);
}

static void check_fold(const GPtrArray *entries)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Inspection) inspection = journal_fold(entries, &error);
    g_autoptr(GRand) random = g_rand_new_with_seed(entries->len);

    if (!inspection) {
        g_assert_true(error->code == FAGAN_ERROR_DAMAGED || error->code == FAGAN_ERROR_NEWER);
        return;
    }
    assert_sound(inspection);
    assert_folds_alike(inspection, random);
    for (guint i = 0; i < inspection->asides->len; i++)
        assert_utf8(((const Aside *)inspection->asides->pdata[i])->reason);
    check_append(inspection, entries->pdata[entries->len - 1], random);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GPtrArray) entries = entry_array_new();
    const char *end = (const char *)data + size;

    for (const char *start = (const char *)data; start < end && entries->len < MAX_ENTRIES;) {
        const char *newline = memchr(start, '\n', end - start);
        const gsize length = (newline ? newline : end) - start;
        g_autofree char *line = g_strndup(start, length);
        Entry *entry = *start == '{' ? read_bytes(start, length + (newline != NULL))
                                     : read_line(line, entries);

        if (entry)
            g_ptr_array_add(entries, entry);
        start += length + (newline != NULL);
    }
    check_fold(entries);
    return 0;
}
