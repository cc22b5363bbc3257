/* The commands that export. */
#include "cli/command.h"

#include "project/reports.h"

#define WRITING "[--paper PAPER] [--output FILE]"
#define PERIOD                                                                                     \
    "[--since DAY] [--until DAY] [--rev REV] [--format pdf|html|md|text|table|xlsx|csv|json"

// clang-format off
static const Command commands[] = {
    {"report", "ID [--format pdf|html|md|text|xlsx|csv|json|sarif|archive|ics] [--rev REV] [--as-of DAY] " WRITING,
     "Write an inspection's report, or its archive",
     "3f2a -o report.pdf", .use_case = project_export, .only_reads = TRUE},
    {"packet", "ID [--format pdf|html] " WRITING,
     "Write the listing and the checklist, for reading on paper",
     "3f2a --paper letter -o packet.pdf", .use_case = project_export_packet, .only_reads = TRUE},
    {"follow-up", PERIOD "|sarif] " WRITING,
     "Report what is open, overdue or deferred, and what is inspected, changed or waived",
     "--since v2.0 -o release.xlsx", .use_case = project_export_follow_up, .only_reads = TRUE},
    {"trends", PERIOD "] " WRITING,
     "Report density, pace, defect types, checklist yield, escapes and the inspected share",
     "--since 2027-01-01 -o trends.html", .use_case = project_export_trends, .only_reads = TRUE},
    {0},
};

static const Field fields[] = {
    {"--format", AT(format), "by default, as the ending of --output says", NULL},
    {"--as-of", AT(day), "report it as it stood on that day; by default, that of its last entry", NULL},
    {"--rev", AT(revision), "the commit, branch or tag to which defects and functions are followed", NULL},
    {"--since", AT(since), "or a revision, such as the last release; by default, from the first", NULL},
    {"--until", AT(until), "or a revision, such as this release; by default, today", NULL},
    {"--paper", AT(paper), NULL, &paper_terms},
    {0},
};
// clang-format on

const CommandGroup reporting_commands = {"Reports", commands, fields};
