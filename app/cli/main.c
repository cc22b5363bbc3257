#include "cli/arguments.h"

#include "cli/completion.h"
#include "cli/help.h"
#include "inspection/error.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static void fit_to_terminal(const Command *command, Project *project, Request *request)
{
    request->screen = terminal_screen();
    if (project && isatty(STDIN_FILENO) && isatty(STDERR_FILENO))
        project_set_prompting(project, ASK_AT_THE_TERMINAL);
    if (command->only_reads && !request->format && !request->output && isatty(STDOUT_FILENO))
        request->format = term_name(&format_terms, FORMAT_TEXT);
    if (command->may_be_stopped)
        request->progress = meter_follow_until_stopped();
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
    fit_to_terminal(command, project, &request);
    if (command->may_close)
        sync_before_closing(project, &request);
    return command->use_case ? perform(project, command->use_case, &request, out, error)
                             : command->printer(project, &request, out, error);
}

static gboolean run_metered(const Invocation *invocation, GString *out, GError **error)
{
    meter_start();
    const gboolean done = run(invocation, out, error);
    meter_stop();
    return done;
}

int main(int argc, char **argv)
{
    g_auto(Invocation) invocation = {0};
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    if (g_strcmp0(argv[1], "--complete") == 0) {
        completion_write(argv + 2, out);
        return terminal_write(out) ? EXIT_DONE : EXIT_REFUSED;
    }
    if (!invocation_read(&invocation, argv + 1, &error)) {
        const char *name = invocation.command ? invocation.command->name : "";
        tell("fagan: %s\nSee “fagan %s%s--help”.", error->message, name, *name ? " " : "");
        return EXIT_USAGE;
    }
    if (invocation.version) {
        g_string_append(out, "fagan " FAGAN_VERSION "\n");
    } else if (invocation.help) {
        help_write(invocation.command, invocation.topic, terminal_screen(), out);
    } else if (!run_metered(&invocation, out, &error)) {
        (void)terminal_write(out);
        tell("fagan: %s", error->message);
        if (g_error_matches(error, FAGAN_ERROR, FAGAN_ERROR_GATE))
            tell("To go on regardless, repeat this with --override \"your reason\". The report "
                 "will list it.");
        return EXIT_REFUSED;
    }
    if (!terminal_write(out)) {
        tell("fagan: The output cannot be written: %s.", g_strerror(errno));
        return EXIT_REFUSED;
    }
    return EXIT_DONE;
}
