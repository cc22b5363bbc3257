/* Reads a command line into a Request, by the command's usage text. */
#pragma once

#include "cli/command.h"

typedef struct {
    char *directory; /* -C */
    gboolean help;
    gboolean version;
    const Command *command; /* NULL if none was named */
    const char *topic;      /* or only the first word of several, to ask for help on them */
    Request *request;
} Invocation;

/* `arguments` excludes the program's name. On wrong usage, a known `command` is still set. */
gboolean invocation_read(Invocation *invocation, char **arguments, GError **error);
void invocation_clear(Invocation *invocation);

/* The index of the next word from `at` that is neither a common option nor its value. */
guint arguments_next_word(char **arguments, guint at);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)
