#include "cli/arguments.h"

#include "cli/help.h"
#include "inspection/error.h"
#include "report/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void tell(const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_append_safely(line, text);
    (void)fprintf(stderr, "%s\n", line->str);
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

static gboolean run(const Invocation *invocation, GString *out, GError **error)
{
    const Command *command = invocation->command;
    g_autoptr(Project) project = NULL;

    if (invocation->directory && chdir(invocation->directory) != 0)
        return refuse(error, FAGAN_ERROR_NOT_FOUND, "The folder “%s” cannot be entered: %s.",
                      invocation->directory, g_strerror(errno));
    if (command->on_a_file && invocation->request->file)
        return perform(NULL, command->on_a_file, invocation->request, out, error);
    if (!command->without_repository && !(project = project_open(".", error)))
        return FALSE;
    g_autofree char *directory = realpath(".", NULL); /* with links resolved, as libgit2 has it */
    Request request = *invocation->request;
    request.directory = directory;
    if (project && isatty(STDIN_FILENO) && isatty(STDERR_FILENO))
        project_set_prompting(project, ASK_AT_THE_TERMINAL);
    if (command->only_reads && !request.format && !request.output && isatty(STDOUT_FILENO))
        request.format = term_name(&format_terms, FORMAT_TEXT);
    if (command->may_close)
        sync_before_closing(project, &request);
    return command->use_case ? perform(project, command->use_case, &request, out, error)
                             : command->printer(project, &request, out, error);
}

/* CSV and JSON keep control characters, which are data to a program but orders to a terminal. */
static gboolean write_out(const GString *out)
{
    g_autoptr(GString) safe = isatty(STDOUT_FILENO) ? g_string_new(NULL) : NULL;

    if (safe) {
        text_append_safely(safe, out->str);
        out = safe;
    }
    return fwrite(out->str, 1, out->len, stdout) == out->len && fflush(stdout) == 0;
}

int main(int argc, char **argv)
{
    g_auto(Invocation) invocation = {0};
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    if (!invocation_read(&invocation, argv + 1, &error)) {
        const char *name = invocation.command ? invocation.command->name : "";
        tell("fagan: %s\nSee “fagan %s%s--help”.", error->message, name, *name ? " " : "");
        return EXIT_USAGE;
    }
    if (invocation.version) {
        g_string_append(out, "fagan " FAGAN_VERSION "\n");
    } else if (invocation.help) {
        help_write(invocation.command, out);
    } else if (!run(&invocation, out, &error)) {
        (void)write_out(out);
        tell("fagan: %s", error->message);
        if (g_error_matches(error, FAGAN_ERROR, FAGAN_ERROR_GATE))
            tell("To go on regardless, repeat this with --override \"your reason\". The report "
                 "will list it.");
        return EXIT_REFUSED;
    }
    if (!write_out(out)) {
        tell("fagan: The output cannot be written: %s.", g_strerror(errno));
        return EXIT_REFUSED;
    }
    return EXIT_DONE;
}
