/* The help texts, made from the table of commands. */
#pragma once

#include "cli/command.h"

/* For one command or, with NULL, for all. */
void help_write(const Command *command, GString *out);
