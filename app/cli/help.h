/* The help, from the table of commands. */
#pragma once

#include "cli/command.h"

/* With no command, lists them all. */
void help_write(const Command *command, Screen screen, GString *out);

/* What the help says of an option or an argument, or NULL. */
char *help_for_part(const Part *part);
