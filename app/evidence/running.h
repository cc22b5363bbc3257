/* Runs one of the user's commands, under `fagan-warden`. */
#pragma once

#include "evidence/warden.h"

#include <gio/gio.h>

typedef struct {
    const char *warden;
    const char *command;
    const char *folder;
    const char *log; /* the file that gets all its output; NULL drops it */
    char **environment;
    int milliseconds; /* either limit may be 0 */
    int megabytes;
    GCancellable *cancellable;
} Run;

/* When it returns, nothing of the command is left running. */
RunResult run_command(const Run *run);

/* The last lines of a log. */
char *run_last_lines(const char *log);

/* Puts stand-ins for the usual compilers in `folder`, which must then lead PATH. Each notes how it
 * was called, and hands over to the real one. */
gboolean compilers_intercept(const char *folder, GError **error);

/* What they noted, as a compile_commands.json. Nothing is written if they saw no C. */
void compilers_write_database(const char *folder, const char *path);
