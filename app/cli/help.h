/* The help, from the table of commands. */
#pragma once

#include "cli/command.h"

/* With no command, lists those that start with the `topic`, or all. */
void help_write(const Command *command, const char *topic, Screen screen, GString *out);

/* What the help says of an option or an argument, or NULL. */
char *help_for_part(const Part *part);
