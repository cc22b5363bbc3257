#include "cli/help.h"

#include "report/columns.h"

#include <string.h>

enum { WIDEST = 100, USUAL_WIDTH = 80, NAME_WIDTH = 17 };

char *help_for_part(const Part *part)
{
    return part->field->terms ? terms_join(part->field->terms, G_MAXUINT, " or ")
                              : g_strdup(part->field->help);
}

/* A name, with its text wrapped beside it. */
static void write_item(const char *name, const char *text, Screen screen, GString *out)
{
    g_autofree char *margin = g_strnfill(NAME_WIDTH + 4, ' ');
    const gsize start = out->len;

    columns_write_wrapped(margin, text, screen, out);
    g_string_overwrite(out, start + 2, name);
}

/* Breaks the line between words, never within one. */
static void append_word(const char *word, const char *line_break, Screen screen, GString *out)
{
    const char *line = strrchr(out->str, '\n');

    if (g_utf8_strlen(line ? line + 1 : out->str, -1) + g_utf8_strlen(word, -1) + 3 > screen.width)
        g_string_append(out, line_break);
    g_string_append_printf(out, " %s", word);
}

static void write_example(const Command *command, Screen screen, GString *out)
{
    g_auto(GStrv) words = g_regex_split_simple(" (?=-)", command->example, 0, 0);

    columns_write_bold("Example", screen, g_string_append_c(out, '\n'));
    g_string_append_printf(out, "  fagan %s", command->name);
    for (GStrv word = words; *word; word++)
        append_word(*word, " \\\n     ", screen, out);
    g_string_append_c(out, '\n');
}

static void write_command(const Command *command, Screen screen, GString *out)
{
    g_autoptr(GArray) parts = usage_read(command->usage, command_fields(command));
    g_autofree char *summary = g_strconcat(command->summary, ".", NULL);

    g_string_append_printf(out, "Usage: fagan %s", command->name);
    for (guint i = 0; i < parts->len; i++)
        append_word(g_array_index(parts, Part, i).text, "\n        ", screen, out);
    columns_write_wrapped("", summary, screen, g_string_append(out, "\n\n"));
    g_string_append_c(out, '\n');
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        g_autofree char *help = help_for_part(part);
        if (help)
            write_item(part->name, help, screen, out);
    }
}

static void write_commands(Screen screen, GString *out)
{
    g_string_append(out, "Usage: fagan [-C DIR] [--as PERSON] COMMAND ...\n\n");
    columns_write_wrapped("",
                          "Formal code inspections. “fagan COMMAND --help” explains a command, "
                          "with an example. Start with “fagan rank”.",
                          screen, out);
    for (const CommandGroup *const *group = command_groups; *group; group++) {
        columns_write_bold((*group)->title, screen, g_string_append_c(out, '\n'));
        for (const Command *each = (*group)->commands; each->name; each++)
            write_item(each->name, each->summary, screen, out);
    }
    g_string_append_c(out, '\n');
}

static void write_topic(const char *topic, Screen screen, GString *out)
{
    g_autoptr(GPtrArray) verbs = command_verbs(topic);

    for (guint i = 0; i < verbs->len; i++) {
        const Command *command = command_find(topic, verbs->pdata[i]);
        write_item(command->name, command->summary, screen, out);
    }
    g_string_append_c(out, '\n');
}

void help_write(const Command *command, const char *topic, Screen screen, GString *out)
{
    screen.width = screen.width ? CLAMP(screen.width, 2 * NAME_WIDTH, WIDEST) : USUAL_WIDTH;
    if (command)
        write_command(command, screen, out);
    else if (topic)
        write_topic(topic, screen, out);
    else
        write_commands(screen, out);
    write_item("-C DIR", "run as if started in DIR", screen, out);
    write_item("--as PERSON", "act as an email address or a role, not as git's user", screen, out);
    if (!command || command_takes_override(command))
        write_item("--override REASON", "pass a policy gate, and record the departure", screen,
                   out);
    if (command)
        write_example(command, screen, out);
}
