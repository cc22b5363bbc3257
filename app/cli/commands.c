#include "cli/command.h"

#include "inspection/error.h"

#include <string.h>
#include <unistd.h>

const CommandGroup *const command_groups[] = {
    &choosing_commands,  &explaining_commands, &testing_commands,
    &checking_commands,  &planning_commands,   &scheduling_commands,
    &preparing_commands, &meeting_commands,    &reworking_commands,
    &reading_commands,   &reporting_commands,  &team_commands,
    &sharing_commands,   &signing_commands,    NULL,
};

/* NULL unless the command's name is two words, and starts with that one. */
static const char *verb_after(const Command *command, const char *first)
{
    const gsize length = strlen(first);

    return g_str_has_prefix(command->name, first) && command->name[length] == ' '
               ? command->name + length + 1
               : NULL;
}

const Command *command_find(const char *first, const char *second)
{
    const Command *found = NULL;

    for (const CommandGroup *const *group = command_groups; *group; group++) {
        for (const Command *each = (*group)->commands; each->name; each++) {
            if (second && g_strcmp0(verb_after(each, first), second) == 0)
                return each;
            if (strcmp(each->name, first) == 0 && !strchr(first, ' '))
                found = each;
        }
    }
    return found;
}

GPtrArray *command_verbs(const char *first)
{
    GPtrArray *verbs = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (const CommandGroup *const *group = command_groups; *group; group++) {
        for (const Command *each = (*group)->commands; each->name; each++) {
            if (verb_after(each, first))
                g_ptr_array_add(verbs, (gpointer)verb_after(each, first));
        }
    }
    return verbs;
}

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

gboolean command_takes_override(const Command *command)
{
    return command->use_case && !command->only_reads;
}

GArray *command_parts(const Command *command)
{
    g_autofree char *usage = g_strconcat(
        command ? command->usage : "", " [--as PERSON]",
        command && command_takes_override(command) ? " [--override REASON]" : NULL, NULL);

    return usage_read(usage, command_fields(command));
}

gboolean perform(Project *project, UseCase *use_case, const Request *request, GString *out,
                 GError **error)
{
    g_autoptr(Outcome) outcome = project_perform(project, use_case, request, error);

    if (!outcome)
        return FALSE;
    if (outcome->written && outcome->binary && isatty(STDOUT_FILENO))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "That format is not for a terminal. Name a file with -o.");
    if (outcome->written)
        g_string_append_len(out, outcome->written->str, (gssize)outcome->written->len);
    if (outcome->created)
        g_string_append_printf(out, "%s\n", outcome->created);
    for (guint i = 0; i < outcome->remarks->len; i++)
        tell("%s", (const char *)outcome->remarks->pdata[i]);
    if (outcome->next)
        tell("%s", outcome->next);
    if (outcome->to_share)
        tell("This is not shared until you run “fagan sync”.");
    return TRUE;
}
