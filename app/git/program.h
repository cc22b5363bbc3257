/* Runs another program, and waits for it. No shell is involved, and it ends if this program does.
 */
#pragma once

#include <gio/gio.h>

/* How far a program may go to get a password or a passphrase. */
typedef enum {
    ASK_ON_THE_DESKTOP, /* through an askpass program, if the user has one */
    ASK_NOBODY,
    ASK_AT_THE_TERMINAL,
} Prompting;

typedef struct {
    const char *const *arguments;
    int input; /* a file to be its standard input, or 0 */
    int third; /* one to be its /dev/fd/3, or 0 */
    Prompting prompting;
    gboolean remote;       /* it waits for another machine, and so is given up if it falls silent */
    int seconds;           /* or else after this many; 0 is never */
    const char *saying_no; /* output that starts so is an answer, whatever the exit status */
    GCancellable *cancellable;
} Program;

/* Its standard output. If it fails, the error holds what it said, as a sentence that lacks its
 * full stop. */
char *program_run(const Program *program, GError **error);

/* A file in memory that holds these bytes, for the caller to close. */
int program_input_new(GBytes *bytes);

/* Whether one is running that may have put a prompt on the terminal. Any thread may ask. */
gboolean program_may_be_asking(void);

/* A hook that runs Fagan has these set for its own repository. The list ends in NULL. */
extern const char *const git_local_variables[];
