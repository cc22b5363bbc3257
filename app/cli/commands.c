#include "cli/command.h"

const CommandGroup *const command_groups[] = {
    &choosing_commands,   &explaining_commands,
    &checking_commands,   &planning_commands,
    &scheduling_commands, &preparing_commands,
    &meeting_commands,    &reworking_commands,
    &reading_commands,    &reporting_commands,
    &team_commands,       &sharing_commands,
    &signing_commands,    NULL,
};

const Field *command_fields(const Command *command)
{
    for (const CommandGroup *const *group = command_groups; *group; group++) {
        for (const Command *each = (*group)->commands; each->name; each++) {
            if (each == command)
                return (*group)->fields;
        }
    }
    return NULL;
}
