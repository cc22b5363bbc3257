/* Any bytes as a checklist. */
#include "target.h"

#include "inspection/checklist.h"
#include "inspection/error.h"

/* A plan refuses a text that is blank or not UTF-8. */
static void check_text(const char *text)
{
    assert_utf8(text);
    g_assert_true(*text && !g_ascii_isspace(*text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Checklist) checklist = checklist_parse("file", bytes, &error);

    if (!checklist) {
        g_assert_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID);
        return 0;
    }
    g_assert_no_error(error);
    g_assert_true(g_bytes_equal(checklist->text, bytes));
    g_assert_cmpuint(checklist->questions->len, >, 0);
    g_assert_cmpuint(checklist->questions->len, ==, checklist->sections->len);
    check_text(checklist->title);
    for (guint i = 0; i < checklist->questions->len; i++) {
        check_text(checklist->questions->pdata[i]);
        check_text(checklist->sections->pdata[i]);
    }
    return 0;
}
