/* The commands of the meeting. */
#include "cli/listing.h"

#include "project/meeting.h"
#include "project/rework.h"

#define CLASSES FINDING " [--class CLASS] [--type TYPE] [--origin ORIGIN]"

// clang-format off
static const Command commands[] = {
    {"meeting start", "ID [--absent PERSON]...",
     "Start a meeting (moderator)", .use_case = project_start_meeting},
    {"meeting end", "ID [--minutes N]",
     "End the meeting; its length is by the clock unless given (moderator)",
     .use_case = project_end_meeting},
    {"defect accept", "ID NOTE... " REWORDING " " CLASSES,
     "Make one defect of the notes (scribe)", .use_case = project_log_defect},
    {"defect log", "ID PLACE TEXT --severity SEVERITY " CLASSES,
     "Log a defect that the meeting found (scribe)", .use_case = project_log_defect},
    {"defect amend", "ID LABEL [NOTE...] " REWORDING " " CLASSES,
     "Change a defect, or merge more notes into it (scribe)", .use_case = project_amend_defect},
    {"defect withdraw", "ID LABEL",
     "Undo a defect, and free its notes (scribe)", .use_case = project_withdraw_defect},
    {"note reject", "ID NOTE --reason REASON",
     "Reject a note, or answer a question (scribe)", .use_case = project_reject_note},
    {"verdict", "ID VERDICT [--verifier PERSON]",
     "Give or change the verdict (moderator)", .use_case = project_verdict},
    {0},
};

static const Field fields[] = {
    {"NOTE...", AT(notes), "notes' ids, or their first characters", NULL},
    {"VERDICT", AT(verdict), NULL, &verdict_terms},
    {"--class", AT(defect_class), NULL, &axis_terms[AXIS_CLASS]},
    {"--type", AT(defect_type), NULL, &axis_terms[AXIS_TYPE]},
    {"--origin", AT(defect_origin), NULL, &axis_terms[AXIS_ORIGIN]},
    {"--absent", AT(absent), "a participant who is not there", NULL},
    {"--verifier", AT(verifier), "a participant who verifies the fixes, besides the moderator", NULL},
    {0},
};
// clang-format on

const CommandGroup meeting_commands = {"The meeting", commands, fields};
