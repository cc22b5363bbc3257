/* The commands of the calendar. */
#include "cli/listing.h"

#include "project/calendar.h"

// clang-format off
static const Command commands[] = {
    {"schedule", "ID --at TIME --minutes N [--place VENUE] [--overview] [--move BOOKING]",
     "Book a meeting, or move a booking (moderator)", .use_case = project_schedule},
    {0},
};

static const Field fields[] = {
    {"--overview", AT(overview), "book an overview, to be held before preparation", NULL},
    {"--move", AT(booking), "the number of the booking that this one replaces", NULL},
    {0},
};
// clang-format on

const CommandGroup scheduling_commands = {"Scheduling", commands, fields};
