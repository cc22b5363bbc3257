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

static void check_adding(const Checklist *checklist)
{
    g_autoptr(GBytes) text = checklist_add(checklist, "Is it *new*?", "From D1", NULL);
    g_autoptr(Checklist) longer = text ? checklist_parse("file", text, NULL) : NULL;

    for (guint i = 0; text && i < checklist->questions->len; i++)
        g_assert_cmpstr(longer->questions->pdata[i], ==, checklist->questions->pdata[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Checklist) checklist = checklist_parse("file", bytes, &error);

    if (!checklist) {
        g_assert_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID);
        assert_utf8(error->message);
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
        assert_utf8(checklist->sources->pdata[i]);
    }
    check_adding(checklist);
    return 0;
}
