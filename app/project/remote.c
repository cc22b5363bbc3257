/* Which repository the records are shared through, and how they stand with it. */
#include "project/exchange.h"

#include "git/url.h"
#include "inspection/wording.h"

#include <string.h>

static Remote *known_remote(Project *project)
{
    return project->store ? store_remote(project->store) : NULL;
}

static gboolean check_url(const Project *project, const char *url, GError **error)
{
    g_autofree char *own = g_canonicalize_filename(repo_git_directory(project->repo), NULL);
    g_autofree char *inner = g_build_filename(url, ".git", NULL);
    g_autofree char *suffixed = g_strconcat(url, ".git", NULL);

    if (g_str_equal(url, own) || g_str_equal(inner, own))
        return refuse(
            error, FAGAN_ERROR_INVALID,
            "“%s” is this clone itself. Give a repository that your colleagues can reach.", url);
    return *url != '/' || g_file_test(url, G_FILE_TEST_EXISTS) ||
           g_file_test(suffixed, G_FILE_TEST_EXISTS) ||
           refuse(error, FAGAN_ERROR_OFFLINE,
                  "There is no repository at “%s”. Give a URL, and not a remote's name; mount its "
                  "drive; or make one there with “git init --bare --shared”.",
                  url);
}

char *project_choose_url(Project *project, const Request *request, GError **error)
{
    g_autofree char *typed = g_strstrip(g_strdup(request->url ? request->url : ""));

    if (!request_check(request, error) || !project_open_store(project, FALSE, error))
        return NULL;
    g_autoptr(Remote) known = known_remote(project);
    if (project->store && !store_check(project->store, error))
        return NULL;
    if (!*typed && known)
        return g_steal_pointer(&known->url);
    if (!*typed) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "These records are not shared yet. Give the URL of a private git repository "
                    "for them, or of the one that your team has: fagan sync URL.");
        return NULL;
    }
    g_autoptr(Commit) head = known ? NULL : repo_resolve(project->repo, NULL, error);
    g_autofree char *url = url_resolve(typed, request->directory);

    if (!known && !head)
        return NULL;
    return check_url(project, url, error) ? g_steal_pointer(&url) : NULL;
}

char *project_sync_notice(Project *project, const Request *request, GError **error)
{
    g_autofree char *url = project_choose_url(project, request, error);
    g_autoptr(Remote) known = url ? known_remote(project) : NULL;

    if (!url || (known && g_str_equal(known->url, url)))
        return url ? g_strdup("") : NULL;
    const Holdings held = project->store ? store_holdings(project->store) : (Holdings){0};
    g_autofree char *shown = url_for_display(url);
    g_autofree char *size = g_format_size(held.bytes);
    GString *notice = g_string_new(NULL);

    g_string_printf(notice, "The records will be shared through “%s”, on its branch %s.\n", shown,
                    RECORDS_BRANCH);
    if (held.entries > 0)
        g_string_append_printf(notice,
                               "This sends %d inspection%s: %d entr%s, with their names, notes and "
                               "defects, and %d frozen source file%s or document%s; %s in all.\n",
                               held.inspections, plural(held.inspections), held.entries,
                               held.entries == 1 ? "y" : "ies", held.files, plural(held.files),
                               plural(held.files), size);
    else
        g_string_append(notice, "This desktop has no inspection to send yet.\n");
    g_string_append(notice, "From now on it sends whatever you submit, and the source that you "
                            "plan to inspect. Drafts and practice never leave this desktop.\n"
                            "Whoever can read that repository can read all of it.");
    if (repo_has_remote(project->repo, url))
        g_string_append(notice,
                        " It is also where this clone's code is kept, which may be public.");
    return g_string_free(notice, FALSE);
}

Sharing *project_sharing(Project *project, GError **error)
{
    if (!project_open_store(project, FALSE, error))
        return NULL;
    Store *store = project->store;
    g_autoptr(Remote) remote = known_remote(project);
    const Sharing found = {.url = remote ? url_for_display(remote->url) : NULL,
                           .unshared = remote ? store_count_unshared(store) : 0,
                           .pending = remote && store_has_queued(store),
                           .rejects = store ? store_rejects(store) : g_ptr_array_new()};
    g_autoptr(Sharing) sharing = g_memdup2(&found, sizeof found);

    return !store || store_check(store, error) ? g_steal_pointer(&sharing) : NULL;
}

void sharing_free(Sharing *sharing)
{
    g_free(sharing->url);
    g_ptr_array_unref(sharing->rejects);
    g_free(sharing);
}

gboolean project_forget_remote(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autoptr(Sharing) sharing = project_sharing(project, error);

    if (!sharing)
        return FALSE;
    if (!sharing->url)
        return refuse(error, FAGAN_ERROR_NOT_FOUND, "These records are not shared.");
    g_autofree char *name = store_id(project->store);
    g_autoptr(Mirror) mirror = mirror_open(name, ASK_NOBODY, NULL, error); /* after any sync */
    if (!mirror || !mirror_empty(mirror, error) || !store_begin(project->store, error))
        return FALSE;
    store_set_remote(project->store, NULL);
    outcome_remark(outcome, "This desktop no longer syncs with “%s”. Both keep what they have.",
                   sharing->url);
    return store_commit(project->store, error);
}
