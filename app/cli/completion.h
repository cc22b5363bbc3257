/* What a shell offers at Tab, from the table of commands and from the project. */
#pragma once

#include <glib.h>

/* `words` are those after the program's name, up to and including the one that is being typed. It
 * writes a line for each completion; none leaves it to the shell, which offers files. */
void completion_write(char **words, GString *out);
