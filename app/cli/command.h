/* The commands of `fagan`. Each is a row of a table: its words, what it takes and calls. */
#pragma once

#include "project/project.h"

typedef enum { EXIT_DONE, EXIT_REFUSED, EXIT_USAGE } ExitStatus;

/* Writes a listing or a document to `out`, which is printed even if it then fails. */
typedef gboolean Printer(Project *project, const Request *request, GString *out, GError **error);

typedef struct {
    const char *name; /* one word or two */

    /* Both the help and the grammar. Options are `--name VALUE`, or `--name` for a flag; the rest
     * are arguments. [Brackets] mark what may be left out. usage.c knows each name. */
    const char *usage;
    const char *summary;
    UseCase *use_case; /* or */
    Printer *printer;
    gboolean without_repository;
} Command;

extern const Command commands[]; /* ends with a NULL name */

/* Writes a line to standard error. */
void tell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Calls a use case, tells its remarks, and writes the id of what it made to `out`. */
gboolean perform(Project *project, UseCase *use_case, const Request *request, GString *out,
                 GError **error);

/* choosing.c */
Printer print_metrics, print_rank, print_excluded;

/* function.c */
Printer print_function;

/* checking.c */
Printer print_check, print_waivers;

/* reading.c */
Printer print_list, print_people, print_checklists, print_show, print_source, print_report;
