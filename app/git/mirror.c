#include "git/mirror.h"

#include "git/folders.h"
#include "git/handles.h"
#include "git/log.h"
#include "git/url.h"
#include "git/walk.h"
#include "inspection/error.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define BRANCH_REF "refs/heads/" RECORDS_BRANCH

enum { LOCK_POLL_MICROSECONDS = 20000, MOST_OPEN_FOLDERS = 16 };

struct Mirror {
    char *path;
    int lock;
    Repo *repo;
    Prompting prompting;
    GCancellable *cancellable;
    FILE *stream;      /* for git fast-import: the files of the next commit */
    GString *commands; /* and where they go */
    guint marks;
};

static gboolean fail_in_cache(const Mirror *mirror, const char *cause, GError **error)
{
    g_autofree char *shown = g_filename_display_name(mirror->path);

    return refuse(
        error, FAGAN_ERROR_FAILED,
        "The remote's copy in “%s” cannot be written: %s. Check that folder's permissions "
        "and free space. Your work is kept here.",
        shown, cause);
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    return remove(path);
}

static gboolean open_repo(Mirror *mirror)
{
    g_clear_pointer(&mirror->repo, repo_free);
    mirror->repo = g_new0(Repo, 1);
    return git_repository_open_bare(&mirror->repo->handle, mirror->path) == 0;
}

gboolean mirror_empty(Mirror *mirror, GError **error)
{
    g_clear_pointer(&mirror->repo, repo_free);
    nftw(mirror->path, remove_one, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    mirror->repo = g_new0(Repo, 1);
    return (g_mkdir(mirror->path, 0700) == 0 || fail_in_cache(mirror, g_strerror(errno), error)) &&
           (git_repository_init(&mirror->repo->handle, mirror->path, TRUE) == 0 ||
            fail_in_cache(mirror, git_error_last()->message, error));
}

static gboolean take_lock(Mirror *mirror, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(mirror->path);
    g_autofree char *path = g_strconcat(mirror->path, ".lock", NULL);

    if (g_mkdir_with_parents(folder, 0700) != 0 ||
        (mirror->lock = g_open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0600)) < 0)
        return fail_in_cache(mirror, g_strerror(errno), error);
    while (flock(mirror->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (g_cancellable_set_error_if_cancelled(mirror->cancellable, error))
            return FALSE;
        g_usleep(LOCK_POLL_MICROSECONDS);
    }
    return TRUE;
}

/* A git that was killed leaves these. */
static void remove_stale_locks(const Mirror *mirror)
{
    static const char *const names[] = {BRANCH_REF ".lock", "packed-refs.lock", "packed-refs.new",
                                        "HEAD.lock"};

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(mirror->path, names[i], NULL);
        g_unlink(path);
    }
}

Mirror *mirror_open(const char *name, Prompting prompting, GCancellable *cancellable,
                    GError **error)
{
    g_autoptr(Mirror) mirror = g_new(Mirror, 1);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);

    *mirror =
        (Mirror){.path = g_strdup_printf("%s/fagan/remote-%.16s.git", g_get_user_cache_dir(), hash),
                 .lock = -1,
                 .prompting = prompting,
                 .cancellable = cancellable,
                 .commands = g_string_new(NULL)};
    libgit2_start();
    if (!take_lock(mirror, error) || !(open_repo(mirror) || mirror_empty(mirror, error)))
        return NULL;
    remove_stale_locks(mirror);
    return g_steal_pointer(&mirror);
}

static void drop_stream(Mirror *mirror)
{
    if (mirror->stream)
        (void)fclose(g_steal_pointer(&mirror->stream));
    g_string_truncate(mirror->commands, 0);
    mirror->marks = 0;
}

void mirror_close(Mirror *mirror)
{
    drop_stream(mirror);
    g_clear_pointer(&mirror->repo, repo_free);
    if (mirror->lock >= 0)
        close(mirror->lock);
    g_string_free(mirror->commands, TRUE);
    g_free(mirror->path);
    g_free(mirror);
}

Repo *mirror_repo(Mirror *mirror)
{
    return mirror->repo;
}

char *mirror_tip(Mirror *mirror)
{
    git_oid id;

    return git_reference_name_to_id(&id, mirror->repo->handle, BRANCH_REF) == 0
               ? g_strdup(git_oid_tostr_s(&id))
               : NULL;
}

/* By first parents, and not by dates: the desktops' clocks may be years apart. */
gboolean mirror_holds(Mirror *mirror, const char *commit)
{
    g_autofree char *tip = mirror_tip(mirror);
    git_commit *at = tip ? repo_lookup_commit(mirror->repo, tip) : NULL;

    while (at && git_oid_streq(git_commit_id(at), commit) != 0) {
        g_autoptr(git_commit) child = at;
        at = commit_parent(child, 0);
    }
    git_commit_free(at);
    return at != NULL;
}

/* Nothing is ever checked out here, so an odd name can do no harm and must not stop a fetch. */
static gboolean run_git(Mirror *mirror, Program program, GError **error)
{
    static const char *const settings[] = {"core.hooksPath=/dev/null", "fetch.fsckObjects=false",
                                           "gc.autoDetach=false", "push.gpgSign=false"};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_add_many(builder, "git", "--git-dir", mirror->path, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        g_strv_builder_add_many(builder, "-c", settings[i], NULL);
    g_strv_builder_addv(builder, (const char **)program.arguments);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    program.arguments = (const char *const *)arguments;
    program.prompting = mirror->prompting;
    program.cancellable = mirror->cancellable;
    g_autofree char *output = program_run(&program, error);
    return output != NULL;
}

/* Takes the failure. */
static gboolean explain(GError *failure, FaganError code, const char *what, const char *url,
                        GError **error)
{
    g_autoptr(GError) taken = failure;
    g_autoptr(GString) cause = g_string_new(failure->message);
    g_autofree char *shown = url_for_display(url);

    if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_propagate_error(error, g_steal_pointer(&taken));
        return FALSE;
    }
    g_string_replace(cause, url, shown, 0);
    return refuse(error, code, "“%s” %s. %s.", shown, what, cause->str);
}

gboolean mirror_fetch(Mirror *mirror, const char *url, GError **error)
{
    /* A pattern, so that a remote without the branch is no failure. */
    const char *branches = "+" BRANCH_REF "*:" BRANCH_REF "*";
    const char *arguments[] = {"fetch",
                               "--progress",
                               "--prune",
                               "--no-prune-tags",
                               "--no-tags",
                               "--no-write-fetch-head",
                               "--no-auto-maintenance",
                               "--no-recurse-submodules",
                               "--",
                               url,
                               branches,
                               NULL};
    GError *failure = NULL;

    if (!run_git(mirror, (Program){.arguments = arguments, .remote = TRUE}, &failure)) {
        const gboolean damaged = g_regex_match_simple(
            "corrupt|bad object|is empty|did not send all|not a git repository:|cannot lock|"
            "unable to (update|resolve)|No space left",
            failure->message, 0, 0);
        return explain(failure, damaged ? FAGAN_ERROR_MIRROR : FAGAN_ERROR_OFFLINE,
                       damaged ? "cannot be fetched" : "cannot be reached", url, error);
    }
    g_autofree char *tip = mirror_tip(mirror);
    const ObjectId top = repo_top_folder(mirror->repo, tip);
    return !tip || !object_id_is_zero(&top) ||
           refuse(error, FAGAN_ERROR_MIRROR, "The remote's last commit cannot be read.");
}

void mirror_put(Mirror *mirror, const char *path, GBytes *bytes)
{
    gsize length = 0;
    const void *data = bytes ? g_bytes_get_data(bytes, &length) : NULL;

    if (!mirror->stream && mirror->commands->len == 0) {
        g_autofree char *name = g_build_filename(mirror->path, "stream", NULL);
        mirror->stream = g_fopen(name, "w+e");
        g_unlink(name);
    }
    if (!bytes) {
        g_string_append_printf(mirror->commands, "D %s\n", path);
        return;
    }
    g_string_append_printf(mirror->commands, "M 100644 :%u %s\n", ++mirror->marks, path);
    if (!mirror->stream)
        return;
    (void)fprintf(mirror->stream, "blob\nmark :%u\ndata %zu\n", mirror->marks, length);
    (void)fwrite(length ? data : "", 1, length, mirror->stream);
}

gboolean mirror_commit(Mirror *mirror, const char *person, const char *message, GError **error)
{
    const char *arguments[] = {"fast-import", "--quiet", "--force", "--done", NULL};
    g_autofree char *tip = mirror_tip(mirror);
    g_autofree char *from = tip ? g_strdup_printf("from %s\n", tip) : g_strdup("");
    g_autofree char *committer = person && strchr(person, '<')
                                     ? g_strdup(person)
                                     : g_strdup_printf("Fagan <%s>", person ? person : "");
    g_autoptr(GError) failure = NULL;
    FILE *stream = mirror->stream;
    gboolean done = FALSE;

    if (!stream ||
        fprintf(stream,
                "commit " BRANCH_REF "\ncommitter %s %" G_GINT64_FORMAT
                " +0000\ndata %zu\n%s\n%s%sdone\n",
                committer, g_get_real_time() / G_USEC_PER_SEC, strlen(message), message, from,
                mirror->commands->str) < 0 ||
        fflush(stream) != 0 || ferror(stream) || fseek(stream, 0, SEEK_SET) != 0)
        fail_in_cache(mirror, g_strerror(errno), error);
    else if (!(done = run_git(mirror, (Program){.arguments = arguments, .input = fileno(stream)},
                              &failure)))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_MIRROR,
                    "What is to be sent cannot be committed. %s.", failure->message);
    drop_stream(mirror);
    return done;
}

gboolean mirror_push(Mirror *mirror, const char *url, GError **error)
{
    const char *branch = BRANCH_REF;
    const char *arguments[] = {"push", "--progress", "--no-verify", "--no-follow-tags",
                               "--",   url,          branch,        NULL};
    GError *failure = NULL;

    return run_git(mirror, (Program){.arguments = arguments, .remote = TRUE}, &failure) ||
           explain(failure,
                   failure->code == FAGAN_ERROR_OFFLINE ? FAGAN_ERROR_OFFLINE : FAGAN_ERROR_PUSH,
                   "did not take what was sent", url, error);
}

void mirror_tidy(Mirror *mirror, gboolean purge)
{
    const char *arguments[] = {"gc", "--quiet", purge ? "--prune=now" : "--auto", NULL};

    run_git(mirror, (Program){.arguments = arguments}, NULL);
}
