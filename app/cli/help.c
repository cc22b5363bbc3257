#include "cli/help.h"

#include "cli/usage.h"

#include <string.h>

static void write_command_help(const Command *command, GString *out)
{
    enum { WIDTH = 80 };
    g_autoptr(GArray) parts = usage_read(command->usage, command_fields(command));
    gsize line_start = out->len;

    g_string_append_printf(out, "Usage: fagan %s", command->name);
    for (guint i = 0; i < parts->len; i++) {
        const char *text = g_array_index(parts, Part, i).text;
        if (out->len - line_start + strlen(text) >= WIDTH) {
            line_start = out->len + 1;
            g_string_append(out, "\n        ");
        }
        g_string_append_printf(out, " %s", text);
    }
    g_string_append_printf(out, "\n\n%s.\n\n", command->summary);
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        g_autofree char *help = part->field->terms
                                    ? terms_join(part->field->terms, G_MAXUINT, " or ")
                                    : g_strdup(part->field->help);
        if (help)
            g_string_append_printf(out, "  %-12s %s\n", part->name, help);
    }
}

void help_write(const Command *command, GString *out)
{
    if (command) {
        write_command_help(command, out);
    } else {
        g_string_append(out,
                        "Usage: fagan [-C DIR] [--as PERSON] COMMAND ...\n\n"
                        "Formal code inspections. “fagan COMMAND --help” explains a command.\n");
        for (const CommandGroup *const *group = command_groups; *group; group++) {
            g_string_append_printf(out, "\n%s\n", (*group)->title);
            for (const Command *each = (*group)->commands; each->name; each++)
                g_string_append_printf(out, "  %-16s %s\n", each->name, each->summary);
        }
    }
    g_string_append(out,
                    "\n  -C DIR             Run as if started in DIR\n"
                    "  --as PERSON        Act as an email address or a role, not as git's user\n");
    if (!command || (command->use_case && !command->only_reads))
        g_string_append(out, "  --override REASON  Pass a policy gate, and record the departure\n");
}
