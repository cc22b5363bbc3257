#include "cli/command.h"

#define LISTING " [--format table|csv|json]"
#define FINDING "[--question N]"
#define CLASSES FINDING " [--class CLASS] [--type TYPE] [--origin ORIGIN]"
#define REWORDING "[--place PLACE] [--severity SEVERITY] [--text TEXT]"

// clang-format off
const Command commands[] = {
    {"metrics", "PATH..." LISTING,
     "Measure the functions of files or folders on disk",
     .printer = print_metrics, .without_repository = TRUE},
    {"rank", "[PATH...] [--rev REV] [--by ORDER]" LISTING,
     "List the repository's functions, most complex first", .printer = print_rank},
    {"people", "[SCOPE...] [--rev REV]" LISTING,
     "List recent contributors, those who changed SCOPE first", .printer = print_people},
    {"checklists", LISTING,
     "List the checklists that a plan can use", .printer = print_checklists},

    {"practice", "[SCOPE...] [--rev REV]",
     "Plan an inspection to learn on, with the roles filled in", .use_case = project_practise},
    {"plan", "SCOPE... --title TITLE [--kind KIND] [--rev REV] [--author PERSON] "
             "[--moderator PERSON] [--reader PERSON] [--scribe PERSON] [--inspector PERSON]... "
             "[--optional PERSON]... [--checklist NAME]... [--at TIME] [--minutes N] [--place VENUE]",
     "Plan an inspection and freeze its text (moderator or author)", .use_case = project_plan},
    {"schedule", "ID --at TIME --minutes N [--place VENUE] [--overview] [--move BOOKING]",
     "Book a meeting, or move a booking (moderator)", .use_case = project_schedule},
    {"advance", "ID [--rev REV]",
     "Go to the next phase (moderator)", .use_case = project_advance},
    {"cancel", "ID --reason REASON",
     "End an inspection unfinished (moderator)", .use_case = project_cancel},

    {"source", "ID [PLACE]",
     "Print the frozen text, with line numbers", .printer = print_source},
    {"note add", "ID PLACE TEXT [--severity SEVERITY] [--kind NOTE-KIND] " FINDING,
     "Write a private draft note; a suspected defect needs a severity", .use_case = project_add_note},
    {"note edit", "ID NOTE " REWORDING " [--kind NOTE-KIND] " FINDING,
     "Change one of your drafts", .use_case = project_edit_note},
    {"note drop", "ID NOTE",
     "Delete one of your drafts", .use_case = project_drop_note},
    {"answer", "ID QUESTION ANSWER",
     "Answer a checklist question, by its number", .use_case = project_answer},
    {"submit", "ID [--minutes N]",
     "Hand in your drafts, and the time you spent", .use_case = project_submit},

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

    {"list", LISTING,
     "List the inspections", .printer = print_list},
    {"show", "ID" LISTING,
     "Show an inspection as you may see it; as CSV, its defects", .printer = print_show},
    {"report", "ID [--format html|text|json] [--output FILE]",
     "Write the follow-up report", .printer = print_report},
    {0},
};
// clang-format on
