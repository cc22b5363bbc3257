/* A tool of the build: writes fagan(1), from the table of commands and a frame that has the line
 * @COMMANDS@. */
#include "cli/help.h"

#include <stdio.h>

/* Within a line that does not start with it. */
static void append_roff(GString *out, const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        const char *name = c == '-' ? "\\-" : c == '"' ? "\\(dq" : c == '~' ? "\\(ti" : NULL;

        if (name)
            g_string_append(out, name);
        else if (c >= 0x80)
            g_string_append_printf(out, "\\[u%04X]", c);
        else
            g_string_append_c(out, (char)c);
    }
}

static void write_line(const char *before, const char *text, const char *after, GString *out)
{
    append_roff(g_string_append(out, before), text);
    g_string_append_printf(out, "%s\n", after);
}

static void write_command(const Command *command, GString *out)
{
    g_autoptr(GArray) parts = usage_read(command->usage, command_fields(command));
    g_autofree char *example = g_strchomp(g_strjoin(" ", command->name, command->example, NULL));

    write_line(".SS ", command->name, "", out);
    write_line(".B fagan ", command->name, "", out);
    for (guint i = 0; i < parts->len; i++)
        write_line("\\&", g_array_index(parts, Part, i).text, "", out);
    write_line(".PP\n\\&", command->summary, ".", out);
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        g_autofree char *help = help_for_part(part);

        if (help) {
            write_line(".TP 14\n.B ", part->name, "", out);
            write_line("\\&", help, "", out);
        }
    }
    write_line(".PP\nExample:\n.B fagan ", example, "", out);
}

int main(int argc, char **argv)
{
    g_autofree char *frame = NULL;
    g_autoptr(GString) commands = g_string_new(NULL);

    if (argc != 2 || !g_file_get_contents(argv[1], &frame, NULL, NULL))
        return EXIT_USAGE;
    for (const CommandGroup *const *group = command_groups; *group; group++) {
        g_autofree char *title = g_ascii_strup((*group)->title, -1);

        write_line(".SH ", title, "", commands);
        for (const Command *each = (*group)->commands; each->name; each++)
            write_command(each, commands);
    }
    g_autoptr(GString) page = g_string_new(frame);
    g_string_replace(page, "@COMMANDS@\n", commands->str, 1);
    return fputs(page->str, stdout) < 0;
}
