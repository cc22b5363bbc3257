/* A person is the text `Name <email>`, or an email address alone. The address is the identity,
 * in any letter case. */
#pragma once

#include <glib.h>

/* Tidies what someone typed into that form. NULL if it holds no address. */
char *person_parse(const char *text, GError **error);

/* The address in lower case. */
char *person_email(const char *person);

/* The name, or the address where there is none. */
char *person_name(const char *person);

gboolean person_same(const char *one, const char *other);
