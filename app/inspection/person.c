#include "inspection/person.h"

#include "inspection/error.h"
#include "inspection/wording.h"

#include <string.h>

static gboolean is_address(const char *text)
{
    const char *at = strchr(text, '@');

    for (const char *p = text; *p; p = g_utf8_next_char(p)) {
        if (g_unichar_isspace(g_utf8_get_char(p)) || g_unichar_iscntrl(g_utf8_get_char(p)))
            return FALSE;
    }
    return at && at > text && at[1] && !strchr(at + 1, '@') && !strpbrk(text, "<>,;");
}

static gboolean is_name(const char *text)
{
    for (const char *p = text; *p; p = g_utf8_next_char(p)) {
        if (g_unichar_iscntrl(g_utf8_get_char(p)))
            return FALSE;
    }
    return !strchr(text, '>');
}

/* Mail programs put quotes round a whole name. Quotes within one are part of it. */
static char *unquote(char *name)
{
    char *close = name[0] == '"' ? strchr(name + 1, '"') : NULL;

    if (!close || close[1])
        return name;
    *close = '\0';
    return g_strstrip(name + 1);
}

/* Cuts up `text`. */
static char *tidy(char *text)
{
    char *open = strchr(g_strstrip(text), '<');

    if (!open)
        return is_address(text) ? g_strdup(text) : NULL;
    if (!g_str_has_suffix(text, ">"))
        return NULL;
    text[strlen(text) - 1] = '\0';
    *open = '\0';
    const char *address = g_strstrip(open + 1);
    const char *name = unquote(g_strchomp(text));
    if (!is_name(name) || !is_address(address))
        return NULL;
    return *name ? g_strdup_printf("%s <%s>", name, address) : g_strdup(address);
}

char *person_parse(const char *text, GError **error)
{
    g_autofree char *copy = g_strdup(text);
    char *person = g_utf8_validate(text, -1, NULL) ? tidy(copy) : NULL;

    if (!person) {
        g_autofree char *shown = g_utf8_make_valid(text, -1);
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "“%s” is not one person. Write “Name <email>” or an email address.", shown);
    }
    return person;
}

static char *address_of(const char *person)
{
    const char *open = strchr(person, '<');
    const char *address = open ? open + 1 : person;

    return g_utf8_make_valid(address, (gssize)strcspn(address, ">"));
}

char *person_email(const char *person)
{
    g_autofree char *address = address_of(person);

    return in_lower_case(address);
}

char *person_name(const char *person)
{
    g_autofree char *name = g_strstrip(g_strndup(person, strcspn(person, "<")));

    return *name ? g_steal_pointer(&name) : address_of(person);
}

gboolean person_same(const char *one, const char *other)
{
    g_autofree char *one_email = person_email(one);
    g_autofree char *other_email = person_email(other);

    return strcmp(one_email, other_email) == 0;
}
