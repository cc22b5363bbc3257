/* Following lines through random edits, which often leave text that is no longer C. */
#include "project/trace.h"

#include <string.h>

enum { ROUNDS = 400, FUNCTIONS = 6 };

static GPtrArray *write_lines(GRand *chance)
{
    static const char *const odd[] = {
        "",      "/* A remark. */", "#if A",
        "#else", "#endif",          "int one(void) { return 1; } int two(void) { return 2; }"};
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    for (int n = 0; n < FUNCTIONS; n++) {
        g_ptr_array_add(lines, g_strdup(odd[g_rand_int_range(chance, 0, G_N_ELEMENTS(odd))]));
        g_ptr_array_add(lines, g_strdup_printf("int f%d(int x)", n % (FUNCTIONS - 1)));
        g_ptr_array_add(lines, g_strdup("{"));
        for (int k = g_rand_int_range(chance, 0, 9); k > 0; k--)
            g_ptr_array_add(lines, g_strdup_printf("    x += the_next_step(%d);",
                                                   g_rand_int_range(chance, 0, 40)));
        g_ptr_array_add(lines, g_strdup("}"));
    }
    return lines;
}

/* Deletes, copies or moves a run of lines. */
static void edit_lines(GRand *chance, GPtrArray *lines)
{
    const int way = g_rand_int_range(chance, 0, 3);
    const guint first = g_rand_int_range(chance, 0, (int)lines->len + 1);
    const guint wanted = g_rand_int_range(chance, 1, 16);
    const guint count = MIN(wanted, lines->len - first);
    g_autoptr(GPtrArray) run = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; way > 0 && i < count; i++)
        g_ptr_array_add(run, g_strdup(lines->pdata[first + i]));
    if (way != 1 && count > 0)
        g_ptr_array_remove_range(lines, first, count);
    const int to = g_rand_int_range(chance, 0, (int)lines->len + 1);
    for (guint i = 0; i < run->len; i++)
        g_ptr_array_insert(lines, to + (int)i, g_strdup(run->pdata[i]));
}

static Source *source_of(const GPtrArray *lines)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)lines->pdata[i]);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    return source_new("a.c", bytes);
}

static void check_line(const RecordFile *file, int line, gboolean edited)
{
    const Whereabouts now = record_file_locate(file, (Place){"a.c", line, line});

    if (!edited)
        g_assert_true(now.fate == FATE_SAME && now.place.first == line);
    g_assert_cmpint(now.fate == FATE_LOST, ==, now.source == NULL);
    if (now.fate == FATE_LOST)
        return;
    g_assert_cmpint(now.place.first, >=, 1);
    g_assert_cmpint(now.place.last, <=, now.source->n_lines);
    g_assert_cmpint(now.fate == FATE_DELETED, ==, now.place.last < now.place.first);
    if (now.fate == FATE_SAME) {
        g_autofree char *before = source_line(file->frozen, line);
        g_autofree char *after = source_line(now.source, now.place.first);
        g_assert_cmpstr(before, ==, after);
    }
}

static void test_random_edits(void)
{
    for (guint32 seed = 0; seed < ROUNDS; seed++) {
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) lines = write_lines(chance);
        Source *before = source_of(lines);

        for (guint edits = seed % 5; edits > 0; edits--)
            edit_lines(chance, lines);
        g_autoptr(RecordFile) file = trace_begin(before, source_of(lines));
        trace_finish(file);
        for (int line = 1; line <= before->n_lines; line++)
            check_line(file, line, seed % 5 > 0);
        for (guint i = 0; i < file->edits->len; i++) {
            const Edit *edit = &g_array_index(file->edits, Edit, i);
            g_assert_cmpint(edit->hunk.old_first + edit->hunk.old_count, <=, before->n_lines + 1);
            g_assert_cmpint(edit->hunk.new_first + edit->hunk.new_count, <=,
                            edit->source->n_lines + 1);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trace/random-edits", test_random_edits);
    return g_test_run();
}
