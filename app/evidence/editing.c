#include "evidence/editing.h"

#include "inspection/row.h"

#define AS_SYSTEM_HEADER "# 1 __FILE__ 3\n"

static int compare_edits(gconstpointer a, gconstpointer b)
{
    const json_t *one = *(const json_t *const *)a;
    const json_t *other = *(const json_t *const *)b;
    const char *field = row_number(one, "at") == row_number(other, "at") ? "order" : "at";
    const json_int_t first = json_integer_value(json_object_get(one, field));
    const json_int_t second = json_integer_value(json_object_get(other, field));

    return (first > second) - (first < second);
}

char *edits_apply(const char *text, const json_t *edits, const char *prologue)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    GString *out = g_string_new(
        "#pragma GCC diagnostic ignored \"-Wpedantic\"\n#ifdef __clang__\n"
        "#pragma clang diagnostic ignored \"-Wgnu-line-marker\"\n#endif\n" AS_SYSTEM_HEADER);
    int done = 0;

    g_string_append_printf(out, "%s\n" AS_SYSTEM_HEADER, prologue);
    for (size_t i = 0; i < json_array_size(edits); i++)
        g_ptr_array_add(sorted, json_array_get(edits, i));
    g_ptr_array_sort(sorted, compare_edits);
    for (guint i = 0; i < sorted->len; i++) {
        const json_t *edit = sorted->pdata[i];

        g_string_append_len(out, text + done, MAX(row_number(edit, "at") - done, 0));
        g_string_append(out, row_text(edit, "text"));
        done = MAX(done, row_number(edit, "until"));
    }
    return g_string_free(g_string_append(out, text + done), FALSE);
}
