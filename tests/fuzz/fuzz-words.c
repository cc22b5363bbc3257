/* Any text as a person, as lines of a file and as a time. */
#include "target.h"

#include "inspection/entry.h"
#include "inspection/person.h"
#include "inspection/place.h"
#include "inspection/wording.h"

#include <string.h>

static void check_person(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *person = person_parse(text, &error);

    g_assert_true(person_same(text, text)); /* an entry from elsewhere may name anyone at all */
    assert_utf8(person ? person : error->message);
    if (!person)
        return;
    g_autofree char *again = person_parse(person, NULL);
    g_autofree char *email = person_email(person);
    g_autofree char *name = person_name(person);
    g_assert_cmpstr(again, ==, person);
    g_assert_true(strchr(email, '@') && person_same(email, person));
    g_assert_true(*name && g_str_has_prefix(person, name));
    for (const char *p = person; *p; p++)
        g_assert_false(g_ascii_iscntrl(*p));
}

static void check_lines(const char *text)
{
    Place place = {.path = "a"};
    Place again = {0};

    if (!place_parse_lines(&place, text) || place.first == 0) {
        g_assert_true(place.first == 0 && place.last >= 0);
        return;
    }
    g_autofree char *shown = place_format(place);
    g_assert_cmpuint(strspn(text, "0123456789-"), ==, strlen(text));
    g_assert_true(place_parse_lines(&again, shown + strlen("a:")));
    g_assert_cmpint(again.first, ==, place.first);
    g_assert_cmpint(again.last, ==, MAX(place.first, place.last));
}

static void check_time(const char *text)
{
    g_autofree char *shown = is_time(text) ? words_for_time(text) : g_strdup("");

    g_assert_nonnull(shown);
    assert_utf8(shown);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);

    check_person(text);
    check_lines(text);
    check_time(text);
    return 0;
}
