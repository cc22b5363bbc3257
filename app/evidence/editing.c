#include "evidence/editing.h"

#include "inspection/row.h"

/* GCC takes only an included file for a system header, so there the file includes itself. */
#define AS_SYSTEM_HEADER                                                                           \
    "#if !defined __clang__ && !defined FAGAN_AGAIN\n#define FAGAN_AGAIN\n#include "               \
    "\"%s\"\n#else\n"                                                                              \
    "#undef FAGAN_AGAIN\n#ifdef __clang__\n"                                                       \
    "#pragma clang diagnostic ignored \"-Wunknown-warning-option\"\n"                              \
    "#pragma clang diagnostic ignored \"-Wgnu-line-marker\"\n"                                     \
    "# 1 __FILE__ 3\n#else\n#pragma GCC system_header\n#endif\n"

static int compare_edits(gconstpointer a, gconstpointer b)
{
    const json_t *one = *(const json_t *const *)a;
    const json_t *other = *(const json_t *const *)b;
    const char *field = row_number(one, "at") == row_number(other, "at") ? "order" : "at";
    const json_int_t first = json_integer_value(json_object_get(one, field));
    const json_int_t second = json_integer_value(json_object_get(other, field));

    return (first > second) - (first < second);
}

char *edits_apply(const char *name, const char *text, const json_t *edits, const char *prologue)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    GString *out = g_string_new(NULL);
    int done = 0;

    g_string_printf(out, AS_SYSTEM_HEADER "%s\n#line 1\n", name, prologue);
    for (size_t i = 0; i < json_array_size(edits); i++)
        g_ptr_array_add(sorted, json_array_get(edits, i));
    g_ptr_array_sort(sorted, compare_edits);
    for (guint i = 0; i < sorted->len; i++) {
        const json_t *edit = sorted->pdata[i];

        g_string_append_len(out, text + done, MAX(row_number(edit, "at") - done, 0));
        g_string_append(out, row_text(edit, "text"));
        done = MAX(done, row_number(edit, "until"));
    }
    g_string_append_printf(out, "%s\n#endif\n", text + done);
    return g_string_free(out, FALSE);
}
