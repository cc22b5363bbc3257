#include "inspection/person.h"

#include "inspection/error.h"

#include <string.h>

char *person_parse(const char *text, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GRegex) pattern =
        g_regex_new("^\\s*(?|\"?([^<>\\p{Cc}]*?)\"?\\s*<\\s*([^<>\\s@]+@[^<>"
                    "\\s@]+)\\s*>|()([^<>\\s@,;]+@[^<>\\s@,;]+))\\s*$",
                    0, 0, NULL);

    if (!g_utf8_validate(text, -1, NULL) || !g_regex_match(pattern, text, 0, &match)) {
        g_autofree char *shown = g_utf8_make_valid(text, -1);
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "“%s” is not one person. Write “Name <email>” or an email address.", shown);
        return NULL;
    }
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *email = g_match_info_fetch(match, 2);
    return *name ? g_strdup_printf("%s <%s>", name, email) : g_steal_pointer(&email);
}

char *person_email(const char *person)
{
    const char *open = strchr(person, '<');
    const char *email = open ? open + 1 : person;

    return g_utf8_strdown(email, (gssize)strcspn(email, ">"));
}

char *person_name(const char *person)
{
    return g_strchomp(g_strndup(person, strcspn(person, "<")));
}

gboolean person_same(const char *one, const char *other)
{
    g_autofree char *one_email = person_email(one);
    g_autofree char *other_email = person_email(other);

    return strcmp(one_email, other_email) == 0;
}
