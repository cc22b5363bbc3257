/* Any text as a person, as lines of a file and as a time, stored or typed. */
#include "target.h"

#include "inspection/entry.h"
#include "inspection/person.h"
#include "inspection/place.h"
#include "inspection/when.h"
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

/* What is understood can be stored, and is read the same when it has been said back. */
static void check_typed_time(const char *text)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier("CET-1CEST,M3.5.0,M10.5.0/3");
    g_autoptr(GDateTime) now = g_date_time_new(zone, 2027, 1, 5, 11, 0, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDateTime) time = when_read_time(text, now, &error);
    g_autofree char *day = time ? NULL : when_read_day(text, now, NULL);
    g_autofree char *said = time ? when_say_time(time, time) : day ? when_say_day(day) : NULL;

    assert_utf8(time ? said : error->message);
    if (time) {
        g_autoptr(GDateTime) again = when_read_time(said, now, NULL);
        g_assert_true(again && g_date_time_equal(again, time));
    } else if (day) {
        g_autofree char *again = when_read_day(said, now, NULL);
        g_assert_cmpstr(again, ==, day);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);

    check_person(text);
    check_lines(text);
    check_time(text);
    check_typed_time(text);
    return 0;
}
