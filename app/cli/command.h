/* The commands of `fagan`. Each is a row of a table: its words, what it takes and calls. */
#pragma once

#include "cli/terminal.h"
#include "cli/usage.h"
#include "project/project.h"

typedef enum { EXIT_DONE, EXIT_REFUSED, EXIT_USAGE } ExitStatus;

/* Writes a listing or a document to `out`, which is printed even if it then fails. */
typedef gboolean Printer(Project *project, const Request *request, GString *out, GError **error);

typedef struct {
    const char *name; /* one word or two */

    /* Both the help and the grammar. Options are `--name VALUE`, or `--name` for a flag; the rest
     * are arguments. [Brackets] mark what may be left out. Each name is a Field. */
    const char *usage;
    const char *summary;
    const char *example; /* what follows its name */
    UseCase *use_case;   /* or */
    Printer *printer;
    gboolean without_repository;
    UseCase *on_a_file;      /* what it does instead, with no repository, when it is given a file */
    gboolean only_reads;     /* so its use case takes no --override */
    gboolean may_close;      /* the inspection, before which it syncs */
    gboolean may_be_stopped; /* by Ctrl+C, after which it has to clear up */
} Command;

/* Both lists end with a NULL name. */
typedef struct {
    const char *title;
    const Command *commands;
    const Field *fields; /* that only these commands use */
} CommandGroup;

extern const CommandGroup choosing_commands, explaining_commands, testing_commands,
    checking_commands, planning_commands, scheduling_commands, preparing_commands, meeting_commands,
    reworking_commands, reading_commands, reporting_commands, team_commands, sharing_commands,
    signing_commands;
extern const CommandGroup *const command_groups[]; /* ends with NULL */

/* The command that one word names, or two; `second` may be NULL. */
const Command *command_find(const char *first, const char *second);

/* The words that may follow `first` in a command's name. They are static, and end with NULL. */
GPtrArray *command_verbs(const char *first);

/* The fields of the command's group; NULL for no command. */
const Field *command_fields(const Command *command);

gboolean command_takes_override(const Command *command);

/* Its options and arguments, as Part, with those that all commands share; NULL has only those. */
GArray *command_parts(const Command *command);

/* Parts of usage texts. */
#define LISTING " [--format table|csv|json]"
#define TABLES " [--format table|text|json|csv|xlsx|md|html|pdf] [--output FILE]"
#define FINDING "[--question N]"
#define REWORDING "[--place PLACE] [--severity SEVERITY] [--text TEXT]"

/* Calls a use case, tells its remarks, and writes the id of what it made to `out`. */
gboolean perform(Project *project, UseCase *use_case, const Request *request, GString *out,
                 GError **error);

/* function.c */
Printer print_function;

/* sharing.c: if the records are shared and the inspection's next step is its close. */
void sync_before_closing(Project *project, const Request *request);
