/* The commands about the user's tests. */
#include "cli/command.h"

#include "project/testing.h"

#define RUNNING "[SCOPE...] --build COMMAND --test COMMAND [--rev REV] [--in ID]"

// clang-format off
static const Command commands[] = {
    {"cover", RUNNING TABLES,
     "Measure what your tests cover, by each criterion, and tell the gaps",
     "src/queue.c --build make --test \"make check\"", .use_case = project_export_coverage, .only_reads = TRUE, .may_be_stopped = TRUE},
    {"mutate", RUNNING " [--jobs N] [--timeout N] [--memory N]" TABLES,
     "Put small faults in the code, and list those that your tests miss",
     "src/queue.c --build make --test \"make check\"", .use_case = project_export_mutants, .only_reads = TRUE, .may_be_stopped = TRUE},
    {"results show", "[SCOPE...] [--rev REV] [--in ID]" TABLES,
     "Show what was measured or imported about some code's tests",
     "src/queue.c:queue_push", .use_case = project_export_results, .only_reads = TRUE},
    {"results attach", "ID [--rev REV]",
     "Put this desktop's results about an inspection's scope in its record",
     "3f2a", .use_case = project_attach_results},
    {"results equivalent", "ID MUTANT [--reason TEXT] [--undo]",
     "Mark a survivor as one that no test could kill",
     "3f2a 9c41e0 --reason \"The loop stops at 10 anyway\"", .use_case = project_mark_equivalent},
    {0},
};

static const Field fields[] = {
    {"--build", AT(build), "a shell command, run at the top of a fresh copy of the committed code", NULL},
    {"--test", AT(test), "likewise; it must fail if a test does", NULL},
    {"--in", AT(inspection), "an inspection, whose commit, scope and record are then used", NULL},
    {"MUTANT", AT(item), "a survivor's id, or its start", NULL},
    {"--undo", AT(undo), "count it as a survivor again", NULL},
    {"--jobs", AT(jobs), "the most test runs at once; by default, one for each processor", NULL},
    {"--timeout", AT(seconds), "seconds for one; by default, four times the usual and half a second", NULL},
    {"--memory", AT(megabytes), "megabytes for one; by default 2000", NULL},
    {0},
};
// clang-format on

const CommandGroup testing_commands = {"What the tests never tried", commands, fields};
