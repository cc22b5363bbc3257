/* It is started for each mutant, and so uses only the C library. */
#include "evidence/warden.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TURN_MILLISECONDS = 50, MOST_DEPTH = 1000, PAGES_FIELD = 22, MILLION = 1000000 };

/* Its parent, or 0; and the memory that it holds. */
static long read_process(long process, long *pages)
{
    char text[1024];
    (void)snprintf(text, sizeof text, "/proc/%ld/stat", process);
    FILE *file = fopen(text, "re");
    const size_t length = file ? fread(text, 1, sizeof text - 1, file) : 0;
    long parent = 0;

    if (file)
        (void)fclose(file);
    text[length] = '\0';
    const char *field = strrchr(text, ')');
    for (int i = 1; field && (field = strchr(field + 1, ' ')) && i <= PAGES_FIELD; i++) {
        parent = i == 2 ? strtol(field, NULL, 10) : parent;
        *pages = strtol(field, NULL, 10);
    }
    return parent;
}

/* Sends the signal, unless it is 0, to all that descend from this one. Returns their megabytes. */
static long visit_descendants(int signal)
{
    DIR *all = opendir("/proc");
    long total = 0;

    for (const struct dirent *entry; all && (entry = readdir(all));) {
        const long process = strtol(entry->d_name, NULL, 10);
        long pages = 0;
        long ancestor = process > 0 ? read_process(process, &pages) : 0;

        for (int depth = 0; ancestor > 1 && ancestor != getpid() && depth < MOST_DEPTH; depth++)
            ancestor = read_process(ancestor, &(long){0});
        if (ancestor == getpid() && kill((pid_t)process, signal) == 0)
            total += pages;
    }
    if (all)
        closedir(all);
    return total * sysconf(_SC_PAGESIZE) / MILLION;
}

static long now_in_milliseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / MILLION;
}

static RunResult watch(pid_t shell, const sigset_t *signals, long milliseconds, long megabytes)
{
    const long start = now_in_milliseconds();

    for (long looked = start;;) {
        const int signal =
            sigtimedwait(signals, NULL, &(struct timespec){0, (long)TURN_MILLISECONDS * MILLION});
        int status = 0;

        if (signal > 0 && signal != SIGCHLD)
            return RUN_STOPPED;
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == shell)
                return status == 0 ? RUN_PASSED : RUN_FAILED;
        }
        if (milliseconds && now_in_milliseconds() - start > milliseconds)
            return RUN_TOO_LONG;
        if (!megabytes || now_in_milliseconds() - looked < TURN_MILLISECONDS)
            continue;
        if (visit_descendants(0) > megabytes)
            return RUN_TOO_LARGE;
        looked = now_in_milliseconds();
    }
}

int main(int argc, char **argv)
{
    sigset_t signals;
    sigset_t before;

    if (argc != 4) {
        (void)fputs("This is a part of Fagan. Use “fagan cover”.\n", stderr);
        return RUN_FAILED;
    }
    sigemptyset(&signals);
    for (const int *each = (const int[]){SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGQUIT, 0}; *each;
         each++)
        sigaddset(&signals, *each);
    sigprocmask(SIG_BLOCK, &signals, &before);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const pid_t shell = fork();
    if (shell == 0) {
        setsid();
        (void)signal(SIGPIPE, SIG_DFL);
        sigprocmask(SIG_SETMASK, &before, NULL);
        execl("/bin/sh", "sh", "-c", argv[3], NULL);
        _exit(RUN_FAILED);
    }
    const RunResult result =
        shell < 0 ? RUN_FAILED
                  : watch(shell, &signals, strtol(argv[1], NULL, 10), strtol(argv[2], NULL, 10));
    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        visit_descendants(SIGKILL);
        waitpid(-1, NULL, 0);
    }
    return (int)result;
}
