/* Pairing the functions on the two sides of a commit. */
#include "inspection/lineage.h"

enum { FILES = 3, MOST_FUNCTIONS = 8 };

static const char *const paths[FILES] = {"a.c", "b.c", "old/a.c"};

/* There are few names and bodies to choose from, so that they often clash. */
static GArray *random_file(GRand *chance)
{
    static const char *const words[] = {"f", "g", "h", "i", "j"};
    GArray *prints = g_array_new(FALSE, FALSE, sizeof(Print));

    for (int i = g_rand_int_range(chance, 0, MOST_FUNCTIONS); i > 0; i--) {
        const guint64 name = print_of_name(words[g_rand_int_range(chance, 0, G_N_ELEMENTS(words))]);
        const int size = g_rand_int_range(chance, 3, 12);
        const guint64 body = function_key(0, 0, size);
        const Print print = {name, function_key(name, body, 0), body, size, 1};

        g_array_append_val(prints, print);
    }
    return prints;
}

/* Its key -> a Print. */
static void add_functions(GHashTable *functions, const char *path, const GArray *prints)
{
    for (guint i = 0; i < prints->len; i++) {
        Print *print = &g_array_index(prints, Print, i);
        guint64 key = 0;
        guint nth = 0;

        do
            key = function_key(print_of_name(path), print->name, nth++);
        while (g_hash_table_contains(functions, &key));
        g_hash_table_insert(functions, g_memdup2(&key, sizeof key), print);
    }
}

static void take_edit(GHashTable *before, GHashTable *after, const FunctionEdit *edit)
{
    const Print *was = g_hash_table_lookup(before, &edit->former_key);
    const Print *now = g_hash_table_lookup(after, &edit->key);

    if (edit->kind != EDIT_WRITTEN)
        g_assert_true(g_hash_table_remove(before, &edit->former_key));
    if (edit->kind != EDIT_REMOVED) {
        g_assert_true(g_hash_table_remove(after, &edit->key));
        g_assert_cmpint(edit->code_lines, ==, now->code_lines);
    }
    if (edit->kind == EDIT_MOVED || edit->kind == EDIT_CHANGED)
        g_assert_cmpint(was->body == now->body, ==, edit->kind == EDIT_MOVED);
}

static void assert_accounted_for(const FileEdit *files)
{
    g_autoptr(GHashTable) before = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) after = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) edits = lineage_compare(files, FILES);
    GHashTableIter rest;
    gpointer key = NULL;
    gpointer now = NULL;

    for (int i = 0; i < FILES; i++) {
        add_functions(before, files[i].path, files[i].before);
        add_functions(after, files[i].path, files[i].after);
    }
    for (guint i = 0; i < edits->len; i++)
        take_edit(before, after, &g_array_index(edits, FunctionEdit, i));
    g_assert_cmpuint(g_hash_table_size(before), ==, g_hash_table_size(after));
    for (g_hash_table_iter_init(&rest, after); g_hash_table_iter_next(&rest, &key, &now);)
        g_assert_cmpmem(g_hash_table_lookup(before, key), sizeof(Print), now, sizeof(Print));
}

/* Each function on either side is in exactly one edit, or else stands unchanged on both. */
static void test_every_function_is_accounted_for(void)
{
    for (guint32 seed = 0; seed < 3000; seed++) {
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        FileEdit files[FILES];

        for (int i = 0; i < FILES; i++) {
            GArray *before = random_file(chance);
            GArray *after = random_file(chance);

            if (g_rand_boolean(chance))
                g_array_insert_vals(after, g_rand_boolean(chance) ? 0 : after->len, before->data,
                                    before->len);
            g_ptr_array_add(owned, before);
            g_ptr_array_add(owned, after);
            files[i] = (FileEdit){paths[i], before, after};
        }
        assert_accounted_for(files);
    }
}

static int kind_of_last(const char *before, const char *after)
{
    g_autoptr(PrintReader) reader = print_reader_new(LANGUAGE_C);
    g_autoptr(GArray) was = print_reader_read(reader, before, strlen(before));
    g_autoptr(GArray) now = print_reader_read(reader, after, strlen(after));
    g_autoptr(GArray) edits = lineage_compare(&(FileEdit){"a.c", was, now}, 1);

    return edits->len ? g_array_index(edits, FunctionEdit, edits->len - 1).kind : -1;
}

static void test_kinds(void)
{
    g_assert_cmpint(kind_of_last("int f(void) {}", "int f(void)\n{ /* */ }"), ==, -1);
    g_assert_cmpint(kind_of_last("", "int f(void) {}"), ==, EDIT_WRITTEN);
    g_assert_cmpint(kind_of_last("int f(void) {}", ""), ==, EDIT_REMOVED);
    g_assert_cmpint(kind_of_last("int f(void) {}", "int g(void) {}"), ==, EDIT_MOVED);
    g_assert_cmpint(kind_of_last("int f(void) {}", "long f(void) {}"), ==, EDIT_CHANGED);
    g_assert_cmpint(kind_of_last("int f(void) { a(); }", "int g(void) { b(); }"), ==, EDIT_REMOVED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lineage/every-function-is-accounted-for",
                    test_every_function_is_accounted_for);
    g_test_add_func("/lineage/kinds", test_kinds);
    return g_test_run();
}
