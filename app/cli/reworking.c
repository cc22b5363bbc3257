/* The commands of rework, follow-up and what comes after. */
#include "cli/listing.h"

#include "project/rework.h"

// clang-format off
static const Command commands[] = {
    {"defect fix", "ID LABEL --commit REV [--minutes N]",
     "Mark a defect fixed (author)", .use_case = project_fix},
    {"defect verify", "ID LABEL",
     "Confirm a fix (moderator or verifier)", .use_case = project_verify},
    {"defect reopen", "ID LABEL --reason REASON",
     "Send a defect back to the author (moderator or verifier)", .use_case = project_reopen},
    {"defect defer", "ID LABEL --reason REASON [--ticket TICKET]",
     "Leave a defect for later (moderator or verifier)", .use_case = project_defer},
    {"defect waive", "ID LABEL --reason REASON",
     "Agree not to fix a defect (moderator or verifier)", .use_case = project_waive},
    {"addendum", "ID TEXT",
     "Add a remark to a closed record", .use_case = project_addendum},
    {0},
};

static const Field fields[] = {
    {"--commit", AT(revision), "the commit that holds the fix", NULL},
    {"--ticket", AT(ticket), NULL, NULL},
    {0},
};
// clang-format on

const CommandGroup reworking_commands = {"Rework and follow-up", commands, fields};
