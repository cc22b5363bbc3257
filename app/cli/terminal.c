#include "cli/terminal.h"

#include "git/program.h"
#include "report/columns.h"
#include "report/text.h"

#include <glib-unix.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\033[K"

enum { QUIET_MILLISECONDS = 400, TURN_MILLISECONDS = 100 };

/* The lock is also held by whoever writes to standard error. */
static struct {
    GMutex lock;
    GCond stopped;
    GThread *thread;
    gboolean running;
    gboolean drawn;
    const char *doing;
    int percent;
} meter = {.doing = "Working"};

static gboolean takes_orders(int file)
{
    return isatty(file) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static Screen screen_of(int file)
{
    const char *columns = g_getenv("COLUMNS");
    const char *no_colour = g_getenv("NO_COLOR");
    struct winsize size = {};
    guint64 width = 0;

    if (ioctl(file, TIOCGWINSZ, &size) != 0)
        return (Screen){};
    if (!columns || !g_ascii_string_to_unsigned(columns, 10, 1, G_MAXUINT16, &width, NULL))
        width = size.ws_col;
    return (Screen){(int)width, takes_orders(file) && !(no_colour && *no_colour)};
}

Screen terminal_screen(void)
{
    return screen_of(STDOUT_FILENO);
}

/* CSV and JSON keep control characters, which are data to a program but orders to a terminal. */
gboolean terminal_write(const GString *out)
{
    g_autoptr(GString) safe = isatty(STDOUT_FILENO) ? g_string_new(NULL) : NULL;

    if (safe) {
        (terminal_screen().styled ? columns_append_safely : text_append_safely)(safe, out->str);
        out = safe;
    }
    return fwrite(out->str, 1, out->len, stdout) == out->len && fflush(stdout) == 0;
}

static void erase_meter(void)
{
    if (meter.drawn)
        (void)fputs(ERASE_LINE, stderr);
    meter.drawn = FALSE;
}

void tell(const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Screen screen = screen_of(STDERR_FILENO);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);

    for (GStrv each = lines; *each; each++)
        columns_write_wrapped("", *each, screen, line);
    g_mutex_lock(&meter.lock);
    erase_meter();
    (void)fputs(line->str, stderr);
    g_mutex_unlock(&meter.lock);
}

gboolean terminal_confirm(const char *question)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&meter.lock);
    char answer[16] = "";

    if (!isatty(STDIN_FILENO) || !isatty(STDERR_FILENO))
        return TRUE;
    erase_meter();
    (void)fprintf(stderr, "%s [y/N] ", question);
    return fgets(answer, sizeof answer, stdin) && g_ascii_tolower(*g_strchug(answer)) == 'y';
}

/* The cursor goes back to the start, so that a prompt from git or ssh takes the line's place. */
static void draw_meter(const char *detail)
{
    (void)fprintf(stderr, "%s…%s" ERASE_LINE "\r", meter.doing, detail);
    meter.drawn = TRUE;
}

static gpointer run_meter(gpointer data)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&meter.lock);
    const gint64 start = g_get_monotonic_time();

    for (gint64 pause = QUIET_MILLISECONDS; meter.running; pause = TURN_MILLISECONDS) {
        const gint64 until = g_get_monotonic_time() + pause * G_TIME_SPAN_MILLISECOND;
        if (g_cond_wait_until(&meter.stopped, &meter.lock, until) || program_may_be_asking())
            continue;
        g_autofree char *percent = g_strdup_printf(" %d%%,", meter.percent);
        g_autofree char *detail = g_strdup_printf("%s %.1f s", meter.percent ? percent : "",
                                                  (double)(until - start) / G_TIME_SPAN_SECOND);
        draw_meter(detail);
    }
    erase_meter();
    return NULL;
}

void meter_start(void)
{
    meter.running = takes_orders(STDERR_FILENO);
    if (meter.running)
        meter.thread = g_thread_new("meter", run_meter, NULL);
}

void meter_stop(void)
{
    g_mutex_lock(&meter.lock);
    meter.running = FALSE;
    g_cond_signal(&meter.stopped);
    g_mutex_unlock(&meter.lock);
    g_clear_pointer(&meter.thread, g_thread_join);
}

static void on_progress(double fraction, gpointer data)
{
    g_mutex_lock(&meter.lock);
    meter.percent = (int)(100 * fraction);
    g_mutex_unlock(&meter.lock);
}

/* It is drawn at once, because the work may be in the hands of a program that could prompt. */
const Progress *meter_follow(const char *doing)
{
    static const Progress progress = {.report = on_progress};

    g_mutex_lock(&meter.lock);
    meter.doing = doing;
    meter.percent = 0;
    if (meter.running)
        draw_meter("");
    g_mutex_unlock(&meter.lock);
    return &progress;
}

static void on_stage(const char *doing, gpointer data)
{
    meter_follow(doing);
}

static gboolean cancel(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    return G_SOURCE_REMOVE;
}

static gpointer await_signal(gpointer data)
{
    for (;;)
        g_main_context_iteration(NULL, TRUE);
    return NULL;
}

const Progress *meter_follow_until_stopped(void)
{
    static Progress progress = {.report = on_progress, .stage = on_stage};

    progress.cancellable = g_cancellable_new();
    g_unix_signal_add(SIGINT, cancel, progress.cancellable);
    g_unix_signal_add(SIGTERM, cancel, progress.cancellable);
    g_unix_signal_add(SIGHUP, cancel, progress.cancellable);
    g_thread_unref(g_thread_new("signals", await_signal, NULL));
    return &progress;
}
