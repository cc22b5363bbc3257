/* What the command says, and where: results on standard output, and messages and the progress of
 * long work on standard error. */
#pragma once

#include "project/progress.h"
#include "report/screen.h"

/* Standard output's, by its size or COLUMNS, and by NO_COLOR and TERM. */
Screen terminal_screen(void);

/* Writes a result. FALSE, with errno set, if it cannot. */
gboolean terminal_write(const GString *out);

/* Writes a line to standard error. */
void tell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Between these two, work that takes a while shows a line with its seconds, if standard error is a
 * terminal. The line gives way to messages and to prompts. */
void meter_start(void);
void meter_stop(void);

/* Names the work from now on; `doing` is static. The result adds a percentage to the line. */
const Progress *meter_follow(const char *doing);

/* The same for work in stages, which Ctrl+C and the like now cancel. A second one ends the program.
 */
const Progress *meter_follow_until_stopped(void);

/* Asks yes or no. A script has agreed by running the command. */
gboolean terminal_confirm(const char *question);
