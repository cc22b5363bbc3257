#include "evidence/running.h"

#include <fcntl.h>
#include <jansson.h>
#include <signal.h>

static void stop_warden(GCancellable *cancellable, gpointer warden)
{
    g_subprocess_send_signal(warden, SIGTERM);
}

RunResult run_command(const Run *run)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_autofree char *time = g_strdup_printf("%d", run->milliseconds);
    g_autofree char *memory = g_strdup_printf("%d", run->megabytes);
    g_autoptr(GError) error = NULL;

    g_subprocess_launcher_set_environ(launcher, run->environment);
    g_subprocess_launcher_set_cwd(launcher, run->folder);
    g_subprocess_launcher_take_stdout_fd(
        launcher,
        open(run->log ? run->log : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    g_autoptr(GSubprocess) warden = g_subprocess_launcher_spawn(launcher, &error, run->warden, time,
                                                                memory, run->command, NULL);
    if (!warden) {
        if (run->log)
            g_file_set_contents(run->log, error->message, -1, NULL);
        return run->log ? RUN_FAILED : RUN_STOPPED;
    }
    const gulong handler =
        run->cancellable
            ? g_cancellable_connect(run->cancellable, G_CALLBACK(stop_warden), warden, NULL)
            : 0;
    g_subprocess_wait(warden, NULL, NULL);
    g_cancellable_disconnect(run->cancellable, handler);
    return g_subprocess_get_if_exited(warden)
               ? (RunResult)MIN(g_subprocess_get_exit_status(warden), RUN_STOPPED)
               : RUN_STOPPED;
}

char *run_last_lines(const char *log)
{
    enum { MOST_LINES = 40, MOST_BYTES = 8000 };
    g_autoptr(GMappedFile) file = g_mapped_file_new(log, FALSE, NULL);
    const gsize length = file ? g_mapped_file_get_length(file) : 0;
    const char *text = length ? g_mapped_file_get_contents(file) : "";
    gsize start = length;

    for (int lines = 0; start > 0 && length - start < MOST_BYTES; start--) {
        if (text[start - 1] == '\n' && ++lines > MOST_LINES)
            break;
    }
    return g_strchomp(g_utf8_make_valid(text + start, (gssize)(length - start)));
}

gboolean compilers_intercept(const char *folder, GError **error)
{
    const char *search = g_getenv("PATH") ? g_getenv("PATH") : "";
    g_auto(GStrv) places = g_strsplit(search, ":", 0);
    g_autoptr(GRegex) compiler = g_regex_new("^(cc|gcc|clang|c99)(-[0-9]+)?$", 0, 0, NULL);
    g_autofree char *here = g_shell_quote(folder);
    g_autofree char *path = g_shell_quote(search);
    g_autofree char *script = g_strdup_printf("#!/bin/sh\nprintf '%%s\\0' \"$PWD\" \"$@\" "
                                              ">%s/$$.call\nPATH=%s\nexec \"${0##*/}\" \"$@\"\n",
                                              here, path);

    for (GStrv place = places; *place; place++) {
        g_autoptr(GDir) listing = g_dir_open(*place, 0, NULL);

        for (const char *name; listing && (name = g_dir_read_name(listing));) {
            g_autofree char *stand_in =
                g_str_is_ascii(name) && g_regex_match(compiler, name, 0, NULL)
                    ? g_build_filename(folder, name, NULL)
                    : NULL;
            if (stand_in && !g_file_set_contents_full(stand_in, script, -1, 0, 0700, error))
                return FALSE;
        }
    }
    return TRUE;
}

/* The file has the folder, and then each argument, each ending in a NUL. */
static void add_calls(json_t *database, const char *path)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    json_auto_t *arguments = json_pack("[s]", "cc");

    if (!g_file_get_contents(path, &text, &length, NULL))
        return;
    for (const char *word = text + strlen(text) + 1; word < text + length;
         word += strlen(word) + 1) {
        g_autofree char *file =
            g_str_has_suffix(word, ".c") && *word != '-'
                ? g_canonicalize_filename(word, g_path_is_absolute(text) ? text : "/")
                : NULL;

        json_array_append_new(arguments, json_string(word));
        if (file && g_file_test(file, G_FILE_TEST_EXISTS))
            json_array_append_new(database, json_pack("{ss ss sO}", "directory", text, "file", file,
                                                      "arguments", arguments));
    }
}

static int compare_calls(gconstpointer a, gconstpointer b)
{
    return (int)(g_ascii_strtoll(*(char *const *)a, NULL, 10) -
                 g_ascii_strtoll(*(char *const *)b, NULL, 10));
}

void compilers_write_database(const char *folder, const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func(g_free);
    json_auto_t *database = json_array();

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (g_str_has_suffix(name, ".call"))
            g_ptr_array_add(calls, g_strdup(name));
    }
    g_ptr_array_sort(calls, compare_calls);
    for (guint i = 0; i < calls->len; i++) {
        g_autofree char *call = g_build_filename(folder, calls->pdata[i], NULL);
        add_calls(database, call);
    }
    if (json_array_size(database) > 0 && (remove(path) == 0 || errno == ENOENT))
        json_dump_file(database, path, 0);
}
