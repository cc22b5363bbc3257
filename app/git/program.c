#include "git/program.h"

#include "inspection/error.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_PATIENCE = 60, MOST_OUTPUT = 1 << 28, MOST_MESSAGES = 65536, MOST_CHARACTERS = 500 };

/* Its output goes to files in memory, and not to pipes, which a lingering ssh would hold open. */
typedef struct {
    int output;
    int messages;
    gint64 said;  /* how long the messages were, a second ago */
    int silent;   /* for how many seconds */
    int patience; /* or 0 */
    gboolean over;
} Watch;

static _Atomic int asking; /* programs */

gboolean program_may_be_asking(void)
{
    return asking > 0;
}

int program_input_new(GBytes *bytes)
{
    const int file = memfd_create("fagan", MFD_CLOEXEC);
    gsize length = 0;
    const void *data = g_bytes_get_data(bytes, &length);

    if (pwrite(file, data, length, 0) == (gssize)length)
        return file;
    close(file);
    return -1;
}

static gint64 size_of(int file)
{
    struct stat status;

    return fstat(file, &status) == 0 ? status.st_size : 0;
}

static char *read_end(int file, gint64 most)
{
    const gint64 size = MIN(size_of(file), most);
    g_autofree char *text = g_malloc(size + 1);
    const gssize length = pread(file, text, size, size_of(file) - size);

    return g_utf8_make_valid(text, MAX(length, 0));
}

/* In a session of its own it has no terminal to ask at, and can be stopped with all its children.
 */
static void prepare_child(gpointer at_the_terminal)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (!at_the_terminal)
        setsid();
}

const char *const git_local_variables[] = {"GIT_DIR",
                                           "GIT_WORK_TREE",
                                           "GIT_COMMON_DIR",
                                           "GIT_INDEX_FILE",
                                           "GIT_NAMESPACE",
                                           "GIT_QUARANTINE_PATH",
                                           "GIT_OBJECT_DIRECTORY",
                                           "GIT_ALTERNATE_OBJECT_DIRECTORIES",
                                           NULL};

static void set_environment(GSubprocessLauncher *launcher, Prompting prompting)
{
    for (const char *const *name = git_local_variables; *name; name++)
        g_subprocess_launcher_unsetenv(launcher, *name);
    g_subprocess_launcher_setenv(launcher, "LANGUAGE", "en", TRUE); /* its messages are read */
    if (prompting != ASK_AT_THE_TERMINAL)
        g_subprocess_launcher_setenv(launcher, "GIT_TERMINAL_PROMPT", "0", TRUE);
    if (prompting != ASK_NOBODY)
        return;
    g_subprocess_launcher_setenv(launcher, "GIT_ASKPASS", "", TRUE);
    g_subprocess_launcher_setenv(launcher, "SSH_ASKPASS_REQUIRE", "never", TRUE);
    g_subprocess_launcher_setenv(launcher, "GCM_INTERACTIVE", "never", TRUE);
}

static GSubprocess *start(const Program *program, const Watch *watch, GError **error)
{
    const gboolean at_the_terminal = program->prompting == ASK_AT_THE_TERMINAL;
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        at_the_terminal && !program->input ? G_SUBPROCESS_FLAGS_STDIN_INHERIT : 0);
    g_autoptr(GError) failure = NULL;

    set_environment(launcher, program->prompting);
    g_subprocess_launcher_set_child_setup(launcher, prepare_child, GINT_TO_POINTER(at_the_terminal),
                                          NULL);
    if (program->input)
        g_subprocess_launcher_take_stdin_fd(launcher, fcntl(program->input, F_DUPFD_CLOEXEC, 0));
    if (program->third)
        g_subprocess_launcher_take_fd(launcher, fcntl(program->third, F_DUPFD_CLOEXEC, 4), 3);
    g_subprocess_launcher_take_stdout_fd(launcher, fcntl(watch->output, F_DUPFD_CLOEXEC, 0));
    g_subprocess_launcher_take_stderr_fd(launcher, fcntl(watch->messages, F_DUPFD_CLOEXEC, 0));
    GSubprocess *child = g_subprocess_launcher_spawnv(launcher, program->arguments, &failure);
    if (!child)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND, "%s. Check that %s is installed",
                    failure->message, program->arguments[0]);
    return child;
}

static void on_ended(GObject *child, GAsyncResult *result, gpointer watch)
{
    ((Watch *)watch)->over = TRUE;
}

static gboolean on_second(gpointer data)
{
    Watch *watch = data;
    const gint64 said = size_of(watch->messages);

    watch->silent = said == watch->said ? watch->silent + 1 : 0;
    watch->said = said;
    return G_SOURCE_CONTINUE;
}

/* FALSE if it had to be stopped. */
static gboolean wait_for(GSubprocess *child, const Program *program, Watch *watch)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GMainContextPusher) pusher [[maybe_unused]] = g_main_context_pusher_new(context);
    g_autoptr(GSource) clock = g_timeout_source_new(1000);
    g_autoptr(GCancellable) impatience = g_cancellable_new();
    g_autoptr(GSource) cancelling = g_cancellable_source_new(program->cancellable);
    const char *id = g_subprocess_get_identifier(child);
    const pid_t pid = id ? (pid_t)g_ascii_strtoll(id, NULL, 10) : 0;

    g_source_set_callback(clock, on_second, watch, NULL);
    g_source_attach(clock, context);
    g_source_set_dummy_callback(cancelling);
    g_source_attach(cancelling, context);
    g_subprocess_wait_async(child, impatience, on_ended, watch);
    while (!watch->over) {
        if (g_cancellable_is_cancelled(program->cancellable) ||
            (watch->patience && watch->silent >= watch->patience))
            g_cancellable_cancel(impatience);
        g_main_context_iteration(context, !g_cancellable_is_cancelled(impatience));
    }
    g_source_destroy(clock);
    g_source_destroy(cancelling);
    if (!g_cancellable_is_cancelled(impatience))
        return TRUE;
    if (pid > 0 && g_subprocess_get_identifier(child))
        kill(program->prompting == ASK_AT_THE_TERMINAL ? pid : -pid, SIGTERM);
    return FALSE;
}

/* Without git's progress and hints. */
static char *last_words(int messages)
{
    g_autofree char *text = read_end(messages, MOST_MESSAGES);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
    g_autoptr(GRegex) noise = g_regex_new("^$|^hint:|\\d% \\(|, done\\.|Total \\d|^Delta comp|^To |"
                                          "^Please make sure|^and the repository exists",
                                          0, 0, NULL);
    g_autoptr(GString) words = g_string_new(NULL);

    for (GStrv line = lines; *line; line++) {
        if (!g_regex_match(noise, g_strstrip(*line), 0, NULL))
            g_string_append_printf(words, "%s%s", words->len ? " " : "", *line);
    }
    return g_utf8_substring(words->str, 0, MIN(g_utf8_strlen(words->str, -1), MOST_CHARACTERS));
}

static int patience_for(const Program *program)
{
    const char *set = g_getenv("FAGAN_SYNC_TIMEOUT");
    guint64 seconds = DEFAULT_PATIENCE;

    if (set)
        g_ascii_string_to_unsigned(set, 10, 1, G_MAXINT, &seconds, NULL);
    return program->remote && program->prompting != ASK_AT_THE_TERMINAL ? (int)seconds
                                                                        : program->seconds;
}

static char *run(const Program *program, Watch *watch, GError **error)
{
    g_autoptr(GSubprocess) child = start(program, watch, error);

    if (!child)
        return NULL;
    if (!wait_for(child, program, watch)) {
        if (!g_cancellable_set_error_if_cancelled(program->cancellable, error))
            g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_OFFLINE, "No answer came in %d seconds",
                        watch->patience);
        return NULL;
    }
    g_autofree char *output = read_end(watch->output, MOST_OUTPUT);
    if (g_subprocess_get_successful(child) ||
        (program->saying_no && g_str_has_prefix(output, program->saying_no)))
        return g_steal_pointer(&output);
    g_autofree char *words = last_words(watch->messages);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED, "%s says “%s”", program->arguments[0],
                words);
    return NULL;
}

char *program_run(const Program *program, GError **error)
{
    Watch watch = {.output = memfd_create("output", MFD_CLOEXEC),
                   .messages = memfd_create("messages", MFD_CLOEXEC),
                   .patience = patience_for(program)};
    const gboolean may_ask = program->prompting == ASK_AT_THE_TERMINAL;

    asking += may_ask;
    char *output = run(program, &watch, error);
    asking -= may_ask;
    close(watch.output);
    close(watch.messages);
    return output;
}
